"""What every Monte Carlo method of integration has in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from helpers.integration._curves import Curve
from helpers.integration._curves.profile import Profile
from helpers.integration._curves.reference import AGREEMENT, CLOSED_FORM, Reference, reference
from helpers.integration._curves.spans import written
from helpers.kit.engine.experiment import Array, Experiment
from helpers.kit.engine.intervals import Estimate

FEW = 10
"""An estimate that rests on fewer points than this is little more than a guess."""


@dataclass(frozen=True)
class Method(Experiment):
    """A way to estimate the signed area under a curve from random points."""

    curve: Curve
    seen: Profile

    name: ClassVar[str]
    unit: ClassVar[str] = "points"
    steepest_pole: ClassVar[float] = 0.49
    """From a pole of this order on, there is no interval. 1/sqrt(x) has an infinite variance."""
    closer_aim: ClassVar[str] = "ends of x closer to the area"

    @property
    def title(self) -> str:
        if any(pole.has_infinite_area for pole in self.seen.poles):
            return "The integral does not converge, so there is no value to compare with"
        if self.reference.value is None:
            return "No value could be confirmed to compare the estimate with"
        if self.unbounded_near:
            return "The curve grows so fast that the estimate has no interval"
        return f"The interval narrows as the {self.unit} add up"

    @property
    def description(self) -> str:
        return f"{self.name}, {self.curve}"

    @property
    def quantities(self) -> tuple[str]:
        return ("area",)

    @cached_property
    def reference(self) -> Reference:
        """The value to hold estimates against."""
        return reference(self.curve, self.seen)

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
        unknown = self.why_no_reference if self.reference.value is None else ""
        return [note for note in (self.warning(n, totals), unknown) if note]

    def warning(self, n: int, totals: Array) -> str:
        """Why this estimate and its interval cannot be trusted, or ""."""
        if flaw := self.flaw(totals):
            return flaw
        estimate, low, high = (float(c[0, 0]) for c in self.estimate(np.array([n]), totals[None]))

        def is_far_from(area: float) -> bool:
            slack = self.tolerance
            return not 2 * low - estimate - slack <= area <= 2 * high - estimate + slack

        if self.rests_on_few(n):
            return self._few_points(estimate)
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

    def rests_on_few(self, n: int) -> bool:
        """Whether the area is so concentrated that only a few of n points can find it."""
        return self.useful_share < min(0.05, FEW / n)

    @property
    def why_no_reference(self) -> str:
        """What to say in place of a value to compare with."""
        for pole in self.seen.poles:
            if pole.has_infinite_area:
                return (
                    f"The integral does not converge: the area beside x = "
                    f"{self.curve.x.about(pole.x)} is infinite. There is no value to compare with."
                )
        doubt = " The integral may not exist." * any(p.order > 0.9 for p in self.seen.poles)
        return f"No value is shown to compare with, as a second calculation confirmed none.{doubt}"

    def _few_points(self, estimate: float) -> str:
        area, remedy = self.seen.area, f"Try more {self.unit}, or {self.closer_aim}."
        if abs(area) > self.seen.size / 2 and estimate / area < 0.5:
            return (
                f"The {self.unit} have missed most of the area, as too few land where it lies. "
                f"The estimate cannot be trusted. {remedy}"
            )
        return (
            f"Only a few {self.unit}, if any, can be expected to land where the area lies. They "
            f"carry the whole estimate, so it cannot be trusted. {remedy}"
        )
