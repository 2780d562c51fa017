"""Dealing three cards at random and counting what turns up."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import ClassVar

from helpers.engine import sampling
from helpers.engine.experiment import Array, Counting
from helpers.engine.randomness import Stream
from helpers.engine.run import Run
from helpers.inputs import Number
from helpers.three_card.batches import classify_batch
from helpers.three_card.counting import exact_counts
from helpers.three_card.hands import NAMES, Rules


@dataclass(frozen=True)
class Deals(Counting):
    """The experiment: deal three cards and classify them."""

    game: Rules

    unit: ClassVar[str] = "hands"

    @property
    def title(self) -> str:
        return "Each class settles on its exact probability, the rarest last"

    @property
    def description(self) -> str:
        return str(self.game)

    @property
    def quantities(self) -> tuple[str, ...]:
        return NAMES

    def sample(self, stream: Stream, size: int) -> Array:
        batch = stream.rolls([52] * 3, size) if self.game.duplicates else stream.draws(3, 52, size)
        return classify_batch(batch, self.game)

    def exact(self) -> list[float]:
        counts = exact_counts(self.game)
        return list(counts / counts.sum())


def simulate(
    n: Number,
    *,
    seed: int,
    straights: bool = True,
    duplicates: bool = False,
    executor: Executor | None = None,
) -> Run:
    """Deal n hands, classify each one, and estimate the probability of each class.

    >>> int(simulate(1000, seed=1).table["count"].sum())
    1000
    """
    return sampling.simulate(Deals(Rules(straights, duplicates)), n, seed=seed, executor=executor)
