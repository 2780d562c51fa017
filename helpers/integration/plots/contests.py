"""Pictures that set one method against another."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.patches import Rectangle

from helpers.integration import studies
from helpers.integration._curves.reference import MENU
from helpers.integration._fast import HitOrMiss
from helpers.integration._fast.averages import REPLICATES, MeanValue, Sobol, Stratified
from helpers.integration.ball import DIMENSIONS, grid_side, grid_volume
from helpers.integration.studies import RACE_SIZES, RACERS, ROUNDING
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import seeds_for, typical
from helpers.kit.figures.axes import label_lines, log_axis
from helpers.kit.figures.bands import settings_of
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, COLOURS, DASHED, GREY, INK, PALE, RED, styled
from helpers.kit.inputs import (
    InputError,
    one_of,
    seed_number,
    whole_number,
)
from helpers.kit.phrases import decimal

RACE_RUNS = 20


@styled()
def placements() -> Picture:
    """Sixteen points placed in four ways, over sixteen equal strips."""
    n, size, seen = 16, 16 * REPLICATES, studies.on_menu("Quarter circle").seen
    methods = MeanValue(seen), Stratified(seen, size), Sobol(seen)
    rows = {each.name: each.places(Stream(1, 0), size)[::REPLICATES] for each in methods}
    rows["grid"] = (np.arange(n) + 0.5) / n
    picture = new_picture(
        "Independent points clump and leave gaps; the others do not",
        caption="16 points in each row · shaded: an empty strip · numbers: the order of placing",
        alt="Four rows of sixteen points. Only the first row has crowded strips and empty ones.",
        size=(10, 3.7),
        margins=Margins(left=1.45, right=0.2, bottom=0.15),
    )
    ax = picture.subplots()
    ax.vlines(np.arange(n + 1) / n, -0.5, len(rows) - 0.5, color=PALE, lw=1.5)
    for row, places in enumerate(rows.values()):
        for strip in np.setdiff1d(np.arange(n), (places * n).astype(int)):
            ax.add_artist(Rectangle((strip / n, row - 0.4), 1 / n, 0.8, fc=RED, alpha=0.2, lw=0))
        ax.plot(places, np.full(n, row), "o", color=BLUE, ms=9, mec="white")
    for rank, i in enumerate(np.argsort(rows["sobol"])):
        height = list(rows).index("sobol") + (0.3 if rank % 2 else -0.27)
        ax.text(rows["sobol"][i], height, str(i + 1), ha="center", va="center", size=13)
    ax.set(xlim=(-0.01, 1.01), ylim=(len(rows) - 0.5, -0.5), xticks=[])
    ax.set_yticks(range(len(rows)), list(rows))
    ax.tick_params(left=False)
    ax.spines[:].set_visible(False)
    return picture


def race(
    curve: str = "Bell curve",
    methods: str | Sequence[str] = RACERS,
    *,
    seed: int = 1,
    runs: int = RACE_RUNS,
) -> Picture:
    """Race the methods on a curve from the menu: typical error against the number of points.

    >>> race("Parabola", ["hit-or-miss", "sobol"], runs=2).data()["method"].unique().tolist()
    ['hit-or-miss', 'sobol']
    """
    asked = methods if isinstance(methods, Sequence) and not isinstance(methods, str) else [methods]
    if not (names := [one_of(name, "A method", RACERS) for name in asked]):
        raise InputError("Name at least one method, such as 'hit-or-miss'.")
    curve, runs = one_of(curve, "The curve", MENU), whole_number(runs, "runs", 1, 1000)
    *_, errors = studies.race(curve, seeds_for(seed_number(seed), runs))
    return draw_race(curve, seed_number(seed), runs, {name: errors[name] for name in names})


@styled()
def draw_race(curve: str, seed: int, runs: int, errors: dict[str, Array]) -> Picture:
    """Each method's typical error against the number of points, labelled with its slope."""
    rules, most = studies.on_menu(curve).curve, int(RACE_SIZES[-1])
    shown = np.concatenate(list(errors.values()))
    slopes = {name: studies.fitted_line(RACE_SIZES, each)[0] for name, each in errors.items()}
    picture = new_picture(
        f"{curve}: the steeper the line, the more each point is worth",
        caption=f"{rules} · {runs} runs of each random method · seed {seed}",
        alt=f"Lines of falling error for {', '.join(errors)}, on logarithmic axes.",
        margins=Margins(right=2.35),
        data={
            "n": np.tile(RACE_SIZES, len(errors)),
            "method": np.repeat(list(errors), len(RACE_SIZES)),
            "typical_error": shown,
            "slope": np.repeat(list(slopes.values()), len(RACE_SIZES)),
        },
        settings={"seed": seed, "runs": runs, "sample_size": most, "rules": f"race, {rules}"},
    )
    ax, labels = picture.subplots(), []
    log_axis(ax, "xy")
    ax.set(xlim=(14, most * 1.1), ylim=(shown.min() / 3, shown.max() * 3))
    ax.set(xlabel="Number of points, n", ylabel="Typical error")
    ax.grid()
    for name, each in errors.items():
        colour, mark = COLOURS[RACERS.index(name)], "os^vDP"[RACERS.index(name)]
        ax.plot(RACE_SIZES, each, marker=mark, color=colour, lw=1.6, ms=6)
        slope = "exact" if np.isnan(slopes[name]) else f"{slopes[name]:.2f}".replace("-", "−")
        # Lines that end level are labelled in the order in which they got there.
        labels.append((each[-1] * (1 + 1e-6 * (each > ROUNDING).sum()), f"{name}  {slope}", colour))
    label_lines(ax, labels)
    note = partial(ax.annotate, textcoords="offset points", size=12)
    note("method, fitted slope", (1, 1), (14, 9), "axes fraction", color=GREY)
    if shown.min() <= ROUNDING:
        ax.plot(ax.get_xlim(), [ROUNDING, ROUNDING], color=GREY, lw=1, ls=DASHED, zorder=1)
        note("12 decimal places", (15, ROUNDING), (0, 7))
    return picture


