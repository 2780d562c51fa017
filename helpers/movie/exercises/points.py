"""Sizes that matplotlib measures in points, which no mapping to a rectangle touches."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

COLOR = (
    "color= draws an edge round a shape as well as filling it, and that edge does not scale. "
    "facecolor= only fills."
)
EDGE = "A shape has an edge, whose width is in points and does not scale. movie.line does scale."
LINE = "window.plot measures lines and markers in points, which do not scale. Use filled shapes."
DOTS = "window.scatter measures its dots in points, which do not scale. Use filled shapes."
TEXT = "window.text measures letters in points, which do not scale. Those of movie.words do."


def fixed_sizes(large: Sequence[Artist], small: Sequence[Artist]) -> str | None:
    """Name the sizes in points that are the same in a large and a small copy of a picture."""
    in_small = set(map(_size, small))
    sentences = [size[0] for size in map(_size, large) if size and size in in_small]
    return " ".join(dict.fromkeys(sentences)) or None


def make_hairline(mark: Artist, points: float) -> None:
    """Shrink a mark's sizes in points to almost nothing, but leave it where it is."""
    if isinstance(mark, Line2D):
        mark.set(linewidth=points, markersize=points, markeredgewidth=0)
    elif isinstance(mark, Text):
        mark.set_fontsize(max(2 * points, 1))
    elif isinstance(mark, PathCollection):
        mark.set(sizes=[points**2], linewidth=0)
    elif isinstance(mark, Patch | Collection):
        mark.set_linewidth(0)


def _size(mark: Any) -> tuple[str, float] | None:
    """The sentence for a mark that has a size in points, and that size."""
    if isinstance(mark, Line2D):
        has_marker = mark.get_marker() not in ("None", "none", "", " ")
        return LINE, mark.get_markersize() if has_marker else mark.get_linewidth()
    if isinstance(mark, Text):
        return TEXT, float(mark.get_fontsize())
    if isinstance(mark, PathCollection):
        return DOTS, float(np.max(mark.get_sizes(), initial=0))
    if isinstance(mark, Patch | Collection):
        edge, face = to_rgba_array(mark.get_edgecolor()), to_rgba_array(mark.get_facecolor())
        width = float(np.max(mark.get_linewidth(), initial=0))
        if width and edge[:, 3].any():
            return COLOR if np.array_equal(edge, face) else EDGE, width
    return None
