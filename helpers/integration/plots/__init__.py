"""The integration lesson's pictures of darts. Those that compare methods are in contests.py."""

from collections.abc import Sequence
from math import ceil, floor, log10, pi, sqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from helpers.integration import rules, studies
from helpers.integration._curves import written
from helpers.integration._fast import HitOrMiss
from helpers.integration.ball import BallDarts
from helpers.integration.plots.contests import ball, placements, race
from helpers.integration.simulation import AreaRun, DartRun, throw
from helpers.kit import sampler
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import seeds_for, typical
from helpers.kit.figures.axes import label_lines, log_axis, plain_numbers
from helpers.kit.figures.bands import history_of, settings_of
from helpers.kit.figures.convergence import draw_one
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.many_runs import error_plot, runs_caption, seeds_of
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, GREY, INK, ORANGE, PALE, RED, styled
from helpers.kit.inputs import InputError, Number, quoted, sample_size, seed_number
from helpers.kit.phrases import decimal

__all__ = ["board", "darts_for_pi", "placements", "race"]

MOST_DRAWN = 3000


def board(run: AreaRun, *, upto: int | None = None) -> Picture:
    """A hit-or-miss run: its darts, its four figures and its running estimate.

    >>> from helpers.integration import integrate
    >>> board(integrate("x^2", (0, 2), n=100, seed=1)).title
    'The share of darts below the curve measures the area'
    """
    if not isinstance(run, DartRun):
        raise InputError(
            f"board draws a hit-or-miss run, not {quoted(run)}. For other methods, try run.plot()."
        )
    return draw_board(run, Easel(), upto)


@styled()
def draw_board(run: DartRun, easel: Easel, upto: int | None) -> Picture:
    """Draw board() on an easel."""
    darts, value, picture = run.experiment, run.reference.value, easel.blank(_board_layout)
    is_sound = darts.leaves_at is None and value is not None
    picture.describe(
        "The share of darts below the curve measures the area" if is_sound else darts.title,
        caption=run.caption,
        alt=f"Darts in a rectangle: dots below the curve {darts.curve.name} and crosses above it. "
        "Beside them, the estimate of the area inside a band that narrows as darts are added.",
        data=lambda: history_of(run),
        settings=settings_of(run),
    )
    left, right, strip = picture.axes
    _draw_darts(left, darts, run.n, run.seed)
    drawn = f" · first {MOST_DRAWN:,} drawn" if run.n > MOST_DRAWN else ""
    left.set_title(f"● below   × above{drawn}", size=12, loc="left")
    draw_one(right, run, "area", upto=upto)
    right.set_title("No value could be confirmed" * (value is None), size=12, loc="right")
    if value is not None:  # Leave room for the key above the dashed line, wherever that is.
        bottom, top = right.get_ylim()
        bottom = min(bottom, value - 0.08 * (top - bottom))
        right.set_ylim(bottom, max(top, value + 0.35 * (value - bottom)))
    _write_figures(strip, run)
    return picture


def _board_layout() -> Picture:
    picture = new_picture("", alt="", margins=Margins(left=0.8, right=0.35, bottom=0.65, top=1.75))
    picture.subplots(1, 2, gridspec_kw={"wspace": 0.3, "width_ratios": [1, 1.1]})
    picture.add_axes((0.015, 0.72, 0.97, 0.125)).set_axis_off()
    return picture


@styled()
def darts_for_pi() -> Picture:
    """Thirty, three hundred and three thousand darts at a quarter circle."""
    darts = studies.on_menu("Quarter circle")
    picture = new_picture(
        "Darts thrown at random can measure π",
        caption="A quarter circle of radius 2 has area π = 3.14159… · ● below · × above · seed 1",
        alt="Three squares with more and more darts. The dots fill out a quarter circle.",
        size=(10, 4.5),
        margins=Margins(left=0.15, right=0.15, bottom=0.5, top=1.1),
    )
    grid = picture.subplots(1, 3, gridspec_kw={"wspace": 0.03})
    for ax, n in zip(grid, (30, 300, 3000), strict=True):
        below = _draw_darts(ax, darts, n, seed=1)
        ax.set(aspect="equal", title=f"{n:,} darts")
        ax.set_axis_off()
        sum_ = f"{below:,} / {n:,} × 4 = {below / n * 4:.2f}"
        ax.text(0.5, -0.08, sum_, ha="center", size=15, weight="bold", transform=ax.transAxes)
    return picture


