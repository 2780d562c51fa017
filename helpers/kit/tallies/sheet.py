"""What a program's output holds, once its lines are sorted: rows of numbers, and totals."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from helpers.kit.inputs import InputError
from helpers.kit.tallies.printed import SPACED, Printed, Style, numbers_in

NOT_RESULTS = re.compile(
    r"expect|exact|theor|\btrue|analytic|known|error|diff|deviat|odds|cumul|combin|ways|pay"
    r"|interval|\brank\b|±|\+/?-"
)
"""Words that mark a number as something other than what the program found."""
_HANDS = r"\b(?:hands|deals|trials|simulations|iterations|samples|games|rounds|runs|times)\b"
_ALL = (
    r"\b(?:total|all|of|the|many|num|no|nr|n|poker|card|five|three|random|simulated|dealt|played"
    r"|independent|shuffled|monte|carlo)\b"
)
"""Words that may stand before "hands" when all of them are meant. "Winning hands" are only some."""
_NOT_HANDS = r"time\b|elapsed|sec|\bper\b|/s|seed|speed|rate\b|possible|distinct|prob|percent"
_UNIT = r"\s*(?:[mnµu]?s\b|(?:milli|micro|nano)?sec|min|hour|threads|[-/:]\d*$)"


class ShapeError(InputError):
    """The numbers make no table, though they might if they were read in another style."""


@dataclass
class Sheet:
    """What was found. A row is the numbers beside a name, which is empty in a bare list."""

    rows: list[tuple[str, list[Printed]]] = field(default_factory=list)
    heading: str = ""
    """The last line of words above the rows, which may name their columns."""
    called_hands: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """Numbers that the text calls a number of hands, by the words round them."""
    sums: set[int] = field(default_factory=set)
    """Numbers that it only calls a total, which might be the 100 of 100%."""
    skipped: list[str] = field(default_factory=list)
    """Lines with numbers that were not used."""

    @property
    def hands(self) -> set[int]:
        """The numbers of hands stated. One that changes under the same words reports progress."""
        return {min(numbers) for numbers in self.called_hands.values() if len(numbers) == 1}

    def note_hands(self, number: Printed) -> None:
        """Take this as a statement of how many hands were dealt."""
        self.called_hands[f"{number.before.strip()}#{number.after.strip()}"].add(int(number.value))

    @property
    def strangers(self) -> list[str]:
        """The unused lines that look like a tally under an unknown name."""
        tallies = (line for line in self.skipped if re.fullmatch(r"\D+[:=\s][\d,.%]+", line))
        return [line for line in tallies if not re.search(f"{_NOT_HANDS}|deck|code", line.lower())]

    def take_totals(self, numbers: Sequence[Printed]) -> list[Printed]:
        """Note the numbers that say how many hands were dealt, and give back the rest."""
        rest, noun = [], None
        for number in numbers:
            # A noun that went with the last number says nothing about this one.
            words = number.before[noun.end() if noun else 0 :]
            label = re.split("[,;(]", words.rstrip("( "))[-1]
            noun = re.match(rf" *(?:{_ALL}[ -])*{_HANDS}(?! */| per| a )", number.after)
            if not number.is_count or number.value < 2 or re.match(_UNIT, number.after):
                rest.append(number)
            elif noun and not re.search("possible|distinct|seed", label + noun[0]):
                self.note_hands(number)
            elif re.search(_NOT_HANDS, label) or re.search("per |/s", number.after[:12]):
                rest.append(number)
            elif re.search(
                rf"(?:^|[^a-z ]|{_ALL}) *{_HANDS}(?! +in\b)|\bn\b|sample size|dealt", label
            ):
                self.note_hands(number)
            elif re.search(r"\b(?:total|sum)\b(?: count)?\W*$", label):
                self.sums.add(int(number.value))
            else:
                rest.append(number)
        return rest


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
