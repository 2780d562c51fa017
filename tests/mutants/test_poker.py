"""The mutation proof of the poker checks. The reasons are model-written."""

import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb

import pytest

from tests.mutants.proof import Subject, covers, on, printing, prove, seeded

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
KINDS = "Royal flush,Straight flush,Four of a kind,Full house,Flush,Straight,Three of a kind"
KINDS = [*KINDS.split(","), "Two pair", "One pair", "Other"]


@cache
def hands():
    """Random hands, and every choice of ranks with its suits dealt out in ten ways."""
    dice = random.Random(1)
    found = [dice.sample(DECK, 5) for _ in range(20_000)]
    suitings = [
        "cdhsc",
        *(suit * 5 for suit in "cdhs"),
        "ccccd",
        "cccdc",
        "ccdcc",
        "cdccc",
        "dcccc",
    ]
    for ranks, suits in product(combinations_with_replacement(RANKS, 5), suitings):
        if len(hand := set(map(str.__add__, ranks, suits))) == 5:
            found.append(dice.sample(sorted(hand), 5))
    return list(zip(found))


def chances():
    exact = [(0.5, 1 - 0.5**n) for n in (1, 2, 4, 8)]
    return [*product([i / 97 for i in range(1, 97)], [i / 101 for i in range(1, 101)]), *exact]


def shuffles(shuffle):
    for seed in range(1000):
        random.seed(seed)
        shuffle(cards := DECK[: seed % 53])
        yield cards


def reports(report):
    dice = random.Random(1)
    for size in range(1, 300):
        yield printing(report, Counter(dice.choices(KINDS, k=size)))


SUBJECTS = [
    Subject("has_ace", on(hands)),
    Subject("is_flush_draw", on(hands)),
    Subject("chance_of_aces", on(lambda: zip(range(5)))),
    Subject("estimate_shared_suit", seeded([1], [30])),
    Subject("deals_needed", on(chances)),
    Subject(
        "deals_needed",
        on(chances),
        """
        def deals_needed(p, confidence):
            n = 0
            while 1 - (1 - p) ** n < confidence:
                n += 1
            return n
        """,
        most_lines=100_000,
    ),
    Subject("make_deck", on(lambda: [()], sorted)),
    Subject("shuffle", shuffles),
    Subject("deal", seeded([])),
    Subject("classify", on(hands)),
    Subject("count_hands", seeded([0], [1], [30])),
    Subject("report", reports),
]


def test_every_check_has_a_subject():
    assert covers("poker", SUBJECTS)


@pytest.mark.exhaustive
@pytest.mark.parametrize("subject", SUBJECTS, ids=str)
def test_every_wrong_mutant_is_rejected(subject, monkeypatch):
    prove("poker", subject, monkeypatch, Counter=Counter, comb=comb)
