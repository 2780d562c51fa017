"""Values and calls, written for a message to a student."""

import numbers
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from helpers.inputs import quoted

LONGEST = 200
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}


def call_text(function: Callable[..., Any], *arguments: Any) -> str:
    """A call as a student would type it.

    >>> call_text(max, [1, 2], abs)
    'max([1, 2], abs)'
    """
    return f"{brief(function)}({', '.join(map(brief, arguments))})"


def brief(value: object, digits: int = 6) -> str:
    """A value for a message: a function by its name, a float rounded, anything long cut short.

    >>> brief([1 / 3, 1e9 + 1, {"b", "a"}, 10**5000])
    "[0.333333, 1000000001.0, {'a', 'b'}, a number of more than 60 digits]"
    """
    text = _written(value, digits, depth=8)
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def contrast(expected: object, actual: object) -> str:
    """The right answer and a wrong one, with enough digits to tell them apart.

    >>> print(contrast(2 / 3, 0.6666669))
    should give 0.666666667
    but gave 0.6666669
    """

    def alike(digits: int) -> bool:
        if isinstance(expected, float) and isinstance(actual, float):
            return f"{expected:.{digits}g}" == f"{actual:.{digits}g}"
        return brief(expected, digits) == brief(actual, digits)

    digits = next((digits for digits in (6, 9, 12) if not alike(digits)), 17)
    return f"should give {brief(expected, digits)}\nbut gave {brief(actual, digits)}"


def _written(value: Any, digits: int, depth: int) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str):
        return repr(value[:LONGEST])
    if isinstance(value, float):
        # A number that somebody typed, such as 1000000.5, is short enough to show as it is.
        return repr(value) if len(repr(value)) <= 12 else repr(float(f"{value:.{digits}g}"))
    if isinstance(value, numbers.Integral):
        return quoted(value)
    if type(value) in _BRACKETS and value:
        opening, closing = tuple(_BRACKETS[type(value)])
        comma = "," if isinstance(value, tuple) and len(value) == 1 else ""
        return f"{opening}{_items(value, digits, depth - 1) if depth else '…'}{comma}{closing}"
    try:
        return str(getattr(value, "__name__", None) or repr(value))
    except Exception:
        return f"a {type(value).__name__}"


def _items(values: Any, digits: int, depth: int) -> str:
    """Only as many items as will be shown, since a list may hold a whole dictionary of words."""
    texts: Iterable[str] = (_written(item, digits, depth) for item in values)
    if isinstance(values, dict):
        texts = (f"{brief(key)}: {_written(values[key], digits, depth)}" for key in values)
    elif isinstance(values, set) and len(values) < 1000:
        texts = sorted(texts)  # The order of a set changes from one run to the next.
    joined = ""
    for text in texts:
        joined += f", {text}" if joined else text
        if len(joined) > LONGEST:
            break
    return joined
