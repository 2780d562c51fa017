"""Estimates and their intervals against the sample size: one alone, or several with their names."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb

from helpers.kit.engine.experiment import Array, Counting
from helpers.kit.engine.record import Record
from helpers.kit.figures import axes
from helpers.kit.figures.axes import add_line, label_lines, shortened, write_key
from helpers.kit.figures.bands import draw_band
from helpers.kit.figures.style import COLOURS, DASHED, INK
from helpers.kit.inputs import InputError, one_of, quoted
from helpers.kit.phrases import decimal

__all__ = ["Axes", "draw_one", "draw_together"]

MOST_LINES = 30
COMMONEST = 10
Quantities = str | Sequence[str] | None
Shades = dict[str, int]
"""The number of each name's colour. A panel remembers them, whatever its settings become."""


class Series(NamedTuple):
    """One quantity of one run, and the name and colour of its line."""

    name: str
    run: Record
    column: int
    colour: str

    def since(self, first: float) -> tuple[Array, ...]:
        """The sizes, estimates, lows and highs, from just before this sample size."""
        sizes = self.run.sizes
        shown = sizes >= sizes[sizes <= first].max(initial=0)
        return sizes[shown], *(curve[shown, self.column] for curve in self.run.curves)

    @property
    def exact(self) -> float | None:
        """The true value, if it is known."""
        exact = self.run.experiment.exact()
        return None if exact is None or np.isnan(exact[self.column]) else exact[self.column]

    @property
    def latest(self) -> float:
        """The estimate from the whole run."""
        return float(self.run.curves.estimate[-1, self.column])


def colour_for(i: int) -> str:
    """The style's colours, then darker shades of them.

    >>> len({colour_for(i) for i in range(30)})
    30
    """
    turn, place = divmod(i, len(COLOURS))
    red, green, blue = (part * 0.75**turn for part in to_rgb(COLOURS[place]))
    return to_hex((red, green, blue))


def draw_together(
    ax: Axes, run: Record, names: list[str], upto: int | None = None, shades: Shades | None = None
) -> None:
    """Draw several quantities on one axis, each labelled in the right margin."""
    if isinstance(run.experiment, Counting):
        draw_logarithmic(ax, _series(run, names, shades), upto)
    else:
        draw_linear(ax, _series(run, names, shades), upto, named=True)
    ax.set_ylabel(run.experiment.measure, parse_math=False)


def draw_one(
    ax: Axes, run: Record, name: str, *, upto: int | None = None, shades: Shades | None = None
) -> None:
    """Draw one quantity on a linear axis."""
    draw_linear(ax, _series(run, [name], shades), upto)
    ax.set_ylabel(shortened(run.experiment.axis_label(name), 34), parse_math=False)


def chosen(run: Record, quantities: Any) -> list[str]:
    """The names asked for. By default they are all, or of very many outcomes the commonest."""
    known = run.experiment.quantities
    if quantities is None:
        if not isinstance(run.experiment, Counting):
            return list(known)
        commonest = np.argsort(-run.curves.estimate[-1], kind="stable")
        most = len(known) if len(known) <= 16 else COMMONEST
        return [known[column] for column in sorted(commonest[:most])]
    is_many = isinstance(quantities, Iterable) and not isinstance(quantities, str)
    asked = [str(each) for each in (quantities if is_many else [quantities])]
    if not 1 <= len(asked) <= MOST_LINES:
        raise InputError(
            f"Choose at least one thing to show, up to {MOST_LINES}, such as {quoted(known[0])}."
        )
    # Outcomes may be numbers, and may differ only in their capitals.
    names = [each if each in known else one_of(each, "What to show", known) for each in asked]
    return list(dict.fromkeys(names))


def _series(run: Record, names: Sequence[str], shades: Shades | None) -> list[Series]:
    known, shades = run.experiment.quantities, {} if shades is None else shades
    # A line keeps its colour when others are switched off, if there are colours enough.
    wanted = list(known if len(known) <= len(COLOURS) else names)
    taken: set[int] = set()
    for name in sorted(wanted, key=lambda name: name not in shades):
        if name not in shades or shades[name] in taken:
            unused = [shade for shade in range(len(COLOURS)) if shade not in shades.values()]
            shades[name] = next(shade for shade in chain(unused, count()) if shade not in taken)
        taken.add(shades[name])
    return [Series(name, run, known.index(name), colour_for(shades[name])) for name in names]


def draw_logarithmic(ax: Axes, lines: Sequence[Series], upto: int | None = None) -> None:
    """Draw probabilities of very different sizes."""
    first = _size_axis(ax, lines, upto, whole=True)
    if ax.get_yscale() != "log":
        axes.log_axis(ax, "y")
    targets = np.array([line.latest if line.exact is None else line.exact for line in lines])
    possible = targets[targets > 0]
    floor = possible.min(initial=1.0) / 10
    ax.set_ylim(floor, min(possible.max(initial=floor) * 8, 1.0))
    # Bands that lie on top of each other are paler, so that the lines still show.
    crowd = np.isclose(possible[:, None], possible, rtol=0.3, atol=0).sum(0).max(initial=1)
    labels, alpha = [], min(0.2, 0.8 / crowd)
    for line, target in zip(lines, targets, strict=True):
        sizes, *curves = line.since(first)
        # Before the first sighting there is nothing to put on a logarithmic axis.
        if (seen := curves[0] > 0).any():
            draw_band(ax, sizes[seen], [curve[seen] for curve in curves], line.colour, alpha=alpha)
        if line.exact:
            add_line(ax, ax.get_xlim(), [target, target], color=line.colour, lw=1.1, ls=DASHED)
        labels.append((max(target, floor), line.name, line.colour))
    label_lines(ax, labels)
    write_key(ax, " · ".join(_meanings(lines, first)), "left", "bottom")


