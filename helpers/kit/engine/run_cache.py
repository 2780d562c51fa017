"""Runs that keep their work: going further continues them, and going back samples nothing.

Only totals are kept, at a few sizes to each power of ten, so memory stays flat. A kept result is
bit for bit what a fresh run with that seed gives. Work that cannot be cut into independent chunks,
such as a climb, is kept step by step instead.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from helpers.kit.engine.chunks import MARKS, marks_between, open_chunk, tally_chunk
from helpers.kit.engine.experiment import Array, Experiment, Trail
from helpers.kit.engine.record import Record
from helpers.kit.inputs import MAX_SEED, Number, sample_size, seed_number

T = TypeVar("T")

STOPS = tuple(digit * 10**power for power in range(12) for digit in (1, 2, 3, 5))
"""The sizes that a slider stops at."""

MOST_OTHER_SIZES = 200
"""How many sizes are remembered that are neither marks nor stops. The oldest go first."""


def seeds_for(seed: int, count: int) -> range:
    """A seed for each of count runs. Neighbouring seeds share no run.

    >>> seeds_for(1, 100), seeds_for(2, 100)
    (range(100, 200), range(200, 300))
    """
    first = seed % (MAX_SEED // count) * count
    return range(first, first + count)


def typical(errors: Array) -> Array:
    """The root mean square of each column.

    >>> float(typical(np.array([1, -7])))
    5.0
    """
    return np.asarray(np.sqrt(np.mean(np.square(errors), axis=0)))


class _Point(NamedTuple):
    totals: Any
    whole_chunks: Any
    """The totals of the chunks that are complete at this size, or None. Work resumes from them."""


class KeptRun:
    """One seed's run of an experiment, at whatever sizes are asked for.

    Totals last at the marks, which make up each record's history, and at a slider's stops.

    >>> from helpers.poker.simulation import Deals, Rules
    >>> kept = KeptRun(Deals(Rules()), seed=1)
    >>> [run.n for run in kept.runs(100_000)], [run.n for run in kept.runs(200_000)]
    ([65536, 100000], [131072, 196608, 200000])
    """

    def __init__(
        self,
        experiment: Experiment,
        seed: int,
        *,
        stops: Iterable[int] = STOPS,
        marks: Sequence[int] = MARKS,
    ) -> None:
        self.experiment, self.seed, self._marks = experiment, seed_number(seed), marks
        self._lasting = frozenset({*marks, *stops})
        self._noted_at = sorted(self._lasting)
        self._points = {0: _Point(None, None)}
        self._others: dict[int, int] = {}  # How many callers have stopped at each other size.
        self._latest = 0  # Where the last step of work ended, whoever asked for it.
        self._chunk = lru_cache(2)(partial(open_chunk, experiment, self.seed))

    def runs(self, n: Number) -> Iterator[Record]:
        """Yield the run so far after each step of work, ending with the run of n trials."""
        return map(self.at, self.grow(sample_size(n)))

    def has(self, n: int) -> bool:
        """Whether the run of n trials can be had without sampling."""
        return n in self._points

    def nearest(self, n: int) -> int:
        """The largest size up to n that can be had without sampling, or 0."""
        return max(size for size in self._points if size <= n)

    def at(self, n: int) -> Record:
        """The run at a size that is kept."""
        sizes = (*self._marks[: bisect_left(self._marks, n)], n)
        trail = tuple((size, self._points[size].totals) for size in sizes)
        experiment, trail = self.experiment.as_recorded(trail)
        return Record(experiment, self.seed, trail[-1][1], trail)

    def grow(self, n: int) -> Iterator[int]:
        """Work towards n trials, yielding the size reached after each step."""
        size = 0
        while size < n:
            done = self.nearest(n)
            for size in self.take(self._steps(done, n), done) if done < n else [self._hold(n)]:
                yield size
                if self._latest != size and self.nearest(n) > size:
                    break  # Another caller has got further meanwhile.

    def take(self, steps: Iterable[Trail], done: int = 0) -> Iterator[int]:
        """Add up the chunks' tallies that follow a kept size, yielding the size after each step."""
        whole, passed = self._points[done].whole_chunks, 0
        for step in steps:
            for size, tally in step:
                totals = tally if whole is None else self.experiment.add_totals(whole, tally)
                if size % self.experiment.chunk_size == 0:
                    whole = totals
                self._points[size] = _Point(totals, whole)
            self._hold(size)
            self._let_go(passed)
            passed = self._latest = size
            yield size

    def _hold(self, size: int) -> int:
        if size not in self._lasting:
            self._others[size] = self._others.get(size, 0) + 1
        if len(self._others) > MOST_OTHER_SIZES:
            old = min(islice(self._others, 2))  # The smaller of two is never the furthest of all.
            del self._others[old], self._points[old]
        return size

    def _let_go(self, size: int) -> None:
        if size in self._others:
            self._others[size] -= 1
            if not self._others[size]:
                del self._others[size], self._points[size]

    def _steps(self, done: int, n: int) -> Iterator[Trail]:
        length = self.experiment.chunk_size
        for start in range(done - done % length, n, length):
            ends = marks_between(max(start, done), min(start + length, n), self._noted_at)
            yield from tally_chunk(self._chunk(start // length), start, ends)


class SideBySide:
    """Several kept runs, grown together."""

    def __init__(self, kept: Sequence[KeptRun]) -> None:
        self._kept = kept

    def runs(self, n: Number) -> Iterator[list[Record]]:
        """After each step of work, yield the runs at the last size that all have reached.

        That is the very same list until they all reach another, and an empty one at first.
        """
        return self._grow(sample_size(n))

    def has(self, n: int) -> bool:
        """Whether the runs of n trials can be had without sampling."""
        return all(kept.has(n) for kept in self._kept)

    def _grow(self, n: int) -> Iterator[list[Record]]:
        size = self._kept[-1].nearest(n)
        while not self.has(size):
            size = self._kept[-1].nearest(size - 1)
        level = [kept.at(size) for kept in self._kept] if size else []
        while size < n:
            size = min(self._next_size(size), n)
            reached = []
            for kept in self._kept:
                for done in kept.grow(size):
                    if done == size:
                        reached.append(kept.at(size))
                    yield level
            level = reached
        yield level

    def _next_size(self, size: int) -> int:
        """A chunk that is left unfinished is sampled again, so there are few stops inside one."""
        length = self._kept[0].experiment.chunk_size
        if size < length:
            return min(int(10 ** len(str(size))), length)
        return (size * 5 // 4 // length + 1) * length


class KeptRuns(SideBySide):
    """Many runs of one experiment, with the seeds of seeds_for()."""

    def __init__(self, experiment: Experiment, seed: int, count: int) -> None:
        self.experiment, self.seed = experiment, seed_number(seed)
        super().__init__([KeptRun(experiment, each) for each in seeds_for(self.seed, count)])


class KeptSteps(Generic[T]):
    """Work whose every step builds on the last. A step gives the size reached, and what it found.

    >>> squares = KeptSteps(lambda: ((n, [n * n]) for n in range(10, 100, 10)))
    >>> list(squares.grow(25)), list(squares.grow(15)), squares.found
    ([10, 20, 25], [15], [100, 400, 900])
    """

    def __init__(self, steps: Callable[[], Iterator[tuple[int, Iterable[T]]]]) -> None:
        self._begin, self._steps, self._size = steps, steps(), 0
        self.found: list[T] = []
        self.wanted = 0
        """The size that is being worked towards, for a step that can end anywhere."""

    def grow(self, n: int) -> Iterator[int]:
        """Work towards n, yielding the size reached after each step."""
        while self._size < n:
            self.wanted = n
            try:
                size, found = next(self._steps)
                self.found += found
                self._size = size
            except BaseException:  # An Interrupt leaves a step half done, so begin again.
                self._steps, self._size, self.found = self._begin(), 0, []
                raise
            if size < n:
                yield size
        yield n
