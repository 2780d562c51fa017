"""Three-card poker: classify hands, play the casino game, and find its exact house edge.

Start with rules.py: hands and the ante bet in plain Python. casino.py plays a game, and edge.py
counts every deal. _fast.py is the fast twin, and hands.py reads and describes typed cards.
"""

from helpers.three_card import rules
from helpers.three_card._mistakes import check_tallies
from helpers.three_card.casino import Game
from helpers.three_card.edge import (
    game_odds,
    house_edge,
    pair_plus_edge,
    prime_edge,
    value_of_playing,
)
from helpers.three_card.hands import classify, describe, is_prime, showdown, strength
from helpers.three_card.rounds import simulate_rounds
from helpers.three_card.simulation import exact, simulate

__all__ = [
    "Game",
    "check_tallies",
    "classify",
    "describe",
    "exact",
    "game_odds",
    "house_edge",
    "is_prime",
    "pair_plus_edge",
    "prime_edge",
    "rules",
    "showdown",
    "simulate",
    "simulate_rounds",
    "strength",
    "value_of_playing",
]
