"""One reading of a formula's tokens, by recursive descent, with each doubt noted on the way."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from helpers.integration._formula import tokens
from helpers.integration._formula.tokens import CALLS, FRACTION, GAP, LETTERS, ROOT, Token, refusal
from helpers.integration._formula.tree import FUNCTIONS, Formula
from helpers.kit.inputs import InputError, quoted

MOST_NESTING = 20

_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_POWER, _LOGS, _ROOTS = ("^", "**"), ("log", "LOG"), ("sqrt", "cbrt", ROOT)
_FACTORS = (FRACTION, *LETTERS, *CALLS, *_BRACKETS)
_TAKE_TWO = ("min", "max", "mod", "pow")
_WORDS = set(CALLS) - {*_ROOTS, "abs"}
"""The functions that are printed as a word, not as a root sign or bars."""

DROPPED = "Some brackets may have been left out."
_ARGUMENT = "It is not clear where a function's argument ends."


class Doubt(NamedTuple):
    """Why readers could disagree, and at which piece. With no place, it holds throughout."""

    reason: str
    place: object


class Reader:
    """The grammar, from the loosest level of precedence to the tightest.

    It follows the textbooks where they agree. It notes a doubt where people do not, and wherever a
    pair of brackets could have been dropped. At a doubt in `turns`, it takes the second reading.
    """

    def __init__(self, pieces: list[Token], turns: frozenset[Doubt]) -> None:
        self.pieces, self.turns = pieces, turns
        self.place = self.depth = 0
        self.closers: list[str] = []
        self.doubts: list[Doubt] = []
        self.in_spreadsheet = bool(self.take(tokens.SPREADSHEET))

    def whole(self) -> Formula:
        formula = self.sum()
        if self.next is not None:
            raise self.surprise()
        return formula

    def sum(self) -> Formula:
        formula = self.product()
        while self.next in ("+", "-"):
            formula = self.extended(formula)
        return formula

    def extended(self, formula: Formula) -> Formula:
        """The formula with one more factor or term."""
        sign = self.take("+", "-", "*", "/") or "*"
        if sign in "*/":
            return Formula(sign, (formula, self.signed()))
        bracketed, term = self.next in (*_BRACKETS, FRACTION), self.product()
        # The term's numerator or base may have been meant to hold the sum, as in x+1/x and x+1^2.
        is_open = term.head == "/" or (term.head == "^" and term.is_constant)
        if is_open and not (bracketed or "/" in formula.heads) and self.lacks_bracket("sum"):
            return Formula(term.head, (Formula(sign, (formula, term.parts[0])), term.parts[1]))
        return Formula(sign, (formula, term))

    def product(self) -> Formula:
        formula = self.signed()
        while sign := self.take("*", "/") or (self.factor_follows() and "*"):
            bracketed, factor = self.next in _BRACKETS, self.signed()
            while sign == "/" and self.denominator_goes_on(bracketed=bracketed):
                factor = self.extended(factor)
            formula = Formula(sign, (formula, factor))
        return formula

    def signed(self) -> Formula:
        minus, base = self.minus(), self.atom()
        odd = isinstance(exponent := self.peek(1), float) and exponent % 2 == 1
        matters = minus and self.in_spreadsheet and self.next in _POWER and not odd
        if matters and self.habit("A spreadsheet applies a minus sign before a power."):
            return self.power(_negated(minus, base))
        return _negated(minus, self.power(base))

    def minus(self) -> bool:
        minus = False
        while sign := self.take("+", "-"):
            minus ^= sign == "-"
        return minus

    def power(self, base: Formula) -> Formula:
        while sign := self.take(*_POWER):
            with self.nested():
                base = Formula("^", (base, self.exponent(base, sign)))
        return base

    def exponent(self, base: Formula, sign: str) -> Formula:
        bracketed, minus, exponent = self.next in _BRACKETS, self.minus(), self.atom()
        if self.next in _POWER:
            numbers = sign == "^" and exponent.is_constant and self.constant_follows_sign()
            reason = "Spreadsheets and some calculators work out a^b^c from the left."
            if (numbers or self.in_spreadsheet) and self.habit(reason):
                return _negated(minus, exponent)
            bracketed, exponent = False, self.power(exponent)
        exponent, code = _negated(minus, exponent), sign == "**" or self.in_spreadsheet
        while not bracketed and self.exponent_goes_on(base, exponent, code=code):
            exponent = self.extended(exponent)
        return exponent

    def atom(self) -> Formula:
        if letter := self.take(*LETTERS):
            return Formula(letter)
        if isinstance(number := self.next, float):
            self.place += 1
            shape = [float if isinstance(p, float) else p for p in map(self.peek, range(7))]
            is_mixed = shape == [FRACTION, "{", float, "}", "{", float, "}"]
            if is_mixed and self.doubt("This may be a mixed number."):
                return Formula("+", (Formula(number), self.atom()))
            return Formula(number)
        with self.nested():
            if name := self.take(*CALLS):
                return self.call(name)
            if self.take(FRACTION):
                return Formula("/", (self.atom(), self.atom()))
            if bracket := self.take(*_BRACKETS):
                return self.inside(_BRACKETS[bracket])[0]
            if self.take("|"):
                return Formula("abs", self.inside("|"))
        raise self.surprise()

    def inside(self, closer: str, *, pair: bool = False) -> tuple[Formula, ...]:
        """A formula, or perhaps a pair with a comma between, and then the closing bracket."""
        self.closers.append(closer)
        first = self.sum()
        parts = (first, self.sum()) if pair and self.take(",") else (first,)
        if not self.take(closer):
            raise self.surprise()
        self.closers.pop()
        return parts

    def call(self, name: str) -> Formula:
        """What follows a function's name: a base or index, a power and its values, as in log₂²x."""
        gap, index = bool(self.take(GAP)), None
        touching = name in _LOGS and self.next in (2, 10) and self.peek(1) in _FACTORS
        is_base = touching and self.doubt("The number after log may be its base.")
        if is_base or name == ROOT or (name in _LOGS and self.take("_")):
            index = self.atom()
        exponent = _negated(self.minus(), self.atom()) if self.take(*_POWER) else None
        if exponent and not exponent.is_constant:
            raise refusal(f"Write the power last, as in {name}(x)^2.")
        inverse = "It is not clear whether the power −1 means the inverse function."
        if exponent and exponent.value == -1:
            if f"arc{name}" not in FUNCTIONS:
                raise refusal(f"{inverse} Write that function out, or write 1/{name}(x).")
            if not self.habit(inverse):
                name, exponent = f"arc{name}", None
        call = self.applied(name, self.arguments(name, gap=gap), index)
        return Formula("^", (call, exponent)) if exponent else call

    def arguments(self, name: str, *, gap: bool) -> tuple[Formula, ...]:
        if not (bracket := self.take(*_BRACKETS)):
            argument = self.signed()
            while self.argument_goes_on(argument, is_root=name in _ROOTS):
                argument = self.extended(argument)
            return (argument,)
        first, *rest = self.inside(_BRACKETS[bracket], pair=name in (*_TAKE_TWO, *_LOGS))
        # Textbooks print ln (x+1)² for the logarithm of a square, and sin(π/2)x for a wave.
        loose = gap and not rest and name not in _ROOTS and (bracket, first.head) != ("(", "x")
        if loose and self.next in _POWER and self.doubt(_ARGUMENT):
            first = self.power(first)
        wave = name in ("sin", "cos", "tan") and first.is_constant
        if wave and self.next == "x" and self.doubt(_ARGUMENT):
            first = self.extended(first)
        return (first, *rest)

    def applied(self, name: str, values: tuple[Formula, ...], index: Formula | None) -> Formula:
        backwards = name == "log" and [value.is_constant for value in values] == [True, False]
        if backwards and self.doubt("Some calculators put the base of a logarithm first."):
            values = values[::-1]
        if name in _LOGS:
            return self.logarithm(name, *values, *filter(None, [index]))
        if name in _TAKE_TWO and len(values) != 2:
            raise refusal(f"{name} needs two values in brackets, as in {name}(x, 2).")
        if index and index.value not in (2, 3):
            return Formula("^", (values[0], Formula("/", (Formula(1.0), index))))
        return Formula(_ROOTS[index.value == 3] if index else name.replace("pow", "^"), values)

    def logarithm(self, name: str, argument: Formula, *bases: Formula) -> Formula:
        if len(bases) > 1:
            raise refusal("A logarithm has one base, as in log(x, 2).")
        reason = "A spreadsheet's LOG has base 10, but in calculus log has base e."
        (base,) = bases or [Formula(10.0 if name == "LOG" and not self.habit(reason) else "e")]
        if known := {2.0: "log2", 10.0: "log10", math.e: "ln"}.get(base.value):
            return Formula(known, (argument,))
        return Formula("/", (Formula("ln", (argument,)), Formula("ln", (base,))))

    def denominator_goes_on(self, *, bracketed: bool) -> bool:
        if self.factor_follows():
            return self.doubt("It is not clear where a denominator ends.")
        return not bracketed and self.next in ("+", "-", "*") and self.lacks_bracket("denominator")

    def argument_goes_on(self, so_far: Formula, *, is_root: bool) -> bool:
        """Whether what comes next still belongs to a function that has no brackets."""
        number = so_far.is_constant
        if number and not is_root and self.next in ("x", "pi"):  # sin 2πx
            return True
        if self.next in ("*", "/"):  # sin 1/x, sin x/2; not sin x/x, ln|x|/2 or ln x/ln 2
            is_closed = is_root or so_far.head == "abs" or self.peek(1) in _WORDS
            disputed = not is_closed and (number or self.constant_follows_sign())
        elif self.next in CALLS:  # cos 2√x, ln sin x cos x; not sin x cos x or √2 sin x
            disputed = not is_root and (number or so_far.head in _WORDS)
        else:  # sin 2(x+1), cos x e^x, √2x; not √2 e^x
            disputed = not (is_root and number and self.next == "e") and self.factor_follows()
        if disputed:
            return self.doubt(_ARGUMENT)
        is_coefficient = number and so_far.value != 1 and self.next not in ("+", "-")  # √3/2
        is_open = not is_coefficient and so_far.head != "abs"
        return is_open and self.goes_on() and self.lacks_bracket("argument")

    def exponent_goes_on(self, base: Formula, so_far: Formula, *, code: bool) -> bool:
        """Whether what comes next is still raised. In `code`, * and / keep to Python's rules."""
        over_number = self.next == "/" and self.constant_follows_sign()
        if self.next == "/" and abs(so_far.value) == 1:  # x^1/2, x^-1/2
            disputed = True
        elif self.next in ("*", "/") and so_far.is_constant:  # e^2*x; not x^2/2
            disputed = not code and base.head == "e" and not self.constant_follows_sign()
        elif not so_far.is_constant:  # e^xπ, e^x/2; not e^x sin x, e^x(x+1), e^x/x or 2^x/ln(2)
            is_halved = over_number and not code and self.peek(1) not in CALLS
            disputed = is_halved or self.next in ("x", "pi")
        elif base.head == "e" or (isinstance(base.head, float) and self.next not in (*CALLS, "e")):
            disputed = self.factor_follows()  # e^2x, e^2sin x, 2^3(x+1); not 10^3 sin x
        else:  # x^2x; not x^2(x+1)
            disputed = self.next == "x"
        if disputed:
            return self.doubt("It is not clear where an exponent ends.")
        is_open = base.is_constant or over_number  # e^x-1, x^3/2
        return is_open and self.goes_on() and self.lacks_bracket("exponent")

    def doubt(self, reason: str) -> bool:
        """Note that there are two readings here, and say whether to take the second."""
        return self.turns_at(Doubt(reason, self.place))

    def habit(self, reason: str) -> bool:
        """Like doubt, for a choice that a writer makes in the same way throughout."""
        return self.turns_at(Doubt(reason, None))

    def lacks_bracket(self, part: str) -> bool:
        """Note that this part may have lost its brackets, and say whether to take it further."""
        return self.turns_at(Doubt(DROPPED, (part, self.depth, self.place)))

    def turns_at(self, doubt: Doubt) -> bool:
        self.doubts.append(doubt)
        return doubt in self.turns

    @property
    def next(self) -> Token | None:
        return self.peek(0)

    def peek(self, ahead: int) -> Token | None:
        return self.pieces[self.place + ahead] if self.place + ahead < len(self.pieces) else None

    def take(self, *wanted: str) -> str:
        """Use up the next piece if it is one of these. Otherwise give ""."""
        piece = str(self.next) if self.next in wanted else ""
        self.place += bool(piece)
        return piece

    def goes_on(self) -> bool:
        """Whether another term or factor follows."""
        return self.next in ("+", "-", "*", "/") or self.factor_follows()

    def factor_follows(self) -> bool:
        """Whether a multiplication sign has been left out here, as in 2x."""
        if self.next == "|" and self.closers[-1:] == ["|"]:
            reason = "It is not clear which bars make a pair."
            return self.peek(1) in _FACTORS and self.doubt(reason)
        return self.next in (*_FACTORS, "|")

    def constant_follows_sign(self) -> bool:
        """Whether the factor after the next piece has no x in it."""
        depth, ahead = 0, 1
        while (piece := self.peek(ahead)) not in ("x", FRACTION, "|"):
            depth += (piece in _BRACKETS) - (piece in _BRACKETS.values())
            ahead += 1
            unfinished = piece in (*CALLS, *_POWER, GAP, "-", "_") or self.peek(ahead) in _POWER
            if piece is None or (depth <= 0 and not unfinished):
                return True
        return False

    def surprise(self) -> InputError:
        """The refusal for a piece that cannot stand where it does."""
        if self.next is None:
            lack = f"without its closing {self.closers[-1]!r}" if self.closers else "too soon"
            return refusal(f"The formula ends {lack}.")
        if isinstance(self.next, float):
            return refusal(f"A sign such as * or ^ is missing before {self.next:g}.")
        if self.next == ",":
            return refusal(
                "A comma is out of place. Write numbers as in 0.5 or 1000. "
                "Only min, max, mod, pow and log take two values, and none takes more."
            )
        return refusal(f"{quoted(self.next)} is out of place.")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise refusal(f"Brackets, powers and functions may be nested {MOST_NESTING} deep.")
        yield
        self.depth -= 1


def _negated(minus: bool, formula: Formula) -> Formula:
    return Formula("negative", (formula,)) if minus else formula
