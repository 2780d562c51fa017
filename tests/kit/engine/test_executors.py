"""Every topic's runs, shared among real worker processes."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache, partial
from multiprocessing import get_context

import pytest

from helpers import InputError, bagels, boggle, integration, movie, poker, simulate, three_card
from helpers.kit import sampler
from tests.cluster import dask_executor

RUNS = {
    "several chunks to a task": partial(poker.simulate, 9 * 10**6),
    "poker": partial(poker.simulate, 200_000, cards=7),
    "three_card": partial(three_card.simulate, 10**6, duplicates=True),
    "casino": partial(three_card.simulate_rounds, 300_000),
    "bagels": partial(bagels.simulate, 5000, strategy="random"),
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


@cache
def without_workers(run):
    return run(seed=3)


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_workers_give_the_identical_result(run, executor):
    shared, alone = run(seed=3, executor=executor), without_workers(run)
    assert shared.history.equals(alone.history)
    assert shared.table.equals(alone.table)


CELL = """
import random
from dataclasses import dataclass
from random import randint, random as uniform

import numpy as np
from numpy.random import normal

from helpers.kit.engine.experiment import Counting

rng = np.random.default_rng(1)

def die():
    return randint(1, 6)

def seven():
    return die() + die() == 7

def letter(letters="abc"):
    return random.choice(letters)

def noise():
    return 1e9 + normal() + uniform() + np.random.random()

def own():
    return rng.random()

def handed(rng):
    return rng.random()

class Purse:
    coins = 100

bank, deck, marks = 0, list(range(5)), np.zeros(2000)

def remembers():
    global bank
    bank += die()
    random.shuffle(deck)
    marks[0] += random.random() < 1e-4
    Purse.coins -= 1
    return bank + deck[0] + marks[0] + Purse.coins

def fails():
    return 1 / random.randrange(5000)

def square(x):
    return x * x

def cautious(hand):
    return sum(hand) > 75

@dataclass(frozen=True)
class Coin(Counting):
    title, quantities = "A coin", ("heads", "tails")

    def sample(self, stream, size):
        return stream.below(2, size)
"""

FROM_A_CELL = {
    "True or False": lambda cell: partial(simulate, cell["seven"], 70_000),
    "text": lambda cell: partial(simulate, cell["letter"], 70_000, letters="xyz"),
    "number": lambda cell: partial(simulate, cell["noise"], 70_000, exact=lambda: 1e9 + 1),
    "a generator outside": lambda cell: partial(simulate, cell["own"], 70_000),
    "rng": lambda cell: partial(simulate, cell["handed"], 70_000),
    "changes its copy": lambda cell: partial(simulate, cell["remembers"], 34_000),
    "experiment": lambda cell: partial(sampler.simulate, cell["Coin"](), 200_000),
    "curve": lambda cell: partial(integration.integrate, cell["square"], (0, 2), n=200_000),
    "strategy": lambda cell: partial(three_card.simulate_rounds, 10**5, strategy=cell["cautious"]),
}


@pytest.fixture
def cell():
    """What a notebook defines lives in a __main__ that no worker can import."""
    names = {"__name__": "__main__"}
    exec(CELL, names)
    return names


@pytest.mark.parametrize("make", FROM_A_CELL.values(), ids=FROM_A_CELL)
def test_code_from_a_cell_gives_the_identical_result(make, cell, executor):
    test_workers_give_the_identical_result(make(cell), executor)


@pytest.mark.parametrize("name", ["a generator outside", "rng", "changes its copy"])
def test_threads_give_the_identical_result(name, cell):
    with ThreadPoolExecutor(2) as pool:
        test_workers_give_the_identical_result(FROM_A_CELL[name](cell), pool)


def test_a_slip_on_a_worker_gets_its_message(cell, executor):
    with pytest.raises(InputError, match=r"ZeroDivisionError.*line \d+"):
        simulate(cell["fails"], 70_000, seed=1, executor=executor)
