"""Conditions, tails, several results and paths, checked against the results themselves."""

import pickle
import random
import re
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from helpers import InputError, poker, simulate
from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.trials import caller, kinds, totals
from helpers.kit.trials.simulation import Trial
from tests.kit.engine.spinner import bits, without_history

MARKS = [12, 15, 9, 22, 18, 17, 21, 14, 16, 23, 19, 18]


def dice():
    return random.randint(1, 6), random.randint(1, 6)


def is_high(roll):
    return sum(roll) >= 10


def has_six(roll):
    return 6 in roll


def person():
    height = random.gauss(1e9, 10)
    return {"height": height, "reach": height + random.gauss(0, 10)}


def mixed():
    face = random.randint(1, 6)
    return {"face": face, "high": face > 4, "parity": "odd" if face % 2 else "even"}


def walk(steps=6):
    return [0, *accumulate(random.choice([-1, 1]) for _ in range(steps))]


def ruin():
    chips = [2]
    while 0 < chips[-1] < 5:
        chips.append(chips[-1] + random.choice([-1, 1]))
    return chips


def report(run):
    return run._repr_mimebundle_()["text/plain"]


def numbers_in(line):
    return [float(number) for number in re.findall(r"\d+\.?\d*", line)]


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(Trial, "chunk_size", 128)


def test_a_condition_keeps_some_of_the_same_trials_and_the_interval_is_theirs():
    rolls = simulate(dice, 3000, seed=1).results
    high = rolls[rolls.sum(axis=1) >= 10]
    run = simulate(dice, 3000, seed=1, given=is_high, ask=has_six, exact=True)
    assert run.results.tolist() == (high == 6).any(axis=1).tolist()
    assert (run.n, run.kept) == (3000, len(high))
    assert (
        run.caption
        == f"has_six of dice() given is_high · {len(high)} kept of 3,000 trials · seed 1"
    )
    row, interval = run.table.loc["has_six"], stats.binomtest(run.results.sum(), run.kept)
    assert [row.low, row.high] == pytest.approx(interval.proportion_ci())
    assert row.exact == 5 / 6


def test_a_conditional_mean_has_the_interval_of_the_kept_results():
    run = simulate(dice, 600, seed=1, given=is_high, ask=sum)
    interval = stats.ttest_1samp(run.results, 0).confidence_interval()
    assert run.table.loc["sum", ["low", "high"]].tolist() == pytest.approx(interval)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("ask", "truth"), [(has_six, 5 / 6), (sum, 32 / 3)])
def test_conditional_intervals_cover_about_95_times_in_100(ask, truth):
    trial = simulate(dice, 1, given=is_high, ask=ask).experiment.trial
    curves = [without_history(trial, 600, seed).curves for seed in range(600)]
    assert 556 <= sum(c.low[-1, 0] <= truth <= c.high[-1, 0] for c in curves) <= 588


def test_none_kept_is_said_plainly():
    run = simulate(dice, 500, seed=1, given=lambda roll: sum(roll) > 12, ask=sum)
    assert "No trial was kept: sum(roll) > 12 was never True" in report(run)
    assert run.plot().title.startswith("No trial was kept")
    assert run.results.empty
    assert run.table["estimate"].isna().all()


def test_the_kind_of_result_may_first_show_late(small_chunks):
    def rare():
        return "found" if random.random() < 0.001 else None

    run = simulate(rare, 5000, seed=3, given=lambda found: found is not None, ask=str.upper)
    assert run.history["estimate"].isna()[run.history["n"] <= 128].all()
    assert run.table["count"].to_dict() == {"FOUND": run.kept}


def test_a_trials_own_parameters_still_get_the_new_keywords():
    def trial(given, ask, at_least, at_most):
        return random.randint(at_least, at_most) + given + ask

    assert set(simulate(trial, 20, given=10, ask=100, at_least=1, at_most=1).results) == {111}
    assert set(simulate(lambda **more: random.choice([more["ask"]]), 20, ask=7).results) == {7}
    assert simulate(lambda **_: dice(), 20, ask=sum).results.name == "sum"


