"""Splitting a typed formula into numbers, known names and signs. Anything else is refused."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeAlias
from unicodedata import category, normalize

from helpers.integration._formula.tree import CONSTANTS, FUNCTIONS
from helpers.kit.inputs import InputError, quoted

MOST_CHARACTERS = 1000
MOST_VALUES = 200

FRACTION, ROOT = r"\frac", r"\root"
LETTERS = ("x", *CONSTANTS)
SPREADSHEET = "="
"""The first piece of a formula that comes from a spreadsheet."""
GAP = " "
"""The piece between a function's name and a bracket that does not touch it."""
CALLS = (*FUNCTIONS, "log", "LOG", "pow", ROOT)
"""The pieces that take an argument. LOG is a spreadsheet's log."""

_Rewrites: TypeAlias = dict[str, str | Callable[[re.Match[str]], str]]

# What is raised, sunk or stacked is put on one line.
_LEVELS: _Rewrites = {
    r"(?<![\w)\]}|])([³⁴-⁹])√": r"\\root[\1]",
    r"(?<!root\[)[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣ]+": r"^(\g<0>)",
    "[₀₁₂₃₄₅₆₇₈₉ₑ]+": r"_(\g<0>)",
    "[¼-¾⅐-⅞]": lambda part: r"\frac{{{}}}{{{}}}".format(*normalize("NFKC", part[0]).split("⁄")),
}
_LATEX_COMMANDS = {
    "pi": "pi",
    "div": "/",
    "vert": "|",
    "lfloor": "floor(",
    "lceil": "ceil(",
    "lvert": "abs(",
    **dict.fromkeys(["rfloor", "rceil", "rvert", "}", "rbrace", "rbrack"], ")"),
    **dict.fromkeys(["{", "lbrace", "lbrack"], "("),
    **dict.fromkeys(["cdot", "times", "ast"], "*"),
    **dict.fromkeys(["frac", "dfrac", "tfrac", "cfrac"], FRACTION),
    **dict.fromkeys([*",;:! ", "quad", "qquad", "displaystyle", "textstyle", "rm"], ""),
}
_LATEX: _Rewrites = {
    # In a Python string without its r, "\frac" begins with a form feed and "\tan" with a tab.
    "[\a\b\f\v]|\t(?=an|imes|ext|frac)|\r(?=[a-z])": lambda c: "\\" + "abtnvfr"[ord(c[0]) - 7],
    r"\\\\": r"\\",
    r"[$~]|^\s*\\[(\[]|\\[)\]][\s.]*$": " ",
    r"\\(?:left|[bB]igg?l)\s*(?:\||\\l?vert)": r"\\lvert ",
    r"\\(?:right|[bB]igg?r)\s*(?:\||\\r?vert)": r"\\rvert ",
    r"\\(?:left|right|[bB]igg?[lr]?)(?![a-z])": " ",
    r"\\(?:operatorname|mathrm|mathit|text|textrm)\s*\{\s*([a-zA-Z]+)\s*\}": r" \1 ",
    # Without braces, each half of a fraction is one character: \frac12.
    r"(\\[dtc]?frac)\s*([0-9])": r"\1{\2}",
    r"(\\[dtc]?frac\{[0-9]\})\s*([0-9])": r"\1{\2}",
    r"\\([a-zA-Z]+|.)": lambda command: f" {_LATEX_COMMANDS.get(command[1], command[0])} ",
}
_ALIASES = {
    **{"a" + name[3:]: name for name in FUNCTIONS if name.startswith("arc")},
    "arsinh": "arcsinh",
    "arcosh": "arccosh",
    "artanh": "arctanh",
    "sine": "sin",
    "cosine": "cos",
    "cosec": "csc",
    "loge": "ln",
    "logbase": "log",
    "fabs": "abs",
    "sgn": "sign",
    "ceiling": "ceil",
    "minimum": "min",
    "maximum": "max",
    "power": "pow",
}
_SYMBOLS = str.maketrans(
    {"√": " sqrt ", "∛": " cbrt ", "∜": f" {ROOT}[4]", "π": " pi ", "ᴇ": "e", ";": ","}
    | {"⌊": " floor(", "⌈": " ceil(", "〖": "(", "∣": "|"}
    | dict.fromkeys("⌋⌉〗", ")")
    | dict.fromkeys("÷∕⁄", "/")
    | dict.fromkeys("−–—‐", "-")
    | dict.fromkeys("×·⋅∙•∗", "*")
)
# In turn: a heading, a closing dx or full stop, a module, PI(), log10 x, a pasted sin⁻¹ and a root.
_HABITS: _Rewrites = {
    r"^\s*(?:(?:y1?|[a-z]\s*\(\s*x\s*\))?\s*=|lambda\s+x\s*:)": "",
    r"(?:d\s*x\s*)?(?:\.\s*)?$": "",
    r"(?<![a-z.])(?:np|numpy|math)\.(?=[a-z])": " ",
    r"pi\s*\(\s*\)": "pi ",
    r"log([0-9]+)(?=\s*[(\[{|]|\s+[a-z0-9])": r"log_\1",
    r"((?:sin|cos|tan)h?)-1(?=\s*[(x])": r"\1^-1",
    r"(?:\\sqrt\s*(?=\[)|sqrt(?=\[[0-9]+\]\s*[({x]))": r" \\root",
}
_SPREADSHEET = re.compile(r"^\s*=|(?<!\.)power\s*\(|pi\s*\(\s*\)", re.IGNORECASE)
_CELL = re.compile(r"(?<![\w.])\$?[a-z]\$?[0-9]+\b", re.IGNORECASE)
_NAME = re.compile("|".join(map(re.escape, sorted([*CALLS, *LETTERS, *_ALIASES], reverse=True))))
_WORD = re.compile(rf"(\\[a-z]+|theta|lambda|numpy|math|{_NAME.pattern}|[^\W\d_])", re.IGNORECASE)
_PIECE = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)"
    r"|(?P<word>\\?[a-z]+)(?P<gap>\s+(?=[(\[{]))?"
    r"|(?P<sign>\*\*|[-+*/^()\[\]{}|,_])"
    r"|\S"
)

