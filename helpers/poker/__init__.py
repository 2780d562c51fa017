"""Poker probabilities: classify hands, count them exactly, and deal them by the million."""

from helpers.cards.ranking import best_cards, classify, describe, strength
from helpers.poker._tallies import check_tallies
from helpers.poker.counts import exact
from helpers.poker.simulation import deal, simulate

__all__ = [
    "best_cards",
    "check_tallies",
    "classify",
    "deal",
    "describe",
    "exact",
    "simulate",
    "strength",
]
