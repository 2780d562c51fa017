"""A figure's text: writing its heading, measuring it all, and making it take less room."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.ticker import Locator
from matplotlib.transforms import BboxTransformTo, ScaledTranslation

from helpers.kit.engine.experiment import Array
from helpers.kit.figures.axes import MarginLabels, shortened
from helpers.kit.figures.renderer import renderer_for
from helpers.kit.figures.style import GREY, INK

SOFT_BREAK = " \n"
"""A line break that wrap() made, and may take out again."""
SMALLEST_HEADING = 8
HEADING_SHARE = 0.33
"""Of the picture's height. A longer heading gets smaller type."""


def write_heading(figure: Figure, title: str, caption: str) -> None:
    """Write the title and the caption on a line each, so that the axes below need not move."""
    room = (figure.get_figwidth() - 0.3) * figure.dpi
    for text, drop in zip(_new_heading(figure, title, caption), (0.34, 0.63), strict=True):
        text.set_position((0.15, -drop))
        if (length := text.get_window_extent(renderer_for(figure)).width) > room:
            size = int(float(text.get_fontsize()) * room / length)
            text.set_fontsize(max(size, SMALLEST_HEADING))
            while (length := text.get_window_extent(renderer_for(figure)).width) > room:
                words = text.get_text()
                text.set_text(shortened(words, max(int(len(words) * room / length) - 1, 3)))


def wrap_heading(figure: Figure, title: str, caption: str, zoom: float) -> None:
    """Write them on as many lines as they take, in type that is zoom times the usual size."""
    renderer, (width, height) = renderer_for(figure), figure.get_size_inches()
    edge = min(0.15, 0.02 * width)
    room = (width - 2 * edge) * figure.dpi
    while True:
        drop, widest = 0.8 * edge, 0.0
        for text in written(_new_heading(figure, title, caption)):
            text.set(size=zoom * float(text.get_fontsize()), va="top", position=(edge, -drop))
            # Other renderers' letters are a little wider than the screen's.
            wrap(text, 0.96 * room, renderer)
            box = text.get_window_extent(renderer)
            drop, widest = drop + box.height / figure.dpi + 0.06 * zoom, max(widest, box.width)
        if (drop <= HEADING_SHARE * height and widest <= room) or zoom < 0.1:
            return
        zoom *= 0.93


def heading(figure: Figure) -> list[Text]:
    """The title and the caption, if the figure has them."""
    return [text for text in figure.texts if text.get_label() == "heading"]


def _new_heading(figure: Figure, title: str, caption: str) -> list[Text]:
    for text in heading(figure):
        text.remove()
    corner = ScaledTranslation(0, 1, BboxTransformTo(figure.bbox))
    inches_from_corner = figure.dpi_scale_trans + corner
    for words, size, weight, colour in [(title, 17, "bold", INK), (caption, 13, "normal", GREY)]:
        text = figure.text(0, 0, words, label="heading", transform=inches_from_corner)
        text.set(size=size, weight=weight, color=colour)
    return heading(figure)


@lru_cache(maxsize=256)
def outline_of(words: str, weight: str = "normal") -> tuple[Array, Array]:
    """The points of some text and the pen's moves, centred on x = 0, with capitals 1 high."""
    font = FontProperties(family=["DejaVu Sans"], style="normal", weight=weight, stretch="normal")
    corners, codes = text_to_path.get_text_path(font, words, ismath=False)
    points = np.reshape(corners, (-1, 2)) / (0.729 * text_to_path.FONT_SCALE)
    moves = np.array(codes, Path.code_type)
    points[moves == Path.CLOSEPOLY] = points[:1]  # These only close an outline, wherever they are.
    middle = (points[:, 0].min() + points[:, 0].max()) / 2 if len(points) else 0
    return points - (middle, 0), moves


def settle(ax: Axes, renderer: RendererBase) -> None:
    """Put ticks and labels where a drawing would, so that they can be measured."""
    ax.apply_aspect()
    for labels in margin_labels(ax):
        labels.place()
    for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
        axis.get_tightbbox(renderer)


def margin_labels(ax: Axes) -> list[MarginLabels]:
    """What label_lines() has added to these axes."""
    return [artist for artist in ax.artists if isinstance(artist, MarginLabels)]


def titles(ax: Axes) -> list[Text]:
    """The titles on the left, in the middle and on the right."""
    others = set(ax.texts)
    return [part for part in ax.get_children() if isinstance(part, Text) and part not in others]


def tick_labels(axis: Axis) -> list[Text]:
    """The tick labels in view, as they were last settled or drawn."""
    places = axis.get_majorticklocs()
    ticks = zip(axis.get_major_ticks(len(places)), _in_view(axis, places), strict=True)
    return written([tick.label1 for tick, shown in ticks if shown])


