"""Panels about many boards. Each keeps its work for the last few lists, seeds and dice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from helpers.boggle.climber import SHAPES, Climber
from helpers.boggle.panels.lists import Words, current, dice_menu, following, length_menu
from helpers.boggle.plots import experiments as plots
from helpers.boggle.simulation import Rolls, Survey, Surveyor, rolls
from helpers.display.tables import table
from helpers.kit.figures.easel import Easel
from helpers.kit.phrases import counted
from helpers.kit.widgets import controls
from helpers.kit.widgets.convergence import KEPT_EXPERIMENTS, convergence_panel
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, View, grown_to


def convergence(words: Words = None, **settings: Any) -> Panel:
    """Watch the mean words and the mean score settle. Keywords: n, seed, dice."""

    def experiment(dice: str) -> Rolls:
        return rolls(dice, current(words))

    size, choices = _boards("Boards rolled"), {"dice": dice_menu()}
    return following(
        words, convergence_panel, "boggle-convergence", experiment, size, choices, settings=settings
    )


def scores(words: Words = None, **settings: Any) -> Panel:
    """The scores with new dice, classic dice and uniform letters. Keywords: n, seed."""
    kept, easel = lru_cache(KEPT_EXPERIMENTS)(Surveyor), Easel()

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
        return View(plots.scores(results, easel), table(headings, rows))

    def view(n: int, seed: int) -> Iterator[Progress]:
        experiments = tuple(rolls(dice, current(words)) for dice in plots.COMPARED)
        for results in kept(experiments, seed).surveys(n):
            yield grown_to(results[0].n, n, "boards", partial(draw, results))

    named = {"n": _boards("Boards of each kind"), "seed": controls.seed_box()}
    return following(words, Panel, "boggle-scores", view, named, settings=settings)


def likeliest(words: Words = None, **settings: Any) -> Panel:
    """The words that turn up on most boards. Keywords: n, seed, dice, min_length."""
    kept, easel = lru_cache(KEPT_EXPERIMENTS)(Surveyor), Easel()

    def draw(survey: Survey, min_length: int) -> View:
        return View(plots.likeliest(survey, min_length, easel))

    def view(n: int, seed: int, dice: str, min_length: int) -> Iterator[Progress]:
        for (survey,) in kept((rolls(dice, current(words)),), seed).surveys(n):
            yield grown_to(survey.n, n, "boards", partial(draw, survey, min_length))

    named = {
        "n": _boards("Boards rolled"),
        "seed": controls.seed_box(),
        "dice": dice_menu(),
        "min_length": length_menu(),
    }
    return following(words, Panel, "boggle-likeliest", view, named, settings=settings)


def climber(words: Words = None, **settings: Any) -> Panel:
    """Climb towards the highest-scoring board. Keywords: n, seed, size."""
    kept, easel = lru_cache(KEPT_EXPERIMENTS)(Climber), Easel()

    def draw(search: Climber, n: int) -> View:
        climb = search.at(n)
        after = counted(climb.best.tried, "board")
        report = f"Best board: {climb.board.line} (found after {after})"
        return View(plots.progress(climb, easel), report)

    def view(n: int, seed: int, size: str) -> Iterator[Progress]:
        search = kept(current(words), SHAPES[size], seed)
        for tried in search.grow(n):
            yield grown_to(tried, n, "boards", partial(draw, search, tried))

    sizes = [(size.replace("x", "×"), size) for size in SHAPES]
    named = {
        "n": _boards("Boards to score", least=100),
        "seed": controls.seed_box(),
        "size": controls.menu("Board", sizes, "4x4", width=75),
    }
    return following(words, Panel, "boggle-climb", view, named, settings=settings)


def _boards(label: str, least: int = 10) -> controls.Control:
    return controls.size_slider(label, 10_000, least=least, most=plots.MOST_BOARDS)
