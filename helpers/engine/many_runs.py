"""Many runs of one experiment, to see how much its estimate varies."""

from collections.abc import Iterator

import numpy as np

from helpers.engine import sampling
from helpers.engine.experiment import Array, Experiment
from helpers.engine.keeping import seeds_for
from helpers.engine.run import Run

__all__ = ["growing", "seeds_for", "typical"]


def growing(experiment: Experiment, n: int, *, seed: int, count: int) -> Iterator[list[Run]]:
    """Make count runs of n trials, yielding those finished so far."""
    finished: list[Run] = []
    for run_seed in seeds_for(seed, count):
        finished = [*finished, sampling.simulate(experiment, n, seed=run_seed)]
        yield finished


def typical(errors: Array) -> Array:
    """The root mean square of each column.

    >>> float(typical(np.array([1, -7])))
    5.0
    """
    return np.asarray(np.sqrt(np.mean(np.square(errors), axis=0)))
