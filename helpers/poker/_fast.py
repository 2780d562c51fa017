"""The fast twin of rules.classify: thousands of hands at a time.

A batch has a row per card and a column per hand, and holds places in the deck (0 to 51). A set of
ranks is a 13-bit number, with bit 0 for the twos and bit 12 for the aces, so that one NumPy
operation does a set operation for every hand in the batch.
"""

from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from helpers.cards.ranking import Rules

Batch: TypeAlias = NDArray[np.uint8]
RankSets: TypeAlias = NDArray[np.uint16]
Tests: TypeAlias = dict[str, NDArray[np.bool_]]

_TEN_TO_ACE = 0b11111_0000_0000


def classify_batch(batch: Batch, rules: Rules) -> NDArray[np.uint8]:
    """Each hand's place in rules.names.

    >>> royal_flush, four_twos = [32, 36, 40, 44, 48], [0, 1, 2, 3, 4]
    >>> classify_batch(np.array([royal_flush, four_twos], np.uint8).T, Rules()).tolist()
    [0, 2]
    """
    bits = _rank_bits(batch)
    places = _best_place(_rank_tests(bits, rules), rules)
    # A number has four bits for each suit, in which its cards are counted. They start so high
    # that a flush just reaches the top bit. Flushes are rare, so only those get a second look.
    suits = np.left_shift(np.uint16(1), ((batch & 3) * 4).astype(np.uint16))
    counts = np.add.reduce(suits, axis=0, dtype=np.uint16) + 0x1111 * (8 - rules.played)
    flush_suit = counts & 0x8888
    flushes = np.flatnonzero(flush_suit != 0)
    in_suit = suits[:, flushes] * 8 == flush_suit[flushes]
    suited = np.bitwise_or.reduce(bits[:, flushes] * in_suit, axis=0)
    places[flushes] = np.minimum(places[flushes], _best_place(_flush_tests(suited, rules), rules))
    return places


def classify_ignoring_suits(batch: Batch, rules: Rules) -> NDArray[np.uint8]:
    """Each hand's place in rules.names if flushes did not count."""
    return _best_place(_rank_tests(_rank_bits(batch), rules), rules)


def _rank_bits(batch: Batch) -> RankSets:
    """Each card as the set of its one rank."""
    return np.left_shift(np.uint16(1), (batch // 4).astype(np.uint16))


def _rank_tests(bits: RankSets, rules: Rules) -> Tests:
    once, twice, thrice, four_times = np.zeros((4, bits.shape[1]), np.uint16)
    for card in bits:
        four_times |= thrice & card
        thrice |= twice & card
        twice |= once & card
        once |= card
    two_pair = twice & (twice - 1) != 0  # x & (x - 1) is x without its lowest bit
    three = thrice != 0
    return {
        "Four of a kind": four_times != 0,
        "Full house": three & two_pair,
        "Straight": _has_straight(once, rules),
        "Three of a kind": three,
        "Two pair": two_pair,
        "One pair": twice != 0,
    }


def _flush_tests(suited: RankSets, rules: Rules) -> Tests:
    return {
        "Royal flush": suited & _TEN_TO_ACE == _TEN_TO_ACE,
        "Straight flush": _has_straight(suited, rules),
        "Flush": suited != 0,
    }


def _has_straight(ranks: RankSets, rules: Rules) -> NDArray[np.bool_]:
    """Each step keeps only the ranks whose lower neighbour is there too, so long runs survive."""
    run = ranks * 2 | ranks >> 12 if rules.ace_low else ranks
    for _ in range(rules.played - 1):
        run = run & run * 2
    return np.not_equal(run, 0)


def _best_place(tests: Tests, rules: Rules) -> NDArray[np.uint8]:
    last = len(rules.names) - 1
    levels = [
        tests[kind].view(np.uint8) * np.uint8(last - place)
        for place, kind in enumerate(rules.names)
        if kind in tests
    ]
    places: NDArray[np.uint8] = last - reduce(np.maximum, levels)
    return places
