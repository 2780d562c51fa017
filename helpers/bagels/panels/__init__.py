"""The Bagels lesson's panels."""

from helpers.bagels.panels.games import computer_guesses, you_guess
from helpers.bagels.panels.study import convergence, piles, tournament, tree

__all__ = ["computer_guesses", "convergence", "piles", "tournament", "tree", "you_guess"]
