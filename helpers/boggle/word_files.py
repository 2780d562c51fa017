"""Reading a teacher's own word list, however it was saved.

One line cannot tell `ice cream` from a word and its meaning, so the whole file decides. Each layout
gives the entries, or None if the lines are not laid out that way. Then the entries are sifted.
"""

import csv
import json
import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import compress, filterfalse
from operator import not_
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from helpers.boggle.rules import SHORTEST
from helpers.boggle.words import WordList
from helpers.kit.inputs import InputError, decoded, quoted
from helpers.kit.phrases import counted

MOST_BYTES = 100_000_000
LONGEST_WORD = 100
TOP_ROWS = 10

_ADVICE = "A word list is a plain text file with one word on each line."
_BLANK = ' \t\r\n\xa0,;|"'
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"\x89PNG")
_CONTROL = [chr(code) for code in range(32) if chr(code) not in "\t\n\v\f\r\x1a"]
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a"
_WORD_HEADINGS = {"word", "words", "headword", "lemma", "term", "spelling", "vocabulary", "english"}
_OTHER_HEADINGS = {
    *("meaning", "definition", "description", "translation", "example", "hint", "note", "notes"),
    *("count", "freq", "frequency", "rank", "score", "length", "level", "id", "pos", "category"),
}
_SEPARATORS = "\t,;|"
_NUMBER = re.compile(r"[-+#(]?\d[\d.,]*(?:[eE][-+]?\d+)?[%)]?")
_GAP = re.compile(r"[\s,;|]+")
_QUOTED = re.compile(r"['‘`](.*)['’`]")
_OPENING = re.compile(r"\A\s*(?:\w+\s*=\s*)?[\[({](?=\s*(?:[\"']|[a-z]+,))|\Asep=.\s")
_EVERY_WORD = "Took every word, several to a line."
_COMMENT = re.compile(r"#(?![\d,;\t])|//")  # Neither "#1 cat" nor the headings "#,Word".
_MARKER = re.compile(
    r"^(?:[#(\[]?\d+(?:[.):\]]|(?= ))|\(?[a-zA-Z][.)]\s|\[[ x]\]|[^\w\s\"'“‘(\[{|])[ \t–-]*"
)
_FLAGGED = re.compile(r"[^\s/]+/[^\s/]+(?:\s|$)")
_DIVIDER = re.compile(r"\s[-–—]+\s|[–—:=\t]")
_HEAD_END = re.compile(rf"{_DIVIDER.pattern}| \(")
_CAPITALS_FIRST = re.compile(r"[A-Z]{2,}[^\w\s]?\s(?=.*[a-z\[])")
_PROSE = re.compile(r"\s(?:(?:an?|the|to|of|or)\s|[(\[<{]|[a-z]{1,4}\.\s)", re.IGNORECASE)
_GROUP = re.compile(r"[^:]*:\s*\w+(?:,\s*\w+)+\.?")


class Entries(NamedTuple):
    """A file's entries, how they were found, and any doubt about it."""

    texts: list[str]
    note: str = ""
    doubt: str = ""


def load_words(path: str | os.PathLike[str] | Iterable[str]) -> WordList:
    """Read a file of words, or take a Python list of them. Warn if most are left out.

    >>> load_words(["tea", "ten", "Paris", "dog's"])
    your list, 2 words. Left out: 1 with capitals, 1 with spaces, digits or punctuation.
    """
    if isinstance(path, str | os.PathLike):
        words = read_file(path)
    else:
        entries = list(path) if isinstance(path, Iterable) else [path]
        if not all(isinstance(entry, str) for entry in entries):
            raise InputError(f"{quoted(path)} is not a file name. Try 'my_words.txt'.")
        words = _sift(Entries(entries), "your list")
    if words.warning:
        # A plain warn() would stay silent when the same cell is run a second time.
        warnings.warn_explicit(f"{words.name}: {words.warning}", UserWarning, "load_words", 0)
    return words


def read_file(path: str | os.PathLike[str]) -> WordList:
    """Read a word file, leaving any warning for the caller to show."""
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on "~words.txt")
    try:
        with file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Could not read {file.absolute()}: {reason}. {_ADVICE}") from error
    return read_words(content, file.name)


