"""Intervals for means: accurate, never of zero width by accident, and doubted when due."""

import random
from dataclasses import dataclass

import numpy as np
import pytest
from scipy import stats

from helpers import bagels, boggle, simulate, three_card
from helpers.kit import sampler
from helpers.kit.engine import moments
from helpers.three_card.pay_tables import House
from helpers.three_card.rounds import Rounds
from tests.kit.engine.spinner import Spinner, without_history


@dataclass(frozen=True)
class Far(Spinner):
    def sample(self, stream, size):
        return 1e9 + super().sample(stream, size)


def test_a_large_offset_gives_the_same_interval():
    near, far = (sampler.simulate(each, 5000, seed=1) for each in (Spinner(), Far()))
    assert far.table.to_numpy() - 1e9 == pytest.approx(near.table.to_numpy(), abs=1e-5)
    assert far.notes == []


def test_added_totals_give_the_skewness_of_all_the_values():
    values = 1e6 + np.random.default_rng(1).exponential(size=(1000, 2))
    totals = moments.add(moments.tally(values[:300]), moments.tally(values[300:]))
    assert moments.skewness(totals) == pytest.approx(stats.skew(values))


def test_ten_losses_in_a_row_are_too_few_to_tell():
    run = three_card.simulate_rounds(10, seed=19)
    assert run.table.loc["Pair Plus", ["estimate", "low", "high"]].tolist() == [1, -np.inf, np.inf]
    assert any(note.startswith("Pair Plus: Too few to tell") for note in run.notes)
    assert (run.history["low"] < run.history["high"]).all()


def test_a_bet_that_cannot_vary_has_no_width_and_no_note():
    run = three_card.simulate_rounds(5000, seed=1, strategy=lambda hand: False)
    assert run.table.loc["Ante"].tolist() == [1, 1, 1, 1]
    assert run.notes == []


@pytest.mark.parametrize("n", [10, 300, 1000])
def test_pair_plus_is_doubted_whether_or_not_a_jackpot_came_up(n):
    game = Rounds.following("optimal", House.paying())
    for seed in range(20):
        assert any("Pair Plus" in note for note in sampler.simulate(game, n, seed=seed).notes)


def test_pair_plus_covers_once_it_is_no_longer_doubted():
    game = Rounds.following("optimal", House.paying())
    runs = [without_history(game, 5000, seed) for seed in range(300)]
    assert not any(run.notes for run in runs)
    truth = game.exact()[1]
    assert sum(r.curves.low[-1, 1] <= truth <= r.curves.high[-1, 1] for r in runs) >= 275


@pytest.mark.parametrize(
    ("trial", "n", "note"),
    [
        (random.random, 1, "Too few to tell"),
        (lambda: 0.1 * (random.random() < 2), 1000, "Too few to tell"),
        (random.random, 10, "With only 10 trials"),
        (lambda: 1000 * (random.random() < 0.002), 3000, "lopsided"),
        (lambda: random.paretovariate(1), 30_000, "lopsided"),
    ],
)
def test_a_doubtful_mean_says_so(trial, n, note):
    assert [note in each for each in simulate(trial, n, seed=1).notes] == [True]


def test_a_mean_that_does_not_exist_is_doubted_even_when_its_tails_balance():
    def ratio():
        return random.gauss(0, 1) / random.gauss(0, 1)

    trial = simulate(ratio, 1).experiment.trial
    notes = [without_history(trial, 1000, seed).notes for seed in range(100)]
    assert sum(len(each) == 1 for each in notes) >= 97
    assert any("there may be no mean" in note for each in notes for note in each)


def test_large_well_behaved_runs_have_no_notes():
    runs = [
        bagels.simulate(500, seed=1, strategy="random"),
        boggle.simulate(1000, seed=1),
        *(simulate(lambda: random.randint(1, 6), 100, seed=seed) for seed in range(20)),
        *(simulate(lambda: random.expovariate(1), 2000, seed=seed) for seed in range(20)),
    ]
    assert [run.notes for run in runs if run.notes] == []
