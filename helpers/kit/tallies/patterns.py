"""How often a dealer, fair or faulty, deals each pattern of cards.

A classifier sees only a hand's ranks and whether it is of one suit. Call that the hand's pattern.
Five cards have 12,376 patterns, so a dealer is just a short list of probabilities.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement, pairwise
from math import comb, factorial
from typing import NamedTuple, TypeAlias

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream

SHUFFLES = 2**20
_AT_ONCE = 2**15


class Patterns(NamedTuple):
    """Every choice of ranks, first in mixed suits and then in one suit. A column is a pattern."""

    ranks: Array
    """A row per card, the lowest first: 0 for a two and 12 for an ace."""
    held: Array
    """A row per rank: how many of it the hand holds."""
    most: Array
    """The size of the largest group of one rank."""
    second: Array
    """The size of the next largest."""
    flush: Array


class Deal(NamedTuple):
    """The probability of each pattern."""

    chances: Array
    trials: int | None = None
    """How many hands the probabilities were estimated from, or None if they are exact."""


Dealer: TypeAlias = Callable[[int], Deal]
"""A function of the number of cards in a hand."""


@cache
def patterns(cards: int) -> Patterns:
    """Every pattern of so many cards."""
    choices = list(_places(cards))
    ranks = np.tile(np.array(choices).T, 2)
    held = np.array([(ranks == rank).sum(axis=0) for rank in range(13)])
    second, most = np.sort(held, axis=0)[-2:]
    return Patterns(ranks, held, most, second, np.repeat([False, True], len(choices)))


def place_of(ranks: Sequence[int], flush: bool) -> int:
    """The column of the pattern that has these sorted ranks.

    >>> patterns(3).ranks[:, place_of([0, 5, 12], flush=True)].tolist()
    [0, 5, 12]
    """
    places = _places(len(ranks))
    return places[tuple(ranks)] + flush * len(places)


@cache
def _places(cards: int) -> dict[tuple[int, ...], int]:
    choices = combinations_with_replacement(range(13), cards)
    return {ranks: place for place, ranks in enumerate(choices)}


def from_deck(deck: Sequence[int], *, replace: bool = False) -> Dealer:
    """A fair dealer of these cards, where card // 4 is the rank and card % 4 the suit.

    >>> flushes = from_deck(range(52))(5).chances[patterns(5).flush]
    >>> round(flushes.sum() * 2_598_960)
    5148
    """
    copies = np.bincount(deck, minlength=52).reshape(13, 4)

    @cache
    def deal(cards: int) -> Deal:
        held = patterns(cards).held[:, patterns(cards).flush]

        def ways(supply: Array) -> Array:
            """The ways to make each choice of ranks, given so many cards of each rank."""
            table = [
                [m**k / factorial(k) if replace else comb(m, k) for m in supply]
                for k in range(cards + 1)
            ]
            return np.asarray(np.array(table)[held, np.arange(13)[:, None]].prod(axis=0))

        suited = sum(ways(suit) for suit in copies.T)
        weights = np.append(np.maximum(ways(copies.sum(axis=1)) - suited, 0), suited)
        return Deal(weights / weights.sum())

    return deal


def badly_shuffled(*, by_suit: bool) -> Dealer:
    """A dealer who takes a sorted deck, and swaps each card with any position.

    The bias depends on whether the deck starts rank by rank or suit by suit.
    """

    @cache
    def deal(cards: int) -> Deal:
        places = _top_places(cards)
        ranks, suits = (places % 13, places // 13) if by_suit else (places // 4, places % 4)
        for unsorted in range(cards - 1, 0, -1):  # np.sort is slow on a million tiny columns.
            for a, b in pairwise(ranks[: unsorted + 1]):
                a[:], b[:] = np.minimum(a, b), np.maximum(a, b)
        shape, known = (2, *[13] * cards), patterns(cards)
        keys = np.ravel_multi_index(((suits == suits[0]).all(axis=0), *ranks), shape)
        seen = np.bincount(keys, minlength=2 * 13**cards)
        counts = seen[np.ravel_multi_index((known.flush, *known.ranks), shape)]
        return Deal(counts / SHUFFLES, SHUFFLES)

    return deal


@cache
def _top_places(cards: int) -> Array:
    """Where the top cards began, in many bad shuffles.

    Undoing the swaps from last to first follows only those few cards, not all 52. Exclusive-or
    with (i ^ j) turns i into j and j into i.
    """
    stream = Stream(0)
    places = np.repeat(np.arange(cards, dtype=np.uint8)[:, None], SHUFFLES, axis=1)
    for part in np.hsplit(places, SHUFFLES // _AT_ONCE):
        for i, j in reversed(list(enumerate(stream.rolls([52] * 52, _AT_ONCE)))):
            part ^= ((part == i) | (part == j)).view(np.uint8) * (j ^ i)
    return places
