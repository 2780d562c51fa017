"""Drawing a board in its tray, with a page of notes beside it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from helpers.boggle.rules import Board, Path
from helpers.kit.engine.experiment import Array
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Picture, new_picture
from helpers.kit.figures.style import INK

TRAY, IVORY, GOLD, MINT, ROSE = "#16466b", "#fbf7ec", "#ffd25e", "#9fe0c3", "#f7b9a1"
HEIGHT = 4.7
SIDE = 3.75
"""The inches that a board may fill, each way."""
NOTES_WIDTH = 5.65

_RIM = 0.12
_ARROW = np.array([-0.2 + 0.045j, 0.03 + 0.045j, 0.03 + 0.12j, 0.21])


def board_and_notes(
    title: str, *, caption: str, alt: str, easel: Easel | None = None, **numbers: Any
) -> tuple[Picture, Axes, Axes]:
    """A picture with axes for a board, and axes for notes that count inches from their top left."""
    picture = (easel or Easel()).blank(_layout)
    picture.describe(title, caption=caption, alt=alt, **numbers)
    tray, notes = picture.axes
    return picture, tray, notes


def _layout() -> Picture:
    picture = new_picture("", alt="", size=(10, HEIGHT))
    picture.add_axes((0.015, 0.1 / HEIGHT, SIDE / 10, SIDE / HEIGHT))
    notes = picture.add_axes((0.42, 0.1 / HEIGHT, NOTES_WIDTH / 10, SIDE / HEIGHT))
    notes.set(xlim=(0, NOTES_WIDTH), ylim=(SIDE, 0))
    notes.set_axis_off()
    return picture


def draw_board(
    ax: Axes, board: Board, path: Path = (), *, colour: str = GOLD, crossed: Sequence[int] = ()
) -> None:
    """Draw a board on square axes, with arrows along a path, and crosses on cells."""
    height, width = board.shape
    reach = max(height, width, 3) / 2 + _RIM
    middle = complex(width - 1, height - 1) / 2
    ax.set(xlim=(middle.real - reach, middle.real + reach))
    ax.set(ylim=(middle.imag + reach, middle.imag - reach))
    ax.set_axis_off()
    tile_points = ax.bbox.width / ax.figure.dpi * 72 / (2 * reach)
    # Points are complex numbers here, so that multiplying turns an arrow.
    centres = np.array([complex(x, y) for y in range(height) for x in range(width)])

    fills = [
        ROSE if cell in crossed else colour if cell in path else IVORY
        for cell in range(len(centres))
    ]
    _fill(ax, [middle + _rounded(width + 2 * _RIM, height + 2 * _RIM, 0.22)], [TRAY])
    _fill(ax, list(centres[:, None] + _rounded(0.86, 0.86, 0.15)), fills)
    for centre, tile in zip(centres, board.tiles, strict=True):
        size = tile_points * (0.44 if len(tile) == 1 else 0.34)
        _write(ax, centre + 0.03j, tile.title(), size)

    if len(path) > 1:
        starts, ends = centres[list(path[:-1])], centres[list(path[1:])]
        outline = np.append(_ARROW, _ARROW[-2::-1].conj())
        turns = (ends - starts) / abs(ends - starts)
        # Diagonal arrows are longer, so that two can cross without hiding their heads.
        stretch = 0.4 * (abs(ends - starts)[:, None] - 1) * np.sign(outline.real)
        arrows = (starts + ends)[:, None] / 2 + turns[:, None] * (outline + stretch)
        _fill(ax, list(arrows), [INK], edge=tile_points / 60)
    if path:
        # A ring marks the first tile, which no arrow points to.
        ring = centres[path[0]] + 0.34 * np.exp(np.linspace(0, 2j * np.pi, 41))
        ax.plot(ring.real, ring.imag, color=INK, lw=tile_points / 35, zorder=1.5)
    for cell in crossed:
        _write(ax, centres[cell] + 0.29 - 0.27j, "✗", tile_points * 0.25)


def _write(ax: Axes, at: complex, text: str, size: float) -> None:
    ax.text(at.real, at.imag, text, size=size, weight="bold", ha="center", va="center")


def _fill(ax: Axes, outlines: list[Array], colours: list[str], edge: float = 0) -> None:
    shapes = [np.column_stack([outline.real, outline.imag]) for outline in outlines]
    polygons = PolyCollection(shapes, facecolors=colours, edgecolors="white", linewidths=edge)
    polygons.set(zorder=2 if edge else 1, clip_on=False)
    ax.add_collection(polygons, autolim=False)


def _rounded(width: float, height: float, radius: float) -> Array:
    """The outline of a rectangle with round corners, centred on zero."""
    x, y = width / 2 - radius, height / 2 - radius
    corners = np.array([x + y * 1j, -x + y * 1j, -x - y * 1j, x - y * 1j])
    angles = (np.arange(4)[:, None] + np.linspace(0, 1, 7)) * np.pi / 2
    return np.ravel(corners[:, None] + radius * np.exp(1j * angles))
