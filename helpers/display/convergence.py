"""The convergence plot: estimates and their intervals against the sample size."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from helpers.display.axes import add_line, label_lines, log_axis
from helpers.display.numbers import decimal
from helpers.display.picture import Margins, Picture, new_picture
from helpers.display.style import COLOURS, INK, styled
from helpers.engine.experiment import Array, Counting
from helpers.engine.record import Record
from helpers.inputs import InputError, one_of

DASHED = (0, (4, 3))


class ConvergencePlot:
    """Draws runs, reusing one picture's axes and ticks, which are slow to make.

    Several probabilities share a logarithmic axis. Anything else gets linear axes of its own.
    """

    def __init__(self) -> None:
        self._pictures: dict[tuple[bool, int], Picture] = {}

    @styled()
    def draw(
        self, run: Record, quantities: str | Sequence[str] | None = None, *, upto: int | None = None
    ) -> Picture:
        """Plot the run. While it is still growing, upto is the size that it is heading for."""
        names = _chosen(run, quantities)
        together = isinstance(run.experiment, Counting) and len(names) > 1
        picture = self._blank(together, 1 if together else len(names))
        if together:
            draw_together(picture.axes[0], run, names, upto=upto)
        else:
            for ax, name in zip(picture.axes, names, strict=True):
                draw_one(ax, run, name, upto=upto)
        picture.describe(
            run.experiment.title if together else run.experiment.title_for(names),
            caption=run.caption,
            alt=f"Estimates for {', '.join(names)} against the number of {run.experiment.unit}, "
            "each inside a band that narrows as the number grows.",
        )
        attach_history(picture, run)
        return picture

    def _blank(self, together: bool, columns: int) -> Picture:
        if (together, columns) not in self._pictures:
            margins = Margins(right=1.95) if together else Margins(left=1.3 if columns == 1 else 1)
            picture = new_picture("", alt="", margins=margins)
            picture.subplots(1, columns, gridspec_kw={"wspace": 0.25})
            self._pictures[together, columns] = picture
        picture = self._pictures[together, columns]
        for ax in picture.axes:
            for artist in (*ax.lines, *ax.patches, *ax.texts):
                artist.remove()
        return picture


def attach_history(picture: Picture, run: Record) -> None:
    """Make the run's history and settings the picture's CSV export."""
    picture.data = lambda: run.history
    picture.settings = {"seed": run.seed, "sample_size": run.n, "rules": run.experiment.description}


def draw_together(ax: Axes, run: Record, names: Sequence[str], *, upto: int | None = None) -> None:
    """Draw several probabilities on one logarithmic axis, each labelled in the right margin."""
    shown = _size_axis(ax, run, upto)
    if ax.get_yscale() != "log":
        log_axis(ax, "y")
    exact = run.experiment.exact()
    columns = [run.experiment.quantities.index(name) for name in names]
    targets = np.array(run.curves.estimate[-1] if exact is None else exact)[columns]
    possible = targets[targets > 0]
    floor = possible.min(initial=1.0) / 10
    ax.set(ylim=(floor, min(possible.max(initial=floor) * 8, 1.0)), ylabel=run.experiment.measure)
    labels = []
    for name, column, target in zip(names, columns, targets, strict=True):
        colour = COLOURS[column % len(COLOURS)]
        estimate, low, high = (curve[shown, column] for curve in run.curves)
        # Before the first sighting there is nothing to put on a logarithmic axis.
        seen = estimate > 0
        if seen.any():
            _band(ax, run.sizes[shown][seen], estimate[seen], low[seen], high[seen], colour)
        if exact is not None and target > 0:
            add_line(ax, ax.get_xlim(), [target, target], color=colour, lw=1.1, ls=DASHED)
        labels.append((max(target, floor), name, colour))
    label_lines(ax, labels)
    key = "" if exact is None else f"dashed: {run.experiment.exact_label} · "
    _key(ax, f"{key}shaded: 95% interval", top=False)


def draw_one(ax: Axes, run: Record, name: str, *, upto: int | None = None) -> None:
    """Draw one quantity on a linear axis, where its interval looks like a funnel."""
    experiment = run.experiment
    shown = _size_axis(ax, run, upto, min((upto or run.n) / experiment.plotted_range, run.n / 10))
    column = experiment.quantities.index(name)
    estimate, low, high = (curve[shown, column] for curve in run.curves)
    exact = experiment.exact()
    target = None if exact is None else exact[column]
    bottom, top = _funnel_limits(run.sizes[shown], estimate, low, high, target)
    if isinstance(experiment, Counting):
        bottom, top = max(bottom, -0.03 * top), min(top, 1.03)
    ax.set(ylim=(bottom, top), ylabel=experiment.axis_label(name))
    ax.ticklabel_format(axis="y", scilimits=(-8, 8))
    ax.locator_params(axis="y", nbins=6)
    edges = np.clip([low, high], 2 * bottom - top, 2 * top - bottom)
    _band(ax, run.sizes[shown], estimate, edges[0], edges[1], COLOURS[column % len(COLOURS)])
    key = "shaded: 95% interval"
    if target is not None:
        ax.plot(ax.get_xlim(), [target, target], color=INK, lw=1.3, ls=DASHED)
        key = f"dashed: {experiment.exact_label}, {decimal(target, 5)}\n{key}"
    _key(ax, key, top=True)


def _chosen(run: Record, quantities: str | Sequence[str] | None) -> list[str]:
    known = run.experiment.quantities
    if quantities is None:
        return list(known)
    asked = [quantities] if isinstance(quantities, str) else quantities
    if not asked:
        raise InputError(f"Choose at least one thing to show, such as {known[0]!r}.")
    return list(dict.fromkeys(one_of(name, "What to show", known) for name in asked))


def _size_axis(ax: Axes, run: Record, upto: int | None, start: float = 0) -> Array:
    """Lay out the horizontal axis, and say which rows of the history fall on it."""
    last = max(upto or run.n, 10)
    first = max(start, 10 if run.n >= 100 else 1)
    if ax.get_xscale() != "log":
        log_axis(ax, "x")
    ax.set(xlim=(first, last), xlabel=f"Number of {run.experiment.unit}")
    return np.asarray(run.sizes >= run.sizes[run.sizes <= first].max())


def _funnel_limits(
    sizes: Array, estimate: Array, low: Array, high: Array, target: float | None
) -> tuple[float, float]:
    """Limits that show the funnel's last three powers of ten, and always the true value."""
    recent = sizes >= min(sizes[-1], max(sizes[-1] / 1000, 5))
    if (seen := recent & (estimate != 0)).any():
        recent = seen
    values = np.concatenate([low[recent], high[recent], estimate[recent], [target or np.nan]])
    values = values[np.isfinite(values)]
    bottom, top = (values.min(), values.max()) if len(values) else (0.0, 1.0)
    if target:
        # One lucky early sighting of a rare event must not flatten the rest of the curve.
        reach = 40 * max(high[-1] - target, target - low[-1], 0)
        bottom, top = max(bottom, target - reach), min(top, target + reach)
    room = max(0.08 * (top - bottom), 1e-6 * abs(top)) or 0.5
    return float(bottom - room), float(top + 2 * room)


def _band(ax: Axes, sizes: Array, estimate: Array, low: Array, high: Array, colour: str) -> None:
    outline = np.column_stack([np.append(sizes, sizes[::-1]), np.append(low, high[::-1])])
    ax.add_artist(Polygon(outline, facecolor=colour, alpha=0.2, lw=0))
    add_line(ax, sizes, estimate, color=colour, marker="o" if len(sizes) == 1 else "")


def _key(ax: Axes, text: str, *, top: bool) -> None:
    x, y, across, down = (0.99, 0.98, "right", "top") if top else (0.012, 0.02, "left", "bottom")
    backing = {"facecolor": "white", "alpha": 0.85, "lw": 0, "pad": 2}
    ax.text(x, y, text, ha=across, va=down, size=12, transform=ax.transAxes, bbox=backing)
