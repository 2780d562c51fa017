"""A picture for a black-and-white printer, in which markers do the work of colours."""

from collections.abc import Iterable, Sequence
from itertools import cycle, product
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.cm import ScalarMappable
from matplotlib.collections import Collection
from matplotlib.colors import ListedColormap, to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from helpers.kit.engine.experiment import Array
from helpers.kit.figures.axes import MarginLabels
from helpers.kit.figures.style import INK

SHAPES = "os^vDPX*<>"
_BRIGHTNESS = np.array([0.299, 0.587, 0.114])


def grey_figure(figure: Figure, zoom: float) -> None:
    """Take the colour out of a whole figure."""
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            tick = axis.get_major_ticks(1)[0]
            axis.set_tick_params(
                which="both",
                color=_ink(tick.tick1line.get_color()),
                labelcolor=_ink(tick.label1.get_color()),
                grid_color=_ink(tick.gridline.get_color()),
            )
    grey_artists(list(dict.fromkeys(figure.findobj())), zoom)


def grey_artists(artists: Sequence[Artist], zoom: float) -> None:
    """Take the colour out of these artists. zoom is the size of new markers."""
    _mark_lines(artists, zoom)
    for artist in artists:
        if isinstance(artist, Text):
            artist.set_color(_ink(artist.get_color()))
            if backing := artist.get_bbox_patch():
                grey_artists([backing], zoom)
        elif isinstance(artist, Line2D):
            artist.set_markerfacecolor(_ink(artist.get_markerfacecolor()))
            artist.set_markeredgecolor(_ink(artist.get_markeredgecolor()))
            artist.set_color(_ink(artist.get_color()))
        elif isinstance(artist, AxesImage | Collection) and artist.get_array() is not None:
            _grey_image(artist)
        elif isinstance(artist, Patch):
            face, edge = _grey(artist.get_facecolor())[0], _grey(artist.get_edgecolor())[0]
            artist.set(alpha=None, facecolor=tuple(face), edgecolor=tuple(edge))
        elif isinstance(artist, Collection):
            face, edge = _grey(artist.get_facecolor()), _grey(artist.get_edgecolor())
            artist.set(alpha=None, facecolor=face, edgecolor=edge)


def _mark_lines(artists: Iterable[Artist], zoom: float) -> None:
    """Give the solid lines of each colour a marker of their own, and show it by their label."""
    margins = [artist for artist in artists if isinstance(artist, MarginLabels)]
    leaders = [line for labels in margins for line in labels.leaders]
    solid: dict[str, list[Line2D]] = {}
    for line in artists:
        if isinstance(line, Line2D) and line not in leaders and _is_series(line):
            solid.setdefault(to_hex(line.get_color()), []).append(line)
    if len(solid) < 2:
        return
    own = {colour: str(lines[0].get_marker()) for colour, lines in solid.items()}
    unused = [shape for shape in SHAPES if shape not in own.values()] or ["h"]
    spare = cycle(product([False, True], unused))
    for i, (colour, lines) in enumerate(solid.items()):
        look: dict[str, Any] = {"marker": own[colour], "markersize": 6.5 * zoom}
        if own[colour] in ("", "None"):
            hollow, look["marker"] = next(spare)
            look["markersize"] *= 1.4 if look["marker"] == "*" else 1.15
            look |= {"mfc": "white", "mew": zoom} if hollow else {"mec": "white", "mew": zoom / 2}
            for line in lines:
                # Staggered, so that lines which run together do not hide each other's markers.
                every = (0.12 * (i * 0.382 % 1), 0.12) if line.axes else None
                line.set(**look, markevery=every, linewidth=0.7 * line.get_linewidth())
        for line in leaders:
            if to_hex(line.get_color()) == colour:
                line.set(**look, markevery=[1])
                line.set_xdata([1.003, 1.017])


def _is_series(line: Line2D) -> bool:
    """Grid lines, pale lines in the background and rules in ink are not told apart by colour."""
    is_solid = line.get_visible() and line.get_linestyle() == "-"
    return is_solid and _grey(line.get_color())[0, 0] < 0.7 and to_hex(line.get_color()) != INK


def _grey_image(image: ScalarMappable) -> None:
    pixels = np.array(image.get_array())
    if pixels.ndim == 3:
        pixels[..., :3] = (pixels[..., :3] @ _BRIGHTNESS)[..., None]
        image.set_array(pixels)
    else:
        shades = image.get_cmap()
        image.set_cmap(ListedColormap(_grey(shades(np.arange(shades.N)))))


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
