"""Drawing on one picture again and again, since its axes and their ticks are slow to make."""

from collections.abc import Callable

from matplotlib.transforms import Bbox

from helpers.kit.figures import margins
from helpers.kit.figures.picture import Picture


class Easel:
    """Holds the picture of a panel. What was drawn on it lasts only until the next blank().

    >>> from helpers.kit.figures.picture import new_picture
    >>> easel, layout = Easel(), lambda: new_picture("", alt="")
    >>> easel.blank(layout) is easel.blank(layout)
    True
    """

    def __init__(self) -> None:
        self._picture: Picture | None = None
        self._places: list[Bbox] = []

    def blank(self, layout: Callable[[], Picture]) -> Picture:
        """The picture with empty axes. Their scales, limits, labels and legends are kept."""
        if self._picture is None:
            self._picture = layout()
            self._places = list(map(margins.place_of, self._picture.axes))
        for ax, place in zip(self._picture.axes, self._places, strict=True):
            for artist in (*ax.lines, *ax.patches, *ax.texts, *ax.collections, *ax.artists):
                artist.remove()
            ax.containers.clear()
            margins.move(ax, place)
        return self._picture
