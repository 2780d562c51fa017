"""The convergence panel, which every lesson and explore() share."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from traitlets import validate

from helpers.display.tables import run_table
from helpers.kit.engine.experiment import Experiment
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.figures.convergence import MOST_LINES, chosen
from helpers.kit.figures.outcomes import RunPlot, views_of
from helpers.kit.inputs import InputError
from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import View, Work, follow

KEPT_EXPERIMENTS = 4
"""So that trying another seed or rule, and coming back, costs nothing."""

OtherView: TypeAlias = Callable[..., Work]
"""Is given the size, the seed and a dict of the choices, and then the extras by name."""


class LabelChips(controls.Chips):
    """Buttons for labels, which are not known until they come up.

    So the value is in words that cover any label: "all", "all but 'a', 'b'" or "'a', 'b'".
    """

    def __init__(self, run: Record) -> None:
        super().__init__(chosen(run, None))
        self.value = "all"

    @validate("value")
    def _in_words(self, proposal: Any) -> Any:
        return proposal.value if isinstance(proposal.value, str) else self.accept(proposal.value)

    def chosen_of(self, run: Record, words: str) -> list[str] | None:
        """Add the run's labels to the buttons, and give those that are on, or None for all."""
        usual = chosen(run, None) if run.kept else []
        self.names = list(dict.fromkeys([*self.names, *usual]))[:MOST_LINES]
        offered = usual if words.startswith("all") else run.experiment.quantities
        names = [name for name in offered if _is_on(name, words)]
        if usual and not names:
            raise InputError(f"Switch on a result that has come up, such as {usual[0]}.")
        return None if names == usual else names or None

    @property
    def setting(self) -> list[str]:
        return [name for name in self.names if _is_on(name, self.value)]

    def accept(self, setting: Any) -> Any:
        names = [
            str(name) for name in (setting if isinstance(setting, list | tuple) else [setting])
        ]
        return "all" if names in (["all"], self.names) else ", ".join(map(repr, names))

    def hear(self, sent: list[str]) -> None:
        off = ", ".join(repr(name) for name in self.names if name not in sent)
        self.value = f"all but {off}" if off else "all"

    def words(self) -> str:
        return str(self.value)

    def recall(self, words: str) -> None:
        self.value = words

    def details(self) -> dict[str, Any]:
        return {"names": self.names, "value": self.setting}


def _is_on(name: str, words: str) -> bool:
    return (repr(name) in words) != words.startswith("all")


def convergence_panel(
    name: str,
    experiment: Callable[..., Experiment],
    size: controls.Control,
    choices: Mapping[str, controls.Control],
    *,
    show: Sequence[str] = (),
    labels: LabelChips | None = None,
    pictures: Sequence[str] = ("convergence",),
    views: Mapping[str, OtherView] = {},
    kept: Callable[[Experiment, int], KeptRun] | None = None,
    extras: Mapping[str, controls.Control] = {},
    **options: Any,
) -> Panel:
    """A size slider, a seed and some choices, over the plot and table of experiment(**choices).

    show names the quantities that get an on/off button; labels gives one to each as it comes up.
    A menu offers the pictures of the run and the other views, and extras are controls that only
    those views read. The other options are those of Panel.
    """
    kept_run = kept or lru_cache(KEPT_EXPERIMENTS)(KeptRun)
    plot, chips_name = RunPlot(), "lines" if "show" in choices else "show"

    def convergence(n: int, seed: int, rules: dict[str, Any], shown: Any, picture: str) -> Work:
        trials = experiment(**rules)
        names = [name for name in trials.quantities if name in shown] if show else None
        if names == []:
            example = trials.quantities[-2]
            raise InputError(f"Switch on something that these rules can give, such as {example}.")

        def draw(run: Record) -> View:
            lines = labels.chosen_of(run, shown) if labels else names
            view = picture if picture in views_of(run) else None
            return View(plot.draw(run, lines, view, upto=n), run_table(run, lines))

        return follow(kept_run(trials, seed).runs(n), n, draw)

    def view(n: int, seed: int, **values: Any) -> Work:
        rules, other = {name: values[name] for name in choices}, views.get(values.get("view", ""))
        for extra in extras.values():
            extra.hidden = other is None
        if labels:
            labels.hidden = other is not None
        if other:
            return other(n, seed, rules, **{name: values[name] for name in extras})
        return convergence(n, seed, rules, values.get(chips_name, ()), values.get("view", ""))

    top = {"n": size, "seed": controls.seed_box()}
    if len(menu := [*pictures, *views]) > 1:
        top["view"] = controls.menu("View", menu, width=160)
    chips = {chips_name: labels or controls.Chips(show)} if show or labels else {}
    every = {**top, **extras, **choices}
    return Panel(name, view, every | chips, rows=[[*every.values()], [*chips.values()]], **options)
