"""Measuring a figure's text, and making it take less room."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import Locator

from helpers.display.axes import MarginLabels

SOFT_BREAK = " \n"
"""A line break that wrap() made, and may take out again."""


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
    return [part for part in ax.get_children() if isinstance(part, Text) and part not in ax.texts]


def tick_labels(axis: Axis) -> list[Text]:
    """The tick labels in view, as they were last settled or drawn."""
    places = axis.get_majorticklocs()
    ends = axis.get_transform().transform(sorted(axis.get_view_interval()))
    low, high = ends[0] - 1e-9 * (ends[1] - ends[0]), ends[1] + 1e-9 * (ends[1] - ends[0])
    ticks = zip(
        axis.get_major_ticks(len(places)), axis.get_transform().transform(places), strict=True
    )
    return written([tick.label1 for tick, place in ticks if low <= place <= high])


def frame_texts(ax: Axes) -> list[Text]:
    """The lettering round the axes: ticks, axis labels, titles and the labels of lines."""
    texts = [*titles(ax), *(text for labels in margin_labels(ax) for text in labels.texts)]
    for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
        texts += [*tick_labels(axis), axis.label, axis.offsetText] if axis.get_visible() else []
    return written(texts)


def all_texts(ax: Axes) -> list[Text]:
    """The lettering round the axes and on them, but for a legend."""
    return written(list(dict.fromkeys([*frame_texts(ax), *ax.texts])))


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
        assert self.full.axis is not None
        low, high = sorted(self.full.axis.get_view_interval())
        slack = 1e-9 * (high - low)
        return [at for at in self.full() if low - slack <= at <= high + slack][:: self.every]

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
