"""Whether chance explains the tallies from someone else's card program, and if not, what might.

reader.py turns what the program printed into tallies, from the rows that scanner.py finds.
mistakes.py works out what a faulty program would print. This file compares the two.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import Number
from helpers.kit.phrases import counted
from helpers.kit.tallies.mistakes import Assignment, Odds, WrongPart, odds
from helpers.kit.tallies.reader import Tallied, Tallies, read

FALSE_ALARM = 0.01
"""At most this share of correct programs are told that something is off."""
BEYOND_LUCK = 1e-5
TOO_CLOSE = 0.001


# scipy.stats has the binomial's tails too, but takes longer to load than a check takes to run.
def at_least(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The chance of k or more successes in n trials, for k from 0 to n."""
    from scipy.special import betainc

    return np.where(np.equal(k, 0), 1, betainc(k, np.subtract(n, k) + 1, np.minimum(p, 1)))


def at_most(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Array:
    """The chance of k or fewer successes in n trials."""
    return at_least(np.maximum(np.subtract(n, k), 0), n, 1 - np.minimum(p, 1))


@lru_cache
def usual_range(n: int, p: float, tail: float) -> tuple[int, int]:
    """The fewest and most successes, leaving out no more than this chance at each end.

    >>> usual_range(100, 0.5, 0.025), usual_range(100, 0, 0.025)
    ((40, 60), (0, 0))
    """
    counts = range(n + 1)
    fewest = bisect_left(counts, True, key=lambda k: bool(at_most(k, n, p) > tail))
    return fewest, bisect_left(counts, True, key=lambda k: bool(at_least(k, n, p) <= tail)) - 1


class Line(NamedTuple):
    """One kind of hand: its tally, and the tallies that chance could well have given."""

    name: str
    low: int
    high: int
    """The ends of what the tally may be. They differ only if it was read from a rounded share."""
    expected: float
    fewest: int
    most: int

    @property
    def tally(self) -> int:
        """The tally, or of those that rounding allows, the nearest to what is expected."""
        return min(max(round(self.expected), self.low), self.high)

    @property
    def is_off(self) -> bool:
        """Whether the tally is beyond what chance explains."""
        return self.high < self.fewest or self.low > self.most

    @property
    def written(self) -> str:
        """The tally as it was read."""
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,} to {self.high:,}"


@dataclass(frozen=True, repr=False)
class Audit:
    """The verdict on a program's tallies. It counts as true if chance explains them."""

    rules: str
    n: int
    lines: tuple[Line, ...]
    reading: str
    """How the input was read."""
    causes: tuple[str, ...] = ()
    """The known mistakes that would explain every tally."""
    unseen: tuple[str, ...] = ()
    """The known mistakes that so few hands cannot rule out."""
    remark: str = ""
    """A doubt about the verdict, if there is one."""

    @property
    def off(self) -> list[str]:
        """The hands whose tallies chance does not explain."""
        return [line.name for line in self.lines if line.is_off]

    @property
    def verdict(self) -> str:
        """The finding, in a sentence."""
        if not self.off:
            return "Chance explains these tallies."
        return f"Chance does not explain these tallies: {', '.join(self.off)}."

    @property
    def advice(self) -> str:
        """What to do next."""
        return f"{self.remark} {self._diagnosis()}".strip()

    def _diagnosis(self) -> str:
        if self.causes:
            return (
                f"They would fit a program that {'; or one that '.join(self.causes)}. "
                "Tallies cannot prove a cause, and another mistake may give the same ones."
            )
        if self.off:
            return (
                "No common mistake fits. Test your classifier on hands of the kinds that are off, "
                "and check the deck, the shuffle, and that each hand adds to just one tally."
            )
        if self.unseen:
            first, *rest = self.unseen
            more = f" They leave {counted(len(rest), 'other known mistake')} open too." * bool(rest)
            digits = " and print the counts" * any(line.low < line.high for line in self.lines)
            return f"Deal more hands{digits}: these would also fit a program that {first}.{more}"
        return "They also rule out the common mistakes."

    def __bool__(self) -> bool:
        return not self.off

    def __repr__(self) -> str:
        tallies = "; ".join(f"{line.name} {line.written}" for line in self.lines)
        return f"{self.verdict}\n{self.advice}\n{self.reading}\n{tallies} ({self.rules})"


