"""The experiment for each kind of result: True or False, text, and a number."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from helpers.kit.engine import moments
from helpers.kit.engine.experiment import Array, Averaging, Counting, Trail
from helpers.kit.inputs import InputError, quoted
from helpers.kit.trials.distribution import Distribution
from helpers.kit.trials.trial import Trial

MOST_LABELS = 1000
HEAVY_FROM, HEAVY_SHARE = 1000, 0.15
"""From this many results on, one of them seldom makes this share of an ordinary variance."""


@dataclass(frozen=True, eq=False)
class Chance(Trial, Counting):
    """A function that gives True or False. The quantity is the probability of True."""

    @property
    def title(self) -> str:
        return f"How often {self.name} gives True"

    def title_for(self, names: Sequence[str]) -> str:
        return self.title

    def tally(self, outcomes: Array) -> Array:
        return np.array([np.count_nonzero(outcomes)])


@dataclass(frozen=True, eq=False)
class Labels(Trial, Counting):
    """A function that gives text. A run's experiment names the labels seen in that run."""

    seen: frozenset[str] = frozenset()

    @property
    def title(self) -> str:
        return f"How often {self.name} gives each result"

    @property
    def quantities(self) -> Sequence[str]:
        # Those with exact values come first, so that they have the same columns in every run.
        return (*self.known, *sorted(self.seen - set(self.known), key=_reading_order))

    def tally(self, outcomes: Array) -> Array:
        return _counts(Counter(outcomes.tolist()), self.quantities)

    def summaries(self, outcomes: Array, ends: Sequence[int]) -> Iterator[Counter[str]]:
        counts: Counter[str] = Counter()
        for start, end in pairwise([0, *ends]):
            counts.update(outcomes[start:end].tolist())
            yield self._few(counts.copy())

    def join(self, earlier: Counter[str], later: Counter[str]) -> Counter[str]:
        return self._few(earlier + later)

    def as_recorded(self, trail: Trail) -> tuple["Trial", Trail]:
        last = trail[-1][1]
        recorded = replace(
            self, printed=last.printed, afresh=last.afresh, seen=frozenset(last.totals)
        )
        labels = recorded.quantities
        return recorded, tuple((size, _counts(tally.totals, labels)) for size, tally in trail)

    def cautions(self, n: int, totals: Array) -> list[str]:
        missing = [name for name, p in self.known.items() if name not in self.seen and p * n > 10]
        spelling = [
            f"{quoted(name)} has an exact value but never came up. Is it spelled as "
            f"{self.name} spells it?"
            for name in missing[:1]
        ]
        return super().cautions(n, totals) + spelling

    def _few(self, counts: Counter[str]) -> Counter[str]:
        if len(counts) > MOST_LABELS:
            raise InputError(
                f"{self.call} gave more than {MOST_LABELS:,} different texts, such as "
                f"{quoted(next(iter(counts)))}. Return the kind of result, True or False, or a "
                "number that is not in quotes."
            )
        return counts


@dataclass(frozen=True, eq=False)
class Mean(Trial, Averaging):
    """A function that gives a number. A run's experiment holds that run's distribution."""

    distribution: Distribution | None = None

    @property
    def title(self) -> str:
        return f"What {self.name} gives, and its mean"

    def axis_label(self, name: str) -> str:
        return "Mean"

    def summaries(self, outcomes: Array, ends: Sequence[int]) -> Iterator[Any]:
        so_far: Distribution | None = None
        for start, end in pairwise([0, *ends]):
            more = Distribution.of(outcomes[start:end], so_far.width if so_far else 0.0)
            so_far = so_far.joined(more) if so_far else more
            yield self.tally(outcomes[:end]), so_far

    def tally(self, outcomes: Array) -> Array:
        return moments.tally(outcomes[:, None])

    def join(self, earlier: Any, later: Any) -> tuple[Array, Distribution]:
        return moments.add(earlier[0], later[0]), earlier[1].joined(later[1])

    def as_recorded(self, trail: Trail) -> tuple["Trial", Trail]:
        last = trail[-1][1]
        recorded = replace(
            self, printed=last.printed, afresh=last.afresh, distribution=last.totals[1]
        )
        return recorded, tuple((size, tally.totals[0]) for size, tally in trail)

    def cautions(self, n: int, totals: Array) -> list[str]:
        # Huge results on both sides cancel in the skewness, so that alone would miss them.
        share = self.distribution.share_of_farthest() if self.distribution else 0.0
        heavy = n >= HEAVY_FROM and share > HEAVY_SHARE and not Averaging.cautions(self, n, totals)
        doubt = (
            "A few huge results carry this estimate, so do not trust the interval. If more trials "
            "do not settle it, there may be no mean to find."
        )
        return super().cautions(n, totals) + [doubt] * heavy


def _counts(counter: Counter[str], labels: Sequence[str]) -> Array:
    return np.array([counter.get(label, 0) for label in labels], np.int64)


def _reading_order(label: str) -> tuple[str, str]:
    """Sorts "2 heads" before "10 heads"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(30), label.casefold()), label
