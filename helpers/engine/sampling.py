"""The sampling engine: repeat any experiment n times, a chunk at a time, here or on workers."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor

from helpers.engine.chunks import MARKS, marks_between, streams
from helpers.engine.experiment import Experiment
from helpers.engine.keeping import KeptRun
from helpers.engine.run import Run
from helpers.engine.workers import share_out
from helpers.inputs import Number, sample_size

__all__ = ["MARKS", "marks_between", "runs", "simulate", "streams"]


def simulate(
    experiment: Experiment, n: Number, *, seed: int, executor: Executor | None = None
) -> Run:
    """Repeat the experiment n times."""
    kept, sizes = _start(experiment, sample_size(n), seed, executor)
    return kept.at(deque(sizes, maxlen=1).pop())


def runs(
    experiment: Experiment, n: Number, *, seed: int, executor: Executor | None = None
) -> Iterator[Run]:
    """Repeat the experiment n times, yielding the run so far after each step of work."""
    kept, sizes = _start(experiment, sample_size(n), seed, executor)
    return map(kept.at, sizes)


def _start(
    experiment: Experiment, n: int, seed: int, executor: Executor | None
) -> tuple[KeptRun, Iterator[int]]:
    kept = KeptRun(experiment, seed, stops=())
    if executor is None:
        return kept, kept.grow(n)
    return kept, kept.take(share_out(executor, experiment, n, kept.seed))
