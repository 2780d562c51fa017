"""Reading a typed formula."""

from collections.abc import Iterator
from contextlib import contextmanager

from helpers.inputs import InputError, quoted
from helpers.integration.formula.tokens import Token, refusal, tokens
from helpers.integration.formula.tree import CONSTANTS, FUNCTIONS, Formula, raised

MOST_NESTING = 20

_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def parse(text: str) -> Formula:
    """Read a formula as a mathematics student means it.

    >>> float(parse("-2x^2 + |x|")(3))
    -15.0
    """
    parser = _Parser(tokens(text))
    if parser.next is None:
        raise refusal("The formula is empty.")
    formula = parser.sum()
    if parser.next is not None:
        raise parser.surprise()
    return formula


class _Parser:
    """One method for each level of precedence, from the loosest to the tightest."""

    def __init__(self, pieces: list[Token]) -> None:
        self._left = pieces[::-1]
        self._closers: list[str] = []
        self._depth = 0

    @property
    def next(self) -> Token | None:
        return self._left[-1] if self._left else None

    def sum(self) -> Formula:
        formula = self.product()
        while sign := self._take("+", "-"):
            formula = Formula(sign, (formula, self.product()))
        return formula

    def product(self) -> Formula:
        formula = self.signed()
        while sign := self._take("*", "/") or (self._factor_follows() and "*"):
            formula = Formula(sign, (formula, self.signed()))
            if sign == "/" and self._factor_follows():
                raise _ambiguous("1/2x", "(1/2)x", "1/(2x)")
        return formula

    def signed(self) -> Formula:
        negative = False
        while sign := self._take("+", "-"):
            negative ^= sign == "-"
        return Formula("negative", (self.power(),)) if negative else self.power()

    def power(self) -> Formula:
        base = self.atom()
        if not self._take("^"):
            return base
        bracketed = self.next in _BRACKETS
        with self._nested():
            exponent = self.signed()
        if self.next == "x" and not bracketed:
            raise _ambiguous("e^2x", "e^(2x)", "(e^2)x")
        return raised(base, exponent)

    def atom(self) -> Formula:
        if isinstance(self.next, float) or self.next == "x":
            return Formula(self._left.pop())
        if name := self._take(*CONSTANTS):
            return Formula(name)
        with self._nested():
            if name := self._take(*FUNCTIONS):
                return self._call(name)
            if bracket := self._take(*_BRACKETS):
                return self._inside(_BRACKETS[bracket])[0]
            if self._take("|"):
                return Formula("abs", self._inside("|"))
        raise self.surprise()

    def surprise(self) -> InputError:
        """The refusal for a piece that cannot stand where it does."""
        if self.next is None and self._closers:
            return refusal(f"The formula ends without its closing {self._closers[-1]!r}.")
        if self.next is None:
            return refusal("The formula ends too soon.")
        if isinstance(self.next, float):
            return refusal(f"A sign such as * or ^ is missing before {self.next:g}.")
        if self.next == ",":
            return refusal("A comma is out of place. Write decimals with a point, as in 0.5.")
        return refusal(f"{quoted(self.next)} is out of place.")

    def _call(self, name: str) -> Formula:
        if self._take("^"):
            exponent = None if self.next == "-" else self.atom()
            if exponent is None or not isinstance(exponent.head, float):
                raise refusal(f"Write the power last, as in {name}(x)^2. For sin⁻¹ write arcsin.")
            with self._nested():
                return raised(self._call(name), exponent)
        count = 2 if name in ("min", "max", "mod") else 1
        if bracket := self._take(*_BRACKETS):
            return Formula(name, self._inside(_BRACKETS[bracket], count))
        if count == 2:
            raise refusal(f"{name} needs two values in brackets, as in {name}(x, 1).")
        if name == "ln" and isinstance(self.next, float) and self.next in (2, 10):
            raise refusal("Add brackets, as in log2(x), log10(x) or ln(2x).")
        # Without brackets, sin 2x cos x means sin(2x) cos(x).
        argument = self.signed()
        while self.next == "x" or self.next in CONSTANTS:
            if name in ("sqrt", "cbrt"):
                raise _ambiguous("√2x", "√(2x)", "√(2)x")
            argument = Formula("*", (argument, self.power()))
        return Formula(name, (argument,))

    def _inside(self, closer: str, count: int = 1) -> tuple[Formula, ...]:
        """So many formulas with commas between them, then the closing bracket."""
        self._closers.append(closer)
        parts = [self.sum()]
        while len(parts) < count:
            if not self._take(","):
                raise refusal("min and max need two values, as in max(x, 1).")
            parts.append(self.sum())
        if not self._take(closer):
            raise self.surprise()
        self._closers.pop()
        return tuple(parts)

    def _factor_follows(self) -> bool:
        """Whether a multiplication sign has been left out here, as in 2x."""
        if self.next == "|":
            return self._closers[-1:] != ["|"]
        return self.next in ("x", *CONSTANTS, *FUNCTIONS, *_BRACKETS)

    def _take(self, *wanted: str) -> str:
        """Use up the next piece if it is one of these. Otherwise give ""."""
        return str(self._left.pop()) if self.next in wanted else ""

    @contextmanager
    def _nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise refusal(f"Brackets, powers and functions may be nested {MOST_NESTING} deep.")
        yield
        self._depth -= 1


def _ambiguous(example: str, one: str, other: str) -> InputError:
    return InputError(f"Add brackets: a formula like {example} could mean {one} or {other}.")
