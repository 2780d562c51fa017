"""The integration lesson's panels."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from helpers.engine import sampling
from helpers.engine.many_runs import growing, seeds_for
from helpers.engine.run import Run
from helpers.inputs import InputError
from helpers.integration import studies
from helpers.integration.ball import BallDarts
from helpers.integration.curves import Ends, read_end, written
from helpers.integration.darts import hit_or_miss, suggest_y
from helpers.integration.formula import parse
from helpers.integration.menu import MENU, preset
from helpers.integration.plots import contests, many_runs, points
from helpers.integration.plots.report import report
from helpers.integration.results import DartRun
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View, follow, progress_of

__all__ = ["aiming", "ball", "clipped", "darts", "errors", "histogram", "race"]

HISTOGRAM_RUNS, ERROR_RUNS, RACE_RUNS, AIMED_RUNS = 1000, 100, 20, 100
TYPED = "Your formula"


def darts() -> Panel:
    """Choose or type a curve, set the rectangle, and throw up to 100 million darts."""
    menu = controls.menu("Curve", [*MENU, TYPED], width=140)
    boxes = {
        "f": controls.text_box("Formula", "", _checked_formula, width=250),
        "left": _end_box("x", "from"),
        "right": _end_box("x", "to"),
        "floor": _end_box("y", "from"),
        "ceiling": _end_box("y", "to"),
    }
    suggest = controls.button("Suggest a rectangle", tooltip="Choose y to hold the whole curve")
    n, seed = controls.size_slider("Darts", 1000), controls.seed_box(2)

    def fill_in(name: str) -> None:
        formula, x, y, _ = preset(name)
        for box, text in zip(boxes.values(), [formula, *map(written, (*x, *y))], strict=True):
            box.value = text

    def chosen(_: object) -> None:
        if menu.value != TYPED and boxes["f"].value != preset(menu.value).formula:
            with panel.quietly():
                fill_in(menu.value)
            panel.refresh()

    def typed(_: object) -> None:
        names = (name for name in MENU if MENU[name].formula == boxes["f"].value)
        menu.value = next(names, TYPED)

    def fit_rectangle() -> None:
        f, left, right = (boxes[name].read() for name in ("f", "left", "right"))
        boxes["floor"].value, boxes["ceiling"].value = map(written, suggest_y(f, (left, right)))

    def view(f: str, n: int, seed: int, **ends: float) -> Iterator[Progress]:
        x, y = (ends["left"], ends["right"]), (ends["floor"], ends["ceiling"])
        return _throwing(f, x, y, n, seed)

    fill_in(menu.value)
    formula, *ends = boxes.values()
    rows = [[menu, formula, n, seed], [*ends, suggest]]
    panel = Panel("integration-darts", view, {**boxes, "n": n, "seed": seed}, rows=rows)
    menu.observe(chosen, "value")
    formula.observe(typed, "value")
    panel.on(suggest, fit_rectangle)
    return panel


def clipped() -> Panel:
    """Raise and lower the rectangle's ceiling over the parabola."""

    def view(ceiling: int, n: int, seed: int) -> Iterator[Progress]:
        return _throwing("x^2", (0, 2), (0, ceiling), n, seed)

    settings = {
        "ceiling": controls.stepped_slider("Ceiling", [1, 2, 3, 4, 8, 40, 400], 2, width=260),
        "n": controls.size_slider("Darts", 10**6),
        "seed": controls.seed_box(2),
    }
    return Panel("integration-clipped", view, settings)


def histogram() -> Panel:
    """The estimates of a thousand runs."""

    def view(curve: str, n: int, seed: int) -> Iterator[Progress]:
        method, seeds = studies.on_menu(curve), seeds_for(seed, HISTOGRAM_RUNS)
        below: list[int] = []

        def draw(done: int) -> View:
            return View(many_runs.histogram(method, n, seeds[:done], np.array(below[:done])))

        for run_seed in seeds:
            below.append(studies.totals_at(method, [n], run_seed)[0, 0])
            yield progress_of(len(below), len(seeds), "runs", partial(draw, len(below)))

    n = controls.size_slider("Darts in each run", 100, most=50_000)
    settings = {"curve": _curve_menu(), "n": n, "seed": controls.seed_box()}
    return Panel("integration-histogram", view, settings)


def errors() -> Panel:
    """The error of a hundred runs against the number of darts."""

    def draw(runs: list[Run]) -> View:
        return View(many_runs.errors(runs))

    def view(curve: str, n: int, seed: int) -> Iterator[Progress]:
        for runs in growing(studies.on_menu(curve), n, seed=seed, count=ERROR_RUNS):
            yield progress_of(len(runs), ERROR_RUNS, "runs", partial(draw, runs))

    n = controls.size_slider("Darts in each run", 100_000, least=1000, most=10**7)
    settings = {"curve": _curve_menu(), "n": n, "seed": controls.seed_box()}
    return Panel("integration-errors", view, settings)


def race() -> Panel:
    """Six methods on one plot, each with the slope of its error."""

    def draw(result: studies.Race, names: list[str]) -> View:
        return View(contests.race(result, names))

    def view(curve: str, seed: int, show: list[str]) -> Iterator[Progress]:
        if not show:
            raise InputError("Switch on at least one method, such as hit-or-miss.")
        return (
            progress_of(result.runs, RACE_RUNS, "runs", partial(draw, result, show))
            for result in studies.race(curve, seed=seed, runs=RACE_RUNS)
        )

    settings = {
        "curve": _curve_menu("Bell curve"),
        "seed": controls.seed_box(),
        "show": controls.Chips(studies.RACERS),
    }
    return Panel("integration-race", view, settings)


def aiming() -> Panel:
    """Aim points at the narrow spike, well or badly."""
    spike = studies.on_menu("Narrow spike")

    def view(centre: float, spread: float, seed: int) -> View:
        seeds = seeds_for(seed, AIMED_RUNS)
        return View(contests.aiming(spike, studies.Aim(centre, spread), 1000, seeds))

    spreads = [0.002, 0.005, 0.007, 0.01, 0.02, 0.05, 0.1, 0.2]
    settings = {
        "centre": controls.slider("Centre", 0.7, 0.6, 0.8, 0.01, width=280),
        "spread": controls.stepped_slider("Spread", spreads, 0.02),
        "seed": controls.seed_box(),
    }
    return Panel("integration-aiming", view, settings)


def ball() -> Panel:
    """The volume of a ball in 2 to 14 dimensions, by darts and by a grid."""

    def view(n: int, seed: int) -> Iterator[Progress]:
        runs = sampling.runs(BallDarts(), n, seed=seed)
        return follow(runs, n, lambda run: View(contests.ball(run)))

    n = controls.size_slider("Points", 10**6, least=20_000)
    return Panel("integration-ball", view, {"n": n, "seed": controls.seed_box()})


def _throwing(f: str, x: Ends, y: Ends, n: int, seed: int) -> Iterator[Progress]:
    method = hit_or_miss(f, x, y)

    def draw(plain: Run) -> View:
        run = DartRun(method, seed, plain.totals, plain.trail)
        return View(points.board(run, upto=n), report(run), run.warning)

    return follow(sampling.runs(method, n, seed=seed), n, draw)


def _checked_formula(text: str) -> str:
    parse(text)
    return text


def _end_box(axis: str, end: str) -> Any:
    return controls.text_box(f"{axis} {end}", "", partial(read_end, name=axis), width=90)


def _curve_menu(first: str | None = None) -> Any:
    return controls.menu("Curve", list(MENU), first, width=140)
