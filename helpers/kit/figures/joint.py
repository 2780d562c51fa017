"""Several results of one trial: two parts against each other, and paths."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from helpers.kit.engine.experiment import Array
from helpers.kit.figures.axes import add_line, plain_numbers, shortened, write_key
from helpers.kit.figures.histogram import DARK, LIGHT
from helpers.kit.figures.style import BLUE, DASHED, GREY, INK, PALE
from helpers.kit.trials.kinds import Parts, Paths
from helpers.kit.trials.known import SHARES

MOST_POINTS, DRAWN_PATHS, BAND_STEPS = 2000, 12, 10**6
"""The band is made from as many of the first paths as have so many numbers in all."""
_SHADES = LinearSegmentedColormap.from_list("shares", ["white", LIGHT])


def draw_joint(ax: Axes, run: Parts) -> dict[str, Any]:
    """Draw two parts as a table of shares, or as points if they have many values. Give the data."""
    across, up = run.last.columns
    ax.set_xlabel(shortened(across), parse_math=False)
    ax.set_ylabel(shortened(up), parse_math=False)
    if not (pairs := run.last.pairs):
        return _scatter(ax, run.first(across)[:MOST_POINTS], run.first(up)[:MOST_POINTS], run)
    cells = {pair if across < up else pair[::-1]: count for pair, count in pairs.items()}
    xs, ys = (sorted(set(values)) for values in zip(*cells, strict=True))
    counts = np.array([[cells.get((x, y), 0) for x in xs] for y in ys])
    shares, size = counts / run.last.kept, min(17, 125 / len(xs), 150 / len(ys))
    edges = np.arange(len(xs) + 1) - 0.5, np.arange(len(ys) + 1) - 0.5
    ax.pcolormesh(*edges, shares, cmap=_SHADES, vmin=0, edgecolors=PALE, linewidth=1.5)
    for (row, column), share in np.ndenumerate(shares):
        words = f"{share:.1%}" if share >= 0.0005 else "<0.1%" if share else "0"
        if len(xs) <= 3 and len(ys) <= 4:  # Bayes' rule divides one rare cell by another.
            words += f"\n{counts[row, column]:,} of {run.last.kept:,}"
        ax.text(column, row, words, ha="center", va="center", size=size, c=INK if share else GREY)
    ax.set_xticks(range(len(xs)), map(_written, xs), parse_math=False)
    ax.set_yticks(range(len(ys)), map(_written, ys), parse_math=False)
    return {
        "quantity": "share in cell",
        "estimate": shares.ravel(),
        "count": counts.ravel(),
        "x": xs * len(ys),
        "y": [y for y in ys for _ in xs],
    }


def _scatter(ax: Axes, xs: Array, ys: Array, run: Parts) -> dict[str, Any]:
    places = []
    for axis, values in [(ax.xaxis, xs), (ax.yaxis, ys)]:
        plain_numbers(axis, 7)
        if values.dtype != float:
            labels, values = np.unique(values, return_inverse=True)
            ticks = range(0, len(labels), len(labels) // 13 + 1)
            axis.set_ticks(ticks, [_written(labels[i]) for i in ticks], parse_math=False)
            # Steps of the golden ratio spread a label's points evenly across its strip.
            values = values + (np.arange(len(values)) * 0.618034 % 1 - 0.5) / 2
        places.append(values)
    ax.plot(*places, "o", color=BLUE, ms=6 if len(xs) < 500 else 4, mew=0, alpha=0.45)
    if len(xs) < run.last.kept:
        write_key(ax, f"dots: the first {len(xs):,}", "left", "top")
    return {"quantity": "point", "x": xs, "y": ys}


def _written(value: object) -> str:
    return f"{value:,.6g}".replace("-", "−") if type(value) is float else shortened(str(value), 16)


def draw_paths(ax: Axes, run: Paths) -> dict[str, Any]:
    """Draw the first few paths, in the band that holds most at each step. Give the data."""
    paths = run.paths(BAND_STEPS)
    steps, lengths = np.arange(paths.shape[1]), np.isfinite(paths).sum(axis=1)
    # Were a path that has ended left out, the band would tell only of the survivors.
    held = np.where(np.isnan(paths), paths[np.arange(len(paths)), lengths - 1][:, None], paths)
    low, median, high = np.quantile(held, SHARES, axis=0)
    few = paths[:DRAWN_PATHS]
    outline = np.column_stack([[*steps, *steps[::-1]], [*low, *high[::-1]]])
    ax.add_artist(Polygon(outline, facecolor=LIGHT, alpha=0.5, lw=0))
    lines = [np.column_stack([steps, path])[:n] for path, n in zip(few, lengths, strict=False)]
    ax.add_collection(LineCollection(lines[1:], colors=GREY, linewidths=1.1))
    ax.add_collection(LineCollection(lines[:1], colors=DARK, linewidths=3))
    add_line(ax, steps, median, color=INK, lw=2.2, ls=DASHED)
    of = f" of the first {len(paths):,}" * (len(paths) < run.last.kept)
    key = f"lines: {len(few)} paths · dashed: median · shaded: middle 95%{of} at each step"
    ended = bool(lengths.min() < len(steps))
    write_key(ax, key + "\na path that has ended counts at its last value" * ended, "left", "top")
    bottom, top = min(low.min(), np.nanmin(few)), max(high.max(), np.nanmax(few))
    room = (top - bottom) or 1
    last = max(np.quantile(lengths, 0.975), lengths[:DRAWN_PATHS].max(), 2) - 1
    ax.set(xlim=(0, last), ylim=(bottom - 0.05 * room, top + (0.15 + 0.08 * ended) * room))
    ax.set_xlabel("Step")
    ax.set_ylabel("Value")
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    plain_numbers(ax.yaxis, 6)
    names = ["median at step", *(f"path {i + 1}" for i in range(len(few)))]
    blank = np.full(few.size, np.nan)
    return {
        "quantity": np.repeat(names, len(steps)),
        "estimate": np.append(median, few),
        "step": np.tile(steps, len(names)),
        "middle_95_low": np.append(low, blank),
        "middle_95_high": np.append(high, blank),
    }
