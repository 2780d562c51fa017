"""What a topic tells the sampling engine: how to make trials, total them and read the totals."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from helpers.kit.engine import intervals, moments
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import how_many

Array: TypeAlias = NDArray[Any]

Trail: TypeAlias = tuple[tuple[int, Any], ...]
"""Growing sample sizes, each with the totals at that size."""

Chunk: TypeAlias = Callable[[Sequence[int]], Iterable[Trail]]
"""Given growing sizes, tallies that many of one stream's trials, in one step or in several."""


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
        return type(self).__name__

    @property
    @abstractmethod
    def quantities(self) -> Sequence[str]:
        """The names of what is estimated."""

    def sample(self, stream: Stream, size: int) -> Array:
        """Make trials, along the first axis. A larger size must not change the earlier ones."""
        raise NotImplementedError("An experiment needs a sample() or an open_chunk() of its own.")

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

    def exact_columns(self) -> dict[str, Sequence[Any]]:
        """What a table or a CSV says of the true values, by column."""
        return {} if (exact := self.exact()) is None else {"exact": exact}

    def kept(self, sizes: Array) -> Array:
        """How many of the trials count at each sample size, where a condition drops some."""
        return sizes

    def size_in_words(self, n: int) -> str:
        """A sample size, for a caption."""
        return how_many(n, self.unit)

    def results(self) -> Any:
        """The first trials' results, where the run has kept them."""
        raise InputError("Only a run of your own function has results. This one has run.table.")

    def cautions(self, n: int, totals: Array) -> list[str]:
        """What a reader of the estimates from these totals should be told."""
        return []

    def open_chunk(self, stream: Stream) -> Chunk:
        """The trials of one stream. They are quick to make again, so none is kept."""

        def tallies(sizes: Sequence[int]) -> list[Trail]:
            outcomes = self.sample(Stream(stream.seed, *stream.branch), sizes[-1])
            return [tuple((size, self.tally(outcomes[:size])) for size in sizes)]

        return tallies

    def add_totals(self, earlier: Any, later: Any) -> Any:
        """The totals of two batches together."""
        return earlier + later

    def as_recorded(self, trail: Trail) -> tuple["Experiment", Trail]:
        """The experiment and totals for a run, where the quantities depend on what came up."""
        return self, trail


class Counting(Experiment):
    """An experiment whose every trial falls into one class: sample() gives the class numbers."""

    measure: ClassVar[str] = "Probability"

    def title_for(self, names: Sequence[str]) -> str:
        return f"{names[0]}: the interval narrows as the {self.unit} add up"

    def axis_label(self, name: str) -> str:
        return self.measure

    def tally(self, outcomes: Array) -> Array:
        # For a few classes this is several times faster than np.bincount.
        classes = range(len(self.quantities))
        counts = [np.count_nonzero(outcomes == i) for i in classes]
        if sum(counts) != np.size(outcomes):
            stray = np.asarray(outcomes)[~np.isin(outcomes, classes)][0]
            raise InputError(
                f"{type(self).__name__}.sample() gave {quoted(stray)}, but its classes are "
                f"numbered from 0 to {classes[-1]}, one for each of its quantities."
            )
        return np.array(counts)

    def estimate(self, sizes: Array, totals: Array) -> intervals.Estimate:
        return intervals.proportion(totals, sizes[:, None])

    def counts(self, totals: Array) -> Array:
        return totals


class Averaging(Experiment):
    """An experiment that estimates means: sample() gives a row per trial, a column per quantity."""

    measure: ClassVar[str] = "Mean"

    def known_skewness(self) -> Mapping[str, float]:
        """The true skewness of any quantity where it is known, with nan for one that never varies.

        A sample in which the jackpot has not come up cannot show how lopsided a bet is.
        """
        return {}

    def tally(self, outcomes: Array) -> Array:
        return moments.tally(outcomes)

    def add_totals(self, earlier: Any, later: Any) -> Any:
        return moments.add(earlier, later)

    def estimate(self, sizes: Array, totals: Array) -> intervals.Estimate:
        mean, low, high = moments.estimate(totals.swapaxes(0, 1))
        known = self.known_skewness()
        certain = np.isnan([known.get(name, 0) for name in self.quantities])
        return intervals.Estimate(mean, np.where(certain, mean, low), np.where(certain, mean, high))

    def cautions(self, n: int, totals: Array) -> list[str]:
        known, trials = self.known_skewness(), how_many(n, self.unit)
        doubts: dict[str, list[str]] = {}
        for name, seen in zip(self.quantities, moments.skewness(totals).flat, strict=False):
            if np.isnan(true := known.get(name, 0)):
                continue
            if np.isnan(seen):
                doubt = (
                    f"Too few to tell. With no variety in {trials}, there is no spread to make "
                    "an interval from."
                )
            elif n < intervals.enough_for(0):
                doubt = f"With only {trials}, the 95% interval is rough. Try more."
            elif n < intervals.enough_for(true or seen):
                doubt = (
                    f"The results are lopsided, so with only {trials} the interval may miss more "
                    "often than 1 time in 20. Try more."
                )
            else:
                continue
            doubts.setdefault(doubt, []).append(name)
        several = len(self.quantities) > 1
        return [f"{', '.join(names)}: " * several + doubt for doubt, names in doubts.items()]
