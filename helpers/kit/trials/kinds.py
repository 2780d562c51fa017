"""The experiment that a run of a plain function records, for each kind of result."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from helpers.kit.engine import intervals, moments
from helpers.kit.engine.experiment import Array, Averaging, Counting, Experiment
from helpers.kit.inputs import quoted
from helpers.kit.trials.distribution import Distribution, Tail
from helpers.kit.trials.known import SHARES, Known, Spread
from helpers.kit.trials.results import Kind
from helpers.kit.trials.totals import MOST_RESULTS, MOST_STEPS, Numbers, Totals

if TYPE_CHECKING:
    import pandas as pd

HEAVY_FROM, HEAVY_SHARE = 1000, 0.15
"""From this many results on, one of them seldom makes this share of an ordinary variance."""


@dataclass(frozen=True, eq=False)
class Results(Experiment):
    """A trial, with what it gave in one run. What is estimated depends on that."""

    trial: Experiment
    name: str
    condition: str
    """The name of given, or ""."""
    tail: Tail
    known: Known
    notes: Sequence[str]
    seen: Mapping[int, Totals]
    """At each size in the run's history."""

    heading: ClassVar[str]
    """The title, with {} for the name."""

    @property
    def last(self) -> Totals:
        """The totals of the whole run."""
        return self.seen[max(self.seen)]

    @property
    def description(self) -> str:
        return self.trial.description + " · each trial starts afresh" * self.last.afresh

    @property
    def title(self) -> str:
        return self.heading.format(self.name) + self.given

    @property
    def given(self) -> str:
        """The end of a title."""
        return f", given {self.condition}" * bool(self.condition)

    @cached_property
    def places(self) -> dict[str, tuple[str, str | None]]:
        """For each quantity, its column and, if that holds text, its label."""
        places: dict[str, tuple[str, str | None]] = {}
        for column, kind in self.last.form.columns.items() if self.last.form else ():
            if kind != "text":
                places[column] = column, None
                continue
            # Those with exact values come first, so that they have the same columns in every run.
            prefix = f"{column}: " * isinstance(self, Parts)
            known = [k.removeprefix(prefix) for k in self.known.values if k.startswith(prefix)]
            labels = [*known, *sorted(self.last.columns[column], key=_reading_order)]
            places |= {prefix + label: (column, label) for label in labels}
        return places

    @property
    def quantities(self) -> Sequence[str]:
        return [*self.places, *filter(None, [self.tail.name])] if self.places else [self.name]

    def title_for(self, names: Sequence[str]) -> str:
        return self.title

    def exact(self) -> list[float] | None:
        known = self.known.values
        return [known.get(name, np.nan) for name in self.quantities] if known else None

    def kept(self, sizes: Array) -> Array:
        return np.array([self.seen[size].kept for size in sizes])

    def size_in_words(self, n: int) -> str:
        return f"{self.last.kept:,} kept of " * bool(self.condition) + super().size_in_words(n)

    def cautions(self, n: int, totals: Array) -> list[str]:
        doubts = super().cautions(self.last.kept, totals)
        unit = " kept trial" if self.condition else " trial"
        return [*self.notes, *(re.sub(r"(?<=\d) trial", unit, doubt) for doubt in doubts)]

    def totals_of(self, totals: Totals) -> Array:
        """Some totals as the array that estimate() reads."""
        return np.array(self._each(totals))

    def first(self, column: str) -> Array:
        """The first results in one column."""
        pieces = [store[column][:count] for store, count in self.last.rows.pieces]
        return np.concatenate(pieces)[:MOST_RESULTS]

    def results(self) -> pd.Series | pd.DataFrame:
        import pandas as pd

        columns = {name: _whole_if_so(self.first(name)) for name in self.last.columns}
        if isinstance(self, Parts):
            return pd.DataFrame(columns)
        return pd.Series(columns.get(self.name, np.empty(0)), name=self.name)

    def _each(self, totals: Totals) -> list[Any]:
        """For each quantity, a count or Numbers."""
        if not totals.kept:
            return [0] * len(self.quantities)
        found = [(totals.columns[column], label) for column, label in self.places.values()]
        each = [total if label is None else total[label] for total, label in found]
        return each + [totals.in_tail] * bool(self.tail.name)


class Chance(Results, Counting):
    """A function that gives True or False. The quantity is the probability of True."""

    heading = "How often {} gives True"

    def estimate(self, sizes: Array, totals: Array) -> intervals.Estimate:
        return super().estimate(self.kept(sizes), totals)


class NoneKept(Chance):
    """A run in which the condition never held, so that not even the kind of result is known."""

    @property
    def title(self) -> str:
        return f"No trial was kept: {self.condition} was never True"

    def cautions(self, n: int, totals: Array) -> list[str]:
        advice = "so there is nothing to estimate. Try more trials, or check the condition."
        return [*self.notes, f"{self.title}, {advice}"]


class Labels(Chance):
    """A function that gives text. The quantities are the labels seen in the run."""

    heading = "How often {} gives each result"

    def cautions(self, n: int, totals: Array) -> list[str]:
        cautions, counts = super().cautions(n, totals), self.last.columns[self.name]
        for label, chance in self.known.values.items():
            if not counts[label] and chance * self.last.kept > 10:
                doubt = f"{quoted(label)} has an exact value but never came up."
                return [*cautions, f"{doubt} Is it spelled as {self.name} spells it?"]
        return cautions


