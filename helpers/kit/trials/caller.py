"""Calling a plain function many times, with random numbers that a seed fixes.

The function draws from the generators of its private copy, and from those behind random and
np.random, which the whole process shares. They are borrowed for a moment at a time and then put
back, so the numbers do not depend on where the work pauses, and the user's own random state is left
as it was.
"""

import ctypes
import io
import linecache
import pickle
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import lru_cache
from math import inf
from types import FrameType, SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError
from helpers.kit.trials.originals import Recipe
from helpers.kit.trials.snapshot import SHARED, is_own

Swap: TypeAlias = tuple[Any, str, object]
"""A module or class, one of its names, and what that name is to mean for a while."""

SLICE_SECONDS = 0.04
PATIENCE_SECONDS = 5.0
"""How long one call may take before it is taken to be endless."""

_NEIGHBOURS = ("dask", "distributed", "tornado")
_ONE_AT_A_TIME = threading.RLock()
_SPARE, _RANDINT, _PCG64 = random.Random(), random.randint, np.random.PCG64


class Caller:
    """Calls a function again and again on one stream, and can pause between any two calls."""

    def __init__(self, recipe: Recipe, name: str, stream: Stream) -> None:
        self._recipe, self._name, self._stream = recipe, name, stream
        own = [getattr(each, "bit_generator", each) for each in recipe.copy.generators]
        self._generators, self._states = [*SHARED, *own], list[Any]()
        self.calls = 0
        self.silent = inf
        """How many calls were made before one printed something. What is printed is hidden."""

    @property
    def position(self) -> list[bytes]:
        """Where each generator has got to. It changes if a call draws a random number."""
        return [pickle.dumps(each) for each in self._states]

    def make(self, calls: int) -> list[object]:
        """The results of so many more calls."""
        results: list[object] = []
        while len(results) < calls or not self._states:
            with self.slice(calls - len(results)) as more:
                results += more
        return results

    @contextmanager
    def slice(self, most: int) -> Iterator[list[object]]:
        """The results of up to so many calls: as many as fit in a short time, and at least one.

        They count as made only if the block ends well, so an interrupt does not disturb the stream.
        """
        copy, still = self._recipe.copy, False
        with generators_borrowed():
            while not still:
                if self._states:
                    _restore(self._generators, self._states)
                else:
                    self._seed()
                results: list[object] = []
                try:
                    self._call([None] * most, results)
                    still = copy.kept_still()
                except InputError:
                    if copy.kept_still():  # Otherwise an earlier call may be to blame.
                        raise
            states = [each.__getstate__() for each in self._generators]
        yield results
        self._states, self.calls = states, self.calls + len(results)

    def _seed(self) -> None:
        words = Stream(self._stream.seed, *self._stream.branch).words(4 * len(self._generators))
        for each, four in zip(self._generators, words.reshape(-1, 4).tolist(), strict=True):
            if isinstance(each, _PCG64):
                each.state = _PCG64(four).state
            elif hasattr(each, "setstate"):
                each.seed(sum(word << 64 * i for i, word in enumerate(four)))
            else:
                each.seed([word >> 32 for word in four])

    def _call(self, turns: list[None], results: list[object]) -> None:
        def printed() -> None:
            self.silent = min(self.silent, self.calls + len(results))

        def refuse(*_: object, **__: object) -> None:
            raise _Reseeded

        no_seeding = swapped([(random, "seed", refuse), (np.random, "seed", refuse)])
        with guarded(self._name, turns, printed), no_seeding:
            self._recipe.copy.repeat(self._recipe.bind, turns, results)


class _Endless(BaseException):
    """Not an Exception, so that the function's own try/except does not swallow it."""


class _Reseeded(BaseException):
    """The function called random.seed or np.random.seed."""