@styled()
def histogram(darts: HitOrMiss, n: int, seeds: range, below: Array, easel: Easel) -> Picture:
    """The estimates of many runs, given how many of each run's n darts were below."""
    exact, estimates = studies.truth(darts), darts.area(below / n)
    share = (exact - darts.floor_area) / darts.box_area
    widest, error = (rules.dart_error(share, darts.box_area, size) for size in (10, n))
    usual = float(typical(estimates - exact))
    picture = easel.blank(_histogram_layout)
    picture.describe(
        f"With {n:,} darts the typical error is {decimal(usual, 2)}",
        caption=runs_caption(darts.curve.name, n, "darts", seeds),
        alt="Two histograms of the same estimates. On a fixed scale they crowd round the exact "
        "value. Magnified, they are compared with a normal curve.",
        data={"run_seed": list(seeds), "below": below, "estimate": estimates, "exact": exact},
        settings={"runs": len(seeds), "sample_size": n, "rules": darts.description},
    )
    fixed, close = picture.axes

    # Estimates come in steps of one dart, so every bar must cover the same number of steps.
    step = ceil(error / 3 / (darts.box_area / n))
    counts = np.bincount((below - below.min()) // step)
    edges = darts.area((below.min() - 0.5 + step * np.arange(len(counts) + 1)) / n)
    along = exact + error * np.linspace(-4.5, 4.5, 181)
    normal = np.exp(-(((along - exact) / error) ** 2) / 2) / (error * sqrt(2 * pi))
    normal *= len(seeds) * (edges[1] - edges[0])
    top = 1.15 * max(counts.max(), normal.max())
    for ax, reach in [(fixed, 3.5 * widest), (close, 4.5 * error)]:
        outline = np.repeat(edges, 2), [0, *np.repeat(counts, 2), 0]
        ax.fill(*outline, facecolor=BLUE, edgecolor=BLUE, lw=1, alpha=0.75)
        ax.plot([exact, exact], [0, top], color=INK, lw=1.3, ls=DASHED)
        ax.set(xlim=(exact - reach, exact + reach), ylim=(0, top))
    close.plot(along, normal, color=RED)
    fixed.text(exact, top, "  exact", va="top", size=13)
    close.text(exact + 1.9 * error, 0.6 * normal.max(), "normal\ncurve", color=RED, size=13)
    return picture


def _histogram_layout() -> Picture:
    picture = new_picture("", alt="", margins=Margins(left=0.95, top=1.2))
    fixed, close = picture.subplots(1, 2, gridspec_kw={"wspace": 0.2})
    fixed.set(title="On a fixed scale", ylabel="Number of runs")
    close.set(title="Magnified")
    for ax in (fixed, close):
        ax.set_xlabel("Estimate of the area")
        ax.locator_params(nbins=5)
    return picture


@styled()
def errors(darts: HitOrMiss, runs: Sequence[Record], all_runs: bool = True) -> Picture:
    """The error of many runs against the number of darts, with the line that fits it best."""
    shown = runs[0].sizes >= 10
    sizes, below = runs[0].sizes[shown], np.array([[t[0] for _, t in run.trail] for run in runs])
    misses = np.abs(darts.area(below[:, shown] / sizes) - studies.truth(darts))
    if not all_runs:
        return _one_error(runs[0], sizes, misses[0])
    slope, height = studies.fitted_line(sizes, typical(misses))
    line, fit = height * sizes**slope, f"slope {slope:.2f}".replace("-", "−")
    title = f"The typical error falls along a line of {fit}"
    caption = runs_caption(darts.curve.name, runs[0].n, "darts", seeds_of(runs))
    columns = {"n": sizes, "typical_error": typical(misses), "fitted_line": line, "slope": slope}
    return error_plot(title, caption, runs, "darts", misses, line, f"fit, {fit}", columns)


def _one_error(run: Record, sizes: Array, misses: Array) -> Picture:
    """The error of a single run, which is too jagged to show its slope."""
    picture = new_picture(
        "The error of one run jumps about",
        caption=run.caption,
        alt="A jagged line of error against the number of darts, on logarithmic axes.",
        margins=Margins(right=1.95),
        data={"n": sizes, "error": misses},
        settings=settings_of(run),
    )
    ax = picture.subplots()
    log_axis(ax, "xy")
    ax.plot(sizes, misses, color=GREY, lw=1.6)
    ax.set(xlim=(sizes[0], sizes[-1]), ylim=(misses[misses > 0].min() / 3, misses.max() * 3))
    ax.set(xlabel="Number of darts, n", ylabel="Distance from the exact value")
    ax.grid()
    label_lines(ax, [(misses[-1], "one run", GREY)])
    return picture


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The lesson's convergence plots, by file name."""
    size, seed = sample_size(10**7 if n is None else n), seed_number(seed)
    darts = studies.on_menu("Quarter circle")
    run = DartRun.of(sampler.simulate(darts, size, seed=seed))
    each = min(max(size, 1000), 10**6)
    runs = [sampler.simulate(darts, each, seed=one) for one in seeds_for(seed, 100)]
    return {
        "darts": board(run),
        "convergence": run.plot(),
        "errors": errors(darts, runs),
        "race": race(seed=seed),
        "ball": ball(sampler.simulate(BallDarts(), min(max(size, 20_000), 10**8), seed=seed)),
    }


def _draw_darts(ax: Axes, darts: HitOrMiss, n: int, seed: int) -> int:
    """Draw the rectangle, the curve and the first darts. Return how many of those are below."""
    x, y, seen = darts.curve.x, darts.y, darts.seen
    xs, ys = throw(x, y, n=min(n, MOST_DRAWN), seed=seed)
    below = ys < darts.curve.heights(xs)
    size = 7 if n <= 100 else 5 if n <= 500 else 3.6 if n <= 1000 else 2.8
    ax.plot(xs[below], ys[below], "o", color=BLUE, ms=size, mew=0)
    ax.plot(xs[~below], ys[~below], "x", color=ORANGE, ms=size * 1.1, mew=size / 4)

    # The view follows a curve that leaves R, but not so far that R shrinks to a line.
    bottom = max(min(y.low, seen.bulk.low), y.low - 2 * y.length)
    top = min(max(y.high, seen.bulk.high), y.high + 2 * y.length)
    along = np.sort([*np.linspace(*x, 801), seen.lowest[0], seen.highest[0]])
    heights = np.clip(darts.curve.heights(along), bottom - y.length, top + y.length)
    ax.plot(along, heights, color=INK)
    if darts.leaves_at is not None:
        edge = np.clip(heights, *y)
        outline = np.append(along, along[::-1]), np.append(heights, edge[::-1])
        ax.fill(*outline, facecolor="none", edgecolor=RED, hatch="////", lw=0)
    if y.low < 0 < y.high:
        ax.plot(x, [0, 0], color=INK, lw=1)
    ax.add_artist(Rectangle((x.low, y.low), x.length, y.length, fill=False, ec=GREY, lw=1.8))
    across, up = 0.03 * x.length, 0.03 * (top - bottom)
    ax.set(xlim=(x.low - across, x.high + across), ylim=(bottom - up, top + up), xlabel="x")
    for axis in (ax.xaxis, ax.yaxis):
        plain_numbers(axis, 5)
    return int(below.sum())


def _in_full(area: float) -> str:
    return f"{area:,.0f}" if 1e5 <= area < 1e9 else written(area, 6)


def _write_figures(ax: Axes, run: DartRun) -> None:
    """The assignment's four figures, side by side."""
    floor = run.experiment.floor_area
    recipe = "below / points × area of R"
    if floor:
        recipe += f" {'+' if floor > 0 else '−'} {_in_full(abs(floor))}"
    figures = [
        (0.015, "Points", f"{run.points:,}"),
        (0.2, "Below the curve", f"{run.below:,}"),
        (0.385, "Area of R", _in_full(run.box_area)),
        (0.585, f"Area: {recipe}", _rounded(run.estimate, run.standard_error)),
    ]
    ax.add_artist(Rectangle((0, 0), 1, 1, fc=PALE, alpha=0.6, lw=0))
    for across, label, figure in figures:
        ax.text(across, 0.64, label, size=12)
        ax.text(across, 0.14, figure, size=17, weight="bold")


def _rounded(area: float, error: float) -> str:
    """An area, written as far as the second digit of its standard error."""
    digits = floor(log10(abs(area) or error)) - floor(log10(error)) + 2
    return decimal(area, min(max(digits, 4), 15))
