"""Counting in place of sampling: a trial is run down every branch of its random choices."""

import gc
import pickle
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import compress
from math import prod
from numbers import Real
from time import monotonic, thread_time
from types import FrameType
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.random import mtrand

from helpers.kit.inputs import InputError, quoted
from helpers.kit.trials import choices
from helpers.kit.trials.caller import generators_borrowed, guarded, own_line, swapped
from helpers.kit.trials.choices import Choices, Line, Uncountable
from helpers.kit.trials.originals import Recipe
from helpers.kit.trials.private_copy import PrivateCopy, Things
from helpers.kit.trials.results import Dropped

Answer: TypeAlias = Fraction | dict[Any, Fraction]

MOST_PATHS, MOST_SECONDS, MOST_RESULTS = 10**7, 600, 10**6
PROBES, PROBE_SECONDS = 100, 1
"""Random paths that are tried first, to measure the tree and to meet its faults early."""
LEAST_STEPS = 2 * 10**6
"""A walk is given up after so many choices, if they are also ten times what the probes foretold."""
QUIET_SECONDS = 2
"""After this time, a walk that will take as long again shows its progress, or is refused."""

_PLAIN, _PYTHON_POSITION = {bool, int, str, type}, random.getstate
_TOO_LARGE = "has too many paths to count, or no end to them"


class TooHard(InputError):
    """The trial may be right, but it cannot be counted."""


