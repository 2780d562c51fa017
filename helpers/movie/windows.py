"""Windows to draw movies in, and drawing or filming anyone's movie safely."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.kit.checking.calls import Function, Mistake, attempt, brief
from helpers.kit.figures.gif import Animation
from helpers.kit.figures.picture import Margins, new_picture
from helpers.kit.figures.renderer import pixels
from helpers.kit.figures.style import PALE, styled
from helpers.kit.inputs import InputError, quoted
from helpers.kit.trials.private_copy import PrivateCopy
from helpers.movie.rules import FRAME_SECONDS, SHEET, Edges

Movie: TypeAlias = Callable[[Axes, int, float, float, float, float], object]
"""Any function that is called as draw_frame is."""

WINDOW = Edges(0, 0, 20, 10)
WIDESCREEN = Edges(0, 0, *SHEET)
GIF_SIDE = 640


def name_of(draw: Movie) -> str:
    """What to call a movie in titles and file names.

    >>> name_of(partial(print)), name_of(lambda *_: None)
    ('print', 'movie')
    """
    name = str(getattr(draw.func if isinstance(draw, partial) else draw, "__name__", ""))
    return name if name.isidentifier() else "movie"


@styled()
def open_window(title: str = "A window", *, alt: str = "") -> Axes:
    """An empty window, 20 wide and 10 high, on squared paper. To see it, show window.figure.

    >>> open_window().get_xlim() == (0, 20)
    True
    """
    margins = Margins(left=0.6, right=0.3, bottom=0.4, top=0.55)
    picture = new_picture(title, alt=alt or title, size=(10, 5.5), margins=margins)
    return squared_paper(picture.subplots(), WINDOW)


def squared_paper(window: Axes, limits: Edges) -> Axes:
    """Give a window these limits, a faint grid, and units that are as wide as they are high."""
    window.set(xlim=limits[::2], ylim=limits[1::2], aspect="equal")
    window.set_xticks(np.arange(limits.left, limits.right + 1, 2))
    window.set_yticks(np.arange(limits.bottom, limits.top + 1, 2))
    for axis in (window.xaxis, window.yaxis):
        # Fixing the place of the empty label saves measuring every tick label at each redraw.
        axis.set_label_coords(0, 0)
    window.grid(color=PALE)
    window.set_facecolor("#f7f9fb")
    return window


def bare_window(figure: Figure, limits: Edges) -> Axes:
    """A window that fills the figure, and shows nothing but what is drawn in it."""
    window = figure.add_axes((0, 0, 1, 1), xlim=limits[::2], ylim=limits[1::2])
    window.set_axis_off()
    return window


def project(draw: Movie, window: Axes, n: int, place: Edges) -> None:
    """Draw one frame of anyone's movie. A failure or an endless loop becomes an InputError."""
    if not callable(draw):
        raise InputError(
            f"A movie is a function, not {quoted(draw)}. "
            "Give its name without brackets, as in movie.draw_frame."
        )
    try:
        call_in(window, draw, n, place=place)
    except Mistake as mistake:
        raise InputError(f"{mistake} {mistake.cause or ''}".strip()) from None


def project_copy(copy: PrivateCopy, window: Axes, n: int, place: Edges, limits: Edges) -> None:
    """Wipe a window, and draw a frame of the "movie" in a copy. Each frame starts afresh."""
    # This takes far less time than Axes.clear.
    for mark in [*marks(window), *window.child_axes, *filter(None, [window.get_legend()])]:
        mark.remove()
    window.containers.clear()
    window.set_prop_cycle(None)
    window.set(xlim=limits[::2], ylim=limits[1::2])
    copy.repeat(lambda things: partial(project, things["movie"], window, n, place), [n], [])
    copy.kept_still()  # A single call began afresh, whatever it then changed.


def call_in(window: Axes, draw: Function, *given: object, place: Edges) -> object:
    """Return draw(window, *given, *place), or raise a Mistake that says how it failed."""
    try:
        return attempt(draw, window, *given, *(int(e) if e % 1 == 0 else e for e in place))
    except Mistake as mistake:
        mistake.args = (str(mistake).replace(brief(window), "window"),)
        raise


def marks(window: Axes) -> list[Artist]:
    """Everything that has been drawn in a window."""
    drawn = [*window.lines, *window.patches, *window.collections, *window.texts, *window.images]
    return [*drawn, *window.tables, *window.artists]


def film(
    copy: PrivateCopy, place: Edges, size: tuple[int, int], frames: int, gif: Animation
) -> Iterator[int]:
    """Add the "movie" in a copy to a GIF of so many pixels, yielding each frame's number first."""
    with styled():
        # A power of two divides exactly, so that no pixel is lost to rounding.
        figure = Figure((size[0] / 64, size[1] / 64), dpi=64)
        window = bare_window(figure, place)
    for n in range(frames):
        yield n
        with styled():
            project_copy(copy, window, n, place, place)
            gif.add(pixels(figure), FRAME_SECONDS)
