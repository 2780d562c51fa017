"""The convergence panel, which every lesson and explore() share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from helpers.display.convergence import ConvergencePlot
from helpers.display.tables import run_table
from helpers.engine.experiment import Experiment
from helpers.engine.keeping import KeptRun
from helpers.engine.run import Run
from helpers.inputs import InputError
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View, follow

KEPT_EXPERIMENTS = 4
"""So that trying another seed or rule, and coming back, costs nothing."""


def convergence_panel(
    name: str,
    experiment: Callable[..., Experiment],
    size: controls.Control,
    choices: Mapping[str, controls.Control],
    *,
    show: Sequence[str] = (),
    **options: Any,
) -> Panel:
    """A size slider, a seed and some choices, over the plot and table of experiment(**choices).

    show names the quantities that get an on/off button. The other options are those of Panel.
    """
    plot, kept = ConvergencePlot(), lru_cache(KEPT_EXPERIMENTS)(KeptRun)

    def view(n: int, seed: int, show: list[str] | None = None, **chosen: Any) -> Iterator[Progress]:
        trials = experiment(**chosen)
        names = None if show is None else [name for name in trials.quantities if name in show]
        if names == []:
            example = trials.quantities[-2]
            raise InputError(f"Switch on something that these rules can give, such as {example}.")

        def draw(run: Run) -> View:
            return View(plot.draw(run, names, upto=n), run_table(run, names))

        return follow(kept(trials, seed).runs(n), n, draw)

    row = {"n": size, "seed": controls.seed_box(), **choices}
    chips = {"show": controls.Chips(show)} if show else {}
    return Panel(name, view, row | chips, rows=[[*row.values()], [*chips.values()]], **options)
