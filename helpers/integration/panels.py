"""The integration lesson's panels. Every control is also a keyword."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import zip_longest
from typing import Any

import numpy as np

from helpers.display.tables import run_table
from helpers.integration import plots, studies
from helpers.integration._curves import Curve, Span, usable, written
from helpers.integration._curves.reference import MENU
from helpers.integration._fast import HitOrMiss
from helpers.integration._formula import MOST_OFFERED, other_readings, parse
from helpers.integration._formula.tokens import Offer
from helpers.integration._input import read_end, read_span, read_x
from helpers.integration.ball import BallDarts
from helpers.integration.plots import contests
from helpers.integration.plots.contests import RACE_RUNS
from helpers.integration.simulation import DartRun, darts_at
from helpers.kit.engine.experiment import Array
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
YOUR_OWN = "Your own"
CEILINGS = (1, 2, 3, 4, 8, 40, 400)
ENDS = {"x": ("left", "right"), "y": ("floor", "ceiling")}


def darts(**settings: Any) -> Panel:
    """Choose or type a curve, set the rectangle, and throw up to 100 million darts.

    Keywords: curve (a name on the menu), f (a formula), left, right, floor, ceiling, n, seed.
    """
    boxes, board = _CurveBoxes(), _Board()
    suggest = controls.button("Suggest a rectangle", tooltip="Choose y to hold the whole curve")
    n, seed = controls.size_slider("Darts", 1000), controls.seed_box(2)

    def view(f: str, n: int, seed: int, curve: str, **ends: float) -> Iterator[Progress]:
        x, y = boxes.span("x", ends, f), boxes.span("y", ends, f)
        with boxes.blaming_a_gap(f, x):  # Darts can find a gap that the profile missed.
            method = darts_at(f, x, y)
            yield from board.throw(method, n, seed, f"Read as y = {method.curve.name}. ")

    formula, *ends = boxes.by_name.values()
    panel = Panel(
        "integration-darts",
        view,
        {"curve": boxes.menu, **boxes.by_name, "n": n, "seed": seed},
        rows=[[boxes.menu, formula, n], [*ends, suggest, seed], boxes.buttons],
        settings=settings,
    )
    panel.on(suggest, boxes.fit_rectangle)
    for place, button in enumerate(boxes.buttons):
        panel.on(button, partial(boxes.take_offer, place))
    return panel


def clipped(**settings: Any) -> Panel:
    """Raise and lower the rectangle's ceiling over the parabola. Keywords: ceiling, n, seed."""
    board = _Board()

    def view(ceiling: float, n: int, seed: int) -> Iterator[Progress]:
        return board.throw(darts_at("x^2", (0, 2), (0, ceiling)), n, seed)

    row = {
        "ceiling": controls.stepped_slider("Ceiling", CEILINGS, 2, width=260),
        "n": controls.size_slider("Darts", 10**6),
        "seed": controls.seed_box(2),
    }
    return Panel("integration-clipped", view, row, settings=settings)


def histogram(**settings: Any) -> Panel:
    """The estimates of a thousand runs. Keywords: curve, n, seed."""
    easel, kept = Easel(), lru_cache(2 * HISTOGRAM_RUNS)(KeptRun)

    def view(curve: str, n: int, seed: int) -> Iterator[Progress]:
        method, seeds = studies.on_menu(curve), seeds_for(seed, HISTOGRAM_RUNS)
        below: list[int] = []

        def draw(done: int) -> View:
            return View(plots.histogram(method, n, seeds[:done], np.array(below[:done]), easel))

        for each in seeds:
            *_, run = kept(method, each, marks=()).runs(n)
            below.append(run.totals[0])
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
        method = studies.on_menu(curve)
        # A line needs two sizes, and the plots start at 10 darts.
        growing = kept(method, seed, ERROR_RUNS).runs(n)
        crowds = (runs if runs and runs[0].n > 10 else [] for runs in growing)
        return follow_all(crowds, n, lambda runs: View(plots.errors(method, runs, all_runs)))

    row = {
        "curve": _curve_menu(),
        "n": controls.size_slider("Darts in each run", 100_000, least=1000, most=10**7),
        "seed": controls.seed_box(),
        "all_runs": controls.tick_box(f"All {ERROR_RUNS} runs", True),
    }
    return Panel("integration-errors", view, row, settings=settings)


def race(**settings: Any) -> Panel:
    """Six methods on one plot, each with the slope of its error. Keywords: curve, seed, show."""

    def view(curve: str, seed: int, show: list[str]) -> Iterator[Progress]:
        def draw(runs: int, errors: dict[str, Array]) -> View:
            shown = {name: errors[name] for name in show}
            return View(contests.draw_race(curve, seed, runs, shown))

        if not show:
            with controls.blaming(chips):
                raise InputError("Switch on at least one method, such as hit-or-miss.")
        for runs, errors in enumerate(studies.race(curve, seeds_for(seed, RACE_RUNS)), start=1):
            yield progress_of(runs, RACE_RUNS, "runs", partial(draw, runs, errors))

    chips = controls.Chips(studies.RACERS)
    row = {"curve": _curve_menu("Bell curve"), "seed": controls.seed_box(), "show": chips}
    return Panel("integration-race", view, row, settings=settings)


