"""The movie lesson's panels."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.sliders import SizeSlider
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, View, follow
from helpers.movie import plots
from helpers.movie._input import frame_count
from helpers.movie.movies import Movie, draw_frame, name_of
from helpers.movie.panels.projector import Player
from helpers.movie.rules import FRAMES
from helpers.movie.simulation import MOST_ROWS, ROWS, Drops

__all__ = ["galton", "player"]

BALLS = [digit * 10**power for power in range(1, 9) for digit in (1, 3)][:-1]
"""The slider's stops. They include the movie's 300 balls, and 100 and 10,000 times as many."""


def player(*movies: Movie, frames: int = FRAMES, **settings: Any) -> Panel:
    """Play a movie, or a choice of several, in a rectangle that sliders move.

    The keywords are n, left, bottom, right, top, letterbox and, to choose by name, movie.

    >>> player().shown.picture.title
    'draw_frame(window, 0, 2, 0.5, 18, 9.5)'
    """
    by_name: dict[str, Movie] = {}
    for number, draw in enumerate(movies or [draw_frame], 1):
        name = name_of(draw)
        by_name[f"{name}_{number}" if name in by_name else name] = draw
    return Player(by_name, frame_count(frames), settings)


def galton(**settings: Any) -> Panel:
    """Drop up to 100 million balls, and watch the piles close in on the exact values.

    The keywords are n, rows and seed.

    >>> galton(rows=4).shown.picture.caption
    'Galton board, 4 rows · 300 balls · seed 1'
    """
    kept = lru_cache(MOST_ROWS)(KeptRun)  # Enough to drag through every number of rows and back.

    def view(n: int, rows: int, seed: int) -> Iterator[Progress]:
        return follow(kept(Drops(rows), seed).runs(n), n, lambda run: View(plots.bell(run)))

    row = {
        "n": SizeSlider("Balls", BALLS, 300, 330),
        "rows": controls.slider("Rows of pegs", ROWS, 1, MOST_ROWS),
        "seed": controls.seed_box(),
    }
    return Panel("movie-bell", view, row, settings=settings)
