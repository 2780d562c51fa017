"""Three-card poker: classify hands, play the casino game, and find its exact house edge."""

from helpers.three_card._tallies import check_tallies
from helpers.three_card.casino import Game
from helpers.three_card.edge import (
    game_odds,
    house_edge,
    pair_plus_edge,
    prime_edge,
    value_of_playing,
)
from helpers.three_card.players import showdown
from helpers.three_card.rounds import simulate_rounds
from helpers.three_card.rules import classify, describe, is_prime, strength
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
    "showdown",
    "simulate",
    "simulate_rounds",
    "strength",
    "value_of_playing",
]
