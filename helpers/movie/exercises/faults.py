"""Finding out why a picture breaks a rule, by drawing it again with one thing changed."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from helpers.kit.checking.calls import Function
from helpers.movie.exercises.exposures import USUAL, Exposure, differences, scales, shoot
from helpers.movie.rules import FRAMES, Edges
from helpers.movie.shapes import Fill, Words

UNMAPPED = "It draws the same thing whatever the rectangle. Nothing is mapped to the four edges."
FIXED_PLACE = "A shape is at a fixed place, which is the same whatever the rectangle."
UNSHIFTED = (
    "The picture does not move with its rectangle. Is every x measured from left and every y from "
    "bottom? The width is not right, and the height is not top."
)
MAPPED_TWICE = (
    "A shape is given the rectangle's edges, and is then mapped to the rectangle as well. In the "
    "unit square, the edges are 0 and 1."
)
FIXED_DISTANCE = "A distance or a radius is a fixed number, not a share of the rectangle."
ONE_SIDE = "It fits some proportions only. Is a size taken from the width but used upwards too?"
NO_WRAP = f"Its first {FRAMES} frames fit, but it does not wrap round to its start after them."
DRIFTS = "Frame 0 fits, but something crosses an edge as n grows. All of a shape must stay inside."
OVERHANG = (
    "A shape reaches beyond the unit square. Its numbers are shares from 0 to 1, and a disc or a "
    "line of words needs room round its centre."
)
UNPAINTED = "It returns its shapes. Hand them to movie.paint, which draws them."
RANDOM = "It uses fresh random numbers at each call. Choose them once, or with a fixed seed."
REMEMBERS = "It depends on more than its arguments. Does a variable change at each call?"

# matplotlib measures these in points, which no mapping to a rectangle touches.
COLOR = (
    "color= draws an edge round a shape as well as filling it, and that edge does not scale. "
    "facecolor= only fills."
)
EDGE = "A shape has an edge, whose width is in points and does not scale. movie.line does scale."
LINE = "window.plot measures lines and markers in points, which do not scale. Use filled shapes."
DOTS = "window.scatter measures its dots in points, which do not scale. Use filled shapes."
TEXT = "window.text measures letters in points, which do not scale. Those of movie.words do."


def why_outside(draw: Function, given: Sequence[object], place: Edges) -> str | None:
    """The cause of marks outside a rectangle."""
    thin = partial(shoot, draw, hairline=True)
    shot = thin(given, place)
    if differences(shot.image, thin(given, place).image, 0):
        return why_unsteady(draw, given, place)  # No comparison of two drawings can be trusted.
    elsewhere = thin(given, Edges(-7.5, -3.5, 1.5, 1.25))
    if _places(shot) & _places(elsewhere):
        return UNMAPPED if _places(shot) == _places(elsewhere) else FIXED_PLACE
    if any(np.allclose(box[-2:], place.part(*place)[2:]) for box in _places(shot)):
        return MAPPED_TWICE
    if _places(shot, shift=1) != _places(thin(given, Edges(*(edge + 1 for edge in place)))):
        return UNSHIFTED
    if not shot.escapes:
        return fixed_sizes(draw, given, place)
    if _places(shot) != _places(thin(given, place, zoom=4), zoom=4):
        return FIXED_DISTANCE
    if not thin(given, USUAL).escapes:
        return ONE_SIDE
    match given:
        case [int(n)] if n and not thin([0], place).escapes:
            return NO_WRAP if n >= FRAMES else DRIFTS
    return OVERHANG


def why_unscaled(draw: Function, given: Sequence[object], place: Edges) -> str | None:
    """The cause of a small picture that is not a copy of the large one."""
    if scales(draw, given, place, hairline=True):
        return fixed_sizes(draw, given, place)
    large, small = (shoot(draw, given, place, zoom=zoom, hairline=True) for zoom in (1, 4))
    return FIXED_PLACE if _places(large) & _places(small) else FIXED_DISTANCE


def why_unsteady(draw: Function, given: Sequence[object], place: Edges) -> str:
    """The cause of two different pictures from the same call."""

    def seeded() -> Exposure:
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 (it is the student's generator that must be fixed)
        return shoot(draw, given, place)

    images = [seeded().image for _ in range(3)]
    steady = all(np.array_equal(image, images[0]) for image in images)
    if steady and not np.array_equal(shoot(draw, given, place).image, images[0]):
        return RANDOM
    return REMEMBERS


def why_blank(shot: Exposure) -> str | None:
    """The cause of an empty rectangle."""
    things = shot.returned if isinstance(shot.returned, list | tuple) else [shot.returned]
    if any(isinstance(thing, Fill | Words) for thing in things):
        return UNPAINTED
    return None if shot.marks else "It adds nothing to the window. Making a shape does not draw it."


def fixed_sizes(draw: Function, given: Sequence[object], place: Edges) -> str | None:
    """Name the sizes in points that are the same in a large and a small copy of a picture."""
    large, small = (list(map(_size, shoot(draw, given, place, zoom=z).marks)) for z in (1, 4))
    return " ".join(dict.fromkeys(size[0] for size in large if size and size in small)) or None


def _size(mark: Any) -> tuple[str, float] | None:
    """The sentence for a mark that has a size in points, and that size."""
    if isinstance(mark, Line2D):
        has_marker = mark.get_marker() not in ("None", "none", "", " ")
        return LINE, mark.get_markersize() if has_marker else mark.get_linewidth()
    if isinstance(mark, Text):
        return TEXT, float(mark.get_fontsize())
    if isinstance(mark, PathCollection):
        return DOTS, float(np.max(mark.get_sizes(), initial=0))
    if isinstance(mark, Patch | Collection):
        edge, face = to_rgba_array(mark.get_edgecolor()), to_rgba_array(mark.get_facecolor())
        width = float(np.max(mark.get_linewidth(), initial=0))
        if width and edge[:, 3].any():
            return COLOR if np.array_equal(edge, face) else EDGE, width
    return None


def _places(shot: Exposure, zoom: int = 1, shift: int = 0) -> set[tuple[float, ...]]:
    """The box round each mark, or a text's anchor, in window coordinates, zoomed or moved."""
    boxes: list[Any] = []
    for mark in shot.marks:
        assert mark.axes
        data = mark.axes.transData
        if isinstance(mark, Collection):
            boxes.append(mark.get_datalim(data).extents)
        elif isinstance(mark, Text):
            boxes.append((mark.get_transform() - data).transform(mark.get_position()))
        else:
            boxes.append(mark.get_window_extent().transformed(data.inverted()).extents)
    return {
        tuple(np.round(box * zoom + shift + 1e-7, 4)) for box in boxes if np.isfinite(box).all()
    }