@styled()
def ball(run: Record, easel: Easel | None = None) -> Picture:
    """A ball's volume in rising dimension, from darts and from a grid with no more points."""
    exact = np.array(run.experiment.exact())
    estimate, low, high = (curve[-1] for curve in run.curves)
    sides = [grid_side(dimension, run.n) for dimension in DIMENSIONS.tolist()]
    grid = np.array(list(map(grid_volume, DIMENSIONS.tolist(), sides)))
    grid_error = 100 * np.abs(grid / exact - 1)
    darts_error = 100 * np.sqrt((2.0**DIMENSIONS / exact - 1) / run.n)
    columns = {
        "dimension": DIMENSIONS,
        "exact": exact,
        "estimate": estimate,
        "low": low,
        "high": high,
        "typical_error_percent": darts_error,
        "grid_side": sides,
        "grid": grid,
        "grid_error_percent": grid_error,
    }
    picture = (easel or Easel()).blank(_ball_layout)
    picture.describe(
        "A grid wins in a few dimensions; darts win in many",
        caption=f"{run.experiment.description} · {run.n:,} points at most · seed {run.seed}",
        alt="A ball's volume rises to five dimensions, then falls. The darts follow it, while the "
        "grid's estimates swing ever more wildly and its error passes theirs.",
        data=columns,
        settings=settings_of(run),
    )
    left, right = picture.axes
    top = 10  # This leaves room for the key above the grid's wildest estimates.
    left.plot(DIMENSIONS, exact, color=INK, lw=1.3, ls=DASHED, label="exact")
    left.plot(DIMENSIONS, np.minimum(grid, 2 * top), "s-", color=RED, lw=1.2, label="grid")
    left.vlines(DIMENSIONS, low, np.minimum(high, top), color=BLUE)
    left.plot(DIMENSIONS, estimate, "o", color=BLUE, label="darts")
    left.set(ylim=(-0.2, top))
    left.legend(loc="upper center", ncols=3, columnspacing=0.9, handlelength=1.4, borderaxespad=0)
    right.plot(DIMENSIONS, grid_error, "s-", color=RED, lw=1.2, label="grid")
    right.plot(DIMENSIONS, darts_error, "o-", color=BLUE, label="darts (typical)")
    errors = np.append(grid_error, darts_error)
    right.set_ylim(errors[errors > 0].min() / 2, errors.max() * 2)
    right.legend(loc="lower right")
    return picture


