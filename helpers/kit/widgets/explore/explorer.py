"""The work behind explore(): a trial's experiments, and its views other than convergence."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, TypeVar

from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun, KeptRuns, SideBySide
from helpers.kit.figures.across import across
from helpers.kit.figures.picture import Picture
from helpers.kit.trials.simulation import Exact, experiment_for
from helpers.kit.trials.trial import Trial
from helpers.kit.widgets.edits import Edits
from helpers.kit.widgets.work import Progress, View, follow_all

T = TypeVar("T")

RUNS = 100
MOST_POINTS = 61
MOST_SETTINGS, MOST_CROWDS = 64, 2
"""How many experiments keep their work, alone and in the views that need many runs."""


class Explorer:
    """One trial, with the work that has been done on it under each of its settings."""

    def __init__(
        self, trial: Callable[..., object], exact: Exact, fixed: Mapping[str, Any], edits: Edits
    ) -> None:
        self._trial, self._exact, self._fixed, self._edits = trial, exact, fixed, edits
        self._experiments: dict[Hashable, Trial] = {}
        self._curves: dict[Hashable, SideBySide] = {}
        self.kept = lru_cache(MOST_SETTINGS)(KeptRun)
        self._crowd = lru_cache(MOST_CROWDS)(partial(KeptRuns, count=RUNS))

    def experiment(self, **settings: Any) -> Trial:
        """The same object for the same settings, so that its runs are found again."""
        key = self._key(settings)
        made = self._experiments.get(key) or self._made(settings)
        return _noted(self._experiments, key, made, MOST_SETTINGS)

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
        name = result or experiment.name
        crowds = self._crowd(experiment, seed).runs(n)
        return follow_all(crowds, n, lambda runs: View(plot(runs, name), note=_caution(runs)))

    def across(
        self, name: str, stops: Sequence[Any], n: int, seed: int, settings: dict[str, Any], **_: Any
    ) -> Iterator[Progress]:
        """A run for each value of one setting, all with the same seed."""
        marked = settings.pop(name)
        values = [*stops[: -1 : -(-len(stops) // MOST_POINTS)], stops[-1]]
        key = (name, seed, self._key(settings))
        if key not in self._curves:
            kept = []
            for value in values:
                yield Progress(0, f"{name} = {value}")
                kept.append(KeptRun(self._made(settings | {name: value}), seed))
            _noted(self._curves, key, SideBySide(kept), MOST_CROWDS)
        others = ", ".join(f"{other}={value!r}" for other, value in settings.items())

        def draw(runs: list[Record]) -> View:
            return View(across(runs, name, values, marked, others), note=_caution(runs))

        yield from follow_all(self._curves[key].runs(n), n, draw)

    def _made(self, settings: Mapping[str, Any]) -> Trial:
        with self._edits.excused():
            made = experiment_for(self._trial, {**self._fixed, **settings}, self._exact)
        return replace(made, around=self._edits.excused)

    def _key(self, settings: Mapping[str, Any]) -> Hashable:
        """Work is never continued after the code has changed. A list is known by its id."""
        values = (v if isinstance(v, int | float | str) else (id(v),) for v in settings.values())
        return (self._edits.count(), *settings, *values)


def _noted(memory: dict[Hashable, T], key: Hashable, value: T, most: int) -> T:
    memory[key] = value
    if len(memory) > most:
        del memory[next(iter(memory))]
    return value


def _caution(runs: list[Record]) -> str:
    return next((note for run in runs[:: len(runs) // 4 + 1] for note in run.notes), "")
