"""Totals for means: enough to give the interval, and to say whether it can be trusted.

The spread of 10⁹ + noise would be lost in rounding if the values themselves were squared. So the
powers that are totalled are of each value's distance from the first value, the anchor.
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.kit.engine import intervals
from helpers.kit.engine.intervals import Floats

ROWS = ("sum", "squares", "anchor", "count", "distances", "squared distances", "cubed distances")
"""What the rows of the totals hold. There is a column for each quantity."""


def tally(outcomes: ArrayLike) -> Floats:
    """The totals of some values, given as a row per trial and a column per quantity."""
    values = np.asarray(outcomes, float)
    anchor, count = values[0], np.full_like(values[0], len(values))
    distances = np.subtract(values, anchor, order="F")
    powers = distances * distances
    first, second = distances.sum(axis=0), powers.sum(axis=0)
    third = np.multiply(powers, distances, out=powers).sum(axis=0)
    squares = second + anchor * (2 * first + count * anchor)
    return np.array([values.sum(axis=0), squares, anchor, count, first, second, third])


def add(earlier: Floats, later: Floats) -> Floats:
    """The totals of two batches together, about the anchor of the earlier.

    >>> bool((add(tally([[1], [4]]), tally([[2], [9]])) == tally([[1], [4], [2], [9]])).all())
    True
    """
    total, squares, anchor, count, first, second, third = later
    gap = anchor - earlier[2]
    moved = (
        first + gap * count,
        second + gap * (2 * first + gap * count),
        third + gap * (3 * second + gap * (3 * first + gap * count)),
    )
    return np.asarray(earlier + np.array([total, squares, 0 * anchor, count, *moved]))


def estimate(totals: Floats) -> intervals.Estimate:
    """The means with their intervals. Values that are all the same give an endless interval.

    >>> print(f"{estimate(tally([1e9 + 1, 1e9 + 2, 1e9 + 3])).high - 1e9:.2f}")
    4.48
    """
    total, _, _, count, first, second, _ = totals
    error = intervals.standard_error(first, second, count)
    return intervals.student(total / count, np.where(error > 0, error, np.inf), count - 1)


def deviation(totals: Floats) -> Floats:
    """The standard deviation of the values, or nan if there is only one.

    >>> round(float(deviation(tally([1, 3, 5]))), 9)
    2.0
    """
    count, first, second = totals[3:6]
    error = intervals.standard_error(first, second, count)
    return np.where(count > 1, error * np.sqrt(count), np.nan)


def skewness(totals: Floats) -> Floats:
    """How lopsided the values are: 0 if they are symmetric, and nan if they are all the same.

    >>> float(skewness(tally([0, 0, 0, 0, 5])))
    1.5
    """
    return _skewness(*(totals[4:] / totals[3]))


def skewness_of(values: ArrayLike, weights: ArrayLike) -> float:
    """The skewness of a distribution that gives its values these weights.

    >>> round(skewness_of([0, 5], [4, 1]), 9)
    1.5
    """
    distances = np.asarray(values, float) - np.asarray(values)[0]
    shares = np.asarray(weights, float)
    return float(_skewness(*(np.average(distances**k, weights=shares) for k in (1, 2, 3))))


def _skewness(mean: Floats, second: Floats, third: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return np.asarray((third - 3 * mean * second + 2 * mean**3) / (second - mean**2) ** 1.5)
