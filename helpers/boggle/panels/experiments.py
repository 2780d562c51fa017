"""Panels about many boards."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from helpers.boggle.climbing import SHAPES, Climb, climbs
from helpers.boggle.panels.choosing import Words, current, dice_menu, following
from helpers.boggle.plots import experiments as plots
from helpers.boggle.simulation import Survey, rolls, surveys
from helpers.display.convergence import ConvergencePlot
from helpers.display.tables import run_table, table
from helpers.engine import sampling
from helpers.engine.run import Run
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View, follow, progress_of


def convergence(words: Words = None) -> Panel:
    """Solve up to a million boards and watch the mean words and the mean score settle."""
    plot = ConvergencePlot()

    def view(n: int, seed: int, dice: str) -> Iterator[Progress]:
        def draw(run: Run) -> View:
            return View(plot.draw(run, upto=n), run_table(run))

        return follow(sampling.runs(rolls(dice, current(words)), n, seed=seed), n, draw)

    settings = {"n": _boards("Boards rolled"), "seed": controls.seed_box(), "dice": dice_menu()}
    return following(words, Panel("boggle-convergence", view, settings))


def scores(words: Words = None) -> Panel:
    """The distribution of scores with new dice, classic dice and uniform letters."""

    def draw(results: Sequence[Survey]) -> View:
        rows = [
            (
                result.experiment.dice.name.capitalize(),
                f"{result.score_counts[0] / result.n:.2%}",
                *map(result.quantile, (0.5, 0.99, 1)),
            )
            for result in results
        ]
        headings = ["", "No words", "Median", "99 in 100 score at most", "Best"]
        return View(plots.scores(results), table(headings, rows))

    def view(n: int, seed: int) -> Iterator[Progress]:
        each = [surveys(rolls(dice, current(words)), n, seed=seed) for dice in plots.COMPARED]
        for results in zip(*each, strict=True):
            yield progress_of(results[0].n, n, "boards", partial(draw, results))

    settings = {"n": _boards("Boards of each kind"), "seed": controls.seed_box()}
    return following(words, Panel("boggle-scores", view, settings))


def likeliest(words: Words = None) -> Panel:
    """The words that turn up on most boards."""

    def draw(survey: Survey, shortest: int) -> View:
        return View(plots.likeliest(survey, shortest))

    def view(n: int, seed: int, dice: str, shortest: int) -> Iterator[Progress]:
        for survey in surveys(rolls(dice, current(words)), n, seed=seed):
            yield progress_of(survey.n, n, "boards", partial(draw, survey, shortest))

    settings = {
        "n": _boards("Boards rolled"),
        "seed": controls.seed_box(),
        "dice": dice_menu(),
        "shortest": controls.menu("Letters", [(f"{n}+", n) for n in range(3, 9)], width=60),
    }
    return following(words, Panel("boggle-likeliest", view, settings))


def climber(words: Words = None) -> Panel:
    """Climb towards the highest-scoring board. Stop keeps the best so far."""

    def draw(climb: Climb) -> View:
        report = f"Best board: {climb.board.line} (found after {climb.best.tried:,} boards)"
        return View(plots.progress(climb), report)

    def view(n: int, seed: int, size: str) -> Iterator[Progress]:
        for climb in climbs(n, seed=seed, size=size, words=current(words)):
            yield progress_of(climb.n, n, "boards", partial(draw, climb))

    sizes = [(size.replace("x", "×"), size) for size in SHAPES]
    settings = {
        "n": _boards("Boards to score", least=100),
        "seed": controls.seed_box(),
        "size": controls.menu("Board", sizes, "4x4", width=75),
    }
    return following(words, Panel("boggle-climb", view, settings))


def _boards(label: str, least: int = 10) -> Any:
    return controls.size_slider(label, 10_000, least=least, most=plots.MOST_BOARDS)
