"""Python's error messages, put into a beginner's words."""

import inspect
import re
import traceback
from collections.abc import Callable
from typing import Any

from helpers.checking.wording import LONGEST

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
