"""Many runs of one experiment, to see how much its estimate varies."""

import numpy as np

from helpers.engine.experiment import Array
from helpers.engine.keeping import seeds_for

__all__ = ["seeds_for", "typical"]


def typical(errors: Array) -> Array:
    """The root mean square of each column.

    >>> float(typical(np.array([1, -7])))
    5.0
    """
    return np.asarray(np.sqrt(np.mean(np.square(errors), axis=0)))
