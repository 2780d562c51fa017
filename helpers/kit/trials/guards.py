"""What stands between a plain function and the rest of the notebook while it is being called."""

import ctypes
import io
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from helpers.kit.engine.randomness import Stream

SLICE_SECONDS = 0.04
PATIENCE_SECONDS = 5.0
"""How long one call may take before it is taken to be endless."""

_NEIGHBOURS = ("dask", "distributed", "tornado")
_ONE_BORROWER = threading.RLock()
_SEED_PYTHON, _SEED_NUMPY = random.seed, np.random.seed


class Endless(BaseException):
    """Not an Exception, so that the function's own try/except does not swallow it."""


class Reseeded(BaseException):
    """The function called random.seed or np.random.seed."""


class Hidden(io.StringIO):
    """Swallows what this thread prints, and reports that it did."""

    def __init__(self, report: Callable[[], None]) -> None:
        super().__init__()
        self._report, self._thread, self._screen = report, threading.get_ident(), sys.stdout

    def write(self, text: str) -> int:
        if threading.get_ident() != self._thread:
            return self._screen.write(text)
        self._report()
        return len(text)


def state() -> tuple[Any, Any]:
    """Where the generators behind random and np.random have got to."""
    return random.getstate(), np.random.get_state(legacy=False)  # noqa: NPY002


def restore(saved: tuple[Any, Any]) -> None:
    """Take both generators back to a state."""
    random.setstate(saved[0])
    np.random.set_state(saved[1])  # noqa: NPY002


def seed_from(stream: Stream) -> None:
    """Seed both generators. They are Mersenne Twisters, so each needs words of its own."""
    words = Stream(stream.seed, *stream.branch).words(8).tolist()
    _SEED_PYTHON(sum(word << 64 * i for i, word in enumerate(words[:4])))
    _SEED_NUMPY([word >> 32 for word in words[4:]])


@contextmanager
def generators_borrowed() -> Iterator[None]:
    """Have random and np.random to oneself, and put them back as they were."""
    with _ONE_BORROWER:
        _move_neighbours_away(len(sys.modules))
        before = state()
        try:
            yield
        finally:
            restore(before)


@lru_cache(1)
def _move_neighbours_away(modules_loaded: int) -> None:
    """Give Dask and Tornado a random module of their own, whenever more has been imported.

    Their threads draw random numbers in the background, for heartbeats and the like, and each draw
    would take one out of a trial's stream.
    """
    spare = random.Random()
    stand_in = SimpleNamespace(**{n: getattr(spare, n, vars(random)[n]) for n in random.__all__})
    for name, module in list(sys.modules.items()):
        if module and name.partition(".")[0] in _NEIGHBOURS:
            names = vars(module)
            if names.get("random") is random:
                names["random"] = stand_in
            if names.get("randint") is random.randint:
                names["randint"] = spare.randint


@contextmanager
def seeding_refused() -> Iterator[None]:
    """Make random.seed and np.random.seed raise Reseeded."""

    def refuse(*_: object, **__: object) -> None:
        raise Reseeded

    seeders = random.seed, np.random.seed
    try:
        random.seed = np.random.seed = refuse
        yield
    finally:
        random.seed, np.random.seed = seeders


@contextmanager
def watched(turns: list[None]) -> Iterator[None]:
    """Take away the remaining turns when time is up, and break into a call that does not end.

    Another thread does this, so that the loop need not look at a clock between calls.
    """
    caller, over, stuck = ctypes.c_ulong(threading.get_ident()), threading.Event(), False

    def watch() -> None:
        nonlocal stuck
        waited = 0.0  # Counted, not read from a clock, since a laptop may sleep meanwhile.
        while not over.wait(SLICE_SECONDS):
            del turns[1:]
            waited += SLICE_SECONDS
            if waited > PATIENCE_SECONDS and not over.is_set():
                stuck = True
                ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(Endless))

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        yield
    finally:
        over.set()
    if stuck:  # A bare "except:" in the function swallowed the interruption.
        raise Endless
