"""Counting in place of sampling: a trial is run down every branch of its random choices."""

import gc
import linecache
import pickle
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable
from contextlib import redirect_stdout, suppress
from fractions import Fraction
from functools import partial
from itertools import compress
from math import prod
from time import monotonic, thread_time
from traceback import walk_tb
from types import FrameType
from typing import Any, NoReturn, TypeAlias

import numpy as np

from helpers.kit.inputs import InputError, quoted
from helpers.kit.trials import choices, guards
from helpers.kit.trials.choices import NO_LINE, Choices, Line, Uncountable
from helpers.kit.trials.question import Dropped, read_question

Answer: TypeAlias = Fraction | dict[Any, Fraction]

MOST_PATHS, MOST_SECONDS, MOST_RESULTS = 10**7, 600, 10**6
PROBES, PROBE_SECONDS = 100, 1
"""Random paths that are tried first, to measure the tree and to meet its faults early."""
LEAST_STEPS = 2 * 10**6
"""A walk is given up after so many choices, if they are also ten times what the probes foretold."""
QUIET_SECONDS = 2
_PYTHON_POSITION = random.getstate
_PLAIN = {bool, int, str, type}
_TOO_LARGE = (
    "has too many paths to count, or no end to them. Draw no more than is needed, such as "
    "random.sample(deck, 3) in place of a shuffle"
)


class TooHard(InputError):
    """The trial may be right, but it cannot be counted."""


def exact(trial: Callable[..., object], /, **settings: Any) -> Answer:
    """Count every way that a trial can go: the chance of True, or of each result, as fractions.

    It takes given and ask as simulate() does. Other keywords are passed on to the function.

    >>> def dice():
    ...     return random.randint(1, 6), random.randint(1, 6)
    >>> exact(dice, given=lambda roll: sum(roll) >= 10, ask=lambda roll: 6 in roll)
    Fraction(5, 6)
    >>> exact(dice, ask=sum)[7]
    Fraction(1, 6)
    """
    from helpers.kit.trials.simulation import _name_of, _with_defaults

    if not callable(trial):
        raise InputError(f"A trial must be a function, not {quoted(trial)}.")
    question, own = read_question(trial, settings)
    _with_defaults(trial, _name_of(trial), own)
    tree = Tree(question.put_to(partial(trial, **own)), question.describe(f"{_name_of(trial)}()"))
    return with_progress(tree.walk())


def with_progress(walk: Generator[float, None, Answer]) -> Answer:
    """Finish a walk. If it is long, a line on standard error says how far it has got."""
    began, shown = thread_time(), ""
    while True:
        try:
            done = next(walk)
        except StopIteration as end:
            print(end="\rCounting every path: done.\n" * bool(shown), file=sys.stderr)
            answer: Answer = end.value
            return answer
        words, spent = f"\rCounting every path: {done:.0%} ", thread_time() - began
        if words != shown and (shown or spent * min(1, 1 / done - 1) > QUIET_SECONDS):
            print(end=(shown := words), file=sys.stderr, flush=True)


