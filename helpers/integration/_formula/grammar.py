"""The grammar of a formula, from the loosest level of precedence to the tightest.

Each rule follows the textbooks where they agree, and raises a doubt where people do not. It also
notes each place where a pair of brackets could have been dropped.
"""

from helpers.integration._formula.cursor import BRACKETS, POWER, Cursor
from helpers.integration._formula.tokens import CALLS, FRACTION, GAP, ROOT, refusal
from helpers.integration._formula.tree import (
    CONSTANTS,
    FUNCTIONS,
    POWERS,
    Formula,
    logarithm,
    raised,
    root,
)

_TAKE_TWO = ("min", "max", "mod", "pow")
_LOGS = ("log", "LOG")
_ROOTS = ("sqrt", "cbrt", ROOT)
_ARGUMENT = "It is not clear where a function's argument ends."


def whole(at: Cursor) -> Formula:
    """All the pieces, as one reader understands them."""
    formula = _sum(at)
    if at.next is not None:
        raise at.surprise()
    return formula


def _sum(at: Cursor) -> Formula:
    formula = _product(at)
    while sign := at.take("+", "-"):
        formula = _with_term(at, formula, sign)
    return formula


def _with_term(at: Cursor, formula: Formula, sign: str) -> Formula:
    """The sum with one more term. Its numerator or base may have been meant to hold the sum."""
    bracketed, term = at.next in (*BRACKETS, FRACTION), _product(at)
    is_open = term.head == "/" or (term.head in POWERS and term.is_constant)  # x+1/x, x+1^2
    if is_open and not (bracketed or formula.has_fraction) and at.lacks_bracket("sum"):
        return Formula(term.head, (Formula(sign, (formula, term.parts[0])), term.parts[1]))
    return Formula(sign, (formula, term))


def _product(at: Cursor) -> Formula:
    formula = _signed(at)
    while sign := at.take("*", "/") or (at.factor_follows() and "*"):
        bracketed, factor = at.next in BRACKETS, _signed(at)
        while sign == "/" and _denominator_goes_on(at, bracketed=bracketed):
            factor = _extended(at, factor)
        formula = Formula(sign, (formula, factor))
    return formula


def _extended(at: Cursor, formula: Formula) -> Formula:
    """The formula with one more term or factor."""
    sign = at.take("+", "-", "*", "/") or "*"
    return _with_term(at, formula, sign) if sign in "+-" else Formula(sign, (formula, _signed(at)))


def _signed(at: Cursor) -> Formula:
    minus, base = _minus(at), _atom(at)
    odd = isinstance(exponent := at.peek(1), float) and exponent % 2 == 1
    matters = minus and at.in_spreadsheet and at.next in POWER and not odd
    if matters and at.doubt("A spreadsheet applies a minus sign before a power.", throughout=True):
        return _power(at, _negated(base, minus))
    return _negated(_power(at, base), minus)


def _minus(at: Cursor) -> bool:
    minus = False
    while sign := at.take("+", "-"):
        minus ^= sign == "-"
    return minus


def _negated(formula: Formula, minus: bool) -> Formula:
    return Formula("negative", (formula,)) if minus else formula


def _power(at: Cursor, base: Formula) -> Formula:
    while sign := at.take(*POWER):
        with at.nested():
            base = raised(base, _exponent(at, base, sign))
    return base


def _exponent(at: Cursor, base: Formula, sign: str) -> Formula:
    bracketed = at.next in BRACKETS
    minus, exponent = _minus(at), _atom(at)
    if at.next in POWER:
        numbers = sign == "^" and exponent.is_constant and at.constant_follows_sign()
        reason = "Spreadsheets and some calculators work out a^b^c from the left."
        if (numbers or at.in_spreadsheet) and at.doubt(reason, throughout=True):
            return _negated(exponent, minus)
        bracketed, exponent = False, _power(at, exponent)
    exponent, code = _negated(exponent, minus), sign == "**" or at.in_spreadsheet
    while not bracketed and _exponent_goes_on(at, base, exponent, code=code):
        exponent = _extended(at, exponent)
    return exponent


