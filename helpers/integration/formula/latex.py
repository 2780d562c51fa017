"""Simple LaTeX, rewritten as plain text. Fractions and nth roots are left for the parser."""

import re

FRACTION, ROOT = r"\frac", r"\root"

_PLAIN = {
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
_REWRITES = {
    # In a Python string without its r, "\frac" begins with a form feed and "\tan" with a tab.
    "\f(?=rac)": r"\\f",
    "\t(?=an|imes|ext|frac)": r"\\t",
    "\r(?=ight|floor|ceil|vert|m)": r"\\r",
    "\a(?=rc|st)": r"\\a",
    "\b(?=ig)": r"\\b",
    "\v(?=ert)": r"\\v",
    r"\\\\": r"\\",
    r"[$~]|^\s*\\[(\[]|\\[)\]][\s.]*$": " ",
    r"\\(?:left|[bB]igg?l)\s*(?:\||\\l?vert)": r"\\lvert ",
    r"\\(?:right|[bB]igg?r)\s*(?:\||\\r?vert)": r"\\rvert ",
    r"\\(?:left|right|[bB]igg?[lr]?)(?![a-z])": " ",
    r"\\(?:operatorname|mathrm|mathit|text|textrm)\s*\{\s*([a-zA-Z]+)\s*\}": r" \1 ",
    # Without braces, each half of a fraction is one character: \frac12.
    r"(\\[dtc]?frac)\s*([0-9])": r"\1{\2}",
    r"(\\[dtc]?frac\{[0-9]\})\s*([0-9])": r"\1{\2}",
}


def plain(text: str) -> str:
    r"""The text without LaTeX's dollars, sizes and spaces. Unknown commands stay as they are.

    >>> plain(r"$2 \cdot \left| x \right|$").split()
    ['2', '*', 'abs(', 'x', ')']
    """
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\\([a-zA-Z]+|.)", _command, text)


def _command(command: re.Match[str]) -> str:
    return f" {_PLAIN.get(command[1], command[0])} "
