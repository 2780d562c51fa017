"""A plain function as an experiment, whose work can pause after any call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from helpers.kit.engine.experiment import Array, Chunk, Counting, Experiment, Trail
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError
from helpers.kit.trials.caller import Caller
from helpers.kit.trials.kinds import KINDS
from helpers.kit.trials.known import Known, read_exact
from helpers.kit.trials.private_copy import Recipe
from helpers.kit.trials.question import Tail
from helpers.kit.trials.rehearsal import Witness
from helpers.kit.trials.results import Form
from helpers.kit.trials.totals import MOST_STEPS, ChunkResults, Totals


class Tally(NamedTuple):
    """The totals of some trials, whether any printed, and whether they change their copy."""

    totals: Totals
    printed: bool
    afresh: bool


@dataclass(frozen=True, eq=False)
class Trial(Counting):
    """A function with its settings and its question. Make one with experiment_for().

    What it estimates depends on what comes up, so each run records an experiment from kinds.py.
    """

    recipe: Recipe
    name: str
    """What its results are called."""
    call: str
    """The call as it would be typed, with every setting."""
    condition: str
    tail: Tail
    truth: object
    """The exact answer, as it was given."""
    witness: Witness
    note: str = ""
    room: int = MOST_STEPS
    """For the numbers of the paths that a run keeps."""
    afresh: bool = False
    _known: dict[str, Known] = field(default_factory=dict)

    chunk_size: ClassVar[int] = 32_768

    @property
    def title(self) -> str:
        return self.name

    @property
    def description(self) -> str:
        return self.call + " · each trial starts afresh" * self.afresh

    @property
    def quantities(self) -> Sequence[str]:
        return (self.name,)

    def known(self, form: Form | None) -> Known:
        """What is known exactly of results of this form, if the keywords suit it."""
        if form is None:
            return Known({})
        if self.tail.name and form.kind not in ("a number", "a path"):
            raise InputError(
                f"at_least or at_most marks a number, but {self.call} gives {form.kind}. "
                "Use ask= to make a number of it."
            )
        if repr(form) not in self._known:
            self._known[repr(form)] = read_exact(self.truth, form, self.tail)
        return self._known[repr(form)]

    def sample(self, stream: Stream, size: int) -> Array:
        chunk = _Calls(self, stream)
        list(chunk.tallies([size]))
        return next(iter(chunk.results.columns.values()))

    def open_chunk(self, stream: Stream) -> Chunk:
        return _Calls(self, stream).tallies

    def add_totals(self, earlier: Tally, later: Tally) -> Tally:
        printed, afresh = earlier.printed or later.printed, earlier.afresh or later.afresh
        return Tally(earlier.totals.joined(later.totals, self.call), printed, afresh)

    def as_recorded(self, trail: Trail) -> tuple[Experiment, Trail]:
        (totals, printed, afresh), seen = trail[-1][1], {n: tally.totals for n, tally in trail}
        hidden = (
            f"What {self.call} prints is hidden, since it is called so many times. To see it, "
            "call the function yourself."
        )
        notes = list(filter(None, [self.note, self.witness.note, hidden * printed]))
        about: Any = self.name, self.condition, self.tail, self.known(totals.form), notes, seen
        recorded = KINDS[totals.form and totals.form.kind](replace(self, afresh=afresh), *about)
        return recorded, tuple((size, recorded.totals_of(each)) for size, each in seen.items())


class _Calls:
    """One chunk of a trial."""

    def __init__(self, trial: Trial, stream: Stream) -> None:
        self._trial, self._caller = trial, Caller(trial.recipe, trial.call, stream)
        number = stream.branch[0] if stream.branch else 0
        self.results = ChunkResults(trial.name, trial.call, trial.tail, number, trial.room)

    def tallies(self, sizes: Sequence[int]) -> Iterator[Trail]:
        trial, caller, done = self._trial, self._caller, 0
        while done < sizes[-1]:
            if caller.calls < sizes[-1]:
                with caller.slice(sizes[-1] - caller.calls) as results:
                    trial.witness.confirm()
                    self.results.enter(caller.calls, results, filtered=bool(trial.condition))
                trial.known(self.results.form)
            reached = min(caller.calls, sizes[-1])
            ends = [*(size for size in sizes if done < size < reached), reached]
            first, afresh = caller.first_to_print, trial.recipe.copy.changes
            yield tuple(
                (end, Tally(totals, first is not None and first < end, afresh))
                for end, totals in zip(ends, self.results.totals(ends), strict=True)
            )
            done = reached
