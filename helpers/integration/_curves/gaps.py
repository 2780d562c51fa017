"""Where a curve has no value: a hole is patched, and a stretch is refused.

(1 - cos x) / x² tends to ½ at 0, but a computer finds nothing left of 1 - cos x there. Coming
closer, the heights settle and then start to jitter. From there in, a polynomial stands in for them.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyfit, polyval

from helpers.integration._curves.spans import Span, usable, written
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError

MOST_HOLES = 12
SETTLING, JITTERING = 6, 16
"""How many steps towards a hole show that the heights settle, and then that they jitter."""


class Patch(NamedTuple):
    """A polynomial that stands in for a curve from a hole to a little way along one side."""

    hole: float
    reach: float
    """Negative for the left side."""
    terms: tuple[float, ...]
    noise: float
    """How far the heights in and beside the patch may be out."""

    def over(self, xs: Array, values: Array) -> Array:
        """The values at xs, with those inside the patch replaced."""
        low, high = sorted((self.hole, self.hole + self.reach))
        if not (inside := (low <= xs) & (xs <= high)).any():
            return values
        patched = values.copy()
        patched[inside] = polyval((xs[inside] - self.hole) / self.reach, self.terms)
        return patched


def patches_for(
    raw: Callable[[Array], Array], span: Span, places: Array, *, may_stray: bool
) -> tuple[Patch, ...]:
    """Patches for the holes among these places. may_stray allows a look beyond the span."""
    nudge = np.minimum(1e-3 * min(span.length, 1), span.high - places)
    with np.errstate(all="ignore"):
        here, beside = raw(places), raw(places + nudge)
        suspects = (~usable(here) | (here == 0)) & usable(beside) & (beside != 0)
    found = []
    for hole in sorted({*span, *places[suspects][:MOST_HOLES].tolist()}):
        for end in span:
            room = max(abs(end - hole), may_stray) * np.sign(end - hole)
            if room and (patch := _patch(raw, hole, float(room))):
                found.append(patch)
    return tuple(found)


def _patch(raw: Callable[[Array], Array], hole: float, room: float) -> Patch | None:
    distances = np.sign(room) * min(abs(room), 4) * 0.7 ** np.arange(1, 110)
    distances = distances[np.abs(distances) > 4 * np.spacing(abs(hole))]
    if len(distances) < SETTLING + JITTERING:
        return None
    heights = raw(hole + distances)
    heights = np.where(usable(heights), heights, 0)
    steps = np.diff(heights)
    turns = np.sign(steps[1:]) != np.sign(steps[:-1])
    shrinks = ~turns & (np.abs(steps[1:]) < 0.95 * np.abs(steps[:-1]))
    if not usable(raw(np.array([hole]))[0]):  # The curve may be level, as (1 - cos²x) / sin²x is.
        shrinks |= np.abs(steps[1:]) < 1e-12 * np.abs(heights[2:])
    settled = np.convolve(shrinks, np.ones(SETTLING), "valid") == SETTLING
    for last in (settled[:-1] & ~settled[1:]).nonzero()[0] + SETTLING:
        calm, size = abs(steps[last]), np.abs(heights[: last + 1]).max()
        stray = np.abs(heights[last:] - heights[last]).max()
        jitters = turns[last : last + JITTERING].sum() >= 3
        if jitters and calm < 1e-4 * size and stray > max(100 * calm, 1e-9 * size):
            reach, spots = float(4 * distances[last]), np.linspace(1, 4, 40)
            beside = raw(hole + reach * spots)
            if abs(4 * reach) <= abs(room) and usable(beside).all():
                fits = (_fit(hole, reach, spots, beside, degree) for degree in (2, 4, 6))
                return min(fits, key=lambda patch: patch.noise)
    return None


def _fit(hole: float, reach: float, spots: Array, heights: Array, degree: int) -> Patch:
    terms = polyfit(spots, heights, degree)
    # Each further degree fits more closely, but magnifies more what error is left.
    noise = 3.5**degree * np.abs(polyval(spots, terms) - heights).max()
    return Patch(hole, reach, tuple(terms.tolist()), float(noise))


Values = Callable[[Array], Array]


def refusal_for_gaps(
    name: str, raw: Values, xs: Array, has_value: Array, overflows: Callable[[float], bool]
) -> InputError:
    """Say where along xs the values are missing, and suggest the longest stretch that has them."""
    span, last = Span(float(xs[0]), float(xs[-1])), len(xs) - 1
    changes = np.diff(has_value, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
    runs = [(first, stop - 1) for first, stop in changes.tolist() if stop - first > 2]

    def trouble(start: int, stop: int) -> str:
        x = float(xs[start + has_value[start : stop + 1].argmin()])
        if np.isnan(raw(np.array([x]))[0]):
            return "out of reach, since a part of it overflows," if overflows(x) else "undefined"
        return "infinite, or too large to use,"

    def ends(run: tuple[int, int]) -> tuple[str, str]:
        width = xs[run[1]] - xs[run[0]]
        low, high = (
            _edge(raw, xs, i, step, width) if 0 <= i + step <= last else written(xs[i], 15)
            for i, step in zip(run, (-1, 1), strict=True)
        )
        return low, high

    if not runs:
        return InputError(
            f"{name} is {trouble(0, last)} for x {span}. Try other ends, or a formula like x^2."
        )
    gaps: list[tuple[str, str]] = []
    if runs[0][0] > 0:
        gaps.append((trouble(0, last), f"below about x = {ends(runs[0])[0]}"))
    for before, after in pairwise(runs[:4]):
        where = f"from about x = {ends(before)[1]} to {ends(after)[0]}"
        gaps.append((trouble(before[1], after[0]), where))
    if runs[-1][1] < last:
        gaps.append((trouble(runs[-1][1], last), f"beyond about x = {ends(runs[-1])[1]}"))
    told = " ".join(gaps[0])
    if len(gaps) > 1:
        told += f" and {gaps[1][1] if gaps[1][0] == gaps[0][0] else ' '.join(gaps[1])}"
    more = ", among other places" if len(gaps) > 2 else ""
    low, high = ends(max(runs, key=lambda run: xs[run[1]] - xs[run[0]]))
    return InputError(f"{name} is {told}{more}. Try x from {low} to {high}.")


def _edge(raw: Values, xs: Array, i: int, step: int, width: float) -> str:
    """Where the values stop, on the way from xs[i] to the next place."""
    # A place that borrowed its value can lie just past the edge, so start from one that did not.
    inside = xs[i::-step]
    good, bad = inside[usable(raw(inside)).argmax()], xs[i + step]
    for _ in range(8):
        between = np.linspace(good, bad, 129)
        first_bad = int(usable(raw(between)).argmin()) or 128
        good, bad = between[first_bad - 1], between[first_bad]
    if abs(good) < 1e-12 * min(width, 1):
        return "0"
    # Round towards the good side, so that the ends suggested in a refusal will be accepted.
    size = min(abs(good), 10 * width)
    unit = -step * 10.0 ** (math.floor(math.log10(size) + 1e-9) - 4)
    return written(math.ceil(good / unit - 1e-6) * unit, 15)
