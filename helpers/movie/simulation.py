"""The Galton board: each ball bounces left or right at every row of pegs, and lands in a bin."""

from concurrent.futures import Executor
from dataclasses import dataclass
from math import comb
from typing import ClassVar

import numpy as np

from helpers.kit import sampler
from helpers.kit.engine.experiment import Array, Counting
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import Number, whole_number
from helpers.kit.phrases import counted
from helpers.kit.sampler import Run

ROWS = 10
MOST_ROWS = 30


@dataclass(frozen=True)
class Drops(Counting):
    """Dropping balls. A ball's bin is its number of bounces to the right."""

    rows: int = ROWS
    unit: ClassVar[str] = "balls"

    @property
    def title(self) -> str:
        return "Each bin's share converges to its binomial probability"

    @property
    def description(self) -> str:
        return f"Galton board, {counted(self.rows, 'row')}"

    @property
    def quantities(self) -> list[str]:
        return [f"Bin {k}" for k in range(self.rows + 1)]

    def sample(self, stream: Stream, size: int) -> Array:
        # Each bit of a random word is one bounce, so counting the ones finds the bin.
        bounces = stream.words(size)
        bounces &= np.uint64(2**self.rows - 1)
        bins: Array = np.bitwise_count(bounces)
        return bins

    def exact(self) -> list[float]:
        return [comb(self.rows, k) / 2**self.rows for k in range(self.rows + 1)]


def simulate(n: Number, *, seed: int, rows: int = ROWS, executor: Executor | None = None) -> Run:
    """Drop n balls through a Galton board, and count those in each bin.

    >>> simulate(1000, seed=1, rows=2).table["exact"].tolist()
    [0.25, 0.5, 0.25]
    """
    drops = Drops(whole_number(rows, "The number of rows", 1, MOST_ROWS))
    return sampler.simulate(drops, n, seed=seed, executor=executor)


def bounces(balls: int, *, seed: int) -> Array:
    """The paths of the first few balls that simulate() drops: a row each, with 1 for right.

    >>> bounces(3, seed=1).shape
    (3, 10)
    """
    bits = Stream(seed, 0).words(balls)[:, None] >> np.arange(ROWS, dtype=np.uint64)
    return (bits & np.uint64(1)).astype(np.int64)
