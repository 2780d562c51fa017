"""Stretches of an axis: reading their ends, writing them, and choosing places along them."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from helpers.integration._formula import parse
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, Number, quoted

Ends: TypeAlias = Sequence[Number]

LARGEST = 1e100
"""The limit on every x and y, which keeps areas and their squares from overflowing."""

_INFINITY = re.compile(
    r"(?:\+|(?P<minus>[-−–]))?\s*(?:∞|oo|\\infty|(?:np\.|math\.)?inf(?:inity)?)", re.IGNORECASE
)


def usable(values: Any) -> Any:
    """Whether numbers are within the limit. nan is not."""
    return np.abs(values) <= LARGEST


def written(number: float, digits: int = 10) -> str:
    """A number with no needless zeros, which a formula box can read back.

    >>> written(-2.0), written(0.1 + 0.2)
    ('−2', '0.3')
    """
    return f"{number + 0.0:.{digits}g}".replace("-", "−")


class Span(NamedTuple):
    """A stretch of the x axis or the y axis."""

    low: float
    high: float

    @property
    def length(self) -> float:
        return self.high - self.low

    def __str__(self) -> str:
        low, high = (written(end, self._digits(10)) for end in self)
        return f"from {low} to {high}"

    def about(self, place: float) -> str:
        """A place, with enough digits to tell where in the span it is.

        >>> Span(0, 2).about(math.pi / 2), Span(1000, 1001).about(1000.25)
        ('1.571', '1000.25')
        """
        return written(place, self._digits(4))

    @property
    def finest(self) -> float:
        """The least distance worth looking at, even near 0, where floats lie closest."""
        return 1e-30 * min(self.length, 1)

    def _digits(self, least: int) -> int:
        shared = math.log10(max(map(abs, self)) / abs(self.length) or 1) if self.length else 0
        return min(max(int(shared) + 4, least), 16)


def infinity(value: object) -> float:
    """The infinity that a value is or spells, or else 0.

    >>> infinity("−∞"), infinity("Inf"), infinity(5)
    (-inf, inf, 0.0)
    """
    spelt = _INFINITY.fullmatch(str(value).strip()) if isinstance(value, str | float) else None
    return 0.0 if spelt is None else -math.inf if spelt["minus"] else math.inf


def read_end(value: object, name: str) -> float:
    """Read a finite number, which as text may be a formula without x.

    >>> read_end("pi/2", "x") == math.pi / 2
    True
    """
    try:
        if isinstance(value, str):
            formula = parse(value)
            with np.errstate(all="ignore"):
                number = float(formula(0.0)) if formula.is_constant else math.nan
        else:
            number = math.nan if isinstance(value, bool) else float(np.asarray(value).item())
    except (ValueError, TypeError, OverflowError) as error:
        if len(getattr(error, "offers", ())) > 1:  # It has several readings, as 1/2pi has.
            raise InputError(str(error)) from None
        number = math.nan
    if not abs(number) <= LARGEST:
        raise InputError(
            f"Each end of {name} must be a finite number within ±10^100, not {quoted(value)}. "
            "Try 2, -0.5 or pi."
        )
    return number


def pair(ends: object, name: str) -> Sequence[Any]:
    """The two ends of x or of y, as they were given."""
    both = ends.tolist() if isinstance(ends, np.ndarray) else ends
    if not isinstance(both, tuple | list) or len(both) != 2:
        raise InputError(f"{name} must be a pair (low, high), not {quoted(ends)}. Try (0, 2).")
    return both


def read_span(ends: object, name: str) -> Span:
    """Read the low and high ends of x or of y.

    >>> read_span([0, "2"], "x")
    Span(low=0.0, high=2.0)
    """
    span = Span(*(read_end(end, name) for end in pair(ends, name)))
    if span.length < 0:
        raise InputError(f"{name} runs backwards, {span}. Try {Span(span.high, span.low)}.")
    if span.length <= max(1e-12 * max(map(abs, span)), 1 / LARGEST):
        side = "width" if name == "x" else "height"
        amount = "too little" if span.length else "no"
        raise InputError(f"With {name} {span}, the rectangle has {amount} {side}. Try 0 to 2.")
    return span


def round_places(span: Span) -> Array:
    """The ends and the round numbers between, which is where people put a curve's features."""
    digits = 2 - math.floor(math.log10(span.length))
    decimals = np.round(np.linspace(*span, 1001), digits)
    right_angles = np.arange(-8, 9) * math.pi / 2
    return within(span, decimals, right_angles, np.arange(-100, 101), np.arange(-20, 21) / 10)


def closing_in(span: Span, ratio: float) -> Array:
    """Places ever closer to each end and to 0, each nearer than the last by this ratio."""
    count = math.ceil(math.log(span.length / span.finest, ratio))
    distances = span.length * ratio ** -np.arange(1.0, count)
    return within(span, span.low + distances, span.high - distances, distances, -distances)


def within(span: Span, *places: Array) -> Array:
    """The span's ends and those of the places that lie between them, in order."""
    every = np.concatenate([span, *places])
    # Adding 0 turns −0 into 0.
    return np.asarray(np.unique(every[(span.low <= every) & (every <= span.high)]) + 0.0)
