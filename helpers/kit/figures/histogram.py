"""The distribution of the numbers that a plain function gave, beside the exact one."""

from math import ceil, log10, sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from helpers.kit.engine.experiment import Array
from helpers.kit.figures.axes import add_line, write_key
from helpers.kit.figures.bands import Growing
from helpers.kit.figures.style import INK
from helpers.kit.phrases import counted, decimal
from helpers.kit.trials.distribution import Distribution
from helpers.kit.trials.kinds import Mean

BARS = 50
TAIL = 0.005
"""The share at each end that may be left out, if it would squash the rest."""
LIGHT, DARK = "#8fc1e3", "#a83500"
"""Far enough apart in brightness to be told apart in grey."""


class Histogram:
    """A run's bars: their middles and width, and the share that each should hold, if known."""

    def __init__(self, run: Mean) -> None:
        self.run, law, shown = run, run.known.law, _bulk(run.distribution)
        if law and not law.curve:
            # Values that have yet to come up get their places too, so the bars keep theirs.
            likely = law.values[law.chances >= law.chances.max() / 100]
            shown = shown.joined(Distribution.of(likely))
        seen, _, self.width = bars(shown, run.last.kept)
        self.middles = seen[0] + self.width * np.arange(round(np.ptp(seen) / self.width) + 1)
        self.exact = np.full(len(self.middles), np.nan)
        if law and law.curve:
            edges = np.add.outer([-0.5, 0.5], self.middles / self.width) * self.width
            self.exact = np.diff(law.curve.cdf(edges), axis=0)[0]
        elif law:
            listed = self._summed(law.values, np.ones(len(law.values))) > 0
            self.exact[listed] = self._summed(law.values, law.chances)[listed]

    def at(self, size: int) -> Array:
        """After so many trials: a row of the bars' shares, and one of their parts in the tail."""
        totals = self.run.seen[max((n for n in self.run.seen if n <= size), default=1)]
        if not totals.kept:
            return np.zeros((2, len(self.middles)))
        values, counts, width, whole = totals.columns[self.run.quantities[0]].distribution
        values, shares = values + max(width - whole, 0) / 2, counts / totals.kept
        marked = self.run.tail.holds(values) if self.run.tail.name else 0
        return np.array([self._summed(values, shares), self._summed(values, shares * marked)])

    def draw(self, ax: Axes, *, brief: bool = False) -> dict[str, Any]:
        """Draw the bars and give their numbers. Unless brief, a bracket spans the middle 95%."""
        run, law, middles, width = self.run, self.run.known.law, self.middles, self.width
        (shares, marked), mean = self.at(max(run.seen)), run.last.mean(run.quantities[0])
        counts = np.rint(shares * run.last.kept).astype(int)
        marks = [mark for mark in run.tail if mark is not None]
        reach = [middles[0], middles[-1], mean, *marks, *(law.values if law and law.curve else ())]
        left, right = min(reach) - width, max(reach) + width
        origin = _origin(float(middles[len(middles) // 2]), right - left)
        tallest = np.nanmax([*shares, *self.exact])
        # Whole bars show where a tail begins, unless they are too low to see.
        for mark in marks if run.distribution.width or marked.max() < tallest / 50 else ():
            add_line(ax, [mark - origin] * 2, [0, tallest], color=DARK, lw=1.6, ls=":")
        if law and law.curve:
            xs = np.linspace(left, right, 400)
            heights = np.minimum(law.curve.pdf(xs) * width, 1.25 * tallest)
            add_line(ax, xs - origin, np.where(heights < 1.25 * tallest, heights, np.nan), c=INK)
        elif law:
            dots: dict[str, Any] = {"ls": "", "marker": "o", "ms": 8 if len(middles) < 25 else 5}
            add_line(ax, middles - origin, self.exact, color=INK, mec="white", mew=0.6, **dots)
        rules: list[Line2D] = []
        if not brief:
            ends = np.repeat([run.spread.low, run.spread.high], 2) - origin
            bracket = ends, tallest * np.array([1.06, 1.11, 1.11, 1.06])
            upright = [mean - origin] * 2, [0, 1.11 * tallest]
            rules = [add_line(ax, *line, color=INK, lw=1.3) for line in (bracket, upright)]
        exact = f"{'curve' if law.curve else 'dots'}: exact" if law else ""
        key = self._key(mean, exact, run.last.kept - counts.sum(), brief)
        words = write_key(ax, "\n".join(key), "right" if brief else "left", "top")
        top = tallest * (1.2 - 0.1 * brief + 0.11 * len(key))
        ax.set(xlim=(left - origin, right - origin), ylim=(0, top))
        self._label(ax, origin)
        ax.add_artist(_Bars(ax, self, origin, words, rules, exact))
        numbers = {"estimate": shares, "count": counts, "exact": self.exact, "value": middles}
        return {"quantity": "share in bar", **numbers, "width": width}

    def _key(self, mean: float, exact: str, hidden: int, brief: bool) -> list[str]:
        run, kept = self.run, self.run.last.kept
        first = f"line: mean {decimal(mean)} · bracket: middle 95% of results"
        if brief:
            first = f"mean {decimal(mean, 3)} · SD {decimal(run.spread.deviation, 3)}"
        tail = run.tail.name and f"dark: {run.tail.name}, chance {decimal(run.last.in_tail / kept)}"
        of_all = "" if brief else f" of {kept:,} {'lies' if hidden == 1 else 'lie'}"
        beyond = f"{hidden:,}{of_all} off this scale" if hidden else ""
        return list(filter(None, [first, " · ".join(filter(None, [tail, exact])), beyond]))

    def _label(self, ax: Axes, origin: float) -> None:
        run, middles, (values, _, binned, whole) = self.run, self.middles, self.run.distribution
        shift = f" {'−' if origin > 0 else '+'} {abs(origin):,.15g}" if origin else ""
        ax.set_xlabel(f"{'Result' if run.what == 'results' else 'Last value'}{shift}")
        ax.set_ylabel(f"Share of the {'kept ' * bool(run.condition)}trials")
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=whole))
        ax.locator_params(axis="y", nbins=5)
        # A bar that stands for one value says which, if there is room.
        most = 13 if whole and middles[-1] < 100 else 4
        if not (origin or binned) and len(values) <= len(middles) <= most:
            ax.set_xticks(middles)

    def _summed(self, values: Array, weights: Array) -> Array:
        places = np.rint((values - self.middles[0]) / self.width)
        inside = (places >= 0) & (places < len(self.middles))
        return np.bincount(places[inside].astype(int), weights[inside], len(self.middles))


class _Bars(Growing):
    """The bars and their tail. What tells of the whole run waits for an animation's last frame."""

    def __init__(
        self, ax: Axes, bars: Histogram, origin: float, key: Text, rules: list[Line2D], exact: str
    ) -> None:
        super().__init__()
        self._ax, self._key, self._rules, self._exact = ax, key, rules, exact
        # A copy of a picture shares its functions, so this spares it a copy of the run.
        self._shares_at = lambda size: bars.at(size)
        self.sizes, self._top, self._last_words = list(bars.run.seen), ax.get_ylim()[1], ""
        # One outline goes up, along and down every bar, which is faster than an artist for each.
        half = 0.45 if len(bars.middles) <= 30 else 0.5  # Thin gaps would shimmer.
        sides = bars.width * np.array([-half, -half, half, half])
        self._xs = np.add.outer(bars.middles - origin, sides).ravel()
        colours = [LIGHT, DARK] if bars.run.tail.name else [LIGHT]
        self._outlines = [Polygon([[0, 0]], facecolor=colour, lw=0) for colour in colours]
        for outline in self._outlines:
            ax.add_artist(outline)
        self.grow_to(max(self.sizes))

    def grow_to(self, size: int) -> None:
        """Show the bars as they were after so many trials."""
        shares, is_last = self._shares_at(size), size >= max(self.sizes)
        for outline, heights in zip(self._outlines, shares, strict=False):
            outline.set_xy(np.column_stack([self._xs, np.outer(heights, [0, 1, 1, 0]).ravel()]))
        self._ax.set_ylim(0, self._top if is_last else max(self._top, 1.25 * shares.max()))
        for rule in self._rules:
            rule.set_visible(is_last)
        if not is_last:
            self._last_words = self._last_words or self._key.get_text()
            self._key.set_text(f"after {counted(size, 'trial')}\n{self._exact}".strip())
        elif self._last_words:
            self._key.set_text(self._last_words)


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
