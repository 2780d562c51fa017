"""Poker probabilities: classify hands, count them exactly, and deal them by the million."""

from helpers.poker.audit import check_tallies
from helpers.poker.counting import exact
from helpers.poker.dealing import deal, simulate
from helpers.poker.hands import best_cards, classify, describe, strength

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
