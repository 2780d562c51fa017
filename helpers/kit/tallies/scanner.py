"""Finding the rows of numbers, and any number of hands, in whatever a program printed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import NamedTuple

from helpers.kit.inputs import InputError
from helpers.kit.tallies.names import mentions, plain_words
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
_WRAPPED = re.compile(r"\x1b\[[\d;]*m|<\w+\.(\w+): [^<>]*>|np\.(?:int|float)\d+\(([^()]*)\)")
"""A terminal's colours, and the wrapping that Python prints round an enum or a NumPy number."""
_NOISE = re.compile(
    r"\b(?:1|one) in +(?:[\d,.]*\d|inf\w*|n/a)|\b\d\d?:\d\d:\d\d(?:[.,]\d+)?|\d{4}-\d\d-\d\d"
    r"|\b[a2-9tjqk](?:-(?:10|[a2-9tjqk])){2,4}\b|\b\d[- ]cards?\b"  # A-2-3-4-5, 5-card
    r"|\((?:excl|incl|not |non|without)[^()]*\)"
    r"|\bdtype: \w+",
)
_BESIDE_A_NAME = re.compile(
    r"^-+|^ *\([^()]*[a-z] [a-z][^()]*\)(?=.*\d)"  # Flush-1965, Flush (5 of one suit): 1965
    r"|(?<![\d,.])\d[\d,.]*(?::1| : 1| to 1)(?![\d.]|,\d)"  # odds
)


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


class _Source(NamedTuple):
    """The line that a row came from, and the last line of words above it."""

    line: str
    heading: str


def scan(text: str, names: Sequence[str], style: Style) -> Sheet:
    """Sort the lines of a program's output into rows, totals and the rest."""
    typed = [line.strip() for line in text.replace("−", "-").splitlines() if line.strip()]
    unwrapped = (_WRAPPED.sub(lambda match: match[1] or match[2] or "", line) for line in typed)
    lines = _unnumbered([_NOISE.sub(" ", plain_words(line)) for line in unwrapped], names)
    sheet, waiting, heading, sources = Sheet(), list[str](), "", list[_Source]()
    for original, line in ((typed[i], lines[i]) for i in _reading_order(lines, names, style)):
        if mentions(line, names):
            rows = _named_rows(line, names, style, sheet)
            sheet.rows += rows
            waiting = [] if any(numbers for _, numbers in rows) else [name for name, _ in rows]
        elif not (numbers := numbers_in(line, style)):
            heading = line if re.search("[a-z]", line) else heading
        elif len(waiting) > 1 and len(numbers) - len(waiting) in (0, 1):
            sheet.rows += _under_names(waiting, numbers, sheet)
        elif len(waiting) == 1 and re.match(r"\W*(?:[\de\W]+$|count|freq|prob|perc)", line):
            sheet.rows[-1][1].extend(numbers)
        elif len(sheet.take_totals(numbers)) == len(numbers):
            sheet.skipped.append(original)
        sources += [_Source(original, heading)] * (len(sheet.rows) - len(sources))
    found = [(row, source) for row, source in zip(sheet.rows, sources, strict=True) if row[1]]
    if not found:
        return _scan_bare(typed, lines, len(names), style)
    asides = _asides([(row[0], source) for row, source in found], names)
    sheet.skipped += [source.line for source in asides]
    found = [(row, source) for row, source in found if source not in asides]
    sheet.rows, sheet.heading = [row for row, _ in found], found[0][1].heading
    return sheet


def _reading_order(lines: list[str], names: Sequence[str], style: Style) -> list[int]:
    """The places of the lines, with each name moved up if its number was printed above it."""

    def is_lone_name(line: str) -> bool:
        rows = _named_rows(line, names, style, Sheet()) if mentions(line, names) else []
        return len(rows) == 1 and not rows[0][1]

    order = list(range(len(lines)))
    bare = {i for i in order if re.fullmatch(r"\W*\d[\de\W]*", lines[i])}
    lone = [i for i in order if is_lone_name(lines[i])] if bare else []
    if lone and all(i - 1 in bare for i in lone) and lone[-1] + 1 not in bare:
        for i in lone:
            order[i - 1], order[i] = i, i - 1
    return order