def _atom(at: Cursor) -> Formula:
    if at.next in ("x", *CONSTANTS):
        return Formula(at.pop())
    if isinstance(at.next, float):
        number = Formula(at.pop())
        if at.fraction_of_numbers_follows() and at.doubt("This may be a mixed number."):
            return Formula("+", (number, _atom(at)))
        return number
    with at.nested():
        if name := at.take(*CALLS):
            return _call(at, name)
        if at.take(FRACTION):
            return Formula("/", (_atom(at), _atom(at)))
        if bracket := at.take(*BRACKETS):
            return _inside(at, BRACKETS[bracket])[0]
        if at.take("|"):
            return Formula("abs", _inside(at, "|"))
    raise at.surprise()


def _inside(at: Cursor, closer: str, most: int = 1) -> tuple[Formula, ...]:
    """Up to so many formulas with commas between them, then the closing bracket."""
    at.closers.append(closer)
    parts = [_sum(at)]
    while len(parts) < most and at.take(","):
        parts.append(_sum(at))
    if not at.take(closer):
        raise at.surprise()
    at.closers.pop()
    return tuple(parts)


def _call(at: Cursor, name: str) -> Formula:
    """What follows a function's name: a base or index, a power and the argument, as in log₂²x."""
    gap = bool(at.take(GAP))
    index = _atom(at) if name == ROOT or (name in _LOGS and _base_follows(at)) else None
    exponent = _negated(minus=_minus(at), formula=_atom(at)) if at.take(*POWER) else None
    if exponent and not exponent.is_constant:
        raise refusal(f"Write the power last, as in {name}(x)^2.")
    inverse = "It is not clear whether the power −1 means the inverse function."
    if exponent and exponent.value == -1:
        if f"arc{name}" not in FUNCTIONS:
            raise refusal(f"{inverse} Write that function out, or write 1/{name}(x).")
        if not at.doubt(inverse, throughout=True):
            name, exponent = f"arc{name}", None
    call = _applied(at, name, _arguments(at, name, gap), index)
    return raised(call, exponent) if exponent else call


def _base_follows(at: Cursor) -> bool:
    if at.next in (2, 10) and at.starts_factor(1):
        return at.doubt("The number after log may be its base.")
    return bool(at.take("_"))


def _arguments(at: Cursor, name: str, gap: bool) -> tuple[Formula, ...]:
    if not (bracket := at.take(*BRACKETS)):
        argument = _signed(at)
        while _argument_goes_on(at, name, argument):
            argument = _extended(at, argument)
        return (argument,)
    first, *rest = _inside(at, BRACKETS[bracket], 2 if name in (*_TAKE_TWO, *_LOGS) else 1)
    # Textbooks print ln (x+1)² for the logarithm of a square, and sin(π/2)x for a wave.
    loose = gap and not rest and name not in _ROOTS and (bracket, first.head) != ("(", "x")
    if loose and at.next in POWER and at.doubt(_ARGUMENT):
        first = _power(at, first)
    wave = name in ("sin", "cos", "tan") and first.is_constant
    if wave and at.next == "x" and at.doubt(_ARGUMENT):
        first = _extended(at, first)
    return (first, *rest)


def _applied(at: Cursor, name: str, values: tuple[Formula, ...], index: Formula | None) -> Formula:
    if name in _LOGS:
        return logarithm(*_argument_and_base(at, name, values, index))
    if name in _TAKE_TWO and len(values) != 2:
        raise refusal(f"{name} needs two values in brackets, as in {name}(x, 2).")
    if index:
        return root(values[0], index)
    return raised(*values) if name == "pow" else Formula(name, values)


