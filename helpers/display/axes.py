"""Small drawing jobs that many plots share."""

from collections.abc import Sequence
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from numpy.typing import ArrayLike

from helpers.display.numbers import round_number

LABEL_SIZE = 13


def log_axis(ax: Axes, which: Literal["x", "y", "xy"]) -> None:
    """Make an axis logarithmic, with plain labels at the powers of ten.

    Use this in place of set_xscale("log"), whose labels are formulas that the style turns off.
    """
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = ax.xaxis if name == "x" else ax.yaxis
        axis.set_major_locator(LogLocator(numticks=12))
        axis.set_major_formatter(FuncFormatter(lambda value, _: round_number(value)))
        axis.set_minor_locator(NullLocator())


def add_line(ax: Axes, x: ArrayLike, y: ArrayLike, **look: Any) -> None:
    """Draw a line without moving the axis limits, several times faster than ax.plot."""
    ax.add_artist(Line2D(x, y, **look))


def label_lines(ax: Axes, labels: Sequence[tuple[float, str, str]]) -> None:
    """Write (height, text, colour) labels in the right margin, moved apart where they would touch.

    Set the vertical limits first, and leave the picture a right margin.
    """
    to_axes = ax.transScale + ax.transLimits
    right = ax.get_xlim()[1]
    ordered = sorted(labels)
    wanted = [min(max(to_axes.transform((right, y))[1], 0), 1) for y, _, _ in ordered]
    points_high = ax.bbox.height * 72 / ax.figure.dpi
    heights = spread(wanted, gap=1.15 * LABEL_SIZE / points_high)
    margin = {"transform": ax.transAxes, "clip_on": False}
    for (_, text, colour), start, end in zip(ordered, wanted, heights, strict=True):
        add_line(ax, [1.003, 1.022], [start, end], color=colour, lw=1, **margin)
        ax.text(
            1.028, end, text, color=colour, size=LABEL_SIZE, va="center", transform=ax.transAxes
        )


def spread(heights: Sequence[float], gap: float) -> list[float]:
    """Move rising heights between 0 and 1 until they are at least a gap apart.

    >>> spread([0.25, 0.25, 1.0, 1.0], gap=0.125)
    [0.25, 0.375, 0.875, 1.0]
    """
    moved = list(heights)
    for i in range(1, len(moved)):
        moved[i] = max(moved[i], moved[i - 1] + gap)
    ceiling = 1.0
    for i in reversed(range(len(moved))):
        moved[i] = min(moved[i], ceiling)
        ceiling = moved[i] - gap
    return moved
