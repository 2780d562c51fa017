"""The quarter circle: darts against NumPy and a Python loop, and Sobol points against SciPy."""

import math
import random
from functools import partial

import numpy as np
from scipy.integrate import qmc_quad
from scipy.stats import qmc

from helpers import integration
from tests.benchmarks.harness import Result, best_times, peak_mib

DARTS, LOOPED = 10**7, 500_000
SCIPY_POINTS, SEEDS = 2**23, range(24)


def with_helper(n=DARTS, seed=1, method="hit-or-miss"):
    run = integration.integrate("sqrt(4-x^2)", (0, 2), (0, 2), n=n, seed=seed, method=method)
    return run.history["estimate"].iloc[-1]


def with_numpy():
    generator = np.random.default_rng(1)
    x, y = generator.uniform(0, 2, DARTS), generator.uniform(0, 2, DARTS)
    return np.count_nonzero(y < np.sqrt(4 - x**2)) / DARTS * 4


def with_loop():
    below = 0
    for _ in range(LOOPED):
        x, y = 2 * random.random(), 2 * random.random()
        if y < math.sqrt(4 - x * x):
            below += 1
    return below / LOOPED * 4


def with_scipy(engine, n, seed=1):
    points = engine(d=1, rng=seed)
    return qmc_quad(
        lambda x: np.sqrt(4 - x[0] ** 2), [0], [2], n_points=n // 8, qrng=points
    ).integral


def typical_error(estimate):
    return math.sqrt(np.mean([(estimate(seed=seed) - math.pi) ** 2 for seed in SEEDS]))


def at_equal_time(name, engine, n):
    """Give the helper the largest power of two that it finishes in no more than SciPy's time."""
    theirs = partial(with_scipy, engine, n)
    sizes = [n * 2**power for power in range(6) if n * 2**power <= 2**26]
    allowed, *times = best_times(
        theirs, *(partial(with_helper, size, method="sobol") for size in sizes), rounds=3
    )
    size, used = max(
        ((size, time) for size, time in zip(sizes, times, strict=True) if time <= allowed),
        default=(sizes[0], times[0]),
    )
    ours, peer = typical_error(partial(with_helper, size, method="sobol")), typical_error(theirs)
    detail = (
        f"ours {ours:.1e} from {size:,} points in {used * 1000:.0f} ms; "
        f"SciPy {peer:.1e} from {n:,} in {allowed * 1000:.0f} ms"
    )
    return Result(
        f"Error of qmc_quad ({name}) over ours, equal time", peer / ours, detail, at_least=1
    )


def measure():
    ours, numpy, loop = best_times(with_helper, with_numpy, with_loop)
    rate, numpy_rate, loop_rate = DARTS / ours, DARTS / numpy, LOOPED / loop
    detail = f"{rate / 1e6:.0f}M darts/s; NumPy {numpy_rate / 1e6:.0f}M"
    yield Result("Hit-or-miss, speed over one-shot NumPy", rate / numpy_rate, detail, at_least=1.5)
    detail = f"loop {loop_rate / 1e6:.1f}M"
    yield Result("Hit-or-miss, speed over a Python loop", rate / loop_rate, detail, at_least=20)
    code = (
        "from helpers.integration import *; integrate('sqrt(4-x^2)', (0, 2), n={}, seed=1).history"
    )
    small, large = (peak_mib(code.format(10**power)) for power in (7, 9))
    detail = f"{large:.0f} MiB and {small:.0f} MiB"
    yield Result("Peak memory, 10^9 darts over 10^7", large / small, detail, at_most=1.1)
    yield at_equal_time("Halton, its default", qmc.Halton, SCIPY_POINTS // 16)
    yield at_equal_time("Sobol", partial(qmc.Sobol, bits=64), SCIPY_POINTS)
