"""Standing in for chance, so that a trial goes down one chosen path of its tree.

Every whole number that the random module draws comes from Random._randbelow, and every decimal
from Random.random, so standing in for those two covers its functions however they were imported.
Whatever would draw from anywhere else is refused.
"""

import os
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from functools import partial
from threading import get_ident
from types import FrameType
from typing import Any, NoReturn, TypeAlias

import numpy as np

from helpers.kit.trials.uniform import Draw, Uniform

Line: TypeAlias = tuple[str, int]
"""A file and a line's number."""
NO_LINE = "", 0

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
_LIBRARIES = {*sys.stdlib_module_names, "helpers", "numpy", "pandas", "scipy"}


class Uncountable(BaseException):
    """Has a reason and a line. It is no Exception, so that a trial's try/except lets it pass."""


def is_own(frame: FrameType) -> bool:
    """Whether a frame runs the user's code, and not a library's."""
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    return package not in _LIBRARIES and frame.f_code.co_filename != "<string>"


def own_line(frame: FrameType | None) -> Line:
    """The innermost line of the user's own trial that is running."""
    while frame and frame.f_code is not Choices.follow.__code__:
        if is_own(frame):
            return frame.f_code.co_filename, frame.f_lineno
        frame = frame.f_back
    return NO_LINE


class Choices:
    """One path: the branch that is picked at each fork, and how many that fork has."""

    def __init__(self) -> None:
        self.picks: list[int] = []
        self.sizes: list[int] = []
        self.pick: Callable[[int], int] = lambda _: 0
        """Which branch to take at a new fork."""
        self.ways = self.out_of = 1
        """The chance of the path that was last followed."""
        self.lines: Counter[Line] = Counter()
        """Each line that has drawn, with how much of the branching it has done."""
        self.fault: Uncountable | None = None
        self._depth, self._thread = 0, 0
        self._draws: list[Draw] = []
        self._tosses: list[int] = []
        self._decimals: list[float] = []
        self._sample: tuple[FrameType | None, int, list[int]] = None, 0, []
        self._real_below = vars(random.Random)["_randbelow"]
        self._swaps = list(self._stand_ins())

    def follow(self, call: Callable[[], Any]) -> Any:
        """What the call gives down this path, which is made longer if the call needs that."""
        self._depth, self.ways, self.out_of, self._draws, self._tosses = 0, 1, 1, [], []
        self._thread = get_ident()
        try:
            result = call()
        finally:
            self._thread = 0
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
        sys.setprofile(self._listen)
        try:
            return self.follow(call)
        finally:
            sys.setprofile(profiler if callable(profiler) else None)
            (self.picks, self.sizes), self._decimals = path, []

    def busiest_line(self) -> Line:
        """The line that has done the most branching."""
        return max(self.lines, key=self.lines.__getitem__, default=NO_LINE)

    def refuse(self, reason: str, line: Line | None = None) -> NoReturn:
        """Stop the trial. The fault is kept, in case a bare except swallows it."""
        line = line or (own_line(sys._getframe()) if self._thread else NO_LINE)
        self.fault = self.fault or Uncountable(reason, line)
        raise self.fault

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Put the stand-ins where the trial will look. Outside follow() they pass calls on."""
        with ExitStack() as undo:
            for owner, name, stand_in in self._swaps:
                if name in vars(owner):
                    undo.callback(setattr, owner, name, vars(owner)[name])
                else:
                    undo.callback(delattr, owner, name)
                setattr(owner, name, stand_in)
            yield

    def _stand_ins(self) -> Iterator[tuple[Any, str, Any]]:
        def either(ours: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
            return lambda *a, **k: ours(*a) if get_ident() == self._thread else real(*a, **k)

        def refused(*_: object) -> NoReturn:
            self.refuse(ELSEWHERE)

        def below(generator: random.Random, n: int) -> Any:
            if get_ident() != self._thread:
                return self._real_below(generator, n)
            asker = sys._getframe(1)
            return self._unused(asker, n) if asker.f_code is _SAMPLE else self._fork(n)

        yield random.Random, "_randbelow", below
        methods: dict[str, Any] = dict.fromkeys(["seed", "getstate", "setstate"], refused)
        methods |= {"random": self._random, "getrandbits": lambda *a: self._fork(2 ** a[-1])}
        modules = [each for each in list(sys.modules.values()) if type(each) is type(sys)]
        for name, ours in methods.items():
            yield random.Random, name, either(ours, getattr(random.Random, name))
            # This one is bound already, in the random module and wherever it has been imported.
            bound = getattr(random, name)
            homes = [module for module in modules if vars(module).get(name) is bound]
            yield from ((module, name, either(ours, bound)) for module in homes)
        # Every new NumPy generator makes itself one of these locks.
        makers = [(np.random.bit_generator, "Lock"), (np.random.bit_generator, "RLock")]
        for owner, name in [*makers, (os, "urandom"), (random, "_urandom"), (np.random, "seed")]:
            if hasattr(owner, name):
                yield owner, name, either(refused, getattr(owner, name))

    def _fork(self, size: int) -> int:
        depth = self._depth
        self._depth, self.out_of = depth + 1, self.out_of * size
        if depth == len(self.picks):
            self.lines[own_line(sys._getframe())] += size.bit_length()
            if depth == MOST_CHOICES:
                self.refuse(ENDLESS, self.busiest_line())
            self.sizes.append(size)
            self.picks.append(self.pick(size))
        elif self.sizes[depth] != size:
            self.refuse(UNREPEATABLE)
        return self.picks[depth]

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
        self.lines.setdefault(line := own_line(sys._getframe(1)), 0)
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
        if event == "c_call" and self._thread == get_ident():
            is_clock = called.__module__ == "time" and called.__name__ != "sleep"
            if is_clock or called.__name__ in ("now", "utcnow", "today", "urandom"):
                self.refuse(ELSEWHERE)
