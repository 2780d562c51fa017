"""A quick look along a curve: how high and low it goes, where its area is, and its poles.

The span is cut into strips, each measured at 13 points that include its edges, so a step cannot
hide at one side. If the polynomial through those heights still needs its highest terms, the strip
is cut into four. A place that stays rough however closely one looks may be a pole.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from helpers.integration._curves import LARGEST, Curve, OnArrays, Span, runs_of, usable, zoom
from helpers.kit.engine.experiment import Array

POINTS, MOST_POLES = 13, 80
FOLLOWED = 24
"""How many of the roughest strips are cut however small their area, in case they hold a pole."""
RUN = 8
"""How many halvings of the distance to a pole make a trend."""
HALVINGS = 38
"""Enough to reach the strips of the longest run."""

_NODES = chebyshev.chebpts2(POINTS)
_TERMS = np.linalg.inv(chebyshev.chebvander(_NODES, POINTS - 1))
_WEIGHTS = np.array([0 if k % 2 else 1 / (1 - k * k) for k in range(POINTS)]) @ _TERMS
_PLACES = (_NODES + 1) / 2


class Pole(NamedTuple):
    """On one side of x, a curve grows like 1 / distance**order. For a logarithm the order is 0."""

    x: float
    side: int
    """−1 for the left of x, or 1 for the right."""
    direction: int
    """−1 if the curve falls, 1 if it rises, or 0 if it swings both ways."""
    order: float


@dataclass(frozen=True)
class Profile:
    """What a fine grid, and a closer look wherever the curve is rough, reveal about it."""

    curve: Curve
    lowest: tuple[float, float]
    highest: tuple[float, float]
    """The x and y of the highest point that was seen."""
    poles: tuple[Pole, ...]
    bulk: Span
    """The heights that the curve keeps within, leaving out the tips of unbounded peaks."""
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

    @property
    def diverges_at(self) -> str:
        """The x beside which the area is infinite, or ""."""
        return next((self.curve.x.about(pole.x) for pole in self.poles if pole.order > 0.999), "")

    @property
    def rectangle(self) -> Span:
        """Round values of y that hold the x axis and the curve."""
        low, high = min(self.bulk.low, 0), max(self.bulk.high, 0)
        if high - low <= 1 / LARGEST:
            return Span(0.0, 1.0)
        digits = 1 - math.floor(math.log10(high - low))
        step = 10.0**-digits
        slack = 1e-9 + self.curve.noise / step
        floor, ceiling = math.floor(low / step + slack), math.ceil(high / step - slack)
        return Span(round(floor * step, digits), round(ceiling * step, digits))


def profile_of(curve: Curve) -> Profile:
    """Look along a curve, refusing it if it is undefined over a stretch.

    >>> print(profile_of(Curve("sin(x)", np.sin, Span(0, 4))).rectangle)
    from −0.8 to 1
    """
    xs, cuts, width = np.linspace(*curve.x, 4097), curve.cuts(256), curve.x.length
    heights = curve.heights(xs)
    strips, rough = refine(curve, cuts[:-1], cuts[1:], most=48)
    poles = _poles(curve, rough)
    places, first = np.unique(strips.xs, return_index=True)
    lowest, highest = (
        zoom(curve.heights, places, strips.heights.take(first), choose)
        for choose in (np.argmin, np.argmax)
    )
    bulk = _bulk(xs, heights, poles, Span(lowest[1], highest[1]))
    sharpest, _ = zoom(curve.heights, xs, heights, _sharpest_bend)
    sharp = {*curve.x, lowest[0], highest[0], sharpest, *(pole.x for pole in poles)}
    area, size = math.fsum(strips.areas().tolist()), float(strips.areas(np.abs).sum())
    wobble = np.max([_wobble(curve, x) for x in sharp], axis=0).tolist()
    wobble = (width * strips.spread(about=area / width), *wobble)
    breadth = (size / width / strips.spread(about=0)) ** 2 if size else 1.0
    median = float(np.quantile(heights, 0.5))
    return Profile(curve, lowest, highest, poles, bulk, median, wobble, area, size, breadth)


class Strips(NamedTuple):
    """A row for each strip."""

    left: Array
    width: Array
    xs: Array
    heights: Array

    def areas(self, change: OnArrays = np.positive) -> Array:
        """Each strip's area under the curve, after some change to its heights."""
        heights = change(self.heights)
        # Measuring from one height keeps a large offset out of the weights' rounding error.
        base = heights[:, POINTS // 2]
        return np.asarray(self.width * (base + (heights - base[:, None]) @ _WEIGHTS))

    def spread(self, about: float) -> float:
        """The root mean square of the curve's distance from a height."""
        largest = np.abs(self.heights - about).max()
        # Squares of the tiniest floats are very slow to work out.
        squares = self.areas(lambda ys: np.maximum(np.abs(ys - about) / (largest or 1), 1e-70) ** 2)
        return float(largest * np.sqrt(squares.sum() / self.width.sum()))


def refine(curve: Curve, left: Array, right: Array, most: int) -> tuple[Strips, Array]:
    """Strips that follow the curve, and places that stay rough however closely one looks.

    Each round cuts the worst strips, but no more than `most` of them.

    >>> stairs = Curve("floor(x)", np.floor, Span(0, 1.3))
    >>> strips, rough = refine(stairs, np.array([0]), np.array([1.3]), most=10)
    >>> round(float(strips.areas().sum()), 9), rough.round(9).tolist()
    (0.3, [1.0])
    """
    # The very ends hold no area, and floor(x) is out of step at one of them.
    ends = np.nextafter(curve.x, curve.x[::-1]) + np.array([1, -1]) * curve.x.finest / 100
    done, rough, settled, spent = [], [], 0.0, 0
    while left.size:
        width = right - left
        xs = np.clip(left[:, None] + width[:, None] * _PLACES, *ends)
        heights = curve.heights(xs)
        error = width * np.abs((heights - heights[:, :1]) @ _TERMS[-3:].T).sum(axis=1)
        sizes = width * np.abs(heights).max(axis=1)
        spacing = np.spacing(np.maximum(np.abs(left), np.abs(right)))
        # Far from 0, x itself is rounded, and that shows in the heights.
        excess = error - 1e-12 * sizes - 4 * spacing * np.ptp(heights, axis=1)
        roughness = excess / np.maximum(sizes, 1e-290)
        matters = (excess > 1e-16 * (settled + sizes.sum())) & (spent < 24 * most)
        cut = _top(excess, most, matters) | _top(roughness, FOLLOWED, excess > 1e-290)
        too_narrow = width < np.maximum(1024 * spacing, curve.x.finest)
        rough.append((left + width / 2)[cut & too_narrow])
        cut &= ~too_narrow
        done.append([column[~cut] for column in (left, width, xs, heights)])
        settled, spent = settled + sizes[~cut].sum(), spent + cut.sum()
        edges = np.linspace(left[cut], right[cut], 5, axis=1)
        left, right = edges[:, :-1].ravel(), edges[:, 1:].ravel()
    return Strips(*map(np.concatenate, zip(*done, strict=True))), np.concatenate(rough)


def _top(scores: Array, count: int, allowed: Array) -> Array:
    """Which of the allowed scores are among the highest."""
    chosen = np.zeros_like(allowed)
    chosen[np.argsort(np.where(allowed, -scores, np.inf), kind="stable")[:count]] = True
    return np.asarray(chosen & allowed)


def _poles(curve: Curve, rough: Array) -> tuple[Pole, ...]:
    """The poles at places without a value, at the ends, and near the rough places."""
    marks = curve.landmarks
    undefined = marks[~usable(curve.raw(marks))][:MOST_POLES].tolist()
    nearby = [_tallest_near(curve, x) for x in rough[:MOST_POLES].tolist()]
    poles: list[Pole] = []
    for x in dict.fromkeys([*undefined, *curve.x, *nearby]):
        if all(abs(x - pole.x) > 1e-7 * min(curve.x.length, 1) + 1e-13 * abs(x) for pole in poles):
            poles += [pole for side in (-1, 1) if (pole := _pole_at(curve, x, side))]
    return tuple(sorted(poles))


def _tallest_near(curve: Curve, x: float) -> float:
    """The very float at which a pole near x would be."""
    if abs(x) < 100 * curve.x.finest:
        return float(np.clip(0, *curve.x))
    for stride in (64, 1):
        xs = np.clip(x + stride * np.spacing(x) * np.arange(-64, 65), *curve.x)
        values = curve.raw(xs)
        with np.errstate(all="ignore"):
            x = float(xs[np.abs(values - np.median(values[usable(values)].tolist() or 0)).argmax()])
    return x


def _pole_at(curve: Curve, x: float, side: int) -> Pole | None:
    """Halve the distance to x again and again, and see how much the height changes each time.

    A bounded curve in the end changes by less than the time before, however tall it is. ln x
    changes by the same amount, and 1/x by twice as much.
    """
    room, least = abs(curve.x[side > 0] - x), max(4096 * np.spacing(abs(x)), curve.x.finest)
    distances = least * 2.0 ** np.arange(int(np.log2(max(room / least, 1))))[::-1]
    values = curve.raw(np.append(x + side * distances, x))
    heights = values[:-1][usable(values[:-1])]
    if len(heights) < RUN + 2:
        return None
    steps = np.diff(heights)
    with np.errstate(all="ignore"):
        is_real = np.abs(steps[1:]) > 1e-13 * np.abs(heights[2:])
        ratios = np.where(is_real, steps[1:] / steps[:-1], 0)
    # Some curves, such as sqrt(-ln x), grow more slowly still, and show it by ending at infinity.
    grows = ratios > (0.95 if np.isinf(values[-1]) else 0.995)
    growing = max((run.stop for run in runs_of(grows, RUN)), default=0)
    settling = max((run.stop for run in runs_of((ratios > 0.01) & ~grows, RUN - 2)), default=0)
    # Rounding can end the growth early, as in (1 - cos x) / x³, but then x has no value.
    if growing == len(ratios) or (growing > settling and not usable(values[-RUN:]).all()):
        last = slice(max(growing - 3 * RUN, 0), growing)
        order = np.log2(np.median(ratios[last][grows[last]]))
        return Pole(x, side, int(np.sign(steps[growing - 1])), max(float(order), 0))
    return _swinging(x, side, heights) if len(heights) >= 4 * RUN else None


def _swinging(x: float, side: int, heights: Array) -> Pole | None:
    """A pole like that of sin(1/x) / x, whose swings grow to the last."""
    swings = np.abs(heights[-4 * RUN :]).reshape(4, RUN).max(axis=1)
    turns = np.count_nonzero(np.diff(np.sign(np.diff(heights[-2 * RUN :]))))
    if not (swings[0] and (swings[1:] > 1.5 * swings[:-1]).all() and turns > 2):
        return None
    # This order is too rough to show that the area is infinite.
    order = min(float(np.log2(swings[-1] / swings[0])) / (3 * RUN), 0.99)
    return Pole(x, side, int(np.sign(heights[-4 * RUN :]).mean()), order)


def _bulk(xs: Array, heights: Array, poles: tuple[Pole, ...], peaks: Span) -> Span:
    low, high = min(peaks.low, heights.min()), max(peaks.high, heights.max())
    if poles:
        away = np.all([np.abs(xs - pole.x) > np.ptp(xs) / 16 for pole in poles], axis=0)
        kept = np.append(heights[away], np.quantile(heights, [0.02, 0.98]))
        low = kept.min() if any(pole.direction <= 0 for pole in poles) else low
        high = kept.max() if any(pole.direction >= 0 for pole in poles) else high
    return Span(float(low), float(high))


def _sharpest_bend(heights: Array) -> int:
    """That is where any big jump or corner is."""
    return int(np.abs(np.diff(heights, 2)).argmax()) + 1


def _wobble(curve: Curve, x: float) -> Array:
    """The wobble of strips round x, of half the span's width, a quarter, and so on.

    A nearly straight stretch has no rare heights, so there the wobble fades to nothing.
    """
    # Thin slices are added on either side of x, from the inside out, so one pass measures them all.
    edges = 2.0 ** np.arange(-HALVINGS - 4, 0.1, 0.25)
    away = np.outer([-1, 1], (edges[1:] + edges[:-1]) / 2)
    xs = x + curve.x.length * away
    slices = np.diff(edges) * ((curve.x.low < xs) & (xs < curve.x.high))
    heights = curve.heights(np.clip(xs, *curve.x))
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
