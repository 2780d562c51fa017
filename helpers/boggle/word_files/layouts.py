"""Finding the entries in a word file, however they are laid out.

One line cannot tell `ice cream` from a word and its meaning, so the whole file decides. Each
layout below gives its reading of the lines, or None if they are not laid out that way.
"""

import json
import re
from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple

from helpers.boggle.word_files.columns import WORD_HEADINGS, Table, bare, most, repeats, table_of
from helpers.kit.inputs import quoted
from helpers.kit.phrases import counted

_EVERY_WORD = "Took every word, several to a line."
_COMMENT = re.compile(r"#(?![\d,;\t])|//")  # Neither "#1 cat" nor the headings "#,Word".
_MARKER = re.compile(
    r"(?:[#(\[]?\d+(?:[.):\]]|(?= ))|\(?[a-zA-Z][.)]\s|\[[ x]\]|[^\w\s\"'“‘(\[{|])"
)
_FLAGGED = re.compile(r"[^\s/]+/[^\s/]+(?:\s|$)")
_DIVIDER = re.compile(r"\s[-–—]+\s|[–—:=\t]")
_CAPITALS_FIRST = re.compile(r"[A-Z]{2,}[^\w\s]?\s(?=.*[a-z\[])")
_PROSE = re.compile(r"\s(?:(?:an?|the|to|of|or)\s|[(\[<{]|[a-z]{1,4}\.\s)", re.IGNORECASE)
_GROUP = re.compile(r"[^:]*:\s*\w+(?:,\s*\w+)+\.?")


class Reading(NamedTuple):
    """A file's entries, how they were found, and any doubt about it."""

    entries: list[str]
    note: str = ""
    doubt: str = ""


def read_layout(text: str) -> Reading:
    """The entries in the text of a word file.

    >>> read_layout("1. cat: a small feline\\n2. ice cream: a dessert").entries
    ['cat', 'ice cream']
    """
    lines = list(filter(None, map(str.strip, text.splitlines())))
    # Only the lines that are more than a word need a close look, which keeps a plain list quick.
    odd = list(filterfalse(str.isalpha, lines))
    if not odd:
        return Reading(lines)
    if any(line.startswith("```") for line in odd):  # Markdown puts these around a listing.
        return read_layout("\n".join(line for line in lines if not line.startswith("```")))
    if reading := _json(text):
        return reading
    notes = []
    if comments := list(filter(_COMMENT.match, odd)):
        lines, odd = (list(filterfalse(set(comments).__contains__, part)) for part in (lines, odd))
        notes.append(f"Skipped {counted(len(comments), 'comment')}.")
    if 2 * len(odd) > len(lines) and most(map(_MARKER.match, lines)):
        lines = list(filter(None, map(_unmarked, lines)))
        odd = list(filterfalse(str.isalpha, lines))
        notes.append("Ignored the numbers or bullets.")
    longer = [line for line in odd if len(line.split(None, 1)) > 1]
    reading = (
        _stems(lines, odd)
        or _cells("\n".join(lines) if notes else text)
        or _headwords(lines, longer)
        or _spaced(lines, longer)
        or Reading(lines)
    )
    return reading._replace(note=" ".join([*notes, reading.note]).strip())


def _unmarked(line: str) -> str:
    marker = _MARKER.match(line)
    return line[marker.end() :].lstrip(" \t-–") if marker else line


def _json(text: str) -> Reading | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(data, list):
        return Reading(list(map(_json_word, data)), "Read as JSON.")
    if not isinstance(data, dict):
        return None
    lists = {key: value for key, value in data.items() if isinstance(value, list)}
    named = [value for key, value in lists.items() if key.lower() in WORD_HEADINGS]
    inside = [_json_word(item) for value in named or lists.values() for item in value]
    are_words = most(map(str.isalpha, inside)) and not repeats(inside)
    if (named and len(lists) < len(inside)) or (are_words and len(data) < len(inside)):
        return Reading(inside, "Read as JSON, taking the words in its lists.")
    return Reading(list(data), "Read as JSON, taking its keys.")


