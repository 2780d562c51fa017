"""Judging a guess: why a strategy chose it, and how it compares with the best one available."""

from typing import NamedTuple

import numpy as np

from helpers.bagels import openings
from helpers.bagels.position import Position
from helpers.bagels.rules import Clue
from helpers.bagels.search import can_search
from helpers.bagels.strategies import entropy
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.steps import Steps


class Rating(NamedTuple):
    """A guess beside the best one. Lower scores are better.

    A score is the mean number of guesses still to make, this one included, if optimal play follows.
    Where that cannot be searched for, it is the mean number of secrets left after a reply.
    """

    clue: Clue
    score: float
    best_guess: str
    best_score: float

    @property
    def is_best(self) -> bool:
        """Whether no guess would have scored better."""
        return self.score <= self.best_score


def rate(position: Position, clue: Clue) -> Steps[Rating]:
    """Rate the guess made in a position by what was known then, and not by how it turned out."""
    size = position.size
    if can_search(position.rules):
        best, least = yield from openings.best_plan(position)
        total = yield from openings.total_with(position, clue.guess)
    else:
        yield
        guesses = np.unique(position.codes.twins(position.played))
        totals = _left_over(position.codes.pile_sizes(position.secrets, guesses))
        best, least = position.codes.text(guesses[totals.argmin()]), int(totals.min())
        total = int(_left_over(position.pile_sizes(clue.guess)))
    return Rating(clue, total / size, clue.guess if total == least else best, least / size)


def reason(position: Position, strategy: str, guess: str) -> Steps[str]:
    """Why the strategy makes this guess."""
    if position.size == 1:
        return f"{guess} is the only secret that still fits."
    sizes, them = position.pile_sizes(guess), f"the {position.size:,} candidates"
    match strategy:
        case "first":
            why = f"{guess} is the lowest of {them}."
        case "random":
            why = f"{guess} was drawn at random from {them}."
        case "minimax":
            why = f"{guess} has the best worst case I found: at most {sizes.max():,} of {them}."
        case "parts":
            why = f"{guess} sorts {them} into the most piles I found: {np.count_nonzero(sizes)}."
        case "entropy":
            bits = entropy(sizes)
            why = f"{guess} tells the most about {them} of any guess I tried: {bits:.2f} bits."
        case _:
            mean = (yield from openings.total_with(position, guess)) / position.size
            why = f"{guess} finishes in {mean:.2f} guesses on average, and no guess does better."
    return why if sizes[-1] else f"{why} It cannot win, but it splits the candidates well."


def _left_over(sizes: Array) -> Array:
    """The secrets left after a reply, added up over all secrets. A win leaves none."""
    left: Array = (sizes[:-1] ** 2).sum(axis=0)
    return left
