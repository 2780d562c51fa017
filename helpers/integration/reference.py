"""The value that an estimate is held against: a closed form, or failing that quadrature."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from math import fsum
from typing import NamedTuple

import numpy as np

from helpers.integration.curves import Curve
from helpers.integration.formula import Formula, parse
from helpers.integration.menu import MENU
from helpers.integration.survey import Survey

CLOSED_FORM, QUADRATURE = "exact (closed form)", "quadrature (scipy)"


class Reference(NamedTuple):
    """An integral's value and where it comes from. The value is None if none was found."""

    value: float | None
    source: str


def reference(curve: Curve, seen: Survey) -> Reference:
    """The integral of a curve, found without any random numbers."""
    if isinstance(curve.function, Formula) and curve.function in _antiderivatives():
        start, end = map(_antiderivatives()[curve.function], curve.x)
        # Far out in a bell's tail the two values agree, and their difference is rounding error.
        if abs(end - start) > 1e-6 * abs(end):
            return Reference(end - start, CLOSED_FORM)
        if abs(end - start) <= 1e-15 * curve.x.length * seen.bulk.length:
            return Reference(0.0, CLOSED_FORM)
    return Reference(_quadrature(curve, seen), QUADRATURE)


@cache
def _antiderivatives() -> dict[Formula, Callable[[float], float]]:
    return {parse(preset.formula): preset.antiderivative for preset in MENU.values()}


def _quadrature(curve: Curve, seen: Survey) -> float | None:
    from scipy.integrate import quad

    # The two sides of 1/x would cancel, and quadrature might not notice that each is infinite.
    if any(order > 0.99 for order in seen.poles.values()):
        return None

    def height(x: float) -> float:
        return float(curve.heights(np.array([x]))[0])

    negligible = 1e-14 * curve.x.length * max(map(abs, seen.bulk))
    areas, doubt = [], 0.0
    for start, end in pairwise(_cuts(curve, seen)):
        area, error, _, *complaint = quad(
            height, start, end, epsabs=negligible, epsrel=1e-11, limit=100, full_output=True
        )
        if complaint and "divergent" in complaint[0] and abs(area) > 1e6 * negligible:
            return None
        areas.append(area)
        doubt += error
    total, size = fsum(areas), fsum(map(abs, areas))
    if not doubt <= 1e-6 * size:
        return None
    return total if abs(total) > min(doubt, 1e-12 * size) else 0.0


def _cuts(curve: Curve, seen: Survey) -> list[float]:
    """Where to cut the span so that quadrature cannot step over a narrow peak."""
    cuts = np.linspace(*curve.x, 17).tolist()
    for peak in (seen.lowest, seen.highest):
        offsets = [-1e-2, -1e-3, -1e-4, -1e-5, 1e-5, 1e-4, 1e-3, 1e-2]
        for offset in offsets if peak.order is None else [0]:
            cut = peak.x + offset * curve.x.length
            is_new = all(abs(cut - other) > 1e-9 * curve.x.length for other in cuts)
            if is_new and curve.x.low < cut < curve.x.high:
                cuts.append(cut)
    return sorted(cuts)
