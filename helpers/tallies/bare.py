"""Finding tallies that have no names beside them."""

import re
from collections.abc import Iterable
from itertools import pairwise

from helpers.tallies.printed import SPACED, Printed, Style, numbers_in
from helpers.tallies.sheet import ShapeError, Sheet


def without_total(numbers: list[Printed], kinds: int, sheet: Sheet) -> list[Printed]:
    """A list without its one extra number, which must be the total and at either end."""
    if len(numbers) != kinds + 1:
        return numbers
    for total, rest in [(numbers[-1], numbers[:-1]), (numbers[0], numbers[1:])]:
        shares = total.value > 100 and not all(number.is_count for number in rest)
        if total.is_count and (shares or total.value == sum(number.value for number in rest)):
            sheet.note_hands(total)
            return rest
    raise ShapeError(
        f"There are {kinds + 1} numbers for {kinds} kinds of hand, and none is the total."
    )


def scan_bare(typed: list[str], lines: list[str], kinds: int, style: Style) -> Sheet:
    """Tallies without names: in one list, one to a line, or each beside its place in the order."""
    sheet, rows = Sheet(), []
    for original, line in zip(typed, lines, strict=True):
        numbers = numbers_in(line, style)
        listed = len(numbers) > 3 and not any(re.search("[a-z]", n.before) for n in numbers[1:])
        if listed and style is SPACED:
            raise ShapeError("Spaces cannot both part numbers and mark thousands.")
        indexed = re.fullmatch(r"[a-z #]*\[?\d\d?\]?\s*[:=][^a-z]+", line)
        if numbers and (listed or indexed or not re.search(r"[a-df-z]", line)):
            rows.append(numbers)
        elif numbers and len(sheet.take_totals(numbers)) == len(numbers):
            sheet.skipped.append(original)
    flat = [number for row in rows for number in row]
    if len(flat) == 2 * kinds and len(rows) != kinds:
        pairs = [flat[i : i + 2] for i in range(0, len(flat), 2)]
        rows = pairs if are_places([pair[0] for pair in pairs]) else rows
    if len(rows) != kinds or len({len(row) for row in rows}) > 1:
        rows = [[number] for number in without_total(flat, kinds, sheet)]
    elif len(rows[0]) > 1 and are_places([row[0] for row in rows]):
        rows = [row[1:] for row in sorted(rows)]
    sheet.rows = [("", row) for row in rows]
    return sheet


def are_places(numbers: Iterable[Printed]) -> bool:
    """Whether the numbers only count the rows, from 0 or from 1."""
    values = sorted(number.value for number in numbers)
    return values[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(values))
