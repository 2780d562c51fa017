"""From whatever a program printed to one tally for each kind of hand.

Nothing is guessed in silence: a reading says what it assumed, and a doubt raises InputError.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import dropwhile
from math import ceil
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import MAX_SAMPLE_SIZE, InputError, Number, quoted, whole_number
from helpers.kit.phrases import counted
from helpers.kit.tallies.names import mentions, plain_words
from helpers.kit.tallies.printed import Printed, Style, last_places, numbers_in, styles_of
from helpers.kit.tallies.scanner import NOT_RESULTS, ShapeError, Sheet, are_places, scan

Tallies: TypeAlias = Mapping[Any, Number] | Iterable[Number] | str
Span: TypeAlias = tuple[int, int]
"""The lowest and highest count that a printed number could stand for."""

LONGEST = 20_000
UNSEEN = 0.001
"""A hand may be left out if a correct program sees none of it at least this often."""
_PART_OF = {"Five of a kind": "Four of a kind", "Royal flush": "Straight flush"}
_HOW_MANY = {4: "four", 6: "six", 10: "ten"}
_OVER_THE_NAMES = re.compile(r"#|hands?|poker|type|category|kind|name|class|rank|outcome|of")
_SINGLE_PRECISION = Decimal("2e-7")


class Tallied(NamedTuple):
    """The tallies, best hand first, and how they were read."""

    n: int
    spans: list[Span]
    notes: list[str]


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


def read(tallies: Tallies, names: Sequence[str], chances: Array, n: Number | None) -> Tallied:
    """Read tallies for these kinds of hand, whose right probabilities settle what is unsaid."""
    text, right = _as_text(tallies, names), dict(zip(names, chances, strict=True))
    if len(text) > LONGEST:
        raise InputError("That is too long to be tallies. Paste only the summary at the end.")
    given = None if n is None else whole_number(n, "The number of hands", 1, MAX_SAMPLE_SIZE)
    likeliest, *others = styles_of(text)
    try:
        return _read(text, right, given, likeliest)
    except ShapeError:
        for style in others:
            with suppress(InputError):
                return _read(text, right, given, style)
        raise


def _as_text(tallies: Any, names: Sequence[str]) -> str:
    """Python's own values as a program would print them, so that one reader serves for all."""
    if isinstance(tallies, str):
        return tallies
    if hasattr(tallies, "columns"):
        return str(tallies[["count"] if "count" in tallies else tallies.columns].to_csv(sep="\t"))
    if not hasattr(tallies, "items"):
        return "\n".join(map(str, tallies)) if isinstance(tallies, Iterable) else str(tallies)
    lines = []
    for key, value in tallies.items():
        label = str(getattr(key, "name", key))
        words = plain_words(label)
        totals = not Sheet().take_totals(numbers_in(f"{words}: 100"))
        if not (mentions(words, names) or label.isdigit() or totals):
            raise InputError(f"{quoted(key)} is not a kind of hand. Use {', '.join(names)}.")
        if not numbers_in(str(value)):
            raise InputError(f"The tally for {label} must be a number, not {quoted(value)}.")
        lines.append(f"{label}: {value}")
    return "\n".join(lines)


def _read(text: str, right: dict[str, float], given: int | None, style: Style) -> Tallied:
    sheet = scan(text, list(right), style)
    order = "by name" if sheet.rows and sheet.rows[0][0] else _name_rows(sheet, right)
    named = {name for name, _ in sheet.rows}
    for name in sorted(named - set(right)):
        if _PART_OF.get(name) not in right:
            raise InputError(f"{name} is not a hand in this game, which has {', '.join(right)}.")
    missing = [name for name in right if name not in named]
    complete = not any(right[name] for name in missing)
    column, others = _choose(sheet, complete=complete)
    n, stated = _hands(sheet, column, given, complete)
    spans = column.spans(n)
    notes = [f"Read as {column.kind} of {counted(n, 'hand')}, {order}.", style.note]
    if column.whole == 1 and column.percent_signs:
        notes.append("They have % signs but add up to 1, not 100: multiply by 100, or drop the %.")
    if column.whole or any(low != high for low, high in spans.values()):
        notes.append("Their rounding is allowed for.")
    if odd := [name for name, (low, high) in spans.items() if low > high]:
        notes.append(f"No count out of {n:,} gives the figure for {odd[0]}: check that number.")
        spans |= {name: (spans[name][1], spans[name][0]) for name in odd}
    if others:
        used = f"The column {quoted(column.heading)} was used, and " if column.heading else ""
        notes.append(f"{used}{counted(others, 'other column')} left aside.")
    if sheet.strangers and not (complete or stated):
        raise InputError(
            f"There is no tally for {' or '.join(missing)}, and {quoted(sheet.strangers[0])} names "
            f"no kind of hand. Rename it, or add a line such as {missing[0]}: 0."
        )
    if missing:
        notes += _fill(spans, {name: right[name] for name in missing}, n, stated)
    for name in sorted(named - set(right)):
        (a, b), (c, d) = spans[name], spans[_PART_OF[name]]
        spans[_PART_OF[name]] = a + c, b + d
        notes.append(f"{name} was added to {_PART_OF[name]}.")
    if skipped := sheet.skipped:
        more = f" and {counted(len(skipped) - 3, 'more line')}" if skipped[3:] else ""
        notes.append(f"Not used: {', '.join(map(quoted, skipped[:3]))}{more}.")
    return Tallied(n, [spans[name] for name in right], [note for note in notes if note])