def draw_linear(
    ax: Axes, lines: Sequence[Series], upto: int | None = None, *, named: bool = False
) -> None:
    """Draw estimates on a linear axis, where their intervals look like funnels."""
    first = _size_axis(ax, lines, upto, whole=False)
    limits = np.array([_funnel_limits(line, first) for line in lines])
    bottom, top = limits[:, 0].min(), limits[:, 1].max()
    # The key goes above where the lines end, or below them if a probability leaves no room.
    highest = max(y for line in lines for y in (line.latest, line.exact) if y is not None)
    above_key = highest + 0.3 * (highest - bottom)
    top = max(top, above_key)
    if all(isinstance(line.run.experiment, Counting) for line in lines):
        bottom, top = max(bottom, -0.03 * top), min(top, 1.03)
    ax.set_ylim(bottom, top)
    if ax.get_yscale() == "linear":
        axes.plain_numbers(ax.yaxis, 6)
    for line in lines:
        sizes, estimate, *edges = line.since(first)
        near = np.clip(edges, 2 * bottom - top, 2 * top - bottom)
        near[~np.isfinite(edges)] = np.nan
        draw_band(ax, sizes, [estimate, *near], line.colour, alpha=0.2 if len(lines) < 4 else 0.11)
    exacts = {line.exact: line.colour for line in lines}
    for exact, colour in exacts.items():
        if exact is not None:
            shade = INK if len(exacts) == 1 else colour
            add_line(ax, ax.get_xlim(), [exact, exact], color=shade, lw=1.3, ls=DASHED)
    if named:
        label_lines(ax, [(line.latest, line.name, line.colour) for line in lines])
    corner = "bottom" if top < above_key else "top"
    write_key(ax, "\n".join(_meanings(lines, first)), "right", corner)


def _size_axis(ax: Axes, lines: Sequence[Series], upto: int | None, *, whole: bool) -> float:
    """Lay out the horizontal axis, and return the sample size at which it starts."""
    runs = [line.run for line in lines]
    starts = [min((upto or run.n) / run.experiment.plotted_range, run.n / 10) for run in runs]
    first = max(0 if whole else min(starts), 10 if min(run.n for run in runs) >= 100 else 1)
    if ax.get_xscale() != "log":
        axes.log_axis(ax, "x")
    ax.set_xlim(first, max(upto or max(run.n for run in runs), 10))
    units = {run.experiment.unit for run in runs}
    ax.set_xlabel(f"Number of {units.pop() if len(units) == 1 else 'trials'}", parse_math=False)
    return first


def _funnel_limits(line: Series, first: float) -> tuple[float, float]:
    """Limits that show the funnel's last three powers of ten, and always the true value."""
    (sizes, estimate, low, high), target = line.since(first), line.exact
    recent = sizes >= min(sizes[-1], max(sizes[-1] / 1000, 5))
    if (seen := recent & (estimate != 0)).any():
        recent = seen
    wanted = np.concatenate([low[recent], high[recent], estimate[recent]])
    values = np.append(wanted, np.nan if target is None else target)
    values = values[np.isfinite(values)]
    bottom, top = (values.min(), values.max()) if len(values) else (0.0, 1.0)
    if target and np.isfinite([low[-1], high[-1]]).all():
        # One lucky early sighting of a rare event must not flatten the rest of the curve.
        reach = 40 * max(high[-1] - target, target - low[-1], 0)
        bottom, top = max(bottom, target - reach), min(top, target + reach)
    room = max(0.08 * (top - bottom), 1e-12 * abs(top)) if top > bottom else 0.1 * abs(top) or 0.5
    return float(bottom - room), float(top + 2 * room)


def _meanings(lines: Sequence[Series], first: float) -> list[str]:
    """What the dashes and the shading stand for, and why any shading is missing."""
    meanings, exacts = [], {line.exact for line in lines}
    if known := [line for line in lines if line.exact is not None]:
        value = f", {decimal(known[0].exact or 0, 5)}" if len(exacts) == 1 else ""
        meanings.append(f"dashed: {known[0].run.experiment.exact_label}{value}")
    ends = [np.isfinite(line.since(max(first, 2))[2:]).all(axis=0) for line in lines]
    bounded = np.concatenate(ends)
    meanings += ["shaded: 95% interval"] * bool(bounded.any())
    withheld = any(np.isfinite(line.latest) and np.isnan(line.since(0)[2]).all() for line in lines)
    why = "none claimed" if withheld else "too few to tell"
    return meanings + [f"no band: {why}"] * (not bounded.all())
