from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from threading import Lock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import InputError, poker
from helpers.kit import sampler
from helpers.kit.engine import chunks
from helpers.kit.engine.experiment import Counting
from tests.kit.engine.spinner import Spinner, without_history


class Patient(Executor):
    """Runs a task only when its result is asked for, and notes how many are waiting."""

    def __init__(self):
        self.waiting, self.most_waiting = set(), 0

    def submit(self, function, *arguments):
        task = Future()
        task.result = lambda: (self.waiting.remove(task), function(*arguments))[1]
        self.waiting.add(task)
        self.most_waiting = max(self.most_waiting, len(self.waiting))
        return task


@given(st.integers(1, 3000))
@settings(max_examples=40)
def test_a_longer_run_extends_a_shorter_one(n):
    short = sampler.simulate(Spinner(), n, seed=1).history.set_index("n")
    long = sampler.simulate(Spinner(), 5000, seed=1).history.set_index("n")
    assert short.index[-1] == n
    assert short.index.is_unique
    pd.testing.assert_frame_equal(short[:-1], long[long.index < n], check_exact=True)


def test_the_history_is_tidy_and_has_every_power_of_ten():
    run = poker.simulate(123_456, seed=1)
    assert list(run.history.columns) == ["n", "quantity", "estimate", "low", "high"]
    assert {1, 10, 100, 1000, 10**4, 10**5, 123_456} <= set(run.history["n"])
    assert list(run.table.columns) == ["count", "estimate", "low", "high", "exact"]
    assert run.history["estimate"].tail(10).tolist() == run.table["estimate"].tolist()


def test_a_point_in_the_history_is_what_a_run_of_that_size_gives():
    history = poker.simulate(300_000, seed=5).history
    there = history[history["n"] == 100_000]["estimate"]
    assert there.tolist() == poker.simulate(100_000, seed=5).table["estimate"].tolist()


def test_intervals_for_a_mean_cover_about_95_times_in_100():
    curves = [without_history(Spinner(), 150, seed).curves for seed in range(1000)]
    assert 925 <= sum(c.low[-1, 0] <= 0.5 <= c.high[-1, 0] for c in curves) <= 975
    one = sampler.simulate(Spinner(), 1, seed=0).curves
    assert (one.low[0, 0], one.high[0, 0]) == (-np.inf, np.inf)


@pytest.mark.parametrize("threads", [1, 3])
def test_workers_do_not_change_a_single_bit(threads):
    with ThreadPoolExecutor(threads) as pool:
        shared = sampler.simulate(Spinner(), 54_321, seed=1, executor=pool)
    assert shared.history.equals(sampler.simulate(Spinner(), 54_321, seed=1).history)


def test_few_tasks_wait_at_once_and_abandoning_a_run_cancels_them():
    executor = Patient()
    runs = chunks.share_out(executor, Spinner(), 10**12, seed=1)
    for _ in range(600):
        next(runs)
    del runs
    assert executor.most_waiting == chunks.TASKS_IN_FLIGHT
    assert all(task.cancelled() for task in executor.waiting)


def test_what_cannot_reach_a_worker_is_refused_clearly():
    class Local(Spinner):
        lock = Lock()

    pool = ProcessPoolExecutor(1, get_context("spawn"))
    with pool, pytest.raises(InputError, match="cannot be sent to another process"):
        sampler.simulate(Local(), 10, seed=1, executor=pool)
    with pytest.raises(InputError, match="get_executor"):
        sampler.simulate(Spinner(), 10, seed=1, executor=4)


@pytest.mark.parametrize("stray", [2, -1, 0.5, np.nan])
def test_an_outcome_outside_the_classes_is_refused(stray):
    class Coin(Counting):
        title, quantities = "A coin", ("heads", "tails")

        def sample(self, stream, size):
            return np.where(np.arange(size) == 70, stray, stream.below(2, size))

    assert sampler.simulate(Coin(), 70, seed=1).totals.sum() == 70
    with pytest.raises(InputError, match=f"gave {stray}, but its classes are numbered from 0 to 1"):
        sampler.simulate(Coin(), 100, seed=1)


def test_a_caption_counts_one_trial_in_the_singular():
    assert " · 1 hand · " in poker.simulate(1, seed=1).caption


def test_a_run_leaves_the_allocator_of_the_users_process_alone(monkeypatch):
    monkeypatch.setenv("MALLOC_TRIM_THRESHOLD_", "65536")  # As Dask leaves it in a notebook too.
    monkeypatch.setattr(chunks.ctypes, "CDLL", None)
    chunks._keep_scratch_memory.cache_clear()
    assert sampler.simulate(Spinner(), 10, seed=1).n == 10
