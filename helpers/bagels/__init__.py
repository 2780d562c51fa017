"""Bagels: answer guesses, work out what the clues allow, and choose the best next guess."""

from helpers.bagels.contest import tournament
from helpers.bagels.position import candidates, conflict
from helpers.bagels.rules import respond
from helpers.bagels.search import fewest_guesses
from helpers.bagels.simulation import simulate
from helpers.bagels.strategies import next_guess

__all__ = [
    "candidates",
    "conflict",
    "fewest_guesses",
    "next_guess",
    "respond",
    "simulate",
    "tournament",
]
