"""The casino game played many times: estimates of its edges."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from helpers.engine import moments, sampling
from helpers.engine.experiment import Array, Averaging
from helpers.engine.randomness import Stream
from helpers.engine.run import Run
from helpers.inputs import Number, one_of
from helpers.three_card import edge
from helpers.three_card.batches import all_hands, hand_numbers
from helpers.three_card.matchups import qualifying_strength
from helpers.three_card.pay_tables import House, Payouts


@dataclass(frozen=True, eq=False)
class Rounds(Averaging):
    """The experiment: play a round with one chip on each bet, and note what each bet loses."""

    strategy: str
    plays: Array
    """For each hand, whether it is played. Unlike a lambda, this can be sent to other processes."""
    house: House

    unit: ClassVar[str] = "rounds"

    @classmethod
    def following(cls, strategy: edge.Strategy, house: House) -> "Rounds":
        """The rounds of a player who follows this strategy."""
        plays = edge.decisions(strategy, house.ante_bonus)
        if isinstance(strategy, str):
            return cls(edge.STRATEGIES[one_of(strategy, "", edge.STRATEGIES)], plays, house)
        return cls(f"strategy {getattr(strategy, '__name__', 'function')}", plays, house)

    @property
    def title(self) -> str:
        return "The average loss per round closes in on the house edge"

    @property
    def description(self) -> str:
        bonus, pair_plus, prime = self.house
        return f"{self.strategy}, bonus {bonus}, Pair Plus {pair_plus}, Prime {prime}"

    @property
    def quantities(self) -> tuple[str, ...]:
        return ("Ante", "Pair Plus", "Prime")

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
        return self._skewness

    @cached_property
    def _skewness(self) -> dict[str, float]:
        ante = edge.round_chances(self.plays, self.house.ante_bonus)
        return {
            "Ante": moments.skewness_of(list(ante), np.array(list(ante.values()), float)),
            "Pair Plus": moments.skewness_of(*np.unique(self._pair_plus, return_counts=True)),
        }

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
    return sampling.simulate(Rounds.following(strategy, house), n, seed=seed, executor=executor)
