"""How often each kind of hand comes up: dealt at random, and counted exactly."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import TYPE_CHECKING

import numpy as np

from helpers.cards import DECK, Hand
from helpers.cards.ranking import Rules
from helpers.kit import sampler
from helpers.kit.engine.chunks import streams
from helpers.kit.engine.experiment import Array, Counting
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import Number, sample_size
from helpers.kit.sampler import Run
from helpers.poker._fast import Batch, classify_batch, classify_ignoring_suits

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Deals(Counting):
    """The experiment: deal a hand from a full deck and classify it."""

    game: Rules

    unit = "hands"
    title = "Common hands settle quickly; rare hands take far longer"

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


def exact(*, cards: int = 5, ace_low: bool = False) -> pd.DataFrame:
    """The count and probability of each kind of hand, best first.

    >>> int(exact().loc["Straight", "count"]), int(exact(ace_low=True).loc["Straight", "count"])
    (9180, 10200)
    """
    import pandas as pd

    rules = Rules(cards, ace_low)
    columns = {"count": exact_counts(rules), "probability": exact_probabilities(rules)}
    return pd.DataFrame(columns, list(rules.names)).rename_axis(columns=str(rules))


def exact_probabilities(rules: Rules) -> list[float]:
    """The probability of each kind of hand in rules.names."""
    return [count / comb(52, rules.cards) for count in exact_counts(rules)]


@cache
def exact_counts(rules: Rules) -> tuple[int, ...]:
    """How many hands there are of each kind in rules.names.

    Suits matter only to flushes. So count every choice of ranks as if suits did not matter, then
    move each flush to where it belongs: a million hands to look at instead of 134 million.
    """
    kinds = len(rules.names)
    ranks = np.array(list(combinations_with_replacement(range(13), rules.cards)), np.uint8).T
    ways_to_suit = np.array([comb(4, held) for held in range(rules.cards + 1)])
    hands = np.prod([ways_to_suit[(ranks == rank).sum(axis=0)] for rank in range(13)], axis=0)
    counts = np.zeros(kinds, np.int64)
    np.add.at(counts, classify_ignoring_suits(ranks * np.uint8(4), rules), hands)
    for clubs in range(rules.played, rules.cards + 1):
        flushes = _hands_with(clubs, rules.cards)
        counts -= 4 * np.bincount(classify_ignoring_suits(flushes, rules), minlength=kinds)
        counts += 4 * np.bincount(classify_batch(flushes, rules), minlength=kinds)
    return tuple(counts.tolist())


def _hands_with(clubs: int, cards: int) -> Batch:
    """Every hand that holds exactly this many clubs."""
    suited = np.array(list(combinations(range(0, 52, 4), clubs)), np.uint8).T
    others = [card for card in range(52) if card % 4]
    rest = np.array(list(combinations(others, cards - clubs)), np.uint8).T
    return np.vstack([np.repeat(suited, rest.shape[1], axis=1), np.tile(rest, suited.shape[1])])
