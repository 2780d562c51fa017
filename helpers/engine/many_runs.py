"""Many runs of one experiment, to see how much its estimate varies."""

import numpy as np

from helpers.engine.experiment import Array
from helpers.inputs import MAX_SEED


def seeds_for(seed: int, count: int) -> range:
    """A seed for each of count runs. Neighbouring seeds share no run.

    >>> seeds_for(1, 100), seeds_for(2, 100)
    (range(100, 200), range(200, 300))
    """
    first = seed % (MAX_SEED // count) * count
    return range(first, first + count)


def typical(errors: Array) -> Array:
    """The root mean square of each column.

    >>> float(typical(np.array([1, -7])))
    5.0
    """
    return np.asarray(np.sqrt(np.mean(np.square(errors), axis=0)))
