"""Six ways to choose the next guess: two simple ones, three rules of thumb, and the best."""

from collections.abc import Callable
from secrets import randbits

import numpy as np

from helpers.bagels._input import Clues, Rules
from helpers.bagels.position import Position
from helpers.bagels.search import best_plan, total_with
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
    return finish(choose(position, one_of(strategy, "The strategy", STRATEGIES), seed))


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
    # Every secret of the game is tried. Ties go to a candidate, and then to the lowest.
    codes = position.codes
    guesses = codes.secrets(position.rules)
    if position.size >= 100:  # Many candidates make it worth leaving out mirror images.
        guesses = np.unique(codes.twins(position.played)[guesses])
    sizes = codes.pile_sizes(position.secrets, guesses)
    scores = _RULES_OF_THUMB[strategy](sizes)
    best = np.flatnonzero(scores == scores.min())
    return codes.text(guesses[best[sizes[-1, best].argmax()]])


def reason(position: Position, strategy: str, guess: str) -> Steps[str]:
    """Why the strategy makes this guess."""
    if position.size == 1:
        return f"{guess} is the only secret that still fits."
    sizes, them = position.pile_sizes(guess), f"the {position.size:,} candidates"
    reasons = {
        "first": f"is the lowest of {them}",
        "random": f"was drawn at random from {them}",
        "minimax": f"has the best worst case I found: at most {sizes.max():,} of {them}",
        "parts": f"sorts {them} into the most piles I found: {np.count_nonzero(sizes)}",
        "entropy": f"tells the most about {them} of any guess I tried: {entropy(sizes):.2f} bits",
    }
    if strategy == "optimal":
        mean = (yield from total_with(position, guess)) / position.size
        reasons[strategy] = f"finishes in {mean:.2f} guesses on average, and no guess does better"
    caveat = "" if sizes[-1] else " It cannot win, but it splits the candidates well."
    return f"{guess} {reasons[strategy]}.{caveat}"
