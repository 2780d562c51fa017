"""The fortunes of many players, each with their own luck and all with the same edge."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from helpers.engine.experiment import Array
from helpers.engine.randomness import Stream
from helpers.inputs import Number, sample_size, seed_number
from helpers.three_card.rounds import Rounds, deal_rounds

PLAYERS = 200
MOST_ROUNDS_EACH = 100_000
ROUNDS_AT_ONCE = 2500
POINTS = 100
"""How many times a player's winnings are noted, after the start."""


@dataclass(frozen=True)
class Fortunes:
    """What the players have won so far, in antes: a row per player, a column per moment."""

    game: Rounds
    seed: int
    moments: Array
    """How many rounds had been played at each moment."""
    winnings: Array


class Crowd:
    """Players who remember every round, so that none is played twice.

    Each has a stream of their own, so more rounds continue the same players' stories.
    """

    def __init__(self, game: Rounds, seed: int) -> None:
        self.game, self.seed = game, seed_number(seed)
        # One byte holds a round's result, unless the ante bonus is huge.
        smallest = np.min_scalar_type(-3 - max(game.house.ante_bonus))
        self._results = np.empty((MOST_ROUNDS_EACH, PLAYERS), smallest)
        self._start()

    def grow(self, n: Number) -> Iterator[int]:
        """Work towards n rounds each, yielding how many all have played after each step."""
        size = sample_size(n, most=MOST_ROUNDS_EACH)
        while self._played < size:
            self._play(min(size - self._played, ROUNDS_AT_ONCE))
            yield self._played
        yield size

    def after(self, n: Number) -> Fortunes:
        """The fortunes over the first n rounds."""
        *_, size = self.grow(n)
        moments = np.unique(np.arange(POINTS + 1) * size // POINTS)
        spells = [spell.sum(0) for spell in np.split(self._results[:size], moments[:-1])]
        return Fortunes(self.game, self.seed, moments, np.cumsum(spells, axis=0).T)

    def _start(self) -> None:
        self._played, self._streams = 0, [Stream(self.seed, player) for player in range(PLAYERS)]

    def _play(self, rounds: int) -> None:
        try:
            won = [self.game.ante_winnings(*deal_rounds(each, rounds)) for each in self._streams]
            self._results[self._played : self._played + rounds] = np.transpose(won)
            self._played += rounds
        except KeyboardInterrupt:
            self._start()  # Some streams have moved on, and some have not.
            raise


def chance_of_being_ahead(chances: Mapping[int, Fraction], n: int) -> float:
    """The chance of a profit after n rounds, given the chance of each result of one round.

    Adding independent results multiplies their Fourier transforms, so n rounds take one power. The
    totals wrap around a circle, which is made so long that hardly any chance goes round it.

    >>> round(chance_of_being_ahead({-1: Fraction(1, 2), 1: Fraction(1, 2)}, 2), 6)
    0.25
    """
    results, weights = np.array(list(chances)), np.array(list(chances.values()), float)
    mean = weights @ results
    spread = np.sqrt(n * weights @ (results - mean) ** 2)
    length = 2 ** int(np.ceil(np.log2(40 * (spread + np.abs(results).max()))))
    one_round = np.bincount(results % length, weights, length)
    circle = np.fft.irfft(np.fft.rfft(one_round) ** n, length)
    totals = round(n * mean) + np.arange(-length // 2, length // 2)
    return float(np.clip(circle[totals[totals > 0] % length].sum(), 0, 1))
