"""Random numbers that a seed fixes for good.

NumPy promises that a bit generator's raw output never changes, but makes no such promise for the
methods of its Generator. So everything here is made from raw 64-bit words.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from helpers.kit.inputs import seed_number

T = TypeVar("T")


class Stream:
    """A stream of random numbers, named by a seed and any number of branch numbers.

    Streams with different names are independent. Each method spends its words trial by trial, so
    asking a new stream for more trials never changes the first ones.

    >>> Stream(1).below(6, 3).tolist() == Stream(1).below(6, 1000)[:3].tolist()
    True
    """

    def __init__(self, seed: int, *branch: int) -> None:
        self.seed, self.branch = seed_number(seed), branch

    @cached_property
    def _bits(self) -> np.random.SFC64:
        return np.random.SFC64(np.random.SeedSequence(self.seed, spawn_key=self.branch))

    def words(self, size: int) -> NDArray[np.uint64]:
        """Raw words of 64 random bits."""
        return self._bits.random_raw(size)

    def uniform(self, *shape: int) -> NDArray[np.float64]:
        """Numbers between 0 and 1, never either end. The first axis counts the trials."""
        steps = (self.words(prod(shape)) >> np.uint64(12)).view(np.int64)
        return ((steps + 0.5) * 2.0**-52).reshape(shape)

    def below(self, limit: int, *shape: int) -> NDArray[np.int64]:
        """Whole numbers from 0 to limit - 1. The first axis counts the trials."""
        return (self.words(prod(shape)) % np.uint64(limit)).view(np.int64).reshape(shape)

    def choice(self, items: Sequence[T]) -> T:
        """One of the items, each as likely as any other."""
        return items[int(self.below(len(items), 1)[0])]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """The items in a random order."""
        return [items[i] for i in np.argsort(self.words(len(items)), kind="stable")]

    def rolls(self, sides: Sequence[int], size: int) -> NDArray[np.uint8]:
        """Roll dice with these numbers of sides (255 at most): a row per die, a column per trial.

        One word serves several dice, as the digits of a number whose base changes from place to
        place. That number is below 2**32, so its values are equally likely to one part in 2**32.
        """
        groups = list(_groups(sides))
        words = self.words(size * len(groups)).reshape(size, len(groups))
        faces = np.empty((len(sides), size), np.uint8)
        rows = iter(faces)
        for word, group in zip(words.T, groups, strict=True):
            # NumPy divides by a constant much faster than it takes a remainder.
            span = prod(group)
            number = word.astype(np.uint32) - (word // span).astype(np.uint32) * span
            for base in group:
                rest = number // base
                next(rows)[:] = number - rest * base
                number = rest
        return faces

    def draws(self, count: int, population: int, size: int) -> NDArray[np.uint8]:
        """Draw count different numbers below population: a row per draw, a column per trial.

        Each draw picks a position among the numbers that are left. Stepping past every number
        taken earlier turns that position into the number itself.
        """
        drawn = self.rolls(range(population, population - count, -1), size)
        for i in reversed(range(count - 1)):
            later = drawn[i + 1 :]
            later += (later >= drawn[i]).view(np.uint8)
        return drawn


def _groups(sides: Sequence[int]) -> Iterator[list[int]]:
    """Split the dice into groups with fewer than 2**32 outcomes each."""
    group: list[int] = []
    for base in sides:
        if prod(group) * base >= 2**32:
            yield group
            group = []
        group.append(base)
    yield group
