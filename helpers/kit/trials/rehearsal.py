"""Trying out a trial before its run, and replaying those calls to see that it is still the same.

A copy cannot hold a file or what a library keeps, so only a replay shows that those have changed.
"""

import builtins
import hashlib
import io
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from operator import eq
from pathlib import Path
from threading import get_ident
from time import perf_counter
from typing import Any

import numpy as np

from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError
from helpers.kit.trials.caller import Caller, Swap, own_line, reseeding, swapped
from helpers.kit.trials.originals import Recipe
from helpers.kit.trials.private_copy import PrivateCopy
from helpers.kit.trials.snapshot import Packer

REPLAYED_CALLS, REPLAY_SECONDS = 100, 0.01
QUICK_SECONDS = 0.05
"""A slower function is not replayed after every cell."""

_DATA = {bool, int, float, str, tuple, list, set, dict, np.int64, np.float64, np.ndarray}
"""A trial whose globals are all of these kinds has no way to a library's chance."""
_MAKERS = {
    "Random": random,
    **dict.fromkeys(["default_rng", "RandomState", "SeedSequence", "PCG64", "MT19937"], np.random),
}
"""What makes a generator from a seed, and where it is."""
_OPEN = open


class Witness:
    """The first calls of a trial, and the files that they read."""

    def __init__(self, recipe: Recipe, call: str) -> None:
        self._recipe, self._call, self._caller = recipe, call, Caller(recipe, call, Stream(0))
        self.results: list[object] = []
        self.note = ""
        """What to say if the seed does not decide the results."""
        with _files_noted() as self._files:
            self.positions = [self._add(calls) for calls in (0, 1, 1)]
            self.lengthen(REPLAYED_CALLS)
        self._broken, self.repeatable = False, self._replays()
        """Whether the same random numbers give the same results."""
        self._rest()

    def lengthen(self, most: int) -> None:
        """Witness up to so many calls, if they are quick."""
        with suppress(InputError):  # A rare failure is for the run to report, if it meets one.
            while (calls := min(int(REPLAY_SECONDS / self._each), most)) >= 2 * len(self.results):
                self._add(calls - len(self.results))

    def holds(self, *, quickly: bool = False) -> bool:
        """Whether the trial is still the same experiment, as far as a replay can show."""
        replay = self.repeatable and not (quickly and self._each > QUICK_SECONDS)
        self._broken = self._broken or self.files_changed() or (replay and not self._replays())
        self._rest()
        return not self._broken

    def files_changed(self) -> bool:
        """Whether a file that the first calls read is different."""
        return any(_digest_of(path) != digest for path, digest in self._files.items())

    def confirm(self) -> None:
        """Refuse to go on with another experiment. This looks only now and then."""
        if self._broken or (perf_counter() > self._due and not self.holds()):
            raise InputError(
                f"Something that {self._call} reads, such as a file or a library's own generator, "
                "changed during the run, so its trials may not all be of one experiment. Put that "
                "in a variable first, and let the function use the variable."
            )

    def _add(self, calls: int) -> list[bytes]:
        began = perf_counter()
        self.results += self._caller.make(calls)
        self._each = (perf_counter() - began) / max(calls, 1)
        return self._caller.position

    def _rest(self) -> None:
        self._due = perf_counter() + max(1, 30 * self._each * len(self.results))

    def _replays(self) -> bool:
        again = Caller(self._recipe, self._call, Stream(0))
        with suppress(InputError):
            results = again.make(len(self.results))
            return again.position == self._caller.position and _alike(results, self.results)
        return False

    def __getstate__(self) -> dict[str, object]:
        """A worker replays nothing."""
        return {"note": self.note, "_broken": False, "_due": inf}


