"""A run: a record that can plot, save and show itself.

Plots and tables know only the Record, and are imported on first use, so that a worker process
starts without matplotlib.
"""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from helpers.engine.kinds import Mean
from helpers.engine.record import Record

if TYPE_CHECKING:
    from helpers.display.convergence import Axes, ConvergencePlot, Quantities
    from helpers.display.picture import Picture


class Run(Record):
    """What every simulation returns."""

    @overload
    def plot(self, quantities: Quantities = None, *, ax: Axes, **look: Any) -> Axes: ...
    @overload
    def plot(self, quantities: Quantities = None, **look: Any) -> Picture: ...
    def plot(
        self,
        quantities: Quantities = None,
        *,
        title: str | None = None,
        text_scale: float = 1,
        size: tuple[float, float] | None = None,
        grey: bool = False,
        ax: Axes | None = None,
        **others: Any,
    ) -> Picture | Axes:
        """The convergence plot, of all quantities or of those named.

        size is in inches. With ax, it is drawn on those matplotlib axes, which are returned.

        >>> from helpers import poker
        >>> poker.simulate(1000, seed=1).plot("Flush", title="Week 3", size=(4, 3)).title
        'Week 3'
        """
        from helpers.display.look import plot_look

        look = plot_look(title, text_scale, size, grey, others)
        if ax is not None:
            return self._plotter().draw_into(ax, self, quantities, look)
        picture = self._plotter().draw(self, quantities)
        return picture.restyled(**look._asdict()) if look.changes else picture

    def save(self, path: str | PathLike[str], quantities: Quantities = None, **look: Any) -> Path:
        """Write the convergence plot as .png, .svg, .pdf or an animated .gif, or its data as .csv.

        The keywords are title, text_scale, size and grey, as for plot(), and dpi.
        """
        return self.plot(quantities).save(path, **look)

    def _plotter(self) -> ConvergencePlot:
        from helpers.display.convergence import ConvergencePlot
        from helpers.display.outcomes import draw_outcomes

        return ConvergencePlot(beside=draw_outcomes if isinstance(self.experiment, Mean) else None)

    def __repr__(self) -> str:
        return f"<Run: {self.caption}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from helpers.display.tables import run_table

        return run_table(self)._repr_mimebundle_()
