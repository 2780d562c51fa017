"""The movie lesson's panels."""

from collections.abc import Iterator
from typing import Any

from helpers.engine import sampling
from helpers.movie import plots
from helpers.movie.movies import Movie, draw_frame, name_of
from helpers.movie.panels.projector import Player
from helpers.movie.simulation import MOST_ROWS, ROWS, Drops
from helpers.movie.timing import FRAMES, frame_count
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View, follow

__all__ = ["galton", "player"]


def player(*movies: Movie, frames: int = FRAMES, **settings: Any) -> Panel:
    """Play a movie, or a choice of several, in a rectangle that sliders move.

    >>> player().shown.picture.title
    'draw_frame(window, 0, 2, 0.5, 18, 9.5)'
    """
    by_name: dict[str, Movie] = {}
    for number, draw in enumerate(movies or [draw_frame], 1):
        name = name_of(draw)
        by_name[f"{name}_{number}" if name in by_name else name] = draw
    return Player(by_name, frame_count(frames), settings)


def galton() -> Panel:
    """Drop up to 100 million balls, and watch the piles close in on the exact values.

    >>> galton().shown.picture.caption
    'Galton board, 10 rows · 300 balls · seed 1'
    """

    def view(n: int, rows: int, seed: int) -> Iterator[Progress]:
        return follow(
            sampling.runs(Drops(rows), n, seed=seed), n, lambda run: View(plots.bell(run))
        )

    sizes = [digit * 10**power for power in range(1, 9) for digit in (1, 3)][:-1]
    settings = {
        "n": controls.stepped_slider("Balls", [(f"{size:,}", size) for size in sizes], 300),
        "rows": controls.slider("Rows of pegs", ROWS, 1, MOST_ROWS),
        "seed": controls.seed_box(),
    }
    return Panel("movie-bell", view, settings)