def rehearse(recipe: Recipe, call: str) -> Witness:
    """Refuse a trial whose calls would not be independent, and note one that no seed can fix."""
    witness, copy = Witness(recipe, call), recipe.copy
    if witness.files_changed():
        raise InputError(
            f"{call} changes a file that it reads, so each trial starts from what the last one "
            "left. Read the file into a variable first, and let the function use the variable."
        )
    # No comparison sees what a function under @cache remembers.
    hidden = copy.snapshot.has_caches and not witness.repeatable
    if hidden and Witness(_reloading(recipe), call).repeatable:
        copy.reloads = True
        witness = Witness(recipe, call)
    other = Caller(recipe, call, Stream(1))
    other.make(1)
    if any(map(eq, other.position, witness.positions[1])):  # Two streams have become one.
        raise reseeding(call)
    draws = witness.positions[0] != witness.positions[-1]
    if not draws or not copy.snapshot.mentions.isdisjoint(_MAKERS):
        _refuse_fixed_seed(recipe, call, varies=draws or not witness.repeatable)
    if not witness.repeatable:
        for thing in copy.snapshot.uncopied:
            raise InputError(
                f"{call} uses a {type(thing).__name__} object, which cannot be copied, so each "
                "trial starts from what the last one left. Make it inside the function, or put "
                "its items in a list first."
            )
        witness.note = (
            f"{call} gave different results from the same random numbers, so the seed does not fix "
            "this run. It, or a library that it calls, has a source of chance of its own. For a "
            "run that can be repeated, give it a parameter called rng, and draw from that."
        )
    elif not draws:
        kinds = copy.snapshot.global_kinds
        if copy.changes or (kinds and kinds <= _DATA and not recipe.settings):
            raise InputError(
                f"{call} makes no random choice, and every trial starts afresh, so it repeats one "
                "result for ever. Make its random choices inside the function."
            )
        witness.repeatable = False  # A library's chance may only seldom show in the results.
        witness.note = (
            f"{call} drew nothing from random or np.random. If its results vary, their chance "
            "comes from elsewhere, and the seed does not fix this run."
        )
    return witness


def _reloading(recipe: Recipe) -> Recipe:
    return recipe._replace(copy=PrivateCopy(recipe.copy.snapshot, reloads=True))


def _refuse_fixed_seed(recipe: Recipe, call: str, varies: bool) -> None:
    """Look for a generator that is made from the same seed in call after call."""
    caller, made = Caller(_reloading(recipe), call, Stream(0)), list[set[tuple[str, str, str]]]()

    class Spy(type):
        real: Any

        def __call__(cls, *seed: object, **named: object) -> Any:
            given, asker = [x for x in (*seed, *named.values()) if x is not None], sys._getframe(1)
            if given and " at 0x" not in repr(given):
                made[-1].add((own_line([(asker, asker.f_lineno)]), cls.__name__, repr(given)))
            return cls.real(*seed, **named)

        def __instancecheck__(cls, thing: object) -> bool:
            return isinstance(thing, cls.real)

    def spies() -> Iterator[Swap]:
        for name, module in _MAKERS.items():
            spy = Spy(name, (), {"real": staticmethod(real := getattr(module, name))})
            # A copy that is being loaded looks for an imported name where it was defined.
            yield from [(module, name, spy), (sys.modules[real.__module__], name, spy)]

    with suppress(InputError), swapped(spies()):
        for _ in range(3):
            made.append(set())
            caller.make(1)
    for line, maker, _seed in sorted(set.intersection(*made), reverse=True):
        if line or not varies:  # A library may have good reason to, if chance comes from elsewhere.
            raise InputError(
                f"{call} calls {maker} with the same seed in every trial{line}, so it repeats one "
                "draw for ever. Make the generator outside the function, or give the function a "
                "parameter called rng. To get the same run twice, pass a seed, as in seed=1."
            )


@contextmanager
def _files_noted() -> Iterator[dict[Path, bytes]]:
    """The files that this thread reads before it writes them, each with its digest at the time."""
    read: dict[Path, bytes] = {}
    met, thread = set[Path](), get_ident()

    def noting(file: Any, mode: str = "r", *others: Any, **named: Any) -> Any:
        if get_ident() == thread and isinstance(file, str | os.PathLike):
            if (path := Path(file).absolute()) not in met and "r" in mode:
                read[path] = _digest_of(path)
            met.add(path)
        return _OPEN(file, mode, *others, **named)

    with swapped([(builtins, "open", noting), (io, "open", noting)]):
        try:
            yield read
        finally:
            thread = 0  # A module that was imported meanwhile may have kept hold of this open().


def _digest_of(path: Path) -> bytes:
    """A digest of an ordinary file's content, and nothing for a device or a missing file."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size:
            with _OPEN(path, "rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return b""


def _alike(first: list[object], second: list[object]) -> bool:
    with suppress(Exception):
        if first == second:
            return True
    # nan is not equal to itself, and arrays cannot be compared with == alone.
    return all(Packer(a).content == Packer(b).content for a, b in zip(first, second, strict=True))
