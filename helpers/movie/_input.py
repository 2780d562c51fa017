"""Checking the rectangles, numbers, points and colours that a movie is given."""

import math
import numbers
from typing import Any, TypeAlias

import numpy as np
from matplotlib.colors import to_rgba

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted, whole_number
from helpers.movie.rules import Edges

RGBA: TypeAlias = tuple[float, float, float, float]
MOST_FRAMES = 1000
_EXAMPLE = "Try left=0, bottom=0, right=16, top=9."


def edges(left: object, bottom: object, right: object, top: object) -> Edges:
    """Read a rectangle, refusing one that is empty, reversed or not finite.

    >>> edges(-4, -3, 0, 0).width
    4.0
    """
    given = {"left": left, "bottom": bottom, "right": right, "top": top}
    found = Edges(*(finite(value, f"The {name} edge", _EXAMPLE) for name, value in given.items()))
    for low, high, side in [("left", "right", "width"), ("bottom", "top", "height")]:
        start, size = getattr(found, low), getattr(found, side)
        if size == 0:
            problem = f"is empty: {low} and {high} are both {start:g}"
        elif size < 0:
            problem = f"is reversed: {low} ({start:g}) must be less than {high} ({start + size:g})"
        elif math.isinf(size):
            problem = f"is too large: its {side} is not a finite number"
        else:
            continue
        raise InputError(f"The rectangle {problem}. {_EXAMPLE}")
    return found


def finite(value: object, name: str, example: str = "Try 0.5.") -> float:
    """Read an ordinary number: not text, not infinite, not NaN.

    >>> finite(3, "The radius")
    3.0
    """
    if isinstance(value, float | numbers.Real) and not isinstance(value, bool):
        try:
            if math.isfinite(value):
                return float(value)
        except OverflowError:
            pass  # A whole number too large for a float is as bad as infinity.
    raise InputError(f"{name} must be a finite number, not {quoted(value)}. {example}")


def frame_number(n: Any) -> int:
    """Read a frame number, which may be any whole number.

    >>> frame_number(-3), frame_number(1e3)
    (-3, 1000)
    """
    is_number = isinstance(n, numbers.Real) and not isinstance(n, bool)
    if is_number and n % 1 == 0:
        return int(n)
    raise InputError(f"The frame number must be a whole number, not {quoted(n)}. Try 0.")


def frame_count(frames: object) -> int:
    """Read the length of a movie.

    >>> frame_count(48)
    48
    """
    return whole_number(frames, "The number of frames", 1, MOST_FRAMES)


def length(value: object, name: str) -> float:
    """Read a radius, a width or a height."""
    if (size := finite(value, name, "Try 0.1.")) < 0:
        raise InputError(f"{name} cannot be negative, as {size:g} is. Try 0.1.")
    return size


def sheet(size: Any) -> tuple[float, float]:
    """Read the width and height of the sheet that a scene is laid out on."""
    try:
        return edges(0, 0, *size)[2:]
    except (TypeError, ValueError):
        wanted = "size must be a positive width and height"
        raise InputError(f"{wanted}, not {quoted(size)}. Try (16, 9).") from None


def corners(points: Any, *, least: int) -> Array:
    """Read a list of points, as a row each."""
    try:
        array = np.array(points, float)
    except (TypeError, ValueError, OverflowError):
        array = np.empty(0)
    if array.shape[1:] != (2,) or len(array) < least or not np.isfinite(array).all():
        raise InputError(
            f"This shape needs at least {least} points, each a pair of finite numbers, "
            f"not {quoted(points)}. Try [(0, 0), (1, 0), (0.5, 1)]."
        )
    return array


def rgba(colour: Any, opacity: object) -> RGBA:
    """Read any colour that matplotlib knows, as its red, green, blue and opacity."""
    try:
        red, green, blue, alpha = to_rgba(colour)
    except (TypeError, ValueError):
        example = "Try 'gold', '#0072b2' or (1, 0.5, 0)."
        raise InputError(f"{quoted(colour)} is not a colour. {example}") from None
    return red, green, blue, alpha * min(max(finite(opacity, "The opacity"), 0), 1)
