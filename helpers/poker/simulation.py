"""Dealing hands at random and counting what turns up."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import ClassVar

from helpers.cards import DECK, Hand
from helpers.cards.ranking import Rules
from helpers.engine import sampling
from helpers.engine.experiment import Array, Counting
from helpers.engine.randomness import Stream
from helpers.engine.run import Run
from helpers.inputs import Number, sample_size
from helpers.poker.batches import classify_batch
from helpers.poker.counting import exact_probabilities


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
    return sampling.simulate(Deals(Rules(cards, ace_low)), n, seed=seed, executor=executor)


def deal(n: Number, *, seed: int, cards: int = 5) -> list[Hand]:
    """The very hands that simulate() classifies for this seed, up to a million of them.

    >>> len(deal(3, seed=1, cards=7)[0])
    7
    """
    size, cards = sample_size(n, most=10**6), Rules(cards).cards
    hands: list[Hand] = []
    for stream, count in sampling.streams(Deals, size, seed):
        batch = stream.draws(cards, len(DECK), count)
        hands += (tuple(DECK[index] for index in hand) for hand in batch.T.tolist())
    return hands
