"""Exact counts of every kind of hand."""

from __future__ import annotations

from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import TYPE_CHECKING

import numpy as np

from helpers.cards.ranking import Rules
from helpers.poker._fast import Batch, classify_batch, classify_ignoring_suits

if TYPE_CHECKING:
    import pandas as pd


def exact(*, cards: int = 5, ace_low: bool = False) -> pd.DataFrame:
    """The count and probability of each kind of hand, best first.

    >>> int(exact().loc["Straight", "count"]), int(exact(ace_low=True).loc["Straight", "count"])
    (9180, 10200)
    """
    import pandas as pd

    rules = Rules(cards, ace_low)
    table = pd.DataFrame(
        {"count": exact_counts(rules), "probability": exact_probabilities(rules)},
        index=list(rules.names),
    )
    return table.rename_axis(columns=str(rules))


def exact_probabilities(rules: Rules) -> list[float]:
    """The probability of each kind of hand in rules.order."""
    return [count / comb(52, rules.cards) for count in exact_counts(rules)]


@cache
def exact_counts(rules: Rules) -> tuple[int, ...]:
    """How many hands there are of each kind in rules.order.

    Suits matter only to flushes. So count every choice of ranks as if suits did not matter, then
    move each flush to where it belongs: a million hands to look at instead of 134 million.
    """
    kinds = len(rules.order)
    ranks = np.array(list(combinations_with_replacement(range(13), rules.cards)), np.uint8).T
    ways_to_suit = np.array([comb(4, held) for held in range(rules.cards + 1)])
    hands = np.prod([ways_to_suit[(ranks == rank).sum(axis=0)] for rank in range(13)], axis=0)
    counts = np.zeros(kinds, np.int64)
    np.add.at(counts, classify_ignoring_suits(ranks * np.uint8(4), rules), hands)
    for clubs in range(rules.played, rules.cards + 1):
        flushes = _hands_with(clubs, rules.cards)
        counts -= 4 * np.bincount(classify_ignoring_suits(flushes, rules), minlength=kinds)
        counts += 4 * np.bincount(classify_batch(flushes, rules), minlength=kinds)
    return tuple(counts.tolist())


def _hands_with(clubs: int, cards: int) -> Batch:
    """Every hand that holds exactly this many clubs."""
    suited = np.array(list(combinations(range(0, 52, 4), clubs)), np.uint8).T
    others = [card for card in range(52) if card % 4]
    rest = np.array(list(combinations(others, cards - clubs)), np.uint8).T
    return np.vstack([np.repeat(suited, rest.shape[1], axis=1), np.tile(rest, suited.shape[1])])
