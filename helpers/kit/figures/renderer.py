"""Drawing for files, and for the screen, where someone is waiting with a hand on a slider."""

import struct
import zlib
from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import putchunk

SLIDE_DPI = 200
_BORDER = 12
"""Pixels around a stamp's text, for strokes that reach outside its measured box."""


class ScreenRenderer(RendererAgg):
    """Lettering takes almost half of a redraw and seldom changes, so draw it once and stamp it."""

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        clipped = gc.get_clip_rectangle() is not None or gc.get_clip_path()[0] is not None
        if angle or ismath or clipped or not abs(x) + abs(y) < 1e6 or len(s) > 200:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        look = (prop.copy(), tuple(gc.get_rgb()), self.dpi)
        stamp, baseline = _stamp(s, round(x % 1, 2), round(y % 1, 2), *look)
        self.draw_image(self.new_gc(), floor(x) - _BORDER, self.height - floor(y) - baseline, stamp)


@lru_cache(maxsize=256)
def _stamp(
    text: str, x: float, y: float, font: FontProperties, colour: Any, dpi: float
) -> tuple[NDArray[np.uint8], int]:
    """The text's pixels, bottom row first, and how many rows lie below its baseline."""
    width, height, descent = RendererAgg(1, 1, dpi).get_text_width_height_descent(text, font, False)
    below = ceil(descent) + _BORDER
    pad = RendererAgg(ceil(width) + 2 * _BORDER, ceil(height) + _BORDER + below, dpi)
    pen = pad.new_gc()
    pen.set_foreground(colour, isRGBA=True)
    pad.draw_text(pen, _BORDER + x, pad.height - below + y, text, font, 0)
    return np.array(pad.buffer_rgba())[::-1].copy(), below


def renderer_for(figure: Figure) -> RendererAgg:
    """Figures of one size share a pixel buffer, and with it the measured sizes of their text."""
    width, height = figure.bbox.size
    return _renderer(round(width), round(height), figure.dpi)


@lru_cache(maxsize=4)
def _renderer(width: int, height: int, dpi: float) -> RendererAgg:
    return ScreenRenderer(width, height, dpi)


def pixels(figure: Figure) -> Image.Image:
    """The figure as an image."""
    renderer = renderer_for(figure)
    renderer.clear()
    figure.draw(renderer)
    return Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")


def quick_png(figure: Figure) -> bytes:
    """The figure as a lightly compressed PNG.

    Pillow always tries five filters on each row. On flat colours, none is quickest and smallest.
    """
    image, file = pixels(figure), BytesIO()
    rows = np.pad(np.asarray(image).reshape(image.height, -1), ((0, 0), (1, 0)))  # 0: no filter.
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">2I5B", *image.size, 8, 2, 0, 0, 0))  # 8-bit RGB.
    putchunk(file, b"IDAT", zlib.compress(rows.tobytes(), 1))
    putchunk(file, b"IEND")
    return file.getvalue()


def figure_bytes(
    figure: Figure, kind: str, *, title: str, description: str, dpi: int = SLIDE_DPI
) -> bytes:
    """A PNG, SVG or PDF file, with no date in it, so a run always gives the same bytes."""
    details: dict[str, dict[str, Any]] = {
        "png": {"Description": description, "Software": "Chance Workbook"},
        "svg": {"Description": description, "Creator": "Chance Workbook", "Date": None},
        "pdf": {"Subject": description, "Creator": "Chance Workbook", "CreationDate": None},
    }
    file = BytesIO()
    figure.savefig(file, format=kind, dpi=dpi, metadata={"Title": title, **details[kind]})
    return file.getvalue()
