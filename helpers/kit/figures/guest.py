"""Drawing on axes in someone's own figure, whose type and other contents are left alone."""

from collections.abc import Callable

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from helpers.kit.figures import layout, margins
from helpers.kit.figures.axes import LABEL_SIZE
from helpers.kit.figures.grey import grey_artists
from helpers.kit.figures.look import Look
from helpers.kit.figures.renderer import renderer_for
from helpers.kit.figures.style import LOCK, styled
from helpers.kit.inputs import InputError, quoted


def draw_as_guest(ax: object, draw: Callable[[], object], title: str, look: Look) -> Axes:
    """Call draw(), then suit what it drew to the figure round it."""
    if not isinstance(ax, Axes):
        raise InputError(
            f"ax must be one pair of matplotlib axes, not {quoted(ax)}. "
            "Try figure, ax = plt.subplots(), or axes[0] if there are several."
        )
    if look.size:
        raise InputError("With ax=, the size is your figure's. Try plt.subplots(figsize=(6, 4)).")
    with LOCK:
        theirs, text_scale = set(layout.parts(ax)), look.text_scale or 1
        zoom = mpl.rcParams["font.size"] / LABEL_SIZE
        ticks = {
            axis: axis.get_major_ticks(1)[0].label1.get_fontsize() for axis in (ax.xaxis, ax.yaxis)
        }
        with styled():
            draw()
        for axis, size in ticks.items():
            axis.label.set_fontsize(text_scale * mpl.rcParams["font.size"])
            axis.reset_ticks()  # Any that were made just now have the workbook's style.
            axis.set_tick_params(labelsize=text_scale * float(size))
        if look.title is not None or not ax.get_title():
            ax.set_title(title if look.title is None else look.title, parse_math=False)
            ax.title.set_fontsize(text_scale * float(ax.title.get_fontsize()))
        ours = [part for part in layout.parts(ax) if part not in theirs]
        layout.scale_parts(ours, zoom * text_scale, zoom)
        if look.grey:
            grey_artists(ours, zoom)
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
        in_line = (
            np.maximum(other.bbox.min, ax.bbox.min) < np.minimum(other.bbox.max, ax.bbox.max)
        ).any()
        if in_line and not other.bbox.overlaps(ax.bbox):
            taken = other.get_tightbbox(renderer) or other.bbox
            cell = layout.beside(cell, ax.bbox, other.bbox, taken)
    return cell