def read_words(content: bytes, name: str) -> WordList:
    """Read the content of a word file, such as an upload."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is larger than the limit of {MOST_BYTES / 1e6:g} MB. {_ADVICE}")
    text = decoded(content, name)
    if content.startswith(_OTHER_FORMATS):
        raise InputError(f"{name} is not plain text. {_ADVICE}")
    if controls := [text.index(code) for code in _CONTROL if code in text]:
        line = text.count("\n", 0, min(controls)) + 1
        raise InputError(f"{name} is not plain text: line {line:,} has a control code. {_ADVICE}")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    # Text that was copied from a PDF may have one character for "fi".
    text = re.sub("[ﬀ-ﬆ]", lambda joined: unicodedata.normalize("NFKC", joined[0]), text)
    return _sift(_read_layout(text), name)


def _sift(found: Entries, name: str) -> WordList:
    entries, note = found.texts, found.note
    if (plain := sum(map(str.isalpha, entries))) < len(entries):
        entries = list(filter(None, (_bare(entry) or entry.strip(_BLANK) for entry in entries)))
        if not note and sum(map(str.isalpha, entries)) > plain:
            note = "Ignored the quotes, spaces or numbers beside the words."
    if not entries:
        raise InputError(f"{name} {'has no words' if note else 'is empty'}. {_ADVICE}")
    # Capitals mark names and abbreviations, unless they are how most of the list is written.
    lower = sum(map(str.islower, entries))
    capitalised = (sum(map(style, entries)) for style in (str.isupper, str.istitle))
    if 2 * lower < len(entries) and lower < max(capitalised):
        entries = [entry.lower() for entry in entries]

    faults = list(map(_fault, entries))
    kept = list(compress(entries, map(not_, faults)))
    left_out = Counter(filter(None, faults))
    if not kept:
        raise InputError(
            f"{name} has no usable words: it begins with {quoted(entries[0])}, "
            f"an entry {faults[0]}. {_ADVICE}"
        )
    warning = found.doubt
    if left_out.total() > len(kept):
        reason = left_out.most_common(1)[0][0]
        example = entries[faults.index(reason)]
        warning = (
            f"Most of this list was left out: {left_out.total():,} of {len(entries):,} entries, "
            f"such as {quoted(example)}, an entry {reason}. Boards will score too little. {_ADVICE}"
        )
    words = tuple(dict.fromkeys(sorted(kept)))
    if len(kept) > len(words):
        left_out["repeated"] = len(kept) - len(words)
    return WordList(words, name, dict(left_out), note, warning)


def _fault(entry: str) -> str:
    """Why an entry cannot be played, or nothing if it can."""
    if not entry.isascii():
        return "with accents or other alphabets"
    if not entry.isalpha():
        return "with spaces, digits or punctuation"
    if not entry.islower():
        return "with capitals"
    if len(entry) < SHORTEST:
        return f"with fewer than {SHORTEST} letters"
    return f"with more than {LONGEST_WORD} letters" if len(entry) > LONGEST_WORD else ""


def _read_layout(text: str) -> Entries:
    """The entries in the text of a word file.

    >>> _read_layout("1. cat: a small feline\\n2. ice cream: a dessert").texts
    ['cat', 'ice cream']
    """
    lines = list(filter(None, map(str.strip, text.splitlines())))
    # Only the lines that are more than a word need a close look, which keeps a plain list quick.
    odd = list(filterfalse(str.isalpha, lines))
    if not odd:
        return Entries(lines)
    if any(line.startswith("```") for line in odd):  # Markdown puts these around a listing.
        return _read_layout("\n".join(line for line in lines if not line.startswith("```")))
    if found := _json(text):
        return found
    notes = []
    if comments := list(filter(_COMMENT.match, odd)):
        lines, odd = (list(filterfalse(set(comments).__contains__, part)) for part in (lines, odd))
        notes.append(f"Skipped {counted(len(comments), 'comment')}.")
    if 2 * len(odd) > len(lines) and _most(map(_MARKER.match, lines)):
        lines = list(filter(None, (_MARKER.sub("", line) for line in lines)))
        odd = list(filterfalse(str.isalpha, lines))
        notes.append("Ignored the numbers or bullets.")
    longer = [line for line in odd if len(line.split(None, 1)) > 1]
    found = (
        _stems(lines, odd)
        or _cells("\n".join(lines) if notes else text)
        or _headwords(lines, longer)
        or _spaced(lines, longer)
        or Entries(lines)
    )
    return found._replace(note=" ".join([*notes, found.note]).strip())


def _json(text: str) -> Entries | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(data, list):
        return Entries(list(map(_json_word, data)), "Read as JSON.")
    if not isinstance(data, dict):
        return None
    lists = {key: value for key, value in data.items() if isinstance(value, list)}
    named = [value for key, value in lists.items() if key.lower() in _WORD_HEADINGS]
    inside = [_json_word(item) for value in named or lists.values() for item in value]
    are_words = _most(map(str.isalpha, inside)) and not _repeats(inside)
    if (named and len(lists) < len(inside)) or (are_words and len(data) < len(inside)):
        return Entries(inside, "Read as JSON, taking the words in its lists.")
    return Entries(list(data), "Read as JSON, taking its keys.")


def _json_word(item: object) -> str:
    if isinstance(item, dict):
        item = next((value for key, value in item.items() if key.lower() in _WORD_HEADINGS), "?")
    elif isinstance(item, list) and sum(isinstance(part, str) for part in item) == 1:
        item = next(part for part in item if isinstance(part, str))
    return item if isinstance(item, str) else "?"


def _stems(lines: list[str], odd: list[str]) -> Entries | None:
    """A spelling checker's .dic: a count, then lines such as cat/SM."""
    has_count = bool(lines) and lines[0].isdecimal()
    flagged = sum(1 for line in odd if "/" in line and _FLAGGED.match(line))
    if flagged <= (0 if has_count else len(lines) / 2):
        return None
    return Entries(
        [line.partition("/")[0].partition("\t")[0] for line in lines[has_count:]],
        "Read as a spelling checker's dictionary: only the stems are used, "
        "and endings such as -s and -ed are not added.",
    )


