"""The lesson's movies. A movie is any function that is called as draw_frame is."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from matplotlib.axes import Axes

from helpers.kit.inputs import seed_number
from helpers.movie._input import frame_number
from helpers.movie.painter import paint
from helpers.movie.rules import FRAMES
from helpers.movie.scenes import SHEET
from helpers.movie.scenes.board import board
from helpers.movie.scenes.story import story
from helpers.movie.scenes.theatre import theatre

Movie: TypeAlias = Callable[[Axes, int, float, float, float, float], object]


def draw_frame(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
    """Draw frame n of the fox and the star inside a rectangle, given in the window's coordinates.

    >>> from matplotlib.figure import Figure
    >>> window = Figure().subplots()
    >>> draw_frame(window, 20, 0.1, 0.1, 0.9, 0.6)
    >>> window.collections[-1].get_gid().split(" | ")[-1]
    'One night, a star fell.'
    """
    paint(window, story(frame_number(n) % FRAMES), left, bottom, right, top, size=SHEET)


def draw_galton(
    window: Axes, n: int, left: float, bottom: float, right: float, top: float, *, seed: int = 1
) -> None:
    """Draw frame n of a Galton board, whose 300 balls are those of simulate(300, seed=seed).

    >>> from matplotlib.figure import Figure
    >>> window = Figure().subplots()
    >>> draw_galton(window, 143, 0, 0, 1, 1)
    >>> window.collections[-1].get_gid().split(" | ")[-2:]
    ['300', 'balls landed']
    """
    shapes = board(frame_number(n) % FRAMES, seed_number(seed))
    paint(window, shapes, left, bottom, right, top, size=SHEET)


def draw_cinema(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
    """Draw frame n of a cinema whose blank screen runs from 0.15 to 0.85, across and up.

    >>> from matplotlib.figure import Figure
    >>> draw_cinema(Figure().subplots(), 0, 0, 0, 1, 1)
    """
    paint(window, theatre(frame_number(n) % FRAMES), left, bottom, right, top, size=SHEET)


def name_of(draw: Movie) -> str:
    """What to call a movie in titles and file names.

    >>> name_of(draw_frame), name_of(lambda *_: None)
    ('draw_frame', 'movie')
    """
    name = str(getattr(draw.func if isinstance(draw, partial) else draw, "__name__", ""))
    return name if name.isidentifier() else "movie"
