"""Standing in for chance, so that a trial goes down one chosen path of its tree.

Every whole number that the random module draws comes from Random._randbelow, and every decimal
from Random.random, so standing in for those two covers its functions however they were imported.
Whatever would draw from anywhere else is refused.
"""

import gc
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from threading import get_ident
from types import FrameType, MethodType
from typing import Any, NoReturn, TypeAlias

import numpy as np

from helpers.kit.trials.caller import Swap
from helpers.kit.trials.snapshot import is_own
from helpers.kit.trials.uniform import Draw, Uniform

Line: TypeAlias = tuple[tuple[FrameType, int], ...]
"""A frame with the number of its line, or nothing if there is no line to name."""

MOST_CHOICES = 500
"""A path that is longer than this is taken to be endless."""

ENDLESS = "has a tree of choices that is endless, or too deep to count"
UNREPEATABLE = "did not do the same again after the same random choices"
ELSEWHERE = (
    "takes its chance from a source that exact cannot follow, such as NumPy, the clock, or a "
    "generator that it makes or seeds itself"
)
_CONTINUOUS = (
    "draws a continuous number, which has no branches to count unless it is only compared with "
    "fixed ones, as in random.random() < 0.3"
)
_SAMPLE = random.Random.sample.__code__
_RANDOM = vars(random)
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")


class Uncountable(BaseException):
    """Has a reason and a line. It is no Exception, so that a trial's try/except lets it pass."""


def is_hers(frame: FrameType) -> bool:
    """Whether a frame runs code that the user wrote. SciPy makes some of its own out of text."""
    return is_own(frame.f_globals) and frame.f_globals.get("__name__") is not None


def _running() -> Line:
    """The innermost line of the user's own trial that is running."""
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_code is not Choices.follow.__code__:
        if frame.f_globals is not _RANDOM and frame.f_globals is not globals() and is_hers(frame):
            return ((frame, frame.f_lineno),)
        frame = frame.f_back
    return ()


class _StandIn:
    """Takes the place of a function or a method, but only while its own thread follows a path."""

    def __init__(self, path: "Choices", ours: Callable[..., Any], real: Callable[..., Any]) -> None:
        self._path, self._ours, self._real = path, ours, real

    def __call__(self, *given: Any, **named: Any) -> Any:
        is_ours = get_ident() == self._path.thread
        return self._ours(*given) if is_ours else self._real(*given, **named)

    def __get__(self, generator: object, _: object) -> Any:
        return self if generator is None else MethodType(self, generator)

    def __reduce_ex__(self, _: object) -> NoReturn:
        raise TypeError("A private copy leaves alone whatever it cannot pickle.")


