"""What is asked of a trial: which results to keep, what to make of each, and which to mark."""

import linecache
from collections.abc import Callable
from functools import partial
from math import inf
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted


class Dropped:
    """This class stands in place of the result of a trial that is not kept."""


class Tail(NamedTuple):
    """The keywords at_least and at_most. If no number can meet both, either will do."""

    at_least: float | None = None
    at_most: float | None = None

    @property
    def spans(self) -> list[tuple[float, float]]:
        """The ranges of numbers that it covers."""
        low = -inf if self.at_least is None else self.at_least
        high = inf if self.at_most is None else self.at_most
        return [(low, high)] if low <= high else [(-inf, high), (low, inf)]

    @property
    def name(self) -> str:
        """The tail in words, or "" if no value is marked.

        >>> Tail(at_least=2.5).name, Tail(3, 5).name, Tail(2, -2).name
        ('at least 2.5', 'at least 3 and at most 5', 'at least 2 or at most -2')
        """
        ends = self._asdict().items()
        words = (
            f"{key.replace('_', ' ')} {end:,.{15 if abs(end) >= 1e4 else 5}g}"
            for key, end in ends
            if end is not None
        )
        return (" and " if len(self.spans) == 1 else " or ").join(words)

    def holds(self, numbers: Array) -> Array:
        """Which numbers are in it. One that differs from a mark only by rounding is a tie.

        >>> Tail(at_most=0.3).holds(np.array([0.1 + 0.2, 0.31])).tolist()
        [True, False]
        """
        size = max((abs(end) for end in self if end), default=np.abs(numbers[:100]).max())
        slack = max(min(1e-10 * size, 1e-9), 1e-15 * size)
        spans = [(low - slack <= numbers) & (numbers <= high + slack) for low, high in self.spans]
        return np.asarray(np.any(spans, axis=0))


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


def name_of(function: object, nameless: str = "a lambda") -> str:
    """A function's name or, for a short lambda, its code."""
    inner = function.func if isinstance(function, partial) else function
    name, code = getattr(inner, "__name__", type(inner).__name__), getattr(inner, "__code__", None)
    if name != "<lambda>" or code is None:
        return str(name)
    spans = [span for span in code.co_positions() if span[3]]
    text = linecache.getline(code.co_filename, code.co_firstlineno).encode()
    if not (text and spans and all(span[1] == code.co_firstlineno for span in spans)):
        return nameless
    body = text[min(span[2] for span in spans) : max(span[3] for span in spans)].decode()
    return body if len(body) <= 40 and body.count("(") == body.count(")") else nameless


def _verdict(keep: object, given: object) -> bool:
    if not isinstance(keep, Integral | np.bool_):
        advice = "Is a return statement missing?" if keep is None else "Return a comparison."
        raise InputError(
            f"given must say True or False, but {name_of(given)} gave {quoted(keep)}. {advice}"
        )
    return bool(keep)