class Tree:
    """The tree of one trial's choices, which is walked depth first, by replaying the trial."""

    def __init__(self, recipe: Recipe, name: str) -> None:
        self._recipe, self._name, self._path = recipe, name, Choices()
        with swapped(self._path.swaps):  # So "from random import random" finds its stand-in.
            self._copy = PrivateCopy(recipe.copy.snapshot)
        everything, kinds = gc.get_objects(), set(np.random.BitGenerator.__subclasses__())
        self._numpy = list(compress(everything, map(kinds.__contains__, map(type, everything))))
        self._numpy.append(mtrand.get_bit_generator())  # gc.freeze() would hide NumPy's own.
        self._move, self._result, self._share = self._path.follow, None, 0.0
        self._ways: dict[tuple[type, Hashable, int], int] = {}
        """By a result's type, the result and a denominator. Adding fractions would be slow."""

    def count(self, seconds: float = MOST_SECONDS) -> Answer:
        """Walk the tree. If that is slow, a line on standard error says how far it has got."""
        walk, began, shown = self._walk(), thread_time(), ""
        while self._share < 1:
            if not self._slice(walk):
                walk, began, self._share = self._walk(), thread_time(), 0
            spent, words = thread_time() - began, f"\rCounting every path: {self._share:.0%} "
            left = spent * (1 / self._share - 1) if self._share and spent > QUIET_SECONDS else 0
            if left > seconds or spent > 2 * seconds:
                self._refuse(_TOO_LARGE)
            if words != shown and (shown or left > QUIET_SECONDS):
                print(end=(shown := words), file=sys.stderr, flush=True)
        print(end="\n" * bool(shown), file=sys.stderr)
        return self._answer()

    def _walk(self) -> Iterator[None]:
        """Yield whenever the trial is to be called, and find what it gave in self._result.

        Random paths come first. One that is reached 1 time in 1,000 stands for 1,000 paths, which
        is Knuth's estimate of a tree's size.
        """
        path, began, probes = self._path, monotonic(), list[tuple[int, int]]()
        path.fault, self._move = None, path.follow
        while not probes or (len(probes) < PROBES and monotonic() - began < PROBE_SECONDS):
            path.start(partial(_any_branch, random.Random(len(probes))))
            yield
            size = min(prod(path.sizes), 2 * PROBES * MOST_PATHS)
            probes.append((size, size * len(path.sizes)))
            yield from self._confirmed()
        all_paths, all_steps = np.mean(probes, axis=0).tolist()
        if all_paths > MOST_PATHS:
            self._refuse(_TOO_LARGE)
        if not path.lines:
            self._refuse("makes no choice with the random module, so there is nothing to count")
        path.start(lambda _: 0)
        self._ways = ways = defaultdict[tuple[type, Hashable, int], int](int)
        paths = steps = 0
        while not paths or path.advance():
            yield
            ways[type(self._result), self._result, path.out_of] += path.ways
            paths, steps = paths + 1, steps + len(path.picks)
            if paths % 256 == 0 or paths < 16:
                yield from self._confirmed()
                self._share = min(paths / all_paths, 0.99)
                if steps > max(LEAST_STEPS, 10 * all_steps) or paths > 2 * MOST_PATHS:
                    self._refuse(choices.ENDLESS)
                if len(ways) > MOST_RESULTS:
                    self._refuse(f"has more than {MOST_RESULTS:,} different results")
        self._share = 1

    def _confirmed(self) -> Iterator[None]:
        first, self._move = self._result, self._path.again
        yield
        self._move = self._path.follow
        if self._result != first:
            self._refuse(choices.UNREPEATABLE)

    def _call_for(self, turns: Iterable[object]) -> None:
        def bind(things: Things) -> Callable[[], bool]:
            trial = self._recipe.bind(things)

            def call() -> bool:
                result = self._move(trial)
                self._result = result if type(result) in _PLAIN else _frozen(result, self._name)
                return True

            return call

        with swapped(self._path.swaps):
            self._copy.repeat(bind, turns, [])

    def _slice(self, walk: Iterator[None]) -> bool:
        """Do a short spell of the walk. Say whether every call started afresh, as it must."""
        turns, failure = [None] * 20_000, None
        with generators_borrowed():
            before = self._positions()
            try:
                with guarded(self._name, turns, lambda: None):
                    self._call_for(zip(turns, walk, strict=False))
            except (InputError, Uncountable) as error:
                failure = self._path.fault or error
            with swapped(self._path.swaps):
                still = self._copy.kept_still()
            if self._positions() != before:
                self._refuse(choices.ELSEWHERE, self._line_that_draws())
        if still and isinstance(failure, Uncountable):
            self._refuse(failure.args[0], failure.args[1] or None)
        if still and failure:
            raise failure
        return still

    def _positions(self) -> bytes:
        """Where every real generator has got to. None of them may move."""
        return pickle.dumps([_PYTHON_POSITION(), *(each.state for each in self._numpy)])

    def _line_that_draws(self) -> Line:
        """Begin again, looking at the real generators after each of the user's lines."""
        before, tracer, end = self._positions(), sys.gettrace(), thread_time() + 2
        line: Line = ()

        def trace(frame: FrameType, *_: object) -> Any:
            nonlocal line
            if not choices.is_hers(frame):
                return None
            if self._positions() != before or thread_time() > end:
                raise Uncountable(choices.ELSEWHERE, line if thread_time() < end else ())
            line = ((frame, frame.f_lineno),)
            return trace

        sys.settrace(trace)
        try:
            with suppress(Exception, SystemExit):
                self._call_for(self._walk())
        except Uncountable as found:
            return tuple(found.args[1])
        finally:
            sys.settrace(tracer)
        return ()

    def _refuse(self, reason: str, line: Line | None = None) -> NoReturn:
        named = own_line(self._path.busiest_line() if line is None else line)
        advice = "Use simulate or explore, without exact=True"
        if reason == _TOO_LARGE and "shuffle(" in named:
            advice += ", or draw only what is needed, as in random.sample(deck, 3)"
        raise TooHard(f"{self._name} {reason}{named}. {advice}.")

    def _answer(self) -> Answer:
        chances: dict[Any, Fraction] = defaultdict(Fraction)
        for (_, result, out_of), ways in self._ways.items():
            chances[result] += Fraction(ways, out_of)
        kept = 1 - chances.pop(Dropped, Fraction(0))
        kinds = {kind for kind, result, _ in self._ways if result is not Dropped}
        if not kept:
            raise TooHard(f"{self._name} keeps no trial: the condition can never hold.")
        if kinds == {bool}:
            return chances[True] / kept
        if bool in kinds:
            raise InputError(
                f"{self._name} gives True or False in some trials and something else in others. "
                "Make every return give the same kind of result."
            )
        try:
            order = sorted(chances)
        except TypeError:
            order = list(chances)
        return {result: chances[result] / kept for result in order}


def _any_branch(generator: random.Random, size: int) -> int:
    """The generator's own methods have been stood in for, so this goes to its base class."""
    return super(random.Random, generator).getrandbits(64) % size


def _frozen(result: Any, name: str) -> Any:
    """A result as a key: a list or array becomes a tuple, and a dict a tuple of its items."""
    if type(result) in _PLAIN:
        return result
    if isinstance(result, np.generic | np.ndarray):
        return _frozen(result.tolist(), name)
    if isinstance(result, dict):
        return _frozen(sorted(result.items(), key=lambda item: str(item[0])), name)
    if isinstance(result, list | tuple):
        return tuple([each if each is None else _frozen(each, name) for each in result])
    if isinstance(result, set | frozenset):
        return frozenset(_frozen(each, name) for each in result)
    if not isinstance(result, str | Real | Decimal) or result != result:
        advice = "Is a return statement missing?" if result is None else "Try adding ask=str."
        raise InputError(f"{name} gave {quoted(result)}, which cannot be counted. {advice}")
    return result
