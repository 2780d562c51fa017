"""How often each number came up, in a fixed amount of memory."""

from math import floor, log2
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
