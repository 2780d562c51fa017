"""Holding a movie to the rules of the assignment, by looking at the pixels that it draws."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from helpers.checking.calling import Mistake
from helpers.checking.exercise import Verdict
from helpers.display.picture import Margins, Picture, new_picture
from helpers.display.style import RED, styled
from helpers.engine.experiment import Array
from helpers.inputs import InputError
from helpers.movie.movies import Movie, name_of
from helpers.movie.plots import outline
from helpers.movie.rectangles import Edges
from helpers.movie.windows import bare_window, marks, pixels, project, squared_paper

FIELD = Edges(-12, -6, 20, 12)
"""The limits of the window in which movies are tried."""

PIXELS_PER_UNIT = 16
PAPER = "#c9d2c3"
"""A colour that nobody is likely to draw in, so that white marks show too."""

RECTANGLES = {
    "offset": Edges(5, 3, 17, 10),
    "wide": Edges(-10, 2, 18, 5),
    "tall": Edges(8, -4, 11, 10),
    "tiny": Edges(3, 3, 4, 3.75),
    "negative": Edges(-10, -5, -2, -1),
}
SAMPLED_FRAMES = (0, 1, 7, 18, 31, 53, 70, 89, 106, 125, 143, 1000)


@dataclass(frozen=True)
class Shot:
    """One frame, drawn in one rectangle with clipping off."""

    call: str
    place: Edges
    image: Array
    inked: Array
    """Which pixels differ from the blank window's."""
    beyond: bool
    """Whether any mark misses the window altogether."""

    @property
    def strays(self) -> Array:
        """The inked pixels that are more than one pixel outside the rectangle."""
        strays = self.inked.copy()
        strays[region(self.place, margin=1)] = False
        return strays


def review(draw: Movie) -> Verdict:
    """Try a movie in rectangles of every kind, and report the first rule that it breaks."""
    first: dict[int, Shot] = {}
    for kind, place in RECTANGLES.items():
        for n in SAMPLED_FRAMES if not first else SAMPLED_FRAMES[::4]:
            shot = shoot(draw, n, place)
            if shot.strays.any():
                message = (
                    f"{shot.call} leaves marks outside its rectangle.\nLook for a fixed "
                    "coordinate, a size in points, or a shape too near an edge."
                )
                return Verdict("wrong", message, _evidence(shot))
            if shot.beyond:
                raise Mistake(f"{shot.call} draws far outside its rectangle, beyond the window.")
            if not shot.inked.any():
                raise Mistake(f"{shot.call} draws nothing in this {kind} rectangle.")
            first.setdefault(n, shot)

    for n, shot in reversed(first.items()):
        if not np.array_equal(shoot(draw, n, shot.place).image, shot.image):
            raise Mistake(
                f"{shot.call} gave two different pictures.\nWork everything out from n: keep "
                "nothing between calls, and use random numbers only with a fixed seed."
            )
    if all(np.array_equal(shot.image, first[0].image) for shot in first.values()):
        raise Mistake("Every frame is the same. Make something depend on n.")
    _check_scaling(draw)
    praise = "stays inside rectangles of every kind, scales with them, and moves with n."
    return Verdict("correct", f"{name_of(draw)} {praise}")


@styled()
def shoot(draw: Movie, n: int, place: Edges, *, zoom: int = 1) -> Shot:
    """Draw one frame in a fresh window. With zoom, the window shows less, magnified."""
    figure = Figure((FIELD.width / 4 / zoom, FIELD.height / 4 / zoom), 4 * PIXELS_PER_UNIT * zoom)
    figure.set_facecolor(PAPER)
    window = bare_window(figure, Edges(*(edge / zoom for edge in FIELD)))
    call = f"{name_of(draw)}(window, {n}, {', '.join(f'{edge:g}' for edge in place)})"
    before, blank = _state(window), pixels(figure)
    try:
        with _one_window_only(call):
            project(draw, window, n, place)
    except InputError as error:
        raise Mistake(str(error)) from None
    if _state(window) != before:
        raise Mistake(f"{call} changes the window's limits, aspect or axes. They are the caller's.")
    for mark in marks(window):
        mark.set_clip_on(False)
    try:
        image = pixels(figure)
    except (ValueError, TypeError, OverflowError) as error:
        raise Mistake(f"{call} made something that cannot be drawn: {error}") from None
    beyond = any(_misses(mark, window) for mark in marks(window))
    return Shot(call, place, image, (image != blank).any(axis=2), beyond)


