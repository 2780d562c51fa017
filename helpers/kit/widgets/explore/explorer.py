"""The work behind explore(): a trial's experiments, and its views other than convergence.

Work that is done can always be shown again. It is added to only if a replay shows that the trial
is still the same experiment, and otherwise it begins afresh.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from helpers.display.tables import run_table
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun, KeptRuns, SideBySide
from helpers.kit.figures.across import across
from helpers.kit.figures.joint import BAND_STEPS
from helpers.kit.figures.picture import Picture
from helpers.kit.inputs import InputError, Number, sample_size
from helpers.kit.trials.originals import OWN_N, Originals
from helpers.kit.trials.private_copy import Recipe
from helpers.kit.trials.simulation import experiment_for
from helpers.kit.trials.trial import Trial
from helpers.kit.widgets.work import Progress, View, follow_all

T = TypeVar("T")

RUNS = 100
MOST_POINTS = 61
MOST_SETTINGS, MOST_CROWDS = 64, 2
"""How many experiments keep their work, alone and in the views that need many runs."""
WITNESSED_CALLS = 2000
COUNT_SECONDS = 3


class TrialRun(KeptRun):
    """A kept run that never joins the trials of two experiments."""

    failure: InputError | None = None

    def runs(self, n: Number) -> Iterator[Record]:
        if not (self.has(sample_size(n)) or _continues(self.experiment)):
            super().__init__(_current(self.experiment), self.seed)
        return super().runs(n)

    def grow(self, n: int) -> Iterator[int]:
        try:
            yield from super().grow(n)
        except InputError as error:
            self.failure = error
            raise


Curve: TypeAlias = dict[Any, TrialRun | InputError]
"""For each value of a setting, its run or why there is none."""


class Explorer:
    """One trial, with the work that has been done on it under each of its settings."""

    _first: Trial | None

    def __init__(self, originals: Originals) -> None:
        self._originals = originals
        self.kept = lru_cache(MOST_SETTINGS)(TrialRun)
        self._forget()

    def experiment(self, **settings: Any) -> Trial:
        """The same object for the same settings, so that its runs are found again."""
        recipe = self._originals.recipe(**settings)
        if (key := tuple(recipe.settings.items())) not in self._experiments:
            made = _made(recipe, is_first=self._first is None)
            _noted(self._experiments, key, made, MOST_SETTINGS)
            made.witness.lengthen(WITNESSED_CALLS)
            self._first = self._first or made
        return self._experiments[key]

    def outdated(self) -> str:
        """What has changed since the trial was handed over, or ""."""
        change, first = self._originals.outdated(), self._first
        if not change and first and not first.witness.holds(quickly=True):
            return f"Something that {first.name} reads, such as a file, has changed."
        return change

    def renew(self) -> None:
        """Take the trial as it is now, and forget all work."""
        self._originals.renew()
        self._forget()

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
        name, crowd = result or experiment.name, self._crowds.get(key := (experiment, seed))
        if crowd is None or not (crowd.has(n) or _continues(crowd.experiment)):
            crowd = KeptRuns(replace(_current(experiment), room=0), seed, RUNS)
        crowds = _noted(self._crowds, key, crowd, MOST_CROWDS).runs(n)
        return follow_all(
            _all_kept(crowds, n), n, lambda runs: View(plot(runs, name), note=_caution(runs))
        )

    def across(
        self, name: str, stops: Sequence[Any], n: int, seed: int, settings: dict[str, Any], **_: Any
    ) -> Iterator[Progress]:
        """A run for each value of one setting, all with one seed. One that fails is skipped."""
        marked, label = settings.pop(name), "n" if name == OWN_N else name
        values = sorted({*stops[: -1 : -(-len(stops) // MOST_POINTS)], stops[-1], marked})
        others = ", ".join(f"{'n' if k == OWN_N else k}={v!r}" for k, v in settings.items())
        curve = self._curve(
            (name, seed, *self._originals.recipe(**settings).settings.items()), n, marked
        )
        for value in (value for value in values if value not in curve):
            yield Progress(0, f"{label} = {value}")
            try:
                recipe = self._originals.recipe(**settings, **{name: value})
                curve[value] = TrialRun(replace(_made(recipe), room=0), seed)
            except InputError as error:
                curve[value] = error
        while True:
            kept = {v: run for v in values if isinstance(run := curve[v], TrialRun)}
            skipped = [v for v in values if v not in kept]
            why = str(curve[marked if marked in skipped else skipped[0]]) if skipped else ""
            if not kept:
                raise InputError(why)

            def draw(
                runs: list[Record], kept: Any = kept, skipped: Any = skipped, why: str = why
            ) -> View:
                given = next(iter(kept.values())).experiment.condition
                rules = " · ".join(filter(None, [given and f"given {given}", others]))
                picture = across(runs, label, list(kept), marked, rules, skipped)
                report = run_table(runs[list(kept).index(marked)]) if marked in kept else ""
                return View(picture, report, note=f"Skipped: {why}" if why else _caution(runs))

            try:
                yield from follow_all(SideBySide(list(kept.values())).runs(n), n, draw)
                return
            except InputError:
                if not (failed := {v: run.failure for v, run in kept.items() if run.failure}):
                    raise
                curve |= failed

    def _curve(self, key: Hashable, n: int, marked: object) -> Curve:
        curve = self._curves.get(key, {})
        kept = [run for run in curve.values() if isinstance(run, TrialRun)]
        done = marked in curve and SideBySide(kept).has(n)
        if not (done or all(_continues(run.experiment) for run in kept[len(kept) // 6 :: 20])):
            curve = {}
        return _noted(self._curves, key, curve, MOST_CROWDS)

    def _forget(self) -> None:
        self._first = None
        self._experiments: dict[Hashable, Trial] = {}
        self._crowds: dict[Hashable, KeptRuns] = {}
        self._curves: dict[Hashable, Curve] = {}
        self.kept.cache_clear()


def _made(recipe: Recipe, *, is_first: bool = False) -> Trial:
    """A control must not hold up the panel, so only the first experiment may take long to count."""
    return replace(experiment_for(recipe, None if is_first else COUNT_SECONDS), room=BAND_STEPS)


def _all_kept(crowds: Iterator[list[Record]], n: int) -> Iterator[list[Record]]:
    for runs in crowds:
        yield runs if (whole := all(run.kept for run in runs)) else []
        if not whole and runs[0].n == n:
            raise InputError("Some of the runs kept no trial, so they have no estimate. Try more.")


def _continues(trial: Any) -> bool:
    return bool(trial.witness.repeatable and trial.witness.holds())


def _current(trial: Any) -> Any:
    return trial if trial.witness.holds() else _made(trial.recipe)


def _noted(memory: dict[Hashable, T], key: Hashable, value: T, most: int) -> T:
    memory[key] = value
    if len(memory) > most:
        del memory[next(iter(memory))]
    return value


def _caution(runs: list[Record]) -> str:
    return next((note for run in runs[:: len(runs) // 4 + 1] for note in run.notes), "")
