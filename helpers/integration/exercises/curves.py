"""The curves that the checks hand to a student's function."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

Curve: TypeAlias = Callable[[Any], Any]
"""Each takes a number or an array, since a student may use either."""


def parabola(x: Any) -> Any:
    return x * x


def quarter_circle(x: Any) -> Any:
    return np.sqrt(4 - x * x)


def wave(x: Any) -> Any:
    return np.sin(x)
