"""Choosing the column that holds a program's own results, and saying what counts it allows."""

import re
from collections import Counter
from decimal import Decimal
from itertools import dropwhile
from math import ceil
from typing import NamedTuple, TypeAlias

from helpers.kit.inputs import InputError, quoted
from helpers.kit.tallies.printed import Printed, last_places
from helpers.kit.tallies.sheet import NOT_RESULTS, ShapeError, Sheet, are_places

Span: TypeAlias = tuple[int, int]
"""The lowest and highest count that a printed number could stand for."""

_OVER_THE_NAMES = re.compile(r"#|hands?|poker|type|category|kind|name|class|rank|outcome|of")
_SINGLE_PRECISION = Decimal("2e-7")


class Column(NamedTuple):
    """One number for each kind of hand. They are counts, or shares of 1 or of 100."""

    values: dict[str, Decimal]
    whole: int | None
    heading: str
    percent_signs: bool

    @property
    def kind(self) -> str:
        """What the numbers are, in a word."""
        return {None: "counts", 1: "probabilities", 100: "percentages"}[self.whole]

    def spans(self, n: int) -> dict[str, Span]:
        """The counts out of n that would print like this, whether rounded or cut short.

        Where no count would, a span is the two counts on either side, the higher one first.
        """
        if self.whole is None:
            # Only a count such as 4.22569e+06 has been rounded.
            units = last_places(list(self.values.values()), one_format=True)
            blurs = [int(unit) if unit > 1 else 0 for unit in units]
            return {
                name: (max(int(value) - blur, 0), int(value) + blur)
                for (name, value), blur in zip(self.values.items(), blurs, strict=True)
            }
        spans = {}
        for (name, value), unit in zip(self.values.items(), self._units(self.whole), strict=True):
            unit = max(unit, value * _SINGLE_PRECISION)
            low, high = (end * n / self.whole for end in (value - unit / 2, value + unit))
            spans[name] = max(ceil(low), 0), min(ceil(high) - 1, n)
        return spans

    def adds_up(self, whole: int, *, one_format: bool = False) -> bool:
        """Whether rounding explains the gap between the numbers' sum and the whole."""
        slack = sum(last_places(list(self.values.values()), one_format=one_format))
        gap = sum(self.values.values(), Decimal()) - whole
        return abs(gap) <= slack + whole * _SINGLE_PRECISION

    def _units(self, whole: int) -> list[Decimal]:
        one_format = self.adds_up(whole, one_format=True)
        return last_places(list(self.values.values()), one_format=one_format)


def choose(sheet: Sheet, *, complete: bool) -> tuple[Column, int]:
    """The column of results, and how many others there were. Counts are preferred to shares."""
    table = _table(sheet)
    for cells, _ in table if len(table) > 1 else []:
        first, *others = cells.values()
        if first.is_count and first.value > 1 and {n.value for n in others} == {first.value}:
            sheet.note_hands(first)  # As in "1965 out of 1000000".
            table = [column for column in table if column[0] is not cells]
    found = [column for cells, heading in table if (column := _column(cells, heading, complete))]
    if not found:
        raise _no_results(table[0][0] if table else {})
    counts = [column for column in found if column.whole is None]
    shares = [column for column in found if column.whole]
    stated = [c for c in counts if sum(c.values.values()) in sheet.hands | sheet.sums]
    best, *rivals = counts or sorted(shares, key=lambda c: min(c.spans(10**9).values())[1])
    if counts:
        n = int(sum(best.values.values()))
        backed = not shares or stated or not complete or any(_agree(best, c, n) for c in shares)
        clear = backed and all(rival.values == best.values for rival in rivals)
    else:
        clear = all(_agree(best, rival, 10**9) for rival in rivals)
    if not clear:
        raise InputError(
            "More than one set of numbers here could be your results, and they disagree. Paste "
            "one run only, or head the other columns Expected."
        )
    return best, len(table) - 1


def _table(sheet: Sheet) -> list[tuple[dict[str, Printed], str]]:
    """The columns that might be results, with their headings. A second block adds more columns."""
    times = Counter(name for name, _ in sheet.rows)
    (often, most), *_, (seldom, fewest) = 2 * times.most_common()
    if most != fewest:
        raise InputError(f"{often} is given more often than {seldom}. Give each kind of hand once.")
    rows: dict[str, list[Printed]] = {}
    for name, numbers in sheet.rows:
        rows.setdefault(name, []).extend(n for n in numbers if not NOT_RESULTS.search(n.before))
    short, *_, long = 2 * sorted(rows, key=lambda name: len(rows[name]))
    if (width := len(rows[short])) != len(rows[long]):
        raise ShapeError(
            f"{long} has more numbers beside it than {short} has, so it is not clear which are "
            "the tallies. Give one number for each kind of hand, as in Flush: 1965."
        )
    columns = [{name: row[i] for name, row in rows.items()} for i in range(width)]
    columns = [cells for cells in columns if not are_places(cells.values())] or columns
    table = list(zip(columns, _headings(sheet.heading, len(columns)), strict=True))
    return [column for column in table if not NOT_RESULTS.search(column[1])] or table


def _headings(line: str, width: int) -> list[str]:
    """A heading for each column, or blanks unless the line has exactly that many."""
    cells = [cell for cell in re.split(r"\s*[|,;\t│]\s*|\s{2,}", line) if cell]
    if cells and _OVER_THE_NAMES.match(cells[0]):
        del cells[0]
    if len(cells) == width > 1:
        return cells
    words = list(dropwhile(_OVER_THE_NAMES.fullmatch, line.split()))
    return words if len(words) == width else [""] * width


def _column(cells: dict[str, Printed], heading: str, complete: bool) -> Column | None:
    """The numbers as counts or as shares, if they can be either."""
    percent = any(number.percent for number in cells.values())
    column = Column({name: number.value for name, number in cells.items()}, None, heading, percent)
    total = sum(column.values.values())
    if min(column.values.values()) < 0 or not total:
        return None
    headed = re.search("%|percent", heading) and column.adds_up(100)
    if all(number.is_count for number in cells.values()) and not headed:
        return column
    # A program may print 0.42% and mean 0.42, so the sum decides and not the sign.
    for whole in (1, 100):
        part = not complete and total < whole and (whole == 100 or not percent)
        if part or (column.adds_up(whole) and whole / 2 < total < whole * 2):
            return column._replace(whole=whole)
    return None


def _agree(one: Column, other: Column, n: int) -> bool:
    pairs = zip(one.spans(n).values(), other.spans(n).values(), strict=True)
    return all(min(a) <= max(b) and min(b) <= max(a) for a, b in pairs)


def _no_results(cells: dict[str, Printed]) -> InputError:
    total = sum((number.value for number in cells.values()), Decimal())
    for name, number in cells.items():
        if number.value < 0:
            return InputError(
                f"The tally for {name} cannot be negative: {quoted(float(number.value))}."
            )
    if not total:
        return InputError(
            "Every tally is 0. Enter how many hands of each kind your program dealt. If it prints "
            "probabilities, check that it does not divide one whole number by another."
        )
    name = next(name for name, number in cells.items() if not number.is_count)
    return ShapeError(
        f"The tally for {name} is not a count of hands. Nor are these probabilities or "
        f"percentages: they add up to {total.normalize():,f}, not to 1 or 100. Is a hand counted "
        "twice, or divided by the wrong number?"
    )
