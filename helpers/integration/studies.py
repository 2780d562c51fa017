"""Experiments about the methods themselves: how wrong they are, and how fast that improves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import pi, sqrt

import numpy as np

from helpers.integration import rules
from helpers.integration._curves import Curve
from helpers.integration._curves.reference import MENU
from helpers.integration._fast import HitOrMiss, Method
from helpers.integration._fast.averages import Stratified
from helpers.integration.simulation import METHODS, darts_at, method_named
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.run_cache import typical

GRIDS = {"trapezoid": rules.trapezoid, "Simpson": rules.simpson}
RACERS = (*METHODS, *GRIDS)
RACE_SIZES = 2 ** np.arange(4, 17)
"""Powers of two, which suit Sobol points and Simpson's rule, up to the size of one chunk."""

ROUNDING = 1e-12
"""An error smaller than this says more about the computer's arithmetic than about a method."""


def on_menu(name: str) -> HitOrMiss:
    """Darts for a curve on the menu."""
    return darts_at(MENU[name].formula, MENU[name].x, MENU[name].y)


def truth(method: Method) -> float:
    """The exact area, which every curve on the menu has."""
    assert method.reference.value is not None
    return method.reference.value


def fitted_line(sizes: Array, errors: Array) -> tuple[float, float]:
    """The slope and height at n = 1 of the best straight line on logarithmic axes.

    Errors at the level of rounding are left out. With fewer than two others, both are nan.

    >>> [round(number, 6) for number in fitted_line(np.array([1, 100]), np.array([3, 0.3]))]
    [-0.5, 3.0]
    """
    real = errors > ROUNDING
    if real.sum() < 2:
        return np.nan, np.nan
    slope, height = np.polyfit(np.log(sizes[real]), np.log(errors[real]), 1)
    return float(slope), float(np.exp(height))


@lru_cache(maxsize=2500)
def estimates(method: Method, sizes: tuple[int, ...], seed: int) -> Array:
    """The estimates that one seed gives at these sizes, none more than a chunk."""
    if isinstance(method, Stratified):
        afresh = (Stratified(method.seen, n) for n in sizes)
        totals = [each.tally(each.sample(Stream(seed, 0), each.n)) for each in afresh]
    else:
        outcomes = method.sample(Stream(seed, 0), max(sizes))
        totals = [method.tally(outcomes[:n]) for n in sizes]
    return method.estimate(np.array(sizes), np.array(totals)).estimate[:, 0]


def race(name: str, seeds: range) -> Iterator[dict[str, Array]]:
    """Race six methods on a curve from the menu. After each run, yield their typical errors."""
    darts, sizes = on_menu(name), tuple(RACE_SIZES.tolist())
    exact, x = truth(darts), darts.curve.x
    finest = darts.curve.heights(np.linspace(*x, sizes[-1] + 1)).tolist()
    misses = {
        racer: [[_steady(rule(finest[:: sizes[-1] // n], x.length) - exact) for n in sizes]]
        for racer, rule in GRIDS.items()
    }
    for seed in seeds:
        for racer in METHODS:
            lap = estimates(method_named(racer, darts, sizes[-1]), sizes, seed) - exact
            misses.setdefault(racer, []).append(lap.tolist())
        yield {racer: np.maximum(typical(np.array(misses[racer])), ROUNDING) for racer in RACERS}


def _steady(error: float) -> float:
    """A tiny error without the last digits, which differ from one computer to another."""
    return round(float(f"{error:.3g}"), 13)


@dataclass(frozen=True)
class Aim:
    """Importance sampling: points drawn from a normal distribution, in place of an even one."""

    centre: float
    spread: float

    def density(self, xs: Array) -> Array:
        """How thickly the points fall at each x."""
        away = (xs - self.centre) / self.spread
        return np.asarray(np.exp(-(away**2) / 2) / (self.spread * sqrt(2 * pi)))

    def points(self, n: int, seed: int) -> Array:
        """Draw n values of x."""
        from scipy.special import ndtri

        return np.asarray(self.centre + self.spread * ndtri(even_points(n, seed)))

    def estimate(self, curve: Curve, n: int, seed: int) -> float:
        """The mean of height over density. A point outside the span counts as 0."""
        xs = self.points(n, seed)
        inside = xs[(curve.x.low < xs) & (xs < curve.x.high)]
        return float((curve.raw(inside) / self.density(inside)).sum() / n)


@lru_cache(maxsize=400)
def even_points(n: int, seed: int) -> Array:
    """Values from 0 to 1. Every aim bends, shifts and stretches these same ones."""
    return Stream(seed, 0).uniform(n)
