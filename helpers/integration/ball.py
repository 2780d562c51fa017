"""The volume of a ball of radius 1 in rising dimension: exactly, by darts and on a grid."""

from dataclasses import dataclass
from functools import lru_cache
from math import gamma, pi
from typing import ClassVar

import numpy as np

from helpers.kit.engine import intervals
from helpers.kit.engine.experiment import Array, Experiment
from helpers.kit.engine.randomness import Stream

DIMENSIONS = np.arange(2, 15)


def ball_volume(dimension: int) -> float:
    """The exact volume.

    >>> round(ball_volume(3), 4)
    4.1888
    """
    return float(pi ** (dimension / 2) / gamma(dimension / 2 + 1))


@dataclass(frozen=True)
class BallDarts(Experiment):
    """Darts in a cube around the ball. A dart's first d coordinates serve for d dimensions."""

    chunk_size: ClassVar[int] = 16_384
    unit: ClassVar[str] = "darts"
    measure: ClassVar[str] = "Volume in"
    title: ClassVar[str] = "The volume of a ball of radius 1"
    description: ClassVar[str] = "ball of radius 1 in a cube of side 2"
    quantities: ClassVar[list[str]] = [f"{dimension} dimensions" for dimension in DIMENSIONS]

    def sample(self, stream: Stream, size: int) -> Array:
        """For each dart, the most dimensions in which it is inside the ball."""
        # Signs make no difference to a distance, so one corner of the cube stands for all of it.
        squares = np.square(stream.uniform(size, DIMENSIONS[-1]))
        distance, inside = np.zeros(size), np.zeros(size, np.uint8)
        for square in squares.T:
            distance += square
            inside += distance < 1
        return inside

    def tally(self, outcomes: Array) -> Array:
        return np.array([np.count_nonzero(outcomes >= d) for d in DIMENSIONS.tolist()])

    def counts(self, totals: Array) -> Array:
        return totals

    def estimate(self, sizes: Array, totals: Array) -> intervals.Estimate:
        shares = intervals.proportion(totals, sizes[:, None])
        return intervals.Estimate(*(share * 2.0**DIMENSIONS for share in shares))

    def exact(self) -> list[float]:
        return list(map(ball_volume, DIMENSIONS.tolist()))


def grid_side(dimension: int, n: int) -> int:
    """The most points along each edge of a grid that has at most n points.

    >>> grid_side(3, 10**6), grid_side(10, 10**6)
    (100, 3)
    """
    side = round(float(n ** (1 / dimension)))
    return side if side**dimension <= n else side - 1


@lru_cache(maxsize=1024)
def grid_volume(dimension: int, side: int) -> float:
    """Cut the cube into side**dimension cells, and add up those whose middles are in the ball.

    Only a middle's squared distance from the centre matters. So this adds one dimension at a time,
    keeping the number of ways to reach each squared distance in place of the points themselves.

    >>> grid_volume(2, 4)   # 12 of 16 cells
    3.0
    """
    squares = np.sort(np.arange(1 - side, side, 2) ** 2)
    distances: Array = np.zeros(1, np.int64)
    ways: Array = np.ones(1)
    for _ in range(dimension - 1):
        distances, places = np.unique(np.add.outer(distances, squares).ravel(), return_inverse=True)
        ways = np.bincount(places, np.repeat(ways, side))
    inside = (ways * np.searchsorted(squares, side**2 - distances)).sum()
    return float(inside * (2 / side) ** dimension)
