"""Splitting a typed formula into numbers, known names and signs. Anything else is refused."""

import math
import re
import unicodedata
from collections.abc import Iterator

from helpers.inputs import InputError, quoted
from helpers.integration.formula.tree import CONSTANTS, FUNCTIONS

MOST_CHARACTERS = 200

_ALIASES = {
    "log": "ln",
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "cosec": "csc",
    "fabs": "abs",
    "minimum": "min",
    "maximum": "max",
}
_SYMBOLS = str.maketrans(
    {"√": " sqrt ", "∛": " cbrt ", "π": " pi ", "÷": "/", "∕": "/"}
    | dict.fromkeys("−–—", "-")
    | dict.fromkeys("×·⋅∗", "*")
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣ"
_LOWER = str.maketrans(_RAISED, "0123456789+-()x")

_HEADING = re.compile(r"^\s*(?:(?:y|[fg]\s*\(\s*x\s*\))\s*=|lambda\s+x\s*:)")
_LIBRARY = re.compile(r"(?<![a-z.])(?:np|numpy|math)\.(?=[a-z])")
_NAME = re.compile("|".join(sorted([*FUNCTIONS, *CONSTANTS, *_ALIASES, "x"], key=len)[::-1]))
_PIECE = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)"
    r"|(?P<word>[a-z_]+(?:(?<=log)(?:10|2)(?=\s*\())?)"
    r"|(?P<sign>[-+*/^()\[\]{}|,])"
    r"|\S"
)

Token = float | str


def refusal(cause: str) -> InputError:
    """The error for a formula that cannot be read."""
    return InputError(f"{cause} A good formula looks like sqrt(4 - x^2).")


def tokens(text: str) -> list[Token]:
    """The pieces of a formula, each in one standard spelling.

    >>> tokens("y = 2πX²")
    [2.0, 'pi', 'x', '^', '(', 2.0, ')']
    """
    if len(text) > MOST_CHARACTERS:
        raise refusal(f"A formula may have {MOST_CHARACTERS} characters, not {len(text):,}.")
    text = re.sub(f"[{_RAISED}]+", lambda raised: f"^({raised[0].translate(_LOWER)})", text)
    # Word processors have their own italic letters, which this turns into ordinary ones.
    text = "".join(unicodedata.normalize("NFKC", c) if c.isalpha() else c for c in text)
    text = _LIBRARY.sub(" ", _HEADING.sub("", text.lower()))
    return list(_pieces(text.translate(_SYMBOLS).replace("**", "^")))


def _pieces(text: str) -> Iterator[Token]:
    for piece in _PIECE.finditer(text):
        if piece["number"]:
            if math.isinf(number := float(piece[0])):
                raise refusal(f"The number {quoted(piece[0])} is too large.")
            yield number
        elif piece["word"]:
            yield from _names(piece[0])
        elif piece["sign"]:
            yield piece[0]
        else:
            raise refusal(f"A formula cannot contain {quoted(piece[0])}.")


def _names(word: str) -> list[str]:
    """Split letters that were typed in a run, as in xsin(x)."""
    names = _NAME.findall(word)
    if "".join(names) != word:
        raise refusal(
            f"{quoted(word)} is not a known name. Use x, pi, e and functions such as sqrt, exp, "
            "ln, sin and abs."
        )
    return [_ALIASES.get(name, name) for name in names]