def _name_rows(sheet: Sheet, right: dict[str, float]) -> str:
    """Name the rows of a bare list, in whichever direction is far the likelier, and say which."""
    names = list(right)
    if not sheet.rows:
        raise InputError(
            "No tallies were found. Paste a count or a probability for each kind of hand, as in "
            f"Flush: 1965. The kinds are {', '.join(names)}."
        )
    if len(sheet.rows) != len(names):
        names = [name for name in names if right[name]]
    if len(sheet.rows) != len(names):
        raise ShapeError(
            f"Give {_HOW_MANY[len(names)]} tallies, from {names[0]} to {names[-1]}, not "
            f"{len(sheet.rows)}. Or put a name beside each, as in Flush: 1965."
        )
    rows = [row for _, row in sheet.rows]
    sheet.rows = list(zip(names, rows, strict=True))
    values = np.array([float(v) for v in _choose(sheet, complete=True)[0].values.values()])
    shares = values / values.sum()
    lead = (shares - shares[::-1]) @ np.log([max(right[name], 1e-9) for name in names])
    if lead > -1e-9:
        return "best hand first"
    if shares[:2].sum() < 0.6:
        raise InputError(
            "It is not clear whether the best hand comes first or last. Put a name beside each "
            "tally, as in Flush: 1965."
        )
    sheet.rows = list(zip(names, rows[::-1], strict=True))
    return "worst hand first"


def _hands(sheet: Sheet, column: Column, given: int | None, complete: bool) -> tuple[int, bool]:
    """How many hands were dealt, and whether anything but the sum of the tallies says so."""
    said = sheet.hands | (sheet.sums - {column.whole})
    total = int(sum(column.values.values(), Decimal()))
    if given and said and given not in said:
        raise InputError(f"The text says {max(said):,} hands, but n is {given:,}. Which is right?")
    if given:
        said = {given}
    lows, highs = (sum(ends) for ends in zip(*column.spans(1).values(), strict=True))
    if not column.whole and (agreed := [n for n in said if lows <= n <= highs]):
        said, total = {agreed[0]}, agreed[0]
    if not column.whole and (total in said or not said):
        return whole_number(total, "The sum of the tallies", 1, 10 * MAX_SAMPLE_SIZE), bool(said)
    if len(said) != 1:
        doubt = f"It could be {' or '.join(f'{n:,}' for n in sorted(said)[-3:])}. " if said else ""
        raise InputError(
            f"To judge these {column.kind}, the number of hands is needed. {doubt}"
            "Give it on one line, as in Hands: 1,000,000."
        )
    n = whole_number(min(said), "The number of hands", 1, MAX_SAMPLE_SIZE)
    if not column.whole and (total > n or complete):
        slip = "in two tallies, as when if stands for elif" if total > n else "in no tally"
        raise InputError(
            f"The tallies add up to {total:,}, but the number of hands is given as {n:,}. Either "
            f"a number is wrong, or the program counts some hands {slip}."
            + " If these are percentages, write % after each."
            * (90 < total < 105)
        )
    return n, True


def _fill(spans: dict[str, Span], missing: dict[str, float], n: int, stated: bool) -> list[str]:
    """Add the missing tallies, where the total gives them or they are rare enough to be unseen."""
    lows, highs = (sum(ends) for ends in zip(*spans.values(), strict=True))
    left = max(n - highs, 0), max(n - lows, 0)
    possible = [name for name, chance in missing.items() if chance]
    common = [name for name in possible if (1 - missing[name]) ** n < UNSEEN]
    spans |= dict.fromkeys(missing, (0, 0))
    if stated and len(possible) == 1:
        spans[possible[0]] = left
        return [f"{possible[0]} was not given, so it is what the total leaves."]
    if left[0] or (common and not (stated and left[1] == 0)):
        wanted = common or possible or list(missing)
        raise InputError(
            f"There is no tally for {' or '.join(wanted)}. Add a line such as {wanted[0]}: 0, "
            "with the number that your program found."
        )
    return [f"Not given, and taken as 0: {', '.join(possible)}."] if possible else []


def _choose(sheet: Sheet, *, complete: bool) -> tuple[Column, int]:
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