def _ball_layout() -> Picture:
    picture = new_picture("", alt="", margins=Margins(left=0.75, right=0.3))
    left, right = picture.subplots(1, 2, gridspec_kw={"wspace": 0.28})
    log_axis(right, "y")
    right.grid()
    for ax, label in [(left, "Volume of the ball"), (right, "Error (% of the volume)")]:
        ax.set(xlim=(1.4, 14.6), xticks=DIMENSIONS[::2], xlabel="Dimension", ylabel=label)
    return picture


@styled()
def aims(darts: HitOrMiss, aim: studies.Aim, n: int, seeds: range, easel: Easel) -> Picture:
    """Where aimed points fall on a spike, and their estimates beside those of even points."""
    exact, unaimed = studies.truth(darts), MeanValue(darts.seen)
    estimates = {
        "even": np.array([studies.estimates(unaimed, (n,), seed)[0] for seed in seeds]),
        "aimed": np.array([aim.estimate(darts.curve, n, seed) for seed in seeds]),
    }
    errors = {name: float(typical(each - exact)) for name, each in estimates.items()}
    gain = errors["even"] / errors["aimed"]
    change = f"divides the typical error by {decimal(gain, 2)}"
    if gain < 1:
        change = f"multiplies the typical error by {decimal(1 / gain, 2)}"
    rules = f"{darts.curve.name}, aimed at {aim.centre:g} with spread {aim.spread:g}"
    picture = easel.blank(_aiming_layout)
    picture.describe(
        f"This aim {change}",
        caption=f"{rules} · {n:,} points · seeds {seeds[0]} to {seeds[-1]}",
        alt="A narrow spike with the density of the aimed points over it. Beside it, two clouds of "
        "estimates round the exact value: from even points and from aimed points.",
        data={"run_seed": list(seeds), **estimates, "exact": exact},
        settings={"runs": len(seeds), "sample_size": n, "rules": rules},
    )
    left, right = picture.axes
    along = np.linspace(0.5, 0.9, 801)
    left.fill_between(along, darts.curve.heights(along), color=GREY, alpha=0.5, lw=0)
    left.plot(along, aim.density(along) / aim.density(np.array(aim.centre)), color=RED, ls=DASHED)
    even = studies.even_points(n, seeds[0])[:200]
    rugs = [("even", even, -0.1, BLUE), ("aimed", aim.points(n, seeds[0])[:200], -0.23, RED)]
    for name, xs, height, colour in rugs:
        left.plot(xs, np.full(len(xs), height), "|", color=colour, ms=13)
        left.text(0.905, height, name, color=colour, va="center", size=13)
    left.set_xlabel(f"x, with the first {len(even)} points")

    top = 2 * exact
    for i, colour, mark, each in zip((0, 1), (BLUE, RED), "os", estimates.values(), strict=True):
        across, fits = i + np.linspace(-0.35, 0.35, len(each)), each <= top
        right.plot(across[fits], each[fits], mark, color=colour, ms=4, clip_on=False)
        right.plot(across[~fits], np.full(sum(~fits), top), "^", color=colour, clip_on=False)
    right.plot([-0.5, 1.5], [exact, exact], color=INK, lw=1.3, ls=DASHED)
    right.set(xlim=(-0.5, 1.5), ylim=(0, top), title=f"Estimates from {len(seeds)} runs")
    right.set_xticks([0, 1], [f"{name}\nerror {decimal(e, 2)}" for name, e in errors.items()])
    label_lines(right, [(exact, "exact", INK)])
    return picture


def _aiming_layout() -> Picture:
    picture = new_picture("", alt="", margins=Margins(left=0.3, right=0.75, top=1.2))
    left, right = picture.subplots(1, 2, gridspec_kw={"wspace": 0.3})
    left.set(xlim=(0.5, 0.9), ylim=(-0.32, 1.05), yticks=[], xticks=[0.5, 0.6, 0.7, 0.8, 0.9])
    left.set_title("The spike, and the aim (dashed)")
    left.spines["left"].set_visible(False)
    right.locator_params(axis="y", nbins=4)
    return picture
