"""Tables that show every row, and look the same with every release of pandas."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import floor, inf, isfinite, isnan, log10, nan
from numbers import Integral, Real
from typing import TYPE_CHECKING

from markupsafe import Markup

from helpers.kit.engine.experiment import Counting
from helpers.kit.engine.record import Record
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import decimal, one_in
from helpers.kit.text import Text, callout, stack
from helpers.kit.trials.kinds import Mean, Parts
from helpers.kit.trials.known import Spread
from helpers.kit.trials.totals import MOST_RESULTS

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["show_table", "table"]

TOO_FEW = "too few to tell"
"""What stands in place of an endless interval."""
_ONLY_ERROR = "Simulation error only"

# A <caption> would wrap at the width of a narrow table, so the caption is a line above it.
_TABLE = Markup(
    '<div style="opacity:0.8">{}</div><table style="border-collapse:collapse;margin:0.3em 0;'
    'font-size:1.05em;line-height:1.35;font-variant-numeric:tabular-nums;table-layout:auto">'
    '<thead style="border-bottom:1px solid">{}</thead><tbody>{}</tbody></table>'
)
_CELL = Markup('<{0} style="text-align:{1};padding:0.15em 0.7em">{2}</{0}>')


def table(
    headings: Sequence[str],
    rows: Iterable[Iterable[object]],
    *,
    caption: str = "",
    align: str = "<",
) -> Text:
    """A table. align has a "<" or ">" per column; columns past its end are aligned right.

    >>> table(["Hand", "Count"], [["Flush", 5112], ["Straight", 9180]])
    Hand      Count
    Flush     5,112
    Straight  9,180
    """
    head, *body = cells = [[_written(cell) for cell in row] for row in (headings, *rows)]
    if odd := [row for row in body if len(row) != len(head)]:
        raise InputError(f"There are {len(head)} headings, but a row is {quoted(odd[0])}.")
    sides = align.ljust(len(head), ">")
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]

    def html(row: list[str], tag: str) -> Markup:
        tags = (
            _CELL.format(tag, "left" if side == "<" else "right", cell)
            for cell, side in zip(row, sides, strict=True)
        )
        return Markup("<tr>{}</tr>").format(Markup().join(tags))

    def plain(row: list[str]) -> str:
        padded = zip(row, sides, widths, strict=True)
        return "  ".join(f"{cell:{side}{width}}" for cell, side, width in padded).rstrip()

    return Text(
        _TABLE.format(caption, html(head, "th"), Markup().join(html(row, "td") for row in body)),
        "\n".join(filter(None, [caption, *map(plain, cells)])),
    )


def show_table(frame: pd.DataFrame | pd.Series, *, caption: str = "") -> Text:
    """A whole DataFrame or Series, rounded. The caption defaults to the rules that it carries."""
    frame = frame.to_frame() if frame.ndim == 1 else frame
    return table(
        [str(frame.index.name or ""), *map(str, frame.columns)],
        frame.itertuples(),
        caption=caption or frame.columns.name or "",
    )


def run_table(run: Record, quantities: Sequence[str] | None = None) -> Text:
    """A run's result: count, estimate, interval, exact value and odds, where each exists."""
    notes = (callout(note, tone="warning") for note in run.notes)
    experiment = run.experiment
    if isinstance(experiment, Mean):
        return stack(_number_table(run, experiment), *notes)
    if not run.kept:
        return stack(run.caption, *notes)
    estimate, low, high = (curve[-1] for curve in run.curves)
    counts, exact = experiment.counts(run.totals), experiment.exact()
    digits = list(map(_telling_digits, estimate, high - low))
    columns: dict[str, Iterable[object]] = {"": experiment.quantities}
    if counts is not None:
        columns["Count"] = ["" if isnan(count) else int(count) for count in counts]
    columns["Estimate"] = map(decimal, estimate, digits)
    columns["95% interval"] = map(interval, low, high, digits)
    if exact is not None:
        columns[experiment.exact_label.capitalize()] = map(_unless_nan, exact, digits)
        if isinstance(experiment, Counting):
            columns["Exact odds"] = ["" if isnan(x) else one_in(x) for x in exact]
    rows = zip(*columns.values(), strict=True)
    wanted = experiment.quantities if quantities is None else quantities
    shown = table(list(columns), (row for row in rows if row[0] in wanted), caption=run.caption)
    return stack(shown, _correlation(experiment) if isinstance(experiment, Parts) else "", *notes)


