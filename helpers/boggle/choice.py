"""A reader's choice of word list and of words to hide."""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from helpers.boggle.word_files import load_words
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


_REMARKS = ("name", "note", "warning")


def as_data(words: WordList) -> Any:
    """A list as JSON: a standard one's size, or all of any other.

    >>> from_data(as_data(load_words(["tea", "it"])))
    your list, 1 word. Left out: 1 with fewer than 3 letters.
    """
    fields = ("words", "left_out", *_REMARKS)
    return standard_size(words) or {name: getattr(words, name) for name in fields}


def from_data(stored: Any) -> WordList:
    """The list that as_data() gave, checked like any other."""
    if isinstance(stored, int):
        return standard_words(stored)
    left_out = {str(reason): int(count) for reason, count in stored["left_out"].items()}
    remarks: dict[str, Any] = {name: str(stored[name]) for name in _REMARKS}
    return replace(load_words(list(stored["words"])), left_out=left_out, **remarks)


def fingerprint(words: WordList) -> str:
    """A short text that differs for lists with other words or another name."""
    return sha256("\n".join([ascii(words.name), *words]).encode()).hexdigest()


def standard_size(words: WordList) -> int | None:
    """The size for which standard_words() gives this very list, if there is one."""
    named = (size for size in SIZES if words.name == f"SCOWL {size}")
    return next((size for size in named if words is standard_words(size)), None)
