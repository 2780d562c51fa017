import math
from itertools import product

import numpy as np
import pytest

from helpers.integration import integrate, studies
from helpers.integration._fast.averages import MeanValue
from helpers.integration.ball import BallDarts, grid_side, grid_volume
from helpers.integration.simulation import METHODS
from helpers.kit import sampler
from helpers.kit.engine import run_cache


def slopes(name):
    *_, errors = studies.race(name, range(20, 40))
    return [studies.fitted_line(studies.RACE_SIZES, each)[0] for each in errors.values()]


def test_the_race_finds_the_slopes_that_theory_predicts():
    assert slopes("Bell curve") == pytest.approx([-0.5, -0.5, -1.5, -1.5, -2, -4], abs=0.06)
    assert slopes("Quarter circle") == pytest.approx([-0.5, -0.5, *[-1.5] * 4], abs=0.12)
    assert math.isnan(slopes("Parabola")[-1])


@pytest.mark.parametrize("method", METHODS)
def test_the_race_runs_the_same_methods_as_integrate(method):
    (errors,) = studies.race("Parabola", range(4, 5))
    for n, error in zip(studies.RACE_SIZES[::6], errors[method][::6], strict=True):
        run = integrate("x^2", (0, 2), n=n, seed=4, method=method)
        assert error == pytest.approx(abs(run.estimate - 8 / 3))


def test_a_good_aim_rescues_the_spike_and_a_bad_aim_is_worse_than_none():
    spike, seeds = studies.on_menu("Narrow spike"), range(100)

    def error(estimates):
        return run_cache.typical(np.array(estimates) - math.sqrt(math.pi) / 100)

    even = error([studies.estimates(MeanValue(spike.seen), (1000,), seed)[0] for seed in seeds])
    good, bad = (
        error([aim.estimate(spike.curve, 1000, seed) for seed in seeds])
        for aim in (studies.Aim(0.7, 0.01), studies.Aim(0.73, 0.005))
    )
    assert 10 * good < even < bad


@pytest.mark.parametrize(("dimension", "side"), [(2, 31), (3, 10), (4, 2), (5, 5), (9, 3), (13, 1)])
def test_the_grid_volume_is_that_of_visiting_every_cell(dimension, side):
    middles = range(1 - side, side, 2)
    inside = sum(sum(x * x for x in cell) < side**2 for cell in product(middles, repeat=dimension))
    assert grid_volume(dimension, side) == pytest.approx(inside * (2 / side) ** dimension)


def test_a_grid_uses_as_many_points_as_it_may():
    for dimension, n in product(range(2, 15), (10**4, 10**6 - 1, 10**6, 10**8)):
        side = grid_side(dimension, n)
        assert side**dimension <= n < (side + 1) ** dimension


def test_darts_find_the_volume_of_the_ball_in_every_dimension():
    table = sampler.simulate(BallDarts(), 10**6, seed=1).table
    assert table["exact"].iloc[[0, 2, 8]].tolist() == pytest.approx(
        [math.pi, math.pi**2 / 2, math.pi**5 / 120]
    )
    assert (abs(table["estimate"] - table["exact"]) < table["high"] - table["low"]).all()