def _argument_and_base(
    at: Cursor, name: str, values: tuple[Formula, ...], base: Formula | None
) -> tuple[Formula, Formula]:
    if len(values) == 1:
        reason = "A spreadsheet's LOG has base 10, but in calculus log has base e."
        if not base and name == "LOG" and not at.doubt(reason, throughout=True):
            base = Formula(10.0)
        return values[0], base or Formula("e")
    if base:
        raise refusal("A logarithm has one base, as in log(x, 2).")
    first, second = values
    backwards = name == "log" and first.is_constant and not second.is_constant
    if backwards and at.doubt("Some calculators put the base of a logarithm first."):
        return second, first
    return first, second


def _argument_goes_on(at: Cursor, name: str, so_far: Formula) -> bool:
    """Whether what comes next still belongs to a function that has no brackets."""
    if name not in _ROOTS and so_far.is_constant and at.next in ("x", "pi"):  # sin 2πx
        return True
    if _argument_in_doubt(at, name in _ROOTS, so_far):
        return at.doubt(_ARGUMENT)
    is_coefficient = so_far.is_constant and so_far.value != 1 and at.next not in ("+", "-")  # √3/2
    is_open = not is_coefficient and so_far.head != "abs"
    return is_open and at.goes_on() and at.lacks_bracket("argument")


def _exponent_goes_on(at: Cursor, base: Formula, so_far: Formula, *, code: bool) -> bool:
    """Whether what comes next is still raised. In `code`, * and / follow the language's rules."""
    if _exponent_in_doubt(at, base, so_far, code):
        return at.doubt("It is not clear where an exponent ends.")
    is_open = base.is_constant or (at.next == "/" and at.constant_follows_sign())  # e^x-1, x^3/2
    return is_open and at.goes_on() and at.lacks_bracket("exponent")


def _denominator_goes_on(at: Cursor, *, bracketed: bool) -> bool:
    if at.factor_follows():
        return at.doubt("It is not clear where a denominator ends.")
    return not bracketed and at.next in ("+", "-", "*") and at.lacks_bracket("denominator")


def _argument_in_doubt(at: Cursor, is_root: bool, so_far: Formula) -> bool:
    if at.next in ("*", "/"):
        if is_root or so_far.head == "abs" or _is_named_call(at.peek(1)):  # ln|x|/2, ln x/ln 2
            return False
        return so_far.is_constant or at.constant_follows_sign()  # sin 1/x, sin x/2; not sin x/x
    if at.next in CALLS:  # sin x cos x and √2 sin x are clear, but not cos 2√x or ln sin x cos x.
        return not is_root and (so_far.is_constant or _is_named_call(so_far.head))
    if is_root and so_far.is_constant and at.next == "e":  # √2 e^x
        return False
    return at.factor_follows()  # sin 2(x+1), cos x e^x, √2x


def _is_named_call(piece: object) -> bool:
    """Whether it is a function that is printed as a word, not as a root sign or bars."""
    return piece in CALLS and piece not in (*_ROOTS, "abs")


def _exponent_in_doubt(at: Cursor, base: Formula, so_far: Formula, code: bool) -> bool:
    if at.next == "/" and abs(so_far.value) == 1:  # x^1/2, x^-1/2
        return True
    if at.next in ("*", "/"):
        if code:
            return False
        if so_far.is_constant:  # e^2*x; not x^2/2
            return base.head == "e" and not at.constant_follows_sign()
        by_number = at.constant_follows_sign() and at.peek(1) not in CALLS
        return at.next == "/" and by_number  # e^x/2; not e^x/x or 2^x/ln(2)
    if not so_far.is_constant:  # e^xπ; not e^x sin x or e^x(x+1)
        return at.next in ("x", "pi")
    if base.head == "e":  # e^2x, e^-2(x+1), e^2sin x
        return at.factor_follows()
    if isinstance(base.head, float) and at.next not in (*CALLS, "e"):  # 2^3(x+1); not 10^3 sin x
        return at.factor_follows()
    return at.next == "x"  # x^2x; not x^2(x+1)