def judge(tallies: Tallies, assignment: Assignment, n: Number | None = None) -> Audit:
    """Read the tallies, and hold each against its exact binomial distribution.

    Unlike a bell curve, that is sound for hands expected less than once. The tests share the false
    alarms equally, and a rounded tally is off only if every count that it could stand for is.
    """
    right = odds(assignment)
    reading = read(tallies, assignment.names, right.chances, n)
    tail = FALSE_ALARM / len(assignment.names) / 2
    lines = tuple(
        Line(name, *span, float(reading.n * chance), *usual_range(reading.n, chance, tail))
        for name, span, chance in zip(assignment.names, reading.spans, right.chances, strict=True)
    )
    visible = [
        mistake
        for mistake in assignment.mistakes
        if not np.allclose(odds(assignment, mistake).chances, right.chances, rtol=1e-9, atol=0)
    ]
    fitting = _fitting(reading, assignment, ([mistake] for mistake in visible))
    found = assignment.rules, reading.n, lines, " ".join(reading.notes)
    if not any(line.is_off for line in lines):
        return Audit(*found, unseen=fitting, remark=_too_close(lines))
    if _luck(reading, right) > BEYOND_LUCK:
        remark = "The miss is narrow, and up to 1 correct program in 100 fails: try another seed."
        return Audit(*found, causes=fitting, remark=remark)
    if any(line.low == reading.n for line in lines):
        fitting = ("deals the same hand every time, or gives every hand the same name", *fitting)
    return Audit(*found, causes=fitting or _fitting_pairs(reading, assignment))


def _luck(reading: Tallied, model: Odds) -> float:
    """A bound on the chance that a program with these odds has a tally so far out."""
    low, high = np.array(reading.spans).T
    if model.trials is None:
        tails = at_most(high, reading.n, model.chances), at_least(low, reading.n, model.chances)
    else:
        # Estimated odds are a second sample. Ask whether the two split each kind of hand fairly.
        theirs = np.rint(model.chances * model.trials)
        share = reading.n / (reading.n + model.trials)
        tails = at_most(high, high + theirs, share), at_least(low, low + theirs, share)
    return float(2 * len(low) * np.min(tails))


def _fitting(
    reading: Tallied, assignment: Assignment, programs: Iterable[Iterable[WrongPart]]
) -> tuple[str, ...]:
    """In words, each set of mistakes whose own probabilities explain every tally."""
    words = (
        " and also ".join(mistake.words for mistake in mistakes)
        for mistakes in programs
        if _luck(reading, odds(assignment, *mistakes)) > FALSE_ALARM
    )
    return tuple(dict.fromkeys(words))


def _fitting_pairs(reading: Tallied, assignment: Assignment) -> tuple[str, ...]:
    """Two mistakes at once. One that nearly fits alone would fit beside any harmless other."""
    near = [m for m in assignment.mistakes if _luck(reading, odds(assignment, m)) > BEYOND_LUCK]
    if near:
        return tuple(dict.fromkeys(mistake.words for mistake in near))
    pairs = combinations(assignment.mistakes, 2)
    return _fitting(reading, assignment, ((a, b) for a, b in pairs if a.goes_with(b)))


def _too_close(lines: Iterable[Line]) -> str:
    """A remark if the tallies are nearer to their expected values than chance leaves them."""
    from scipy.special import chdtr

    # Taking each tally as far out as it can be keeps rounding from looking like closeness.
    squares = [
        (max(line.high - line.expected, line.expected - line.low) + 0.5) ** 2 / line.expected
        for line in lines
        if line.expected >= 5
    ]
    if len(squares) < 3 or chdtr(len(squares) - 1, sum(squares)) > TOO_CLOSE:
        return ""
    return (
        "But they are too close to be chance: fewer than 1 random run in 1,000 comes so near the "
        "exact values. Were they calculated, or counted from every hand, and not dealt?"
    )
