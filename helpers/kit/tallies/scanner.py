"""Finding the rows of numbers, and any number of hands, in whatever a program printed."""

import re
from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from helpers.kit.tallies.names import mentions, plain_words
from helpers.kit.tallies.printed import Printed, Style, numbers_in
from helpers.kit.tallies.sheet import NOT_RESULTS, Sheet, scan_bare, without_total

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
        return scan_bare(typed, lines, len(names), style)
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
        for name, number in zip(names, without_total(numbers, len(names), sheet), strict=False)
    ]
