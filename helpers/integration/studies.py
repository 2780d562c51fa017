"""Experiments about the methods themselves: how wrong they are, and how fast that improves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import pi, sqrt
from typing import NamedTuple

import numpy as np

from helpers.integration import rules
from helpers.integration._fast import Method
from helpers.integration._fast.averages import MeanValue, Stratified
from helpers.integration._fast.darts import HitOrMiss, darts_at
from helpers.integration.menu import preset
from helpers.integration.simulation import METHODS, method_named
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.run_cache import seeds_for, typical

GRIDS = {"trapezoid": rules.trapezoid, "Simpson": rules.simpson}
RACERS = (*METHODS, *GRIDS)
RACE_SIZES = 2 ** np.arange(4, 17)
"""Powers of two, which suit Sobol points and Simpson's rule, up to the size of one chunk."""

ROUNDING = 1e-12
"""An error smaller than this says more about the computer's arithmetic than about a method."""


def on_menu(name: str) -> HitOrMiss:
    """Darts for a curve on the menu."""
    chosen = preset(name)
    return darts_at(chosen.formula, chosen.x, chosen.y)


def truth(method: Method) -> float:
    """The exact area, which every curve on the menu has."""
    assert method.reference.value is not None
    return method.reference.value


def fitted_line(sizes: Array, errors: Array) -> tuple[float, float] | None:
    """The slope and height at n = 1 of the best straight line on logarithmic axes.

    Errors at the level of rounding are left out. With fewer than two others there is no line.

    >>> [round(number, 6) for number in fitted_line(np.array([1, 100]), np.array([3, 0.3]))]
    [-0.5, 3.0]
    """
    real = errors > ROUNDING
    if real.sum() < 2:
        return None
    slope, height = np.polyfit(np.log(sizes[real]), np.log(errors[real]), 1)
    return float(slope), float(np.exp(height))


def totals_at(method: Method, sizes: Sequence[int], seed: int) -> Array:
    """The totals that a run would have at each of these sizes, none more than a chunk."""
    if isinstance(method, Stratified):
        afresh = (Stratified(method.curve, method.seen, n) for n in sizes)
        return np.array([each.tally(each.sample(Stream(seed, 0), each.n)) for each in afresh])
    outcomes = method.sample(Stream(seed, 0), max(sizes))
    return np.array([method.tally(outcomes[:n]) for n in sizes])


class Race(NamedTuple):
    """Each method's typical error at each of RACE_SIZES."""

    name: str
    darts: HitOrMiss
    seed: int
    runs: int
    errors: dict[str, Array]


def race(name: str, *, seed: int, runs: int) -> Iterator[Race]:
    """Race all six methods on a curve from the menu, yielding the result after each run."""
    darts, sizes = on_menu(name), RACE_SIZES.tolist()
    exact = truth(darts)
    finest = darts.curve.heights(np.linspace(*darts.curve.x, sizes[-1] + 1)).tolist()
    grids = [finest[:: sizes[-1] // n] for n in sizes]
    fixed = {
        racer: np.array([_steady(abs(rule(grid, darts.curve.x.length) - exact)) for grid in grids])
        for racer, rule in GRIDS.items()
    }
    misses: dict[str, list[Array]] = {racer: [] for racer in METHODS}
    for done, run_seed in enumerate(seeds_for(seed, runs), start=1):
        for racer in METHODS:
            misses[racer].append(_lap(method_named(racer, darts, sizes[-1]), run_seed) - exact)
        errors = {racer: typical(np.array(rows)) for racer, rows in misses.items()} | fixed
        floored = {racer: np.maximum(error, ROUNDING) for racer, error in errors.items()}
        yield Race(name, darts, seed, done, floored)


@lru_cache(maxsize=2000)
def _lap(method: Method, seed: int) -> Array:
    """One run's estimate at each of RACE_SIZES."""
    totals = totals_at(method, RACE_SIZES.tolist(), seed)
    return method.estimate(RACE_SIZES, totals).estimate[:, 0]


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
        return self.centre + self.spread * _normal_points(n, seed)

    def estimate(self, method: Method, n: int, seed: int) -> float:
        """The mean of height over density. A point outside the span counts as 0."""
        xs = self.points(n, seed)
        inside = xs[(method.curve.x.low < xs) & (xs < method.curve.x.high)]
        return float((method.curve.raw(inside) / self.density(inside)).sum() / n)


@lru_cache(maxsize=400)
def _normal_points(n: int, seed: int) -> Array:
    """Every aim shifts and stretches these same points."""
    from scipy.special import ndtri

    return np.asarray(ndtri(Stream(seed, 0).uniform(n)))


@lru_cache(maxsize=4)
def even_points(n: int, seed: int) -> Array:
    """Values of x from 0 to 1, with no aim."""
    return Stream(seed, 0).uniform(n)


@lru_cache(maxsize=4)
def mean_values(darts: HitOrMiss, n: int, seeds: range) -> Array:
    """The mean-value estimate from each seed."""
    method = MeanValue(darts.curve, darts.seen)
    totals = np.array([totals_at(method, [n], seed)[0] for seed in seeds])
    return method.estimate(np.full(len(seeds), n), totals).estimate[:, 0]
