"""simulate() for a plain function."""

import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice

import numpy as np
import pandas as pd
import pytest

from helpers import simulate
from helpers.kit.engine.run_cache import KeptRun, KeptRuns
from helpers.kit.trials import caller
from helpers.kit.trials.distribution import MOST_BINS
from helpers.kit.trials.originals import Originals
from helpers.kit.trials.rehearsal import Witness
from helpers.kit.trials.simulation import Trial
from tests.kit.engine.spinner import bits, without_history


def seven():
    return random.randint(1, 6) + random.randint(1, 6) == 7


def weather():
    chance = random.random()
    return "snow" if chance < 3e-5 else "rain" if chance < 0.3 else "sun"


def far_away():
    return 1e9 + np.random.normal()  # noqa: NPY002


def heads(tosses=10, bias=0.5):
    return sum(random.random() < bias for _ in range(tosses))


KINDS = pytest.mark.parametrize("trial", [seven, weather, far_away])


def experiment(trial, exact=None):
    return Trial(Originals({"trial": trial, "exact": exact}).recipe())


def test_true_or_false_gives_one_row_for_true():
    run = simulate(seven, 30_000, seed=1, exact=Fraction(1, 6))
    assert list(run.table.index) == ["seven"]
    row = run.table.loc["seven"]
    assert row["low"] < row["exact"] == 1 / 6 < row["high"] < 0.18
    assert (run.caption, run.notes) == ("seven() · 30,000 trials · seed 1", [])


def test_text_gives_a_row_for_each_label_even_one_first_seen_late():
    runs = (simulate(weather, 60_000, seed=seed) for seed in range(20))
    run = next(
        r for r in runs if len(r.totals) == 3 and r.curves.estimate[r.sizes < 33_000][-1, 1] == 0
    )
    assert list(run.table.index) == ["rain", "snow", "sun"]
    assert run.table["count"].to_dict() == Counter(run.results.to_numpy())
    assert run.history.groupby("n")["estimate"].sum().to_numpy() == pytest.approx(1)


def test_labels_are_in_reading_order_after_those_with_exact_values():
    run = simulate(lambda: f"{random.choice([2, 10, 9])} up", 100, seed=1, exact={"9 up": 1 / 3})
    assert list(run.table.index) == ["9 up", "2 up", "10 up"]
    assert run.table["exact"].isna().tolist() == [False, True, True]


def test_a_mean_is_accurate_at_a_large_offset():
    run = simulate(far_away, 40_000, seed=1)
    noise = run.results.to_numpy() - 1e9
    estimate, low, high = run.table.iloc[0]
    assert estimate - 1e9 == pytest.approx(noise.mean(), abs=1e-6)
    assert (high - low) / 2 == pytest.approx(1.96 * noise.std() / 200, rel=1e-3)
    assert run.notes == []


