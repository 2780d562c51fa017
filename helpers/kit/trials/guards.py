"""What stands between a plain function and the rest of the notebook while it is being called."""

import builtins
import ctypes
import hashlib
import io
import os
import random
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from helpers.kit.engine.randomness import Stream

Swap: TypeAlias = tuple[object, str, object]
"""A module, one of its names, and what that name is to mean for a while."""

SLICE_SECONDS = 0.04
PATIENCE_SECONDS = 5.0
"""How long one call may take before it is taken to be endless."""

MAKERS = {
    "Random": random,
    **dict.fromkeys(["default_rng", "RandomState", "SeedSequence", "PCG64", "MT19937"], np.random),
}
"""What makes a generator from a seed, and where it is."""

_NEIGHBOURS = ("dask", "distributed", "tornado")
_ONE_BORROWER = threading.RLock()
_SPARE, _RANDINT, _PCG64, _OPEN = random.Random(), random.randint, np.random.PCG64, open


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


def state(own: Sequence[Any] = ()) -> tuple[Any, ...]:
    """Where the generators behind random and np.random have got to, and then any others."""
    return tuple(
        each.bit_generator.state
        if isinstance(each, np.random.Generator)
        else each.getstate()
        if hasattr(each, "getstate")
        else each.get_state(legacy=False)
        for each in (random, np.random, *own)
    )


def restore(saved: Sequence[Any], own: Sequence[Any] = ()) -> None:
    """Take the generators back to a state."""
    for each, was in zip((random, np.random, *own), saved, strict=True):
        if isinstance(each, np.random.Generator):
            each.bit_generator.state = was
        else:
            (each.setstate if hasattr(each, "setstate") else each.set_state)(was)


def seed_from(stream: Stream, own: Sequence[Any] = ()) -> None:
    """Seed the generators, each with words of its own."""
    words = Stream(stream.seed, *stream.branch).words(8 + 4 * len(own)).reshape(-1, 4).tolist()
    for each, four in zip((random, np.random, *own), words, strict=True):
        if isinstance(each, np.random.Generator):
            each.bit_generator.state = _PCG64(four).state
        elif hasattr(each, "setstate"):
            each.seed(sum(word << 64 * i for i, word in enumerate(four)))
        else:
            each.seed([word >> 32 for word in four])


@contextmanager
def swapped(swaps: Iterable[Swap]) -> Iterator[None]:
    """Give some names another meaning, for this block only."""
    before = []
    try:
        for module, name, stand_in in swaps:
            before.append((module, name, getattr(module, name)))
            setattr(module, name, stand_in)
        yield
    finally:
        for module, name, original in reversed(before):
            setattr(module, name, original)


@contextmanager
def generators_borrowed() -> Iterator[None]:
    """Have random and np.random to oneself, and put them back as they were."""
    with _ONE_BORROWER, swapped(_aside(len(sys.modules)) if "distributed" in sys.modules else ()):
        before = state()
        try:
            yield
        finally:
            restore(before)


@lru_cache(1)
def _aside(modules_loaded: int) -> list[Swap]:
    """A random module of their own for Dask and Tornado, sought again when more is imported.

    Their threads draw random numbers in the background, for heartbeats and the like, and each draw
    would take one out of a trial's stream.
    """
    stand_in = SimpleNamespace(**{n: getattr(_SPARE, n, vars(random)[n]) for n in random.__all__})
    return [
        (module, name, spare)
        for title, module in list(sys.modules.items())
        if module and title.partition(".")[0] in _NEIGHBOURS
        for name, real, spare in [
            ("random", random, stand_in),
            ("randint", _RANDINT, _SPARE.randint),
        ]
        if vars(module).get(name) is real
    ]


@contextmanager
def seeding_refused() -> Iterator[None]:
    """Make random.seed and np.random.seed raise Reseeded."""

    def refuse(*_: object, **__: object) -> None:
        raise Reseeded

    with swapped([(random, "seed", refuse), (np.random, "seed", refuse)]):
        yield


@contextmanager
def seeds_noted(note: Callable[[str, str, FrameType], None]) -> Iterator[None]:
    """Report each generator that is made from a seed: its maker, the seed, and who asked."""

    class Spy(type):
        real: Any

        def __call__(cls, *seed: object, **named: object) -> Any:
            given = [each for each in (*seed, *named.values()) if each is not None]
            if given and " at 0x" not in repr(given):
                note(cls.__name__, repr(given), sys._getframe(1))
            return cls.real(*seed, **named)

        def __instancecheck__(cls, thing: object) -> bool:
            return isinstance(thing, cls.real)

    with _ONE_BORROWER:
        swaps: list[Swap] = []
        for name, module in MAKERS.items():
            spy = Spy(name, (), {"real": staticmethod(real := getattr(module, name))})
            # A copy that is being loaded looks for an imported name where it was defined.
            swaps += [(module, name, spy), (sys.modules[real.__module__], name, spy)]
        with swapped(swaps):
            yield


@contextmanager
def files_noted() -> Iterator[dict[Path, bytes]]:
    """The files that this thread reads before it writes them, each with its digest at the time."""
    read: dict[Path, bytes] = {}
    met, thread = set[Path](), threading.get_ident()

    def noting(file: Any, mode: str = "r", *others: Any, **named: Any) -> Any:
        if threading.get_ident() == thread and isinstance(file, str | os.PathLike):
            if (path := Path(file).absolute()) not in met and "r" in mode:
                read[path] = digest_of(path)
            met.add(path)
        return _OPEN(file, mode, *others, **named)

    with _ONE_BORROWER, swapped([(builtins, "open", noting), (io, "open", noting)]):
        try:
            yield read
        finally:
            thread = 0  # A module that was imported meanwhile may have kept hold of this open().


def digest_of(path: Path) -> bytes:
    """A digest of an ordinary file's content, and nothing for a device or a missing file."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size:
            with _OPEN(path, "rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return b""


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
