from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from matplotlib.colors import to_rgba
from scipy import stats

from helpers import InputError, movie
from helpers.movie.scenes import board
from helpers.movie.simulation import bounces


@pytest.mark.parametrize("rows", [1, 10, 30])
def test_the_bins_follow_the_binomial(rows):
    table = movie.simulate(10**6, seed=3, rows=rows).table
    exact = stats.binom.pmf(range(rows + 1), rows, 0.5)
    assert np.allclose(table["exact"], exact)
    assert table["count"].sum() == 10**6
    assert (np.abs(table["estimate"] - exact) < 5 * np.sqrt(exact / 10**6) + 2e-6).all()


def test_workers_do_not_change_the_result():
    with ThreadPoolExecutor(2) as pool:
        shared = movie.simulate(200_000, seed=1, executor=pool)
    assert shared.history.equals(movie.simulate(200_000, seed=1).history)


@pytest.mark.parametrize("seed", [0, 1, 99])
def test_the_last_frame_shows_the_simulated_counts_and_piles(seed):
    counts = movie.simulate(300, seed=seed).table["count"].tolist()
    assert np.bincount(bounces(300, seed=seed).sum(axis=1), minlength=11).tolist() == counts

    shapes = board.scene(143, seed)
    written = [s.text for s in shapes if s.text.isdigit()]
    assert written == [*map(str, counts), "300"]
    piles = [s for s in shapes if s.colour in map(to_rgba, board.BIN_COLOURS)][:11]
    for k, pile in enumerate(piles):
        centres = pile.points.reshape(-1, 17, 2)[:, 1:].mean(axis=1)
        assert len(np.unique(centres.round(3), axis=0)) == counts[k]
        assert (np.abs(centres[:, 0] - 8 - (k - 5) * board.SPACING) < board.SPACING / 2).all()


@pytest.mark.parametrize("settings", [{"rows": 0}, {"rows": 31}, {"n": 2.5}, {"seed": -1}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError, match="whole number"):
        movie.simulate(**{"n": 10, "seed": 1, **settings})
