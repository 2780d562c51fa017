"""Moving axes so that the lettering round them has room. Lengths here are in pixels."""

import re
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Bbox, BboxBase

from helpers.kit.figures import lettering
from helpers.kit.figures.axes import PowersOfTen

ACROSS, UP = 0, 1
KEY_SHARE = (0.88, 0.2)
"""The most of the axes' width and height that a key should cover."""
KEY_SIZE, SMALLEST_KEY = 12 / 14, 6
"""The first is beside an axis label, and the second in points."""
_KEY_DETAILS = re.compile(r", .*| interval")
_SPACED_ALREADY = FixedLocator | PowersOfTen


def is_chart(ax: Axes) -> bool:
    """Charts can stretch. Other axes hold a drawing, such as cards, which must keep its shape."""
    return bool(ax.axison) and ax.get_aspect() == "auto"


def place_of(ax: Axes) -> Bbox:
    """The room that the axes have been given."""
    return ax.get_position(original=True).transformed(ax.figure.transSubfigure)


def move(ax: Axes, place: Bbox) -> None:
    """Give the axes another room, where tight_layout() can still find them."""
    in_layout = ax.get_in_layout()
    ax.set_position(place.transformed(ax.figure.transSubfigure.inverted()))
    ax.set_in_layout(in_layout)


def make_room(figure: Figure, renderer: RendererBase) -> bool:
    """Widen any margin that would cut off a label, as last settled. Say if anything changed."""
    charts = [ax for ax in figure.axes if is_chart(ax)]
    moved = _share_out(charts, figure.bbox, ACROSS, renderer, snug=False)
    numbered = [
        ax.xaxis for ax in charts if not isinstance(ax.xaxis.get_major_locator(), _SPACED_ALREADY)
    ]
    if changed := moved or any(lettering.numbers_touch(axis, renderer) for axis in numbered):
        for ax in charts:
            lettering.settle(ax, renderer)
        for axis in numbered:
            lettering.thin_ticks(axis, renderer)
        _share_out(charts, figure.bbox, ACROSS, renderer, snug=False)
    for ax in charts:
        for key in _keys(ax):
            if key.get_window_extent(renderer).width > ax.bbox.width:
                _fit_key(key, ax, renderer)
                changed = True
    return changed


def fit(charts: Sequence[Axes], cell: Bbox, renderer: RendererBase, *, snug: bool) -> None:
    """Keep charts and their lettering inside a cell. Snug margins are as narrow as can be."""
    # Moving the axes changes their ticks and line breaks, which may call for another move.
    for _ in range(4):
        for ax in charts:
            tidy(ax, renderer)
        moves = [_share_out(charts, cell, way, renderer, snug=snug) for way in (ACROSS, UP)]
        if not any(moves):
            break


def tidy(ax: Axes, renderer: RendererBase) -> None:
    """Suit the labels and ticks to the size of the axes."""
    for key in _keys(ax):
        _fit_key(key, ax, renderer)
    for text in [*lettering.titles(ax), ax.xaxis.label]:
        lettering.wrap(text, 1.1 * ax.bbox.width, renderer)
    lettering.wrap(ax.yaxis.label, 1.1 * ax.bbox.height, renderer)
    lettering.settle(ax, renderer)
    for axis in (ax.xaxis, ax.yaxis):
        lettering.thin_ticks(axis, renderer)


def is_roomy(charts: Sequence[Axes], cell: Bbox, renderer: RendererBase) -> bool:
    """Whether the lettering has left the data a fair share of the cell."""
    area = sum(np.prod(place_of(ax).size) for ax in charts)
    covered = [
        key.get_window_extent(renderer).height / ax.bbox.height
        for ax in charts
        for key in _keys(ax)
    ]
    return bool(area >= 0.3 * np.prod(cell.size)) and max(covered, default=0) <= 0.3


def _keys(ax: Axes) -> list[Text]:
    return [text for text in ax.texts if text.get_label() == "_key"]


def _fit_key(key: Text, ax: Axes, renderer: RendererBase) -> None:
    """A key lies over the data, so it gets smaller, then briefer, before it takes more lines."""
    key.set_text(lettering.unwrapped(key))
    # The axes may have been cramped at an earlier try, so it starts afresh from their label's size.
    key.set_fontsize(KEY_SIZE * float(ax.xaxis.label.get_fontsize()))
    excess = max(*(np.divide(key.get_window_extent(renderer).size, ax.bbox.size) / KEY_SHARE), 1)
    smallest = min(SMALLEST_KEY, float(ax.xaxis.label.get_fontsize()))
    key.set_fontsize(max(float(key.get_fontsize()) / excess, smallest))
    if key.get_window_extent(renderer).width > 0.95 * ax.bbox.width:
        key.set_text(_KEY_DETAILS.sub("", key.get_text()))
    lettering.wrap(key, 0.95 * ax.bbox.width, renderer)


def _share_out(
    charts: Sequence[Axes], cell: BboxBase, way: int, renderer: RendererBase, *, snug: bool
) -> bool:
    """Set the gaps round the columns of charts, or round the rows. Say whether any changed."""
    lanes: dict[tuple[float, ...], list[Axes]] = {}
    for ax in charts:
        lanes.setdefault(tuple(place_of(ax).get_points()[:, way].round(3)), []).append(ax)
    spans = sorted(lanes)
    start, end = cell.get_points()[:, way]
    lengths = np.diff([start, *np.ravel(spans), end])
    gaps, sizes = lengths[::2], lengths[1::2]
    if not charts or (gaps[1:-1] < 0).any():
        return False  # Axes that overlap are no grid, and someone has placed them with care.
    needs = np.zeros(len(gaps))
    for i, span in enumerate(spans):
        boxes = [box for ax in lanes[span] for box in _boxes(ax, way, renderer, snug or way == UP)]
        edges = [*span, *(edge for box in boxes for edge in box.get_points()[:, way])]
        needs[i : i + 2] += span[0] - min(edges), max(edges) - span[1]
    padding = charts[0].figure.dpi * min(0.12, 0.018 * cell.width / charts[0].figure.dpi)
    wanted = needs + padding if snug else np.where(needs > gaps, needs + padding, gaps)
    if np.abs(wanted - gaps).max() < padding / 3:
        return False
    left_over = max(end - start - wanted.sum(), 0.15 * (end - start))
    for span, gap, size in zip(spans, wanted, sizes * left_over / sizes.sum(), strict=False):
        for ax in lanes[span]:
            corners = place_of(ax).get_points().copy()
            corners[:, way] = start + gap, start + gap + size
            move(ax, Bbox(corners))
        start += gap + size
    return True


def _boxes(ax: Axes, way: int, renderer: RendererBase, everything: bool) -> list[Bbox]:
    texts = lettering.all_texts(ax) if everything else lettering.outermost_texts(ax)
    # No margin helps a label that is longer than the side it runs along.
    along = [ax.xaxis.label, *lettering.titles(ax)] if way == ACROSS else [ax.yaxis.label]
    boxes = [text.get_window_extent(renderer) for text in texts if text not in along]
    return [box for box in boxes if np.isfinite(box.get_points()).all()]
