"""Bagels: answer guesses, work out what the clues allow, and choose the best next guess.

Start with rules.py: the game in plain Python. _fast.py is its fast twin, position.py follows a
game, strategies.py chooses guesses and search.py finds the best of all. _input.py reads typing.
"""

from helpers.bagels import rules
from helpers.bagels._input import respond
from helpers.bagels.position import candidates, conflict
from helpers.bagels.search import fewest_guesses
from helpers.bagels.simulation import simulate, tournament
from helpers.bagels.strategies import next_guess

__all__ = [
    "candidates",
    "conflict",
    "fewest_guesses",
    "next_guess",
    "respond",
    "rules",
    "simulate",
    "tournament",
]