def _asides(rows: list[tuple[str, _Source]], names: Sequence[str]) -> list[_Source]:
    """The lines that repeat a name outside the table: expected values, or a sentence about it."""

    def other_words(source: _Source) -> int:
        line = plain_words(source.line)
        named = "".join(f" {line[start:end]}" for _, start, end in mentions(line, names))
        return len(re.findall("[a-z]+", line)) - len(re.findall("[a-z]+", named))

    times = Counter(name for name, _ in rows)
    usual = max((other_words(source) for name, source in rows if times[name] == 1), default=inf)
    for aside in (lambda s: NOT_RESULTS.search(s.heading), lambda s: other_words(s) > usual + 1):
        if {name for name, source in rows if not aside(source)} == set(times) and (
            found := [source for _, source in rows if aside(source)]
        ):
            return found
    return []


def _unnumbered(lines: list[str], names: Sequence[str]) -> list[str]:
    """The lines without the 1, 2, 3 that number them, if they are numbered."""
    starts = {
        i: re.match(r"[|#(\[ ]*(\d{1,2})(?:[.):\]]+(?!\d)|[\s,|]+)(?=\W*[a-z1-5].*\d)", line)
        for i, line in enumerate(lines)
        if mentions(line, names) and re.search(r"\d", line)
    }
    places = {int(start[1]) for start in starts.values() if start}
    kinds = {mentions(lines[i], names)[0].name for i in starts}
    if not all(starts.values()) or len(places) < max(len(kinds), 4) or max(places) > len(names):
        return lines
    return [
        line[start.end() :] if (start := starts.get(i)) else line for i, line in enumerate(lines)
    ]


def _named_rows(
    line: str, names: Sequence[str], style: Style, sheet: Sheet
) -> list[tuple[str, list[Printed]]]:
    """Give each name in a line its numbers: all of them, those after it, or those before it."""
    found = mentions(line, names)
    edges = [0, *(edge for name in found for edge in (name.start, name.end)), len(line)]
    between = (line[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    gaps = [numbers_in(_BESIDE_A_NAME.sub(" ", words), style) for words in between]
    if len({mention.name for mention in found}) == 1:
        return [(found[0].name, [number for gap in gaps for number in gap])]
    numbers_first = gaps[0] and not Sheet().take_totals(gaps[-1]) and Sheet().take_totals(gaps[0])
    sheet.take_totals(gaps.pop(-1 if numbers_first else 0))
    rows = []
    for mention, gap in zip(found, gaps, strict=True):
        own, extra = (gap[-1:], gap[:-1]) if numbers_first else (gap[:1], gap[1:])
        rest = [n for n in sheet.take_totals(extra) if not re.search(r"time|sec|seed", n.before)]
        rows.append((mention.name, rest + own if numbers_first else own + rest))
    return rows


def _under_names(
    names: list[str], numbers: list[Printed], sheet: Sheet
) -> list[tuple[str, list[Printed]]]:
    """A row of numbers under a row of names."""
    label = numbers[0].before
    return [
        (name, [number._replace(before=label, after="")])
        for name, number in zip(names, _without_total(numbers, len(names), sheet), strict=False)
    ]


def _without_total(numbers: list[Printed], kinds: int, sheet: Sheet) -> list[Printed]:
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


def _scan_bare(typed: list[str], lines: list[str], kinds: int, style: Style) -> Sheet:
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
        rows = [[number] for number in _without_total(flat, kinds, sheet)]
    elif len(rows[0]) > 1 and are_places([row[0] for row in rows]):
        rows = [row[1:] for row in sorted(rows)]
    sheet.rows = [("", row) for row in rows]
    return sheet


def are_places(numbers: Iterable[Printed]) -> bool:
    """Whether the numbers only count the rows, from 0 or from 1."""
    values = sorted(number.value for number in numbers)
    return values[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(values))
