"""How often each class of hand comes up: counted exactly, and dealt at random."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from helpers.kit import sampler
from helpers.kit.engine.experiment import Array, Counting
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import Number
from helpers.kit.sampler import Run
from helpers.three_card._fast import all_hands, classify_batch, every_deal
from helpers.three_card.hands import Rules
from helpers.three_card.rules import NAMES

if TYPE_CHECKING:
    import pandas as pd


def exact(*, straights: bool = True, duplicates: bool = False) -> pd.DataFrame:
    """The count and probability of each class, best first.

    The counts are of 22,100 hands or, with duplicates, of 140,608 deals in which order matters.

    >>> exact()["count"].tolist()
    [48, 52, 720, 1096, 3744, 16440]
    """
    import pandas as pd

    rules = Rules(straights, duplicates)
    counts = exact_counts(rules)
    table = pd.DataFrame({"count": counts, "probability": counts / counts.sum()}, list(NAMES))
    return table.rename_axis(columns=str(rules))


def exact_counts(rules: Rules) -> Array:
    """How many equally likely deals give each class."""
    if rules.duplicates:
        rungs = every_deal(rules.straights)
    else:
        rungs = classify_batch(all_hands().cards, rules)
    return np.bincount(rungs, minlength=len(NAMES))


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
    return sampler.simulate(Deals(Rules(straights, duplicates)), n, seed=seed, executor=executor)
