"""How much sooner a long run finishes with two workers. This one needs two idle cores."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from helpers import poker
from tests.benchmarks.harness import Result, best_times
from tests.cluster import dask_executor

HANDS = 5 * 10**8


def measure():
    deal = partial(poker.simulate, HANDS, seed=1)
    with ProcessPoolExecutor(2) as pool, dask_executor() as cluster:
        jobs = [partial(deal, executor=executor) for executor in (None, pool, cluster)]
        alone, *shared = best_times(*jobs, rounds=3, clock=time.perf_counter)
    for name, seconds in zip(["a process pool", "Dask"], shared, strict=True):
        detail = f"{seconds:.1f} s and {alone:.1f} s"
        yield Result(f"Speed-up with two workers of {name}", alone / seconds, detail, at_least=1.7)
