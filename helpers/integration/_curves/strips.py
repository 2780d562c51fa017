"""Cutting a span into strips, each so narrow that a polynomial follows the curve across it.

A strip is measured at 13 points that include its edges, so a step cannot hide at one side. If the
polynomial through those heights still needs its highest terms, the strip is cut into four.
"""

from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from helpers.integration._curves import Curve
from helpers.integration._curves.spans import closing_in, within
from helpers.kit.engine.experiment import Array

POINTS = 13
FOLLOWED = 24
"""How many of the roughest strips are cut however small their area, in case they hold a pole."""

_NODES = chebyshev.chebpts2(POINTS)
_TERMS = np.linalg.inv(chebyshev.chebvander(_NODES, POINTS - 1))
_WEIGHTS = np.array([0 if k % 2 else 1 / (1 - k * k) for k in range(POINTS)]) @ _TERMS
_PLACES = (_NODES + 1) / 2


class Strips(NamedTuple):
    """A row for each strip."""

    left: Array
    right: Array
    xs: Array
    heights: Array
    error: Array
    """How far each strip's area may be out."""

    def areas(self, heights: Array | None = None) -> Array:
        """Each strip's area under the curve, or under other heights at the same points."""
        heights = self.heights if heights is None else heights
        # Measuring from one height keeps a large offset out of the weights' rounding error.
        base = heights[:, POINTS // 2]
        return np.asarray((self.right - self.left) * (base + (heights - base[:, None]) @ _WEIGHTS))

    @property
    def area(self) -> float:
        """The signed area under the curve."""
        return fsum(self.areas().tolist())

    @property
    def size(self) -> float:
        """The area between the curve and the x axis, all counted as positive."""
        return float(self.areas(np.abs(self.heights)).sum())

    def only(self, chosen: Array) -> "Strips":
        """Some of the strips."""
        return Strips(*(column[chosen] for column in self))


def first_cuts(curve: Curve, count: int) -> Array:
    """So many even cuts, and more wherever a narrow feature is likely."""
    even = np.linspace(*curve.x, count + 1)
    return within(curve.x, even, curve.landmarks, closing_in(curve.x, 1 + 512 / count))


def measure(curve: Curve, left: Array, right: Array) -> Strips:
    """Strips with these edges."""
    xs = left[:, None] + (right - left)[:, None] * _PLACES
    # The very ends hold no area, and floor(x) is out of step at one of them.
    low, high = np.nextafter(curve.x, curve.x[::-1]) + np.array([1, -1]) * curve.x.finest / 100
    np.clip(xs, low, high, out=xs)
    heights = curve.heights(xs.ravel()).reshape(xs.shape)
    highest_terms = (heights - heights[:, :1]) @ _TERMS[-3:].T
    return Strips(left, right, xs, heights, np.abs(highest_terms).sum(axis=1) * (right - left))


def refine(curve: Curve, left: Array, right: Array, most: int) -> tuple[Strips, Array]:
    """Strips that follow the curve, and places that stay rough however closely one looks.

    Each round cuts the worst strips, but no more than `most` of them.

    >>> from helpers.integration._curves import read_curve
    >>> curve = read_curve("floor(x)", (0, 1.3))
    >>> strips, rough = refine(curve, np.array([0]), np.array([1.3]), most=10)
    >>> round(strips.area, 9), rough.round(9).tolist()
    (0.3, [1.0])
    """
    done: list[Strips] = []
    rough, settled, spent = [], 0.0, 0
    while left.size:
        strips, width = measure(curve, left, right), right - left
        sizes = width * np.abs(strips.heights).max(axis=1)
        spacing = np.spacing(np.maximum(np.abs(left), np.abs(right)))
        # Far from 0, x itself is rounded, and that shows in the heights.
        excess = strips.error - 1e-12 * sizes - 4 * spacing * np.ptp(strips.heights, axis=1)
        roughness = excess / np.maximum(sizes, 1e-290)
        matters = (
            excess > 1e-16 * (settled + sizes.sum()) if spent < 24 * most else excess < -np.inf
        )
        cut = _top(excess, most, matters) | _top(roughness, FOLLOWED, excess > 1e-290)
        too_narrow = width < np.maximum(1024 * spacing, curve.x.finest)
        rough.append((left + width / 2)[cut & too_narrow])
        cut &= ~too_narrow
        done.append(strips.only(~cut))
        settled, spent = settled + sizes[~cut].sum(), spent + cut.sum()
        edges = np.linspace(left[cut], right[cut], 5, axis=1)
        left, right = edges[:, :-1].ravel(), edges[:, 1:].ravel()
    return Strips(*map(np.concatenate, zip(*done, strict=True))), np.concatenate(rough)


def _top(scores: Array, count: int, allowed: Array) -> Array:
    """Which of the allowed scores are among the highest."""
    if np.count_nonzero(allowed) <= count:
        return allowed
    chosen = np.zeros_like(allowed)
    chosen[np.argsort(np.where(allowed, -scores, np.inf), kind="stable")[:count]] = True
    return chosen
