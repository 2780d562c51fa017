"""The work behind explore(): a trial's experiments, and its views other than convergence.

Work that is done can always be shown again. It is added to only if a replay shows that the trial
is still the same experiment, and otherwise it begins afresh.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache, partial
from typing import Any, TypeAlias, cast

from helpers.display.tables import run_table
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun, KeptRuns, SideBySide
from helpers.kit.figures.across import across
from helpers.kit.figures.joint import BAND_STEPS
from helpers.kit.figures.picture import Picture
from helpers.kit.inputs import InputError, Number, sample_size
from helpers.kit.trials.kinds import Results
from helpers.kit.trials.originals import OWN_N, Originals, Recipe
from helpers.kit.trials.simulation import Trial
from helpers.kit.widgets.work import Progress, View, follow_all

RUNS = 100
MOST_POINTS = 61
MOST_SETTINGS, MOST_CROWDS = 64, 2
"""How many experiments keep their work, alone and in the views that need many runs."""
WITNESSED_CALLS = 2000
COUNT_SECONDS = 3
"""A control must not hold up the panel, so only the first experiment may take longer to count."""


class TrialRun(KeptRun):
    """A kept run that never joins the trials of two experiments."""

    failure: InputError | None = None

    def runs(self, n: Number) -> Iterator[Record]:
        if not (self.has(sample_size(n)) or _continues(self.experiment)):
            super().__init__(_current(self.experiment, BAND_STEPS), self.seed)
        return super().runs(n)

    def grow(self, n: int) -> Iterator[int]:
        try:
            yield from super().grow(n)
        except InputError as error:
            self.failure = error
            raise


class TrialRuns(KeptRuns):
    """A hundred runs that never join the trials of two experiments, and keep no paths."""

    def __init__(self, experiment: Any, seed: int) -> None:
        super().__init__(_current(experiment, room=0), seed, RUNS)

    def runs(self, n: Number) -> Iterator[list[Record]]:
        if not (self.has(size := sample_size(n)) or _continues(self.experiment)):
            super().__init__(_current(self.experiment, room=0), self.seed, RUNS)
        for runs in super().runs(n):
            yield runs if (whole := all(run.kept for run in runs)) else []
            if not whole and runs[0].n == size:
                raise InputError("Some runs kept no trial, so they have no estimate. Try more.")


Curve: TypeAlias = dict[Any, TrialRun | InputError]
"""For each value of a setting, its run or why there is none."""


class Explorer:
    """One trial, with the work that has been done on it under each of its settings."""

    def __init__(self, originals: Originals) -> None:
        self._originals = originals
        self._first: Trial | None = None
        self.kept = lru_cache(MOST_SETTINGS)(TrialRun)
        self._trials = lru_cache(MOST_SETTINGS)(self._trial)
        self._crowds = lru_cache(MOST_CROWDS)(TrialRuns)
        self._curves = lru_cache(MOST_CROWDS)(lambda *_: Curve())

    def experiment(self, **settings: Any) -> Trial:
        """The same object for the same settings, so that its runs are found again."""
        return self._trials(**self._originals.recipe(**settings).settings)

    def _trial(self, /, **settings: object) -> Trial:
        recipe = Recipe(self._originals.copy, settings)
        made = Trial(recipe, BAND_STEPS, COUNT_SECONDS if self._first else 0)
        made.witness.lengthen(WITNESSED_CALLS)
        self._first = self._first or made
        return made

    def outdated(self) -> str:
        """What has changed since the trial was handed over, or ""."""
        change, first = self._originals.outdated(), self._first
        if not change and first and not first.witness.holds(quickly=True):
            return f"Something that {first.name} reads, such as a file, has changed."
        return change

    def renew(self) -> None:
        """Take the trial as it is now, and forget all work."""
        self._originals.renew()
        self._first = None
        for memory in (self.kept, self._trials, self._crowds, self._curves):
            memory.cache_clear()

    def many(
        self,
        plot: Callable[[list[Record], str], Picture],
        n: int,
        seed: int,
        settings: dict[str, Any],
        result: str | None = None,
    ) -> Iterator[Progress]:
        """A picture of a hundred runs, for the label that is chosen if the trial gives text."""
        experiment = self.experiment(**settings)
        name, crowds = result or experiment.name, self._crowds(experiment, seed).runs(n)
        return follow_all(crowds, n, lambda runs: View(plot(runs, name), note=_caution(runs)))

    def across(
        self, name: str, stops: Sequence[Any], n: int, seed: int, settings: dict[str, Any], **_: Any
    ) -> Iterator[Progress]:
        """A run for each value of one setting, all with one seed. One that fails is skipped."""
        marked, label = settings.pop(name), "n" if name == OWN_N else name
        values = sorted({*stops[: -1 : -(-len(stops) // MOST_POINTS)], stops[-1], marked})
        curve = self._curves(name, seed, *self._originals.recipe(**settings).settings.items())
        old = list(_runs_of(curve).values())
        is_done = marked in curve and SideBySide(old).has(n)
        if not (is_done or all(_continues(run.experiment) for run in old[len(old) // 6 :: 20])):
            curve.clear()
        for value in (value for value in values if value not in curve):
            yield Progress(0, f"{label} = {value}")
            try:
                recipe = self._originals.recipe(**settings, **{name: value})
                curve[value] = TrialRun(Trial(recipe, 0, COUNT_SECONDS), seed)
            except InputError as error:
                curve[value] = error
        while kept := _runs_of(shown := {value: curve[value] for value in values}):
            draw = partial(_curve_view, label, marked, settings, shown)
            try:
                yield from follow_all(SideBySide(list(kept.values())).runs(n), n, draw)
                return
            except InputError:
                if not (failed := {v: run.failure for v, run in kept.items() if run.failure}):
                    raise
                curve |= failed
        raise InputError(str(curve[marked]))


def _runs_of(curve: Curve) -> dict[Any, TrialRun]:
    return {value: run for value, run in curve.items() if isinstance(run, TrialRun)}


def _curve_view(
    label: str, marked: float, settings: dict[str, Any], curve: Curve, runs: list[Record]
) -> View:
    kept = _runs_of(curve)
    given = cast(Results, runs[0].experiment).condition
    skipped = [value for value in curve if value not in kept]
    others = ", ".join(f"{'n' if k == OWN_N else k}={v!r}" for k, v in settings.items())
    rules = " · ".join(filter(None, [given and f"given {given}", others]))
    picture = across(runs, label, list(kept), marked, rules, skipped)
    if marked in skipped:
        return View(picture, "", note=f"Skipped: {curve[marked]}")
    note = f"Skipped: {curve[skipped[0]]}" if skipped else _caution(runs)
    return View(picture, run_table(runs[list(kept).index(marked)]), note=note)


def _continues(trial: Any) -> bool:
    return bool(trial.witness.repeatable and trial.witness.holds())


def _current(trial: Any, room: int) -> Any:
    """The trial with this much room for paths, tried out again if it is another experiment now."""
    current = copy(trial) if trial.witness.holds() else Trial(trial.recipe, room, COUNT_SECONDS)
    current.room = room
    return current


def _caution(runs: list[Record]) -> str:
    return next((note for run in runs[:: len(runs) // 4 + 1] for note in run.notes), "")
