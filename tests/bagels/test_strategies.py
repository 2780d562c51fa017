from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

import pytest

from helpers import InputError, bagels
from helpers.bagels import plots
from helpers.bagels.strategies import STRATEGIES
from helpers.kit.phrases import counted

# The total and the worst game, without and with repeats.
RESULTS = {
    "First consistent": [(3792, 9), (8146, 12)],
    "Minimax": [(3713, 6), (5505, 7)],
    "Most parts": [(3653, 7), (5377, 7)],
    "Entropy": [(3616, 7), (5310, 7)],
    "Optimal": [(3575, 7), (5242, 7)],
}


LONG = pytest.mark.exhaustive


@pytest.mark.parametrize(
    ("repeats", "random_mean"), [(False, 5.24), pytest.param(True, 5.90, marks=LONG)]
)
def test_the_tournament(repeats, random_mean):
    table = bagels.tournament(repeats=repeats)
    for name, results in RESULTS.items():
        assert tuple(table.loc[name, ["total", "worst"]]) == results[repeats], name
    assert round(table.loc["Random consistent", "mean"], 2) == random_mean


@LONG
def test_random_play_has_the_mean_that_plain_recursion_gives():
    reply = cache(bagels.respond)

    @cache
    def total(secrets):
        after = 0
        for guess in secrets:
            piles = {}
            for secret in set(secrets) - {guess}:
                piles.setdefault(reply(secret, guess), []).append(secret)
            after += sum(total(frozenset(pile)) for pile in piles.values())
        return len(secrets) + after / len(secrets)

    expected = total(frozenset(bagels.candidates([], digits=2)))
    assert bagels.tournament(digits=2).loc["Random consistent", "total"] == pytest.approx(expected)


@pytest.mark.parametrize("strategy", [name for name in STRATEGIES if name != "optimal"])
@pytest.mark.parametrize(("secret", "repeats"), [("9074", False), ("7707", True), ("90", False)])
def test_other_lengths_are_played_to_the_end(strategy, secret, repeats):
    clues, rules = [], {"digits": len(secret), "repeats": repeats}
    while len(clues) < 15 and secret not in dict(clues):
        guess = bagels.next_guess(clues, strategy=strategy, seed=1, **rules)
        clues.append((guess, bagels.respond(secret, guess)))
    assert clues[-1] == (secret, "F" * len(secret))


def test_a_random_guess_is_any_candidate_and_a_seed_fixes_it():
    def guess(seed):
        return bagels.next_guess("012 PPF", strategy="random", seed=seed)

    assert [guess(seed) for seed in range(20)] == [guess(seed) for seed in range(20)]
    assert sorted(Counter(guess(None) for _ in range(200))) == ["021", "102", "210"]


@pytest.mark.parametrize(
    ("clues", "released"),
    [
        ("012 P", ["541", "423", "640"]),
        ("012 P, 012 P", ["194", "193", "680"]),
        ("012 P, " * 100, ["961", "169", "194"]),
        ("246 B, 037 P, 246 B", ["810", "175", "950"]),
    ],
    ids=["once", "twice", "a hundred times", "apart"],
)
def test_a_seed_keeps_its_released_guess_when_a_clue_is_repeated(clues, released):
    assert [bagels.next_guess(clues, strategy="random", seed=s) for s in (1, 2, 3)] == released


def test_an_unknown_strategy_is_refused():
    with pytest.raises(InputError, match="'minimax', 'parts'"):
        bagels.next_guess([], strategy="best")


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("repeats", [False, pytest.param(True, marks=LONG)])
def test_sampled_games_approach_the_exact_mean(strategy, repeats):
    row = bagels.simulate(40_000, seed=2, strategy=strategy, repeats=repeats).table.iloc[0]
    assert abs(row["estimate"] - row["exact"]) < row["high"] - row["low"] < 0.05


def test_a_longer_run_extends_a_shorter_one():
    short, long = (bagels.simulate(n, seed=1, strategy="random").history for n in (100, 2000))
    assert short.equals(long[: len(short)])


def test_workers_give_the_identical_result():
    settings = {"seed": 3, "strategy": "random", "digits": 2}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        shared = bagels.simulate(3000, executor=pool, **settings)
    assert shared.history.equals(bagels.simulate(3000, **settings).history)


def test_random_play_with_four_digits_has_an_estimate_but_no_exact_value():
    table = bagels.simulate(300, seed=1, strategy="random", digits=4).table
    assert "exact" not in table
    assert 5 < table["estimate"].iloc[0] < 6


@pytest.mark.parametrize("n", [1, 15, 2000])
def test_the_slide_holds_every_strategy(n):
    picture = plots.slides(n, 5)["convergence"]
    assert set(picture.data()["quantity"]) == set(STRATEGIES.values())
    assert (picture.settings["seed"], picture.settings["sample_size"]) == (5, n)
    assert counted(n, "game").encode() in picture.export("svg")
