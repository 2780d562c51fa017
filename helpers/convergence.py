"""A run: the result of a simulation, and the story of how it got there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.experiment import Array, Experiment
from helpers.intervals import Estimate

# pandas and matplotlib are imported on first use, so that a worker process starts without them.
if TYPE_CHECKING:
    import pandas as pd

    from helpers.display.picture import Picture


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The outcome of repeating an experiment n times from one seed."""

    experiment: Experiment
    seed: int
    totals: Array
    trail: tuple[tuple[int, Array], ...]
    """Growing sample sizes, each with the tracked totals at that size."""

    @property
    def n(self) -> int:
        """The sample size."""
        return self.trail[-1][0]

    @property
    def caption(self) -> str:
        """The rules, sample size and seed, in one line."""
        return f"{self.experiment.rules} · {self.n:,} {self.experiment.unit} · seed {self.seed}"

    @property
    def notes(self) -> list[str]:
        """Whatever else a reader of the estimates should be told."""
        return []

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
            "exact": self.experiment.exact(),
        }
        table = pd.DataFrame(
            {name: column for name, column in columns.items() if column is not None},
            index=list(self.experiment.quantities),
        )
        return table.rename_axis(columns=self.experiment.rules)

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

    def plot(self, quantities: str | Sequence[str] | None = None) -> Picture:
        """The convergence plot, of all quantities or of those named."""
        from helpers.display.convergence import ConvergencePlot

        return ConvergencePlot().draw(self, quantities)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the convergence plot as .png, .svg or .pdf, or the history as .csv."""
        return self.plot().save(path)

    def __repr__(self) -> str:
        return f"<Run: {self.caption}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from helpers.display.tables import run_table

        return run_table(self)._repr_mimebundle_()
