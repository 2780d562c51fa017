"""Pictures of many runs: how far they miss the exact value, and how often they catch it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from helpers.kit.engine import intervals
from helpers.kit.engine.experiment import Array, Counting
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import typical
from helpers.kit.figures.axes import label_lines, log_axis, plain_numbers
from helpers.kit.figures.bands import latest, settings_of
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, GREY, INK, RED, styled
from helpers.kit.inputs import InputError
from helpers.kit.phrases import how_many


def runs_caption(rules: str, n: int, unit: str, seeds: range) -> str:
    """The rules, sample size and seeds, in one line.

    >>> runs_caption("5 cards", 1000, "hands", range(100, 200))
    '5 cards · 100 runs of 1,000 hands · seeds 100 to 199'
    """
    return f"{rules} · {len(seeds):,} runs of {how_many(n, unit)} · seeds {seeds[0]} to {seeds[-1]}"


def seeds_of(runs: Sequence[Record]) -> range:
    """The consecutive seeds that the runs were made from."""
    return range(runs[0].seed, runs[-1].seed + 1)


def runs_settings(runs: Sequence[Record]) -> dict[str, object]:
    """What it takes to make the runs again."""
    return {"seed": runs[0].seed, "runs": len(runs)} | settings_of(runs[0])


@styled()
def error_plot(
    title: str,
    caption: str,
    runs: Sequence[Record],
    unit: str,
    misses: Array,
    line: Array,
    line_name: str,
    data: Mapping[str, Any],
) -> Picture:
    """Each run's error (a row of misses) and the typical error, beside a straight line.

    The sample sizes are the data's column n.
    """
    picture = new_picture(
        title,
        caption=caption,
        alt="Jagged lines of error fall along one straight line on logarithmic axes.",
        margins=Margins(right=1.95),
        data=data,
        settings=runs_settings(runs),
    )
    ax, sizes, usual = picture.subplots(), data["n"], typical(misses)
    log_axis(ax, "xy")
    ax.set(xlim=(sizes[0], sizes[-1]), ylim=(line[-1] / 30, line[0] * 5))
    ax.set(xlabel=f"Number of {unit}, n", ylabel="Distance from the exact value")
    ax.grid()
    ax.plot(sizes, misses[:12].T, color="#c5ccd3", lw=0.7)
    ax.plot(sizes, misses[0], color=GREY, lw=1.2)
    ax.plot(sizes, usual, color=BLUE, lw=3.5)
    ax.plot(sizes, line, color=RED, ls=DASHED)
    ends = [(usual[-1], "typical error", BLUE), (line[-1], line_name, RED)]
    label_lines(ax, [*ends, (misses[0, -1], "one run", GREY)])
    return picture


def errors(runs: Sequence[Record], name: str) -> Picture:
    """The error of many runs against the sample size, beside the square-root law."""
    first, truth = runs[0], _truth(runs[0], name)
    kept = np.array([run.experiment.kept(run.sizes) for run in runs])
    shown = (first.sizes >= (10 if first.n >= 100 else 1)) & kept.all(axis=0)
    sizes, unit = first.sizes[shown], first.experiment.unit
    misses = np.abs(np.array([_estimates(run, name)[shown] for run in runs]) - truth)
    is_count = isinstance(first.experiment, Counting)
    spread = np.sqrt(truth * (1 - truth)) if is_count else _spread(runs, name)
    if not spread > 0:
        raise InputError(f"{name} does not vary, so there is no error to plot.")
    law = spread / np.sqrt(sizes * (kept[:, -1].mean() / first.n if is_count else 1))
    title = f"{name}: a hundred times the {unit}, a tenth of the error"
    if typical(misses)[-1] > 2 * law[-1]:
        title = f"{name}: the error stays above the line. Is the exact value right?"
    if is_count and min(truth, 1 - truth) * first.kept < 10:
        title = f"{name}: too rare, so far, for the error to settle on the line"
    data = {"n": sizes, "quantity": name, "typical_error": typical(misses), "square_root_law": law}
    return error_plot(title, _caption(runs), runs, unit, misses, law, "the 1/√n line", data)


@styled()
def coverage(runs: Sequence[Record], name: str) -> Picture:
    """One interval from each run, marking those that miss the exact value."""
    truth = _truth(runs[0], name)
    estimate, low, high, _ = np.transpose([latest(run, name) for run in runs])
    told = np.isfinite(high - low)
    covers = told & (low <= truth) & (truth <= high)
    untold = f" ({(~told).sum()} runs: too few to tell)" * (not told.all())
    picture = new_picture(
        f"{name}: {covers.sum()} of {told.sum()} intervals cover the exact value{untold}",
        caption=_caption(runs),
        alt="Upright intervals side by side. A few, marked with a cross, miss the dashed line.",
        margins=Margins(left=1.3, right=1.3),
        data={
            "run_seed": [run.seed for run in runs],
            "quantity": name,
            "estimate": estimate,
            "low": low,
            "high": high,
            "covers": covers,
            **runs_settings(runs),
            "exact": truth,
        },
        settings=runs_settings(runs),
    )
    ax, places = picture.subplots(), np.arange(1, len(runs) + 1)
    for chosen, colour, mark, size in [(covers, BLUE, "o", 3), (told & ~covers, RED, "X", 10)]:
        ax.vlines(places[chosen], low[chosen], high[chosen], color=colour, lw=1.8)
        ax.plot(places[chosen], estimate[chosen], mark, color=colour, ms=size)
    ends = 0, len(runs) + 1
    ax.plot(ends, [truth, truth], color=INK, lw=1.3, ls=DASHED)
    ax.set(xlim=ends, ylim=ax.get_ylim(), xlabel="Run", ylabel=runs[0].experiment.measure)
    plain_numbers(ax.yaxis, 7)
    label_lines(ax, [(truth, "exact", INK)])
    return picture


def _truth(run: Record, name: str) -> float:
    if np.isnan(truth := latest(run, name)[-1]):
        raise InputError(f"This view needs an exact value for {name}, and there is none.")
    return float(truth)


def _estimates(run: Record, name: str) -> Array:
    """One quantity's estimate at each size. Counts skip their intervals, which are slow to find."""
    column = run.experiment.quantities.index(name)
    if isinstance(run.experiment, Counting):
        counts = np.array([totals[column] for _, totals in run.trail])
        return np.asarray(counts / np.maximum(run.experiment.kept(run.sizes), 1))
    return run.curves.estimate[:, column]


def _spread(runs: Sequence[Record], name: str) -> float:
    """The standard deviation of one trial, worked back from the widths of the intervals."""
    (estimate, _, high, _), n = np.transpose([latest(run, name) for run in runs]), runs[0].n
    reach = np.nan_to_num(high - estimate, posinf=0)
    return float(typical(reach) / intervals.student(0, 1, n - 1).high * np.sqrt(n))


def _caption(runs: Sequence[Record]) -> str:
    experiment = runs[0].experiment
    return runs_caption(experiment.description, runs[0].n, experiment.unit, seeds_of(runs))
