"""Reading a teacher's own word list, however it was saved."""

import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import compress, filterfalse
from operator import not_
from pathlib import Path

from helpers.boggle.rules import SHORTEST
from helpers.boggle.word_files.columns import bare
from helpers.boggle.word_files.layouts import Reading, read_layout
from helpers.boggle.words import WordList
from helpers.kit.inputs import InputError, decoded, quoted

MOST_BYTES = 100_000_000
LONGEST_WORD = 100

_ADVICE = "A word list is a plain text file with one word on each line."
_BLANK = ' \t\r\n\xa0,;|"'
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"\x89PNG")
_CONTROL = [chr(code) for code in range(32) if chr(code) not in "\t\n\v\f\r\x1a"]
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a"


def load_words(path: str | os.PathLike[str] | Iterable[str]) -> WordList:
    """Read a file of words, or take a Python list of them. Warn if most are left out.

    >>> load_words(["tea", "ten", "Paris", "dog's"])
    your list, 2 words. Left out: 1 with capitals, 1 with spaces, digits or punctuation.
    """
    words = _loaded(path)
    if words.warning:
        # A plain warn() would stay silent when the same cell is run a second time.
        warnings.warn_explicit(f"{words.name}: {words.warning}", UserWarning, "load_words", 0)
    return words


def _loaded(path: str | os.PathLike[str] | Iterable[str]) -> WordList:
    if not isinstance(path, str | os.PathLike):
        entries = list(path) if isinstance(path, Iterable) else [path]
        if not all(isinstance(entry, str) for entry in entries):
            raise InputError(f"{quoted(path)} is not a file name. Try 'my_words.txt'.")
        return _sift(Reading(entries), "your list")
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
    return _sift(read_layout(re.sub("[ﬀ-ﬆ]", _spelled_out, text)), name)


def _spelled_out(ligature: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", ligature[0])


def _sift(reading: Reading, name: str) -> WordList:
    entries, note = reading.entries, reading.note
    if odd := list(filterfalse(str.isalpha, entries)):
        cleaned = [bare(entry) or entry.strip(_BLANK) for entry in odd]
        if any(map(str.isalpha, cleaned)):
            note = note or "Ignored the quotes, spaces or numbers beside the words."
        if cleaned != odd or "" in odd:
            in_turn = iter(cleaned)
            entries = list(filter(None, (e if e.isalpha() else next(in_turn) for e in entries)))
    if not entries:
        raise InputError(f"{name} {'has no words' if note else 'is empty'}. {_ADVICE}")
    # Capitals mark names and abbreviations, unless they are how most of the list is written.
    lower = sum(map(str.islower, entries))
    if 2 * lower < len(entries) and lower < max(
        sum(map(str.isupper, entries)), sum(map(str.istitle, entries))
    ):
        entries = [entry.lower() for entry in entries]

    faults = list(map(_fault, entries))
    kept = list(compress(entries, map(not_, faults)))
    left_out = Counter(filter(None, faults))
    if not kept:
        raise InputError(
            f"{name} has no usable words: it begins with {quoted(entries[0])}, "
            f"an entry {faults[0]}. {_ADVICE}"
        )
    warning = reading.doubt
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