def region(place: Edges, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns of a shot that a rectangle covers."""
    left, right = (round((x - FIELD.left) * PIXELS_PER_UNIT) for x in place[::2])
    bottom, top = (round((FIELD.top - y) * PIXELS_PER_UNIT) for y in place[1::2])
    return slice(top - margin, bottom + margin), slice(left - margin, right + margin)


def _check_scaling(draw: Movie) -> None:
    """A rectangle a quarter of the size, seen four times as close, should look the same."""
    place = RECTANGLES["offset"]
    for n in SAMPLED_FRAMES[::4]:
        large = shoot(draw, n, place)
        small = shoot(draw, n, Edges(*(edge / 4 for edge in place)), zoom=4)
        gaps = np.abs(large.image.astype(int) - small.image).max(axis=2)
        if np.count_nonzero(gaps > 40) > 0.01 * large.inked[region(place)].size:
            raise Mistake(
                f"{small.call} is not a small copy of {large.call}.\nIs a size, a line width or a "
                "font size a fixed number? Those of movie.line and movie.words scale by themselves."
            )


@styled()
def _evidence(shot: Shot) -> Picture:
    from scipy.ndimage import binary_dilation

    picture = new_picture(
        "With clipping off, the red marks fall outside the dashed rectangle",
        caption=shot.call,
        alt="A frame of the movie, with every mark outside its rectangle coloured red.",
        margins=Margins(left=0.6, bottom=0.4),
    )
    window = picture.subplots()
    image = np.dstack([shot.image / 255, shot.inked])
    # A stray mark may be one pixel thin, so thicken it until it can be seen.
    image[binary_dilation(shot.strays)] = to_rgba(RED)
    extent = (FIELD.left, FIELD.right, FIELD.bottom, FIELD.top)
    # Pixels differ a little between releases of matplotlib, so the digest is given a name instead.
    window.imshow(image, extent=extent, gid=shot.call, zorder=2)
    squared_paper(window, FIELD).set_xticks(range(-12, 21, 4))
    outline(window, shot.place)
    return picture


def _state(window: Axes) -> tuple[object, ...]:
    limits = window.get_xlim(), window.get_ylim(), window.get_aspect()
    return *limits, window.axison, window.get_position().bounds, len(window.figure.axes)


def _misses(mark: Artist, window: Axes) -> bool:
    """Whether a mark, or any member of a collection, lies wholly off the window."""
    if isinstance(mark, Collection):
        if mark.get_offset_transform().contains_branch(window.transData):
            members = np.reshape(mark.get_offsets(), (-1, 1, 2)).tolist()  # a scatter plot
        elif mark.get_transform().contains_branch(window.transData):
            members = [path.vertices for path in mark.get_paths() if len(path)]
        else:
            return False
        low, high = window.viewLim.min, window.viewLim.max
        return any(((np.max(m, 0) < low) | (np.min(m, 0) > high)).any() for m in members)
    if isinstance(mark, Line2D | Patch | Text) and mark.get_visible():
        extent = mark.get_window_extent()
        return bool(np.isfinite(extent.extents).all() and not extent.overlaps(window.bbox))
    return False


@contextmanager
def _one_window_only(call: str) -> Iterator[None]:
    """Close any figure that the block opens with pyplot, and call that a mistake."""

    def opened() -> set[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return set(pyplot.get_fignums()) if pyplot else set()

    before = opened()
    try:
        yield
    finally:
        for number in (extra := opened() - before):
            sys.modules["matplotlib.pyplot"].close(number)
    if extra:
        raise Mistake(f"{call} opens a window of its own. Draw in the one that it is given.")