def _cells(text: str) -> Entries | None:
    """Lines that commas or the like cut into cells, where they cut most words from the next."""
    if opening := _OPENING.match(text):
        text = text[opening.end() :].rstrip("])}; \r\n")
    for separator in sorted(filter(text.__contains__, _SEPARATORS), key=text.count, reverse=True):
        rows = _rows(text.splitlines(), separator)
        cut = [cells for row in rows if len(cells := list(filter(None, row))) > 1]
        # In "CAT a small, furry animal", the comma is only part of the meaning.
        begin_with_words = _most(" " not in next(filter(None, map(_bare, row)), "") for row in cut)
        is_usual = 2 * sum(map(len, cut)) > len(rows) + len(cut)
        if is_usual and (begin_with_words or any(map(_is_heading_row, rows[:TOP_ROWS]))):
            return _table(rows, is_typed=2 * text.count(f"{separator} ") > text.count(separator))
    return None


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # A stray quote must not swallow the lines after it.
        rows = [line.split(separator) for line in lines]
    return [cells for row in rows if any(cells := [cell.strip() for cell in row])]


def _table(rows: list[list[str]], *, is_typed: bool) -> Entries:
    """Every cell of a list, or one column of a table. A typist puts a space after each comma."""
    widths, has_more_words = [sum(map(bool, row)) for row in rows], _has_more_words(rows)
    has_numbers = len(rows) > 1 and _most(any(map(_NUMBER.fullmatch, row)) for row in rows)
    wide = [number for number, width in enumerate(widths[:TOP_ROWS]) if width > 1]
    top = next((number for number in wide if _is_heading_row(rows[number])), None)
    # Two to a row may be words and their meanings.
    is_pairs = set(widths[1:]) == {2} and widths[0] <= 2 and not is_typed
    if has_more_words and top is None and not (has_numbers or is_pairs):
        return Entries([cell.removesuffix(".") for row in rows for cell in row], _EVERY_WORD)

    if top is None and wide and not any(map(_NUMBER.fullmatch, rows[wide[0]])):
        first, *others = map(str.lower, rows[wide[0]])
        if has_numbers or _WORD_HEADINGS & {first, *others} or _OTHER_HEADINGS & {*others}:
            top = wide[0]
    headings, body = ([], rows) if top is None else (rows[top], rows[top + 1 :])
    named = [place for place, heading in enumerate(headings) if heading.lower() in _WORD_HEADINGS]
    firsts = (next((i for i, cell in enumerate(row) if _bare(cell)), 0) for row in rows)
    column = named[0] if named else mode(firsts)
    entries = [row[column] if column < len(row) else " ".join(row) for row in body]
    if headings:
        return Entries(entries, f"Took the column headed {quoted(''.join(headings[column:][:1]))}.")
    doubt = "The other columns were not used. If they hold words to play, put each on its own line."
    return Entries(entries, f"Took column {column + 1}.", doubt if has_more_words else "")


