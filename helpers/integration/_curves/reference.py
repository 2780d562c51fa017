"""The value that an estimate is held against. There is one only if two calculations agree on it."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np

from helpers.integration._curves import Curve
from helpers.integration._curves.poles import Pole
from helpers.integration._curves.profile import Profile
from helpers.integration._curves.spans import within
from helpers.integration._curves.strips import Strips, first_cuts, measure, refine
from helpers.integration._formula import parse
from helpers.integration._formula.tree import Formula
from helpers.integration.menu import MENU
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError

CLOSED_FORM, QUADRATURE = "exact (closed form)", "quadrature (scipy)"

AGREEMENT = 1e-8
"""How closely two quadratures must agree, as a share of the area."""


class Reference(NamedTuple):
    """An integral's value and where it comes from. The value is None if none was confirmed."""

    value: float | None
    source: str


def reference(curve: Curve, seen: Profile) -> Reference:
    """The integral of a curve, found without any random numbers."""
    return _remembered(curve, seen) if curve.is_formula else _reference(curve, seen)


def _reference(curve: Curve, seen: Profile) -> Reference:
    if isinstance(curve.function, Formula) and curve.function in _antiderivatives():
        start, end = map(_antiderivatives()[curve.function], curve.x)
        # Far from 0 the two values nearly agree, and their difference is largely rounding error.
        if abs(end - start - seen.area) <= 1e-14 * seen.size:
            return Reference(_tidy(end - start, seen.size), CLOSED_FORM)
    # The two sides of 1/x would cancel, and quadrature might not notice that each is infinite.
    if any(pole.has_infinite_area for pole in seen.poles) or _has_changed(curve, seen):
        return Reference(None, QUADRATURE)
    try:
        return Reference(_quadrature(curve, seen), QUADRATURE)
    except InputError:  # This closer look has found a gap that the run's points did not.
        return Reference(None, QUADRATURE)


_remembered = lru_cache(maxsize=64)(_reference)


@cache
def _antiderivatives() -> dict[Formula, Callable[[float], float]]:
    return {parse(preset.formula): preset.antiderivative for preset in MENU.values()}


def _has_changed(curve: Curve, seen: Profile) -> bool:
    """A Python function may read a variable that has been given a new value since the run."""
    xs, heights = np.array([seen.lowest, seen.highest]).T
    return not np.allclose(curve.heights(xs), heights, rtol=1e-6, atol=1e-6 * seen.bulk.length)


def _quadrature(curve: Curve, seen: Profile) -> float | None:
    """SciPy's value, if the strips' own rule, which uses other points, comes to the same."""
    reaches = {pole: _reach(curve, seen, pole) for pole in seen.poles}
    count = 4096 if curve.takes_arrays else 512
    cuts = np.array([[pole.x, pole.x + reach] for pole, reach in reaches.items()])
    cuts = within(curve.x, first_cuts(curve, count), cuts.ravel())
    left, right = cuts[:-1], cuts[1:]
    for pole, reach in reaches.items():
        low, high = sorted((pole.x, pole.x + reach))
        clear = (right <= low) | (high <= left)
        left, right = left[clear], right[clear]
    strips, _ = refine(curve, left, right, most=count)
    beside_poles = [np.array(_beside(curve, pole, reach)) for pole, reach in reaches.items()]
    pairs = [np.column_stack([_gauss(curve, strips), strips.areas()]), *beside_poles]
    theirs, ours = np.vstack(pairs).T
    value, size = fsum(theirs.tolist()), float(np.abs(theirs).sum())
    gap = abs(value - fsum(ours.tolist()))
    agree = gap <= max(AGREEMENT * abs(value), (1e-9 if seen.poles else 1e-11) * size)
    # Totals can agree by luck or by symmetry, so the two must also agree strip by strip.
    if agree and np.abs(theirs - ours).sum() <= AGREEMENT * size and curve.blur <= 1e-6 * size:
        return 0.0 if abs(value) <= 2 * gap else _tidy(value, size)
    return None


def _gauss(curve: Curve, strips: Strips) -> Array:
    """Each strip's area by the Gauss-Legendre rule."""
    from scipy.integrate import fixed_quad

    def areas(places: Array) -> Array:
        widths = (strips.right - strips.left)[:, None]
        xs = strips.left[:, None] + widths * places
        return np.asarray(widths * curve.heights(xs.ravel()).reshape(xs.shape))

    return np.asarray(fixed_quad(areas, 0, 1, n=10)[0])


def _reach(curve: Curve, seen: Profile, pole: Pole) -> float:
    """How far from a pole, to its own side, the area is left to _beside()."""
    others = [abs(x - pole.x) for x in (*curve.x, *(p.x for p in seen.poles)) if x != pole.x]
    return pole.side * min(*others, max(abs(pole.x), 1)) / 64


def _beside(curve: Curve, pole: Pole, reach: float) -> tuple[float, float]:
    """The area beside a pole, by SciPy and as the sum of a series."""
    from scipy.integrate import quad

    def height(x: float) -> float:
        return float(curve.heights(np.array([x]))[0])

    ends = sorted((pole.x, pole.x + reach))
    theirs = quad(height, *ends, epsabs=0, epsrel=1e-10, limit=100, full_output=True)[0]
    # The areas of strips that halve in width become a geometric series, whose sum is known.
    edges = pole.x + reach * 0.5 ** np.arange(120)
    edges = edges[np.abs(edges - pole.x) > max(4096 * np.spacing(abs(pole.x)), curve.x.finest)]
    if len(edges) < 5:
        return theirs, np.nan
    areas = measure(curve, *np.sort([edges[:-1], edges[1:]], axis=0)).areas()
    with np.errstate(all="ignore"):
        ratios = areas[1:] / areas[:-1]
        sums = np.cumsum(areas)[1:] + np.where(
            ratios < 1, areas[1:] * ratios / (1 - ratios), np.nan
        )
    # Very near the pole rounding takes over, so the sums need only agree for three strips running.
    gaps = np.nan_to_num(np.abs(sums - theirs), nan=np.inf)
    best = np.max([gaps[:-2], gaps[1:-1], gaps[2:]], axis=0).argmin()
    return theirs, float(sums[best])


def _tidy(value: float, size: float) -> float:
    """What is left when equal areas cancel is only rounding error."""
    return value if abs(value) > 1e-14 * size else 0.0
