"""Poker probabilities: classify hands, count them exactly, and deal them by the million.

Start with rules.py: dealing, naming and counting hands in plain Python. _fast.py is its fast twin,
which simulation.py uses. helpers/cards/ranking.py adds kickers and larger hands.
"""

from helpers.cards.ranking import best_cards, classify, describe, strength
from helpers.poker import rules
from helpers.poker._mistakes import check_tallies
from helpers.poker.simulation import deal, exact, simulate

__all__ = [
    "best_cards",
    "check_tallies",
    "classify",
    "deal",
    "describe",
    "exact",
    "rules",
    "simulate",
    "strength",
]
