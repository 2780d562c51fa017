"""Checking the rectangles, frame numbers and sizes that a movie is given."""

import math
import numbers

from helpers.kit.inputs import InputError, quoted, whole_number
from helpers.movie.rules import Edges

MOST_FRAMES = 1000
_EXAMPLE = "Try left=0, bottom=0, right=16, top=9."


def edges(left: object, bottom: object, right: object, top: object) -> Edges:
    """Read a rectangle, refusing one that is empty, reversed or not finite.

    >>> edges(-4, -3, 0, 0).width
    4.0
    """
    given = {"left": left, "bottom": bottom, "right": right, "top": top}
    found = Edges(*(finite(value, f"The {name} edge", _EXAMPLE) for name, value in given.items()))
    for low, high, length in [("left", "right", "width"), ("bottom", "top", "height")]:
        start, size = getattr(found, low), getattr(found, length)
        if size == 0:
            problem = f"is empty: {low} and {high} are both {start:g}"
        elif size < 0:
            problem = f"is reversed: {low} ({start:g}) must be less than {high} ({start + size:g})"
        elif math.isinf(size):
            problem = f"is too large: its {length} is not a finite number"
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


def frame_number(n: object) -> int:
    """Read a frame number, which may be any whole number.

    >>> frame_number(-3), frame_number(1e3)
    (-3, 1000)
    """
    if isinstance(n, numbers.Integral) and not isinstance(n, bool):
        return int(n)
    if isinstance(n, numbers.Real) and not isinstance(n, bool) and float(n).is_integer():
        return int(float(n))
    raise InputError(f"The frame number must be a whole number, not {quoted(n)}. Try 0.")


def frame_count(frames: object) -> int:
    """Read the length of a movie.

    >>> frame_count(48)
    48
    """
    return whole_number(frames, "The number of frames", 1, MOST_FRAMES)
