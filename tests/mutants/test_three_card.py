"""The mutation proof of the three-card checks. The reasons are model-written."""

import random
from functools import cache
from itertools import combinations, permutations

import pytest

from helpers import three_card
from helpers.cards import DECK
from helpers.three_card import exercises
from tests.mutants.proof import Subject, covers, on, prove, seeded


@cache
def hands():
    """Every hand in every order."""
    return [(list(hand),) for hand in permutations(range(52), 3)]


def pairs():
    return [case for case in hands() if len({card // 4 for card in case[0]}) == 2]


@cache
def duels():
    """Deals from the whole deck, and from a few ranks, where hands are often close."""
    dice = random.Random(1)
    decks = [[c for c in range(52) if c // 4 in ranks] for ranks in combinations(range(13), 3)]
    decks += [[*range(20), *range(48, 52)], range(52)] * 150
    deals = [dice.sample(deck, 6) for deck in decks for _ in range(60)]
    return [(cards[:3], cards[3:]) for cards in deals]


def pay_tables():
    dice = random.Random(1)
    return [([dice.randrange(100) for _ in range(5)],) for _ in range(1000)]


def beats_the_mimic(strategy):
    """That is all that the exercise asks. Here the cards also come highest first."""
    target = three_card.house_edge("mimic")
    yield three_card.house_edge(strategy) < target
    yield three_card.house_edge(lambda hand: strategy(hand[::-1])) < target


UNSORTED = "low, middle, high = list((card // 4 for card in hand))"
SUBJECTS = [
    Subject("index_of", on(lambda: [(card.name,) for card in DECK])),
    Subject("kicker", on(pairs)),
    Subject("is_mini_royal", on(hands)),
    Subject("side_bet_edge", on(pay_tables)),
    Subject(
        "my_strategy",
        beats_the_mimic,
        right={UNSORTED: "A strategy is given its cards lowest first."},
    ),
    Subject("rank_and_suit", on(lambda: zip(range(52)))),
    Subject("card_name", on(lambda: zip(range(52)))),
    Subject("deal", seeded([]), right={"return (cards[3:], cards[:3])": "Both halves are random."}),
    Subject("classify", on(hands)),
    Subject("top_card", on(hands), helpers=("in_order",)),
    Subject("winner", on(duels), helpers=("strength", "in_order")),
]


def test_every_check_has_a_subject():
    assert covers("three_card", SUBJECTS)


@pytest.mark.exhaustive
@pytest.mark.parametrize("subject", SUBJECTS, ids=str)
def test_every_wrong_mutant_is_rejected(subject, monkeypatch):
    monkeypatch.setattr(exercises, "_ask", lambda strategy, hand: bool(strategy(hand.copy())))
    prove("three_card", subject, monkeypatch)
