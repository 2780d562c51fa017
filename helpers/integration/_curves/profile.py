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
HALVINGS = 38
"""Enough to reach the strips of the longest run."""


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
    wobble: tuple[float, ...]
    """The typical error of one strip's area, if it is measured at one random point.

    The first is for the whole span. Each after it is for the roughest strip of half the width.
    """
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
    sharp = {*curve.x, lowest.x, highest.x, _sharpest(curve, xs, heights), *(p.x for p in poles)}
    area, size, width = strips.area, strips.size, curve.x.length
    spread = _root_mean_square(strips, strips.heights - area / width)
    return Profile(
        lowest,
        highest,
        poles,
        bulk,
        rectangle=_round_about(bulk, curve.noise),
        median=float(np.quantile(heights, 0.5)),
        wobble=(width * spread, *np.max([_wobble(curve, x) for x in sharp], axis=0).tolist()),
        area=area,
        size=size,
        breadth=(size / width / _root_mean_square(strips, strips.heights)) ** 2 if size else 1.0,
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


def _root_mean_square(strips: Strips, heights: Array) -> float:
    largest = np.abs(heights).max() or 1
    shares = np.abs(heights) / largest
    # Squares of the tiniest floats are very slow to work out.
    shares[shares < 1e-70] = 0
    return float(
        largest * np.sqrt(np.sum(strips.areas(shares**2)) / np.sum(strips.right - strips.left))
    )


def _sharpest(curve: Curve, xs: Array, heights: Array) -> float:
    """Zoom in on the grid's sharpest bend, which is where any big jump or corner is."""
    for _ in range(5):
        bend = np.abs(np.diff(heights, 2)).argmax()
        xs = np.linspace(xs[bend], xs[bend + 2], 65)
        heights = curve.heights(xs)
    return float(xs[32])


def _wobble(curve: Curve, x: float) -> Array:
    """The wobble of strips round x, of half the span's width, a quarter, and so on.

    A nearly straight stretch has no rare heights, so there the wobble fades to nothing.
    """
    # Thin slices are added on either side of x, from the inside out, so one pass measures them all.
    edges = 2.0 ** np.arange(-HALVINGS - 4, 0.1, 0.25)
    away = np.outer([-1, 1], (edges[1:] + edges[:-1]) / 2)
    xs = x + curve.x.length * away
    slices = np.diff(edges) * ((curve.x.low < xs) & (xs < curve.x.high))
    heights = curve.heights(np.clip(xs, *curve.x).ravel()).reshape(xs.shape)
    heights = heights - heights[slices > 0][0]
    largest = np.abs(heights).max() or 1
    ys, widths = heights / largest, np.maximum(slices.sum(axis=0).cumsum(), 1e-30)

    def covariance(a: Array, b: Array) -> Array:
        both, first, second = ((slices * c).sum(axis=0).cumsum() / widths for c in (a * b, a, b))
        return np.asarray(both - first * second)

    whole = covariance(ys, ys)
    crooked = whole - covariance(ys, away) ** 2 / np.maximum(covariance(away, away), 1e-60)
    spread = largest * np.sqrt(np.maximum(np.minimum(whole, 100 * crooked), 0))
    halved = 0.5 ** np.arange(1, HALVINGS + 1)
    return np.asarray(np.interp(halved, widths, curve.x.length * widths * spread))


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
