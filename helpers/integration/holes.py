"""Patching a curve beside a hole, where rounding error swamps its formula.

(1 - cos x) / x² tends to ½ at 0, but a computer finds nothing left of 1 - cos x there. Coming
closer, the heights settle and then start to jitter. From there in, a polynomial stands in for them.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyfit, polyval

from helpers.integration.spans import Span, usable
from helpers.kit.engine.experiment import Array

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
