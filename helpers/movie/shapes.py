"""The shapes that scenes are made of, and paint(), which maps them to a rectangle of a window.

Every shape is a filled outline, even a line or a word. So when a scene is mapped to a rectangle,
the line's width and the letters' height are mapped with everything else.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.path import Path
from matplotlib.transforms import Bbox, BboxBase
from numpy.typing import ArrayLike

from helpers.kit.engine.experiment import Array
from helpers.kit.figures.lettering import outline_of
from helpers.kit.inputs import InputError, quoted
from helpers.movie._input import RGBA, corners, edges, finite, length, rgba, sheet
from helpers.movie.rules import Edges

Colour: TypeAlias = str | tuple[float, float, float] | RGBA
_ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)
_CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)


@dataclass(frozen=True, eq=False)
class Shape:
    """Corners, how a pen moves to each, the colour inside and, for lettering, what it says."""

    points: Array
    moves: Array
    colour: RGBA
    text: str = ""


def _filled(outlines: Array, colour: Colour, opacity: float) -> Shape:
    """The array's axes are outline, corner, then x and y."""
    closed = np.concatenate([outlines, outlines[:, :1]], axis=1)
    return Shape(closed.reshape(-1, 2), _pen_moves(*closed.shape[:2]), rgba(colour, opacity))


@lru_cache(maxsize=256)
def _pen_moves(outlines: int, each: int) -> Array:
    one = [Path.MOVETO, *[Path.LINETO] * (each - 2), Path.CLOSEPOLY]
    return np.tile(np.array(one, Path.code_type), outlines)


def polygon(points: ArrayLike, colour: Colour, opacity: float = 1) -> Shape:
    """A filled shape with these corners.

    >>> polygon([(0, 0), (1, 0), (0.5, 1)], "gold").points.max(axis=0).tolist()
    [1.0, 1.0]
    """
    return _filled(corners(points, least=3)[None], colour, opacity)


def box(
    left: float, bottom: float, right: float, top: float, colour: Colour, opacity: float = 1
) -> Shape:
    """A filled rectangle.

    >>> box(0, 0, 1, 0.5, "navy").points.max(axis=0).tolist()
    [1.0, 0.5]
    """
    return polygon([(left, bottom), (right, bottom), (right, top), (left, top)], colour, opacity)


def disc(x: float, y: float, radius: float, colour: Colour, opacity: float = 1) -> Shape:
    """A filled circle.

    >>> disc(0.5, 0.5, 0.25, "red").points.max(axis=0).tolist()
    [0.75, 0.75]
    """
    centre = finite(x, "x"), finite(y, "y")
    return _filled((centre + length(radius, "The radius") * _CIRCLE)[None], colour, opacity)


def discs(centres: ArrayLike, radius: ArrayLike, colour: Colour, opacity: float = 1) -> Shape:
    """Many small circles of one colour, with one radius or a radius each."""
    rims = np.reshape(radius, (-1, 1, 1)) * _CIRCLE[::4]
    return _filled(np.reshape(centres, (-1, 1, 2)) + rims, colour, opacity)


def line(points: ArrayLike, width: float, colour: Colour, opacity: float = 1) -> Shape:
    """A line through these points, with round ends and corners.

    >>> line([(0.25, 0.5), (0.75, 0.5)], 0.5, "black").points.max(axis=0).round(9).tolist()
    [1.0, 0.75]
    """
    path = corners(points, least=2)
    starts, ends = path[:-1, None], path[1:, None]
    step = ends - starts
    # Each segment is half a circle round its end, joined to the other half round its start.
    angles = np.arctan2(step[..., 1], step[..., 0]) + np.pi * np.arange(-4, 5) / 8
    cap = np.stack([np.cos(angles), np.sin(angles)], axis=-1) * length(width, "The width") / 2
    return _filled(np.concatenate([ends + cap, starts - cap], axis=1), colour, opacity)


def words(
    x: float, y: float, text: object, height: float, colour: Colour, opacity: float = 1
) -> Shape:
    """A line of text centred on x and standing on y, with capitals of this height.

    >>> words(0.5, 0.1, 42, 0.05, "white").text
    '42'
    """
    written = " ".join(str(text).split())
    points, moves = outline_of(written, "bold")
    placed = points * length(height, "The height") + (finite(x, "x"), finite(y, "y"))
    return Shape(placed, moves, rgba(colour, opacity), written)


def blob(points: ArrayLike, colour: Colour, opacity: float = 1) -> Shape:
    """A polygon with its corners rounded off. Give a corner twice to keep it pointed."""
    outline = corners(points, least=3)
    for _ in range(3):
        step = np.concatenate([outline[1:], outline[:1]]) - outline
        outline = np.stack([outline + step / 4, outline + 3 * step / 4], axis=1).reshape(-1, 2)
    return _filled(outline[None], colour, opacity)


