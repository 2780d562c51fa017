"""Laying a finished figure out again, at another size or with larger type.

Charts stretch to fill the figure, and their type is as large as was asked for, or as will fit.
Drawings, such as cards and boards, keep their shape and grow or shrink with their own lettering.
"""

from collections.abc import Iterable, Iterator
from math import sqrt

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.offsetbox import DrawingArea
from matplotlib.patches import Patch
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox, BboxTransform

from helpers.kit.figures import heading, lettering, margins
from helpers.kit.figures.axes import MarginLabels
from helpers.kit.figures.renderer import renderer_for

SMALLEST_ZOOM = 7 / 13
"""However small the figure, tick labels start from seven points."""


def zoom_for(size: tuple[float, float], usual: tuple[float, float]) -> float:
    """How much larger type and lines should be on a figure of this size than on the usual one.

    >>> zoom_for((20, 10), (10, 5))
    2.0
    """
    across, up = size[0] / usual[0], size[1] / usual[1]
    return max(min(sqrt(across * up), 1.2 * across, 1.2 * up), SMALLEST_ZOOM)


def body_of(figure: Figure) -> Bbox:
    """The part of the figure that is below its heading."""
    return Bbox.from_extents(0, 0, figure.bbox.x1, heading.bottom(figure))


class Layout:
    """Notes where everything is. Then change the figure's size and heading, and call restore()."""

    def __init__(self, figure: Figure) -> None:
        self._figure, self._body = figure, body_of(figure)
        self._places = {ax: margins.place_of(ax).frozen() for ax in figure.axes}
        # Some lettering overlaps on purpose, as a cross does on a tile.
        self._faults = lettering.faults(figure, renderer_for(figure))

    def restore(self, text: float, lines: float) -> float:
        """Refill the figure, type and lines so many times larger. Return what the type got."""
        figure, renderer = self._figure, renderer_for(self._figure)
        charts = [ax for ax in figure.axes if margins.is_chart(ax)]
        body = body_of(figure)
        shrink = float(min(np.divide(body.size, self._body.size)))
        if not charts:
            body = self._body.expanded(shrink, shrink).anchored("C", body)
        stretch, cell = BboxTransform(self._body, body), body.frozen()
        for ax, place in self._places.items():
            margins.move(ax, place.transformed(stretch))
        for ax, place in self._places.items():
            if ax not in charts:
                if charts:
                    ours, other = (
                        Bbox.union(list(map(margins.place_of, charts))),
                        margins.place_of(ax),
                    )
                    cell = beside(cell, ours, other, other)
                    kept = place.expanded(shrink, shrink)
                    margins.move(ax, kept.anchored("C", other))
                scale(ax, shrink, shrink)
        step, gain = text, 1.0
        for _ in range(12 if charts else 0):
            for ax in charts:
                scale(ax, step, lines)
            gain, step, lines = gain * step, 0.9, 1
            margins.fit(charts, cell, renderer, snug=True)
            roomy = margins.is_roomy(charts, cell, renderer)
            if roomy and lettering.faults(figure, renderer) <= self._faults:
                break
        return gain


def scale(ax: Axes, text: float, lines: float) -> None:
    """Multiply the size of the axes' type, and of their lines and markers."""
    scale_parts(parts(ax), text, lines)
    for axis in (ax.xaxis, ax.yaxis):
        tick = axis.get_major_ticks(1)[0]
        axis.labelpad *= text
        axis.set_tick_params(
            labelsize=text * float(tick.label1.get_fontsize()),
            length=text * tick.tick1line.get_markersize(),
            width=lines * tick.tick1line.get_markeredgewidth(),
            pad=text * tick.get_pad(),  # type: ignore[func-returns-value, operator, unused-ignore]
        )


def scale_parts(artists: Iterable[Artist], text: float, lines: float) -> None:
    """The same, for some of the things on them."""
    for artist in artists:
        if isinstance(artist, Text):
            artist.set_fontsize(text * float(artist.get_fontsize()))
            if isinstance(artist, Annotation) and artist.anncoords == "offset points":
                artist.xyann = text * artist.xyann[0], text * artist.xyann[1]
        elif isinstance(artist, MarginLabels):
            artist.size *= text
        elif isinstance(artist, Line2D | Patch | Collection):
            _thicken(artist, lines)
        elif isinstance(artist, DrawingArea):
            artist.width, artist.height = text * artist.width, text * artist.height
            for sample in artist.findobj(Line2D):
                sample.set_data(*(text * np.array(sample.get_data())))


def parts(ax: Axes) -> Iterator[Artist]:
    """Everything drawn on the axes but their ticks, which come and go."""
    for child in ax.get_children():
        if child is ax.xaxis or child is ax.yaxis:
            yield child.label
        elif isinstance(child, Axes):
            yield from parts(child)
        else:
            yield from dict.fromkeys(child.findobj())


def _thicken(artist: Line2D | Patch | Collection, factor: float) -> None:
    if factor != 1:
        artist.set(linewidth=(factor * np.array(artist.get_linewidth())).tolist())
    if isinstance(artist, Line2D):
        artist.set_markersize(factor * artist.get_markersize())
        artist.set_markeredgewidth(factor * artist.get_markeredgewidth())
    elif isinstance(artist, PathCollection):
        artist.set_sizes(factor**2 * artist.get_sizes())


def beside(cell: Bbox, ours: Bbox, other: Bbox, taken: Bbox) -> Bbox:
    """The part of a cell that is on our side of other axes, which with their labels take more."""
    left, bottom, right, top = cell.extents
    if other.x0 >= ours.x1:
        right = min(right, taken.x0)
    elif other.x1 <= ours.x0:
        left = max(left, taken.x1)
    elif other.y0 >= ours.y1:
        top = min(top, taken.y0)
    elif other.y1 <= ours.y0:
        bottom = max(bottom, taken.y1)
    return Bbox.from_extents(left, bottom, right, top)
