"""The runs that integrate() returns."""

from dataclasses import dataclass
from functools import cached_property

from helpers.integration.darts import HitOrMiss
from helpers.integration.method import Method
from helpers.integration.reference import Reference
from helpers.kit.sampler import Run


@dataclass(frozen=True, eq=False, repr=False)
class AreaRun(Run):
    """A run that estimates one integral."""

    experiment: Method

    @property
    def points(self) -> int:
        """The sample size."""
        return self.n

    @property
    def estimate(self) -> float:
        """The estimate of the signed area."""
        return float(self.curves.estimate[-1, 0])

    @property
    def standard_error(self) -> float:
        """The typical error of such an estimate."""
        return self.experiment.standard_error(self.n, self.totals)

    @property
    def reference(self) -> Reference:
        """The value to compare with, and its source: a closed form or quadrature."""
        return self.experiment.reference

    @property
    def reading(self) -> str:
        """How the formula was read, with its brackets, or the name of the Python function."""
        return self.experiment.curve.name

    @cached_property
    def warning(self) -> str:
        """Why this run's estimate and interval cannot be trusted, or ""."""
        return self.experiment.warning(self.n, self.totals)


@dataclass(frozen=True, eq=False, repr=False)
class DartRun(AreaRun):
    """A hit-or-miss run, whose estimate is below / points × box_area, plus floor × width."""

    experiment: HitOrMiss

    @property
    def below(self) -> int:
        """How many darts landed below the curve."""
        return int(self.totals[0])

    @property
    def box_area(self) -> float:
        """The area of the rectangle."""
        return self.experiment.box_area
