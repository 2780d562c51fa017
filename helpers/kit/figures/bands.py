"""A running estimate inside the band of its interval: drawing it, growing it, and its numbers."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.transforms import Bbox

from helpers.kit.engine import intervals
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import add_line, add_quickly

if TYPE_CHECKING:
    import pandas as pd

GROWING = "_growing"
"""The label of artists that an animation uncovers from left to right."""


def draw_band(
    ax: Axes, sizes: Array, curves: Sequence[Array], colour: str, *, alpha: float
) -> None:
    """Draw the curves (estimate, low, high), with no band where the interval is endless."""
    estimate, low, high = curves
    known = np.flatnonzero(np.isfinite(low) & np.isfinite(high))
    for rows in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(known) else ():
        back = rows[::-1]
        outline = np.column_stack([sizes[np.append(rows, back)], np.append(low[rows], high[back])])
        add_quickly(ax, Polygon(outline, facecolor=colour, alpha=alpha, lw=0, label=GROWING))
    marker = "o" if len(sizes) == 1 else ""
    add_line(ax, sizes, estimate, color=colour, marker=marker, label=GROWING)


class Growing(Artist):
    """Draws nothing itself, but can make other artists show a run at any of its sizes."""

    sizes: Sequence[int]

    def grow_to(self, size: int) -> None:
        """Show the run as it was after so many trials."""


def can_grow(figure: Figure) -> bool:
    """Whether the figure has anything that an animation could change."""
    parts = (part for ax in figure.axes for part in (*ax.lines, *ax.artists))
    return any(isinstance(part, Growing) or part.get_label() == GROWING for part in parts)


def grow(figure: Figure, frames: int) -> Iterator[bool]:
    """Uncover the figure's run step by step, yielding at each step whether it is the last."""
    lines = [line for ax in figure.axes for line in ax.lines if line.get_label() == GROWING]
    others = [each for ax in figure.axes for each in ax.artists if isinstance(each, Growing)]
    labels = {ax: ax.get_xlabel() for ax in figure.axes if set(ax.lines) & set(lines)}
    recorded = sorted(size for each in others for size in each.sizes)
    last = max([*recorded, *(np.max(line.get_xdata()) for line in lines)])
    first = next(iter(labels)).get_xlim()[0] if labels else min(10, last / 10)
    steps = np.geomspace(min(max(first, 1), last), last, frames + 1)[1:-1]
    sizes = {round(float(f"{step:.2g}")) for step in steps if step < 0.9 * last}
    if recorded:  # A histogram is known only at the sizes in its run's history.
        sizes = {recorded[bisect(recorded, size) - 1] for size in sizes}
    for size in [*sorted(sizes), last]:
        for ax, label in labels.items():
            left, bottom, right, top = ax.bbox.extents
            right = min(right, ax.get_xaxis_transform().transform((size, 0))[0])
            shown = ax.bbox if size == last else Bbox.from_extents(left, bottom, right, top)
            for artist in (*ax.lines, *ax.patches):
                if artist.get_label() == GROWING:
                    artist.set_clip_box(shown)
            ax.xaxis.label.set_text(f"{label}: {size:,}")
        for each in others:
            each.grow_to(size)
        yield bool(size == last)


def latest(run: Record, name: str) -> list[float]:
    """A quantity's last estimate, the ends of its interval, and its exact value or nan."""
    experiment = run.experiment
    if name not in experiment.quantities:
        return [*map(float, intervals.proportion(0, run.kept)), np.nan]  # A label not yet seen.
    column, exact = experiment.quantities.index(name), experiment.exact()
    last = experiment.estimate(run.sizes[-1:], run.totals[None])
    return [*(each[0, column] for each in last), np.nan if exact is None else exact[column]]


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