Token = float | str


class Offer(NamedTuple):
    """What to try in place of something that was refused: a formula, and perhaps new ends of x."""

    f: str
    x: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.f + (" with x from {} to {}".format(*self.x) if self.x else "")


def offering(message: str, *offers: Offer) -> InputError:
    """A refusal that carries its offers, so that a panel can make buttons of them."""
    error = InputError(message)
    vars(error)["offers"] = offers
    return error


def refusal(cause: str) -> InputError:
    """The error for a formula that cannot be read."""
    return InputError(f"{cause} A good formula looks like sqrt(4 - x^2).")


def tokens(text: str) -> list[Token]:
    """The pieces of a formula, each in one standard spelling.

    >>> tokens("y = 2πX²")
    [2.0, 'pi', 'x', '^', '(', 2.0, ')']
    """
    if len(text) > MOST_CHARACTERS:
        raise refusal(f"A formula may have {MOST_CHARACTERS:,} characters, not {len(text):,}.")
    try:
        return _tokens(text)
    except InputError as error:
        raise _in_terms_of_x(text) or error from None


def _in_terms_of_x(text: str) -> InputError | None:
    """The refusal for a formula whose only fault is its variable, such as 3t^2."""
    parts = _WORD.split(text)
    variables = {word for word in parts[1::2] if len(word) == 1 or word.endswith("theta")}
    for variable in sorted(variables - set("eEπ")) if variables.isdisjoint("xX") else ():
        mended = "".join("x" if part == variable else part for part in parts).strip()
        with suppress(InputError):
            _tokens(mended)
            return offering(f"Write x in place of {variable}. Try {mended}.", Offer(mended))
    return None


def _tokens(text: str) -> list[Token]:
    visible = "".join(character for character in text if category(character) != "Cf")
    text = normalize("NFKC", _rewritten(visible, _LEVELS))
    spreadsheet = bool(_SPREADSHEET.search(text))
    if spreadsheet and (cell := _CELL.search(text)):
        raise refusal(f"Write x in place of the cell {cell[0]}.")
    log = "LOG" if spreadsheet or "LOG" in text else "log"
    text = _rewritten(text, _LATEX).lower().translate(_SYMBOLS)
    if spreadsheet:
        text = re.sub(r"\bint\b", "floor", text)
    if heading := re.match(r"\s*[a-z]\s*\(\s*([a-wyzθ])\s*\)\s*=", text):
        raise refusal(f"Write x in place of {heading[1]}.")
    pieces = [log if piece == "log" else piece for piece in _pieces(_rewritten(text, _HABITS))]
    if not pieces:
        raise refusal("The formula is empty.")
    if sum(isinstance(piece, float) or piece in LETTERS for piece in pieces) > MOST_VALUES:
        raise refusal(f"A formula may have {MOST_VALUES} numbers and letters.")
    return [SPREADSHEET, *pieces] if spreadsheet else pieces


def _rewritten(text: str, rewrites: _Rewrites) -> str:
    for pattern, replacement in rewrites.items():
        text = re.sub(pattern, replacement, text)
    return text


def _pieces(text: str) -> Iterator[Token]:
    for piece in _PIECE.finditer(text):
        if piece["number"]:
            if math.isinf(number := float(piece[0])):
                raise refusal(f"The number {quoted(piece[0])} is too large.")
            yield number
        elif piece["word"]:
            yield from (names := _names(piece["word"]))
            if piece["gap"] and names[-1] in CALLS:
                yield GAP
        elif piece["sign"]:
            yield piece[0]
        else:
            raise refusal(f"A formula cannot contain {quoted(piece[0])}.")


def _names(word: str) -> list[str]:
    """Split letters that were typed in a run, as in xsin(x)."""
    if word in (FRACTION, ROOT):
        return [word]
    if word == r"\int":
        raise refusal(r"Leave out \int and its limits, and type only the function.")
    letters = word.removeprefix("\\")
    names = _NAME.findall(letters)
    if "".join(names) != letters:
        raise refusal(
            f"{quoted(word)} is not a known name. Use x, numbers, pi, e and functions such as "
            "sqrt, exp, ln, sin and abs."
        )
    return [_ALIASES.get(name, name) for name in names]