@contextmanager
def guarded(name: str, turns: list[None], printed: Callable[[], None]) -> Iterator[None]:
    """Run the user's function for a short time, hide what it prints, and explain any failure."""
    try:
        with redirect_stdout(_Hidden(printed)), _watched(turns):
            yield
    except (Exception, SystemExit, _Endless, _Reseeded) as error:
        where = own_line(traceback.walk_tb(error.__traceback__))
        if isinstance(error, InputError) and not where:
            raise
        if isinstance(error, _Reseeded):
            raise reseeding(name, where) from None
        if isinstance(error, _Endless):
            raise InputError(
                f"One call of {name} was still running after {PATIENCE_SECONDS:g} seconds{where}. "
                "Does a loop never end? If it is only slow, make it do one trial, not many."
            ) from None
        raise InputError(
            f"{name} raised {type(error).__name__}: {str(error).rstrip('.')}{where}. "
            "Correct the function, and run its cell again."
        ) from error


def own_line(steps: Iterable[tuple[FrameType, int]]) -> str:
    """The last of these lines that is the user's own, in brackets, or ""."""
    for frame, number in [step for step in steps if is_own(step[0].f_globals)][-1:]:
        line = linecache.getline(frame.f_code.co_filename, number).strip()
        return f" (line {number}: {line})" if line else f" (line {number})"
    return ""


def reseeding(name: str, where: str = "") -> InputError:
    """The refusal of a function that sets the seed itself."""
    return InputError(
        f"{name} calls random.seed{where}, which starts the random numbers again in every trial. "
        "Delete that line. To get the same run twice, pass a seed, as in seed=1."
    )


@contextmanager
def swapped(swaps: Iterable[Swap]) -> Iterator[None]:
    """Give some names another meaning, for this block only. Other threads' blocks must wait."""
    with _ONE_AT_A_TIME, ExitStack() as undo:
        for owner, name, stand_in in swaps:
            if name in vars(owner):
                undo.callback(setattr, owner, name, vars(owner)[name])
            else:
                undo.callback(delattr, owner, name)
            setattr(owner, name, stand_in)
        yield


@contextmanager
def generators_borrowed() -> Iterator[None]:
    """Have random and np.random to oneself, and put them back as they were."""
    with _ONE_AT_A_TIME, swapped(_aside(len(sys.modules)) if "distributed" in sys.modules else ()):
        before = [each.__getstate__() for each in SHARED]
        try:
            yield
        finally:
            _restore(SHARED, before)


def _restore(generators: Sequence[Any], states: Sequence[Any]) -> None:
    for each, state in zip(generators, states, strict=True):
        each.__setstate__(state)


@lru_cache(1)
def _aside(modules_loaded: int) -> list[Swap]:
    """A random module of their own for Dask and Tornado, sought again when more is imported.

    Their threads draw random numbers in the background, for heartbeats and the like, and each draw
    would take one out of a trial's stream.
    """
    stand_in = SimpleNamespace(**{n: getattr(_SPARE, n, vars(random)[n]) for n in random.__all__})
    spares = [("random", random, stand_in), ("randint", _RANDINT, _SPARE.randint)]
    return [
        (module, name, spare)
        for title, module in list(sys.modules.items())
        if module and title.partition(".")[0] in _NEIGHBOURS
        for name, real, spare in spares
        if vars(module).get(name) is real
    ]


class _Hidden(io.StringIO):
    """Swallows what this thread prints, and reports that it did."""

    def __init__(self, report: Callable[[], None]) -> None:
        super().__init__()
        self._report, self._thread, self._screen = report, threading.get_ident(), sys.stdout

    def write(self, text: str) -> int:
        if threading.get_ident() != self._thread:
            return self._screen.write(text)
        self._report()
        return len(text)


@contextmanager
def _watched(turns: list[None]) -> Iterator[None]:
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
                ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(_Endless))

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        yield
    finally:
        over.set()
    if stuck:  # A bare "except:" in the function swallowed the interruption.
        raise _Endless
