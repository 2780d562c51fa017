"""Hit-or-miss: throw darts at a rectangle, and count those that land below the curve."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from helpers.integration import rules
from helpers.integration._curves import Function, read_curve
from helpers.integration._curves.profile import profile_of
from helpers.integration._curves.spans import Ends, Span, read_span
from helpers.integration._fast import Method
from helpers.kit.engine import intervals
from helpers.kit.engine.chunks import streams
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import Number, sample_size

BELOW, OUTSIDE = 1, 2
"""The flags in a dart's outcome: it is below the curve; at its x the curve is outside R."""

_WAYS = {
    (True, False): "through its ceiling, so the darts measure an area that is too low",
    (False, True): "through its floor, so the darts measure an area that is too high",
    (True, True): "through its ceiling, which lowers the estimate, and its floor, which raises it",
}
"""What it does to the estimate if the curve goes above R, below R, or both."""


@dataclass(frozen=True)
class HitOrMiss(Method):
    """Darts in the rectangle R, which spans the curve's x and this y."""

    y: Span

    name: ClassVar[str] = "hit-or-miss"
    unit: ClassVar[str] = "darts"
    steepest_pole: ClassVar[float] = 0
    closer_aim: ClassVar[str] = "a rectangle that fits the area more closely"

    @property
    def title(self) -> str:
        if self.leaves_at is not None:
            return "The curve leaves the rectangle, so the darts measure the wrong area"
        return super().title

    @property
    def description(self) -> str:
        return f"{super().description}, y {self.y}"

    @property
    def box_area(self) -> float:
        """The area of R."""
        return self.curve.x.length * self.y.length

    @property
    def floor_area(self) -> float:
        """The signed area between the x axis and the floor of R."""
        return self.curve.x.length * self.y.low

    @property
    def leaves_at(self) -> float | None:
        """An x at which the profile shows the curve outside R, if there is one."""
        outside = [x for x, y in (self.seen.highest, self.seen.lowest) if self._outside(y)]
        return next(iter([pole.x for pole in self.seen.poles] + outside), None)

    @property
    def useful_share(self) -> float:
        return self.seen.size / self.box_area if self.seen.size else 1.0

    @property
    def tolerance(self) -> float:
        return super().tolerance + self._slack * self.curve.x.length

    def sample(self, stream: Stream, size: int) -> Array:
        xs, ys = scatter(stream, size, self.curve.x, self.y)
        heights = self.curve.raw(xs)
        if not (self._outside(heights.min()) or self._outside(heights.max())):
            return (ys < heights).view(np.uint8)
        heights = self.curve.mend(xs, heights)
        return np.asarray((ys < heights) * BELOW + self._outside(heights) * OUTSIDE, np.uint8)

    def tally(self, outcomes: Array) -> Array:
        return np.array([np.count_nonzero(outcomes & flag) for flag in (BELOW, OUTSIDE)])

    def counts(self, totals: Array) -> Array:
        return totals[:1]

    def area(self, share: Array) -> Array:
        """The signed area under the curve, if this share of R lies below it."""
        return share * self.box_area + self.floor_area

    def interval(self, sizes: Array, totals: Array) -> intervals.Estimate:
        shares = intervals.proportion(totals[:, :1], sizes[:, None])
        return intervals.Estimate(*map(self.area, shares))

    def standard_error(self, n: int, totals: Array) -> float:
        # If no dart or every dart is below, the plain formula would claim no error at all.
        share = min(max(int(totals[0]), 0.5), n - 0.5) / n
        return rules.dart_error(share, self.box_area, n)

    def flaw(self, totals: Array) -> str:
        if self.leaves_at is None and not totals[1]:
            return ""
        if self.leaves_at is None:
            return (
                f"The curve leaves the rectangle above or below {totals[1]:,} of the darts, so "
                "they measure the wrong area. Try a taller rectangle."
            )
        poles = self.seen.poles
        above = self._outside(max(self.seen.highest.height, self.y.high))
        below = self._outside(min(self.seen.lowest.height, self.y.low))
        way = _WAYS[
            bool(above) or any(pole.direction >= 0 for pole in poles),
            bool(below) or any(pole.direction <= 0 for pole in poles),
        ]
        if poles:
            remedy = (
                f"It has no bound near x = {self.unbounded_near}, so no rectangle can hold it, "
                "and no interval is claimed."
            )
        else:
            bulk = self.seen.bulk
            low, high = (bulk.about(y if abs(y) > 1e-6 * bulk.length else 0) for y in bulk)
            remedy = f"It runs from y = {low} to {high}. Try y {self.seen.rectangle}."
        return f"The curve leaves the rectangle {way}. {remedy}"

    @property
    def _slack(self) -> float:
        return 1e-9 * self.y.length + 1e-15 * max(map(abs, self.y)) + self.curve.noise

    def _outside(self, heights: Array | float) -> Array:
        """Whether heights are out of R by more than rounding error. nan counts as outside."""
        slack = self._slack
        return np.logical_not((heights >= self.y.low - slack) & (heights <= self.y.high + slack))


def darts_at(f: Function, x: Ends, y: Ends | None = None) -> HitOrMiss:
    """Read a curve and its rectangle, suggesting the rectangle's y if none is given."""
    curve = read_curve(f, x)
    given = None if y is None else read_span(y, "y")
    seen = profile_of(curve)
    return HitOrMiss(curve, seen, given or seen.rectangle)


def suggest_y(f: Function, x: Ends) -> tuple[float, float]:
    """The floor and ceiling of a rectangle that holds the curve and the x axis.

    >>> suggest_y("sin(x)", (0, 5))
    (-1.0, 1.0)
    """
    low, high = darts_at(f, x).y
    return low, high


def throw(x: Ends, y: Ends, *, n: Number, seed: int) -> tuple[Array, Array]:
    """The x and y of each dart that integrate() throws from this seed.

    >>> xs, ys = throw((0, 2), (0, 4), n=1000, seed=1)
    >>> len(xs), bool(ys.max() < 4)
    (1000, True)
    """
    spans = read_span(x, "x"), read_span(y, "y")
    chunks = streams(HitOrMiss, sample_size(n, most=10**7), seed)
    xs, ys = np.concatenate([scatter(stream, size, *spans) for stream, size in chunks], axis=1)
    return xs, ys


def scatter(stream: Stream, size: int, x: Span, y: Span) -> tuple[Array, Array]:
    """Darts spread evenly over a rectangle.

    Half of a 64-bit word picks one of 2**32 columns, and another half one of 2**32 rows. The dart
    lands in the middle of that cell, so never on an edge.
    """
    # Taking x and y in alternate batches is faster than taking them from alternate halves.
    batch = 512
    words = stream.words(-(-size // batch) * batch)
    halves = words.astype("<u8", copy=False).view("<i4").reshape(-1, 2, batch)
    return _stretch(halves[:, 0], x)[:size], _stretch(halves[:, 1], y)[:size]


def _stretch(cells: Array, span: Span) -> Array:
    step = span.length / 2**32
    places = cells.astype(float).ravel()
    places *= step
    places += span.low + span.length / 2 + step / 2
    return places
