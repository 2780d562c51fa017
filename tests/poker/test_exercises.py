import random
from collections import Counter
from math import ceil, comb, log, sqrt

import pytest

from helpers.poker.exercises import EXERCISES, check, solution

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


def share(n, counts, hand=lambda: random.sample(DECK, 5)):
    return sum(max(Counter(card[1] for card in hand()).values()) in counts for _ in range(n)) / n


def self_seeded(n):
    random.seed(5)
    return share(n, (3, 4, 5))


def by_looping(p, confidence):
    n, none = 0, 1.0
    while none > 1 - confidence:
        n, none = n + 1, none * (1 - p)
    return n


@pytest.mark.parametrize("name", EXERCISES.by_name)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    notebook = {"random": random, "Counter": Counter, "comb": comb, "deck": DECK}
    exec(solution(name).plain, notebook)
    assert check(notebook[name])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("has_ace", lambda hand: "A" in "".join(hand)),
        ("chance_of_aces", lambda k: comb(5, k) * comb(47, 4 - k) / comb(52, 4) if k < 5 else 0),
        ("estimate_shared_suit", self_seeded),
        ("deals_needed", by_looping),
    ],
)
def test_other_correct_answers_pass(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("has_ace", lambda hand: hand[0][0] == "A"),
        ("has_ace", lambda hand: "A" in hand),
        ("is_flush_draw", lambda hand: max(Counter(card[1] for card in hand).values()) >= 4),
        ("is_flush_draw", lambda hand: [card[1] for card in hand].count(hand[0][1]) == 4),
        ("chance_of_aces", lambda k: comb(4, k) * comb(48, 5 - k)),
        ("chance_of_aces", lambda k: comb(5, k) * (1 / 13) ** k * (12 / 13) ** (5 - k)),
        ("estimate_shared_suit", lambda n: share(n, (3,))),
        ("estimate_shared_suit", lambda n: share(n, (3, 4, 5), lambda: random.choices(DECK, k=5))),
        ("estimate_shared_suit", lambda n: 0.371),
        ("estimate_shared_suit", lambda n: round(n * share(n, (3, 4, 5)))),
        ("deals_needed", lambda p, confidence: ceil(confidence / p)),
        ("deals_needed", lambda p, confidence: int(log(1 - confidence) / log(1 - p))),
        ("deals_needed", lambda p, confidence: sqrt(-p)),
    ],
)
def test_typical_wrong_answers_fail(name, answer):
    assert check(answer, name).status == "wrong"
