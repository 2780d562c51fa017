"""Laying a finished figure out again, at another size, with larger type, or on someone's axes.

Charts stretch to fill the figure, and their type is as large as was asked for, or as will fit.
Drawings, such as cards and boards, keep their shape and grow or shrink with their own lettering.
"""

from collections.abc import Callable, Iterable, Iterator
from math import sqrt

import matplotlib as mpl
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

from helpers.kit.figures import lettering, margins
from helpers.kit.figures.axes import LABEL_SIZE, MarginLabels
from helpers.kit.figures.look import Look, take_colour_out
from helpers.kit.figures.renderer import renderer_for
from helpers.kit.figures.style import LOCK, styled
from helpers.kit.inputs import InputError, quoted

SMALLEST_ZOOM = 7 / 13
"""However small the figure, tick labels start from seven points."""


def zoom_for(size: tuple[float, float], usual: tuple[float, float]) -> float:
    """How much larger type and lines should be on a figure of this size than on the usual one.

    >>> zoom_for((20, 10), (10, 5))
    2.0
    """
    across, up = size[0] / usual[0], size[1] / usual[1]
    return max(min(sqrt(across * up), 1.2 * across, 1.2 * up), SMALLEST_ZOOM)


def refit(figure: Figure, resize: Callable[[], object], text: float, lines: float) -> float:
    """Call resize(), then refill the figure with type and lines that are so many times larger.

    The type gets less if that would overlap, so give what it got.
    """
    was, places = _body(figure), {ax: margins.place_of(ax).frozen() for ax in figure.axes}
    # Some lettering overlaps on purpose, as a cross does on a tile.
    faults = lettering.faults(figure, renderer_for(figure))
    resize()
    cell, renderer = _body(figure), renderer_for(figure)
    charts = [ax for ax in figure.axes if margins.is_chart(ax)]
    shrink = float(min(np.divide(cell.size, was.size)))
    body = cell if charts else was.expanded(shrink, shrink).anchored("C", cell)
    stretched = {ax: place.transformed(BboxTransform(was, body)) for ax, place in places.items()}
    for ax, place in stretched.items():
        if ax in charts:
            margins.move(ax, place)
            continue
        margins.move(ax, places[ax].expanded(shrink, shrink).anchored("C", place))
        _scale(ax, shrink, shrink)
        if charts:
            cell = _beside(cell, Bbox.union([stretched[chart] for chart in charts]), place, place)
    step, gain = text, 1.0
    for _ in range(12 if charts else 0):
        for ax in charts:
            _scale(ax, step, lines)
        gain, step, lines = gain * step, 0.9, 1
        margins.fit(charts, cell, renderer, snug=True)
        roomy = margins.is_roomy(charts, cell, renderer)
        if roomy and lettering.faults(figure, renderer) <= faults:
            break
    return gain


def _body(figure: Figure) -> Bbox:
    """The part of the figure that is below its heading."""
    texts = lettering.written(lettering.heading(figure))
    bottoms = (text.get_window_extent(renderer_for(figure)).y0 for text in texts)
    return Bbox.from_extents(0, 0, figure.bbox.x1, min(bottoms, default=figure.bbox.y1))


def draw_as_guest(ax: object, draw: Callable[[], object], title: str, look: Look) -> Axes:
    """Call draw(), then suit what it drew to someone's own figure, which keeps its type."""
    if not isinstance(ax, Axes):
        raise InputError(
            f"ax must be one pair of matplotlib axes, not {quoted(ax)}. "
            "Try figure, ax = plt.subplots(), or axes[0] if there are several."
        )
    if look.size:
        raise InputError("With ax=, the size is your figure's. Try plt.subplots(figsize=(6, 4)).")
    with LOCK:
        theirs, text_scale = set(_parts(ax)), look.text_scale or 1
        zoom = mpl.rcParams["font.size"] / LABEL_SIZE
        axes = ax.xaxis, ax.yaxis
        ticks = {axis: axis.get_major_ticks(1)[0].label1.get_fontsize() for axis in axes}
        with styled():
            draw()
        for axis, size in ticks.items():
            axis.label.set_fontsize(text_scale * mpl.rcParams["font.size"])
            axis.reset_ticks()  # Any that were made just now have the workbook's style.
            axis.set_tick_params(labelsize=text_scale * float(size))
        if look.title is not None or not ax.get_title():
            ax.set_title(title if look.title is None else look.title, parse_math=False)
            ax.title.set_fontsize(text_scale * float(ax.title.get_fontsize()))
        ours = [part for part in _parts(ax) if part not in theirs]
        _scale_parts(ours, zoom * text_scale, zoom)
        if look.grey:
            take_colour_out(ours, zoom)
        figure = ax.figure.figure
        if figure.get_layout_engine():
            margins.tidy(ax, renderer_for(figure))
        else:
            margins.fit([ax], _cell(ax), renderer_for(figure), snug=False)
    return ax


def _cell(ax: Axes) -> Bbox:
    """The room that is the axes' own: out to the figure's edge, or to a neighbour's lettering."""
    cell, renderer = ax.figure.bbox.frozen(), renderer_for(ax.figure.figure)
    for other in ax.figure.axes:
        in_line = np.less(other.bbox.min, ax.bbox.max) & np.less(ax.bbox.min, other.bbox.max)
        if in_line.any() and not other.bbox.overlaps(ax.bbox):
            taken = other.get_tightbbox(renderer) or other.bbox
            cell = _beside(cell, ax.bbox, other.bbox, taken)
    return cell


def _scale(ax: Axes, text: float, lines: float) -> None:
    """Multiply the size of the axes' type, and of their lines and markers."""
    _scale_parts(_parts(ax), text, lines)
    for axis in (ax.xaxis, ax.yaxis):
        tick = axis.get_major_ticks(1)[0]
        axis.labelpad *= text
        axis.set_tick_params(
            labelsize=text * float(tick.label1.get_fontsize()),
            length=text * tick.tick1line.get_markersize(),
            width=lines * tick.tick1line.get_markeredgewidth(),
            pad=text * tick.get_pad(),  # type: ignore[func-returns-value, operator, unused-ignore]
        )


def _scale_parts(artists: Iterable[Artist], text: float, lines: float) -> None:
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


def _parts(ax: Axes) -> Iterator[Artist]:
    """Everything drawn on the axes but their ticks, which come and go."""
    for child in ax.get_children():
        if child is ax.xaxis or child is ax.yaxis:
            yield child.label
        elif isinstance(child, Axes):
            yield from _parts(child)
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


def _beside(cell: Bbox, ours: Bbox, other: Bbox, taken: Bbox) -> Bbox:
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