def _json_word(item: object) -> str:
    if isinstance(item, dict):
        item = next((value for key, value in item.items() if key.lower() in WORD_HEADINGS), "?")
    elif isinstance(item, list) and sum(isinstance(part, str) for part in item) == 1:
        item = next(part for part in item if isinstance(part, str))
    return item if isinstance(item, str) else "?"


def _stems(lines: list[str], odd: list[str]) -> Reading | None:
    """A spelling checker's .dic: a count, then lines such as cat/SM."""
    has_count = bool(lines) and lines[0].isdecimal()
    flagged = sum(1 for line in odd if "/" in line and _FLAGGED.match(line))
    if flagged <= (0 if has_count else len(lines) / 2):
        return None
    return Reading(
        [line.partition("/")[0].partition("\t")[0] for line in lines[has_count:]],
        "Read as a spelling checker's dictionary: only the stems are used, "
        "and endings such as -s and -ed are not added.",
    )


def _cells(text: str) -> Reading | None:
    """Words with commas or the like between them, or one column of a table."""
    table = table_of(text)
    if table is None:
        return None
    if table.is_list:
        entries = [cell.removesuffix(".") for row in table.rows for cell in row]
        return Reading(entries, _EVERY_WORD)
    return _column(table)


def _column(table: Table) -> Reading:
    start, column = table.start, table.column
    entries = [row[column] if column < len(row) else " ".join(row) for row in table.rows[start:]]
    if start:
        heading = "".join(table.rows[start - 1][column : column + 1])
        return Reading(entries, f"Took the column headed {quoted(heading)}.")
    doubt = "The other columns were not used. If they hold words to play, put each on its own line."
    return Reading(entries, f"Took column {column + 1}.", doubt if table.has_more_words else "")


def _headwords(lines: list[str], longer: list[str]) -> Reading | None:
    """A word and then its meaning. In a tournament list, only some words may have one."""

    def usual(signs: Iterable[object]) -> bool:
        count = sum(map(bool, signs))
        return 2 * count > len(longer) and count > min(2, len(lines) / 3)

    note = "Took the word at the start of each line, without its meaning."
    heads = [_head(line) for line in longer if _DIVIDER.search(line)]
    if usual(heads) and not most(" " in head for head in heads):
        are_groups = most(map(_GROUP.fullmatch, longer))  # As in "Pets: cat, dog".
        doubt = "The words after each colon were not used. To play them, remove what comes before."
        return Reading(list(map(_head, lines)), note, doubt if are_groups else "")
    if usual(map(_CAPITALS_FIRST.match, longer)):
        pairs = zip(map(_first_word, lines), lines, strict=True)
        return Reading([first if first.isupper() else line for first, line in pairs], note)
    # Nothing sets the meanings apart, so they must read as meanings do.
    is_prose = len(longer) > 1 and usual(map(_PROSE.search, longer))
    if is_prose or (2 * len(longer) > len(lines) > 1 and repeats(_later_words(longer))):
        firsts = list(map(_first_word, lines))
        return None if repeats(firsts) else Reading(firsts, note)
    return None


def _later_words(lines: list[str]) -> list[str]:
    return [word for line in lines for word in bare(line).split()[1:]]


def _head(line: str) -> str:
    return _DIVIDER.split(line, 1)[0].partition(" (")[0].strip()


def _first_word(line: str) -> str:
    return line.split(None, 1)[0].rstrip(":,;")


def _spaced(lines: list[str], longer: list[str]) -> Reading | None:
    """Words with only spaces between them. Two to a line are more likely phrases."""
    widths = [len(bare(line).split()) for line in longer]
    wide = sum(width > 2 for width in widths)
    # The last of several lines may be short, and one line under a title may hold everything.
    is_ragged = wide == len(lines) - 1 > 0 and lines[0] in longer
    if 2 * wide > len(lines) or is_ragged or sum(widths) > 5 * len(lines):
        entries = [word.rstrip(".,;") for line in lines for word in line.split()]
        doubt = "This reads like running text, not a list of words." if repeats(entries) else ""
        return Reading(entries, _EVERY_WORD, doubt)
    return None
