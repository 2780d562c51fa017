"""A quick look along a curve: how high and low it goes, where its area is, and its poles."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from helpers.integration._curves import Curve
from helpers.integration._curves.poles import Pole, find_poles
from helpers.integration._curves.spans import LARGEST, Span
from helpers.integration._curves.strips import Strips, first_cuts, refine
from helpers.kit.engine.experiment import Array

GRID = 4097


class Peak(NamedTuple):
    """The highest or the lowest point that was seen."""

    x: float
    height: float


@dataclass(frozen=True)
class Profile:
    """What a fine grid, and a closer look wherever the curve is rough, reveal about it."""

    lowest: Peak
    highest: Peak
    poles: tuple[Pole, ...]
    bulk: Span
    """The heights that the curve keeps within, leaving out the tips of unbounded peaks."""
    rectangle: Span
    """Round values of y that hold the x axis and the curve."""
    median: float
    kurtosis: float
    """About 2 for a gentle curve. For a spike, roughly how many times it fits into the span."""
    jump: float
    """The height of the curve's biggest sudden step, or 0."""
    area: float
    """The signed area. It is unconfirmed, so it is never shown."""
    size: float
    """The area between the curve and the x axis, all counted as positive."""
    breadth: float
    """Roughly the share of the span that holds that area: 1 for a constant, little for a spike."""


def profile_of(curve: Curve) -> Profile:
    """Look along a curve, refusing it if it is undefined over a stretch.

    >>> from helpers.integration._curves import read_curve
    >>> print(profile_of(read_curve("x^2 - 1", (0, 2))).rectangle)
    from −1 to 3
    """
    return _remembered(curve) if curve.is_formula else _profile(curve)


def _profile(curve: Curve) -> Profile:
    xs = np.linspace(*curve.x, GRID)
    heights = curve.heights(xs)
    cuts = first_cuts(curve, 256)
    strips, rough = refine(curve, cuts[:-1], cuts[1:], most=48)
    poles = find_poles(curve, rough)
    lowest, highest = (_peak(curve, strips, direction) for direction in (-1, 1))
    bulk = _bulk(curve, xs, heights, poles, Span(lowest.height, highest.height))
    area = strips.area
    spread, fourth = _moments(strips, strips.heights - area / curve.x.length, 2, 4)
    first, second = _moments(strips, strips.heights, 1, 2)
    return Profile(
        lowest,
        highest,
        poles,
        bulk,
        rectangle=_round_about(bulk, curve.noise),
        median=float(np.quantile(heights, 0.5)),
        kurtosis=fourth / spread / spread if spread > 0 and not poles else 0.0,
        jump=_jump(curve, xs, heights),
        area=area,
        size=strips.size,
        breadth=first / second * first if second > 0 else 1.0,
    )


_remembered = lru_cache(maxsize=64)(_profile)


def _round_about(heights: Span, noise: float) -> Span:
    low, high = min(heights.low, 0), max(heights.high, 0)
    if high - low <= 1 / LARGEST:
        return Span(0.0, 1.0)
    digits = 1 - math.floor(math.log10(high - low))
    step = 10.0**-digits
    slack = 1e-9 + noise / step
    floor, ceiling = math.floor(low / step + slack), math.ceil(high / step - slack)
    return Span(round(floor * step, digits), round(ceiling * step, digits))


def _bulk(curve: Curve, xs: Array, heights: Array, poles: tuple[Pole, ...], peaks: Span) -> Span:
    low, high = min(peaks.low, heights.min()), max(peaks.high, heights.max())
    if poles:
        away = np.all([np.abs(xs - pole.x) > curve.x.length / 16 for pole in poles], axis=0)
        kept = np.append(heights[away], np.quantile(heights, [0.02, 0.98]))
        low = kept.min() if any(pole.direction <= 0 for pole in poles) else low
        high = kept.max() if any(pole.direction >= 0 for pole in poles) else high
    return Span(float(low), float(high))


def _moments(strips: Strips, heights: Array, *powers: int) -> list[float]:
    """The means across the span of powers of the heights, as shares of the largest."""
    shares = np.abs(heights) / (np.abs(heights).max() or 1)
    # Powers of the tiniest floats are very slow to work out.
    shares[shares < 1e-70] = 0
    length = (strips.right - strips.left).sum()
    return [float(strips.areas(shares**power).sum() / length) for power in powers]


def _jump(curve: Curve, xs: Array, heights: Array) -> float:
    """Zoom in on the steepest step of the grid. A slope flattens out, but a jump stays."""
    steps = np.abs(np.diff(heights))
    before = steps.max()
    for _ in range(2):
        steepest = steps.argmax()
        xs = np.linspace(xs[steepest], xs[steepest + 1], 65)
        steps = np.abs(np.diff(curve.heights(xs)))
    return float(steps.max()) if 0.5 * before < steps.max() < 2 * before else 0.0


def _peak(curve: Curve, strips: Strips, direction: int) -> Peak:
    """Zoom in on the highest point of the strips, or with direction −1 on the lowest."""
    xs, heights = strips.xs.ravel(), strips.heights.ravel()
    best, ends = np.argmax(direction * heights), (xs.min(), xs.max())
    # A point on a strip's edge can have a peak just beside it in a far wider neighbour.
    peak, reach = Peak(float(xs[best]), float(heights[best])), curve.x.length / 256
    reach = min(reach, max(abs(peak.x), (strips.right - strips.left)[best // strips.xs.shape[1]]))
    for _ in range(4):
        near = np.append(peak.x, np.clip(peak.x + reach * np.linspace(-1, 1, 129), *ends))
        values = curve.heights(near)
        best, reach = np.argmax(direction * values), reach / 64
        peak = Peak(float(near[best]), float(values[best]))
    return peak
