"""Finding poles, the places near which a curve has no bound, by how it grows on the way in.

Each time the distance is halved, a bounded curve in the end changes by less than the time before,
however tall it is. ln x changes by the same amount, and 1/x by twice as much.
"""

from typing import NamedTuple

import numpy as np

from helpers.integration._curves import Curve
from helpers.integration._curves.spans import usable
from helpers.kit.engine.experiment import Array

MOST_EXAMINED = 80
RUN = 8
"""How many halvings in a row make a trend."""


class Pole(NamedTuple):
    """On one side of x, a curve grows like 1 / distance**order. For a logarithm the order is 0."""

    x: float
    side: int
    """−1 for the left of x, or 1 for the right."""
    direction: int
    """−1 if the curve falls, 1 if it rises, or 0 if it swings both ways."""
    order: float

    @property
    def has_infinite_area(self) -> bool:
        return self.order > 0.999


def find_poles(curve: Curve, rough: Array) -> tuple[Pole, ...]:
    """The poles at the ends, at places without a value, and near the rough places."""
    marks = curve.landmarks
    undefined = marks[~usable(curve.raw(marks))][:MOST_EXAMINED].tolist()
    nearby = [_tallest_near(curve, x) for x in rough[:MOST_EXAMINED].tolist()]
    examined: set[float] = set()
    poles: list[Pole] = []
    for x in (*undefined, *curve.x, *nearby):
        same = 1e-7 * min(curve.x.length, 1) + 1e-13 * abs(x)
        if x not in examined and all(abs(x - pole.x) > same for pole in poles):
            poles += [pole for side in (-1, 1) if (pole := _pole_at(curve, x, side))]
            examined.add(x)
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
    room, least = abs(curve.x[side > 0] - x), max(4096 * np.spacing(abs(x)), curve.x.finest)
    if room < least * 2 ** (RUN + 2):
        return None
    distances = least * 2.0 ** np.arange(int(np.log2(room / least)))[::-1]
    values = curve.raw(np.append(x + side * distances, x))
    breaks_down = not usable(values[-RUN:]).all()
    heights = values[:-1][usable(values[:-1])]
    if len(heights) < RUN + 2:
        return None
    steps = np.diff(heights)
    with np.errstate(all="ignore"):
        ratios = np.where(
            np.abs(steps[1:]) > 1e-13 * np.abs(heights[2:]), steps[1:] / steps[:-1], 0
        )
    # Some curves, such as sqrt(-ln x), grow more slowly still, and show it by ending at infinity.
    slowest = 0.95 if np.isinf(values[-1]) else 0.995
    growing = _last_run(ratios > slowest, RUN)
    settling = _last_run((ratios > 0.01) & (ratios < slowest), RUN - 2)
    # Rounding can end the growth early, as in (1 - cos x) / x³, but then x has no value.
    if growing == len(ratios) or (breaks_down and growing > settling):
        last = ratios[:growing][-3 * RUN :]
        order = np.log2(np.median(last[last > slowest]))
        return Pole(x, side, int(np.sign(steps[growing - 1])), max(float(order), 0))
    return _swinging(x, side, heights)


def _swinging(x: float, side: int, heights: Array) -> Pole | None:
    """A pole like that of sin(1/x) / x, whose swings grow to the last."""
    if len(heights) < 4 * RUN:
        return None
    swings = np.abs(heights[-4 * RUN :]).reshape(4, RUN).max(axis=1)
    if swings[0] and (swings[1:] > 1.5 * swings[:-1]).all():
        turns = np.count_nonzero(np.diff(np.sign(np.diff(heights[-2 * RUN :]))))
        signs = np.sign(heights[-4 * RUN :])
        order = float(np.log2(swings[-1] / swings[0])) / (3 * RUN)
        # The order is too rough to show that the area is infinite.
        return Pole(x, side, int(signs.mean()), min(order, 0.99)) if turns > 2 else None
    return None


def _last_run(holds: Array, length: int) -> int:
    """The index just past the last run of this length, or 0 if there is none."""
    starts = np.flatnonzero(np.convolve(holds, np.ones(length), "valid") == length)
    return int(starts[-1]) + length if starts.size else 0
