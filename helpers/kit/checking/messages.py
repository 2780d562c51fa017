"""Values, calls and Python's errors, written for a message to a beginner."""

import inspect
import numbers
import re
import traceback
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from helpers.kit.inputs import quoted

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


_MEANINGS = {
    r"^UnboundLocalError": "A variable is used before this function has given it a value.",
    r"^NameError: name '(\w+)'": (
        r"Nothing is called \1 yet. Check its spelling, or define or import it."
    ),
    r"^RecursionError": "Its calls go too deep. Does each one come closer to a case that stops?",
    r"^IndexError: \w+ (assignment )?index out": (
        "It asks for a position past the end. Positions run from 0 to one less than the length."
    ),
    r"^KeyError: (.+)": r"It looks up \1, which has not been put in the dictionary or set.",
    r"^(Type|Attribute)Error: .*'NoneType'": (
        "It uses None as a value. None comes from a function that has no return, or from one that "
        "changes a list in place, as sort and shuffle do."
    ),
    r"^ValueError: invalid literal for int.*: (.+)": r"It gives int() the text \1, not a number.",
    r"^TypeError: (can only concatenate str|.*'(int|float)' and 'str'|.*'str' and '(int|float)')": (
        "It mixes text with a number. Convert one of them first."
    ),
    r"^TypeError: ('float' object cannot be interpreted|\w+ indices must be .* not float)": (
        "It uses a float where a whole number is needed. / always gives a float, and // does not."
    ),
    r"^TypeError: '(list|dict|str|tuple|int|float)' object is not callable": (
        r"It calls a value of type \1 like a function. Is a * missing, or should ( ) be [ ]?"
    ),
    r"^TypeError: .*'(function|method|builtin_function_or_method)'": (
        "It uses a function as if it were the result. Are the brackets of a call missing?"
    ),
    r"^TypeError: .* for \^: .*'float'": "It uses ^ for a power, which Python writes as **.",
}


def described(error: BaseException, home: dict[str, Any] | None) -> str:
    """An error, with the last of the student's own lines that it passed through."""
    lines = [n for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_globals is home]
    text = traceback.format_exception_only(error)[-1].strip()[: 2 * LONGEST]
    return text + (f" (line {lines[-1]})" if lines else "")


def explained(
    error: Exception, function: Callable[..., Any], arguments: tuple[Any, ...]
) -> str | None:
    """The mistake behind an error from a call, if the error leaves no doubt of it.

    >>> explained(KeyError("Flush"), print, ())
    "It looks up 'Flush', which has not been put in the dictionary or set."
    """
    if isinstance(error, TypeError) and inspect.isfunction(function):
        try:
            inspect.signature(function).bind(*arguments)
        except TypeError:
            return "Its parameters are not the ones asked for. Keep the def line as it was given."
    for pattern, meaning in _MEANINGS.items():
        if match := re.match(pattern, described(error, None)):
            return match.expand(meaning)
    return None
