"""Dealing hands at random and counting what turns up, and experiments on the simulation itself."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import permutations
from typing import Any, ClassVar

import numpy as np

from helpers.cards import DECK, Hand
from helpers.cards.ranking import Rules
from helpers.kit import sampler
from helpers.kit.engine.chunks import streams
from helpers.kit.engine.experiment import Array, Counting
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.record import Record
from helpers.kit.inputs import InputError, Number, quoted, sample_size
from helpers.kit.sampler import Run
from helpers.poker._fast import classify_batch
from helpers.poker.counts import exact_probabilities


@dataclass(frozen=True)
class Deals(Counting):
    """The experiment: deal a hand from a full deck and classify it."""

    game: Rules

    unit: ClassVar[str] = "hands"

    @property
    def title(self) -> str:
        return "Common hands settle quickly; rare hands take far longer"

    @property
    def description(self) -> str:
        return str(self.game)

    @property
    def quantities(self) -> tuple[str, ...]:
        return self.game.names

    def sample(self, stream: Stream, size: int) -> Array:
        return classify_batch(stream.draws(self.game.cards, len(DECK), size), self.game)

    def exact(self) -> list[float]:
        return exact_probabilities(self.game)


def simulate(
    n: Number,
    *,
    seed: int,
    cards: int = 5,
    ace_low: bool = False,
    executor: Executor | None = None,
) -> Run:
    """Deal n hands, classify each one, and estimate the probability of each kind.

    >>> int(simulate(1000, seed=1).table["count"].sum())
    1000
    """
    return sampler.simulate(Deals(Rules(cards, ace_low)), n, seed=seed, executor=executor)


def deal(n: Number, *, seed: int, cards: int = 5) -> list[Hand]:
    """The very hands that simulate() classifies for this seed, up to a million of them.

    >>> len(deal(3, seed=1, cards=7)[0])
    7
    """
    size, cards = sample_size(n, most=10**6), Rules(cards).cards
    hands: list[Hand] = []
    for stream, count in streams(Deals, size, seed):
        batch = stream.draws(cards, len(DECK), count)
        hands += (tuple(DECK[index] for index in hand) for hand in batch.T.tolist())
    return hands


Shuffle = Callable[[list[Any]], object]
"""A function that reorders a list in place."""


def counts_of(runs: list[Record], name: str) -> Array:
    """How often one kind of hand had come up: a row per run, a column per sample size."""
    column = runs[0].experiment.quantities.index(name)
    return np.array([[totals[column] for _, totals in run.trail] for run in runs])


def chance_of_none(probability: float, deals: Array) -> Array:
    """The chance that an event never happens in so many deals.

    >>> print(f"{chance_of_none(4 / 2598960, np.array(10**6)):.1%}")
    21.5%
    """
    return np.asarray(np.exp(deals * np.log1p(-probability)))


def count_orders(shuffle: Shuffle, n: int, cards: str = "ABC") -> dict[str, int]:
    """Shuffle a tiny deck n times, from the same start, and count each order that it ends in.

    >>> count_orders(list.reverse, 10, "AB")
    {'AB': 0, 'BA': 10}
    """
    seen: Counter[str] = Counter()
    for _ in range(n):
        deck = list(cards)
        shuffle(deck)
        if sorted(map(str, deck)) != sorted(cards):
            raise InputError(f"Shuffling {list(cards)} left {quoted(deck)}, which is another deck.")
        seen["".join(deck)] += 1
    return {order: seen[order] for order in map("".join, permutations(cards))}
