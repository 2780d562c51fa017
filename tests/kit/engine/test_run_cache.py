import pickle
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.kit.engine.run_cache import KeptRun, KeptRuns, seeds_for
from helpers.kit.sampler import simulate
from tests.kit.engine.spinner import Spinner, bits


def last(runs):
    return list(runs)[-1]


def kept_to(n):
    kept = KeptRun(Spinner(), 1)
    last(kept.runs(n))
    kept.experiment.sampled.clear()
    return kept, kept.experiment.sampled


@given(st.lists(st.integers(1, 1500), min_size=1, max_size=4), st.lists(st.integers(0, 3)))
@settings(max_examples=30)
def test_interleaved_and_abandoned_work_equals_a_fresh_run(sizes, turns):
    kept = KeptRun(Spinner(), 1)
    growing = [kept.runs(n) for n in sizes]
    seen = [run for turn in turns for run in islice(growing[turn % len(sizes)], 1)]
    finished = [last(kept.runs(n)) for n in sizes]
    assert [run.n for run in finished] == sizes
    for run in seen + finished + [run for rest in growing for run in rest]:
        assert bits(run) == bits(simulate(Spinner(), run.n, seed=1))


@pytest.mark.parametrize("n", [1, 30, 200, 3000, 5000, 10_000, 12_345])
def test_going_back_to_a_stop_or_a_size_asked_for_samples_nothing(n):
    kept, sampled = kept_to(12_345)
    assert [run.n for run in kept.runs(n)] == [n]
    assert sampled == []


def test_any_other_size_costs_a_small_part_and_only_once():
    kept, sampled = kept_to(20_000)
    last(kept.runs(17_777))
    last(kept.runs(17_777))
    assert 0 < sum(sampled) < 0.12 * 20_000


def test_going_on_repeats_only_the_unfinished_chunk():
    kept, sampled = kept_to(1234)
    last(kept.runs(1450))
    assert sampled == [100, 100, 50]


def test_stopped_work_is_kept_where_it_stopped():
    kept = KeptRun(Spinner(), 1)
    stopped = last(islice(kept.runs(10**9), 77))
    assert [run.n for run in kept.runs(stopped.n)] == [7700]
    assert next(kept.runs(10**9)).n == 7800
    assert sum(kept.experiment.sampled) == 7800


def test_a_waiting_caller_skips_what_another_has_done():
    kept = KeptRun(Spinner(), 1)
    waiting = kept.runs(5000)
    next(waiting)
    last(kept.runs(4700))
    assert [run.n for run in waiting] == [4800, 4900, 5000]


def test_memory_stays_flat_however_many_sizes_are_asked_for():
    kept, _ = kept_to(7777)
    weights = []
    for first in (1001, 1301):
        for n in range(first, first + 300):
            last(kept.grow(n))
        weights.append(len(pickle.dumps(kept._points)))
    assert weights[1] < 1.05 * weights[0]
    assert kept.has(7777)


def test_many_runs_grow_together_and_keep_their_work():
    spinner = Spinner()
    kept = KeptRuns(spinner, 2, 5)
    last(islice(kept.runs(2000), 23))
    lists = list(kept.runs(1234))
    assert all(len(runs) == 5 and len({run.n for run in runs}) == 1 for runs in lists)
    assert len(lists) >= len(spinner.sampled) - 23
    assert sum(spinner.sampled) < 1.05 * 5 * 1234
    spinner.sampled.clear()
    for n in (1234, 300):
        (runs,) = kept.runs(n)
        fresh = [simulate(Spinner(), n, seed=seed) for seed in seeds_for(2, 5)]
        assert list(map(bits, runs)) == list(map(bits, fresh))
    assert spinner.sampled == []
    assert next(KeptRuns(spinner, 2, 5).runs(1000)) == []
