"""The poker assignment's classify, and the usual ways to get it wrong."""

from collections import Counter
from collections.abc import Callable

from helpers.kit.checking.exercise import Function, by_cases
from helpers.kit.checking.wire import Wire
from helpers.poker.exercises.hands import RANKS, all_kinds, longest_suit

SHAPES = {
    (4, 1): "Four of a kind",
    (3, 2): "Full house",
    (3, 1, 1): "Three of a kind",
    (2, 2, 1): "Two pair",
    (2, 1, 1, 1): "One pair",
}
ACE_LOW = [0, 1, 2, 3, 12]


def _in_a_row(ranks: list[int]) -> bool:
    return sorted(ranks) == list(range(min(ranks), min(ranks) + 5))


def classify(hand: list[str], is_straight: Callable[[list[int]], bool] = _in_a_row) -> str:
    ranks = [RANKS.index(card[0]) for card in hand]
    shape = tuple(sorted(Counter(ranks).values(), reverse=True))
    flush, straight = longest_suit(hand) == 5, is_straight(ranks)
    if straight and flush:
        return "Royal flush" if min(ranks) == RANKS.index("T") else "Straight flush"
    if straight and shape not in [(4, 1), (3, 2)]:
        return "Straight"
    return "Flush" if flush else SHAPES.get(shape, "Other")


def _straight_if(test: Callable[[list[int]], bool]) -> Function:
    return lambda hand: classify(hand, test)


def _calling(names: dict[str, str]) -> Function:
    """A version that gives some kinds of hand the wrong name."""
    return lambda hand: names.get(classify(hand), classify(hand))


def _sorted_as_text(ranks: list[int]) -> bool:
    return "".join(sorted(RANKS[rank] for rank in ranks)) in RANKS


def _royal_if_ace(hand: list[str]) -> str:
    return "Royal flush" if longest_suit(hand) == 5 and "A" in "".join(hand) else classify(hand)


def _royal_in_any_suits(hand: list[str]) -> str:
    return "Royal flush" if {card[0] for card in hand} == set("TJQKA") else classify(hand)


MISCONCEPTIONS = {
    "It counts A-2-3-4-5 as a straight, but in this assignment aces are only high.": _straight_if(
        lambda ranks: _in_a_row(ranks) or sorted(ranks) == ACE_LOW
    ),
    "It takes the ace as low, but in this assignment aces are only high.": _straight_if(
        lambda ranks: _in_a_row([(rank + 1) % 13 for rank in ranks])
    ),
    "It takes ranks that span five as a straight, even when one is repeated.": _straight_if(
        lambda ranks: max(ranks) - min(ranks) == 4
    ),
    "It sees a straight only if the cards come in order. They may come in any.": _straight_if(
        lambda ranks: _in_a_row(ranks) and ranks == sorted(ranks)
    ),
    "It sorts ranks as text, which puts A, J, K, Q and T in alphabetical order.": _straight_if(
        _sorted_as_text
    ),
    "It misses the highest straight, T-J-Q-K-A.": _straight_if(
        lambda ranks: _in_a_row(ranks) and max(ranks) < 12
    ),
    "It compares only the lowest four cards for a straight.": _straight_if(
        lambda ranks: sorted(ranks)[:4] == list(range(min(ranks), min(ranks) + 4))
    ),
    "It never finds a straight.": _straight_if(lambda ranks: False),
    "It never finds a flush.": _calling(
        {"Royal flush": "Straight", "Straight flush": "Straight", "Flush": "Other"}
    ),
    "It calls a royal flush a straight flush. Test for the better hand first.": _calling(
        {"Royal flush": "Straight flush"}
    ),
    "It settles for a flush before it asks about a straight flush.": _calling(
        {"Royal flush": "Flush", "Straight flush": "Flush"}
    ),
    "It settles for a straight before it asks about a straight flush.": _calling(
        {"Royal flush": "Straight", "Straight flush": "Straight"}
    ),
    "It calls a full house three of a kind. Test for the better hand first.": _calling(
        {"Full house": "Three of a kind"}
    ),
    "It counts each card of a pair as a pair of its own.": _calling(
        {"One pair": "Two pair", "Two pair": "One pair"}
    ),
    "It calls any hand with a pair a full house. Does it test for the three as well?": _calling(
        {"One pair": "Full house", "Two pair": "Full house"}
    ),
    "It counts two pair as one pair.": _calling({"Two pair": "One pair"}),
    "It counts only how many ranks differ, which cannot tell 4 and 1 from 3 and 2.": _calling(
        {"Full house": "Four of a kind", "Two pair": "Three of a kind"}
    ),
    "It calls any flush with an ace royal. A royal flush is a straight too.": _royal_if_ace,
    "It calls T-J-Q-K-A royal whatever the suits.": _royal_in_any_suits,
}

_OTHER_NAMES = {
    "high card": "other",
    "nothing": "other",
    "pair": "one pair",
    "two pairs": "two pair",
    "3 of a kind": "three of a kind",
    "4 of a kind": "four of a kind",
}


def plain_name(name: str) -> str:
    """A kind of hand, without the differences of spelling that do not matter.

    >>> plain_name("Two_Pairs"), plain_name("High card")
    ('two pair', 'other')
    """
    plain = " ".join(name.casefold().replace("_", " ").replace("-", " ").split())
    return _OTHER_NAMES.get(plain, plain)


CLASSIFY = by_cases(
    classify,
    "Count how often each rank appears. If none repeats, ask about a flush and a straight.",
    all_kinds,
    lambda actual, expected: plain_name(actual) == plain_name(expected),
    misconceptions=MISCONCEPTIONS,
    wire=Wire("the name of a hand, such as Two pair"),
)
