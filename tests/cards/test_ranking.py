from itertools import combinations, combinations_with_replacement, pairwise

import pytest

from helpers import InputError, poker
from helpers.cards import RANKS, SUITS, Card


@pytest.mark.parametrize(
    ("hand", "ace_low", "words"),
    [
        ("As Ks Qs Js 10s", False, "Royal flush"),
        ("Ah 2c 3d 4s 5h", False, "Other: ace high"),
        ("Ah 2c 3d 4s 5h", True, "Straight: five high"),
        ("Ah 2h 3h 4h 5h", False, "Flush: ace high"),
        ("Ah 2h 3h 4h 5h", True, "Straight flush: five high"),
        ("Qh Kc Ad 2s 3h", True, "Other: ace high"),
        ("7h 5c 4d 8s 4h 7d 8c", False, "Two pair: eights and sevens with a five"),
        ("Ks Kh Kd 4s 4h 4d 2c", False, "Full house: kings full of fours"),
        ("As Ks Qs Js", False, "Straight flush: ace high"),
        ("Ks Qs Js Ts", False, "Straight flush: king high"),
        ("6s 6h 6d 6c", False, "Four of a kind: sixes"),
    ],
)
def test_hands_are_named(hand, ace_low, words):
    assert poker.describe(hand, ace_low=ace_low) == words
    assert str(poker.classify(hand, ace_low=ace_low)) == words.partition(":")[0]


@pytest.mark.parametrize(
    "rising",
    [
        ["Ah Kc Qd Js 9h", "2h 2c 3d 4s 5h", "2h 2c 3d 4s 6h", "Ah Ac Kd Qs Jh", "3h 3c 2d 2s 4h"],
        ["Ah Ac Ad Ks Qh", "Ah 2c 3d 4s 5h", "2c 3d 4s 5h 6h", "2h 3h 4h 5h 7h"],
        ["2h 2c 2d As Ah", "3h 3c 3d 2s 2h", "2h 2c 2d 2s 3h", "2h 2c 2d 2s Ah", "Ah 2h 3h 4h 5h"],
        ["Ah Kc Qd Js", "2h 3h 4h 6h", "2h 2c 2d 3s", "Ah Kh Qh Jh", "2h 2c 2d 2s"],
    ],
)
def test_strength_orders_hands(rising):
    strengths = [poker.strength(hand, ace_low=True) for hand in rising]
    assert all(weaker < stronger for weaker, stronger in pairwise(strengths))


def test_suits_and_unplayed_cards_break_no_tie():
    assert poker.strength("As Ks 9h 8h 7d 3c 2c") == poker.strength("Ad Kd 9c 8c 7s 4h 2h")


@pytest.mark.parametrize("ace_low", [False, True])
@pytest.mark.parametrize(("cards", "distinct"), [(4, 2535), (5, 7462)])
def test_the_number_of_distinct_strengths(cards, distinct, ace_low):
    hands = [[Card(rank, "s") for rank in ranks] for ranks in combinations(RANKS, cards)]
    for ranks in combinations_with_replacement(RANKS, cards):
        if len(set(ranks)) > 1 or cards == 4:
            hands.append([Card(rank, SUITS[i % 4]) for i, rank in enumerate(ranks)])
    assert len({poker.strength(hand, ace_low=ace_low) for hand in hands}) == distinct


@pytest.mark.parametrize("hand", ["As Ks Qs", "As Ks Qs Js Ts 9s 8s 7s"])
def test_a_wrong_number_of_cards_is_refused(hand):
    with pytest.raises(InputError, match="4 to 7 cards"):
        poker.classify(hand)
