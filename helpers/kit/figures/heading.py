"""The title and the caption at the top of a picture."""

from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import BboxTransformTo, ScaledTranslation

from helpers.kit.figures.axes import shortened
from helpers.kit.figures.lettering import wrap, written
from helpers.kit.figures.renderer import renderer_for
from helpers.kit.figures.style import GREY, INK

SMALLEST = 8
LARGEST_SHARE = 0.33
"""Of the picture's height. A longer heading gets smaller type."""


def write(figure: Figure, title: str, caption: str) -> None:
    """Write each on one line, so that the axes below need not move."""
    room = (figure.get_figwidth() - 0.3) * figure.dpi
    for text, drop in zip(_afresh(figure, title, caption), (0.34, 0.63), strict=True):
        text.set_position((0.15, -drop))
        if (length := text.get_window_extent(renderer_for(figure)).width) > room:
            text.set_fontsize(max(int(float(text.get_fontsize()) * room / length), SMALLEST))
            while (length := text.get_window_extent(renderer_for(figure)).width) > room:
                words = text.get_text()
                text.set_text(shortened(words, max(int(len(words) * room / length) - 1, 3)))


def write_wrapped(figure: Figure, title: str, caption: str, zoom: float) -> None:
    """Write each on as many lines as it takes, in type that is zoom times the usual size."""
    renderer, (width, height) = renderer_for(figure), figure.get_size_inches()
    edge = min(0.15, 0.02 * width)
    room = (width - 2 * edge) * figure.dpi
    while True:
        drop, widest = 0.8 * edge, 0.0
        for text in written(_afresh(figure, title, caption)):
            text.set(size=zoom * float(text.get_fontsize()), va="top", position=(edge, -drop))
            # Other renderers' letters are a little wider than the screen's.
            wrap(text, 0.96 * room, renderer)
            box = text.get_window_extent(renderer)
            drop, widest = drop + box.height / figure.dpi + 0.06 * zoom, max(widest, box.width)
        if (drop <= LARGEST_SHARE * height and widest <= room) or zoom < 0.1:
            return
        zoom *= 0.93


def bottom(figure: Figure) -> float:
    """How high the heading ends, in pixels."""
    boxes = [text.get_window_extent(renderer_for(figure)) for text in written(texts(figure))]
    return min((box.y0 for box in boxes), default=figure.bbox.y1)


def texts(figure: Figure) -> list[Text]:
    """The title and the caption, if the figure has them."""
    return [text for text in figure.texts if text.get_label() == "heading"]


def _afresh(figure: Figure, title: str, caption: str) -> list[Text]:
    for text in texts(figure):
        text.remove()
    corner = ScaledTranslation(0, 1, BboxTransformTo(figure.bbox))
    inches_from_corner = figure.dpi_scale_trans + corner
    for words, size, weight, colour in [(title, 17, "bold", INK), (caption, 13, "normal", GREY)]:
        text = figure.text(0, 0, words, label="heading", transform=inches_from_corner)
        text.set(size=size, weight=weight, color=colour)
    return texts(figure)
