"""Trying out a trial before its run, and replaying those calls to see that it is still the same.

A copy cannot hold a file or what a library keeps, so only a replay shows that those have changed.
"""

from contextlib import suppress
from dataclasses import replace
from math import inf
from operator import eq
from time import perf_counter
from types import FrameType

import numpy as np

from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError
from helpers.kit.trials import guards
from helpers.kit.trials.caller import Caller, own_line, reseeding
from helpers.kit.trials.private_copy import PrivateCopy, Recipe
from helpers.kit.trials.snapshot import Packer

REPLAYED_CALLS, REPLAY_SECONDS = 100, 0.01
QUICK_SECONDS = 0.05
"""A slower function is not replayed after every cell."""

_DATA = {bool, int, float, str, tuple, list, set, dict, np.int64, np.float64, np.ndarray}
"""A trial whose globals are all of these kinds has no way to a library's chance."""


class Witness:
    """The first calls of a trial, and the files that they read."""

    def __init__(self, recipe: Recipe, call: str) -> None:
        self._recipe, self._call = recipe, call
        self.note = ""
        """What to say if the seed does not decide the results."""
        caller, self.results, self.positions = Caller(recipe, call, Stream(0)), [], []
        with guards.files_noted() as self._files:
            for most in (0, 1, 1):
                began = perf_counter()
                with caller.slice(most) as more:
                    self.results += more
                self.positions.append(caller.position)
        self._end, self._each = caller.position, perf_counter() - began
        self.repeatable = self._replays()
        """Whether the same random numbers give the same results."""
        # Each length is replayed, since a cache may be filled by one and look harmless in the next.
        while self.repeatable and self._lengthened(REPLAYED_CALLS):
            self.repeatable = self._replays()
        self._broken = False
        self._rest()

    def lengthen(self, most: int) -> None:
        """Witness up to so many calls, if they are quick."""
        while self._lengthened(most):
            pass

    def holds(self, *, quickly: bool = False) -> bool:
        """Whether the trial is still the same experiment, as far as a replay can show."""
        replay = self.repeatable and not (quickly and self._each > QUICK_SECONDS)
        self._broken = self._broken or self.files_changed() or (replay and not self._replays())
        self._rest()
        return not self._broken

    def files_changed(self) -> bool:
        """Whether a file that the first calls read is different."""
        return any(guards.digest_of(path) != digest for path, digest in self._files.items())

    def confirm(self) -> None:
        """Refuse to go on with another experiment. This looks only now and then."""
        if self._broken or (perf_counter() > self._due and not self.holds()):
            raise InputError(
                f"Something that {self._call} reads, such as a file or a library's own generator, "
                "changed during the run, so its trials may not all be of one experiment. Put that "
                "in a variable first, and let the function use the variable."
            )

    def _lengthened(self, most: int) -> bool:
        if (calls := min(int(REPLAY_SECONDS / self._each), most)) >= 2 * len(self.results):
            began = perf_counter()
            with suppress(InputError):  # A rare failure is for the run to report, if it meets one.
                self.results, self._end = self._play(calls)
                self._each = (perf_counter() - began) / calls
                return True
        return False

    def _rest(self) -> None:
        self._due = perf_counter() + max(1, 30 * self._each * len(self.results))

    def _replays(self) -> bool:
        with suppress(InputError):
            results, end = self._play(len(self.results))
            return end == self._end and _alike(results, self.results)
        return False

    def _play(self, calls: int) -> tuple[list[object], list[bytes]]:
        caller, results = Caller(self._recipe, self._call, Stream(0)), []
        while caller.calls < calls:
            with caller.slice(calls - caller.calls) as more:
                results += more
        return results, caller.position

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
        copy.reloads = copy.changes = True
        witness = Witness(recipe, call)
    other = Caller(recipe, call, Stream(1))
    with other.slice(1):
        pass
    if any(map(eq, other.position, witness.positions[1])):  # Two streams have become one.
        raise reseeding(call)
    draws = witness.positions[0] != witness.positions[-1]
    if not draws or not copy.snapshot.mentions.isdisjoint(guards.MAKERS):
        _refuse_fixed_seed(recipe, call, draws)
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
    return replace(recipe, copy=PrivateCopy(recipe.copy.snapshot, reloads=True))


def _refuse_fixed_seed(recipe: Recipe, call: str, draws: bool) -> None:
    """Look for a generator that is made from the same seed in call after call."""
    caller, made = Caller(_reloading(recipe), call, Stream(0)), list[set[tuple[str, str, str]]]()

    def note(maker: str, seed: str, asker: FrameType) -> None:
        made[-1].add((own_line([(asker, asker.f_lineno)]), maker, seed))

    with caller.slice(0):
        pass  # That seeds the run's own generators, which is not to be noted.
    for _ in range(3):
        made.append(set())
        with suppress(InputError), guards.seeds_noted(note), caller.slice(1):
            pass
    for line, maker, _ in sorted(set.intersection(*made), reverse=True):
        if line or not draws:  # A library may have good reason to, if chance comes from elsewhere.
            raise InputError(
                f"{call} calls {maker} with the same seed in every trial{line}, so it repeats one "
                "draw for ever. Make the generator outside the function, or give the function a "
                "parameter called rng. To get the same run twice, pass a seed, as in seed=1."
            )


def _alike(first: list[object], second: list[object]) -> bool:
    with suppress(Exception):
        if first == second:
            return True
    # nan is not equal to itself, and arrays cannot be compared with == alone.
    return all(Packer(a).content == Packer(b).content for a, b in zip(first, second, strict=True))