def _number_table(run: Record, kind: Mean) -> Text:
    """Each figure has a name and a remark, since two of them could be called a 95% range."""
    law, known = kind.known.law, kind.known.values
    seen, true = kind.spread, law.spread if law else Spread()
    rows = []
    lasts = (curve[-1] for curve in run.curves)
    for name, estimate, low, high in zip(kind.quantities, *lasts, strict=True):
        digits, is_tail = _telling_digits(estimate, high - low), name == kind.tail.name
        what = f"Chance of {name}" if is_tail else f"Mean of the {kind.what}"
        count = f"{kind.last.in_tail:,} of {run.kept:,}" * is_tail
        rows += [
            [what, decimal(estimate, digits), _unless_nan(known.get(name, nan), digits), count],
            ["95% interval for that estimate", interval(low, high, digits), "", _ONLY_ERROR],
        ]
    digits = _telling_digits(seen.median, seen.high - seen.low)

    def written(*points: float) -> str:
        words = (
            _written(int(x)) if x % 1 == 0 and abs(x) < 1e12 else decimal(x, digits) for x in points
        )
        return "" if isnan(points[0]) else " to ".join(words)

    middle, true_middle = written(seen.low, seen.high), written(true.low, true.high)
    remark = "How one result varies" + " (in a bootstrap, report this)" * (type(kind) is Mean)
    first = f" (first {MOST_RESULTS:,})" * (run.kept > MOST_RESULTS)
    rows[2:2] = [
        ["Standard deviation", _unless_nan(seen.deviation), _unless_nan(true.deviation), ""],
        [f"Median{first}", written(seen.median), written(true.median), ""],
        [f"Middle 95% of the {kind.what}{first}", middle, true_middle, remark],
    ]
    cells = [[kind.name, "Estimate", "Exact", ""], *rows]
    head, *body = cells if known or law else ([*row[:2], row[3]] for row in cells)
    return table(head, body, caption=run.caption, align="<>><" if known or law else "<><")


def _correlation(kind: Parts) -> str:
    if isnan(kind.correlation):
        return ""
    exact = "" if isnan(true := kind.known.correlation) else f" (exact: {true:.3f})"
    return f"Correlation: {kind.correlation:.3f}{exact}".replace("-", "−")


def _unless_nan(value: float, digits: int = 4) -> str:
    return "" if isnan(value) else decimal(value, digits)


def interval(low: float, high: float, digits: int = 4) -> str:
    """An interval in words.

    >>> interval(0.25, 0.5, 2), interval(-inf, inf)
    ('0.25 to 0.50', 'too few to tell')
    """
    if not (isfinite(low) and isfinite(high)):
        return "none claimed" if isnan(low) else TOO_FEW
    # The ends of a narrow interval get the same decimals, even on either side of a power of ten.
    straddles = digits > 4 and low * high > 0 and floor(log10(abs(low))) != floor(log10(abs(high)))
    first, second = (
        digits - (straddles and abs(a) < abs(b)) for a, b in [(low, high), (high, low)]
    )
    return f"{decimal(low, first)} to {decimal(high, second)}"


def _telling_digits(estimate: float, width: float) -> int:
    """Enough significant digits to tell the two ends of an interval apart."""
    if not (0 < abs(estimate) < inf and 0 < width < inf):
        return 4
    return min(max(floor(log10(abs(estimate))) - floor(log10(width)) + 2, 4), 15)


def _written(cell: object) -> str:
    if isinstance(cell, Integral) and not isinstance(cell, bool):
        return f"{int(cell):,}".replace("-", "−")
    if isinstance(cell, Real) and not isinstance(cell, bool):
        return decimal(float(cell))
    return cell if isinstance(cell, str) else str(cell)
