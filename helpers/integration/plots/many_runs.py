"""Pictures of many runs of the same darts."""

from collections.abc import Sequence
from math import ceil, pi, sqrt

import numpy as np

from helpers.integration import rules, studies
from helpers.integration._fast.darts import HitOrMiss
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import typical
from helpers.kit.figures.axes import label_lines, log_axis
from helpers.kit.figures.bands import settings_of
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.many_runs import error_plot, runs_caption, seeds_of
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, GREY, INK, RED, styled
from helpers.kit.phrases import decimal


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
def one_error(run: Record) -> Picture:
    """The error of a single run, which is too jagged to show its slope."""
    sizes, (misses,) = _misses([run])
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
    ax.set(xlim=(sizes[0], sizes[-1]), ylim=(misses.min() / 3, misses.max() * 3))
    ax.set(xlabel="Number of darts, n", ylabel="Distance from the exact value")
    ax.grid()
    label_lines(ax, [(misses[-1], "one run", GREY)])
    return picture


@styled()
def errors(runs: Sequence[Record]) -> Picture:
    """The error of many runs against the number of darts, with the line that fits it best."""
    sizes, misses = _misses(runs)
    usual = typical(misses)
    slope, height = studies.fitted_line(sizes, usual) or (0.0, 1.0)
    line, written = height * sizes**slope, f"{slope:.2f}".replace("-", "−")
    title = f"The typical error falls along a line of slope {written}"
    caption = runs_caption(_darts_of(runs[0]).curve.name, runs[0].n, "darts", seeds_of(runs))
    columns = {"n": sizes, "typical_error": usual, "fitted_line": line, "slope": slope}
    return error_plot(title, caption, runs, "darts", misses, line, f"fit, slope {written}", columns)


def _misses(runs: Sequence[Record]) -> tuple[Array, Array]:
    """The sample sizes from 10 up, and a row for each run with its error at each."""
    darts, shown = _darts_of(runs[0]), runs[0].sizes >= 10
    below = np.array([[totals[0] for _, totals in run.trail] for run in runs])
    sizes = runs[0].sizes[shown]
    return sizes, np.abs(darts.area(below[:, shown] / sizes) - studies.truth(darts))


def _darts_of(run: Record) -> HitOrMiss:
    assert isinstance(run.experiment, HitOrMiss)
    return run.experiment
