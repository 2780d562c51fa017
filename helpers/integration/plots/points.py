"""Pictures of where the points land."""

from math import floor, isfinite, log10

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from helpers.integration import studies
from helpers.integration._curves.spans import written
from helpers.integration._fast.averages import REPLICATES, MeanValue, Sobol, Stratified
from helpers.integration._fast.darts import HitOrMiss, throw
from helpers.integration.simulation import AreaRun, DartRun
from helpers.kit.engine.randomness import Stream
from helpers.kit.figures.axes import plain_numbers
from helpers.kit.figures.bands import history_of, settings_of
from helpers.kit.figures.convergence import draw_one
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, GREY, INK, ORANGE, PALE, RED, styled
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import decimal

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
    darts, picture = run.experiment, easel.blank(_board_layout)
    is_sound = darts.leaves_at is None and run.reference.value is not None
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
    _draw_estimate(right, run, upto)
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
def placements() -> Picture:
    """Sixteen points placed in four ways, over sixteen equal strips."""
    n, darts = 16, studies.on_menu("Quarter circle")
    size = n * REPLICATES
    methods = {
        "mean-value": MeanValue(darts.curve, darts.seen),
        "stratified": Stratified(darts.curve, darts.seen, size),
        "sobol": Sobol(darts.curve, darts.seen),
    }
    rows = {name: each.places(Stream(1, 0), size)[::REPLICATES] for name, each in methods.items()}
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
    along = np.sort([*np.linspace(*x, 801), seen.lowest.x, seen.highest.x])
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


def _draw_estimate(ax: Axes, run: DartRun, upto: int | None) -> None:
    """Draw the running estimate, with the value that it should reach."""
    draw_one(ax, run, "area", upto=upto)
    value = run.reference.value
    ax.set_title("No value could be confirmed" * (value is None), size=12, loc="right")
    if value is None:
        return
    # Leave room for the key above the dashed line, however far that is from the estimate.
    bottom, top = ax.get_ylim()
    bottom = min(bottom, value - 0.08 * (top - bottom))
    ax.set_ylim(bottom, max(top, value + 0.35 * (value - bottom)))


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
        (0.585, f"Area: {recipe}", _rounded(run.estimate, run)),
    ]
    ax.add_artist(Rectangle((0, 0), 1, 1, fc=PALE, alpha=0.6, lw=0))
    for across, label, figure in figures:
        ax.text(across, 0.64, label, size=12)
        ax.text(across, 0.14, figure, size=17, weight="bold")


def _rounded(area: float, run: AreaRun) -> str:
    """An area, written as far as the second digit of the run's standard error."""
    error = run.standard_error
    if not (area and error and isfinite(area) and isfinite(error)):
        return decimal(area)
    digits = floor(log10(abs(area))) - floor(log10(error)) + 2
    return decimal(area, min(max(digits, 4), 15))
