"""Calling a Python function that stands for a curve, whatever it does or returns."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from helpers.integration.spans import LARGEST, written
from helpers.kit.inputs import InputError, quoted


@dataclass(frozen=True)
class OnCopy:
    """Shields an array from a function that changes its argument, as x *= 2 does."""

    function: Callable[[Any], Any]

    def __call__(self, xs: Any) -> Any:
        return self.function(xs.copy())


def one_value(function: Callable[[Any], Any], x: float) -> float:
    """The function's value at x, with nan or an infinity if it has none."""
    try:
        value = function(x)
    except OverflowError:
        return math.inf
    except (ValueError, ZeroDivisionError):
        return math.nan
    except Exception as error:
        raise InputError(
            f"The function raised {type(error).__name__} at x = {written(x, 6)}: {error}. "
            "It should take one number and return one, like lambda x: x * x."
        ) from error
    if isinstance(value, float):
        return value
    if isinstance(value, complex):
        return math.nan if value.imag else value.real
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        value = value.item()
    if not isinstance(value, int | float | Fraction | Decimal):
        raise InputError(
            f"The function gave {quoted(value)} at x = {written(x, 6)}. "
            "It should return a number, like lambda x: x * x."
        )
    return math.inf if value > LARGEST or value < -LARGEST else float(value)
