"""An estimate against one of its experiment's settings, such as the birthday curve."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import BACKING, label_lines, plain_numbers, spread
from helpers.kit.figures.bands import latest
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import COLOURS, DASHED, INK, styled
from helpers.kit.phrases import decimal, how_many

MOST_LINES = 6


@styled()
def across(
    runs: Sequence[Record],
    setting: str,
    values: Sequence[float],
    marked: float,
    others: str = "",
    skipped: Sequence[float] = (),
) -> Picture:
    """One run for each value of the setting, with an upright line and the number at the mark."""
    first, measure = runs[0], runs[0].experiment.measure
    every = {name: np.transpose([latest(run, name) for run in runs]) for name in _commonest(runs)}
    # In the order of their names, so that a label keeps its colour when another overtakes it.
    curves = {name: every[name] for name in sorted(list(every)[:MOST_LINES])}
    rarer = list(every)[MOST_LINES:]
    several = len(first.experiment.quantities) > 1 or len(curves) > 1
    subject = "Each result" if several else next(iter(curves))
    subject = f"The {MOST_LINES} commonest results" if rarer else subject
    size = f"{how_many(first.n, first.experiment.unit)} for each value"
    known = any(np.isfinite(curve[3]).any() for curve in curves.values())
    key = "dashed: exact · " * known + "shaded: 95% interval"
    gaps = [
        f"not drawn: {_listed(rarer)}" * bool(rarer),
        f"no result at {setting} = {_listed([f'{value:g}' for value in skipped])}" * bool(skipped),
    ]
    rows = {"setting": setting, "value": np.tile(values, len(every))}
    numbers = zip(["estimate", "low", "high", "exact"], np.hstack([*every.values()]), strict=True)
    picture = new_picture(
        f"{subject}: how the {measure.lower()} depends on {setting}",
        caption=" · ".join(filter(None, [others, size, f"seed {first.seed}", key, *gaps])),
        alt=f"Estimates for {', '.join(curves)} against {setting}, each inside a shaded band.",
        margins=Margins(left=1.3, right=1.95 if several else 0.3, top=1.1),
        data={**rows, "quantity": np.repeat([*every], len(values)), **dict(numbers)},
        settings={"seed": first.seed, "sample_size": first.n, "rules": others},
    )
    ax, labels, dots = picture.subplots(), [], []
    for (name, (estimate, low, high, exact)), colour in zip(curves.items(), COLOURS, strict=False):
        ax.fill_between(values, low, high, np.isfinite(high - low), color=colour, alpha=0.2, lw=0)
        ax.plot(values, estimate, "o-", color=colour, ms=4)
        ax.plot(values, exact, color=colour if several else INK, lw=1.3, ls=DASHED)
        labels.append((estimate[-1], name, colour))
        if marked in values:
            dots.append((estimate[values.index(marked)], colour))
    ends = min([*values, *skipped]), max([*values, *skipped])
    ax.set(xlim=ends if ends[0] < ends[1] else None, ylim=ax.get_ylim())
    ax.set(xlabel=setting, ylabel=measure)
    ax.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=isinstance(marked, int)))
    plain_numbers(ax.yaxis, 10)
    ax.grid()
    reading = f"{setting} = {marked:g}"
    if several:
        label_lines(ax, labels)
    elif dots:
        reading += f": {measure.lower()} {decimal(dots[0][0], 3)}"
    _mark(ax, marked, reading, sorted(dots))
    return picture


def _mark(ax: Axes, x: float, reading: str, dots: Sequence[tuple[float, str]]) -> None:
    """An upright line with a dot on each curve. If there are several, each has its number."""
    side, away = ("left", 10) if x < sum(ax.get_xlim()) / 2 else ("right", -10)
    where: dict[str, Any] = {"xycoords": ax.get_xaxis_transform(), "textcoords": "offset points"}
    ax.axvline(x, color=INK, lw=1.2)
    ax.annotate(reading, (x, 1), (0, 4), ha=side, **where)
    heights = spread([np.interp(y, ax.get_ylim(), [0, 1]) for y, _ in dots], gap=0.08)
    for (y, colour), height in zip(dots, heights, strict=True):
        ax.plot(x, y, "o", color=colour, ms=10, mec="white", clip_on=False)
        if len(dots) > 1:
            number = ax.annotate(decimal(y, 3), (x, height), (away, 0), bbox=BACKING, **where)
            number.set(color=colour, size=13, ha=side, va="center")


def _commonest(runs: Sequence[Record]) -> list[str]:
    weights: Counter[str] = Counter()
    for run in runs:
        counts = run.experiment.counts(run.totals)
        names = run.experiment.quantities
        if run.kept:  # A mean has no count, and comes before any probability.
            often = np.full(len(names), np.nan) if counts is None else counts
            weights.update(dict(zip(names, np.nan_to_num(often, nan=run.n), strict=True)))
    return [name for name, _ in weights.most_common()] or list(runs[0].experiment.quantities)


def _listed(names: Sequence[str]) -> str:
    if len(names) <= 6:
        return ", ".join(names)
    return f"{', '.join(names[:5])} and {len(names) - 5} more"
