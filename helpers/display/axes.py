"""Small drawing jobs that many plots share."""

from collections.abc import Sequence
from typing import Literal

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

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
    for (_, text, colour), start, end in zip(ordered, wanted, heights, strict=True):
        ax.plot(
            [1.003, 1.022], [start, end], color=colour, lw=1, transform=ax.transAxes, clip_on=False
        )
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
