"""Games against random secrets, to estimate what the tournament finds exactly."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

import numpy as np

from helpers.bagels import contest
from helpers.bagels._fast import Codes, codes
from helpers.bagels._input import Rules
from helpers.bagels.search import search_for
from helpers.bagels.strategies import STRATEGIES, read_strategy
from helpers.kit import sampler
from helpers.kit.engine.experiment import Array, Averaging
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.steps import finish
from helpers.kit.inputs import Number
from helpers.kit.sampler import Run

DRAWS_PER_GAME = 32
"""One picks the secret. The rest are far more guesses than a consistent player can need."""


@dataclass(frozen=True)
class Games(Averaging):
    """The experiment: choose a secret at random, and count the guesses that a strategy takes."""

    game: Rules
    strategy: str

    chunk_size: ClassVar[int] = 512
    unit: ClassVar[str] = "games"

    @property
    def title(self) -> str:
        return f"{self.quantities[0]}: the mean settles as the games add up"

    @property
    def description(self) -> str:
        return str(self.game)

    @property
    def quantities(self) -> tuple[str]:
        return (STRATEGIES[self.strategy],)

    def axis_label(self, name: str) -> str:
        return "Mean guesses in a game"

    def sample(self, stream: Stream, size: int) -> Array:
        # Every strategy spends its stream alike, so that one seed gives them all the same secrets.
        draws = stream.uniform(size, DRAWS_PER_GAME)
        every = codes(self.game.digits)
        pool = every.secrets(self.game)
        chosen = (draws[:, 0] * len(pool)).astype(int)
        if self.strategy == "random":
            return play_at_random(every, pool, pool[chosen], draws[:, 1:])[:, None]
        return _lengths(self.strategy, self.game)[chosen, None]

    def exact(self) -> list[float] | None:
        if self.strategy not in contest.entrants(self.game):
            return None
        return [finish(contest.score(self.strategy, self.game)).mean]


def simulate(
    n: Number,
    *,
    seed: int,
    strategy: str = "optimal",
    digits: int = 3,
    repeats: bool = False,
    executor: Executor | None = None,
) -> Run:
    """Play n games against random secrets, and estimate a strategy's mean number of guesses.

    >>> simulate(1000, seed=1, strategy="random")
    <Run: 3 digits, all different · 1,000 games · seed 1>
    """
    games = Games(Rules(digits, repeats), read_strategy(strategy))
    if games.strategy == "optimal":
        search_for(games.game)  # Refuse four digits here, and not in a worker.
    return sampler.simulate(games, n, seed=seed, executor=executor)


def play_at_random(every: Codes, pool: Array, secrets: Array, draws: Array) -> Array:
    """The length of a game for each secret, when its row of draws picks a candidate each turn.

    The candidates of all the games lie end to end in one array, beside another that names their
    games. One comparison then applies a turn's replies to every game.
    """
    guesses = pool[(draws[:, 0] * len(pool)).astype(int)]
    answers = every.respond(secrets, guesses)
    game, place = np.nonzero(every.respond(pool, guesses[:, None]) == answers[:, None])
    left, lengths = pool[place], np.ones(len(secrets), int)
    for draw in draws.T[1:]:
        playing = guesses != secrets
        if not playing.any():
            break
        lengths += playing
        counts = np.bincount(game)
        guesses = left[np.cumsum(counts) - counts + (draw * counts).astype(int)]
        fits = every.respond(left, guesses[game]) == every.respond(secrets, guesses)[game]
        game, left = game[fits], left[fits]
    return lengths


@cache
def _lengths(strategy: str, rules: Rules) -> Array:
    lengths = finish(contest.score(strategy, rules)).lengths
    return np.array([lengths[secret] for secret in sorted(lengths)])
