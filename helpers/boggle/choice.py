"""A reader's choice of word list and of words to hide, and the file that remembers it."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from helpers.boggle.words import SIZES, WordList, standard_words


@dataclass(frozen=True)
class Choice:
    """A list and the words to hide from it, and what the notebook's own code asked for."""

    source: WordList
    hide: tuple[str, ...]
    asked_list: str
    """A fingerprint, by which an edit to the code or to its word file is noticed."""
    asked_hide: tuple[str, ...]

    @classmethod
    def asked(cls, source: WordList, hide: tuple[str, ...] = ()) -> "Choice":
        """The choice that a cell's code makes. Words hidden from its list stay out of any other."""
        hide = (*sorted(source._hidden.difference(hide)), *hide)
        return cls(source, hide, fingerprint(source), hide)

    @property
    def words(self) -> WordList:
        """The list without the hidden words."""
        return self.source.without(self.hide)

    @property
    def is_as_asked(self) -> bool:
        """Whether the code alone would make this choice."""
        return self.hide == self.asked_hide and fingerprint(self.source) == self.asked_list

    def after(self, asked: "Choice") -> "Choice":
        """The choice once its cell has run again. The code wins only where it has been edited.

        >>> mine = replace(Choice.asked(standard_words()), source=standard_words(10), hide=("tea",))
        >>> [mine.after(Choice.asked(standard_words(size))).source.name for size in (70, 35)]
        ['SCOWL 10', 'SCOWL 35']
        """
        typed = [word for word in self.hide if word not in self.asked_hide]
        hers = asked.asked_list == self.asked_list != fingerprint(self.source)
        source = self.source if hers else asked.source
        return replace(asked, source=source, hide=tuple(dict.fromkeys([*asked.hide, *typed])))

    def as_json(self) -> bytes:
        """The content of its file. A list of the reader's own is stored whole."""
        own = {name: getattr(self.source, name) for name in _STORED}
        return json.dumps({**vars(self), "source": standard_size(self.source) or own}).encode()


_STORED = ("words", "name", "left_out", "note", "warning")


def remembered(file: Path) -> Choice | None:
    """The choice in a file, or None if there is no such file or it has been damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(file.read_bytes())
        if isinstance(source := stored["source"], int):
            words = standard_words(source)
        else:
            words = WordList(**source | {"words": tuple(source["words"])})
        return Choice(
            words, tuple(stored["hide"]), stored["asked_list"], tuple(stored["asked_hide"])
        )
    return None


def fingerprint(words: WordList) -> str:
    """A short text that differs for lists with other words or another name."""
    return sha256("\n".join([ascii(words.name), *words]).encode()).hexdigest()


def standard_size(words: WordList) -> int | None:
    """The size for which standard_words() gives this very list, if there is one."""
    named = (size for size in SIZES if words.name == f"SCOWL {size}")
    return next((size for size in named if words is standard_words(size)), None)
