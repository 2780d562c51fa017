"""A running estimate inside the band of its interval: drawing it, growing it, and its numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import Bbox

from helpers.kit.engine.experiment import Array
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import add_line, add_quickly

if TYPE_CHECKING:
    import pandas as pd

GROWING = "_growing"
"""The label of artists that an animation uncovers from left to right."""


def draw_band(
    ax: Axes,
    sizes: Array,
    curves: Sequence[Array],
    colour: str,
    *,
    alpha: float = 0.2,
) -> Line2D:
    """Draw the curves (estimate, low, high), with no band where the interval is endless."""
    estimate, low, high = curves
    known = np.flatnonzero(np.isfinite(low) & np.isfinite(high))
    for rows in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(known) else ():
        back = rows[::-1]
        outline = np.column_stack([sizes[np.append(rows, back)], np.append(low[rows], high[back])])
        add_quickly(ax, Polygon(outline, facecolor=colour, alpha=alpha, lw=0, label=GROWING))
    marker = "o" if len(sizes) == 1 else ""
    return add_line(ax, sizes, estimate, color=colour, marker=marker, label=GROWING)


def growing_lines(figure: Figure) -> list[Line2D]:
    """The running estimates in a figure."""
    return [line for ax in figure.axes for line in ax.lines if line.get_label() == GROWING]


def grow(figure: Figure, frames: int) -> Iterator[bool]:
    """Uncover the figure's bands step by step, yielding at each step whether it is the last."""
    lines = growing_lines(figure)
    labels = {ax: ax.get_xlabel() for ax in figure.axes if set(ax.lines) & set(lines)}
    first = max(next(iter(labels)).get_xlim()[0], 1)
    last = max(np.max(line.get_xdata()) for line in lines)
    steps = np.geomspace(min(first, last), last, frames + 1)[1:-1]
    for size in [
        *sorted({round(float(f"{step:.2g}")) for step in steps if step < 0.9 * last}),
        last,
    ]:
        for ax, label in labels.items():
            left, bottom, right, top = ax.bbox.extents
            right = min(right, ax.get_xaxis_transform().transform((size, 0))[0])
            shown = ax.bbox if size == last else Bbox.from_extents(left, bottom, right, top)
            for artist in (*ax.lines, *ax.patches):
                if artist.get_label() == GROWING:
                    artist.set_clip_box(shown)
            ax.xaxis.label.set_text(f"{label}: {size:,}")
        for artist in figure.findobj(lambda each: hasattr(each, "grow_to")):
            artist.grow_to(size)  # type: ignore[attr-defined]
        yield bool(size == last)


def settings_of(run: Record) -> dict[str, object]:
    """What it takes to make the run again."""
    return {"seed": run.seed, "sample_size": run.n, "rules": run.experiment.description}


def history_of(run: Record, names: Sequence[str] | None = None) -> pd.DataFrame:
    """The history of some quantities, then the settings, and counts and exact values if known."""
    experiment = run.experiment
    table = run.history.assign(**settings_of(run))
    counts = [experiment.counts(totals) for _, totals in run.trail]
    if counts[-1] is not None:
        table["count"] = np.ravel(np.array(counts))
    for name, column in experiment.exact_columns().items():
        table[name] = np.tile(column, len(run.sizes))
    return table if names is None else table[table["quantity"].isin(names)].reset_index(drop=True)
