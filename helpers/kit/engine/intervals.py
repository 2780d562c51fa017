"""Estimates with 95% intervals, for proportions and for means."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]

TAIL = 0.025
"""The chance left outside each end of an interval."""


class Estimate(NamedTuple):
    """Best guesses, and the ends of their 95% intervals."""

    estimate: Floats
    low: Floats
    high: Floats


def proportion(count: ArrayLike, n: ArrayLike) -> Estimate:
    """The Clopper-Pearson interval, which covers at least 95% of the time at any probability.

    >>> print(f"{proportion(0, 1000).high:.4f}")   # never seen is not the same as impossible
    0.0037
    """
    from scipy.special import betaincinv

    hits, trials = np.broadcast_arrays(np.asarray(count, float), np.asarray(n, float))
    misses = trials - hits
    low = np.where(hits > 0, betaincinv(np.maximum(hits, 1), misses + 1, TAIL), 0.0)
    high = np.where(misses > 0, betaincinv(hits + 1, np.maximum(misses, 1), 1 - TAIL), 1.0)
    return Estimate(hits / np.where(trials > 0, trials, np.nan), low, high)


def standard_error(total: ArrayLike, squares: ArrayLike, n: ArrayLike) -> Floats:
    """The standard error of a mean, from the sum of n values and the sum of their squares.

    >>> float(standard_error(1 + 3, 1 + 9, 2))
    1.0
    """
    trials = np.asarray(n, float)
    spread = np.maximum(np.asarray(squares, float) - np.asarray(total, float) ** 2 / trials, 0)
    return np.where(trials > 1, np.sqrt(spread / trials / np.maximum(trials - 1, 1)), np.inf)


def student(estimate: ArrayLike, error: ArrayLike, freedom: ArrayLike) -> Estimate:
    """Student's t interval around an estimate with this standard error.

    >>> print(f"{student(10, 1, 1000).high:.2f}")
    11.96
    """
    from scipy.special import stdtrit

    centre = np.asarray(estimate, float)
    reach = stdtrit(np.maximum(freedom, 1), 1 - TAIL) * np.asarray(error, float)
    return Estimate(centre, centre - reach, centre + reach)


def enough_for(skewness: float) -> int:
    """The sample size from which the interval of a mean covers about 95% of the time.

    Cochran's rule asks for 25 times the squared skewness. This asks for twice that, because the
    samples that mislead are those that lack the rare values, and so look less skewed than they are.

    >>> enough_for(0), enough_for(2)
    (30, 230)
    """
    return 30 + round(50 * skewness**2)