@pytest.mark.parametrize(
    "trial", [heads, far_away, lambda: random.paretovariate(0.5), lambda: random.randrange(5000)]
)
def test_the_distribution_counts_every_outcome_in_few_bins(trial):
    run = simulate(trial, 35_000, seed=2)
    values, counts, width, _ = run.experiment.distribution
    edges = run.results.to_numpy() // width * width if width else run.results.to_numpy()
    assert dict(zip(values, counts, strict=True)) == Counter(edges)
    assert len(values) <= MOST_BINS
    assert not width or len(set(run.results.to_numpy() // (width / 2))) > MOST_BINS


@pytest.mark.parametrize(
    ("trial", "exact"),
    [(seven, 1 / 6), (weather, {"sun": 0.7}), (far_away, 1e9)],
    ids=["seven", "weather", "far_away"],
)
def test_intervals_cover_about_95_times_in_100(trial, exact):
    made = experiment(trial, exact)
    curves = [without_history(made, 200, seed).curves for seed in range(400)]
    truth = exact["sun"] if trial is weather else exact
    assert 370 <= sum(c.low[-1, 0] <= truth <= c.high[-1, 0] for c in curves) <= 394


def test_settings_reach_the_trial_its_caption_and_its_exact_value():
    run = simulate(heads, 1000, seed=1, tosses=40, exact=lambda bias, tosses: tosses * bias)
    assert run.caption.startswith("heads(tosses=40, bias=0.5) · ")
    assert run.table.iloc[0].to_dict() == pytest.approx(dict.fromkeys(run.table, 20), abs=0.5)
    run = simulate(
        lambda sides=6: random.randrange(sides) == 0, 10, sides=4, exact=lambda k=6: 1 / k
    )
    assert run.table["exact"].tolist() == [0.25]


def test_without_a_seed_one_is_picked_that_repeats_the_run():
    run = simulate(far_away, 50)
    assert bits(simulate(far_away, 50, seed=run.seed)) == bits(run)
    assert len({simulate(seven, 1).seed for _ in range(4)}) > 1


@KINDS
def test_a_longer_run_extends_a_shorter_one(trial):
    short, long = (simulate(trial, n, seed=1).history for n in (1000, 35_000))
    shared = long[(long["n"] <= 1000) & long["quantity"].isin(short["quantity"])]
    pd.testing.assert_frame_equal(short, shared.reset_index(drop=True), check_exact=True)


@KINDS
def test_pauses_threads_and_kept_work_change_nothing(trial, monkeypatch):
    fresh = {n: bits(simulate(trial, n, seed=4)) for n in (777, 3000, 33_001, 35_000)}
    monkeypatch.setattr(caller, "SLICE_SECONDS", 0.001)
    kept = KeptRun(experiment(trial), 4)
    for n in (777, 35_000, 3000, 33_001):
        random.random()
        assert bits(list(kept.runs(n))[-1]) == fresh[n]
    with ThreadPoolExecutor(3) as pool:
        assert bits(simulate(trial, 35_000, seed=4, executor=pool)) == fresh[35_000]


def test_a_slow_trial_reports_often_and_no_call_is_made_twice(outside, monkeypatch):
    def slow():
        outside.calls.append(time.sleep(0.03))
        return random.random()

    monkeypatch.setattr(Witness, "confirm", lambda _: None)
    kept, calls = KeptRun(experiment(slow), 1), outside.calls
    calls.clear()
    *_, stopped = islice(kept.runs(10**6), 3)
    assert 3 <= stopped.n == len(calls) < 100
    *_, run = kept.runs(stopped.n + 2)
    assert len(calls) == run.n
    assert bits(run)[2] == bits(simulate(random.random, run.n, seed=1))[2]


def test_many_runs_of_text_share_the_columns_that_have_exact_values():
    *_, runs = KeptRuns(experiment(weather, {"sun": 0.7}), 1, 20).runs(2)
    assert {run.experiment.quantities[0] for run in runs} == {"sun"}


def test_random_and_np_random_draw_different_numbers():
    run = simulate(lambda: random.random() == np.random.random(), 100, seed=1)  # noqa: NPY002
    assert run.totals.tolist() == [0]


def test_the_users_random_state_is_left_alone_even_by_an_interrupt():
    def draws():
        return random.gauss(), np.random.normal()  # noqa: NPY002

    def interrupted():
        if sum(draws()) > 4:
            raise KeyboardInterrupt
        return 1

    draws()  # Each generator now holds a spare normal number.
    before = random.getstate(), np.random.get_state()  # noqa: NPY002
    expected = draws()
    random.setstate(before[0])
    np.random.set_state(before[1])  # noqa: NPY002
    simulate(lambda: sum(draws()), 101, seed=1)
    with pytest.raises(KeyboardInterrupt):
        simulate(interrupted, 10**6, seed=1)
    assert draws() == expected


def test_simulating_loads_no_drawing_or_widgets():
    script = (
        "import random, sys; from helpers import simulate; simulate(random.random, 10).table\n"
        "print(*{'matplotlib', 'ipywidgets', 'anywidget'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
