"""Six ways to choose the next guess: two simple ones, three rules of thumb, and the best."""

from collections.abc import Callable
from secrets import randbits

import numpy as np

from helpers.bagels._input import Clues, Rules
from helpers.bagels.openings import best_plan
from helpers.bagels.position import Position
from helpers.bagels.search import can_search
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.steps import Steps, finish
from helpers.kit.inputs import one_of

STRATEGIES = {
    "first": "First consistent",
    "random": "Random consistent",
    "minimax": "Minimax",
    "parts": "Most parts",
    "entropy": "Entropy",
    "optimal": "Optimal",
}
"""The name that code uses for each strategy, and the name that people read."""


def entropy(sizes: Array) -> Array:
    """The information in a reply, in bits, from a column of pile sizes for each guess.

    >>> float(entropy(np.array([5, 5, 0, 5, 5])))
    2.0
    """
    total = sizes.sum(axis=0)
    bits: Array = (sizes * np.log2(total / np.maximum(sizes, 1))).sum(axis=0) / total
    # Rounding keeps equally good guesses equal, whatever order their piles were added in.
    return bits.round(10)


# Each scores a column of pile sizes for each guess. Lower is better.
_RULES_OF_THUMB: dict[str, Callable[[Array], Array]] = {
    "minimax": lambda sizes: sizes.max(axis=0),
    "parts": lambda sizes: -np.count_nonzero(sizes, axis=0),
    "entropy": lambda sizes: -entropy(sizes),
}


def next_guess(
    clues: Clues,
    *,
    strategy: str = "optimal",
    digits: int = 3,
    repeats: bool = False,
    seed: int | None = None,
) -> str:
    """What a strategy would guess after these clues. A seed fixes the choice of "random".

    >>> next_guess([]), next_guess([("012", "B")], strategy="first")
    ('012', '345')
    """
    position = Position.of(clues, Rules(digits, repeats)).playable()
    return finish(choose(position, read_strategy(strategy), seed))


def read_strategy(value: object) -> str:
    """Read the name of a strategy."""
    return one_of(value, "The strategy", STRATEGIES)


def strongest(rules: Rules) -> str:
    """The optimal strategy where it is known, and otherwise a good rule of thumb."""
    return "optimal" if can_search(rules) else "entropy"


def choose(position: Position, strategy: str, seed: int | None = None) -> Steps[str]:
    """A strategy's guess, in a position that has at least one candidate."""
    if strategy == "optimal":
        return (yield from best_plan(position)).guess
    if strategy == "random":
        turns = (int(clue.guess) for clue in position.clues)
        stream = Stream(randbits(64) if seed is None else seed, *turns)
        return stream.choice(position.candidates)
    if strategy == "first" or position.size <= 2:
        return position.codes.text(position.secrets[0])
    return lowest_scoring(position, _RULES_OF_THUMB[strategy])


def lowest_scoring(position: Position, score: Callable[[Array], Array]) -> str:
    """The best guess among all the game's secrets. Ties go to a candidate, then the lowest."""
    codes = position.codes
    guesses = codes.secrets(position.rules)
    if position.size >= 100:  # Many candidates make it worth leaving out mirror images.
        guesses = np.unique(codes.twins(position.played)[guesses])
    sizes = codes.pile_sizes(position.secrets, guesses)
    scores = score(sizes)
    best = np.flatnonzero(scores == scores.min())
    return codes.text(guesses[best[sizes[-1, best].argmax()]])
