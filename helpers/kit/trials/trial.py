"""A plain function as an experiment, whose work can pause after any call."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np

from helpers.kit.engine.experiment import Array, Chunk, Experiment, Trail
from helpers.kit.engine.randomness import Stream
from helpers.kit.trials.caller import Caller
from helpers.kit.trials.private_copy import Recipe
from helpers.kit.trials.rehearsal import Witness
from helpers.kit.trials.results import Kind, as_outcomes


class Tally(NamedTuple):
    """The totals of some trials, whether any printed, and whether they change their copy."""

    totals: Any
    printed: bool
    afresh: bool


@dataclass(frozen=True, eq=False)
class Trial(Experiment):
    """A function with its settings. Make one with experiment_for()."""

    recipe: Recipe
    name: str
    call: str
    """The call as it would be typed, with every setting."""
    kind: Kind
    known: Mapping[str, float]
    """The exact value of each quantity that has one."""
    witness: Witness
    printed: bool = False
    afresh: bool = False

    chunk_size: ClassVar[int] = 32_768

    @property
    def description(self) -> str:
        return self.call + " · each trial starts afresh" * self.afresh

    @property
    def quantities(self) -> Sequence[str]:
        return (self.name,)

    def exact(self) -> list[float] | None:
        return [self.known.get(name, np.nan) for name in self.quantities] if self.known else None

    def sample(self, stream: Stream, size: int) -> Array:
        chunk = _Calls(self, stream)
        while len(chunk.outcomes) < size:
            chunk.extend(size)
        return chunk.outcomes

    def open_chunk(self, stream: Stream) -> Chunk:
        return _Calls(self, stream).tallies

    def add_totals(self, earlier: Tally, later: Tally) -> Tally:
        printed, afresh = earlier.printed or later.printed, earlier.afresh or later.afresh
        return Tally(self.join(earlier.totals, later.totals), printed, afresh)

    def summaries(self, outcomes: Array, ends: Sequence[int]) -> Iterator[Any]:
        """The totals of the outcomes up to each end, in a form that join() can add."""
        return (self.tally(outcomes[:end]) for end in ends)

    def join(self, earlier: Any, later: Any) -> Any:
        """Two summaries as one."""
        return earlier + later

    def as_recorded(self, trail: Trail) -> tuple["Trial", Trail]:
        recorded = replace(self, printed=trail[-1][1].printed, afresh=trail[-1][1].afresh)
        return recorded, tuple((size, tally.totals) for size, tally in trail)

    def cautions(self, n: int, totals: Array) -> list[str]:
        hidden = f"What {self.name} prints is hidden, since it is called so many times. "
        printing = f"{hidden}To see it, call the function yourself." if self.printed else ""
        return [*filter(None, [self.witness.note, printing]), *super().cautions(n, totals)]


class _Calls:
    """One chunk of a trial. Plain Python is slow, so its outcomes are kept to be built on."""

    def __init__(self, trial: Trial, stream: Stream) -> None:
        self._trial = trial
        self._caller = Caller(trial.recipe, trial.call, stream)
        self.outcomes: Array = np.empty(0, bool)

    def extend(self, size: int) -> None:
        with self._caller.slice(size - self._caller.calls) as results:
            self._trial.witness.confirm()
            more = as_outcomes(results, self._trial.kind, self._trial.call)
            self.outcomes = np.append(self.outcomes[: self._caller.calls], more)

    def tallies(self, sizes: Sequence[int]) -> Iterator[Trail]:
        done = 0
        while done < sizes[-1]:
            if self._caller.calls < sizes[-1]:
                self.extend(sizes[-1])
            reached = min(self._caller.calls, sizes[-1])
            ends = [*(size for size in sizes if done < size < reached), reached]
            first = self._caller.first_to_print
            yield tuple(
                (
                    end,
                    Tally(
                        totals, first is not None and first < end, self._trial.recipe.copy.changes
                    ),
                )
                for end, totals in zip(
                    ends, self._trial.summaries(self.outcomes, ends), strict=True
                )
            )
            done = reached