class Tree:
    """The tree of one trial's choices, which is walked depth first, by replaying the trial."""

    def __init__(self, call: Callable[[], object], name: str) -> None:
        self._call, self._name, self._path = call, name, Choices()
        self._ways: dict[tuple[type, Hashable, int], int] = defaultdict(int)
        """By a result's type, the result and a denominator. Adding fractions would be slow."""
        self._paths = self._steps = 0
        everything, kinds = gc.get_objects(), set(np.random.BitGenerator.__subclasses__())
        self._numpy = list(compress(everything, map(kinds.__contains__, map(type, everything))))

    def walk(self) -> Generator[float, None, Answer]:
        """Yield the share that is done, after each slice of work, and return the answer."""
        paths, steps = self._measure()
        while self._slice(self._count):
            if self._steps > max(LEAST_STEPS, 10 * steps) or self._paths > 2 * MOST_PATHS:
                self._refuse(choices.ENDLESS)
            if len(self._ways) > MOST_RESULTS:
                self._refuse(f"has more than {MOST_RESULTS:,} different results")
            yield min(self._paths / paths, 0.99)
        if not self._path.lines:
            self._refuse("makes no choice with the random module, so there is nothing to count")
        return self._answer()

    def _measure(self) -> tuple[float, float]:
        """The number of paths and of choices on them, by Knuth's estimate from random paths.

        A path that is reached 1 time in 1,000 stands for 1,000 paths.
        """
        path, began = self._path, monotonic()
        probes: list[tuple[int, int, float]] = []

        def probe(turns: list[None]) -> bool:
            for _ in turns:
                path.pick = partial(_any_branch, random.Random(self._paths))
                path.picks, path.sizes, start = [], [], thread_time()
                result = _frozen(path.follow(self._call), self._name)
                size = min(prod(path.sizes), 2 * PROBES * MOST_PATHS)
                probes.append((size, size * len(path.sizes), size * (thread_time() - start)))
                self._confirm(result)
                self._paths += 1
                if self._paths == PROBES:
                    return False
            return monotonic() - began < PROBE_SECONDS

        while self._slice(probe):
            pass
        paths, steps, seconds = np.mean(probes, axis=0)
        if paths > MOST_PATHS or seconds > MOST_SECONDS:
            self._refuse(_TOO_LARGE)
        self._paths, path.picks, path.sizes, path.pick = 0, [], [], lambda _: 0
        return paths, steps

    def _count(self, turns: list[None]) -> bool:
        path, call, ways = self._path, self._call, self._ways
        for _ in turns:
            result = path.follow(call)
            if type(result) not in _PLAIN:
                result = _frozen(result, self._name)
            ways[type(result), result, path.out_of] += path.ways
            self._paths, self._steps = self._paths + 1, self._steps + len(path.picks)
            if self._paths % 256 == 1:
                self._confirm(result)
            if not path.advance():
                return False
        return True

    def _confirm(self, result: object) -> None:
        if _frozen(self._path.again(self._call), self._name) != result:
            self._path.refuse(choices.UNREPEATABLE)

    def _slice(self, work: Callable[[list[None]], bool]) -> bool:
        """Do a short spell of work, and say whether more is left. No real generator may move."""
        path, turns = self._path, [None] * 20_000
        with guards.generators_borrowed(), redirect_stdout(guards.Hidden(lambda: None)):
            start, before = (self._paths, path.picks[:], path.sizes[:]), self._positions()
            try:
                with path.in_place(), guards.watched(turns):
                    more = work(turns)
            except (Exception, SystemExit, Uncountable, guards.Endless) as error:
                if self._positions() == before:
                    self._blame(path.fault or error)
            if self._positions() != before:
                self._paths, path.picks, path.sizes, path.fault = *start, None
                self._refuse(choices.ELSEWHERE, self._line_that_draws(work))
        return more

    def _positions(self) -> bytes:
        return pickle.dumps([_PYTHON_POSITION(), *(each.state for each in self._numpy)])

    def _line_that_draws(self, work: Callable[[list[None]], bool]) -> Line:
        """Do the work again, looking at the real generators after each of the user's lines."""
        before, tracer, line, end = self._positions(), sys.gettrace(), NO_LINE, thread_time() + 2

        def trace(frame: FrameType, *_: object) -> Any:
            nonlocal line
            if not choices.is_own(frame):
                return None
            if self._positions() != before or thread_time() > end:
                self._path.refuse(choices.ELSEWHERE, line if thread_time() < end else NO_LINE)
            line = frame.f_code.co_filename, frame.f_lineno
            return trace

        sys.settrace(trace)
        try:
            with suppress(Exception, SystemExit, Uncountable), self._path.in_place():
                work([None] * 20_000)
        finally:
            sys.settrace(tracer)
        return self._path.fault.args[1] if self._path.fault else NO_LINE

    def _blame(self, error: BaseException) -> NoReturn:
        if isinstance(error, Uncountable):
            self._refuse(*error.args)
        steps = [step for step in walk_tb(error.__traceback__) if choices.is_own(step[0])]
        line = (steps[-1][0].f_code.co_filename, steps[-1][1]) if steps else NO_LINE
        if isinstance(error, guards.Endless):
            self._refuse("has a call that does not end", line)
        if isinstance(error, InputError) and not steps:
            raise error
        raise InputError(
            f"{self._name} raised {type(error).__name__}: {error}{_named(line)}. "
            "Correct the function, and run its cell again."
        ) from error

    def _refuse(self, reason: str, line: Line | None = None) -> NoReturn:
        where = _named(line or self._path.busiest_line())
        raise TooHard(f"{self._name} {reason}{where}. simulate() can estimate it.") from None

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
    if isinstance(result, set):
        return frozenset(result)
    if getattr(type(result), "__hash__", None) in (None, object.__hash__) or result != result:
        advice = "Is a return statement missing?" if result is None else "Return a number or text."
        raise InputError(f"{name} gave {quoted(result)}, which cannot be counted. {advice}")
    return result


def _named(line: Line) -> str:
    text = linecache.getline(*line).strip()
    return f" (line {line[1]}{': ' * bool(text)}{text})" if line[1] else ""
