"""Every topic's runs, shared among real worker processes."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

from helpers import bagels, boggle, integration, movie, poker, three_card
from tests.cluster import dask_executor

RUNS = {
    "poker": partial(poker.simulate, 10**7, cards=7),
    "three_card": partial(three_card.simulate, 10**6, duplicates=True),
    "casino": partial(three_card.simulate_rounds, 300_000),
    "bagels": partial(bagels.simulate, 100_000, strategy="random"),
    "galton": partial(movie.simulate, 300_000),
    "boggle": partial(boggle.simulate, 3000),
    **{
        method: partial(integration.integrate, "sqrt(4-x^2)", (0, 2), n=300_000, method=method)
        for method in ("hit-or-miss", "mean-value", "stratified", "sobol")
    },
}


@pytest.fixture(scope="module", params=["process pool", "dask"])
def executor(request):
    # Spawning is how Windows and macOS start workers, and it hides nothing that must be pickled.
    pool = partial(ProcessPoolExecutor, 2, get_context("spawn"))
    with (dask_executor if request.param == "dask" else pool)() as executor:
        yield executor


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_workers_give_the_identical_result(run, executor):
    shared, alone = run(seed=3, executor=executor), run(seed=3)
    assert shared.history.equals(alone.history)
    assert shared.table.equals(alone.table)
