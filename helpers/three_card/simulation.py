"""How often each class of hand comes up: counted exactly, and dealt at random."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from helpers.kit import sampler
from helpers.kit.engine.experiment import Array, Counting
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import Number
from helpers.kit.sampler import Run
from helpers.three_card._fast import all_hands, classify_batch
from helpers.three_card.hands import Variant
from helpers.three_card.rules import CLASSES

if TYPE_CHECKING:
    import pandas as pd


def exact(*, straights: bool = True, duplicates: bool = False) -> pd.DataFrame:
    """The count and probability of each class, best first.

    The counts are of 22,100 hands or, with duplicates, of 140,608 deals in which order matters.

    >>> exact()["count"].tolist()
    [48, 52, 720, 1096, 3744, 16440]
    """
    import pandas as pd

    rules = Variant(straights, duplicates)
    counts = exact_counts(rules)
    table = pd.DataFrame({"count": counts, "probability": counts / counts.sum()}, list(CLASSES))
    return table.rename_axis(columns=str(rules))


@cache
def exact_counts(rules: Variant) -> Array:
    """How many equally likely deals give each class."""
    deals = np.indices((52, 52, 52)).reshape(3, -1) if rules.duplicates else all_hands().cards
    return np.bincount(classify_batch(deals, rules.straights), minlength=len(CLASSES))


@dataclass(frozen=True)
class ThreeCards(Counting):
    """The experiment: deal three cards and classify them."""

    game: Variant

    unit = "hands"
    title = "Each class settles on its exact probability, the rarest last"
    quantities = CLASSES

    @property
    def description(self) -> str:
        return str(self.game)

    def sample(self, stream: Stream, size: int) -> Array:
        batch = stream.rolls([52] * 3, size) if self.game.duplicates else stream.draws(3, 52, size)
        return classify_batch(batch, self.game.straights)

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
    experiment = ThreeCards(Variant(straights, duplicates))
    return sampler.simulate(experiment, n, seed=seed, executor=executor)
