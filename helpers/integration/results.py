"""The runs that integrate() returns."""

from dataclasses import dataclass

from helpers.engine.run import Run
from helpers.integration.darts import HitOrMiss
from helpers.integration.method import Method
from helpers.integration.reference import Reference

NO_REFERENCE = (
    "Quadrature does not converge here, so no value is shown to compare with. "
    "The integral may not exist."
)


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
    def warning(self) -> str:
        """Why more points will not make this run right, or ""."""
        return self.experiment.warning(self.n, self.totals)

    @property
    def notes(self) -> list[str]:
        """Everything that a reader of the estimate should be told."""
        unknown = NO_REFERENCE if self.reference.value is None else ""
        return [note for note in (self.warning, unknown, self.experiment.advice(self.n)) if note]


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
