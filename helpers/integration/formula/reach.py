"""How far an argument or an exponent reaches when it has no brackets.

Each rule follows the textbooks where they agree, and raises a doubt where people do not.
"""

import math

from helpers.integration.formula.cursor import Cursor
from helpers.integration.formula.latex import ROOT
from helpers.integration.formula.tokens import CALLS
from helpers.integration.formula.tree import Formula

ROOTS = ("sqrt", "cbrt", ROOT)
ARGUMENT = "It is not clear where a function's argument ends."
_EXPONENT = "It is not clear where an exponent ends."


def argument_goes_on(at: Cursor, name: str, so_far: Formula) -> bool:
    """Whether what comes next still belongs to the function."""
    if name not in ROOTS and so_far.is_constant and at.next in ("x", "pi"):  # sin 2πx
        return True
    return _argument_in_doubt(at, name in ROOTS, so_far) and at.doubt(ARGUMENT)


def exponent_goes_on(at: Cursor, base: Formula, so_far: Formula, *, code: bool) -> bool:
    """Whether what comes next is still raised. In `code`, * and / follow the language's rules."""
    return _exponent_in_doubt(at, base, so_far, code) and at.doubt(_EXPONENT)


def _argument_in_doubt(at: Cursor, is_root: bool, so_far: Formula) -> bool:
    if at.next in ("+", "-"):
        # ln x + 1 is clear. But ln 1+x, √4-x² and √x²+1 have probably lost their brackets.
        square = so_far.head == "square" or math.sqrt(abs(so_far.value)) % 1 == 0
        return so_far.value == 1 or (is_root and square) or so_far.head in ("+", "-")
    if at.next in ("*", "/"):
        if is_root:  # √3/2 is clear, but not √1/2.
            return so_far.value == 1
        if so_far.head == "abs" or _is_named_call(at.peek(1)):  # ln|x|/2, ln x/ln 2
            return False
        return so_far.is_constant or at.constant_follows_sign()  # sin 1/x, sin x/2; not sin x/x
    if at.next in CALLS:  # sin x cos x and √2 sin x are clear, but not cos 2√x or ln sin x cos x.
        return not is_root and (so_far.is_constant or _is_named_call(so_far.head))
    if is_root and so_far.is_constant and at.next == "e":  # √2 e^x
        return False
    return at.factor_follows()  # sin 2(x+1), cos x e^x, √2x


def _is_named_call(piece: object) -> bool:
    """Whether it is a function that is printed as a word, not as a root sign or bars."""
    return piece in CALLS and piece not in (*ROOTS, "abs")


def _exponent_in_doubt(at: Cursor, base: Formula, so_far: Formula, code: bool) -> bool:
    if at.next == "/" and abs(so_far.value) == 1:  # x^1/2: nobody writes a first power.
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
