"""Hands to try, written as in the notebook: "As", "Td", "7c"."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from helpers.kit.engine.randomness import Stream

RANKS, SUITS = "23456789TJQKA", "cdhs"
DECK = [rank + suit for rank in RANKS for suit in SUITS]

_SIMPLE = """2c 3d 4h 5s 7c, Ac 3d 4h 5s 7c, 2c 3d 4h 5s Ah, 2h 4h 6h 8h Ts, 2s 4h 6h 8h Th,
2h 4h 6h 8h Th, 2c 2d 2h 2s 3c, Ac Ad Ah As Kc, 2c 2d 5h 7s 9c, 2c 2d 5h 5s 9c, 2c 2d 2h 7s 9c,
8s 8d 8c Kh Kc, 2c 3d 4h 5s 6c, Tc Jd Qh Ks Ac, 5h 6h 7h 8h 9h, As Ks Qs Js Ts"""


def some_hands() -> Iterator[tuple[list[str]]]:
    """A few plain hands, then random ones."""
    yield from ((text.split(),) for text in _SIMPLE.split(","))
    stream = Stream(0)
    for _ in range(600):
        yield (stream.shuffled(DECK)[:5],)


def all_kinds() -> Iterator[tuple[list[str]]]:
    """Every choice of five ranks, as a flush too where that can be, in no particular order."""
    yield from some_hands()
    stream = Stream(1)
    for ranks in combinations_with_replacement(RANKS, 5):
        suits = stream.shuffled(list(SUITS))
        if len(set(ranks)) > 1:
            yield (stream.shuffled([rank + suits[i % 4] for i, rank in enumerate(ranks)]),)
        if len(set(ranks)) == 5:
            yield (stream.shuffled([rank + suits[0] for rank in ranks]),)


def longest_suit(hand: list[str]) -> int:
    """How many cards the hand has of its commonest suit."""
    return max(Counter(card[1] for card in hand).values())
