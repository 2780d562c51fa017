"""What a topic tells the sampling engine: how to make trials, total them and read the totals."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from helpers.engine import intervals
from helpers.engine.randomness import Stream

Array: TypeAlias = NDArray[Any]


class Experiment(ABC):
    """A random trial and the quantities that repeating it estimates.

    Write a subclass as a frozen dataclass, so that it can be sent to other processes.
    """

    chunk_size: ClassVar[int] = 65_536
    """Trials made at a time. Changing it changes every seeded result."""

    unit: ClassVar[str] = "trials"
    """What the trials are called, in the plural."""

    measure: ClassVar[str] = "Estimate"
    """What the vertical axis of the convergence plot shows."""

    plotted_range: ClassVar[int] = 10**4
    """The largest sample size on linear axes over the smallest. Earlier ones are far off scale."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What to see in the convergence plot."""

    @property
    def description(self) -> str:
        """The settings in a few words. Every table, figure and export carries them."""
        return str(getattr(self, "rules", type(self).__name__))  # A subclass may call it rules.

    @property
    @abstractmethod
    def quantities(self) -> Sequence[str]:
        """The names of what is estimated."""

    @abstractmethod
    def sample(self, stream: Stream, size: int) -> Array:
        """Make trials, along the first axis. A larger size must not change the earlier ones."""

    @abstractmethod
    def tally(self, outcomes: Array) -> Array:
        """Totals of some trials, such that the totals of two batches can be added."""

    @abstractmethod
    def estimate(self, sizes: Array, totals: Array) -> intervals.Estimate:
        """Turn the totals at each sample size into a row of estimates, one per quantity."""

    @property
    def exact_label(self) -> str:
        """What plots and tables call the values that exact() gives."""
        return "exact"

    def title_for(self, names: Sequence[str]) -> str:
        """What to see when these quantities are plotted, each on its own axes."""
        return self.title

    def axis_label(self, name: str) -> str:
        """The vertical axis label for one quantity plotted alone."""
        return f"{self.measure} {name}"

    def counts(self, totals: Array) -> Array | None:
        """How often each quantity came up, where that means something."""
        return None

    def exact(self) -> Sequence[float] | None:
        """The true value of each quantity, where it is known."""
        return None


class Counting(Experiment):
    """An experiment whose every trial falls into one class: sample() gives the class numbers."""

    measure: ClassVar[str] = "Probability"

    def title_for(self, names: Sequence[str]) -> str:
        return f"{names[0]}: the interval narrows as the {self.unit} add up"

    def axis_label(self, name: str) -> str:
        return self.measure

    def tally(self, outcomes: Array) -> Array:
        # For a few classes this is several times faster than np.bincount.
        return np.array([np.count_nonzero(outcomes == i) for i in range(len(self.quantities))])

    def estimate(self, sizes: Array, totals: Array) -> intervals.Estimate:
        return intervals.proportion(totals, sizes[:, None])

    def counts(self, totals: Array) -> Array:
        return totals


class Averaging(Experiment):
    """An experiment that estimates means: sample() gives a row per trial, a column per quantity."""

    measure: ClassVar[str] = "Mean"

    def tally(self, outcomes: Array) -> Array:
        values = np.asarray(outcomes, float)
        return np.array([values.sum(axis=0), (values * values).sum(axis=0)])

    def estimate(self, sizes: Array, totals: Array) -> intervals.Estimate:
        return intervals.mean(totals[:, 0], totals[:, 1], sizes[:, None])
