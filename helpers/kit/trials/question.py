"""What is asked of a trial: which of its results to keep, and what to make of each."""

import inspect
import linecache
from collections.abc import Callable, Mapping
from functools import partial
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from helpers.kit.inputs import InputError, quoted


class Dropped:
    """This class stands in place of the result of a trial that is not kept."""


class Question(NamedTuple):
    """The keywords given and ask."""

    given: Callable[[Any], object] | None = None
    ask: Callable[[Any], object] | None = None

    def put_to(self, trial: Callable[[], object]) -> Callable[[], object]:
        """The trial that gives the answer, or Dropped.

        >>> Question(given=any, ask=sum).put_to(lambda: (3, 4))()
        7
        """
        given, ask = self

        def answer() -> object:
            result = trial()
            keep = True if given is None else given(result)
            if keep is False or (keep is not True and not _verdict(keep, given)):
                return Dropped
            return result if ask is None else ask(result)

        return trial if given is None and ask is None else answer

    def describe(self, call: str) -> str:
        """A trial's call with this question.

        >>> Question(given=any, ask=sum).describe("dice()")
        'sum of dice() given any'
        """
        asked = f"{name_of(self.ask)} of {call}" if self.ask else call
        return f"{asked} given {name_of(self.given)}" if self.given else asked


def split_off(
    function: Callable[..., object], settings: Mapping[str, Any], names: tuple[str, ...]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those of these keywords that are the run's, and the settings that are the function's own."""
    try:
        own = inspect.signature(function).parameters
    except (TypeError, ValueError):  # Some built-in functions do not say what they take.
        own = inspect.Signature().parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in own.values())
    ours = {
        key: value
        for key, value in settings.items()
        if key in names and key not in own and (callable(value) or not takes_any)
    }
    return ours, {key: value for key, value in settings.items() if key not in ours}


def read_question(
    function: Callable[..., object], settings: Mapping[str, Any]
) -> tuple[Question, dict[str, Any]]:
    """The question among some keywords, and the rest of them."""
    ours, rest = split_off(function, settings, Question._fields)
    for key, value in ours.items():
        if value is not None and not callable(value):
            raise InputError(
                f"{key} must be a function of what the trial returns, not {quoted(value)}. "
                f"Give its name without brackets, as in {key}=has_six."
            )
    return Question(**ours), rest


def name_of(function: object) -> str:
    """A function's name or, for a short lambda with an argument, its code."""
    inner = function.func if isinstance(function, partial) else function
    name, code = getattr(inner, "__name__", type(inner).__name__), getattr(inner, "__code__", None)
    if name != "<lambda>" or code is None:
        return str(name)
    spans = [span for span in code.co_positions() if span[3]]
    text = linecache.getline(code.co_filename, code.co_firstlineno).encode()
    if not (text and spans and all(span[1] == code.co_firstlineno for span in spans)):
        return "a lambda"
    body = text[min(span[2] for span in spans) : max(span[3] for span in spans)].decode()
    return body if len(body) <= 40 and body.count("(") == body.count(")") else "a lambda"


def _verdict(keep: object, given: object) -> bool:
    if not isinstance(keep, Integral | np.bool_):
        advice = "Is a return statement missing?" if keep is None else "Return a comparison."
        raise InputError(
            f"given must say True or False, but {name_of(given)} gave {quoted(keep)}. {advice}"
        )
    return bool(keep)
