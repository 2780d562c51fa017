"""Sharing a run's chunks among threads, processes or the machines of a cluster."""

import io
import pickle
import pkgutil
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice
from typing import Any

import cloudpickle

from helpers.kit.engine.chunks import marks_between, open_chunk, tally_chunk
from helpers.kit.engine.experiment import Experiment, Trail
from helpers.kit.inputs import InputError, quoted

TASKS_IN_FLIGHT = 64
MOST_CHUNKS_PER_TASK = 256

SHARED_GENERATORS = {
    id(pkgutil.resolve_name(name)): name for name in ("random:_inst", "numpy.random.mtrand:_rand")
}
"""The generators behind the functions of random and np.random, each with its name."""


def share_out(executor: Executor, experiment: Experiment, n: int, seed: int) -> Iterator[Trail]:
    """Tally a run's chunks on the executor, and give them in order."""
    if not isinstance(executor, Executor):
        raise InputError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}. "
            "Try ProcessPoolExecutor(), or client.get_executor() with Dask."
        )
    return _in_order(executor, _packed(experiment, executor), experiment.chunk_size, n, seed)


def _in_order(
    executor: Executor, parcel: Experiment | bytes, chunk_size: int, n: int, seed: int
) -> Iterator[Trail]:
    chunks = range(-(-n // chunk_size))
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


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Packs code that was typed in a cell, which a new process could not import."""

    def reducer_override(self, thing: object) -> Any:
        # After "from random import choice", a copy of the generator would go with the function,
        # and every task would draw the same numbers from it.
        if name := SHARED_GENERATORS.get(id(thing)):
            return pkgutil.resolve_name, (name,)
        return super().reducer_override(thing)


def _packed(experiment: Experiment, executor: Executor) -> Experiment | bytes:
    if isinstance(executor, ThreadPoolExecutor):
        return experiment
    parcel = io.BytesIO()
    try:
        _Packer(parcel).dump(experiment)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        if not isinstance(executor, ProcessPoolExecutor):
            return experiment  # This executor may have no need to pack it.
        raise InputError(
            f"The experiment uses something that cannot be sent to another process ({error}). "
            "Make that inside the function, or leave out executor=."
        ) from error
    return parcel.getvalue()
