"""Five-card poker in plain Python: deal a hand, name it, and count what turns up.

A card is its rank and then its suit, as in "As" or "Td". Aces are high.
"""

import random
from collections import Counter
from collections.abc import Iterable

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = [rank + suit for rank in RANKS for suit in SUITS]


def deal() -> list[str]:
    """Five different cards, chosen at random."""
    return random.sample(DECK, 5)


def ranks_of(hand: list[str]) -> list[int]:
    """The ranks as numbers in order, with 0 for a two and 12 for an ace.

    >>> ranks_of(["As", "2c", "Td", "2h", "5s"])
    [0, 0, 3, 8, 12]
    """
    return sorted(RANKS.index(card[0]) for card in hand)


def is_flush(hand: list[str]) -> bool:
    """Whether all the cards are of one suit."""
    return len({card[1] for card in hand}) == 1


def is_straight(ranks: list[int]) -> bool:
    """Whether five sorted ranks are in a row.

    >>> is_straight([3, 4, 5, 6, 7]), is_straight([3, 3, 5, 6, 7])
    (True, False)
    """
    return ranks == list(range(ranks[0], ranks[0] + 5))


def ladder(ranks: list[int], flush: bool, straight: bool) -> dict[str, bool]:
    """Whether a hand passes the test for each kind, best first. It may pass several."""
    groups = [ranks.count(rank) for rank in set(ranks)]
    return {
        "Royal flush": straight and flush and ranks[0] == RANKS.index("T"),
        "Straight flush": straight and flush,
        "Four of a kind": max(groups) >= 4,
        "Full house": 3 in groups and 2 in groups,
        "Flush": flush,
        "Straight": straight,
        "Three of a kind": 3 in groups,
        "Two pair": groups.count(2) == 2,
        "One pair": 2 in groups,
    }


def classify(hand: list[str]) -> str:
    """The best kind whose test the hand passes.

    >>> classify(["As", "Ks", "Qs", "Js", "Ts"])
    'Royal flush'
    >>> classify(["8s", "8d", "8c", "Kh", "Kc"])   # though it holds a pair too
    'Full house'
    """
    ranks = ranks_of(hand)
    for kind, passes in ladder(ranks, is_flush(hand), is_straight(ranks)).items():
        if passes:
            return kind
    return "Other"


def tally(hands: Iterable[list[str]]) -> Counter[str]:
    """How many of these hands are of each kind."""
    return Counter(classify(hand) for hand in hands)


def estimate(kind: str, n: int) -> float:
    """Estimate the probability of one kind of hand, as its share of n deals.

    >>> random.seed(1)
    >>> round(estimate("One pair", 1000), 1)
    0.4
    """
    return tally(deal() for _ in range(n))[kind] / n
