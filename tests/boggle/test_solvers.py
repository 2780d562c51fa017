"""Both solvers, held against a search for one word at a time."""

import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from multiprocessing import get_context
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import InputError, boggle
from helpers.boggle import climber as climbing
from helpers.boggle import plots
from helpers.boggle._fast import find_words, totals
from helpers.boggle._input import from_numbers
from helpers.boggle.climber import small_changes
from helpers.boggle.simulation import Rolls, Scores, Sightings, dice_named
from helpers.boggle.solver import paths_visited, steps
from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.figures.easel import Easel

SCORES = {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}


def word_by_word(board, words):
    tiles = {(r, c): tile for r, row in enumerate(board.rows) for c, tile in enumerate(row)}

    def spells(rest, path):
        return not rest or any(
            spells(rest[len(tile) :], [*path, (r, c)])
            for (r, c), tile in tiles.items()
            if rest.startswith(tile)
            and (r, c) not in path
            and (not path or (abs(r - path[-1][0]) <= 1 and abs(c - path[-1][1]) <= 1))
        )

    letters = set("".join(tiles.values()))
    possible = (w for w in words if len(w) >= board.min_length and letters.issuperset(w))
    return [word for word in possible if spells(word, [])]


def in_a_batch(boards, words):
    letters = np.array([[ord(tile[0]) - ord("a") for tile in b.tiles] for b in boards], np.uint8)
    finds = find_words(letters, boards[0].shape, words, boards[0].min_length)
    listed = [[words.words[i] for i in finds.word[finds.board == b]] for b in range(len(boards))]
    return listed, totals(finds, words, len(boards)).tolist()


def assert_all_agree(boards, words):
    expected = [word_by_word(board, words) for board in boards]
    sums = [[len(found), sum(SCORES.get(len(w), 11) for w in found)] for found in expected]
    solutions = [boggle.solve(board, words=words) for board in boards]
    assert [solution.words for solution in solutions] == expected
    assert [[len(solution.words), solution.score] for solution in solutions] == sums
    assert in_a_batch(boards, words) == (expected, sums)
    assert sorted(boggle.rules.words_on(boards[0], set(words))) == expected[0]


@pytest.mark.parametrize("dice", ["new", "classic", "big", "uniform"])
def test_rolled_boards(dice):
    assert_all_agree(boggle.roll_many(4, seed=1, dice=dice), boggle.standard_words(35))


@pytest.mark.parametrize(
    "typed", ["pers latg sine ters", "qaic drne etas nnil", "pers late sind", "xxx xxx", "a"]
)
def test_notable_boards(typed):
    assert_all_agree([boggle.read_board(typed)], boggle.standard_words(50))


@pytest.mark.exhaustive
@pytest.mark.parametrize("dice", ["new", "classic", "big", "uniform"])
def test_rolled_boards_with_the_whole_list(dice):
    assert_all_agree(boggle.roll_many(8, seed=1, dice=dice), boggle.standard_words())


@given(
    st.integers(1, 3),
    st.integers(1, 4),
    st.lists(st.text("aquz", min_size=3, max_size=6), min_size=1, max_size=60),
    st.data(),
)
def test_awkward_letters_on_any_shape(height, width, entries, data):
    letters = st.lists(st.sampled_from([0, 16, 20, 25]), min_size=12, max_size=12)
    boards = [from_numbers(data.draw(letters)[: height * width], width) for _ in range(3)]
    assert_all_agree(boards, boggle.load_words(entries))


def test_a_ten_by_ten_board():
    tiles = [tile for board in boggle.roll_many(7, seed=1) for tile in board.tiles]
    board = boggle.read_board([tiles[start : start + 10] for start in range(0, 100, 10)])
    words = boggle.standard_words(10)
    assert boggle.solve(board, words=words).words == word_by_word(board, words)


def test_a_list_with_every_word_hidden_finds_nothing():
    assert_all_agree([boggle.read_board("te ax")], boggle.load_words(["tea"]).without("tea"))


def test_a_word_counts_once_and_uses_a_tile_once():
    assert boggle.solve("ebe efe").words == ["bee", "beef", "fee"]
    assert "dad" not in boggle.solve("da bz").words


def test_only_the_big_dice_raise_the_minimum_length():
    board = boggle.roll(seed=1, dice="big")
    assert min(map(len, boggle.solve(board).words)) == 4
    assert min(map(len, boggle.solve(board.line).words)) == 3
    assert min(map(len, boggle.solve(board, min_length=3).words)) == 3
    assert boggle.solve("qi te", min_length=5).words == ["quiet", "quite"]
    with pytest.raises(InputError, match="min_length"):
        boggle.solve(board, min_length=2)


