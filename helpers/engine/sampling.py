"""The sampling engine: repeat any experiment n times, a chunk at a time.

Chunk k always draws from Stream(seed, k), and the chunks' totals are added in order. So memory
does not grow with n, a longer run extends a shorter one, and workers cannot change the result.
"""

import ctypes
import pickle
import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from functools import cache
from itertools import islice
from typing import TypeAlias

from helpers.engine.experiment import Array, Experiment
from helpers.engine.randomness import Stream
from helpers.engine.run import Run
from helpers.inputs import MAX_SAMPLE_SIZE, InputError, Number, quoted, sample_size, seed_number

MARKS = tuple(sorted({round(10 ** (step / 20)) for step in range(12 * 20)} | {MAX_SAMPLE_SIZE}))
"""The sample sizes at which a run notes its totals: twenty to each power of ten."""

TASKS_IN_FLIGHT = 64
MOST_CHUNKS_PER_TASK = 256

Tallies: TypeAlias = list[tuple[int, Array]]
"""One chunk's totals up to each mark inside it and up to its end, with the run's size there."""


def simulate(
    experiment: Experiment, n: Number, *, seed: int, executor: Executor | None = None
) -> Run:
    """Repeat the experiment n times."""
    return deque(runs(experiment, n, seed=seed, executor=executor), maxlen=1).pop()


def runs(
    experiment: Experiment, n: Number, *, seed: int, executor: Executor | None = None
) -> Iterator[Run]:
    """Repeat the experiment n times, yielding the run so far after each chunk."""
    size, seed = sample_size(n), seed_number(seed)
    chunks = range(-(-size // experiment.chunk_size))
    if executor is None:
        tallies: Iterator[Tallies] = (_tally_chunk(experiment, size, seed, k) for k in chunks)
    else:
        _check_executor(executor, experiment)
        tallies = _share_out(executor, experiment, size, seed, chunks)
    return _add_up(experiment, seed, tallies)


def streams(kind: type[Experiment], n: int, seed: int) -> Iterator[tuple[Stream, int]]:
    """The stream and the size of each chunk in a run, for looking at the run's own trials.

    >>> [size for _, size in streams(Experiment, 100_000, seed=1)]
    [65536, 34464]
    """
    for chunk, start in enumerate(range(0, n, kind.chunk_size)):
        yield Stream(seed, chunk), min(n - start, kind.chunk_size)


def marks_between(start: int, stop: int) -> tuple[int, ...]:
    """The marks after start and before stop, then stop itself.

    >>> marks_between(80, 105)
    (89, 100, 105)
    """
    return (*MARKS[bisect_right(MARKS, start) : bisect_right(MARKS, stop - 1)], stop)


@cache
def _keep_scratch_memory() -> None:
    """Let this process keep 32 MiB of freed memory, which can double the speed on Linux.

    Its allocator otherwise hands large arrays back to the system, above all in a Dask worker, and
    every chunk has to fault its memory in afresh.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, mmap_threshold = -1, -3  # The settings' numbers in malloc.h.
        mallopt(trim_threshold, 2**25)
        mallopt(mmap_threshold, 2**24)


def _tally_chunk(experiment: Experiment, n: int, seed: int, chunk: int) -> Tallies:
    _keep_scratch_memory()
    start = chunk * experiment.chunk_size
    stop = min(start + experiment.chunk_size, n)
    outcomes = experiment.sample(Stream(seed, chunk), stop - start)
    return [(end, experiment.tally(outcomes[: end - start])) for end in marks_between(start, stop)]


def _tally_chunks(experiment: Experiment, n: int, seed: int, chunks: range) -> list[Tallies]:
    return [_tally_chunk(experiment, n, seed, chunk) for chunk in chunks]


def _add_up(experiment: Experiment, seed: int, chunks: Iterator[Tallies]) -> Iterator[Run]:
    marks = frozenset(MARKS)
    trail: tuple[tuple[int, Array], ...] = ()
    before: Array | int = 0
    for tallies in chunks:
        for size, tally in tallies:
            totals = before + tally
            point = (size, totals)
            if size in marks:
                trail += (point,)
        before = totals
        yield Run(experiment, seed, totals, trail if size in marks else (*trail, point))


def _share_out(
    executor: Executor, experiment: Experiment, n: int, seed: int, chunks: range
) -> Iterator[Tallies]:
    """Tally the chunks on the executor and yield them in order, with few tasks waiting at once."""
    step = min(max(len(chunks) // TASKS_IN_FLIGHT, 1), MOST_CHUNKS_PER_TASK)
    tasks = (
        executor.submit(_tally_chunks, experiment, n, seed, chunks[first : first + step])
        for first in chunks[::step]
    )
    waiting: deque[Future[list[Tallies]]] = deque()
    try:
        waiting.extend(islice(tasks, TASKS_IN_FLIGHT))
        while waiting:
            yield from waiting.popleft().result()
            waiting.extend(islice(tasks, 1))
    finally:
        for task in waiting:
            task.cancel()


def _check_executor(executor: object, experiment: Experiment) -> None:
    if not isinstance(executor, Executor):
        raise InputError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}. "
            "Try ProcessPoolExecutor(), or client.get_executor() with Dask."
        )
    if isinstance(executor, ProcessPoolExecutor):
        try:
            pickle.dumps(experiment)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InputError(
                "A process pool cannot be sent a lambda or a function defined inside another. "
                "Define it at the top level of a module, or leave out executor=."
            ) from error
