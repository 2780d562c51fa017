"""How each of the 22,100 hands fares against the 18,424 that the dealer could then hold.

Visiting all 407,170,400 deals is not needed. To count the dealer's hands below some strength,
count all such hands, take away those that use one of the player's cards, add back those that use
two (taken away twice), and take away the player's own hand. This is inclusion and exclusion.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from helpers.cards import Cards
from helpers.kit.engine.experiment import Array
from helpers.three_card._fast import all_hands, hand_numbers
from helpers.three_card.hands import STANDARD

HANDS, DEALER_HANDS = comb(52, 3), comb(49, 3)
DEALS = HANDS * DEALER_HANDS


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
    """Count the outcomes of every deal."""
    (a, b, c), _, strengths, _ = all_hands()
    singles, pairs = np.array([a, b, c]), np.array([_pair(a, b), _pair(a, c), _pair(b, c)])
    in_all, with_card, with_pair = (
        _weaker_counts(groups, strengths) for groups in (np.zeros((1, HANDS), int), singles, pairs)
    )

    def weaker_than(limit: Array | int) -> Array:
        one, two = with_card[singles, limit].sum(axis=0), with_pair[pairs, limit].sum(axis=0)
        counts: Array = in_all[0, limit] - one + two - (strengths < limit)
        return counts

    unqualified = weaker_than(qualifying_strength())
    weaker, no_stronger = weaker_than(strengths), weaker_than(strengths + 1)
    beaten, not_lost = np.maximum(weaker, unqualified), np.maximum(no_stronger, unqualified)
    return Matchups(
        unqualified,
        wins=beaten - unqualified,
        pushes=not_lost - beaten,
        losses=DEALER_HANDS - not_lost,
        equals=no_stronger - weaker,
    )


def _pair(low: Array, high: Array) -> Array:
    """Number the 1,326 pairs of cards."""
    numbers: Array = high * (high - 1) // 2 + low
    return numbers


def _weaker_counts(groups: Array, strengths: Array) -> Array:
    """A table whose cell [g, s] counts the hands that are in group g and weaker than s."""
    rows, columns = groups.max() + 1, strengths.max() + 2
    counts = np.bincount((groups * columns + strengths + 1).ravel(), minlength=rows * columns)
    return counts.reshape(rows, columns).cumsum(axis=1)
