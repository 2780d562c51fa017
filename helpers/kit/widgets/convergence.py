"""The convergence panel, which every lesson and explore() share."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from helpers.display.tables import run_table
from helpers.kit.engine.experiment import Experiment
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.figures.convergence import ConvergencePlot
from helpers.kit.figures.outcomes import plotter_for
from helpers.kit.inputs import InputError
from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import View, Work, follow

KEPT_EXPERIMENTS = 4
"""So that trying another seed or rule, and coming back, costs nothing."""

OtherView: TypeAlias = Callable[..., Work]
"""Is given the size, the seed and a dict of the choices, and then the extras by name."""


def convergence_panel(
    name: str,
    experiment: Callable[..., Experiment],
    size: controls.Control,
    choices: Mapping[str, controls.Control],
    *,
    show: Sequence[str] = (),
    views: Mapping[str, OtherView] = {},
    kept: Callable[[Experiment, int], KeptRun] | None = None,
    extras: Mapping[str, controls.Control] = {},
    **options: Any,
) -> Panel:
    """A size slider, a seed and some choices, over the plot and table of experiment(**choices).

    show names the quantities that get an on/off button. views are offered in a menu, and extras
    are controls that only they read. The other options are those of Panel.
    """
    kept_run = kept or lru_cache(KEPT_EXPERIMENTS)(KeptRun)
    plots: dict[type, ConvergencePlot] = {}

    def convergence(n: int, seed: int, chosen: dict[str, Any], shown: Sequence[str]) -> Work:
        trials = experiment(**chosen)
        names = [name for name in trials.quantities if name in shown] if show else None
        if names == []:
            example = trials.quantities[-2]
            raise InputError(f"Switch on something that these rules can give, such as {example}.")

        def draw(run: Record) -> View:
            plot = plots.setdefault(type(trials), plotter_for(run))
            return View(plot.draw(run, names, upto=n), run_table(run, names))

        return follow(kept_run(trials, seed).runs(n), n, draw)

    def view(n: int, seed: int, **values: Any) -> Work:
        chosen, other = {name: values[name] for name in choices}, views.get(values.get("view", ""))
        for extra in extras.values():
            extra.hidden = other is None
        if other:
            return other(n, seed, chosen, **{name: values[name] for name in extras})
        return convergence(n, seed, chosen, values.get("show", ()))

    top = {"n": size, "seed": controls.seed_box()}
    if views:
        top["view"] = controls.menu("View", ["convergence", *views], width=160)
    chips = {"show": controls.Chips(show)} if show else {}
    every = {**top, **extras, **choices}
    return Panel(name, view, every | chips, rows=[[*every.values()], [*chips.values()]], **options)
