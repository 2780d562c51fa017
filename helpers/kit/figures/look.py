"""The keywords that make a picture one's own: checking them, and what grey=True does."""

from collections.abc import Mapping, Sequence
from itertools import cycle, product
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.colors import ListedColormap, to_hex, to_rgba_array
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from helpers.kit.engine.experiment import Array
from helpers.kit.figures.axes import MarginLabels
from helpers.kit.figures.style import INK
from helpers.kit.inputs import InputError, quoted, switch, whole_number

MOST_PIXELS = 10**8
SHAPES = "os^vDPX*<>"
_BRIGHTNESS = np.array([0.299, 0.587, 0.114])


class Look(NamedTuple):
    """How a picture should differ from the one on the screen. None leaves a thing as it is."""

    title: str | None = None
    text_scale: float | None = None
    size: tuple[float, float] | None = None
    grey: bool = False
    dpi: int | None = None

    @property
    def changes(self) -> bool:
        """Whether it asks for more than a sharper image."""
        return self != Look(dpi=self.dpi)


def read_look(typed: Mapping[str, Any]) -> Look:
    """Check the keywords of save().

    >>> read_look({"size": [4, 3], "grey": True})
    Look(title=None, text_scale=None, size=(4.0, 3.0), grey=True, dpi=None)
    """
    for name in typed:
        if name not in Look._fields:
            raise InputError(
                f"A picture has no setting called {quoted(name)}. "
                f"It has {', '.join(Look._fields)}, as in size=(6, 4), grey=True."
            )
    title, scale, size, grey, dpi = map(typed.get, Look._fields)
    if not (title is None or isinstance(title, str)):
        raise InputError(f"title must be text, not {quoted(title)}. Try title='Week 3'.")
    if not (scale is None or _is_between(scale, 0.5, 3)):
        raise InputError(
            f"text_scale must be a number from 0.5 to 3, not {quoted(scale)}. "
            "Try 1.4 for type that is 40% larger."
        )
    return Look(
        title,
        scale and float(scale),
        None if size is None else _inches(size),
        grey is not None and switch(grey, "grey"),
        None if dpi is None else whole_number(dpi, "dpi", 30, 2400),
    )


def plot_look(
    title: object, text_scale: object, size: object, grey: object, others: Mapping[str, object]
) -> Look:
    """Check the keywords of a call that makes a new plot."""
    if "dpi" in others:
        raise InputError("dpi belongs to a file, not to a plot. Try save('plot.png', dpi=300).")
    typed = {"title": title, "text_scale": text_scale, "size": size, "grey": grey}
    look = read_look({**typed, **others})
    return look._replace(text_scale=None) if look.text_scale == 1 else look


def check_pixels(inches: tuple[float, float], dpi: int, frames: int = 1) -> None:
    """Refuse an image that would not fit in memory."""
    width, height = (round(side * dpi) for side in inches)
    if width * height * frames > MOST_PIXELS:
        raise InputError(
            f"{width:,} by {height:,} pixels are too many to hold in memory. Try a lower dpi."
        )


def _inches(value: Any) -> tuple[float, float]:
    match value.tolist() if isinstance(value, np.ndarray) else value:
        case [across, up] if _is_between(across, 2, 60) and _is_between(up, 1.5, 60):
            return float(across), float(up)
    raise InputError(
        f"size must be (width, height) in inches, from (2, 1.5) to (60, 60), not {quoted(value)}. "
        "Try (3.5, 2.6) for a column, or (13.33, 7.5) for a slide."
    )


def _is_between(value: Any, low: float, high: float) -> bool:
    return bool(isinstance(value, Real) and value is not True and not value < low and value <= high)


def take_colour_out(artists: Sequence[Artist], zoom: float) -> None:
    """Suit artists to a black-and-white printer. New markers are zoom times the usual size."""
    _mark_lines(artists, zoom)
    for artist in artists:
        if isinstance(artist, Text):
            artist.set_color(_ink(artist.get_color()))
            if backing := artist.get_bbox_patch():
                take_colour_out([backing], zoom)
        elif isinstance(artist, Line2D):
            artist.set_markerfacecolor(_ink(artist.get_markerfacecolor()))
            artist.set_markeredgecolor(_ink(artist.get_markeredgecolor()))
            artist.set_color(_ink(artist.get_color()))
        elif isinstance(artist, AxesImage | Collection) and artist.get_array() is not None:
            shades, pixels = artist.get_cmap(), np.array(artist.get_array())
            artist.set_cmap(ListedColormap(_grey(shades(np.arange(shades.N)))))
            if pixels.ndim == 3:
                pixels[..., :3] = (pixels[..., :3] @ _BRIGHTNESS)[..., None]
                artist.set_array(pixels)
        elif isinstance(artist, Patch | Collection):
            face, edge = _grey(artist.get_facecolor()), _grey(artist.get_edgecolor())
            artist.set(alpha=None, facecolor=face, edgecolor=edge)


def _mark_lines(artists: Sequence[Artist], zoom: float) -> None:
    """Give the solid lines of each colour a marker of their own, and show it by their label."""
    margins = [artist for artist in artists if isinstance(artist, MarginLabels)]
    leaders = [line for labels in margins for line in labels.leaders]
    solid: dict[str, list[Line2D]] = {}
    for line in artists:
        if isinstance(line, Line2D) and line not in leaders and _is_series(line):
            solid.setdefault(to_hex(line.get_color()), []).append(line)
    if len(solid) < 2:
        return
    own = [str(lines[0].get_marker()) for lines in solid.values()]
    spare = cycle(product([False, True], [shape for shape in SHAPES if shape not in own] or "h"))
    for i, (colour, lines) in enumerate(solid.items()):
        look: dict[str, Any] = {"marker": own[i], "markersize": 6.5 * zoom}
        is_bare = own[i] in ("", "None")
        if is_bare or own.count(own[i]) > 1:
            hollow, look["marker"] = next(spare)
            look["markersize"] *= 1.4 if look["marker"] == "*" else 1.15
            look |= {"mfc": "white", "mew": zoom} if hollow else {"mec": "white", "mew": zoom / 2}
            for line in lines:
                # Staggered, so that lines which run together do not hide each other's markers.
                every = (0.12 * (i * 0.382 % 1), 0.12) if line.axes and is_bare else None
                line.set(**look, markevery=every, linewidth=0.7 * line.get_linewidth())
        for line in leaders:
            if to_hex(line.get_color()) == colour:
                line.set(**look, markevery=[1])
                line.set_xdata([1.003, 1.017])


def _is_series(line: Line2D) -> bool:
    """Grid lines, pale lines in the background and rules in ink are not told apart by colour."""
    is_solid = line.get_visible() and line.get_linestyle() == "-"
    return is_solid and _grey(line.get_color())[0, 0] < 0.7 and to_hex(line.get_color()) != INK


def _grey(colours: Any) -> Array:
    rgba = np.array(to_rgba_array(colours))
    rgba[:, :3] = (rgba[:, :3] @ _BRIGHTNESS).clip(0, 1)[:, None]
    return rgba


def _ink(colour: Any) -> Any:
    """A grey for type and lines, which are darkened since thin strokes print faintly."""
    if isinstance(colour, str) and colour.lower() == "none":
        return colour
    shade, _, _, alpha = _grey(colour)[0].tolist()
    return (*[shade * 0.6 if shade < 0.7 else shade] * 3, alpha)
