"""The distribution of the numbers that a plain function gave."""

from math import ceil, log10, sqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from helpers.kit.engine.experiment import Array
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import add_line
from helpers.kit.figures.convergence import ConvergencePlot
from helpers.kit.figures.style import COLOURS, INK
from helpers.kit.trials.distribution import Distribution
from helpers.kit.trials.kinds import Mean

BARS = 50
TAIL = 0.005
"""The share at each end that may be left out, if it would squash the rest."""


def plotter_for(run: Record) -> ConvergencePlot:
    """What draws this run: for a function that gives numbers, with their distribution too."""
    return ConvergencePlot(beside=draw_outcomes if isinstance(run.experiment, Mean) else None)


def draw_outcomes(ax: Axes, run: Record) -> None:
    """Draw a bar for each result, or for each range of results, and a line at their mean."""
    if not isinstance(run.experiment, Mean) or not (every := run.experiment.distribution):
        return
    shown = _bulk(every)
    middles, counts, width = bars(shown, run.n)
    origin = _origin(float(middles[len(middles) // 2]), float(np.ptp(middles)) + width)
    middles, mean = middles - origin, float(run.curves.estimate[-1, 0]) - origin
    shares = counts / run.n
    # One outline goes up, along and down every bar, which is much faster than an artist for each.
    xs = np.add.outer(middles, width * np.array([-0.45, -0.45, 0.45, 0.45])).ravel()
    ys = np.outer(shares, [0, 1, 1, 0]).ravel()
    ax.add_artist(Polygon(np.column_stack([xs, ys]), facecolor=COLOURS[0], alpha=0.75, lw=0))
    top = 1.25 * shares.max()
    add_line(ax, [mean, mean], [0, top], color=INK, lw=1.6)
    left, right = min(middles[0], mean) - width, max(middles[-1], mean) + width
    key = "line: the mean"
    if hidden := run.n - counts.sum():
        key += f"\n{hidden:,} of {run.n:,} lie off this scale"
    backing = {"facecolor": "white", "alpha": 0.85, "lw": 0, "pad": 2}
    ax.text(0.98, 0.98, key, ha="right", va="top", size=12, transform=ax.transAxes, bbox=backing)
    ax.set(xlim=(left, right), ylim=(0, top), ylabel="Share of the trials")
    ax.set_xlabel(
        f"Result {'−' if origin > 0 else '+'} {abs(origin):,.15g}" if origin else "Result"
    )
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=every.whole))
    ax.locator_params(axis="y", nbins=5)


def bars(distribution: Distribution, n: int) -> tuple[Array, Array, float]:
    """The middles of the bars, their counts and their width.

    Each bar holds equally many of the possible values. Otherwise some would stand out like the
    teeth of a comb.

    >>> bars(Distribution.of(np.array([10.0, 20.0, 20.0, 40.0])), 4)
    (array([10., 20., 40.]), array([1, 2, 1]), 10.0)
    """
    values, counts, width, whole = distribution
    if len(values) == 1:
        return values + width / 2, counts, max(width, 1.0, 1e-6 * abs(float(values[0])))
    span = values[-1] - values[0]
    gaps = np.diff(values)
    # Sums such as 0.1 + 0.2 and 0.3 differ only by rounding, and that gap is no step.
    step = width or float(gaps[gaps > 1e-9 * span].min())
    if whole and not width and span < 2**53:
        step = float(np.gcd.reduce(gaps.astype(np.int64)))
    repeats = not width and (whole or len(values) < n / 2)
    wanted = BARS if repeats else min(max(sqrt(n), 5), BARS)
    steps = round(span / step) + 1
    about = ceil(steps / wanted)
    # A last bar that held fewer of the steps than the others would look like a dip.
    sizes = range(max(ceil(0.6 * about), about - 10), min(2 * about, about + 10))
    group = min(sizes, key=lambda size: (-steps % size / size, abs(size - about)))
    places, bar = np.unique(np.rint((values - values[0]) / step) // group, return_inverse=True)
    # Whole numbers sit at a bin's lower edge, and never reach its upper one.
    first = values[0] + (group - 1) * step / 2 + max(width - whole, 0) / 2
    return first + places * group * step, np.bincount(bar, counts).astype(int), group * step


def _origin(middle: float, span: float) -> float:
    """A round number to measure from, if the results differ only in their last digits, or 0.

    >>> _origin(1e9 + 0.3, 8), _origin(500, 1000)
    (1000000000.0, 0.0)
    """
    return round(middle, -ceil(log10(span))) if abs(middle) > 10**4 * span else 0.0


def _bulk(distribution: Distribution) -> Distribution:
    """The distribution without any values that lie far beyond nearly all the others."""
    values, counts = distribution.values, distribution.counts
    low, high = values[np.searchsorted(np.cumsum(counts) / counts.sum(), [TAIL, 1 - TAIL])]
    if low == high or (not distribution.width and len(values) <= 10):
        return distribution
    near = (low - (high - low) / 2 <= values) & (values <= high + (high - low) / 2)
    return distribution._replace(values=values[near], counts=counts[near])
