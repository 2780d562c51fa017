"""The numbers of a run: its result, and the story of how it got there."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from helpers.kit.engine.experiment import Array, Experiment
from helpers.kit.engine.intervals import Estimate

# pandas is imported on first use, so that a worker process starts without it.
if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    """The outcome of repeating an experiment n times from one seed."""

    experiment: Experiment
    seed: int
    totals: Array
    trail: tuple[tuple[int, Array], ...]
    """Growing sample sizes, each with the totals at that size."""

    @property
    def n(self) -> int:
        """The sample size."""
        return self.trail[-1][0]

    @property
    def kept(self) -> int:
        """How many of the trials met the condition. Without one, that is all of them."""
        return int(self.experiment.kept(self.sizes[-1:])[0])

    @cached_property
    def results(self) -> pd.Series | pd.DataFrame:
        """What a plain function gave in the first 100,000 trials that were kept."""
        return self.experiment.results()

    @property
    def caption(self) -> str:
        """The rules, sample size and seed, in one line."""
        size = self.experiment.size_in_words(self.n)
        return f"{self.experiment.description} · {size} · seed {self.seed}"

    @property
    def notes(self) -> list[str]:
        """Whatever else a reader of the estimates should be told."""
        return self.experiment.cautions(self.n, self.totals)

    @cached_property
    def sizes(self) -> Array:
        """The sample sizes in the history."""
        return np.array([size for size, _ in self.trail], np.int64)

    @cached_property
    def curves(self) -> Estimate:
        """The history as arrays: a row per sample size, a column per quantity."""
        return self.experiment.estimate(self.sizes, np.array([kept for _, kept in self.trail]))

    @property
    def table(self) -> pd.DataFrame:
        """A row per quantity: estimate, low and high, with count and exact where they exist."""
        import pandas as pd

        columns = {
            "count": self.experiment.counts(self.totals),
            **{name: curve[-1] for name, curve in self.curves._asdict().items()},
            **self.experiment.exact_columns(),
        }
        table = pd.DataFrame(
            {name: column for name, column in columns.items() if column is not None},
            index=list(self.experiment.quantities),
        )
        return table.rename_axis(columns=self.experiment.description)

    @property
    def history(self) -> pd.DataFrame:
        """A row per sample size and quantity: n, quantity, estimate, low and high."""
        import pandas as pd

        quantities = list(self.experiment.quantities)
        return pd.DataFrame(
            {
                "n": np.repeat(self.sizes, len(quantities)),
                "quantity": quantities * len(self.sizes),
                **{name: curve.ravel() for name, curve in self.curves._asdict().items()},
            }
        )
