"""The tails of the binomial distribution.

scipy.stats has these too, but takes longer to load than a whole check takes to run.
"""

from bisect import bisect_left
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from helpers.engine.experiment import Array


def at_least(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The chance of k or more successes in n trials, for k from 0 to n."""
    from scipy.special import betainc

    return np.where(np.equal(k, 0), 1, betainc(k, np.subtract(n, k) + 1, np.minimum(p, 1)))


def at_most(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The chance of k or fewer successes in n trials."""
    return at_least(np.maximum(np.subtract(n, k), 0), n, 1 - np.minimum(p, 1))


@lru_cache
def usual_range(n: int, p: float, tail: float) -> tuple[int, int]:
    """The fewest and most successes, leaving out no more than this chance at each end.

    >>> usual_range(100, 0.5, 0.025), usual_range(100, 0, 0.025)
    ((40, 60), (0, 0))
    """
    counts = range(n + 1)
    fewest = bisect_left(counts, True, key=lambda k: bool(at_most(k, n, p) > tail))
    return fewest, bisect_left(counts, True, key=lambda k: bool(at_least(k, n, p) <= tail)) - 1
