"""Which picture a run gets: its results themselves, or how its estimates converge."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes

from helpers.kit.engine.experiment import Counting
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import add_line, shortened, write_key
from helpers.kit.figures.bands import history_of, settings_of
from helpers.kit.figures.convergence import Quantities, Shades, chosen, draw_one, draw_together
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.histogram import LIGHT, Histogram
from helpers.kit.figures.joint import draw_joint, draw_paths
from helpers.kit.figures.layout import draw_as_guest
from helpers.kit.figures.look import Look
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import INK, styled
from helpers.kit.inputs import InputError, one_of
from helpers.kit.trials.kinds import Mean, NoneKept, Parts, Paths, Results

if TYPE_CHECKING:
    import pandas as pd

VIEWS = ("convergence", "distribution")
MOST_SIDE_BY_SIDE = 3
Columns = dict[str, Any]


def views_of(run: Record) -> Sequence[str]:
    """The views that a run has. The first is its usual one."""
    kind = run.experiment
    if isinstance(kind, Paths) or (isinstance(kind, Parts) and len(kind.last.columns) == 2):
        return VIEWS[::-1]
    return VIEWS if isinstance(kind, Mean | Counting) else VIEWS[:1]


class RunPlot:
    """Draws runs of any kind. One that serves a panel keeps its axes and colours between draws.

    Several probabilities share a logarithmic axis, and a few other quantities get linear axes of
    their own. A number's histogram stands beside its estimate.
    """

    def __init__(self) -> None:
        self._shades: Shades = {}
        self._easels: defaultdict[object, Easel] = defaultdict(Easel)

    @styled()
    def draw(
        self, run: Record, names: Quantities = None, view: object = None, upto: int | None = None
    ) -> Picture:
        """Plot the run. While it is still growing, upto is the size that it is heading for."""
        kind, shown, caption = run.experiment, chosen(run, names), run.caption
        if _is_distribution(run, names, view):
            picture = _blank(Margins(left=1.15), [1])
            title, alt, draw = _distribution(run, shown)
            data = partial(table_of, run, shown, draw(picture.axes[0]), last_only=True)
        elif isinstance(kind, Mean):
            picture, title = self._reused(Margins(left=1), [2.1, 1]), _title(kind)
            data = partial(table_of, run, shown, Histogram(kind).draw(picture.axes[0]))
            # With a tail, its chance is the thing that is wanted.
            draw_one(picture.axes[1], run, shown[-1], upto=upto)
            alt = "A histogram of the results, beside an estimate in a band that narrows."
        else:
            picture, title = self._lines(run, shown, upto)
            data = partial(table_of, run, shown, {})
            alt = f"Estimates for {', '.join(shown)} against the number of {kind.unit}, "
            alt += "each inside a band that narrows as the number grows."
            if names is None and len(shown) < len(kind.quantities):
                caption += f" · the {len(shown)} commonest of {len(kind.quantities):,} outcomes"
        picture.describe(title, caption=caption, alt=alt, data=data, settings=settings_of(run))
        return picture

    def draw_into(self, ax: Axes, run: Record, names: Quantities, view: object, look: Look) -> Axes:
        """Plot the run on someone else's axes."""
        kind, shown = run.experiment, chosen(run, names)
        if _is_distribution(run, names, view):
            title, _, draw = _distribution(run, shown)
            return draw_as_guest(ax, partial(draw, ax), title, look)
        if len(shown) > 1:
            return draw_as_guest(ax, lambda: draw_together(ax, run, shown), kind.title, look)
        return draw_as_guest(ax, partial(draw_one, ax, run, *shown), kind.title_for(shown), look)

    def _lines(self, run: Record, names: list[str], upto: int | None) -> tuple[Picture, str]:
        if len(names) > (1 if isinstance(run.experiment, Counting) else MOST_SIDE_BY_SIDE):
            picture = self._reused(Margins(right=1.95), [1])
            draw_together(picture.axes[0], run, names, upto=upto, shades=self._shades)
            return picture, run.experiment.title
        picture = self._reused(Margins(left=1.3 if len(names) == 1 else 1), [1] * len(names))
        for ax, name in zip(picture.axes, names, strict=True):
            draw_one(ax, run, name, upto=upto, shades=self._shades)
        return picture, run.experiment.title_for(names)

    def _reused(self, margins: Margins, widths: list[float]) -> Picture:
        return self._easels[(margins, *widths)].blank(partial(_blank, margins, widths))


def _blank(margins: Margins, widths: list[float]) -> Picture:
    picture = new_picture("", alt="", margins=margins)
    picture.subplots(1, len(widths), width_ratios=widths, gridspec_kw={"wspace": 0.27})
    return picture


