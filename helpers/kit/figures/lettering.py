"""Measuring a figure's text, and making it take less room."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.ticker import Locator

from helpers.kit.figures.axes import MarginLabels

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
