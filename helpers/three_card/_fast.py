"""The fast twin of rules.py: thousands of hands at once.

A batch has three rows of card indexes and a column per hand. There are only 52 × 52 × 52 ways to
fill a column, so each is judged once and the answers are looked up after that.
"""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.three_card.hands import STANDARD, Rules
from helpers.three_card.rules import LADDER, Category

_ACE = 12


class AllHands(NamedTuple):
    """The 22,100 hands. A hand's number is its column in cards, and its place in the others."""

    cards: Array
    """Three rows of card indexes, the lowest first."""
    rungs: Array
    """Each hand's class, as its place in LADDER."""
    strengths: Array
    """From 0 for 5-3-2 to 740 for A-K-Q of one suit."""
    colours: Array
    """1 for a hand of red cards, -1 for black and 0 for both."""


def classify_batch(batch: Array, rules: Rules) -> Array:
    """Each hand's class, as its place in LADDER.

    >>> classify_batch(np.array([[0, 0], [4, 1], [8, 51]]), STANDARD).tolist()
    [0, 4]
    """
    return every_deal(rules.straights).take(_key(batch))


def hand_numbers(batch: Array) -> Array:
    """Each hand's number in all_hands(), whatever the order of its cards."""
    return _numbers().take(_key(batch))


@cache
def every_deal(straights: bool) -> Array:
    """The class of each of the 140,608 deals in which order matters and cards may repeat."""
    batch = np.indices((52, 52, 52), np.int8).reshape(3, -1)
    low, middle, high = np.sort(batch // 4, axis=0)
    in_a_row = (low + 1 == middle) & (middle + 1 == high)
    straight = straights & (in_a_row | (low == 0) & (middle == 1) & (high == _ACE))
    flush = (batch % 4 == batch[0] % 4).all(axis=0)
    tests = [straight & flush, low == high, straight, flush, (low == middle) | (middle == high)]
    return np.select(tests, range(len(tests)), len(tests)).astype(np.uint8)


@cache
def all_hands() -> AllHands:
    """Every hand that one deck can deal, judged by the standard rules."""
    cards = np.array(list(combinations(range(52), 3))).T
    rungs = classify_batch(cards, STANDARD).astype(int)
    low, middle, high = ranks = cards // 4
    pair_below = (rungs == LADDER.index(Category.PAIR)) & (low == middle)
    ace_low = (low == 0) & (middle == 1) & (high == _ACE)
    # The class and then the ranks that break ties are the digits of one number, in base 14.
    digits = np.where(ace_low, [[0], [1], [2]], np.where(pair_below, ranks[::-1], ranks) + 1)
    scores = 14 ** np.arange(3) @ digits - 14**3 * rungs
    red = np.isin(cards % 4, (1, 2))
    colours = red.all(axis=0).astype(int) - (~red).all(axis=0)
    return AllHands(cards, rungs, np.unique(scores, return_inverse=True)[1], colours)


@cache
def _numbers() -> Array:
    cards = all_hands().cards
    numbers = np.full(52**3, -1, np.int16)
    for order in permutations(range(3)):
        numbers[_key(cards[list(order)])] = np.arange(cards.shape[1])
    return numbers


def _key(batch: Array) -> Array:
    keys: Array = (batch[0].astype(np.int32) * 52 + batch[1]) * 52 + batch[2]
    return keys