class Mixture(Results, Averaging):
    """Means, with any probabilities beside them. Those use only the moments' sum and count."""

    @cached_property
    def are_shares(self) -> Array:
        """Which quantities are probabilities."""
        return np.array([not isinstance(total, Numbers) for total in self._each(self.last)])

    def totals_of(self, totals: Totals) -> Array:
        rows = [
            each.moments[:, 0] if isinstance(each, Numbers) else [each, 0, 0, totals.kept, 0, 0, 0]
            for each in self._each(totals)
        ]
        return np.array(rows, float).T

    def estimate(self, sizes: Array, totals: Array) -> intervals.Estimate:
        with np.errstate(invalid="ignore", divide="ignore"):
            curves = np.array(moments.estimate(totals.swapaxes(0, 1)))
        shares = totals[:, :, self.are_shares]
        curves[:, :, self.are_shares] = intervals.proportion(shares[:, 0], shares[:, 3])
        return intervals.Estimate(*curves)

    def counts(self, totals: Array) -> Array | None:
        return np.where(self.are_shares, totals[0], np.nan) if self.are_shares.any() else None

    def known_skewness(self) -> dict[str, float]:
        # The interval of a probability needs no caution, and this is how to be spared one.
        shares = zip(self.quantities, self.are_shares, strict=True)
        return {name: np.nan for name, is_share in shares if is_share}

    def axis_label(self, name: str) -> str:
        return "Probability" if name in self.known_skewness() else "Mean"

    def cautions(self, n: int, totals: Array) -> list[str]:
        # Huge results on both sides cancel in the skewness, so that alone would miss them.
        numbers = [each for each in self.last.columns.values() if isinstance(each, Numbers)]
        share = max((each.distribution.share_of_farthest() for each in numbers), default=0)
        cautions = super().cautions(n, totals)
        if self.last.kept >= HEAVY_FROM and share > HEAVY_SHARE and cautions == list(self.notes):
            cautions.append(
                "A few huge results carry this estimate, so do not trust the interval. If more "
                "trials do not settle it, there may be no mean to find."
            )
        return cautions


class Mean(Mixture):
    """A function that gives a number. The quantities are its mean, and the chance of any tail."""

    heading = "What {} gives, and its mean"
    what: ClassVar[str] = "results"

    @property
    def measure(self) -> str:  # type: ignore[override]
        return "Estimate" if self.tail.name else "Mean"

    @property
    def distribution(self) -> Distribution:
        """How often each number came up."""
        numbers: Numbers = self.last.columns[self.quantities[0]]
        return numbers.distribution

    @cached_property
    def spread(self) -> Spread:
        """The standard deviation of all the results, and the quantiles of the first ones."""
        name = self.quantities[0]
        deviation = moments.deviation(self.last.columns[name].moments).item()
        # Whole results are not interpolated: no two dice add up to 11.52.
        method: Any = "averaged_inverted_cdf" if self.distribution.whole else "linear"
        return Spread(deviation, *np.quantile(self.first(name), SHARES, method=method).tolist())


class Paths(Mean):
    """A function that gives a list of numbers. What is estimated is about the last of them."""

    heading, what = "Where {} goes", "last values"

    def paths(self, room: int = MOST_STEPS) -> Array:
        """As many of the first paths as make so many numbers, in rows that nan fills out."""
        stored = chain.from_iterable(store[:count] for store, count in self.last.paths.pieces)
        paths = list(islice(stored, MOST_RESULTS))
        lengths = np.array([len(path) for path in paths])
        fit = np.maximum.accumulate(lengths) * np.arange(1, len(paths) + 1) <= room
        lengths = lengths[: max(fit.sum(), 1)]
        table = np.full((len(lengths), lengths.max()), np.nan)
        table[np.arange(lengths.max()) < lengths[:, None]] = np.concatenate(paths[: len(lengths)])
        return table

    def results(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.paths(), copy=False).rename_axis(columns="step")


class Parts(Mixture):
    """A function that gives a tuple or a dict. Each part is estimated as it would be alone."""

    heading, measure = "Each part of what {} gives", "Estimate"

    def axis_label(self, name: str) -> str:
        return f"{super().axis_label(name)} of {name}"

    @property
    def correlation(self) -> float:
        """Of two parts, with True as 1. It is nan for text, or for a part that has not varied."""
        last = self.last
        if len(last.columns) != 2 or len(self.places) != 2 or last.kept < 2:
            return np.nan
        squares = [
            moments.deviation(total.moments).item() ** 2 * (last.kept - 1)
            if isinstance(total, Numbers)
            else total * (1 - total / last.kept)
            for total in self._each(last)
        ]
        return last.products / np.sqrt(squares).prod() if all(squares) else np.nan


KINDS: dict[Kind | None, type[Results]] = {
    None: NoneKept,
    "True or False": Chance,
    "text": Labels,
    "a number": Mean,
    "a path": Paths,
    "a tuple": Parts,
    "a dict": Parts,
}


def _whole_if_so(values: Array) -> Array:
    is_whole = values.dtype == float and np.abs(values).max() < 2**53 and not (values % 1).any()
    return values.astype(np.int64) if is_whole else values


def _reading_order(label: str) -> tuple[str, str]:
    """Sorts "2 heads" before "10 heads"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(30), label.casefold()), label