@pytest.mark.parametrize("dice", ["classic", "big"])
def test_simulate_and_the_survey_solve_the_boards_that_are_rolled(dice):
    n = 1100
    solutions = [boggle.solve(board) for board in boggle.roll_many(n, seed=4, dice=dice)]
    scores = sorted(solution.score for solution in solutions)
    seen = Counter(word for solution in solutions for word in solution.words)
    estimates = boggle.simulate(n, seed=4, dice=dice).table["estimate"].to_dict()
    assert estimates == pytest.approx({"words": seen.total() / n, "score": sum(scores) / n})

    kept = [KeptRun(kind(dice_named(dice)), 4, marks=()) for kind in (Scores, Sightings)]
    by_score, by_word = (each.at(max(each.grow(n))) for each in kept)
    assert by_score.totals.tolist() == np.bincount(scores).tolist()
    assert [plots.quantile(by_score, share) for share in (0.5, 1)] == [
        scores[n // 2 - 1],
        scores[-1],
    ]
    ranked = sorted((-count, word) for word, count in seen.items() if len(word) >= 5)
    bars = plots.likeliest(by_word, boggle.standard_words(), 5, Easel()).data()
    assert list(zip(-bars["count"], bars["word"], strict=True)) == ranked[:12]


def test_a_longer_run_extends_a_shorter_one():
    short, long = (boggle.simulate(n, seed=1).history for n in (1000, 3000))
    assert short.equals(long[: len(short)])


def assert_workers_change_nothing(executor):
    for words in (None, boggle.standard_words(20).without("tea")):
        shared = boggle.simulate(3000, seed=1, words=words, executor=executor)
        assert shared.history.equals(boggle.simulate(3000, seed=1, words=words).history)


def test_a_process_pool_gives_the_same_run():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert_workers_change_nothing(pool)


@pytest.mark.exhaustive
def test_dask_gives_the_same_run():
    from dask.distributed import Client

    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with Client(n_workers=1, **settings) as client:
        assert_workers_change_nothing(client.get_executor())


def test_an_experiment_travels_without_its_trie():
    words = boggle.standard_words()
    boggle.solve("te ax", words=words)
    assert len(pickle.dumps(Rolls(dice_named("new"), None))) < 1000
    assert len(pickle.dumps(Rolls(dice_named("new"), words))) < 4 * len(words)


def test_path_counts():
    assert boggle.count_paths(4, 4) == 12_029_640
    with pytest.raises(InputError, match="up to 16 tiles"):
        boggle.count_paths(5, 5)


def test_stepping_visits_every_path_or_prunes_without_losing_a_word():
    board, words = boggle.read_board("qit ets"), boggle.standard_words()
    every, pruned = (list(steps(board, words, prune=prune)) for prune in (False, True))
    assert paths_visited(board, words) == sum(step.kind != "back" for step in pruned)
    assert sum(step.kind != "back" for step in every) == boggle.count_paths(2, 3)
    assert len(pruned) < len(every)
    for history in (every, pruned):
        found = {board.spell(step.path) for step in history if step.kind == "word"}
        assert sorted(found) == boggle.solve(board).words


def test_the_climber_goes_uphill_and_leaves_only_at_a_top():
    climb = boggle.climb(3000, seed=1, size="3×3")
    assert climb.n == 3000
    assert climb.score == max(foothold.score for foothold in climb.trail)
    assert all(boggle.solve(step.board).score == step.score for step in climb.trail)
    first = [foothold for foothold in climb.trail if foothold.hill == 1]
    assert [f.score for f in first] == sorted({f.score for f in first})
    assert len(first) < len(climb.trail)
    top = np.array([ord(tile[0]) - ord("a") for tile in first[-1].board.tiles])
    around = [boggle.solve(from_numbers(letters, 3)).score for letters in small_changes(top)]
    assert max(around) <= first[-1].score


def test_a_climb_seen_in_the_middle_of_a_handful_knows_only_the_boards_scored_so_far(monkeypatch):
    scored = []

    def noting(boards, *others):
        scored.extend(boards)
        return find_words(boards, *others)

    monkeypatch.setattr(climbing, "find_words", noting)
    climber = climbing.Climber(boggle.standard_words(), (3, 3), seed=2)
    assert max(climber.grow(150)) == 150
    scores = [boggle.solve(from_numbers(letters, 3)).score for letters in scored]
    assert [climber.at(n).score for n in range(1, 151)] == list(accumulate(scores, max))[:150]


def test_a_climb_carries_on_after_an_interrupt(monkeypatch):
    climber = climbing.Climber(boggle.standard_words(), (3, 3), seed=2)
    with monkeypatch.context() as patch:
        patch.setattr(climbing, "small_changes", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            max(climber.grow(200))
    assert climber.at(max(climber.grow(200))) == boggle.climb(200, seed=2, size="3x3")


def test_the_climber_copes_with_a_list_that_fits_no_board():
    assert boggle.climb(600, seed=1, size="3x3", words=boggle.load_words(["abcdefghij"])).score == 0
