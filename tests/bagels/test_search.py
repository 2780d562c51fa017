import json
import runpy
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from helpers import InputError, bagels
from helpers.bagels import search
from helpers.bagels._fast import codes
from helpers.bagels._input import Rules
from helpers.bagels.position import Position
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.steps import finish

TABLE = codes(3).respond(np.arange(1000)[:, None], np.arange(1000))
WIN = 8
LONG = pytest.mark.exhaustive


@cache
def by_brute_force(secrets, turns=99):
    """The least total, with no floors and no mirror images."""
    if turns == 0:
        return float("inf")
    totals = [float("inf")]
    for answers in set(map(tuple, TABLE[list(secrets)].T.tolist())):
        pairs = list(zip(secrets, answers, strict=True))
        piles = [tuple(s for s, a in pairs if a == reply) for reply in set(answers) - {WIN}]
        if secrets not in piles:
            left = turns if turns == 99 else turns - 1
            totals.append(len(secrets) + sum(by_brute_force(pile, left) for pile in piles))
    return min(totals)


def reached_by_a_person(seed, repeats, most):
    """Clues from aimless guesses, which may repeat digits, until few candidates are left."""
    stream, clues = Stream(seed), []
    secret = stream.choice(bagels.candidates([], repeats=repeats))
    while len(bagels.candidates(clues, repeats=repeats)) > most:
        guess = codes(3).text(stream.choice(range(1000)))
        clues.append((guess, bagels.respond(secret, guess)))
    return clues


def played_out(clues, repeats=False):
    """The further guesses that next_guess takes for each candidate."""
    lengths = []
    ask = cache(lambda so_far: bagels.next_guess(so_far, repeats=repeats))
    for secret in bagels.candidates(clues, repeats=repeats):
        so_far, guess = tuple(clues), None
        while guess != secret:
            guess = ask(so_far)
            so_far += ((guess, bagels.respond(secret, guess)),)
        lengths.append(len(so_far) - len(clues))
    return lengths


def test_next_guess_finds_all_720_secrets_in_3575_guesses():
    lengths = played_out([])
    assert (len(lengths), sum(lengths), max(lengths)) == (720, 3575, 7)


@pytest.mark.parametrize(
    ("settings", "total"),
    [
        ({}, 3575),
        pytest.param({"within": 6}, 3576, marks=LONG),
        pytest.param({"repeats": True}, 5242, marks=LONG),
    ],
)
def test_the_search_finds_the_least_totals(settings, total):
    assert bagels.fewest_guesses(**settings) == total


@pytest.mark.parametrize("rules", [Rules(), pytest.param(Rules(repeats=True), marks=LONG)], ids=str)
def test_the_search_gives_every_entry_of_the_book(rules):
    stored = json.loads(search.BOOK.read_text("utf-8"))[str(rules)]
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_bagels_openings.py"))
    assert stored == {name: list(plan) for name, plan in script["entries"](rules)}


@pytest.mark.parametrize("seed", [*range(8), *(pytest.param(n, marks=LONG) for n in range(8, 24))])
def test_the_short_cuts_lose_nothing(seed, monkeypatch):
    monkeypatch.setattr(search, "WORTH_MIRRORING", 3)
    monkeypatch.setattr(search, "_SEARCHES", {})
    repeats = seed % 2 == 1
    clues = reached_by_a_person(seed, repeats, most=9)
    secrets = tuple(map(int, bagels.candidates(clues, repeats=repeats)))
    least = by_brute_force(secrets)
    assert bagels.fewest_guesses(clues, repeats=repeats) == least
    assert sum(played_out(clues, repeats)) == least
    if (limited := by_brute_force(secrets, 3)) < float("inf"):
        assert bagels.fewest_guesses(clues, repeats=repeats, within=3) == limited


@pytest.mark.parametrize(
    ("clue", "repeats"),
    [(("959", "P"), False), (("377", "PF"), True), (("808", "FF"), True), (("640", "PP"), False)],
)
def test_the_book_serves_any_first_guess(clue, repeats):
    assert sum(played_out([clue], repeats)) == bagels.fewest_guesses([clue], repeats=repeats)


@pytest.mark.parametrize("played", [[], [12], [1], [12, 345], [12, 120], [990, 123]])
def test_mirror_images_make_piles_of_the_same_sizes(played):
    every, position = codes(3), Position.of()
    for guess in played:
        position = max(position.piles(every.text(guess)).values(), key=lambda pile: pile.size)
    sizes, twins = every.pile_sizes(position.secrets, every.all), every.twins(played)
    assert len(set(twins)) < 500
    assert (sizes == sizes[:, twins]).all()


def test_the_guess_does_not_depend_on_earlier_searches(monkeypatch):
    games = [reached_by_a_person(seed, False, most=60) for seed in range(8)]
    bagels.fewest_guesses()
    warm = [bagels.next_guess(clues) for clues in games]
    monkeypatch.setattr(search, "MOST_REMEMBERED", 0)
    monkeypatch.setattr(search, "_SEARCHES", {})
    assert [bagels.next_guess(clues) for clues in games] == warm


def test_a_guess_that_cannot_win_is_made_only_when_it_is_better():
    six = Position.of("012 FF, 013 FF")
    assert bagels.next_guess(six.clues) not in six.candidates
    assert min(finish(search.total_with(six, guess)) for guess in six.candidates) > 16
    assert bagels.next_guess("012 PPF") in bagels.candidates("012 PPF")


def test_an_impossible_limit_is_refused():
    with pytest.raises(InputError, match="No strategy finds all 720 secrets within 5"):
        bagels.fewest_guesses(within=5)


@pytest.mark.parametrize(
    "call",
    [
        lambda: bagels.next_guess([], digits=4),
        lambda: bagels.fewest_guesses(digits=4),
        lambda: bagels.simulate(10, seed=1, digits=4),
    ],
)
def test_four_digits_have_no_optimal_strategy_and_heuristics_are_offered(call):
    with pytest.raises(InputError, match=r"too slow for 4 digits.*entropy"):
        call()


def test_an_abandoned_search_leaves_nothing_wrong_behind():
    fresh, position = search.Search(2), Position.of((), Rules(2))
    node = search.Pile(position.secrets, ())
    for pauses in (3, 30):
        steps = fresh.total(node)
        for _ in range(pauses):
            next(steps)
    assert finish(fresh.total(node)) == finish(search.Search(2).total(node))
