"""A matplotlib figure that can show, describe and save itself."""

from __future__ import annotations

import base64
import pickle
from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from itertools import count
from os import PathLike
from pathlib import Path
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from helpers.kit.figures import bands, lettering
from helpers.kit.figures.axes import allow_log_scales
from helpers.kit.figures.digest import digest
from helpers.kit.figures.gif import Animation
from helpers.kit.figures.layout import refit, zoom_for
from helpers.kit.figures.look import check_pixels, read_look, take_colour_out
from helpers.kit.figures.margins import make_room
from helpers.kit.figures.renderer import (
    SLIDE_DPI,
    ScreenRenderer,
    figure_bytes,
    pixels,
    quick_png,
    renderer_for,
)
from helpers.kit.figures.style import styled
from helpers.kit.files import csv_bytes, kind_of, write_file
from helpers.kit.inputs import one_of

if TYPE_CHECKING:
    import pandas as pd

Data: TypeAlias = "Mapping[str, object] | Callable[[], pd.DataFrame]"
"""The plotted numbers: columns by name, or a function that makes the table when it is wanted."""

GIF_FRAMES = 36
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
    _changes: _Changes | None = None

    @styled()
    def describe(
        self,
        title: str,
        *,
        alt: str,
        caption: str = "",
        data: Data | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        """Say what to see (the title), how it was made (the caption) and what it looks like."""
        self.title, self.caption, self.alt = title, caption, alt
        lettering.write_heading(self, title, caption)
        if data is not None:
            self.data = data if callable(data) else partial(_table, data)
        if settings is not None:
            self.settings = settings

    @styled()
    def restyled(self, **keywords: Any) -> Picture:
        """A copy with another title, text_scale or size, or in grey.

        >>> new_picture("Sixes", alt="Six bars.").restyled(title="Week 3", size=(4, 3)).title
        'Week 3'
        """
        look = read_look(keywords)
        allow_log_scales(self)
        copy = self._copy()
        copy.title = self.title if look.title is None else look.title
        was = self._changes or _Changes(self._inches, digest(self))
        size, text_scale = look.size or self._inches, look.text_scale or was.text_scale
        zoom, type_zoom = zoom_for(size, was.usual_size), was.type_zoom

        def resize() -> None:
            copy.set_layout_engine(None)
            copy.set_size_inches(size)
            if look.title or lettering.written(lettering.heading(self)):
                lettering.wrap_heading(copy, copy.title, self.caption, zoom * text_scale)

        if look.size or look.text_scale or look.title is not None:
            type_zoom *= refit(copy, resize, zoom * text_scale / type_zoom, zoom / was.zoom)
        if look.grey:
            take_colour_out(list(dict.fromkeys(copy.findobj())), zoom)
        summary = f"{was.digest}\n{look}"
        copy._changes = _Changes(was.usual_size, summary, text_scale, zoom, type_zoom)
        return copy

    @property
    def kinds(self) -> tuple[str, ...]:
        """The file types of the still picture. One that grows can also be saved as a GIF."""
        return ("png", "svg", "pdf", "csv") if self.data else ("png", "svg", "pdf")

    @styled()
    def export(self, kind: str, **keywords: Any) -> bytes:
        """The picture, or its numbers, as the content of a file. It takes save()'s keywords."""
        kind, look = one_of(kind, "The file type", self._all_kinds), read_look(keywords)
        if kind == "csv" and self.data:
            return csv_bytes(self.data(), self.settings)
        if kind == "gif":
            check_pixels(look.size or self._inches, look.dpi or SCREEN_DPI, GIF_FRAMES // 3)
            return self.restyled(**keywords)._as_gif(look.dpi or SCREEN_DPI)
        dpi = look.dpi or SLIDE_DPI
        if kind == "png":
            check_pixels(look.size or self._inches, dpi)
        shown = self.restyled(**keywords) if look.changes else self
        shown._make_room(renderer_for(shown))
        about = f"{self.caption}. {self.alt}" if self.caption else self.alt
        return figure_bytes(shown, kind, title=shown.title, description=about, dpi=dpi)

    def save(self, path: str | PathLike[str], **keywords: Any) -> Path:
        """Write the picture as .png, .svg or .pdf, or its numbers as .csv.

        The keywords title, text_scale, size, grey and dpi change the file, and not this picture.
        """
        return write_file(path, self.export(kind_of(path, self._all_kinds), **keywords))

    @styled()
    def draw(self, renderer: RendererBase) -> None:
        """Draw in the workbook's style, whoever asks: ticks are only made at this point."""
        if not isinstance(renderer, ScreenRenderer) or self.get_layout_engine():
            self._make_room(renderer)
            super().draw(renderer)
            return
        # Labels nearly always fit, so on the screen it is quicker to draw first and look after.
        allow_log_scales(self)
        super().draw(renderer)
        if not self._changes and make_room(self, renderer):
            super().draw(renderer)

    @styled()
    def screen_png(self) -> bytes:
        """The picture at the size of the screen."""
        return quick_png(self)

    @property
    def shown_width(self) -> int:
        """How wide the picture appears in a notebook, in pixels."""
        return round(self.get_figwidth() * SHOWN_PIXELS_PER_INCH)

    @styled()
    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The picture and its digest as a notebook output, and that output's metadata."""
        png = base64.b64encode(self.screen_png()).decode()
        details = {"image/png": {"alt": self.alt, "width": self.shown_width}}
        # A new layout depends on the font's version, which a digest must not.
        summary = self._changes.digest if self._changes else digest(self)
        return {"image/png": png, "text/plain": summary}, details

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        publish_display_data(*self.bundle())

    @property
    def _inches(self) -> tuple[float, float]:
        return float(self.get_figwidth()), float(self.get_figheight())

    @property
    def _all_kinds(self) -> tuple[str, ...]:
        return (*self.kinds, "gif") if bands.can_grow(self) else self.kinds

    def _copy(self) -> Picture:
        """A picture that has only its data, functions and counters in common with this one.

        An axis of names holds a counter, which Python 3.14 cannot pickle.
        """
        file, data, shared = BytesIO(), self.data, {}

        class Writer(pickle.Pickler):
            def persistent_id(self, thing: object) -> int | None:
                if thing is None or not (thing is data or type(thing) in (FunctionType, count)):
                    return None
                shared[id(thing)] = thing
                return id(thing)

        class Reader(pickle.Unpickler):
            def persistent_load(self, key: int) -> object:
                return shared[key]

        Writer(file).dump(self)
        copy: Picture = Reader(BytesIO(file.getvalue())).load()
        return copy

    def _make_room(self, renderer: RendererBase) -> None:
        allow_log_scales(self)
        if not self.get_layout_engine():
            for ax in self.axes:
                lettering.settle(ax, renderer)
            make_room(self, renderer)

    def _as_gif(self, dpi: int) -> bytes:
        self._make_room(renderer_for(self))
        self.set_dpi(dpi)
        animation = Animation()
        for is_last in bands.grow(self, GIF_FRAMES):
            animation.add(pixels(self), 3 if is_last else 0.15)
        return animation.content()


class _Changes(NamedTuple):
    """What restyled() has done to a picture so far."""

    usual_size: tuple[float, float]
    digest: str
    text_scale: float = 1
    zoom: float = 1
    type_zoom: float = 1


def _table(columns: Mapping[str, object]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(columns)


@styled()
def new_picture(
    title: str,
    *,
    alt: str,
    caption: str = "",
    size: tuple[float, float] = (10, 5),
    margins: Margins = Margins(),  # noqa: B008 (a named tuple cannot change)
    data: Data | None = None,
    settings: Mapping[str, object] | None = None,
) -> Picture:
    """An empty picture; add axes with its subplots() method.

    Margins grow only if a label would be cut off, so that the axes stay put when a panel redraws.
    The CSV export is data, with a column for each of the settings.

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
    picture.describe(title, alt=alt, caption=caption, data=data, settings=settings)
    return picture
