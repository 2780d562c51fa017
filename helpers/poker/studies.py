"""Experiments about the simulation itself: how wrong it is, and how a shuffle can be unfair."""

from collections import Counter
from collections.abc import Callable
from itertools import permutations
from typing import Any

import numpy as np

from helpers.engine.experiment import Array
from helpers.engine.run import Run
from helpers.inputs import InputError, quoted

Shuffle = Callable[[list[Any]], object]
"""A function that reorders a list in place."""


def counts_of(runs: list[Run], name: str) -> Array:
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
