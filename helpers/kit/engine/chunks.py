"""How a run is cut into chunks, which threads, processes or a cluster may share.

Chunk k always draws from Stream(seed, k), and the chunks' totals are added in order. So memory
does not grow with n, a longer run extends a shorter one, and workers cannot change the result.
"""

import ctypes
import os
import pickle
import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from itertools import islice
from multiprocessing import parent_process

import cloudpickle
import numpy as np

from helpers.kit.engine.experiment import Chunk, Experiment, Trail
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import MAX_SAMPLE_SIZE, InputError, quoted

MARKS = tuple(sorted({round(10 ** (step / 20)) for step in range(12 * 20)} | {MAX_SAMPLE_SIZE}))
"""The sample sizes in a run's history: twenty to each power of ten."""

TASKS_IN_FLIGHT, MOST_CHUNKS_PER_TASK = 64, 256
_SCRATCH_BYTES = 2**24


def streams(kind: type[Experiment], n: int, seed: int) -> Iterator[tuple[Stream, int]]:
    """The stream and the size of each chunk in a run, for looking at the run's own trials.

    >>> [size for _, size in streams(Experiment, 100_000, seed=1)]
    [65536, 34464]
    """
    for chunk, start in enumerate(range(0, n, kind.chunk_size)):
        yield Stream(seed, chunk), min(n - start, kind.chunk_size)


def marks_between(start: int, stop: int, marks: Sequence[int] = MARKS) -> tuple[int, ...]:
    """The marks after start and before stop, then stop itself.

    >>> marks_between(80, 105)
    (89, 100, 105)
    """
    return (*marks[bisect_right(marks, start) : bisect_right(marks, stop - 1)], stop)


def open_chunk(experiment: Experiment, seed: int, number: int) -> Chunk:
    """One chunk of a run, with no trials made yet."""
    _keep_scratch_memory()
    return experiment.open_chunk(Stream(seed, number))


def tally_chunk(chunk: Chunk, start: int, ends: Sequence[int]) -> Iterator[Trail]:
    """The totals of a chunk that begins at start, with sizes counted from the run's beginning."""
    for step in chunk([end - start for end in ends]):
        yield tuple((start + size, tally) for size, tally in step)


def share_out(executor: Executor, experiment: Experiment, n: int, seed: int) -> Iterator[Trail]:
    """Tally a run's chunks on the executor, and give them in order."""
    if not isinstance(executor, Executor):
        raise InputError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}. "
            "Try ProcessPoolExecutor(), or client.get_executor() with Dask."
        )
    parcel, chunks = _packed(experiment, executor), range(-(-n // experiment.chunk_size))
    step = min(max(len(chunks) // TASKS_IN_FLIGHT, 1), MOST_CHUNKS_PER_TASK)
    tasks = (
        executor.submit(_tally_chunks, parcel, n, seed, chunks[first : first + step])
        for first in chunks[::step]
    )
    waiting: deque[Future[list[Trail]]] = deque()
    try:
        waiting.extend(islice(tasks, TASKS_IN_FLIGHT))
        while waiting:
            yield from waiting.popleft().result()
            waiting.extend(islice(tasks, 1))
    finally:
        for task in waiting:
            task.cancel()


def _tally_chunks(parcel: Experiment | bytes, n: int, seed: int, chunks: range) -> list[Trail]:
    experiment: Experiment = pickle.loads(parcel) if isinstance(parcel, bytes) else parcel
    steps: list[Trail] = []
    for number in chunks:
        start = number * experiment.chunk_size
        ends = marks_between(start, min(start + experiment.chunk_size, n))
        steps += tally_chunk(open_chunk(experiment, seed, number), start, ends)
    return steps


def _packed(experiment: Experiment, executor: Executor) -> Experiment | bytes:
    """cloudpickle also packs code that was typed in a cell, which a worker could not import."""
    try:
        is_local = isinstance(executor, ThreadPoolExecutor)
        return experiment if is_local else bytes(cloudpickle.dumps(experiment))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        if not isinstance(executor, ProcessPoolExecutor):
            return experiment  # This executor may have no need to pack it.
        raise InputError(
            f"The experiment uses something that cannot be sent to another process ({error}). "
            "Make that inside the function, or leave out executor=."
        ) from error


@cache
def _keep_scratch_memory() -> None:
    """Spare each chunk from faulting its memory in afresh, which can halve the speed on Linux.

    Once the allocator has seen a large array freed, it keeps smaller ones for reuse. Dask turns
    that off in the worker processes that it starts, so there alone it is asked for outright.
    """
    np.empty(_SCRATCH_BYTES, np.uint8)
    in_dask_worker = parent_process() and "MALLOC_TRIM_THRESHOLD_" in os.environ
    if in_dask_worker and sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        trim_threshold, mmap_threshold = -1, -3  # The settings' numbers in malloc.h.
        libc.mallopt(trim_threshold, 2 * _SCRATCH_BYTES)
        libc.mallopt(mmap_threshold, _SCRATCH_BYTES)
