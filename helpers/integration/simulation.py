"""Estimating an integral by any of the four Monte Carlo methods."""

import warnings
from concurrent.futures import Executor
from dataclasses import replace

from helpers.integration.averages import MeanValue, Sobol, Stratified
from helpers.integration.curves import Ends, Function
from helpers.integration.darts import HitOrMiss, hit_or_miss
from helpers.integration.method import Method
from helpers.integration.results import AreaRun, DartRun
from helpers.kit import sampler
from helpers.kit.inputs import Number, one_of, sample_size, seed_number

METHODS = (HitOrMiss.name, MeanValue.name, Stratified.name, Sobol.name)


class CurveWarning(UserWarning):
    """The curve leaves the rectangle or grows too fast, or the points have missed its area."""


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
    name = one_of(method, "The method", METHODS)
    experiment = method_named(name, hit_or_miss(f, x, y), size)
    if isinstance(experiment, Stratified):
        run = _afresh_at_each_size(experiment, seed, executor)
    else:
        plain = sampler.simulate(experiment, size, seed=seed, executor=executor)
        if isinstance(experiment, HitOrMiss):
            run = DartRun(experiment, seed, plain.totals, plain.trail)
        else:
            run = AreaRun(experiment, seed, plain.totals, plain.trail)
    if run.warning:
        warnings.warn(run.warning, CurveWarning, stacklevel=2)
    return run


def method_named(name: str, darts: HitOrMiss, n: int) -> Method:
    """One of METHODS, set to work on the same curve as the darts."""
    if name == Stratified.name:
        return Stratified(darts.curve, darts.seen, n)
    if name == HitOrMiss.name:
        return darts
    return (Sobol if name == Sobol.name else MeanValue)(darts.curve, darts.seen)


def _afresh_at_each_size(strips: Stratified, seed: int, executor: Executor | None) -> AreaRun:
    """Each size in the history needs its own strips, so there are only two to a power of ten."""
    sizes = [size for step in range(25) if (size := round(10 ** (step / 2))) < strips.n]
    trail = tuple(
        sampler.simulate(replace(strips, n=size), size, seed=seed, executor=executor).trail[-1]
        for size in [*sizes, strips.n]
    )
    return AreaRun(strips, seed, trail[-1][1], trail)
