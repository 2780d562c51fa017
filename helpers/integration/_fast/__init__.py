"""What every method of integration has in common, and hit-or-miss. averages.py has the others."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from helpers.integration import rules
from helpers.integration._curves import Curve, Span, written
from helpers.integration._curves.profile import Profile
from helpers.integration._curves.reference import AGREEMENT, CLOSED_FORM, Reference, reference
from helpers.kit.engine import intervals
from helpers.kit.engine.experiment import Array, Experiment
from helpers.kit.engine.intervals import Estimate
from helpers.kit.engine.randomness import Stream

FEW = 10
"""An estimate that rests on fewer points than this is little more than a guess."""

BELOW, OUTSIDE = 1, 2
"""The flags in a dart's outcome: it is below the curve; at its x the curve is outside R."""

_WAYS = {
    (True, False): "through its ceiling, so the darts measure an area that is too low",
    (False, True): "through its floor, so the darts measure an area that is too high",
    (True, True): "through its ceiling, which lowers the estimate, and its floor, which raises it",
}
"""What it does to the estimate if the curve goes above R, below R, or both."""


@dataclass(frozen=True)
class Method(Experiment):
    """A way to estimate the signed area under a curve from random points."""

    seen: Profile

    name: ClassVar[str]
    unit: ClassVar[str] = "points"
    quantities: ClassVar[tuple[str]] = ("area",)
    steepest_pole: ClassVar[float] = 0.49
    """From a pole of this order on, there is no interval. 1/sqrt(x) has an infinite variance."""
    closer_aim: ClassVar[str] = "ends of x closer to the area"

    @property
    def curve(self) -> Curve:
        return self.seen.curve

    @property
    def title(self) -> str:
        if self.seen.diverges_at:
            return "The integral does not converge, so there is no value to compare with"
        if self.reference.value is None:
            return "No value could be confirmed to compare the estimate with"
        if self.unbounded_near:
            return "The curve grows so fast that the estimate has no interval"
        return f"The interval narrows as the {self.unit} add up"

    @property
    def description(self) -> str:
        return f"{self.name}, {self.curve}"

    @cached_property
    def reference(self) -> Reference:
        """The value to hold estimates against."""
        return reference(self.seen)

    @property
    def exact_label(self) -> str:
        return self.reference.source

    def exact(self) -> list[float] | None:
        return None if self.reference.value is None else [self.reference.value]

    def exact_columns(self) -> dict[str, Sequence[Any]]:
        value, source = self.reference
        if value is None:
            return {}
        # Two quadratures can miss the same spike, so only a closed form is ever called exact.
        exact = value if source == CLOSED_FORM else np.nan
        return {"exact": [exact], "reference": [value], "reference_source": [source]}

    def estimate(self, sizes: Array, totals: Array) -> Estimate:
        estimate, low, high = self.interval(sizes, totals)
        if self.unbounded_near:
            low = high = np.full_like(estimate, np.nan)
        return Estimate(estimate, low, high)

    @abstractmethod
    def interval(self, sizes: Array, totals: Array) -> Estimate:
        """The estimates with their intervals, supposing that the curve allows any."""

    @property
    def unbounded_near(self) -> str:
        """The x of a pole that is too steep for this method, or ""."""
        pole = max(self.seen.poles, key=lambda pole: round(pole.order, 2), default=None)
        return self.curve.x.about(pole.x) if pole and pole.order >= self.steepest_pole else ""

    def axis_label(self, name: str) -> str:
        return "Estimate of the area"

    @abstractmethod
    def standard_error(self, n: int, totals: Array) -> float:
        """The typical error of the estimate from these totals."""

    @property
    def useful_share(self) -> float:
        """The share of the points that can be expected to land where the area is."""
        return self.seen.breadth

    @property
    def tolerance(self) -> float:
        """A miss this small may be the fault of the reference or of rounding, not of the points."""
        return (AGREEMENT if self.seen.poles else 1e-13) * self.seen.size

    def cautions(self, n: int, totals: Array) -> list[str]:
        unknown = "No value is shown to compare with, as a second calculation confirmed none."
        if self.seen.diverges_at:
            unknown = (
                f"The integral does not converge: the area beside x = {self.seen.diverges_at} is "
                "infinite. There is no value to compare with."
            )
        elif any(pole.order > 0.9 for pole in self.seen.poles):
            unknown += " The integral may not exist."
        notes = self.warning(n, totals), unknown if self.reference.value is None else ""
        return list(filter(None, notes))

    def warning(self, n: int, totals: Array) -> str:
        """Why this estimate and its interval cannot be trusted, or ""."""
        if flaw := self.flaw(totals):
            return flaw
        estimate, low, high = (float(c[0, 0]) for c in self.estimate(np.array([n]), totals[None]))
        if self.useful_share < min(0.05, FEW / n):
            area, remedy = self.seen.area, f"Try more {self.unit}, or {self.closer_aim}."
            if abs(area) > self.seen.size / 2 and estimate / area < 0.5:
                return (
                    f"The {self.unit} have missed most of the area, as too few land where it lies. "
                    f"The estimate cannot be trusted. {remedy}"
                )
            return (
                f"Only a few {self.unit}, if any, can be expected to land where the area lies. "
                f"They carry the whole estimate, so it cannot be trusted. {remedy}"
            )

        def is_far_from(area: float) -> bool:
            return not 2 * low - self.tolerance <= area + estimate <= 2 * high + self.tolerance

        # The profile's own area nearly always settles this, and saves confirming a reference.
        value = self.reference.value if is_far_from(self.seen.area) else None
        if value is not None and is_far_from(value):
            return (
                f"The estimate is too {'low' if estimate < value else 'high'} by "
                f"{written(abs(estimate - value), 2)}, far more than its interval allows. "
                f"Try more {self.unit}, or another seed."
            )
        return ""

    def flaw(self, totals: Array) -> str:
        """Why more points will not make the estimate and its interval right, or ""."""
        if not self.unbounded_near:
            return ""
        return (
            f"The curve has no bound near x = {self.unbounded_near}, and grows so fast there that "
            "the estimate cannot be trusted, and no interval is claimed."
        )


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
        heights = self.curve.heights(xs)
        return np.asarray((ys < heights) * BELOW + self._outside(heights) * OUTSIDE, np.uint8)

    def tally(self, outcomes: Array) -> Array:
        return np.array([np.count_nonzero(outcomes & flag) for flag in (BELOW, OUTSIDE)])

    def counts(self, totals: Array) -> Array:
        return totals[:1]

    def area(self, share: Array) -> Array:
        """The signed area under the curve, if this share of R lies below it."""
        return share * self.box_area + self.floor_area

    def interval(self, sizes: Array, totals: Array) -> Estimate:
        shares = intervals.proportion(totals[:, :1], sizes[:, None])
        return Estimate(*map(self.area, shares))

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
        above = self._outside(max(self.seen.highest[1], self.y.high))
        below = self._outside(min(self.seen.lowest[1], self.y.low))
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

    @cached_property
    def _slack(self) -> float:
        return 1e-9 * self.y.length + 1e-15 * max(map(abs, self.y)) + self.curve.noise

    def _outside(self, heights: Array | float) -> Array:
        """Whether heights are out of R by more than rounding error. nan counts as outside."""
        low, high = self.y.low - self._slack, self.y.high + self._slack
        return np.logical_not((low <= heights) & (heights <= high))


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