def _has_more_words(rows: list[list[str]]) -> bool:
    """Whether the later cells look like more words, rather than facts about the first."""
    texts = [cells for row in rows if (cells := list(filter(None, map(_bare, row))))]
    later = [cell for cells in texts for cell in cells[1:]]
    # A column of tags, such as noun and verb, repeats itself while the first column does not.
    is_tagged = _repeats(later) and len(texts) > 1 and not _repeats([row[0] for row in texts])
    # A list may hold a phrase here and there, but meanings put one in row after row.
    phrases = [sum(" " in cell for cell in row[1:]) for row in texts if len(row) > 1]
    has_meanings = len(phrases) > 1 and _most(phrases) and 4 * sum(phrases) >= len(later)
    return bool(later) and not (is_tagged or has_meanings)


def _is_heading_row(row: list[str]) -> bool:
    names = {cell.lower() for cell in row}
    # A long row of words may hold both "word" and "meaning" by chance.
    return len(row) < 50 and bool(names & _WORD_HEADINGS and names & _OTHER_HEADINGS)


def _headwords(lines: list[str], longer: list[str]) -> Entries | None:
    """A word and then its meaning. In a tournament list, only some words may have one."""
    if not longer:
        return None

    def usual(signs: Iterable[object]) -> bool:
        count = sum(map(bool, signs))
        return 2 * count > len(longer) and count > min(2, len(lines) / 3)

    note = "Took the word at the start of each line, without its meaning."
    heads = [_HEAD_END.split(line, 1)[0].strip() for line in longer if _DIVIDER.search(line)]
    if usual(heads) and not _most(" " in head for head in heads):
        are_groups = _most(map(_GROUP.fullmatch, longer))  # As in "Pets: cat, dog".
        doubt = "The words after each colon were not used. To play them, remove what comes before."
        heads = [_HEAD_END.split(line, 1)[0].strip() for line in lines]
        return Entries(heads, note, doubt if are_groups else "")
    firsts = [line.split(None, 1)[0].rstrip(":,;") for line in lines]
    if usual(map(_CAPITALS_FIRST.match, longer)):
        pairs = zip(firsts, lines, strict=True)
        return Entries([first if first.isupper() else line for first, line in pairs], note)
    # Nothing sets the meanings apart, so they must read as meanings do.
    is_prose = len(longer) > 1 and usual(map(_PROSE.search, longer))
    later = (word for line in longer for word in _bare(line).split()[1:])
    if is_prose or (2 * len(longer) > len(lines) > 1 and _repeats(list(later))):
        return None if _repeats(firsts) else Entries(firsts, note)
    return None


def _spaced(lines: list[str], longer: list[str]) -> Entries | None:
    """Words with only spaces between them. Two to a line are more likely phrases."""
    widths = [len(_bare(line).split()) for line in longer]
    wide = sum(width > 2 for width in widths)
    # The last of several lines may be short, and one line under a title may hold everything.
    is_ragged = wide == len(lines) - 1 > 0 and lines[0] in longer
    if 2 * wide > len(lines) or is_ragged or sum(widths) > 5 * len(lines):
        entries = [word.rstrip(".,;") for line in lines for word in line.split()]
        doubt = "This reads like running text, not a list of words." if _repeats(entries) else ""
        return Entries(entries, _EVERY_WORD, doubt)
    return None


def _most(signs: Iterable[object]) -> bool:
    """Whether more than half are true."""
    return sum(1 if sign else -1 for sign in signs) > 0


def _repeats(words: list[str]) -> bool:
    """Whether the same words come again and again, as they would not in a list of words."""
    return len(set(words)) < 0.7 * len(words)


def _bare(entry: str) -> str:
    """An entry without its quotes, or any numbers beside it.

    >>> _bare('3, "tea", 0.5'), _bare("'tis")
    ('tea', "'tis")
    """
    if entry.isalpha():
        return entry
    parts = (part.strip('"“”„«»') for part in _GAP.split(entry))
    text = " ".join(part for part in parts if part and not _NUMBER.fullmatch(part))
    inside = _QUOTED.fullmatch(text)
    return inside[1].strip() if inside else text
