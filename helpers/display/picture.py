"""A matplotlib figure that can show, describe and save itself."""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from helpers.display import files, rendering
from helpers.display.digest import digest
from helpers.display.style import GREY, INK, styled
from helpers.inputs import one_of

if TYPE_CHECKING:
    import pandas as pd

SCREEN_DPI = 108
SHOWN_PIXELS_PER_INCH = 86
"""A ten-inch picture is then 860 pixels wide, and fits a notebook on a 1280 by 720 projector."""


class Margins(NamedTuple):
    """The space around the axes, in inches."""

    left: float = 1.05
    right: float = 0.3
    bottom: float = 0.7
    top: float = 0.85


class Picture(Figure):
    """A figure with a title, a caption and alt text. Make one with new_picture().

    pyplot never hears of it, so it is freed like any other object.
    """

    title = ""
    caption = ""
    alt = ""
    data: Callable[[], pd.DataFrame] | None = None
    """Gives the plotted numbers, for the CSV export."""
    settings: Mapping[str, object] = {}
    """The seed, sample size and rules, which the CSV export adds as columns."""

    @styled()
    def describe(self, title: str, *, alt: str, caption: str = "") -> None:
        """Say what to see (the title), how it was made (the caption) and what it looks like."""
        self.title, self.caption, self.alt = title, caption, alt
        width, height = self.get_size_inches()
        for text in [text for text in self.texts if text.get_label() == "heading"]:
            text.remove()
        for words, drop, size, weight, colour in [
            (title, 0.34, 17, "bold", INK),
            (caption, 0.63, 13, "normal", GREY),
        ]:
            text = self.text(0.15 / width, 1 - drop / height, words, label="heading")
            text.set(size=size, weight=weight, color=colour)
            room = (width - 0.3) * self.dpi
            if (length := text.get_window_extent(rendering.renderer_for(self)).width) > room:
                text.set_fontsize(max(int(size * room / length), 8))

    @property
    def kinds(self) -> tuple[str, ...]:
        """The file types that this picture can be saved as."""
        return ("png", "svg", "pdf", "csv") if self.data else ("png", "svg", "pdf")

    @styled()
    def export(self, kind: str) -> bytes:
        """The picture, or its numbers, as the content of a file."""
        if one_of(kind, "The file type", self.kinds) == "csv" and self.data:
            return files.csv_bytes(self.data(), self.settings)
        description = f"{self.caption}. {self.alt}" if self.caption else self.alt
        return files.figure_bytes(self, kind, title=self.title, description=description)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the picture as .png, .svg or .pdf, or its numbers as .csv."""
        return files.write_file(path, self.export(files.kind_of(path, self.kinds)))

    @styled()
    def draw(self, renderer: RendererBase) -> None:
        """Draw in the workbook's style, whoever asks: ticks are only made at this point."""
        super().draw(renderer)

    @styled()
    def screen_png(self) -> bytes:
        """The picture at the size of the screen."""
        return rendering.quick_png(self)

    @property
    def shown_width(self) -> int:
        """How wide the picture appears in a notebook, in pixels."""
        return round(self.get_figwidth() * SHOWN_PIXELS_PER_INCH)

    @styled()
    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The picture and its digest as a notebook output, and that output's metadata."""
        png = base64.b64encode(self.screen_png()).decode()
        details = {"image/png": {"alt": self.alt, "width": self.shown_width}}
        return {"image/png": png, "text/plain": digest(self)}, details

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        publish_display_data(*self.bundle())


@styled()
def new_picture(
    title: str,
    *,
    alt: str,
    caption: str = "",
    size: tuple[float, float] = (10, 5),
    margins: Margins = Margins(),  # noqa: B008 (a named tuple cannot change)
) -> Picture:
    """An empty picture; add axes with its subplots() method.

    Margins are fixed, not fitted to the labels, so that the axes stay put when a panel redraws.

    >>> picture = new_picture("Sixes are no rarer", alt="Six bars of nearly equal height.")
    >>> bars = picture.subplots().bar(range(1, 7), [9, 11, 10, 10, 9, 11])
    """
    picture = Picture(figsize=size, dpi=SCREEN_DPI)
    width, height = size
    picture.subplots_adjust(
        left=margins.left / width,
        right=1 - margins.right / width,
        bottom=margins.bottom / height,
        top=1 - margins.top / height,
    )
    picture.describe(title, alt=alt, caption=caption)
    return picture
