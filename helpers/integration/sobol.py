"""Scrambled Sobol points in one dimension, made from a Stream so that a seed fixes them for good.

The first two points fall one in each half of the span, the first four one in each quarter, and so
on. So before each doubling, every point has a strip to itself, and its new partner goes into the
empty half of that strip. The scrambling says where in that half:

- Within the first block, anywhere (Owen's nested scramble). Every point is then uniform on its
  own, and the errors are close to normal.
- After it, at the mirror image of the old point (a striped matrix scramble). That needs no more
  random numbers, and cancels the slope of the curve across each strip.
"""

from functools import lru_cache

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream

REPLICATES = 8
"""Independent sequences, whose disagreement gives the standard error."""

BLOCK_LEVELS = 13
BLOCK = 2**BLOCK_LEVELS

_BITS = 52
_ONE = int(np.float64(1).view(np.uint64))


def sobol_block(seed: int, block: int, rows: int = BLOCK) -> Array:
    """Points from number block × BLOCK on: a row per point, a column per replicate.

    >>> sorted((4 * sobol_block(1, 0, 4)[:, 0]).astype(int).tolist())
    [0, 1, 2, 3]
    """
    # Flipping a binary fraction's bits, from some place on, mirrors it within a strip.
    flips = 0
    for level in range(block.bit_length()):
        if block >> level & 1:
            flips ^= 2 ** (_BITS - BLOCK_LEVELS - level) - 1
    # Behind the exponent of 1.0, 52 bits spell a float from 1 to 2.
    bits = _first_points(seed, (rows - 1).bit_length())[:rows] ^ np.uint64(flips | _ONE)
    points: Array = bits.view(np.float64)
    points -= 1 - 2.0**-53
    return points


@lru_cache(maxsize=4)
def _first_points(seed: int, levels: int) -> Array:
    """The first 2**levels points of each replicate, as 52-bit whole numbers."""
    words = Stream(seed, 0).words(2**levels * REPLICATES)
    points = (words >> np.uint64(64 - _BITS)).reshape(-1, REPLICATES)
    for level in range(levels):
        half = np.uint64(2 ** (_BITS - 1 - level))
        within = half - np.uint64(1)
        old, new = points[: 2**level], points[2**level : 2 ** (level + 1)]
        new[:] = ((old ^ half) & ~within) | (new & within)
    return points
