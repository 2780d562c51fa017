"""The integration lesson's panels. Every control is also a keyword."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np

from helpers.integration import studies
from helpers.integration.ball import BallDarts
from helpers.integration.menu import MENU
from helpers.integration.panels.throwing import clipped, darts
from helpers.integration.plots import RACE_RUNS, contests, many_runs
from helpers.integration.plots.aiming import aims
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun, KeptRuns, seeds_for
from helpers.kit.figures.easel import Easel
from helpers.kit.inputs import InputError
from helpers.kit.widgets import controls
from helpers.kit.widgets.convergence import KEPT_EXPERIMENTS
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, View, follow, follow_all, progress_of

__all__ = ["aiming", "ball", "clipped", "darts", "errors", "histogram", "race"]

HISTOGRAM_RUNS, ERROR_RUNS, AIMED_RUNS = 1000, 100, 100


def histogram(**settings: Any) -> Panel:
    """The estimates of a thousand runs. Keywords: curve, n, seed."""
    easel, kept = Easel(), lru_cache(KEPT_EXPERIMENTS)(studies.KeptHits)

    def view(curve: str, n: int, seed: int) -> Iterator[Progress]:
        method, seeds = studies.on_menu(curve), seeds_for(seed, HISTOGRAM_RUNS)
        below: list[int] = []

        def draw(done: int) -> View:
            return View(many_runs.histogram(method, n, seeds[:done], np.array(below[:done]), easel))

        for count in kept(method, seeds).below(n):
            below.append(count)
            yield progress_of(len(below), len(seeds), "runs", partial(draw, len(below)))

    n = controls.size_slider("Darts in each run", 100, most=50_000)
    row = {"curve": _curve_menu(), "n": n, "seed": controls.seed_box()}
    return Panel("integration-histogram", view, row, settings=settings)


def errors(**settings: Any) -> Panel:
    """The error of a hundred runs against the number of darts. Keywords: curve, n, seed, all_runs.

    With all_runs=False it shows only the first run, and keeps the slope back.
    """
    kept = lru_cache(KEPT_EXPERIMENTS)(KeptRuns)

    def view(curve: str, n: int, seed: int, all_runs: bool) -> Iterator[Progress]:
        def draw(runs: list[Record]) -> View:
            return View(many_runs.errors(runs) if all_runs else many_runs.one_error(runs[0]))

        crowds = kept(studies.on_menu(curve), seed, ERROR_RUNS).runs(n)
        # A line needs two sizes, and the plots start at 10 darts.
        return follow_all((runs if runs and runs[0].n > 10 else [] for runs in crowds), n, draw)

    row = {
        "curve": _curve_menu(),
        "n": controls.size_slider("Darts in each run", 100_000, least=1000, most=10**7),
        "seed": controls.seed_box(),
        "all_runs": controls.tick_box(f"All {ERROR_RUNS} runs", True),
    }
    return Panel("integration-errors", view, row, settings=settings)


def race(**settings: Any) -> Panel:
    """Six methods on one plot, each with the slope of its error. Keywords: curve, seed, show."""

    def draw(result: studies.Race, names: list[str]) -> View:
        return View(contests.race(result, names))

    def view(curve: str, seed: int, show: list[str]) -> Iterator[Progress]:
        if not show:
            with controls.blaming(chips):
                raise InputError("Switch on at least one method, such as hit-or-miss.")
        return (
            progress_of(result.runs, RACE_RUNS, "runs", partial(draw, result, show))
            for result in studies.race(curve, seed=seed, runs=RACE_RUNS)
        )

    chips = controls.Chips(studies.RACERS)
    row = {"curve": _curve_menu("Bell curve"), "seed": controls.seed_box(), "show": chips}
    return Panel("integration-race", view, row, settings=settings)


def aiming(**settings: Any) -> Panel:
    """Aim points at the narrow spike, well or badly. Keywords: centre, spread, seed."""
    easel, spike = Easel(), studies.on_menu("Narrow spike")

    def view(centre: float, spread: float, seed: int) -> View:
        aim, seeds = studies.Aim(centre, spread), seeds_for(seed, AIMED_RUNS)
        return View(aims(spike, aim, 1000, seeds, easel))

    spreads = [0.002, 0.005, 0.007, 0.01, 0.02, 0.05, 0.1, 0.2]
    row = {
        "centre": controls.slider("Centre", 0.7, 0.6, 0.8, 0.01, width=280),
        "spread": controls.stepped_slider("Spread", spreads, 0.02),
        "seed": controls.seed_box(),
    }
    return Panel("integration-aiming", view, row, settings=settings)


def ball(**settings: Any) -> Panel:
    """The volume of a ball in 2 to 14 dimensions, by darts and by a grid. Keywords: n, seed."""
    easel, kept = Easel(), lru_cache(KEPT_EXPERIMENTS)(KeptRun)

    def view(n: int, seed: int) -> Iterator[Progress]:
        runs = kept(BallDarts(), seed).runs(n)
        return follow(runs, n, lambda run: View(contests.ball(run, easel)))

    row = {"n": controls.size_slider("Points", 10**6, least=20_000), "seed": controls.seed_box()}
    return Panel("integration-ball", view, row, settings=settings)


def _curve_menu(first: str | None = None) -> controls.Control:
    return controls.menu("Curve", list(MENU), first, width=140)
