"""The distribution that is drawn beside a mean."""

import random

import numpy as np
import pytest

from helpers import simulate
from helpers.kit.figures.outcomes import bars
from helpers.kit.trials.distribution import Distribution


def test_a_number_has_its_distribution_beside_its_convergence_and_a_chance_has_not():
    run = simulate(lambda: random.choice([1, 1, 1, 3]), 1000, seed=1)
    outcomes, _ = run.plot().axes
    heights = outcomes.patches[0].get_xy()[1:-1:4, 1]
    assert heights @ [1, 3] == pytest.approx(run.table["estimate"].iloc[0])
    assert heights.sum() == pytest.approx(1)
    assert len(simulate(lambda: random.random() < 0.5, 10, seed=1).plot().axes) == 1


@pytest.mark.parametrize(
    "values", [np.arange(365.0), np.arange(0, 3000.0, 10), np.arange(120) / 10, np.arange(2000.0)]
)
def test_equally_likely_values_give_level_bars_about_their_mean(values):
    numbers = np.repeat(values, 10)
    middles, counts, width = bars(Distribution.of(numbers), len(numbers))
    assert len(set(counts[:-1])) == 1
    assert counts[-1] > 0.85 * counts[0]
    assert np.average(middles, weights=counts) == pytest.approx(values.mean(), abs=width / 20)


def test_far_values_are_counted_as_off_the_scale():
    run = simulate(lambda: random.paretovariate(1), 5000, seed=1)
    outcomes = run.plot().axes[0]
    drawn = round(outcomes.patches[0].get_xy()[1:-1:4, 1].sum() * 5000)
    assert f"{5000 - drawn} of 5,000 lie off this scale" in outcomes.texts[0].get_text()


def test_a_large_offset_is_taken_out_of_the_axis():
    outcomes = simulate(lambda: 1e9 + random.gauss(), 1000, seed=1).plot().axes[0]
    assert outcomes.get_xlabel() == "Result − 1,000,000,000"
    assert -5 < outcomes.get_xlim()[0] < -2