def test_a_bootstrap_has_both_ranges_each_named_for_what_it_is():
    run = simulate(lambda: sum(random.choices(MARKS, k=12)) / 12, 3000, seed=1)
    rows = {line.partition("  ")[0]: line for line in report(run).splitlines()}
    low, high = run.results.quantile([0.025, 0.975])
    assert (low, high) == pytest.approx((14.8, 19.2), abs=0.2)
    assert numbers_in(rows["Middle 95% of the results"])[1:] == pytest.approx([low, high], abs=0.01)
    assert "bootstrap" in rows["Middle 95% of the results"]
    assert f"{run.table['low'].item():.2f}" in rows["95% interval for that estimate"]
    assert f"{run.results.std():.3f}" in rows["Standard deviation"]
    assert numbers_in(rows["Median"]) == pytest.approx([run.results.median()], abs=0.01)


@pytest.mark.parametrize(
    ("marks", "totals", "chance"),
    [
        ({"at_least": 10}, [10, 11, 12], 6 / 36),
        ({"at_most": 3.5}, [2, 3], 3 / 36),
        ({"at_least": 6, "at_most": 8}, [6, 7, 8], 16 / 36),
        ({"at_least": 12, "at_most": 2}, [2, 12], 2 / 36),
    ],
)
def test_a_tail_is_counted(marks, totals, chance):
    run = simulate(dice, 1000, seed=1, ask=sum, exact=True, **marks)
    assert run.table["count"].iloc[1] == run.results.isin(totals).sum()
    assert run.table["exact"].tolist() == pytest.approx([7, chance])


def test_rounding_does_not_push_a_tie_out_of_the_tail():
    assert (
        simulate(lambda: random.choice([0.1 + 0.2, 0.3]), 50, at_most=0.3).table["count"].iloc[1]
        == 50
    )


SIXTHS = dict.fromkeys(range(1, 7), 1 / 6)


@pytest.mark.parametrize("exact", [True, SIXTHS, pd.Series(SIXTHS), stats.randint(1, 7)], ids=type)
def test_each_way_to_give_a_distribution(exact):
    known = simulate(lambda: random.randint(1, 6), 10, exact=exact, at_least=5).experiment.known
    assert list(known.values.values()) == pytest.approx([3.5, 1 / 3])
    assert known.law.spread == pytest.approx((np.sqrt(35 / 12), 1, 3.5, 6))


@pytest.mark.parametrize("exact", [stats.norm(1, 2), stats.Normal(mu=1, sigma=2)], ids=type)
def test_a_continuous_distribution(exact):
    run = simulate(lambda: random.gauss(1, 2), 10, exact=exact, at_most=-1)
    assert run.table["exact"].tolist() == pytest.approx([1, 0.158655], abs=1e-6)


def test_part_of_a_distribution_claims_no_mean():
    assert "exact" not in simulate(dice, 10, ask=sum, exact={2: 1 / 36, 3: 2 / 36}).table
    assert "exact" not in simulate(dice, 10, ask=sum, exact=False).table


@pytest.mark.parametrize(
    ("trial", "keywords", "cause"),
    [
        (dice, {"given": is_high((6, 6))}, "without brackets"),
        (dice, {"given": print}, r"^given must say True or False.*statement missing\?$"),
        (dice, {"given": lambda red, blue: red > blue}, "give its function one parameter"),
        (dice, {"ask": has_six, "at_least": 1}, "marks a number"),
        (dice, {"ask": sum, "at_least": "ten"}, "must be a number"),
        (dice, {"ask": sum, "exact": stats.binom}, "with its parameters"),
        (dice, {"ask": sum, "exact": {"7": 1 / 6}}, "from number to probability"),
        (dice, {"exact": 7}, "something for each"),
        (random.random, {"exact": True}, "continuous"),
        (lambda: tuple(range(random.randint(1, 3))), {}, "the same parts"),
        (lambda: {random.choice("ab"): 1}, {}, "the same parts"),
        (lambda: (dice(), 1), {}, "single results"),
        (lambda: (1, random.choice([1, None])), {}, "Is a return statement missing"),
        (lambda: random.sample("abc", 2), {}, "add ask="),
        (lambda: [1, random.choice([1, np.nan]), 1], {}, "gave nan"),
        (lambda: [1] * random.randrange(50), {}, "must hold numbers"),
    ],
)
def test_a_slip_is_refused_with_its_cause(trial, keywords, cause):
    with pytest.raises(InputError, match=cause):
        simulate(trial, 500, seed=1, **keywords)


