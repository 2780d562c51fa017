"""Mapping a scene's shapes to a rectangle of a window."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Bbox, BboxBase

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted
from helpers.movie._input import edges, finite
from helpers.movie.rules import Edges
from helpers.movie.shapes import Fill, Points, Shape, Words

_FONT = FontProperties(family=["DejaVu Sans"], style="normal", weight="bold", stretch="normal")
_CAPITAL_HEIGHT = 0.729 * TextToPath.FONT_SCALE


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
    >>> from helpers.movie.shapes import disc
    >>> window = Figure().subplots()
    >>> paint(window, [disc(0.5, 0.5, 0.5, "gold")], 2, 1, 6, 3)
    >>> window.collections[0].get_paths()[0].get_extents().extents.tolist()
    [2.0, 1.0, 6.0, 3.0]
    """
    check_window(window)
    place = edges(left, bottom, right, top)
    across, up = _sheet(size)
    scale = np.array([place.width / across, place.height / up])
    # Shapes of one kind in a row share a collection, which draws far faster than a patch each.
    # All are made before any is added, so that a refusal leaves the window as it was.
    rows = [list(row) for _, row in groupby(_checked(shapes), type)]
    for collection in [_collection(row, scale, np.array(place[:2])) for row in rows]:
        # Unlike add_collection, this leaves the window's limits alone.
        window.add_artist(collection)
        collection.set_clip_box(_VisiblePart(window, place))
        collection.set_in_layout(False)


def check_window(window: object) -> None:
    """Refuse anything but ordinary matplotlib axes."""
    if not isinstance(window, Axes) or window.name != "rectilinear":
        raise InputError(
            f"The window must be matplotlib Axes with x and y coordinates, not {quoted(window)}. "
            "Try figure, window = plt.subplots()."
        )


class _VisiblePart(BboxBase):
    """The pixels of a rectangle that lie in its window, found afresh whenever it is drawn."""

    def __init__(self, window: Axes, place: Edges) -> None:
        super().__init__()
        self._window, self._corners = window, np.reshape(place, (2, 2))

    def get_points(self) -> Points:
        corners = np.sort(self._window.transData.transform(self._corners), axis=0)
        return np.asarray(np.clip(corners, self._window.bbox.min, self._window.bbox.max))

    def frozen(self) -> Bbox:
        return Bbox(self.get_points())


def _collection(shapes: list[Shape], scale: Points, shift: Points) -> PolyCollection:
    colours = [_colour(shape) for shape in shapes]
    collection = PolyCollection([], facecolors=colours, edgecolors="none", lw=0, antialiased=True)
    collection.set_snap(False)
    corners, moves = zip(*map(_outline, shapes), strict=True)
    collection.set_verts_and_codes([points * scale + shift for points in corners], moves)
    # The digest of a picture takes lettering by name, since its outline depends on the font.
    collection.set_gid(" | ".join(s.text for s in shapes if isinstance(s, Words)) or None)
    return collection


def _outline(shape: Shape) -> tuple[Points, Array]:
    """A shape's corners on the sheet, and how the pen moves to each."""
    if isinstance(shape, Words):
        points, moves = _letters(shape.text)
        return points * shape.height + (shape.x, shape.y), moves
    closed = np.concatenate([shape.outlines, shape.outlines[:, :1]], axis=1)
    return closed.reshape(-1, 2), _pen_moves(*closed.shape[:2])


@lru_cache(maxsize=256)
def _pen_moves(outlines: int, corners: int) -> Array:
    one = [Path.MOVETO, *[Path.LINETO] * (corners - 2), Path.CLOSEPOLY]
    return np.tile(np.array(one, Path.code_type), outlines)


@lru_cache(maxsize=128)
def _letters(text: str) -> tuple[Points, Array]:
    """The outline of some text, centred on x = 0, with capitals one unit high."""
    corners, codes = TextToPath().get_text_path(_FONT, text, ismath=False)
    points, moves = np.reshape(corners, (-1, 2)) / _CAPITAL_HEIGHT, np.array(codes, Path.code_type)
    inked = points[moves != Path.CLOSEPOLY, 0]
    middle = (inked.min() + inked.max()) / 2 if len(inked) else 0
    return points - (middle, 0), moves


def _colour(shape: Shape) -> tuple[float, float, float, float]:
    try:
        red, green, blue, alpha = to_rgba(shape.colour)
    except (TypeError, ValueError):
        example = "Try 'gold', '#0072b2' or (1, 0.5, 0)."
        raise InputError(f"{quoted(shape.colour)} is not a colour. {example}") from None
    return red, green, blue, alpha * min(max(finite(shape.opacity, "The opacity"), 0), 1)


def _checked(shapes: object) -> list[Shape]:
    listed: list[Any] = list(shapes) if isinstance(shapes, Iterable) else [shapes]
    for shape in listed:
        if not isinstance(shape, Fill | Words):
            raise InputError(
                f"A scene is a list of shapes, and {quoted(shape)} is not a shape. "
                "Try [disc(0.5, 0.5, 0.2, 'gold')]."
            )
    return [s for s in listed if (s.text if isinstance(s, Words) else s.outlines.size)]


def _sheet(size: tuple[float, float]) -> tuple[float, float]:
    try:
        across, up = size
        return edges(0, 0, across, up)[2:]
    except (TypeError, ValueError):
        raise InputError(
            f"size must be a positive width and height, not {quoted(size)}. Try (16, 9)."
        ) from None
