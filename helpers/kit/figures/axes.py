"""Small drawing jobs that many plots share."""

import re
from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import (
    FuncFormatter,
    LogFormatter,
    LogitFormatter,
    LogLocator,
    MaxNLocator,
    NullLocator,
    ScalarFormatter,
)
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from helpers.kit.phrases import power_of_ten, round_number

LABEL_SIZE = 13
LONGEST_LABEL = 30
BACKING = {"facecolor": "white", "alpha": 0.85, "lw": 0, "pad": 2}
"""Goes behind words that lie over the data."""


def log_axis(ax: Axes, which: Literal["x", "y", "xy"]) -> None:
    """Make an axis logarithmic, with plain labels at as many powers of ten as there is room for."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = ax.xaxis if name == "x" else ax.yaxis
        axis.set_major_locator(PowersOfTen())
        axis.set_major_formatter(FuncFormatter(lambda value, _: round_number(value)))
        axis.set_minor_locator(NullLocator())


class PowersOfTen(LogLocator):
    """As many as there is room for, and no ticks outside the view, which are slow to make."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        assert isinstance(self.axis, Axis)
        low, high = sorted(map(log10, self.nonsingular(vmin, vmax)))
        first, last = ceil(low - 1e-9), floor(high + 1e-9)
        if last <= first:
            return [step * 10.0**power for power in (first - 1, first) for step in (1, 2, 5)]
        room = max(self.axis.get_tick_space(), 1) * (1.1 if isinstance(self.axis, XAxis) else 1.4)
        stride = min(ceil((high - low) / room), last - first)
        return [10.0**power for power in range(last, first - 1, -stride)][::-1]


def plain_numbers(axis: Axis, most: int) -> None:
    """Give a linear axis about so many ticks, written in full unless they are huge or tiny."""
    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 2.5, 5, 10]))
    formatter = _WithCommas(useOffset=False, useMathText=False)
    formatter.set_powerlimits((-8, 12))
    axis.set_major_formatter(formatter)


class _WithCommas(ScalarFormatter):
    """Each label has its own power of ten, since one above the axis is easily missed."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        text = super().__call__(x, pos)
        if factor := super().get_offset():
            power = int(factor.partition("e")[2].replace("−", "-"))
            return f"{text}×{power_of_ten(power)}" if text.strip("−0.") else "0"
        return re.sub(r"(?<![.\d])\d{4,}", lambda whole: f"{int(whole[0]):,}", text)

    def get_offset(self) -> str:
        return ""


def allow_log_scales(figure: Figure) -> None:
    """Let set_yscale("log") work as on any figure, though the style turns formulas off."""
    for ax in figure.axes:
        bottom, top = ax.get_ylim()
        if ax.get_yscale() == "log" and bottom <= 0 < top:
            drawn = [line for line in ax.lines if line.get_transform() is ax.transData]
            heights = np.hstack([top, *(line.get_ydata() for line in drawn)])
            ax.set_ylim(bottom=min(heights[heights > 0].min() / 2, top / 10))
        for axis in (ax.xaxis, ax.yaxis):
            if isinstance(axis.get_major_formatter(), LogFormatter | LogitFormatter):
                for tick in (*axis.get_major_ticks(), *axis.get_minor_ticks()):
                    tick.label1.set_parse_math(True)
                    tick.label2.set_parse_math(True)


def add_line(ax: Axes, x: ArrayLike, y: ArrayLike, **look: Any) -> Line2D:
    """Draw a line without moving the axis limits, several times faster than ax.plot."""
    line = Line2D(x, y, **look)
    add_quickly(ax, line)
    return line


def add_quickly(ax: Axes, artist: Artist) -> None:
    """Add an artist that is clipped to the axes' own box, which saves working out a copy of it."""
    ax.add_artist(artist).set_clip_box(ax.bbox)


def write_key(ax: Axes, text: str, across: str, down: str) -> Text:
    """Say in a corner of the axes what their marks mean."""
    x, y = {"left": 0.012, "right": 0.99}[across], {"bottom": 0.02, "top": 0.98}[down]
    look = {"size": 12, "transform": ax.transAxes, "bbox": BACKING, "label": "_key"}
    return ax.text(x, y, text, look, ha=across, va=down)


def label_lines(ax: Axes, labels: Sequence[tuple[float, str, str]]) -> None:
    """Write (height, text, colour) labels in the right margin, moved apart where they would touch.

    Set the vertical limits first.
    """
    ax.add_artist(MarginLabels(ax, labels))


class MarginLabels(Artist):
    """Keeps labels beside their lines, whatever becomes of the axes' size, scale and limits."""

    zorder = 0

    def __init__(self, ax: Axes, labels: Sequence[tuple[float, str, str]]) -> None:
        super().__init__()
        self._ax, self.size = ax, float(LABEL_SIZE)
        ordered = sorted(labels)
        self._heights = [height for height, _, _ in ordered]
        # Across, the axes end at 1 and a unit is 40 ems, so that a wider margin suits larger type.
        self._ems = Affine2D()
        margin: dict[str, Any] = {"transform": self._ems + ax.transAxes, "clip_on": False}
        self.leaders = [
            add_line(ax, [1.003, 1.022], [0, 0], color=colour, lw=1, **margin)
            for _, _, colour in ordered
        ]
        self.texts = [
            ax.text(1.028, 0, shortened(text), color=colour, va="center", **margin)
            for _, text, colour in ordered
        ]
        self._placed_for: object = None
        self.place()

    def place(self) -> None:
        """Move each label to its height, in smaller type if that is the only way to fit them."""
        ax = self._ax
        points_wide, points_high = np.multiply(ax.bbox.size, 72 / ax.figure.dpi)
        state = ax.get_ylim(), ax.get_yscale(), ax.bbox.bounds, self.size
        if state == self._placed_for:
            return
        self._placed_for = state
        bottom, top, *heights = ax.yaxis.get_transform().transform([*ax.get_ylim(), *self._heights])
        wanted = [min(max((height - bottom) / (top - bottom), 0), 1) for height in heights]
        size = min(self.size, points_high / (1.2 * max(len(wanted), 1)))
        self._ems.clear().translate(-1, 0).scale(40 * size / points_wide, 1).translate(1, 0)
        # Small type is rounded up to whole pixels, so it needs a little more room.
        gap = (1.15 if size >= LABEL_SIZE else 1.25) * size / points_high
        order = range(len(wanted))[:: -1 if ax.yaxis_inverted() else 1]
        for i, end in zip(order, spread(sorted(wanted), gap), strict=True):
            self.leaders[i].set_ydata([wanted[i], end])
            self.texts[i].set_y(end)
            self.texts[i].set_fontsize(size)

    def draw(self, renderer: RendererBase) -> None:
        """The labels draw themselves, after this has placed them."""
        self.place()


def shortened(text: str, most: int = LONGEST_LABEL) -> str:
    """Text on one line, without its middle if it is too long.

    >>> shortened("heads, heads, heads, tails", 13)
    'heads,… tails'
    """
    line, half = text.replace("\n", " "), (most - 1) // 2
    return line if len(line) <= most else f"{line[:half]}…{line[-half:]}"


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
