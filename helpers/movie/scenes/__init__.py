"""The lesson's movies. Each paints a scene: a function from a frame number to a list of shapes."""

from matplotlib.axes import Axes

from helpers.kit.inputs import seed_number
from helpers.movie._input import frame_number
from helpers.movie.rules import FRAMES, SHEET
from helpers.movie.scenes import board, story, theatre
from helpers.movie.shapes import paint


def draw_frame(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
    """Draw frame n of the fox and the star inside a rectangle, given in the window's coordinates.

    >>> from matplotlib.figure import Figure
    >>> window = Figure().subplots()
    >>> draw_frame(window, 20, 0.1, 0.1, 0.9, 0.6)
    >>> window.collections[-1].get_gid().split(" | ")[-1]
    'One night, a star fell.'
    """
    paint(window, story.scene(frame_number(n) % FRAMES), left, bottom, right, top, size=SHEET)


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
    shapes = board.scene(frame_number(n) % FRAMES, seed_number(seed))
    paint(window, shapes, left, bottom, right, top, size=SHEET)


def draw_cinema(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
    """Draw frame n of a cinema whose blank screen runs from 0.15 to 0.85, across and up.

    >>> from matplotlib.figure import Figure
    >>> draw_cinema(Figure().subplots(), 0, 0, 0, 1, 1)
    """
    paint(window, theatre.scene(frame_number(n) % FRAMES), left, bottom, right, top, size=SHEET)
