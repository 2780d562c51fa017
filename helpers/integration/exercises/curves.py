"""The curves that the checks hand to a student's function, and darts without chance."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from helpers.kit.checking.wire import words
from helpers.kit.engine.experiment import Array

Curve: TypeAlias = Callable[[Any], Any]
"""Each takes a number or an array, since a student may use either."""


def parabola(x: Any) -> Any:
    return x * x


def quarter_circle(x: Any) -> Any:
    return np.sqrt(4 - x * x)


def wave(x: Any) -> Any:
    return np.sin(x)


def by_name(f: Curve, *numbers: float) -> str:
    """A request to a program in another language, which knows the curves by their names.

    >>> by_name(wave, 0, 5)
    'wave 0 5'
    """
    return words(f.__name__, *numbers)


def lattice(left: float, right: float, floor: float, ceiling: float) -> tuple[Array, Array]:
    """The x and y of evenly spread points, which show what darts would find in the long run."""
    steps = (np.arange(40_000) + 0.5) / 40_000
    golden = np.arange(40_000) * (5**0.5 - 1) / 2 % 1
    return left + (right - left) * steps, floor + (ceiling - floor) * golden