def _in_view(axis: Axis, places: Iterable[float]) -> list[bool]:
    low, high, *along = axis.get_transform().transform([*sorted(axis.get_view_interval()), *places])
    slack = 1e-9 * (high - low)
    return [low - slack <= place <= high + slack for place in along]


def all_texts(ax: Axes) -> list[Text]:
    """The lettering round the axes and on them, but for a legend."""
    texts = [*titles(ax), *ax.texts]
    for axis in (ax.xaxis, ax.yaxis):
        if ax.axison and axis.get_visible():
            texts += [*tick_labels(axis), axis.label, axis.offsetText]
    return written(texts)


def outermost_texts(ax: Axes) -> list[Text]:
    """The few texts that decide the margins. Measuring the rest would slow every redraw."""
    texts = [*titles(ax), ax.xaxis.label, *tick_labels(ax.xaxis)[-1:]]
    texts += written([ax.yaxis.label]) or tick_labels(ax.yaxis)
    for labels in margin_labels(ax):
        texts += sorted(labels.texts, key=lambda text: _length(text.get_text()))[-1:]
    return written(texts)


@lru_cache(maxsize=256)
def _length(words: str) -> float:
    return text_to_path.get_text_width_height_descent(words, FontProperties(), False)[0]


def written(texts: Sequence[Text]) -> list[Text]:
    """Those texts that leave a mark."""
    return [text for text in texts if text.get_visible() and text.get_text()]


def faults(figure: Figure, renderer: RendererBase) -> int:
    """How many texts are cut off by the figure's edge, or touch another."""
    for ax in figure.axes:
        settle(ax, renderer)
    texts = [*written(figure.texts), *(text for ax in figure.axes for text in all_texts(ax))]
    legends = [legend for ax in figure.axes if (legend := ax.get_legend())]
    boxes = [each.get_window_extent(renderer) for each in (*texts, *legends)]
    inside = figure.bbox.contains
    cut_off = sum(not (inside(*box.min) and inside(*box.max)) for box in boxes)
    return cut_off + sum(box.count_overlaps(boxes) > 1 for box in boxes)


def wrap(text: Text, room: float, renderer: RendererBase) -> None:
    """Break a text into lines of at most so many pixels, between its phrases where that will do."""
    if text.get_parse_math() and "$" in text.get_text():
        return

    def fits(line: str) -> bool:
        font = text.get_fontproperties()
        return bool(renderer.get_text_width_height_descent(line, font, False)[0] <= room)

    paragraphs = unwrapped(text).split("\n")
    text.set_text("\n".join(SOFT_BREAK.join(_lines(each, fits)) for each in paragraphs))


def unwrapped(text: Text) -> str:
    """The words of a text, as they were before any wrap()."""
    return text.get_text().replace(SOFT_BREAK, " ")


def _lines(paragraph: str, fits: Callable[[str], bool]) -> Iterator[str]:
    line = ""
    for phrase in paragraph.replace(" · ", " ·\n").split("\n"):
        for piece in [phrase] if fits(phrase) else phrase.split(" "):
            if line and not fits(f"{line} {piece}"):
                yield line
                line = ""
            line = f"{line} {piece}" if line else piece
    yield line


class _Thinned(Locator):
    """One in every so many of another locator's ticks."""

    def __init__(self, full: Locator) -> None:
        self.full, self.every = full, 1

    def __call__(self) -> Sequence[float]:
        assert isinstance(self.axis, Axis)
        places = self.full()
        return list(compress(places, _in_view(self.axis, places)))[:: self.every]

    def set_params(self, **settings: Any) -> None:
        self.full.set_params(**settings)


def numbers_touch(axis: Axis, renderer: RendererBase) -> bool:
    """Whether the axis is labelled with numbers, and these run into each other."""
    labels = tick_labels(axis)
    if any(letter.isalpha() for label in labels for letter in label.get_text().replace("e+", "")):
        return False
    boxes = [label.get_window_extent(renderer).padded(1) for label in labels]
    return any(one.overlaps(other) for one, other in pairwise(boxes))


def thin_ticks(axis: Axis, renderer: RendererBase) -> None:
    """Leave out as many of an axis's numbers as it takes to keep the rest apart."""
    locator = axis.get_major_locator()
    if isinstance(locator, _Thinned):
        locator.every = 1
        axis.get_tightbbox(renderer)
    while numbers_touch(axis, renderer):
        if not isinstance(locator, _Thinned):
            axis.set_major_locator(locator := _Thinned(locator))
        locator.every += 1
        axis.get_tightbbox(renderer)