def table_of(
    run: Record, names: Sequence[str], drawn: Columns, *, last_only: bool = False
) -> pd.DataFrame:
    """What is drawn and what is reported, a row for each, then the history of some quantities."""
    import pandas as pd

    kind, history = run.experiment, history_of(run, names)
    if isinstance(kind, Results) and kind.condition:
        history["kept"] = kind.kept(history["n"])
    rows = [pd.DataFrame(drawn)] if drawn else []
    if isinstance(kind, Mean):
        facts = ["standard deviation", "2.5% point", "median", "97.5% point"]
        law = {"exact": kind.known.law.spread} if kind.known.law else {}
        rows.append(pd.DataFrame({"quantity": facts, "estimate": kind.spread, **law}))
    elif drawn and isinstance(kind, Parts):
        rows.append(pd.DataFrame({"quantity": ["correlation"], "estimate": kind.correlation}))
    rows = [each.assign(n=run.n, **settings_of(run)) for each in rows]
    rows.append(history[history["n"] == run.n] if last_only else history)
    table = pd.concat([each.astype(object) for each in rows], ignore_index=True)
    return table[[*history.columns, *table.columns.drop(history.columns)]].infer_objects()


def _is_distribution(run: Record, names: Quantities, view: object) -> bool:
    views = views_of(run)
    if view is None:
        view = views[0] if names is None else "convergence"
    if (view := one_of(view, "view", VIEWS)) not in views:
        raise InputError(
            "This run has no distribution to draw. For a trial with several parts, use ask= to "
            "pick one or two."
        )
    return view == "distribution" or isinstance(run.experiment, NoneKept)


def _distribution(run: Record, shown: list[str]) -> tuple[str, str, Callable[[Axes], Columns]]:
    """A title, alt text, and what draws the picture and gives its numbers."""
    kind = run.experiment
    if isinstance(kind, NoneKept):
        return kind.title, "Empty axes.", partial(_draw_nothing, run=run)
    if isinstance(kind, Paths):
        alt = "Jagged lines wander inside a shaded band."
        return kind.title, alt, partial(draw_paths, run=kind)
    if isinstance(kind, Parts):
        title, (across, up) = f"{kind.given}", kind.last.columns
        if not np.isnan(kind.correlation):
            title += f": correlation {round(kind.correlation, 2) + 0:.2f}".replace("-", "−")
        form = "A table of the share of each pair" if kind.last.pairs else "A scatter plot"
        alt = f"{form} of {across} and {up}."
        return f"{up} against {across}{title}", alt, partial(draw_joint, run=kind)
    if isinstance(kind, Mean):
        return _title(kind), "A histogram of the results.", Histogram(kind).draw
    alt = f"A bar for the share of each of {', '.join(shown)}."
    title = kind.title if isinstance(kind, Results) else "How often each result came up"
    return title, alt, partial(_draw_shares, run=run, names=shown)


def _title(run: Mean) -> str:
    if run.tail.name:
        return f"How often {run.quantities[0]} is {run.tail.name}{run.given}"
    return run.title


def _draw_nothing(ax: Axes, run: Record) -> Columns:
    words = f"{run.experiment.size_in_words(run.n)},\nso there is nothing to estimate."
    ax.text(0.5, 0.5, words, ha="center", va="center", size=20, transform=ax.transAxes)
    ax.set(xticks=[], yticks=[])
    return {}


def _draw_shares(ax: Axes, run: Record, names: Sequence[str]) -> Columns:
    """A bar and a count for each label, with a mark at its exact value."""
    table, places = run.table.loc[list(names)], np.arange(len(names))
    shares, exact = table["estimate"], table.get("exact", table["estimate"] * np.nan)
    ends = np.fmax(shares, exact)
    ax.barh(places, shares, 0.8, color=LIGHT)
    for place, end, count in zip(places, ends, table["count"], strict=True):
        ax.annotate(f"{count:,}", (end, place), (9, 0), textcoords="offset points", va="center")
    if known := bool(exact.notna().any()):
        add_line(ax, exact, places, ls="", marker="o", ms=8, color=INK, clip_on=False)
    left_out = len(run.experiment.quantities) - len(names)
    key = "number: count" + " · dot: exact" * known + f" · {left_out:,} not shown" * bool(left_out)
    write_key(ax, key, "right", "top")
    ax.set_yticks(places, map(shortened, names), parse_math=False)
    ax.set(xlim=(0, 1.2 * ends.max() or 1), ylim=(len(names) - 0.5, -0.5 - 0.1 * len(names)))
    ax.set_xlabel(f"Share of the {run.experiment.unit}")
    return {}
