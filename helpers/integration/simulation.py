"""Estimating an integral by any of the four Monte Carlo methods."""

import warnings
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from helpers.integration._curves.reference import Reference
from helpers.integration._fast import HitOrMiss, Method, scatter
from helpers.integration._fast.averages import MeanValue, Sobol, Stratified
from helpers.integration._input import Ends, Function, read_curve, read_span
from helpers.kit import sampler
from helpers.kit.engine.chunks import streams
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import Number, one_of, sample_size, seed_number
from helpers.kit.sampler import Run

METHODS = (HitOrMiss.name, MeanValue.name, Stratified.name, Sobol.name)


class CurveWarning(UserWarning):
    """The curve leaves the rectangle or grows too fast, or the points have missed its area."""


@dataclass(frozen=True, eq=False, repr=False)
class AreaRun(Run):
    """A run that estimates one integral."""

    experiment: Method

    @property
    def points(self) -> int:
        """The sample size."""
        return self.n

    @property
    def estimate(self) -> float:
        """The estimate of the signed area."""
        return float(self.curves.estimate[-1, 0])

    @property
    def standard_error(self) -> float:
        """The typical error of such an estimate."""
        return self.experiment.standard_error(self.n, self.totals)

    @property
    def reference(self) -> Reference:
        """The value to compare with, and its source: a closed form or quadrature."""
        return self.experiment.reference

    @property
    def reading(self) -> str:
        """How the formula was read, with its brackets, or the name of the Python function."""
        return self.experiment.curve.name

    @cached_property
    def warning(self) -> str:
        """Why this run's estimate and interval cannot be trusted, or ""."""
        return self.experiment.warning(self.n, self.totals)


@dataclass(frozen=True, eq=False, repr=False)
class DartRun(AreaRun):
    """A hit-or-miss run, whose estimate is below / points × box_area, plus floor × width."""

    experiment: HitOrMiss

    @property
    def below(self) -> int:
        """How many darts landed below the curve."""
        return int(self.totals[0])

    @property
    def box_area(self) -> float:
        """The area of the rectangle."""
        return self.experiment.box_area


def integrate(
    f: Function,
    x: Ends,
    y: Ends | None = None,
    *,
    n: Number,
    seed: int,
    method: str = "hit-or-miss",
    executor: Executor | None = None,
) -> AreaRun:
    """Estimate the signed area under f, a formula or a function, from n random points.

    x and y are (low, high). Only hit-or-miss uses y, and suggests one if it is left out. The other
    methods are "mean-value", "stratified" and "sobol".

    >>> run = integrate("x^2", (0, 2), (0, 4), n=100_000, seed=1)
    >>> run.points, run.box_area, round(run.estimate, 1)
    (100000, 8.0, 2.7)
    """
    size, seed = sample_size(n), seed_number(seed)
    experiment = method_named(one_of(method, "The method", METHODS), darts_at(f, x, y), size)
    if isinstance(experiment, Stratified):
        # Each size in the history needs its own strips, so there are only two to a power of ten.
        sizes = [k for step in range(25) if (k := round(10 ** (step / 2))) < size]
        trail = tuple(
            sampler.simulate(replace(experiment, n=k), k, seed=seed, executor=executor).trail[-1]
            for k in [*sizes, size]
        )
        run = AreaRun(experiment, seed, trail[-1][1], trail)
    else:
        kind = DartRun if isinstance(experiment, HitOrMiss) else AreaRun
        run = kind.of(sampler.simulate(experiment, size, seed=seed, executor=executor))
    if run.warning:
        warnings.warn(run.warning, CurveWarning, stacklevel=2)
    return run


def suggest_y(f: Function, x: Ends) -> tuple[float, float]:
    """The floor and ceiling of a rectangle that holds the curve and the x axis.

    >>> suggest_y("sin(x)", (0, 5))
    (-1.0, 1.0)
    """
    low, high = read_curve(f, x).rectangle
    return low, high


def throw(x: Ends, y: Ends, *, n: Number, seed: int) -> tuple[Array, Array]:
    """The x and y of each dart that integrate() throws from this seed.

    >>> xs, ys = throw((0, 2), (0, 4), n=1000, seed=1)
    >>> len(xs), bool(ys.max() < 4)
    (1000, True)
    """
    spans = read_span(x, "x"), read_span(y, "y")
    chunks = streams(HitOrMiss, sample_size(n, most=10**7), seed)
    xs, ys = np.concatenate([scatter(stream, size, *spans) for stream, size in chunks], axis=1)
    return xs, ys


def darts_at(f: Function, x: Ends, y: Ends | None = None) -> HitOrMiss:
    """Read a curve and its rectangle, suggesting the rectangle's y if none is given."""
    seen = read_curve(f, x)
    return HitOrMiss(seen, seen.rectangle if y is None else read_span(y, "y"))


def method_named(name: str, darts: HitOrMiss, n: int) -> Method:
    """One of METHODS, set to work on the same curve as the darts."""
    methods = darts, MeanValue(darts.seen), Stratified(darts.seen, n), Sobol(darts.seen)
    return methods[METHODS.index(name)]
