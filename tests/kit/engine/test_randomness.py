import numpy as np
import pytest
from scipy.stats import chisquare, kstest

from helpers.kit.engine.randomness import Stream


def test_draws_are_distinct_and_every_order_is_equally_likely():
    drawn = Stream(1).draws(3, 5, 120_000).astype(int)
    orders, counts = np.unique(drawn, axis=1, return_counts=True)
    assert all(len(set(order)) == 3 for order in orders.T)
    assert len(counts) == 5 * 4 * 3
    assert chisquare(counts).pvalue > 0.001


def test_every_position_of_a_long_draw_is_uniform():
    for row in Stream(2).draws(20, 52, 100_000):
        assert chisquare(np.bincount(row, minlength=52)).pvalue > 0.0001


def test_uniform_numbers_are_uniform():
    assert kstest(Stream(3).uniform(50_000), "uniform").pvalue > 0.001


@pytest.mark.parametrize(
    "take",
    [
        lambda stream, n: stream.uniform(n, 2),
        lambda stream, n: stream.below(6, n, 3),
        lambda stream, n: stream.draws(7, 52, n).T,
    ],
)
def test_more_trials_leave_the_first_ones_alone(take):
    assert (take(Stream(4), 1000)[:10] == take(Stream(4), 10)).all()


def test_seeds_and_branches_name_different_streams():
    names = [(0,), (1,), (0, 0), (0, 1), (1, 0), (2**32,)]
    assert len({int(Stream(*name).words(1)[0]) for name in names}) == len(names)
