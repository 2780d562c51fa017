"""How often each number came up, in a fixed amount of memory, and which numbers are marked."""

from math import floor, inf, log2
from typing import NamedTuple

import numpy as np

from helpers.kit.engine.experiment import Array

MOST_BINS = 400


class Distribution(NamedTuple):
    """Counts of single values or, once there are too many of those, of bins.

    A bin's width is a power of two and its edge a multiple of that, so finer bins always fit inside
    coarser ones. Empty bins are left out, so one far value does not cost the rest their detail.

    >>> Distribution.of(np.array([3.0, 1.0, 3.0]))
    Distribution(values=array([1., 3.]), counts=array([1, 2]), width=0.0, whole=True)
    """

    values: Array
    """The values, or the bins' lower edges, in order."""
    counts: Array
    width: float
    """The width of a bin, or 0 while single values are counted."""
    whole: bool
    """Whether every value was a whole number."""

    @classmethod
    def of(cls, numbers: Array, width: float = 0.0) -> "Distribution":
        """The distribution of some numbers, in bins of at least this width."""
        values = np.sort(numbers)
        if len(values) > 10 * MOST_BINS:
            # The bins of a part are never too wide for the whole, and are much quicker to find.
            width = cls.of(values[::16], width).width
        binned = _binned(values, np.ones(len(values), np.int64), width)
        return _fitted(*binned, width, bool((values == np.floor(values)).all()))

    def joined(self, other: "Distribution") -> "Distribution":
        """The distribution of both sets of numbers."""
        values, counts = np.append(self.values, other.values), np.append(self.counts, other.counts)
        order, width = np.argsort(values, kind="stable"), max(self.width, other.width)
        merged = _binned(values[order], counts[order], width)
        return _fitted(*merged, width, self.whole and other.whole)

    def share_of_farthest(self) -> float:
        """How much of the variance comes from the one number that is farthest from the mean.

        >>> Distribution.of(np.array([0.0, 0.0, 0.0, 4.0])).share_of_farthest()
        0.75
        """
        squares = (self.values - np.average(self.values, weights=self.counts)) ** 2
        return float(squares.max() / (squares @ self.counts)) if squares.any() else 0.0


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


def _fitted(values: Array, counts: Array, width: float, whole: bool) -> Distribution:
    while len(values) > MOST_BINS:
        # Bins no wider than this gap would still be too many, so the search can start there.
        gap = np.partition(np.diff(values), -MOST_BINS)[-MOST_BINS]
        width = max(2 * width, 2.0 ** (floor(log2(gap)) + 1), 2.0**-600)
        values, counts = _binned(values, counts, width)
    return Distribution(values, counts, width, whole)


def _binned(values: Array, counts: Array, width: float) -> tuple[Array, Array]:
    edges = np.floor(values / width) * width if width else values
    firsts = np.flatnonzero(np.append(True, edges[1:] != edges[:-1]))
    return edges[firsts], np.add.reduceat(counts, firsts)
