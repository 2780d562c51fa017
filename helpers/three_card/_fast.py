"""The fast twin of rules.py: thousands of hands at once, and every deal of the casino game.

A batch has three rows of card indexes and a column per hand. There are only 52 × 52 × 52 ways to
fill a column, so each is judged once and the answers are looked up after that.
"""

from functools import cache
from itertools import combinations, permutations
from math import comb
from typing import NamedTuple

import numpy as np

from helpers.cards import Cards
from helpers.kit.engine.experiment import Array
from helpers.three_card.hands import STANDARD
from helpers.three_card.rules import CLASSES

HANDS, DEALER_HANDS = comb(52, 3), comb(49, 3)
DEALS = HANDS * DEALER_HANDS
_ACE = 12


class AllHands(NamedTuple):
    """The 22,100 hands. A hand's number is its column in cards, and its place in the others."""

    cards: Array
    """Three rows of card indexes, the lowest first."""
    rungs: Array
    """Each hand's class, as its place in CLASSES."""
    strengths: Array
    """From 0 for 5-3-2 to 740 for A-K-Q of one suit."""
    colours: Array
    """1 for a hand of red cards, -1 for black and 0 for both."""


def classify_batch(batch: Array, straights: bool = True) -> Array:
    """Each hand's class, as its place in CLASSES.

    >>> classify_batch(np.array([[0, 0], [4, 1], [8, 51]])).tolist()
    [0, 4]
    """
    return _every_deal(straights).take(_key(batch))


def hand_numbers(batch: Array) -> Array:
    """Each hand's number in all_hands(), whatever the order of its cards."""
    return _numbers().take(_key(batch))


@cache
def _every_deal(straights: bool) -> Array:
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
    rungs = classify_batch(cards).astype(int)
    low, middle, high = ranks = cards // 4
    pair_below = (rungs == CLASSES.index("Pair")) & (low == middle)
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
    return np.asarray((batch[0].astype(np.int32) * 52 + batch[1]) * 52 + batch[2])


class Matchups(NamedTuple):
    """For each of the player's hands, how many of the dealer's give each outcome."""

    unqualified: Array
    wins: Array
    pushes: Array
    losses: Array
    equals: Array
    """Hands of the same strength, whether or not they qualify. The other four add up to 18,424."""


def number_of(hand: Cards) -> int:
    """A hand's number in all_hands()."""
    return int(hand_numbers(np.array([[card.index] for card in STANDARD.read(hand)]))[0])


@cache
def qualifying_strength() -> int:
    """The strength of Q-3-2, the weakest hand with which the dealer qualifies."""
    return int(all_hands().strengths[number_of("Qs 3h 2d")])


@cache
def matchups() -> Matchups:
    """Count the outcomes of all 407,170,400 deals, without visiting them.

    To count the dealer's hands below some strength, count all such hands, take away those that use
    one of the player's cards, add back those that use two (taken away twice), and take away the
    player's own hand. This is inclusion and exclusion.
    """
    cards, _, strengths, _ = all_hands()
    low, high = cards[[0, 0, 1]], cards[[1, 2, 2]]
    pairs = high * (high - 1) // 2 + low  # This numbers the 1,326 pairs of cards.
    in_all, with_card, with_pair = (
        _weaker_counts(groups, strengths) for groups in (np.zeros((1, HANDS), int), cards, pairs)
    )

    def weaker_than(limit: Array | int) -> Array:
        one, two = with_card[cards, limit].sum(axis=0), with_pair[pairs, limit].sum(axis=0)
        return np.asarray(in_all[0, limit] - one + two - (strengths < limit))

    unqualified = weaker_than(qualifying_strength())
    weaker, no_stronger = weaker_than(strengths), weaker_than(strengths + 1)
    beaten, not_lost = np.maximum(weaker, unqualified), np.maximum(no_stronger, unqualified)
    wins, pushes, losses = beaten - unqualified, not_lost - beaten, DEALER_HANDS - not_lost
    return Matchups(unqualified, wins, pushes, losses, equals=no_stronger - weaker)


def _weaker_counts(groups: Array, strengths: Array) -> Array:
    """A table whose cell [g, s] counts the hands that are in group g and weaker than s."""
    rows, columns = groups.max() + 1, strengths.max() + 2
    counts = np.bincount((groups * columns + strengths + 1).ravel(), minlength=rows * columns)
    return counts.reshape(rows, columns).cumsum(axis=1)
