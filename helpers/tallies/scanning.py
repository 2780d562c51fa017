"""Finding the rows of numbers, and any number of hands, in whatever a program printed."""

import re
from collections.abc import Sequence

from helpers.tallies.bare import scan_bare, without_total
from helpers.tallies.names import mentions, plain_words
from helpers.tallies.printed import Printed, Style, numbers_in
from helpers.tallies.sheet import NOT_RESULTS, Sheet

_WRAPPED = re.compile(r"\x1b\[[\d;]*m|<\w+\.(\w+): [^<>]*>|np\.(?:int|float)\d+\(([^()]*)\)")
"""A terminal's colours, and the wrapping that Python prints round an enum or a NumPy number."""
_NOISE = re.compile(
    r"\b(?:1|one) in +(?:[\d,.]*\d|inf\w*|n/a)|(?<=odds)\W+[\d,.]+ ?(?::|to) ?1\b"
    r"|\b[a2-9tjqk](?:-(?:10|[a2-9tjqk])){2,4}\b|\b\d[- ]cards?\b"  # A-2-3-4-5, 5-card
    r"|\((?:excl|incl|not |non|without)[^()]*\)"
    r"|\bdtype: \w+",
)


def scan(text: str, names: Sequence[str], style: Style) -> Sheet:
    """Sort the lines of a program's output into rows, totals and the rest."""
    typed = [line.strip() for line in text.replace("−", "-").splitlines() if line.strip()]
    unwrapped = (_WRAPPED.sub(lambda match: match[1] or match[2] or "", line) for line in typed)
    lines = _unnumbered([_NOISE.sub(" ", plain_words(line)) for line in unwrapped], names)
    sheet, waiting, heading, above = Sheet(), list[str](), "", list[str]()
    for original, line in zip(typed, lines, strict=True):
        if mentions(line, names):
            rows = _named_rows(line, names, style, sheet)
            sheet.rows += rows
            waiting = [] if any(numbers for _, numbers in rows) else [name for name, _ in rows]
        elif not (numbers := numbers_in(line, style)):
            heading = line if re.search("[a-z]", line) else heading
        elif len(waiting) > 1 and len(numbers) - len(waiting) in (0, 1):
            sheet.rows += _under_names(waiting, numbers, sheet)
        elif len(waiting) == 1 and re.match(r"\W*(?:[\d\W]+$|count|freq|prob|perc)", line):
            sheet.rows[-1][1].extend(numbers)
        elif len(sheet.take_totals(numbers)) == len(numbers):
            sheet.skipped.append(original)
        above += [heading] * (len(sheet.rows) - len(above))
    found = [(row, words) for row, words in zip(sheet.rows, above, strict=True) if row[1]]
    if not found:
        return scan_bare(typed, lines, len(names), style)
    own = [(row, words) for row, words in found if not NOT_RESULTS.search(words)]
    if len(own) < len(found) and {row[0] for row, _ in own} == {row[0] for row, _ in found}:
        sheet.skipped.append("the expected values")
        found = own
    sheet.rows, sheet.heading = [row for row, _ in found], found[0][1]
    return sheet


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
    gaps = [numbers_in(words.lstrip("-"), style) for words in between]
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
