"""Reading a teacher's own word list, however it was saved."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from helpers.boggle.board import SHORTEST
from helpers.boggle.words import WordList
from helpers.decoding import decoded
from helpers.inputs import InputError, quoted

MOST_BYTES = 100_000_000
LONGEST_WORD = 100

_ADVICE = "A word list is a plain text file with one word on each line."
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\xad\x1a]")
# What a spreadsheet or a frequency list adds: quotes, empty columns and columns of numbers.
_DECORATED = re.compile(r"""(?:[\d\s,;]*[\s,;])?(["']?)\s*([^\W\d_]+)\s*\1(?:[\s,;][\d\s,;."]*)?""")


def load_words(path: str | os.PathLike[str] | Iterable[str]) -> WordList:
    """Read a text file with a word on each line, or take a Python list of words.

    >>> load_words(["tea", "ten", "Paris", "dog's"])
    your list, 2 words. Left out: 1 with capitals, 1 with spaces, digits or punctuation.
    """
    if not isinstance(path, str | os.PathLike):
        entries = list(path) if isinstance(path, Iterable) else [path]
        if not all(isinstance(entry, str) for entry in entries):
            raise InputError(f"{quoted(path)} is not a file name. Try 'my_words.txt'.")
        return _sift(entries, "your list")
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
    if _CONTROL.search(text) or text.startswith(("%PDF", "{\\rtf")):
        raise InputError(f"{name} is not plain text. {_ADVICE}")
    return _sift(_INVISIBLE.sub("", text).splitlines(), name)


def _sift(lines: Iterable[str], name: str) -> WordList:
    entries = [entry if entry.isalpha() else _bare(entry) for entry in map(str.strip, lines)]
    entries = list(filter(None, entries))
    # Capitals mark names and abbreviations, unless they are how most of the list is written.
    lower = sum(map(str.islower, entries))
    if lower < max(sum(map(str.isupper, entries)), sum(map(str.istitle, entries))):
        entries = [entry.lower() for entry in entries]

    left_out: Counter[str] = Counter()
    kept = []
    for entry in entries:
        if reason := _fault(entry):
            left_out[reason] += 1
        else:
            kept.append(entry)
    words = tuple(dict.fromkeys(sorted(kept)))
    if len(kept) > len(words):
        left_out["repeated"] = len(kept) - len(words)
    if not entries:
        raise InputError(f"{name} is empty. {_ADVICE}")
    if not words:
        raise InputError(
            f"{name} has no usable words: it begins with {quoted(entries[0])}, "
            f"an entry {_fault(entries[0])}. {_ADVICE}"
        )
    return WordList(words, name, dict(left_out))


def _bare(entry: str) -> str:
    """An entry without quotes, and without any columns that hold no letters."""
    match = _DECORATED.fullmatch(entry) if len(entry) <= 2 * LONGEST_WORD else None
    return match[2] if match else entry.strip(',;" \t')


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
