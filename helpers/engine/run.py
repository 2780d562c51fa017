"""A run: a record that can plot, save and show itself.

Plots and tables know only the Record, and are imported on first use, so that a worker process
starts without matplotlib.
"""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from helpers.engine.record import Record

if TYPE_CHECKING:
    from helpers.display.picture import Picture


class Run(Record):
    """What every simulation returns."""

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
