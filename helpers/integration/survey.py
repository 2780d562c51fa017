"""A quick look along a curve: how high and low it goes, and whether it has any bound."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from helpers.engine.experiment import Array
from helpers.integration.curves import LARGEST, Curve, Span

GRID = 4097


class Peak(NamedTuple):
    """The highest or the lowest point of a curve."""

    x: float
    height: float
    order: float | None = None
    """None if the curve has a bound here. Otherwise it grows like 1 / distance**order."""


@dataclass(frozen=True)
class Survey:
    """What a fine grid, and a closer look at its two extremes, reveal about a curve."""

    lowest: Peak
    highest: Peak
    bulk: Span
    """The heights that the curve keeps within, leaving out the tips of unbounded peaks."""
    median: float
    kurtosis: float
    """About 2 for a gentle curve. For a spike, roughly how many times it fits into the span."""
    jump: float
    """The height of the curve's biggest sudden step, or 0."""

    @property
    def poles(self) -> dict[float, float]:
        """The places near which the curve has no bound, each with its order."""
        return {x: order for x, _, order in (self.lowest, self.highest) if order is not None}

    @property
    def rectangle(self) -> Span:
        """Round values of y that hold the x axis and the curve."""
        low, high = min(self.bulk.low, 0), max(self.bulk.high, 0)
        if high - low <= 1 / LARGEST:
            return Span(0.0, 1.0)
        digits = 1 - math.floor(math.log10(high - low))
        step = 10.0**-digits
        floor, ceiling = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        return Span(round(floor * step, digits), round(ceiling * step, digits))


def survey(curve: Curve) -> Survey:
    """Look along a curve, refusing it if it is undefined over a stretch.

    >>> from helpers.integration.curves import read_curve
    >>> print(survey(read_curve("x^2 - 1", (0, 2))).rectangle)
    from −1 to 3
    """
    xs = np.linspace(*curve.x, GRID)
    heights = curve.heights(xs)
    lowest, highest = (_peak(curve, xs, heights, direction) for direction in (-1, 1))
    low, median, high = np.quantile(heights, [0.02, 0.5, 0.98]).tolist()
    bulk = Span(
        lowest.height if lowest.order is None else low,
        highest.height if highest.order is None else high,
    )
    squares = ((heights - heights.mean()) / (np.ptp(heights) or 1)) ** 2
    kurtosis = float((squares**2).mean() / squares.mean() ** 2) if squares.any() else 0.0
    return Survey(lowest, highest, bulk, median, kurtosis, _jump(curve, xs, heights))


def _jump(curve: Curve, xs: Array, heights: Array) -> float:
    """Zoom in on the steepest step of the grid. A slope flattens out, but a jump stays."""
    steps = np.abs(np.diff(heights))
    before = steps.max()
    for _ in range(2):
        steepest = steps.argmax()
        xs = np.linspace(xs[steepest], xs[steepest + 1], 65)
        steps = np.abs(np.diff(curve.heights(xs)))
    return float(steps.max()) if 0.5 * before < steps.max() < 2 * before else 0.0


def _peak(curve: Curve, xs: Array, heights: Array, direction: int) -> Peak:
    """Zoom in on the highest point of the grid, or with direction −1 on the lowest."""
    best = int(np.argmax(direction * heights))
    place, tops = xs[best], [direction * heights[best]]
    reach = xs[1] - xs[0]
    for _ in range(4):
        near = np.clip(place + reach * np.linspace(-1, 1, 513), *curve.x)
        values = _finite(direction * curve.raw(near))
        place, reach = near[values.argmax()], reach / 256
        tops.append(values.max())
    order = _order(curve, place, direction, tops[-1], np.ptp(np.quantile(heights, [0.02, 0.98])))
    # The closest looks can show mere rounding error, as in (1 - cos x) / x² near 0.
    return Peak(float(place), float(direction * max(tops[:2])), order)


def _order(curve: Curve, place: float, direction: int, top: float, usual: float) -> float | None:
    """How fast the curve grows as the distance to a place shrinks a thousandfold, twice over."""
    xs = np.clip(place + curve.x.length * np.outer([1e-3, 1e-6, 1e-9], [-1, 1]), *curve.x)
    values = _finite(direction * curve.raw(xs.ravel())).reshape(xs.shape)
    inside = (curve.x.low < xs) & (xs < curve.x.high)
    far, near, nearest = np.where(inside, values, -LARGEST).max(axis=1)
    first, second = near - far, nearest - near
    keeps_growing = first > 0.05 * usual and second > 0.9 * first and top - nearest > 0.1 * first
    return math.log(second / first, 1000) if keeps_growing else None


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), np.clip(values, -LARGEST, LARGEST), -LARGEST)
