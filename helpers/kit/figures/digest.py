"""A figure in words: its titles and axes, and a hash of everything plotted.

nbval compares text and ignores pictures. Making this the text of every figure lets it notice a
changed picture. The hash covers data, not pixels, so it is the same in every matplotlib release.
"""

import hashlib
from collections.abc import Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PolyCollection, QuadMesh
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Ellipse, FancyBboxPatch, Patch, PathPatch, Polygon, Rectangle, Wedge
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedLocator
from numpy.typing import ArrayLike

from helpers.kit.figures.lettering import unwrapped


def digest(figure: Figure) -> str:
    """Describe a figure in a few lines that change whenever what it shows changes."""
    lines = [text.get_text() for text in figure.texts if text.get_text()]
    lines += [summary for ax in figure.axes if (summary := _summary(ax))]
    hashed = hashlib.sha256()
    for ax in figure.axes:
        for part in _contents(ax):
            hashed.update(part.encode() if isinstance(part, str) else rounded(part))
    return "\n".join([*lines, f"plotted data {hashed.hexdigest()[:12]}"])


def rounded(values: ArrayLike) -> bytes:
    """Numbers to about five significant digits, with rounding noise near zero taken as zero.

    >>> rounded([1.0, 0.1 + 0.2, 1e-17]) == rounded([1.0, 0.3, -3e-17])
    True
    """
    numbers = np.ravel(np.ma.filled(np.asanyarray(values, dtype=float), np.nan))
    if not np.isfinite(numbers).all():
        numbers = np.nan_to_num(numbers, nan=-1.5e300, posinf=1e300, neginf=-1e300)
    sizes = np.abs(numbers)
    noise = 1e-12 * sizes[sizes < 1e300].max(initial=1.0)
    # Scaling by an irrational factor keeps round numbers away from the edges where rounding flips.
    mantissa, exponent = np.frexp(np.where(sizes > noise, numbers, 0.0) * np.euler_gamma)
    return np.array([np.rint(mantissa * 2**17), exponent]).astype("<i4").tobytes()


def _summary(ax: Axes) -> str:
    parts = [title for side in ("left", "center") if (title := ax.get_title(side))]
    if ax.axison:
        parts += [f"x: {ax.get_xlabel()} ({ax.get_xscale()})"]
        parts += [f"y: {ax.get_ylabel()} ({ax.get_yscale()})"]
    return "; ".join(parts)


def _contents(ax: Axes) -> Iterator[str | ArrayLike]:
    for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
        if isinstance(axis.get_major_locator(), FixedLocator):
            yield from axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
    if legend := ax.get_legend():
        yield from (text.get_text() for text in legend.get_texts())
    for artist in (*ax.lines, *ax.collections, *ax.patches, *ax.images, *ax.texts):
        if artist.get_visible():
            yield from _data(artist)
    for inset in ax.child_axes:
        if isinstance(inset, Axes):
            yield from _contents(inset)


def _data(artist: Artist) -> Iterator[str | ArrayLike]:
    if name := artist.get_gid():
        # An artist made of lettering depends on the font's version, so it gives a name instead.
        yield name
    elif isinstance(artist, Line2D):
        yield from np.transpose(artist.get_xydata())
        yield to_rgba(artist.get_color())
    elif isinstance(artist, Text):
        yield unwrapped(artist)
        yield artist.xy if isinstance(artist, Annotation) else artist.get_position()
        yield to_rgba(artist.get_color())
    elif isinstance(artist, Patch):
        yield from _outline(artist)
        yield artist.get_facecolor()
    elif isinstance(artist, AxesImage | Collection) and (array := artist.get_array()) is not None:
        yield array
    elif isinstance(artist, Collection):
        yield np.asarray(artist.get_facecolor())
    if isinstance(artist, Collection) and not isinstance(artist, QuadMesh) and not name:
        yield artist.get_offsets()
        if isinstance(artist, LineCollection | PolyCollection) and artist.get_paths():
            outlines = [np.asarray(path.vertices) for path in artist.get_paths()]
            yield [len(outline) for outline in outlines]
            yield from np.concatenate(outlines).T


def _outline(patch: Patch) -> Iterator[ArrayLike]:
    if isinstance(patch, Rectangle | FancyBboxPatch):
        yield patch.get_bbox().bounds
    elif isinstance(patch, Ellipse):
        yield (*patch.center, patch.width, patch.height, patch.angle)
    elif isinstance(patch, Wedge):
        yield (*patch.center, patch.r, patch.theta1, patch.theta2)
    elif isinstance(patch, Polygon | PathPatch) and len(patch.get_path()):
        yield from np.transpose(patch.get_path().vertices)
