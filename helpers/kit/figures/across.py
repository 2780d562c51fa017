"""An estimate against one of its experiment's settings, such as the birthday curve."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from helpers.kit.engine import intervals
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import label_lines, plain_numbers
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import COLOURS, DASHED, GREY, INK, styled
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
    every = {name: np.array([_point(run, name) for run in runs]).T for name in _commonest(runs)}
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
    at = {
        name: decimal(c[0, values.index(marked)], 3)
        for name, c in curves.items()
        if marked in values
    }
    picture = new_picture(
        f"{subject}: how the {measure.lower()} depends on {setting}",
        caption=" · ".join(filter(None, [others, size, f"seed {first.seed}", key, *gaps])),
        alt=f"Estimates for {', '.join(curves)} against {setting}, each inside a shaded band.",
        margins=Margins(left=1.3, right=1.95 if several else 0.3, top=1.1),
        data=lambda: _table(setting, values, every),
        settings={"seed": first.seed, "sample_size": first.n, "rules": others},
    )
    ax, labels = picture.subplots(), []
    for (name, (estimate, low, high, exact)), colour in zip(curves.items(), COLOURS, strict=False):
        ax.fill_between(values, low, high, np.isfinite(high - low), color=colour, alpha=0.2, lw=0)
        ax.plot(values, estimate, "o-", color=colour, ms=4)
        ax.plot(values, exact, color=colour if several else INK, lw=1.3, ls=DASHED)
        labels.append((estimate[-1], name, colour))
        if at:
            ax.plot(
                marked,
                estimate[values.index(marked)],
                "o",
                color=colour,
                ms=10,
                mec="white",
                clip_on=False,
            )
    ax.axvline(marked, color=GREY, lw=1.5)
    where: dict[str, Any] = {"xycoords": ax.get_xaxis_transform(), "textcoords": "offset points"}
    ends = min([*values, *skipped]), max([*values, *skipped])
    side = "left" if marked < sum(ends) / 2 else "right"
    reading = f"{setting} = {marked:g}" + (
        f": {measure.lower()} {at[subject]}" if at and not several else ""
    )
    ax.annotate(reading, (marked, 1), (0, 4), ha=side, size=13, **where)
    ax.set(
        xlim=ends if ends[0] < ends[1] else None, ylim=ax.get_ylim(), xlabel=setting, ylabel=measure
    )
    ax.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=isinstance(marked, int)))
    plain_numbers(ax.yaxis, 10)
    ax.grid()
    if several:
        label_lines(ax, labels)
    return picture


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
    return (
        ", ".join(names) if len(names) <= 6 else f"{', '.join(names[:5])} and {len(names) - 5} more"
    )


def _point(run: Record, name: str) -> list[float]:
    """The estimate, the ends of its interval, and the exact value or nan."""
    experiment = run.experiment
    if name not in experiment.quantities:
        return [*map(float, intervals.proportion(0, run.kept)), np.nan]  # A label not yet seen.
    column, exact = experiment.quantities.index(name), experiment.exact()
    last = experiment.estimate(run.sizes[-1:], run.totals[None])
    return [*(each[0, column] for each in last), np.nan if exact is None else exact[column]]


def _table(setting: str, values: Sequence[float], curves: dict[str, Array]) -> pd.DataFrame:
    headings = ["setting", "value", "quantity", "estimate", "low", "high", "exact"]
    rows = (
        (setting, value, name, *point)
        for name, curve in curves.items()
        for value, point in zip(values, curve.T, strict=True)
    )
    return pd.DataFrame(rows, columns=headings)
