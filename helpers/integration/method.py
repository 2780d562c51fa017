"""What every Monte Carlo method of integration has in common."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from helpers.engine.experiment import Array, Experiment
from helpers.integration.curves import Curve, written
from helpers.integration.reference import Reference, reference
from helpers.integration.survey import Survey


@dataclass(frozen=True)
class Method(Experiment):
    """A way to estimate the signed area under a curve from random points."""

    curve: Curve
    seen: Survey

    name: ClassVar[str]
    unit: ClassVar[str] = "points"

    @property
    def title(self) -> str:
        if self.reference.value is None:
            return "Quadrature does not converge, so there is no value to compare with"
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

    def axis_label(self, name: str) -> str:
        return "Estimate of the area"

    @abstractmethod
    def standard_error(self, n: int, totals: Array) -> float:
        """The typical error of the estimate from these totals."""

    def warning(self, n: int, totals: Array) -> str:
        """Why more points will not make this estimate and its interval right, or ""."""
        for place, order in self.seen.poles.items():
            if order > 0.49:
                return (
                    f"The curve grows so fast near x = {self.about(place)} that the estimate "
                    "and its interval cannot be trusted."
                )
        return ""

    def advice(self, n: int) -> str:
        """Why this run is too short for its interval, or ""."""
        return ""

    def about(self, x: float) -> str:
        """A place on the curve, without the digits that are only the survey's noise."""
        return written(x if abs(x) > 1e-6 * self.curve.x.length else 0, 4)
