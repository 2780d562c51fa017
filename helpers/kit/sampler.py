"""The sampler: repeat any experiment n times, here or on workers, and get a run.

Plots and tables know only the Record, and are imported on first use, so that a worker process
starts without matplotlib.
"""

from __future__ import annotations

from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from helpers.kit.engine.chunks import share_out
from helpers.kit.engine.experiment import Experiment
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.inputs import Number, sample_size

if TYPE_CHECKING:
    from helpers.kit.figures.convergence import Axes, Quantities
    from helpers.kit.figures.picture import Picture


class Run(Record):
    """What every simulation returns: a record that can plot, save and show itself."""

    @classmethod
    def of(cls, record: Record) -> Self:
        """The run that has these numbers."""
        return cls(record.experiment, record.seed, record.totals, record.trail)

    @overload
    def plot(self, quantities: Quantities = None, *, ax: Axes, **look: Any) -> Axes: ...
    @overload
    def plot(self, quantities: Quantities = None, **look: Any) -> Picture: ...
    def plot(
        self,
        quantities: Quantities = None,
        *,
        view: str | None = None,
        title: str | None = None,
        text_scale: float = 1,
        size: tuple[float, float] | None = None,
        grey: bool = False,
        ax: Axes | None = None,
        **others: Any,
    ) -> Picture | Axes:
        """The run's picture, of all quantities or of those named.

        view is "convergence" or "distribution". size is in inches.
        With ax, it is drawn on those matplotlib axes, which are returned.

        >>> from helpers import poker
        >>> poker.simulate(1000, seed=1).plot("Flush", title="Week 3", size=(4, 3)).title
        'Week 3'
        """
        from helpers.kit.figures.look import plot_look
        from helpers.kit.figures.outcomes import RunPlot

        look = plot_look(title, text_scale, size, grey, others)
        if ax is not None:
            return RunPlot().draw_into(ax, self, quantities, view, look)
        picture = RunPlot().draw(self, quantities, view)
        return picture.restyled(**look._asdict()) if look.changes else picture

    def save(self, path: str | PathLike[str], quantities: Quantities = None, **look: Any) -> Path:
        """Write the picture as .png, .svg, .pdf or an animated .gif, or its data as .csv.

        The keywords are view, title, text_scale, size and grey, as for plot(), and dpi.
        """
        return self.plot(quantities, view=look.pop("view", None)).save(path, **look)

    def __repr__(self) -> str:
        return f"<Run: {self.caption}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from helpers.display.tables import run_table

        return run_table(self)._repr_mimebundle_()


def simulate(
    experiment: Experiment, n: Number, *, seed: int, executor: Executor | None = None
) -> Run:
    """Repeat the experiment n times."""
    n, kept = sample_size(n), KeptRun(experiment, seed, stops=())
    if executor is None:
        sizes = kept.grow(n)
    else:
        sizes = kept.take(share_out(executor, experiment, n, kept.seed))
    return Run.of(kept.at(max(sizes)))
