"""Whether chance explains the tallies from someone else's program, and if not, what might."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import TypeAlias

import numpy as np

from helpers.cards.ranking import Category, Rules
from helpers.inputs import MAX_SAMPLE_SIZE, InputError, Number, one_of, whole_number
from helpers.poker.batches import classify_ignoring_suits
from helpers.poker.counting import exact_probabilities

FALSE_ALARM = 0.01
"""At most this share of correct programs are told that something is off."""

NAMES = Rules().names
_SHARE = FALSE_ALARM / len(NAMES)

Tallies: TypeAlias = Mapping[str, Number] | Iterable[Number] | str


@dataclass(frozen=True)
class Line:
    """One kind of hand: its tally, and the tallies that chance could well have given."""

    name: str
    tally: int
    expected: float
    fewest: int
    most: int

    @property
    def is_off(self) -> bool:
        """Whether the tally is beyond what chance explains."""
        return not self.fewest <= self.tally <= self.most


@dataclass(frozen=True, repr=False)
class Audit:
    """The verdict on ten tallies."""

    rules: Rules
    lines: tuple[Line, ...]
    causes: tuple[str, ...]
    """The known mistakes that would explain every tally."""
    unseen: tuple[str, ...]
    """The known mistakes that so few hands cannot rule out."""

    @property
    def n(self) -> int:
        """How many hands were dealt."""
        return sum(line.tally for line in self.lines)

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
        if self.causes:
            return f"They fit a program that {'; or one that '.join(self.causes)}."
        if self.off:
            return (
                "No common mistake fits. Hands missing from one tally are usually extra in "
                "another, so test your classifier on the hands that are off."
            )
        if self.unseen:
            return f"Deal more hands: these would also fit a program that {self.unseen[0]}."
        return "They also rule out the common mistakes."

    def __repr__(self) -> str:
        return f"{self.verdict} {self.advice} ({self.rules}; {self.n:,} hands)"


def check_tallies(tallies: Tallies, *, ace_low: bool = False) -> Audit:
    """Judge ten five-card tallies, given best hand first or by name.

    Each tally is held against the exact binomial distribution, not a bell curve, so the verdict is
    sound for hands expected less than once. The ten tests share the false alarms equally.

    >>> check_tallies([0, 1, 22, 140, 200, 350, 2100, 4750, 42300, 50137]).off
    []
    """
    counts, rules = _read(tallies), Rules(5, ace_low)
    lines = _compare(counts, exact_probabilities(rules))
    fitting = tuple(
        mistake
        for mistake, probabilities in _mistakes(rules).items()
        if not any(line.is_off for line in _compare(counts, probabilities))
    )
    if any(line.is_off for line in lines):
        return Audit(rules, lines, causes=fitting[:2], unseen=())
    return Audit(rules, lines, causes=(), unseen=fitting)


def _compare(counts: Sequence[int], probabilities: Sequence[float]) -> tuple[Line, ...]:
    from scipy.stats import binom

    n = sum(counts)
    fewest, most = (binom.ppf(tail, n, probabilities) for tail in (_SHARE / 2, 1 - _SHARE / 2))
    return tuple(
        Line(name, count, n * p, int(low), int(high))
        for name, count, p, low, high in zip(
            NAMES, counts, probabilities, fewest, most, strict=True
        )
    )


def _mistakes(rules: Rules) -> dict[str, list[float]]:
    """What a program with each common mistake would report, the simplest mistakes first."""
    other = Rules(5, not rules.ace_low)
    ace_rule = f"{'counts' if other.ace_low else 'does not count'} A-2-3-4-5 as a straight"
    duplicates = "can deal the same card twice in one hand"
    return {
        ace_rule: exact_probabilities(other),
        duplicates: _with_duplicates(rules, flush_first=True, five_as=Category.FOUR_OF_A_KIND),
        f"{duplicates} and has no test for five of a kind": _with_duplicates(
            rules, flush_first=True, five_as=Category.OTHER
        ),
        f"{duplicates} and tests for pairs before flushes": _with_duplicates(
            rules, flush_first=False, five_as=Category.FOUR_OF_A_KIND
        ),
        f"{duplicates} and {ace_rule}": _with_duplicates(
            other, flush_first=True, five_as=Category.FOUR_OF_A_KIND
        ),
        "counts royal flushes as straight flushes": _merged(
            rules, Category.ROYAL_FLUSH, Category.STRAIGHT_FLUSH
        ),
        "counts full houses as three of a kind": _merged(
            rules, Category.FULL_HOUSE, Category.THREE_OF_A_KIND
        ),
        "counts two pair as one pair": _merged(rules, Category.TWO_PAIR, Category.ONE_PAIR),
        "never finds a plain straight": _merged(rules, Category.STRAIGHT, Category.OTHER),
    }


def _merged(rules: Rules, lost: Category, into: Category) -> list[float]:
    chances = dict(zip(rules.order, exact_probabilities(rules), strict=True))
    return list((chances | {lost: 0.0, into: chances[into] + chances[lost]}).values())


@cache
def _with_duplicates(rules: Rules, *, flush_first: bool, five_as: Category) -> list[float]:
    """The probabilities when each of five cards is picked from all 52."""
    chances = dict.fromkeys(rules.order, 0.0)
    choices = list(combinations_with_replacement(range(13), 5))
    places = classify_ignoring_suits(np.array(choices, np.uint8).T * np.uint8(4), rules)
    suited = 4 / 4**5
    for ranks, place in zip(choices, places, strict=True):
        chance = factorial(5) / prod(factorial(ranks.count(r)) for r in set(ranks)) / 13**5
        plain = five_as if len(set(ranks)) == 1 else rules.order[place]
        if plain is Category.STRAIGHT:
            flush = Category.ROYAL_FLUSH if ranks[0] == 8 else Category.STRAIGHT_FLUSH
        elif flush_first or plain is Category.OTHER:
            flush = min(plain, Category.FLUSH, key=rules.order.index)
        else:
            flush = plain
        chances[plain] += chance * (1 - suited)
        chances[flush] += chance * suited
    return list(chances.values())


def _read(tallies: Tallies) -> list[int]:
    if isinstance(tallies, str):
        values: list[object] = [*filter(None, re.split(r"[,;]?\s+|;", tallies.strip()))]
        if len(values) == 1:
            values = [*tallies.split(",")]
    elif hasattr(tallies, "items"):
        named = {one_of(name, "A hand's name", NAMES): count for name, count in tallies.items()}
        values = [named.get(name, 0) for name in NAMES]
    else:
        values = list(tallies) if isinstance(tallies, Iterable) else [tallies]
    if len(values) != len(NAMES):
        raise InputError(f"Give ten tallies, from Royal flush to Other, not {len(values)}.")
    counts = [read_tally(value, name) for value, name in zip(values, NAMES, strict=True)]
    if not any(counts):
        raise InputError("Every tally is 0. Enter how many hands of each kind your program dealt.")
    return counts


def read_tally(value: object, name: str) -> int:
    """Read the count of one kind of hand."""
    return whole_number(value, f"The tally for {name}", 0, MAX_SAMPLE_SIZE)
