"""Time in a movie: frame numbers, and values that change with them."""

import numbers
from collections.abc import Mapping
from itertools import pairwise

from helpers.kit.inputs import InputError, quoted, whole_number

FRAMES = 144
"""The length of the lesson's movies, and of any other unless its length is given."""

MOST_FRAMES = 1000
FRAME_SECONDS = 0.08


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


def progress(n: float, start: float, end: float) -> float:
    """0 until frame start, 1 from frame end, and rising steadily between them.

    >>> progress(5, 10, 20), progress(15, 10, 20), progress(99, 10, 20)
    (0.0, 0.5, 1.0)
    """
    return min(max((n - start) / (end - start), 0.0), 1.0)


def keyed(n: float, keys: Mapping[int, float]) -> float:
    """A value given at a few key frames, easing from each to the next.

    >>> [keyed(n, {0: 1, 4: 3}) for n in (0, 1, 2, 9)]
    [1.0, 1.3125, 2.0, 3.0]
    """
    value = float(next(iter(keys.values())))
    for (start, before), (end, after) in pairwise(keys.items()):
        if n > start:
            t = progress(n, start, end)
            value = before + (after - before) * t * t * (3 - 2 * t)
    return value
