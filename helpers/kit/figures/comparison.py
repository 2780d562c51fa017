"""Several named runs on one plot: other seeds, other rules or other methods."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from matplotlib.axes import Axes

from helpers.kit.engine.experiment import Counting
from helpers.kit.engine.record import Record
from helpers.kit.figures import convergence
from helpers.kit.figures.axes import plain_numbers, shortened
from helpers.kit.figures.bands import history_of
from helpers.kit.figures.convergence import Series, chosen, colour_for
from helpers.kit.figures.histogram import Histogram
from helpers.kit.figures.layout import draw_as_guest
from helpers.kit.figures.look import plot_look
from helpers.kit.figures.outcomes import VIEWS, table_of
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import styled
from helpers.kit.inputs import InputError, one_of, quoted
from helpers.kit.phrases import counted
from helpers.kit.trials.kinds import Mean

if TYPE_CHECKING:
    import pandas as pd

MOST_RUNS = 12
FAR_APART = 10
"""Probabilities that differ by more than this factor get a logarithmic axis."""
WIDEST = 4
"""Histograms share a scale if it is at most so many times as wide as the narrowest."""

Runs = Mapping[Any, Record]
_BETWEEN_FACTS = re.compile(r" · |, (?![^(]*\))")
"""A comma inside brackets, as in pow(x, 2), does not start a new fact."""


@overload
def compare(runs: Runs, quantity: str | None = None, *, ax: Axes, **look: Any) -> Axes: ...
@overload
def compare(runs: Runs, quantity: str | None = None, **look: Any) -> Picture: ...
def compare(
    runs: Runs,
    quantity: str | None = None,
    *,
    view: str = "convergence",
    title: str | None = None,
    text_scale: float = 1,
    size: tuple[float, float] | None = None,
    grey: bool = False,
    ax: Axes | None = None,
    **others: Any,
) -> Picture | Axes:
    """Plot one quantity from each of some named runs. The keywords are those of run.plot().

    With view="distribution", trials that give numbers have their histograms side by side.

    >>> from helpers import poker
    >>> runs = {"Ours": poker.simulate(100, seed=1), "Theirs": poker.simulate(100, seed=2)}
    >>> compare(runs, "One pair").caption
    'Ours: seed 1 · Theirs: seed 2 · both: 5 cards, aces high, 100 hands'
    """
    look = plot_look(title, text_scale, size, grey, others)
    if (are_bars := one_of(view, "view", VIEWS) == "distribution") and ax is not None:
        raise InputError(
            'Each distribution needs axes of its own. Try run.plot(view="distribution", ax=ax).'
        )
    lines = _lines(runs, quantity, first=are_bars)
    what = _shared([_quantity(line) for line in lines]) or _measure(lines)
    who = " against ".join(line.name for line in lines)
    if len(lines) > 2 or len(who) > 40:  # The lines have their names beside them.
        who = f"{counted(len(lines), 'run')} compared"
    heading = f"{what[:1].upper()}{what[1:]}: {who}"
    if ax is not None:
        return draw_as_guest(ax, partial(_draw, ax, lines), heading, look)
    with styled():
        picture = _histograms(lines) if are_bars else _estimates(lines, heading)
    # Laying it out again lets a long caption take more lines.
    return picture.restyled(**look._replace(text_scale=look.text_scale or 1)._asdict())


def _estimates(lines: Sequence[Series], heading: str) -> Picture:
    picture = new_picture(
        heading,
        caption=_caption(lines),
        alt=f"A running estimate for each of {', '.join(line.name for line in lines)}, "
        "inside a band that narrows as the run grows.",
        margins=Margins(left=1.3, right=1.95),
        data=lambda: _table(lines, [history_of(line.run, [_quantity(line)]) for line in lines]),
    )
    _draw(picture.subplots(), lines)
    return picture


def _histograms(lines: Sequence[Series]) -> Picture:
    rows, tables = ceil(len(lines) / 4), []
    columns = ceil(len(lines) / rows)
    picture = new_picture("", alt="", size=(10, 3 + 2 * rows), margins=Margins(top=1.3))
    for place, line in enumerate(lines):
        if not isinstance(kind := line.run.experiment, Mean):
            raise InputError(f"{quoted(line.name)} is not the run of a trial that gives a number.")
        ax = picture.add_subplot(rows, columns, place + 1)
        drawn = Histogram(kind).draw(ax, brief=True)
        tables.append(partial(table_of, line.run, kind.quantities, drawn, last_only=True))
        ax.set_title(shortened(line.name), parse_math=False, weight="bold")
        ax.yaxis.label.set_visible(place % columns == 0)
    # One scale shows which is narrower, but is no use if that leaves some of them a sliver.
    ends = np.array([ax.get_xlim() for ax in picture.axes])
    is_one_unit = _shared([ax.get_xlabel() for ax in picture.axes])
    is_one_scale = is_one_unit and np.ptp(ends) < WIDEST * np.diff(ends).min()
    for ax in picture.axes if is_one_scale else ():
        ax.set_xlim(ends.min(), ends.max())
        plain_numbers(ax.xaxis, 5)
    title = f"{counted(len(lines), 'distribution').capitalize()} side by side"
    picture.describe(
        title if is_one_scale else f"{title}, each on its own scale",
        caption=_caption(lines),
        alt=f"A histogram for each of {', '.join(line.name for line in lines)}.",
        data=lambda: _table(lines, [table() for table in tables]),
    )
    return picture


def _lines(runs: object, quantity: object, *, first: bool) -> list[Series]:
    example = "Try compare({'Ours': run, 'Theirs': other})."
    if not isinstance(runs, Mapping):
        raise InputError(f"compare needs runs with names, not {quoted(runs)}. {example}")
    if not 1 <= len(runs) <= MOST_RUNS:
        raise InputError(f"compare draws 1 to {MOST_RUNS} runs, not {len(runs):,}. {example}")
    lines = []
    for i, (name, run) in enumerate(runs.items()):
        if not isinstance(run, Record):
            raise InputError(f"{quoted(name)} is {quoted(run)}, not a simulation's run. {example}")
        if not run.kept:
            raise InputError(f"{quoted(name)} kept no trial, so it has nothing to compare.")
        known = run.experiment.quantities
        if quantity is None and len(known) > 1 and not first:
            raise InputError(
                f"{quoted(name)} estimates {len(known):,} things, so say which to compare. "
                f"Try compare(runs, {quoted(known[0])})."
            )
        try:
            column = known.index(chosen(run, [known[0] if quantity is None else quantity])[0])
        except InputError as error:
            raise InputError(f"{quoted(name)} does not estimate that. {error}") from None
        lines.append(Series(str(name), run, column, colour_for(i)))
    return lines


def _draw(ax: Axes, lines: Sequence[Series]) -> None:
    ends = [end for line in lines if (end := line.exact or line.latest) > 0] or [1]
    are_chances = all(isinstance(line.run.experiment, Counting) for line in lines)
    if are_chances and max(ends) > FAR_APART * min(ends):
        convergence.draw_logarithmic(ax, lines)
    else:
        convergence.draw_linear(ax, lines, named=True)
    ax.set_ylabel(_measure(lines), parse_math=False)


def _quantity(line: Series) -> str:
    return line.run.experiment.quantities[line.column]


def _measure(lines: Sequence[Series]) -> str:
    label = _shared([line.run.experiment.axis_label(_quantity(line)) for line in lines])
    return label or _shared([line.run.experiment.measure for line in lines]) or "Estimate"


def _shared(words: Sequence[str]) -> str:
    return words[0] if len(set(words)) == 1 else ""


def _caption(lines: Sequence[Series]) -> str:
    """What sets each run apart, then what they all have in common."""
    differ = not _shared([_quantity(line) for line in lines])
    facts = [
        [_quantity(line)] * (differ and not _says(line.run.caption, _quantity(line)))
        + _BETWEEN_FACTS.split(line.run.caption)
        for line in lines
    ]
    common = [fact for fact in facts[0] if len(lines) > 1 and all(fact in each for each in facts)]
    phrases = [
        f"{line.name}: {', '.join(own)}"
        for line, each in zip(lines, facts, strict=True)
        if (own := [fact for fact in each if fact not in common and not _says(line.name, fact)])
    ]
    everyone = f"{'both' if len(lines) == 2 else 'all'}: {', '.join(common)}"
    return " · ".join(phrases + [everyone] * bool(common))


def _says(text: str, fact: str) -> bool:
    """Whether a fact would only repeat some words.

    >>> _says("Six", "six()"), _says("six() · 10 trials", "six"), _says("seed 12", "seed 1")
    (True, True, False)
    """
    return bool(re.search(rf"(?<!\w){re.escape(fact.removesuffix('()'))}(?!\w)", text, re.I))


def _table(lines: Sequence[Series], tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    import pandas as pd

    named = [each.astype(object) for each in tables]
    table = pd.concat(named, keys=[line.name for line in lines], names=["run"])
    return table.reset_index("run").reset_index(drop=True)
