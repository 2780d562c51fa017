"""The casino game played many times: estimates of its edges, and the fortunes of many players."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from helpers.kit import sampler
from helpers.kit.engine import moments
from helpers.kit.engine.experiment import Array, Averaging
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.run_cache import KeptSteps
from helpers.kit.inputs import Number, one_of, sample_size, seed_number
from helpers.kit.sampler import Run
from helpers.three_card import edge
from helpers.three_card._fast import all_hands, hand_numbers, qualifying_strength
from helpers.three_card.pay_tables import House, Payouts

PLAYERS = 200
MOST_ROUNDS_EACH = 100_000
ROUNDS_AT_ONCE = 2500
POINTS = 100
"""How many times a player's winnings are noted, after the start."""


@dataclass(frozen=True, eq=False)
class Rounds(Averaging):
    """The experiment: play a round with one chip on each bet, and note what each bet loses."""

    strategy: str
    plays: Array
    """For each hand, whether it is played. Unlike a lambda, this can be sent to other processes."""
    house: House

    unit = "rounds"
    title = "The average loss per round closes in on the house edge"
    quantities = ("Ante", "Pair Plus", "Prime")

    @classmethod
    def following(cls, strategy: edge.Strategy, house: House) -> "Rounds":
        """The rounds of a player who follows this strategy."""
        plays = edge.decisions(strategy, house.ante_bonus)
        if isinstance(strategy, str):
            return cls(edge.STRATEGIES[one_of(strategy, "", edge.STRATEGIES)], plays, house)
        return cls(f"strategy {getattr(strategy, '__name__', 'function')}", plays, house)

    @property
    def description(self) -> str:
        bonus, pair_plus, prime = self.house
        return f"{self.strategy}, bonus {bonus}, Pair Plus {pair_plus}, Prime {prime}"

    def axis_label(self, name: str) -> str:
        return f"Loss per chip: {name}"

    def sample(self, stream: Stream, size: int) -> Array:
        player, dealer = deal_rounds(stream, size)
        colours = all_hands().colours
        ours, theirs = colours[player], colours[dealer]
        three, six = self.house.prime
        prime = np.where(ours == 0, -1, np.where(ours == theirs, six, three))
        winnings = [self.ante_winnings(player, dealer), self._pair_plus[player], prime]
        return -np.array(winnings).T

    def ante_winnings(self, player: Array, dealer: Array) -> Array:
        """What the ante, the Play bet and the ante bonus win together, for these hand numbers."""
        strengths = all_hands().strengths
        ours, theirs = strengths[player], strengths[dealer]
        showdown = np.where(theirs < qualifying_strength(), 1, 2 * np.sign(ours - theirs))
        return np.where(self.plays[player], showdown + self._bonuses[player], -1)

    def exact(self) -> list[float]:
        ante = edge.edge_of(self.plays, self.house.ante_bonus)
        return [float(ante), -self._pair_plus.mean(), float(edge.prime_edge(self.house.prime))]

    def known_skewness(self) -> dict[str, float]:
        ante = np.array(list(self.chances.items()), float).T
        pair_plus = np.unique(self._pair_plus, return_counts=True)
        return {"Ante": moments.skewness_of(*ante), "Pair Plus": moments.skewness_of(*pair_plus)}

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        """The chance of each result of a round, in antes."""
        return edge.round_chances(self.plays, self.house.ante_bonus)

    @cached_property
    def _bonuses(self) -> Array:
        return edge.payouts_by_hand(self.house.ante_bonus, otherwise=0)

    @cached_property
    def _pair_plus(self) -> Array:
        return np.where(self.plays, edge.payouts_by_hand(self.house.pair_plus, otherwise=-1), -1)


def deal_rounds(stream: Stream, size: int) -> tuple[Array, Array]:
    """The numbers of the player's hands and of the dealer's."""
    cards = stream.draws(6, 52, size)
    return hand_numbers(cards[:3]).astype(np.intp), hand_numbers(cards[3:]).astype(np.intp)


def simulate_rounds(
    n: Number,
    *,
    seed: int,
    strategy: edge.Strategy = "optimal",
    ante_bonus: Payouts = None,
    pair_plus_pays: Payouts = None,
    executor: Executor | None = None,
) -> Run:
    """Play n rounds of the casino game, and estimate the house edge of each bet.

    >>> list(simulate_rounds(1000, seed=1).table.index)
    ['Ante', 'Pair Plus', 'Prime']
    """
    house = House.paying(ante_bonus=ante_bonus, pair_plus=pair_plus_pays)
    return sampler.simulate(Rounds.following(strategy, house), n, seed=seed, executor=executor)


class Fortunes(NamedTuple):
    """What the players have won so far, in antes: a row per player, a column per moment."""

    game: Rounds
    seed: int
    moments: Array
    """How many rounds had been played at each moment."""
    winnings: Array


class Crowd(KeptSteps[Array]):
    """Players who remember every round, so that none is played twice.

    Each has a stream of their own, so more rounds continue the same players' stories.
    """

    def __init__(self, game: Rounds, seed: int) -> None:
        self.game, self.seed = game, seed_number(seed)
        super().__init__(self._spells)

    def after(self, n: Number) -> Fortunes:
        """The fortunes over the first n rounds."""
        *_, size = self.grow(sample_size(n, most=MOST_ROUNDS_EACH))
        moments = np.unique(np.arange(POINTS + 1) * size // POINTS)
        results = np.concatenate(self.found)[:size]
        gains = [part.sum(0) for part in np.split(results, moments[:-1])]
        return Fortunes(self.game, self.seed, moments, np.cumsum(gains, axis=0).T)

    def _spells(self) -> Iterator[tuple[int, list[Array]]]:
        """What everyone wins, a row for each round."""
        streams = [Stream(self.seed, player) for player in range(PLAYERS)]
        # One byte holds a round's result, unless the ante bonus is huge.
        smallest = np.min_scalar_type(-3 - max(self.game.house.ante_bonus))
        played = 0
        while True:
            rounds = min(self.wanted - played, ROUNDS_AT_ONCE)
            won = [self.game.ante_winnings(*deal_rounds(each, rounds)) for each in streams]
            played += rounds
            yield played, [np.array(won, smallest).T]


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