def star(x: float, y: float, radius: float, colour: Colour, *, turn: float = 0) -> Shape:
    """A plump star with five points, turned anticlockwise by so many degrees."""
    angles = np.radians(90 + turn + 36 * np.arange(10))
    reach = radius * np.tile([1, 0.52], 5)
    return polygon(np.stack([x + reach * np.cos(angles), y + reach * np.sin(angles)], 1), colour)


def glow(x: float, y: float, radius: float, colour: Colour, strength: float) -> list[Shape]:
    """A soft light: faint discs, each inside the last."""
    rings = 1, 0.82, 0.66, 0.52, 0.4, 0.3
    return [disc(x, y, radius * share, colour, strength / 6) for share in rings]


def fade(left: float, bottom: float, right: float, top: float, *colours: str) -> list[Shape]:
    """A rectangle whose colour changes from bottom to top, in thin bands. Colours are "#rrggbb"."""
    bands = 36
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    places = np.linspace(0, len(stops) - 1, bands)
    red, green, blue = (np.interp(places, range(len(stops)), channel) for channel in stops.T)
    heights = np.linspace(bottom, top, bands + 1)
    # The bands overlap, on a solid ground, so that nothing shows through where they meet.
    return [box(left, bottom, right, top, colours[len(colours) // 2])] + [
        box(left, heights[i], right, heights[min(i + 2, bands)], (red[i], green[i], blue[i]))
        for i in range(bands)
    ]


def moved(
    shapes: Iterable[Shape], x: float, y: float, *, turn: float = 0, scale: ArrayLike = 1
) -> list[Shape]:
    """Turn shapes about the origin by so many degrees, scale them, then carry them to (x, y).

    >>> moved([box(0, 0, 1, 1, "red")], 5, 0, scale=(2, 3))[0].points.max(axis=0).tolist()
    [7.0, 3.0]
    """
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    matrix = np.array([[cos, sin], [-sin, cos]]) * np.asarray(scale)
    return [Shape(s.points @ matrix + (x, y), s.moves, s.colour, s.text) for s in shapes]


def paint(
    window: Axes,
    shapes: Iterable[Shape],
    left: float,
    bottom: float,
    right: float,
    top: float,
    *,
    size: tuple[float, float] = (1, 1),
) -> None:
    """Draw shapes in order, with the unit square (or a sheet of this size) filling the rectangle.

    >>> from matplotlib.figure import Figure
    >>> window = Figure().subplots()
    >>> paint(window, [disc(0.5, 0.5, 0.5, "gold")], 2, 1, 6, 3)
    >>> window.collections[0].get_paths()[0].get_extents().extents.tolist()
    [2.0, 1.0, 6.0, 3.0]
    """
    if not isinstance(window, Axes) or window.name != "rectilinear":
        raise InputError(
            f"The window must be matplotlib Axes with x and y coordinates, not {quoted(window)}. "
            "Try figure, window = plt.subplots()."
        )
    place = edges(left, bottom, right, top)
    scale, shift = np.divide((place.width, place.height), sheet(size)), np.array(place[:2])
    # Neighbours share a collection, which draws far faster than a patch each.
    for _, group in groupby(_visible(shapes), lambda shape: not shape.text):
        row = list(group)
        colours = np.array([shape.colour for shape in row])
        moves: list[Any] = [shape.moves for shape in row]
        marks = PolyCollection([], facecolors=colours, edgecolors="none", lw=0, antialiased=True)
        marks.set_verts_and_codes([shape.points * scale + shift for shape in row], moves)
        marks.set_snap(False)
        marks.set_in_layout(False)
        # The digest of a picture takes lettering by name, since its outline depends on the font.
        marks.set_gid(" | ".join(shape.text for shape in row if shape.text) or None)
        # Unlike add_collection, this leaves the window's limits alone.
        window.add_artist(marks).set_clip_box(_VisiblePart(window, place))


def _visible(shapes: Any) -> list[Shape]:
    listed = list(shapes) if isinstance(shapes, Iterable) else [shapes]
    for shape in listed:
        if not isinstance(shape, Shape):
            raise InputError(
                f"A scene is a list of shapes, and {quoted(shape)} is not a shape. "
                "Try [disc(0.5, 0.5, 0.2, 'gold')]."
            )
    return [shape for shape in listed if len(shape.points) and shape.colour[3]]


class _VisiblePart(BboxBase):
    """The pixels of a rectangle that lie in its window, found afresh whenever it is drawn."""

    def __init__(self, window: Axes, place: Edges) -> None:
        super().__init__()
        self._window, self._ends = window, np.reshape(place, (2, 2))

    def get_points(self) -> Array:
        ends = np.sort(self._window.transData.transform(self._ends), axis=0)
        return np.asarray(np.clip(ends, self._window.bbox.min, self._window.bbox.max))

    def frozen(self) -> Bbox:
        return Bbox(self.get_points())
