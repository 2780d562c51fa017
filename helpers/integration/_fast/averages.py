"""The methods that average the curve's heights. They differ in where they put their points.

Points that miss a curve's rare heights agree closely on the wrong area, so their own spread cannot
be the whole of an interval. The curve's profile has seen those heights, and sets a least error.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from helpers.integration._curves.profile import HALVINGS
from helpers.integration._fast import Method
from helpers.kit.engine import intervals
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream

REPLICATES = 8
"""Independent sequences, whose disagreement gives the standard error."""

LEAST_SHARE = 0.9
"""A standard error is at least this share of what the profile expects."""

BLOCK_LEVELS = 13
BLOCK = 2**BLOCK_LEVELS

_STRIPS = 2.0 ** np.arange(HALVINGS + 1)
_BITS = 52
_ONE = int(np.float64(1).view(np.uint64))


@dataclass(frozen=True)
class MeanValue(Method):
    """Width times the mean height, at independent points anywhere in the span.

    Heights are totalled as distances from the curve's median, in units of its range. Otherwise the
    spread of 10⁹ + x would be lost in rounding.
    """

    name: ClassVar[str] = "mean-value"

    def places(self, stream: Stream, size: int) -> Array:
        """A new array of points, each as a fraction of the way along the span."""
        return stream.uniform(size)

    def sample(self, stream: Stream, size: int) -> Array:
        xs = self.places(stream, size)
        xs *= self.curve.x.length
        xs += self.curve.x.low
        return np.subtract(self.curve.heights(xs), self.seen.median, out=xs)

    def tally(self, outcomes: Array) -> Array:
        scaled = outcomes * (1 / self._scale)
        return np.array([scaled.sum(), np.square(scaled, out=scaled).sum()])

    def mean_and_error(self, sizes: Array, totals: Array) -> tuple[Array, Array, Array]:
        """At each size: the scaled mean, its standard error and the degrees of freedom."""
        total, squares = totals.T
        return total / sizes, intervals.standard_error(total, squares, sizes), sizes - 1

    def expected_error(self, sizes: Array) -> Array:
        """At each size, the typical error that the roughest strip alone would cause."""
        return self.seen.wobble[0] / np.sqrt(sizes)

    def interval(self, sizes: Array, totals: Array) -> intervals.Estimate:
        columns = (column[:, None] for column in self._area_and_error(sizes, totals))
        return intervals.student(*columns)

    def standard_error(self, n: int, totals: Array) -> float:
        if self.unbounded_near:  # The heights have no variance.
            return np.inf
        return float(self._area_and_error(np.array([n]), totals[None])[1][0])

    @property
    def _scale(self) -> float:
        return max(self.seen.bulk.length, 1e-300) if self.seen.bulk.length else 1.0

    def _area_and_error(self, sizes: Array, totals: Array) -> tuple[Array, Array, Array]:
        mean, error, freedom = self.mean_and_error(sizes, totals)
        width, least = self.curve.x.length, LEAST_SHARE * self.expected_error(sizes)
        rounding = 4 * np.finfo(float).eps * max(map(abs, self.seen.bulk)) * width + self.curve.blur
        error = np.maximum(width * (self._scale * error), np.maximum(least, rounding))
        return width * (self.seen.median + self._scale * mean), error, freedom


@dataclass(frozen=True)
class Replicated(MeanValue):
    """Points that keep apart, so that the usual standard error does not apply to them.

    They are dealt in turn to eight independent replicates. The estimate is the mean of those eight
    estimates, and their spread gives its standard error.
    """

    chunk_size: ClassVar[int] = BLOCK * REPLICATES
    plotted_range: ClassVar[int] = 100

    def tally(self, outcomes: Array) -> Array:
        # NumPy adds wide rows much faster than rows of eight.
        wide = 128 * REPLICATES
        whole = len(outcomes) // wide * wide
        sums = outcomes[:whole].reshape(-1, wide).sum(axis=0)
        sums[: len(outcomes) - whole] += outcomes[whole:]
        return np.asarray(sums.reshape(-1, REPLICATES).sum(axis=0) / self._scale)

    def mean_and_error(self, sizes: Array, totals: Array) -> tuple[Array, Array, Array]:
        points, started = _shares(sizes[:, None]), np.minimum(sizes, REPLICATES)
        means = totals / np.maximum(points, 1)
        mean = means.sum(axis=1) / started
        gaps = np.where(points > 0, means - mean[:, None], 0)
        error = intervals.standard_error(gaps.sum(axis=1), (gaps**2).sum(axis=1), started)
        return mean, error, started - 1


@dataclass(frozen=True)
class Stratified(Replicated):
    """Each replicate cuts the span into equal strips, and puts one point in each.

    The strips depend on n, so a longer run does not extend a shorter one.
    """

    n: int

    name: ClassVar[str] = "stratified"

    def places(self, stream: Stream, size: int) -> Array:
        first, rows = stream.branch[0] * BLOCK, -(-size // REPLICATES)
        places = stream.uniform(rows, REPLICATES)
        places += np.arange(first, first + rows)[:, None]
        places /= np.maximum(_shares(self.n), 1)
        return places.ravel()[:size]

    def expected_error(self, sizes: Array) -> Array:
        wobble = np.interp(REPLICATES / sizes, 1 / _STRIPS[::-1], self.seen.wobble[::-1])
        return wobble / np.sqrt(np.minimum(sizes, REPLICATES))


@dataclass(frozen=True)
class Sobol(Replicated):
    """Each replicate is a scrambled Sobol sequence. It is most even when n is a power of two.

    The first two points fall one in each half of the span, the first four one in each quarter, and
    so on. So before each doubling, every point has a strip to itself, and its new partner goes into
    the empty half of that strip. The scrambling says where in that half:

    - Within the first block, anywhere (Owen's nested scramble). Every point is then uniform on its
      own, and the errors are close to normal.
    - After it, at the mirror image of the old point (a striped matrix scramble). That needs no more
      random numbers, and cancels the slope of the curve across each strip.
    """

    name: ClassVar[str] = "sobol"

    def places(self, stream: Stream, size: int) -> Array:
        return sobol_block(stream.seed, stream.branch[0], -(-size // REPLICATES)).ravel()[:size]

    def expected_error(self, sizes: Array) -> Array:
        # 129 points are 128 with a strip each, and one left over that has the whole span.
        points = np.maximum(sizes[:, None] / REPLICATES, 1)
        left_over = np.abs(points - 2 * _STRIPS * np.round(points / (2 * _STRIPS)))
        roughest = np.max(left_over / points * self.seen.wobble, axis=1)
        return np.asarray(roughest / np.sqrt(np.minimum(sizes, REPLICATES)))

    def mean_and_error(self, sizes: Array, totals: Array) -> tuple[Array, Array, Array]:
        mean, error, freedom = super().mean_and_error(sizes, totals)
        # Mirrored points are so accurate that one awkward strip, such as one with a corner in it,
        # can make the whole error. That is lopsided, and needs a wider interval to reach 95%.
        return mean, error, np.where(sizes > self.chunk_size, 3, freedom)


def _shares(n: Array | int) -> Array:
    """How many of n points each replicate is dealt."""
    return np.asarray((n - np.arange(REPLICATES) + REPLICATES - 1) // REPLICATES)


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