def test_each_part_gets_its_row():
    run = simulate(mixed, 500, seed=1, exact=True)
    results = run.results
    assert results.dtypes[["face", "high"]].tolist() == [np.int64, bool]
    shares = results["parity"].value_counts(normalize=True).add_prefix("parity: ")
    assert run.table["estimate"].to_dict() == pytest.approx(
        {**results[["face", "high"]].mean(), **shares}
    )
    assert run.table["exact"].tolist() == pytest.approx([3.5, 1 / 3, 0.5, 0.5])
    alone = simulate(mixed, 500, seed=1, ask=lambda parts: parts["high"]).table.iloc[0]
    assert run.table.loc["high", ["low", "high"]].tolist() == [alone.low, alone.high]


def test_parts_are_named_by_their_fields_or_their_places():
    roll = namedtuple("Roll", "red blue")
    assert list(simulate(lambda: roll(*dice()), 5).results) == ["red", "blue"]
    assert simulate(dice, 5, exact=(3.5, 3.5)).table["exact"].to_dict() == {
        "dice[0]": 3.5,
        "dice[1]": 3.5,
    }


def test_a_row_of_a_table_has_parts_and_a_numbered_series_is_a_path():
    people = pd.DataFrame({"height": [160.0, 180.0], "mass": [60.0, 80.0]})
    run = simulate(lambda: people.iloc[random.randrange(2)], 30, seed=1)
    assert (run.results["height"] - run.results["mass"]).tolist() == [100] * 30
    assert simulate(lambda: pd.Series(walk()), 5).results.columns.name == "step"


def test_the_middle_of_whole_results_ends_at_results():
    run = simulate(dice, 100, seed=1, ask=sum)
    assert run.experiment.spread[1:] == (3, run.results.median(), 12)


def test_a_trial_may_itself_simulate():
    def covers():
        row = simulate(dice, 40, seed=random.randrange(10**9), ask=sum).table.iloc[0]
        return row.low < 7 < row.high

    run = simulate(covers, 8, seed=1)
    assert (run.notes, run.results.sum() > 5) == ([], True)


def test_the_correlation_is_that_of_all_the_results(small_chunks):
    run = simulate(person, 1000, seed=1)
    assert run.experiment.correlation == pytest.approx((run.results - 1e9).corr().iloc[0, 1])
    run = simulate(dice, 1000, seed=1, ask=lambda roll: (roll[0], is_high(roll)), exact=True)
    assert run.experiment.correlation == pytest.approx(run.results.corr().iloc[0, 1])
    assert "(exact: 0.480)" in report(run)


def test_a_path_is_a_row_of_the_results_and_its_end_is_estimated():
    run = simulate(ruin, 400, seed=1, at_least=5)
    ends = run.results.ffill(axis=1).iloc[:, -1]
    assert run.results.isna().any(axis=None)
    assert run.table["estimate"].tolist() == pytest.approx([ends.mean(), (ends == 5).mean()])
    arrays = simulate(lambda: np.array(walk()), 50, seed=1, exact=True)
    assert arrays.results.equals(simulate(walk, 50, seed=1).results)
    assert arrays.experiment.known.law.spread.deviation == pytest.approx(6**0.5)


@pytest.mark.parametrize(
    ("trial", "keywords"),
    [(dice, {"given": is_high}), (person, {}), (ruin, {"given": lambda path: path[-1] > 0})],
)
def test_pauses_threads_and_kept_work_change_nothing(trial, keywords, monkeypatch, small_chunks):
    fresh = simulate(trial, 700, seed=4, **keywords)
    with ThreadPoolExecutor(2) as pool:
        shared = simulate(trial, 700, seed=4, executor=pool, **keywords)
    monkeypatch.setattr(caller, "SLICE_SECONDS", 0.0005)
    kept = KeptRun(fresh.experiment.trial, 4)
    *_, grown = (run for n in (77, 900, 700) for run in kept.runs(n))
    for run in (shared, grown):
        assert bits(run) == bits(fresh)
        assert run.results.equals(fresh.results)


@pytest.mark.parametrize("trial", [random.random, walk])
def test_only_the_first_results_are_held(trial, monkeypatch, small_chunks):
    every = simulate(trial, 600, seed=1).results
    for module in (totals, kinds):
        monkeypatch.setattr(module, "MOST_RESULTS", 300)
    short, long = (simulate(trial, n, seed=1) for n in (600, 6000))
    assert long.results.equals(every[:300])
    held = [
        len(pickle.dumps((r.experiment.last.rows, r.experiment.last.paths))) for r in (short, long)
    ]
    assert held[1] == held[0]


def test_a_lessons_run_says_that_it_has_no_results():
    with pytest.raises(InputError, match="your own function"):
        _ = poker.simulate(10, seed=1).results
