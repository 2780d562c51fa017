"""How many guesses each strategy takes: exactly, in a tournament, and by sampling games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from helpers.bagels._fast import Codes, codes
from helpers.bagels._input import Rules
from helpers.bagels.position import Position, as_bits
from helpers.bagels.search import can_search, search_for
from helpers.bagels.strategies import STRATEGIES, choose
from helpers.kit import sampler
from helpers.kit.engine.experiment import Array, Averaging
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.steps import Steps, finish
from helpers.kit.inputs import Number, one_of
from helpers.kit.sampler import Run

if TYPE_CHECKING:
    import pandas as pd

LARGE = 30
"""In a pile of this size, one random guess stands for all its mirror images."""
DRAWS_PER_GAME = 32
"""One picks the secret. The rest are far more guesses than a consistent player can need."""


class Score(NamedTuple):
    """How one strategy did."""

    name: str
    wins: list[float]
    """How many secrets it found with the first guess, the second, and so on."""
    lengths: Array | None = None
    """The guesses that each secret took, by its number, unless that depends on chance."""

    @property
    def total(self) -> float:
        """The guesses over all secrets, the winning guess included."""
        return sum(turn * count for turn, count in enumerate(self.wins, 1))

    @property
    def mean(self) -> float:
        """The guesses in an average game."""
        return self.total / sum(self.wins)

    @property
    def worst(self) -> int:
        """The guesses in the longest game."""
        return len(self.wins)


_SCORES: dict[tuple[str, Rules], Score] = {}


def entrants(rules: Rules) -> list[str]:
    """The strategies whose exact result can be found. Four digits are too many for two of them."""
    return [name for name in STRATEGIES if can_search(rules) or name not in ("random", "optimal")]


def score(strategy: str, rules: Rules) -> Steps[Score]:
    """The exact result of one of the entrants, worked out once."""
    if (strategy, rules) not in _SCORES:
        name = STRATEGIES[strategy]
        if strategy == "random":
            result = Score(name, (yield from wins_at_random(rules)))
        else:
            result = yield from play_all(name, partial(choose, strategy=strategy), rules)
        _SCORES[strategy, rules] = result
    return _SCORES[strategy, rules]


def play_all(name: str, guesser: Callable[[Position], Steps[str]], rules: Rules) -> Steps[Score]:
    """Play every secret at once: secrets that have given the same replies share the next guess."""
    lengths, unfinished = np.zeros(10**rules.digits, int), [Position.of((), rules)]
    while unfinished:
        position = unfinished.pop()
        guess = yield from guesser(position)
        piles = position.piles(guess)
        if piles.pop(rules.win, None):
            lengths[int(guess)] = len(position.clues) + 1
        unfinished += piles.values()
        yield
    return Score(name, np.bincount(lengths)[1:].tolist(), lengths)


def wins_at_random(rules: Rules) -> Steps[list[float]]:
    """How many secrets random play finds with its first guess, its second and so on, on average.

    Each turn has some piles, each with the chance that the guesses so far produce it. A guess from
    a pile finds exactly one of its secrets, so the turn's wins are the sum of those chances.
    There are far too many piles for arrays, so each is the bits of one integer.
    """
    start, misses, wins = Position.of((), rules), {}, []
    for guess in start.candidates:
        misses[int(guess)] = [as_bits(pile.secrets) for pile in start.misses(guess).values()]
        yield
    chances = {as_bits(start.secrets): 1.0}
    routes: dict[int, tuple[int, ...]] = {as_bits(start.secrets): ()}
    while chances:
        wins.append(sum(chances.values()))
        after: dict[int, float] = defaultdict(float)
        for pile, chance in chances.items():
            choices, route = _members(pile), routes.get(pile)
            if route is not None:
                choices = start.codes.twins(route)[choices].tolist()
            for choice, count in Counter(choices).items():
                for secrets in misses[choice]:
                    if part := pile & secrets:
                        after[part] += chance * count / len(choices)
                        if route is not None and part.bit_count() >= LARGE:
                            routes[part] = (*route, choice)
            yield
        chances = after
    return wins


def _members(bits: int) -> list[int]:
    members = []
    while bits:
        members.append(bits.bit_length() - 1)
        bits ^= 1 << members[-1]
    return members


def tournament(*, digits: int = 3, repeats: bool = False) -> pd.DataFrame:
    """Each strategy's guesses over all secrets: their total, their mean and the worst game.

    >>> int(tournament(digits=2).loc["Optimal", "total"])
    451
    """
    import pandas as pd

    rules = Rules(digits, repeats)
    results = (finish(score(strategy, rules)) for strategy in entrants(rules))
    rows = {result.name: (result.total, result.mean, result.worst) for result in results}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["total", "mean", "worst"])
    return table.rename_axis(columns=str(rules))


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
        secrets = pool[(draws[:, 0] * len(pool)).astype(int)]
        if self.strategy == "random":
            return play_at_random(every, pool, secrets, draws[:, 1:])[:, None]
        return np.asarray(finish(score(self.strategy, self.game)).lengths)[secrets, None]

    def exact(self) -> list[float] | None:
        if self.strategy not in entrants(self.game):
            return None
        return [finish(score(self.strategy, self.game)).mean]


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
    games = Games(Rules(digits, repeats), one_of(strategy, "The strategy", STRATEGIES))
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