def aiming(**settings: Any) -> Panel:
    """Aim points at the narrow spike, well or badly. Keywords: centre, spread, seed."""
    easel, spike = Easel(), studies.on_menu("Narrow spike")

    def view(centre: float, spread: float, seed: int) -> View:
        aim, seeds = studies.Aim(centre, spread), seeds_for(seed, AIMED_RUNS)
        return View(contests.aims(spike, aim, 1000, seeds, easel))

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


class _Board:
    """A panel's picture, and the runs that it has made."""

    def __init__(self) -> None:
        self._easel, self._kept = Easel(), lru_cache(2 * len(CEILINGS))(KeptRun)

    def throw(self, method: HitOrMiss, n: int, seed: int, remark: str = "") -> Iterator[Progress]:
        """Work towards n darts."""

        def draw(plain: Record) -> View:
            run = DartRun.of(plain)
            note = (remark + run.warning).strip()
            return View(plots.draw_board(run, self._easel, upto=n), run_table(run), note)

        return follow(self._kept(method, seed).runs(n), n, draw)


class _CurveBoxes:
    """The formula and the rectangle, with a menu that names a preset only while they match it."""

    def __init__(self) -> None:
        self.menu = controls.menu("Curve", [*MENU, YOUR_OWN], width=140)
        self.by_name = {"f": controls.text_box("Formula", "", _checked_formula, width=250)}
        for axis, names in ENDS.items():
            for name, word in zip(names, ("from", "to"), strict=True):
                # An infinite x is left for read_x() to refuse, since its advice needs the formula.
                reader = partial(read_end, name=axis, endless=axis == "x")
                self.by_name[name] = controls.text_box(f"{axis} {word}", "", reader, width=90)
        self._oldest_first = list(self.by_name)
        self.buttons = [controls.button("", decides=True) for _ in range(MOST_OFFERED)]
        self._fill_in()
        self._show_offers()
        self.menu.observe(self._fill_in, "value")
        for name, box in self.by_name.items():
            box.observe(partial(self._edited, name), "value")

    def span(self, axis: str, ends: dict[str, float], f: str) -> Span:
        """Read x or y. If its two ends do not go together, the newer one is blamed."""
        newer = max(ENDS[axis], key=self._oldest_first.index)
        with controls.blaming(self.by_name[newer]):
            both = [ends[name] for name in ENDS[axis]]
            return read_x(f, both) if axis == "x" else read_span(both, axis)

    @contextmanager
    def blaming_a_gap(self, f: str, x: Span) -> Iterator[None]:
        """Where a curve has no value, blame the end that reaches too far, or else the formula."""
        try:
            yield
        except InputError:
            xs = x.low + x.length * np.linspace(1e-9, 1 - 1e-9, 1001)
            has_value = usable(Curve(f, parse(f), x).raw(xs))
            too_far = [name for name, i in [("left", 0), ("right", -1)] if not has_value[i]]
            with controls.blaming(self.by_name[too_far[0] if too_far and has_value.any() else "f"]):
                raise

    def fit_rectangle(self) -> None:
        """Choose the floor and the ceiling."""
        f = self.by_name["f"].read()
        x = self.span("x", {name: self.by_name[name].read() for name in ENDS["x"]}, f)
        with self.blaming_a_gap(f, x):
            y = darts_at(f, x).y
        self.by_name["floor"].value, self.by_name["ceiling"].value = map(written, y)

    def take_offer(self, place: int) -> None:
        """Put what a button offers into the boxes. New ends need a new floor and ceiling too."""
        f, x = self._offers[place]
        for name, text in zip(("f", *ENDS["x"]), (f, *x), strict=False):
            self.by_name[name].value = text
        if x:
            self.fit_rectangle()

    def _show_offers(self) -> None:
        f, *x = (self.by_name[name].value for name in ("f", *ENDS["x"]))
        try:
            self._offers, wording = [*map(Offer, other_readings(f))], "Use {} instead"
            read_x(f, x)
        except InputError as error:
            self._offers, wording = getattr(error, "offers", []), "Use {}"
        for button, offer in zip_longest(self.buttons, self._offers):
            button.label, button.hidden = wording.format(offer) if offer else "", not offer

    def _preset(self) -> dict[str, Any]:
        if self.menu.value == YOUR_OWN:
            return {}
        formula, x, y, _ = MENU[self.menu.value]
        return dict(zip(self.by_name, [formula, *x, *y], strict=True))

    def _fill_in(self, _: object = None) -> None:
        for name, value in self._preset().items():
            self.by_name[name].value = value if name == "f" else written(value)

    def _edited(self, name: str, _: object) -> None:
        self._oldest_first.sort(key=name.__eq__)
        self._show_offers()
        with suppress(InputError):
            if self.by_name[name].read() == self._preset().get(name):
                return
        self.menu.value = YOUR_OWN


def _checked_formula(text: str) -> str:
    parse(text)
    return text