class Choices:
    """One path: the branch that is picked at each fork, and how many that fork has."""

    def __init__(self) -> None:
        self.picks: list[int] = []
        self.sizes: list[int] = []
        self._pick: Callable[[int], int] = lambda _: 0
        self.ways = self.out_of = 1
        """The chance of the path that was last followed."""
        self.lines: dict[object, tuple[int, Line]] = {}
        """Each line that has drawn, after how much of the branching it has done."""
        self.fault: Uncountable | None = None
        self._depth, self.thread = 0, 0
        self._draws: list[Draw] = []
        self._tosses: list[int] = []
        self._decimals: list[float] = []
        self._sample: tuple[FrameType | None, int, list[int]] = None, 0, []
        self._real_below = vars(random.Random)["_randbelow"]
        self.swaps = list(self._stand_ins())
        """The stand-ins, where the trial will look. Outside follow() they pass calls on."""

    def start(self, pick: Callable[[int], int]) -> None:
        """Go back to the root, to take these branches at new forks."""
        self.picks, self.sizes, self._pick = [], [], pick

    def follow(self, call: Callable[[], Any]) -> Any:
        """What the call gives down this path, which is made longer if the call needs that."""
        self._depth, self.ways, self.out_of, self._draws, self._tosses = 0, 1, 1, [], []
        self.thread = get_ident()
        try:
            result = call()
        finally:
            self.thread = 0
        if self.fault or self._depth < len(self.picks):
            self.refuse(UNREPEATABLE)
        return result

    def advance(self) -> bool:
        """Move to the next path, and say whether there was one."""
        picks, sizes = self.picks, self.sizes
        while picks:
            picks[-1] += 1
            if picks[-1] < sizes[-1]:
                return True
            del picks[-1], sizes[-1]
        return False

    def again(self, call: Callable[[], Any]) -> Any:
        """Follow the last path once more, with real decimals, and listen for the clock."""
        path, tosses, profiler = (self.picks, self.sizes), set(self._tosses), sys.getprofile()
        self.picks, self.sizes = ([x for i, x in enumerate(xs) if i not in tosses] for xs in path)
        self._decimals = [float(sum(draw.ends) / 2) for draw in reversed(self._draws)]
        collects = gc.isenabled()
        gc.disable()  # Code that runs when garbage is collected may read the clock.
        sys.setprofile(self._listen)
        try:
            return self.follow(call)
        finally:
            sys.setprofile(profiler if callable(profiler) else None)
            if collects:
                gc.enable()
            (self.picks, self.sizes), self._decimals = path, []

    def busiest_line(self) -> Line:
        """The line that has done the most branching."""
        return max(self.lines.values(), key=lambda each: each[0], default=(0, ()))[1]

    def refuse(self, reason: str, line: Line | None = None) -> NoReturn:
        """Stop the trial. The fault is kept, in case a bare except swallows it."""
        line = line or (_running() if self.thread else ())
        self.fault = self.fault or Uncountable(reason, line)
        raise self.fault

    def _stand_ins(self) -> Iterator[Swap]:
        def refused(*_: object) -> NoReturn:
            self.refuse(ELSEWHERE)

        def below(generator: random.Random, n: int) -> Any:
            if get_ident() != self.thread:
                return self._real_below(generator, n)
            asker = sys._getframe(1)
            return self._unused(asker, n) if asker.f_code is _SAMPLE else self._fork(n)

        yield random.Random, "_randbelow", below
        methods: dict[str, Any] = dict.fromkeys(["seed", "getstate", "setstate"], refused)
        methods |= {"random": self._random, "getrandbits": lambda *a: self._fork(2 ** a[-1])}
        for name, ours in methods.items():
            for owner in (random.Random, random):
                yield owner, name, _StandIn(self, ours, getattr(owner, name))
        # Every new NumPy generator makes itself one of these locks.
        others = [(np.random.bit_generator, "Lock"), (np.random.bit_generator, "RLock")]
        others += [(os, "urandom"), (random, "_urandom"), (np.random, "seed")]
        others += [(time, clock + unit) for clock in _CLOCKS for unit in ("", "_ns")]
        for owner, name in others:
            if hasattr(owner, name):
                yield owner, name, _StandIn(self, refused, getattr(owner, name))

    def _fork(self, size: int) -> int:
        depth = self._depth
        self._depth, self.out_of = depth + 1, self.out_of * size
        if depth == len(self.picks):
            self._note(_running(), size.bit_length())
            if depth == MOST_CHOICES:
                self.refuse(ENDLESS, self.busiest_line())
            self.sizes.append(size)
            self.picks.append(self._pick(size))
        elif self.sizes[depth] != size:
            self.refuse(UNREPEATABLE)
        return self.picks[depth]

    def _note(self, line: Line, bits: int) -> None:
        place = line and (line[0][0].f_code, line[0][1])
        self.lines[place] = self.lines.get(place, (0,))[0] + bits, line

    def _unused(self, call: FrameType, size: int) -> int:
        """From a large population, sample() draws until it gets a new place. So give it one."""
        last_call, last_size, used = self._sample
        if call is not last_call or size != last_size:
            self._sample = _, _, used = call, size, []
        place = self._fork(size - len(used))
        for taken in used:
            place += place >= taken
        used.append(place)
        used.sort()
        return place

    def _random(self, *_: object) -> Uniform | float:
        if self._decimals:
            return self._decimals.pop()
        line = _running()
        if not self.lines:
            self._note(line, 0)
        draw = Draw(self._toss, partial(self.refuse, _CONTINUOUS, line))
        self._draws.append(draw)
        return Uniform(draw)

    def _toss(self, chance: Fraction) -> bool:
        self._tosses.append(self._depth)
        heads, (ways, out_of) = self._fork(2) == 0, chance.as_integer_ratio()
        self.ways *= ways if heads else out_of - ways
        self.out_of = self.out_of // 2 * out_of
        return heads

    def _listen(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and self.thread == get_ident():
            is_clock = called.__module__ == "time" and called.__name__ != "sleep"
            if is_clock or called.__name__ in ("now", "utcnow", "today", "urandom"):
                self.refuse(ELSEWHERE)
