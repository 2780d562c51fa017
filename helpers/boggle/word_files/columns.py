"""Word files that have cells: a spreadsheet's columns, or words with commas between them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

WORD_HEADINGS = {"word", "words", "headword", "lemma", "term", "spelling", "vocabulary", "english"}
_OTHER_HEADINGS = {
    *("meaning", "definition", "description", "translation", "example", "hint", "note", "notes"),
    *("count", "freq", "frequency", "rank", "score", "length", "level", "id", "pos", "category"),
}
TOP_ROWS = 10
_SEPARATORS = "\t,;|"
_NUMBER = re.compile(r"[-+#(]?\d[\d.,]*(?:[eE][-+]?\d+)?[%)]?")
_GAP = re.compile(r"[\s,;|]+")
_QUOTED = re.compile(r"['‘`](.*)['’`]")
_OPENING = re.compile(r"\A\s*(?:\w+\s*=\s*)?[\[({](?=\s*(?:[\"']|[a-z]+,))|\Asep=.\s")


def most(signs: Iterable[object]) -> bool:
    """Whether more than half are true."""
    counts = Counter(map(bool, signs))
    return counts[True] > counts[False]


def repeats(words: list[str]) -> bool:
    """Whether the same words come again and again, as they would not in a list of words."""
    return len(set(words)) < 0.7 * len(words)


def bare(entry: str) -> str:
    """An entry without its quotes, or any numbers beside it.

    >>> bare('3, "tea", 0.5'), bare("'tis")
    ('tea', "'tis")
    """
    if entry.isalpha():
        return entry
    parts = (part.strip('"“”„«»') for part in _GAP.split(entry))
    text = " ".join(part for part in parts if part and not _NUMBER.fullmatch(part))
    inside = _QUOTED.fullmatch(text)
    return inside[1].strip() if inside else text


@dataclass(frozen=True)
class Table:
    """Rows of cells."""

    rows: list[list[str]]
    is_typed: bool
    """Whether a space follows the separators, as when a person writes a list."""

    @cached_property
    def has_more_words(self) -> bool:
        """Whether the later cells look like more words, rather than facts about the first."""
        texts = [cells for row in self.rows if (cells := list(filter(None, map(bare, row))))]
        later = [cell for cells in texts for cell in cells[1:]]
        # A column of tags, such as noun and verb, repeats itself while the first column does not.
        is_tagged = repeats(later) and len(texts) > 1 and not repeats([row[0] for row in texts])
        # A list may hold a phrase here and there, but meanings put one in row after row.
        phrases = [sum(" " in cell for cell in row[1:]) for row in texts if len(row) > 1]
        has_meanings = len(phrases) > 1 and most(phrases) and 4 * sum(phrases) >= len(later)
        return bool(later) and not (is_tagged or has_meanings)

    @cached_property
    def is_list(self) -> bool:
        """Whether every cell is a word to play. Two to a row may be words and their meanings."""
        if any(map(_is_heading_row, self.top)) or self._has_numbers:
            return False
        is_pairs = len(self.rows) > 1 and all(sum(map(bool, row)) == 2 for row in self.rows[1:])
        is_pairs &= max(sum(map(bool, row)) for row in self.top) == 2
        return self.has_more_words and (self.is_typed or not is_pairs)

    @property
    def top(self) -> list[list[str]]:
        """The rows among which any headings must be."""
        return self.rows[:TOP_ROWS]

    @property
    def start(self) -> int:
        """How many rows the title and headings take."""
        wide = [(n, row) for n, row in enumerate(self.top, 1) if sum(map(bool, row)) > 1]
        for number, row in wide:
            if _is_heading_row(row):
                return number
        if not wide or any(map(_NUMBER.fullmatch, wide[0][1])):
            return 0
        number, (first, *others) = wide[0][0], map(str.lower, wide[0][1])
        is_named = WORD_HEADINGS & {first, *others} or _OTHER_HEADINGS.intersection(others)
        return number if is_named or self._has_numbers else 0

    @property
    def column(self) -> int:
        """The column that is headed as the words, or else the first that is not numbers."""
        for place, heading in enumerate(self.rows[self.start - 1] if self.start else []):
            if heading.lower() in WORD_HEADINGS:
                return place
        firsts = (next((i for i, cell in enumerate(row) if bare(cell)), 0) for row in self.rows)
        return Counter(firsts).most_common(1)[0][0]

    @cached_property
    def _has_numbers(self) -> bool:
        return len(self.rows) > 1 and most(any(map(_NUMBER.fullmatch, row)) for row in self.rows)


def table_of(text: str) -> Table | None:
    """The text as a table, if some separator cuts most of its words from what is beside them.

    >>> table_of("words = ['cat', 'tea']").rows
    [["'cat'", "'tea'"]]
    """
    if opening := _OPENING.match(text):
        text = text[opening.end() :].rstrip("])}; \r\n")
    for separator in sorted(filter(text.__contains__, _SEPARATORS), key=text.count, reverse=True):
        rows = _rows(text.splitlines(), separator)
        cut = [cells for row in rows if len(cells := list(filter(None, row))) > 1]
        # In "CAT a small, furry animal", the comma is only part of the meaning.
        begin_with_words = most(" " not in next(filter(None, map(bare, row)), "") for row in cut)
        is_usual = 2 * sum(map(len, cut)) > len(rows) + len(cut)
        if is_usual and (begin_with_words or any(map(_is_heading_row, rows[:TOP_ROWS]))):
            return Table(rows, 2 * text.count(f"{separator} ") > text.count(separator))
    return None


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # A stray quote must not swallow the lines after it.
        rows = [line.split(separator) for line in lines]
    return [cells for row in rows if any(cells := [cell.strip() for cell in row])]


def _is_heading_row(row: list[str]) -> bool:
    names = {cell.lower() for cell in row}
    # A long row of words may hold both "word" and "meaning" by chance.
    return len(row) < 50 and bool(names & WORD_HEADINGS and names & _OTHER_HEADINGS)
