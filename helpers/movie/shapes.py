"""The shapes that scenes are made of. They are plain values, and know nothing of windows.

Even a line is kept as its filled outline. So when a scene is mapped to a rectangle, the line's
width is mapped with everything else.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.kit.inputs import InputError, quoted
from helpers.movie._input import finite

Points: TypeAlias = NDArray[np.float64]
Colour: TypeAlias = str | tuple[float, float, float] | tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Fill:
    """Outlines filled with one colour. The array's axes are outline, corner, then x and y."""

    outlines: Points
    colour: Colour
    opacity: float = 1.0


@dataclass(frozen=True)
class Words:
    """A line of text, centred on x and standing on y."""

    x: float
    y: float
    text: str
    height: float
    colour: Colour
    opacity: float = 1.0


Shape: TypeAlias = Fill | Words


def polygon(points: ArrayLike, colour: Colour, opacity: float = 1) -> Fill:
    """A filled shape with these corners.

    >>> polygon([(0, 0), (1, 0), (0.5, 1)], "gold").outlines.shape
    (1, 3, 2)
    """
    return Fill(_points(points, least=3)[None], colour, opacity)


def box(
    left: float, bottom: float, right: float, top: float, colour: Colour, opacity: float = 1
) -> Fill:
    """A filled rectangle.

    >>> box(0, 0, 1, 0.5, "navy").outlines.max(axis=1).tolist()
    [[1.0, 0.5]]
    """
    return polygon([(left, bottom), (right, bottom), (right, top), (left, top)], colour, opacity)


def disc(x: float, y: float, radius: float, colour: Colour, opacity: float = 1) -> Fill:
    """A filled circle.

    >>> disc(0.5, 0.5, 0.25, "red").outlines.max(axis=1).tolist()
    [[0.75, 0.75]]
    """
    centre = finite(x, "x"), finite(y, "y")
    return Fill((centre + _size(radius, "The radius") * _CIRCLE)[None], colour, opacity)


def discs(centres: ArrayLike, radius: ArrayLike, colour: Colour, opacity: float = 1) -> Fill:
    """Many small circles of one colour, with one radius or a radius each."""
    rims = np.reshape(radius, (-1, 1, 1)) * _CIRCLE[::4]
    return Fill(np.reshape(centres, (-1, 1, 2)) + rims, colour, opacity)


def line(points: ArrayLike, width: float, colour: Colour, opacity: float = 1) -> Fill:
    """A line through these points, with round ends and corners.

    >>> line([(0.25, 0.5), (0.75, 0.5)], 0.5, "black").outlines.max(axis=1).round(9).tolist()
    [[1.0, 0.75]]
    """
    path = _points(points, least=2)
    starts, ends = path[:-1, None], path[1:, None]
    step = ends - starts
    # Each segment is half a circle round its end, joined to the other half round its start.
    angles = np.arctan2(step[..., 1], step[..., 0]) + np.pi * np.arange(-4, 5) / 8
    cap = np.stack([np.cos(angles), np.sin(angles)], axis=-1) * _size(width, "The width") / 2
    return Fill(np.concatenate([ends + cap, starts - cap], axis=1), colour, opacity)


def words(
    x: float, y: float, text: object, height: float, colour: Colour, opacity: float = 1
) -> Words:
    """A line of text centred on x and standing on y, with capitals of this height.

    >>> words(0.5, 0.1, 42, 0.05, "white").text
    '42'
    """
    written = " ".join(str(text).split())
    tall = _size(height, "The height")
    return Words(finite(x, "x"), finite(y, "y"), written, tall, colour, opacity)


def blob(points: ArrayLike, colour: Colour, opacity: float = 1) -> Fill:
    """A polygon with its corners rounded off. Give a corner twice to keep it pointed."""
    outline = _points(points, least=3)
    for _ in range(3):
        step = np.concatenate([outline[1:], outline[:1]]) - outline
        outline = np.stack([outline + step / 4, outline + 3 * step / 4], axis=1).reshape(-1, 2)
    return Fill(outline[None], colour, opacity)


def star(x: float, y: float, radius: float, colour: Colour, *, turn: float = 0) -> Fill:
    """A plump star with five points, turned anticlockwise by so many degrees."""
    angles = np.radians(90 + turn + 36 * np.arange(10))
    reach = radius * np.tile([1, 0.52], 5)
    return polygon(np.stack([x + reach * np.cos(angles), y + reach * np.sin(angles)], 1), colour)


def glow(x: float, y: float, radius: float, colour: Colour, strength: float) -> list[Fill]:
    """A soft light: faint discs, each inside the last."""
    return [disc(x, y, radius * share, colour, strength / 6) for share in _GLOW_RINGS]


def fade(left: float, bottom: float, right: float, top: float, *colours: str) -> list[Fill]:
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
    fills: Iterable[Fill], x: float, y: float, *, turn: float = 0, scale: ArrayLike = 1
) -> list[Fill]:
    """Turn fills about the origin by so many degrees, scale them, then carry them to (x, y).

    >>> moved([box(0, 0, 1, 1, "red")], 5, 0, scale=(2, 3))[0].outlines.max(axis=1).tolist()
    [[7.0, 3.0]]
    """
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    matrix = np.array([[cos, sin], [-sin, cos]]) * np.asarray(scale)
    return [Fill(f.outlines @ matrix + (x, y), f.colour, f.opacity) for f in fills]


def _points(points: ArrayLike, *, least: int) -> Points:
    try:
        array = np.array(points, float)
    except (TypeError, ValueError, OverflowError):
        array = np.empty(0)
    if array.shape[1:] != (2,) or len(array) < least or not np.isfinite(array).all():
        raise InputError(
            f"This shape needs at least {least} points, each a pair of finite numbers, "
            f"not {quoted(points)}. Try [(0, 0), (1, 0), (0.5, 1)]."
        )
    return array


def _size(value: object, name: str) -> float:
    size = finite(value, name, "Try 0.1.")
    if size < 0:
        raise InputError(f"{name} cannot be negative, as {size:g} is. Try 0.1.")
    return size


_ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)
_CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_GLOW_RINGS = (1, 0.82, 0.66, 0.52, 0.4, 0.3)
