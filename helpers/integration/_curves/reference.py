"""The value that an estimate is held against: a closed form, or two quadratures that agree."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from math import asin, cos, erf, fsum, pi, sqrt
from typing import NamedTuple

import numpy as np

from helpers.integration._curves import Curve, Span
from helpers.integration._curves.profile import Pole, Profile, refine
from helpers.integration._formula import parse
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError

CLOSED_FORM, QUADRATURE = "exact (closed form)", "quadrature (scipy)"

AGREEMENT = 1e-8
"""How closely two quadratures must agree, as a share of the area."""


class Preset(NamedTuple):
    """A formula, a rectangle that holds it, and a function whose derivative it is."""

    formula: str
    x: Span
    y: Span
    antiderivative: Callable[[float], float]


def _circle(x: float) -> float:
    x = min(max(x, -2), 2)
    return x * sqrt(4 - x * x) / 2 + 2 * asin(x / 2)


MENU = {
    "Quarter circle": Preset("sqrt(4 - x^2)", Span(0, 2), Span(0, 2), _circle),
    "Parabola": Preset("x^2", Span(0, 2), Span(0, 4), lambda x: x**3 / 3),
    "Wave": Preset("sin(x)", Span(0, 5), Span(-1, 1), lambda x: -cos(x)),
    "Bell curve": Preset(
        "e^(-x^2/2)", Span(-2, 2), Span(0, 1), lambda x: sqrt(pi / 2) * erf(x / sqrt(2))
    ),
    "Narrow spike": Preset(
        "e^(-10000(x - 0.7)^2)",
        Span(0, 1),
        Span(0, 1),
        lambda x: sqrt(pi) / 200 * erf(100 * (x - 0.7)),
    ),
}


class Reference(NamedTuple):
    """An integral's value and where it comes from. The value is None if none was confirmed."""

    value: float | None
    source: str


def reference(seen: Profile) -> Reference:
    """The integral of a curve, found without any random numbers."""
    curve = seen.curve
    for preset in MENU.values():
        if curve.function == parse(preset.formula):
            start, end = map(preset.antiderivative, curve.x)
            # Far from 0 the two values nearly agree, and their difference is largely rounding.
            if abs(end - start - seen.area) <= 1e-14 * seen.size:
                return Reference(_tidy(end - start, 1e-14 * seen.size), CLOSED_FORM)
    with suppress(InputError):  # A closer look may find a gap that the run's points did not.
        # A Python function may read a variable that has been given a new value since the run.
        xs, heights = np.array([seen.lowest, seen.highest]).T
        is_same = np.allclose(curve.heights(xs), heights, rtol=1e-6, atol=1e-6 * seen.bulk.length)
        # The two sides of 1/x would cancel, and quadrature might not notice that each is infinite.
        if is_same and not seen.diverges_at:
            return Reference((_remembered if curve.is_formula else _quadrature)(seen), QUADRATURE)
    return Reference(None, QUADRATURE)


def _quadrature(seen: Profile) -> float | None:
    """The value by SciPy's Gauss rule, if the strips' own rule, on other points, gives the same."""
    curve, count = seen.curve, 4096 if seen.curve.takes_arrays else 512
    reaches = {pole: _reach(seen, pole) for pole in seen.poles}
    zones = np.sort([[pole.x, pole.x + reach] for pole, reach in reaches.items()]).reshape(-1, 2)
    cuts = curve.x.within(curve.cuts(count), zones.ravel())
    clear = ((cuts[1:] <= zones[:, :1]) | (zones[:, 1:] <= cuts[:-1])).all(axis=0)
    strips, _ = refine(curve, cuts[:-1][clear], cuts[1:][clear], most=count)
    both = np.column_stack([_gauss(curve, strips.left, strips.width), strips.areas()])
    theirs, ours = np.vstack([both, *(_beside(curve, p.x, far) for p, far in reaches.items())]).T
    value, size = fsum(theirs.tolist()), float(np.abs(theirs).sum())
    gap = abs(value - fsum(ours.tolist()))
    agree = gap <= max(AGREEMENT * abs(value), (1e-9 if seen.poles else 1e-11) * size)
    # Totals can agree by luck or by symmetry, so the two must also agree strip by strip.
    if agree and np.abs(theirs - ours).sum() <= AGREEMENT * size and curve.blur <= 1e-6 * size:
        return _tidy(value, max(2 * gap, 1e-14 * size))
    return None


_remembered = lru_cache(maxsize=64)(_quadrature)


def _gauss(curve: Curve, starts: Array, widths: Array) -> Array:
    """Each strip's area by the Gauss-Legendre rule. A strip with a negative width runs left."""
    from scipy.special import roots_sh_legendre

    places, weights = roots_sh_legendre(10)
    heights = curve.heights(starts[:, None] + np.outer(widths, places))
    return np.asarray(np.abs(widths) * (heights @ weights))


def _reach(seen: Profile, pole: Pole) -> float:
    """How far from a pole, to its own side, the area is left to _beside()."""
    # quad would step over a spike, so it stops well short of any place that the formula names.
    away = np.abs(np.append(seen.curve.typed_places, [p.x for p in seen.poles]) - pole.x)
    nearest = away[away > 1e-12 * abs(pole.x)].min(initial=max(abs(pole.x), 1))
    return pole.side * float(nearest) / 64


def _beside(curve: Curve, x: float, reach: float) -> tuple[float, float]:
    """The area beside a pole at x, by SciPy and as the sum of a series."""
    from scipy.integrate import quad

    def height(place: float) -> float:
        return float(curve.heights(np.array([place]))[0])

    ends = sorted((x, x + reach))
    theirs = quad(height, *ends, epsabs=0, epsrel=1e-10, limit=100, full_output=True)[0]
    # The areas of strips that halve in width become a geometric series, whose sum is known.
    edges = x + reach * 0.5 ** np.arange(120)
    edges = edges[np.abs(edges - x) > max(4096 * np.spacing(abs(x)), curve.x.finest)]
    if len(edges) < 5:
        return theirs, np.nan
    areas = _gauss(curve, edges[:-1], np.diff(edges))
    with np.errstate(all="ignore"):
        ratios = areas[1:] / areas[:-1]
        sums = np.cumsum(areas)[1:] + areas[1:] * np.where(ratios < 1, 1 / (1 / ratios - 1), np.nan)
    # Very near the pole rounding takes over, so the sums need only agree for three strips running.
    gaps = np.nan_to_num(np.abs(sums - theirs), nan=np.inf)
    return theirs, float(sums[np.max([gaps[:-2], gaps[1:-1], gaps[2:]], axis=0).argmin()])


def _tidy(value: float, rounding: float) -> float:
    """What is left when equal areas cancel is only rounding error."""
    return value if abs(value) > rounding else 0.0
