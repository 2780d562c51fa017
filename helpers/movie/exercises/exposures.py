"""Drawing a student's picture in a test window with clipping off, and comparing the pixels."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from numpy.typing import ArrayLike

from helpers.kit.checking.calls import Function, Mistake, brief
from helpers.kit.checking.console import kept_figures
from helpers.kit.engine.experiment import Array
from helpers.kit.figures.renderer import pixels
from helpers.kit.figures.style import styled
from helpers.movie.rules import Edges
from helpers.movie.windows import bare_window, call_in, marks, name_of

FIELD = Edges(-12, -6, 20, 12)
"""The limits of the window in which movies are tried."""

PIXELS_PER_UNIT = 16
PAPER = (201, 210, 195)
"""A colour that nobody is likely to draw in, so that white marks show too."""

RECTANGLES = {
    "offset": Edges(5, 3, 17, 10),
    "wide": Edges(-10, 2, 18, 5),
    "tall": Edges(8, -4, 11, 10),
    "tiny": Edges(3, 3, 4, 3.75),
    "negative": Edges(-10, -5, -2, -1),
}
USUAL = RECTANGLES["offset"]


@dataclass(frozen=True)
class Exposure:
    """One picture, drawn in one rectangle with clipping off."""

    call: str
    place: Edges
    image: Array
    inked: Array
    """Which pixels differ from the blank window's."""
    boxes: Array
    """A row of edges for each mark, in the window's coordinates."""
    marks: list[Artist]
    returned: object

    @property
    def strays(self) -> Array:
        """The inked pixels that are more than one pixel outside the rectangle."""
        strays = self.inked.copy()
        strays[region(self.place, margin=1)] = False
        return strays

    @property
    def escapes(self) -> bool:
        """Whether anything is drawn outside the rectangle, be it in the window or beyond it."""
        corners = self.boxes.reshape(-1, 2).round(6)
        return bool(self.strays.any() or ((corners < FIELD[:2]) | (corners > FIELD[2:])).any())

    def places(self, zoom: int = 1, shift: int = 0) -> set[tuple[float, ...]]:
        """The boxes, zoomed or moved, and rounded so that they can be compared."""
        return set(map(tuple, np.round(self.boxes * zoom + shift + 1e-7, 4)))


@styled()
def shoot(
    draw: Function, given: Sequence[object], place: Edges, *, zoom: int = 1, hairline: bool = False
) -> Exposure:
    """Call draw(window, *given, *place) in a fresh window.

    With zoom, the rectangle is so many times smaller and is seen so many times closer. With
    hairline, whatever is measured in points is then made as thin as can be.
    """
    figure = Figure((FIELD.width / 4 / zoom, FIELD.height / 4 / zoom), 4 * PIXELS_PER_UNIT * zoom)
    figure.set_facecolor(f"#{bytes(PAPER).hex()}")
    window = bare_window(figure, Edges(*(edge / zoom for edge in FIELD)))
    asked = Edges(*(edge / zoom for edge in place))
    arguments = ", ".join(["window", *map(brief, given), *(f"{edge:g}" for edge in asked)])
    call, before = f"{name_of(draw)}({arguments})", _state(window)
    with kept_figures() as opened:
        returned = call_in(window, draw, *deepcopy(given), place=asked)
    if opened:
        cause = "It draws with plt, which makes a new window. Draw in the one that it is given."
        raise Mistake(f"{call} opens a window of its own.", cause)
    if _state(window) != before:
        cause = "It sets the window up, which is the caller's job. Only draw in it."
        raise Mistake(f"{call} changes the window's limits, aspect or axes.", cause)
    drawn = marks(window)
    for mark in drawn:
        mark.set_clip_on(False)
        if hairline:
            _make_hairline(mark, 1 / zoom)
    try:
        image = np.asarray(pixels(figure))
    except (ValueError, TypeError, OverflowError) as error:
        raise Mistake(f"{call} made something that cannot be drawn: {error}") from None
    inked = _in_any_channel(image != np.array(PAPER, np.uint8))
    boxes = np.array([_box(mark, window) for mark in drawn if mark.get_visible()]).reshape(-1, 4)
    return Exposure(call, place, image, inked, boxes[np.isfinite(boxes).all(1)], drawn, returned)


def region(place: Edges, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns of an exposure that a rectangle covers."""
    left, right = (round((x - FIELD.left) * PIXELS_PER_UNIT) for x in place[::2])
    bottom, top = (round((FIELD.top - y) * PIXELS_PER_UNIT) for y in place[1::2])
    return slice(top - margin, bottom + margin), slice(left - margin, right + margin)


def differences(one: Array, other: Array, shades: int = 40) -> int:
    """How many pixels of two images differ by more than so many shades."""
    return int(np.count_nonzero(_in_any_channel(np.abs(one.astype(np.int16) - other) > shades)))


def scales(draw: Function, given: Sequence[object], place: Edges, hairline: bool = False) -> bool:
    """Whether a rectangle a quarter of the size, seen four times as close, looks the same."""
    large, small = (shoot(draw, given, place, zoom=zoom, hairline=hairline) for zoom in (1, 4))
    return differences(large.image, small.image) <= 0.01 * large.inked[region(place)].size


def _in_any_channel(flags: Array) -> Array:
    either: Array = flags[..., 0] | flags[..., 1] | flags[..., 2]  # any(axis=2) is far slower.
    return either


def _state(window: Axes) -> tuple[object, ...]:
    limits = window.get_xlim(), window.get_ylim(), window.get_aspect()
    return *limits, window.axison, window.get_position().bounds, len(window.figure.axes)


def _box(mark: Artist, window: Axes) -> ArrayLike:
    """The edges of a mark. Lettering and dots count as the points that they stand on."""
    data = window.transData
    if isinstance(mark, Collection):
        return mark.get_datalim(data).extents
    if isinstance(mark, Text):
        return np.tile((mark.get_transform() - data).transform(mark.get_unitless_position()), 2)
    return mark.get_window_extent().transformed(data.inverted()).extents


def _make_hairline(mark: Artist, points: float) -> None:
    """Shrink a mark's sizes in points to almost nothing, but leave it where it is."""
    if isinstance(mark, Line2D):
        mark.set(linewidth=points, markersize=points, markeredgewidth=0)
    elif isinstance(mark, Text):
        mark.set_fontsize(max(2 * points, 1))
    elif isinstance(mark, PathCollection):
        mark.set(sizes=[points**2], linewidth=0)
    elif isinstance(mark, Patch | Collection):
        mark.set_linewidth(0)
