"""Word lists, the authority on what counts as a word, and the trie that they are searched by."""

import re
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from helpers.boggle.rules import POINTS
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted, whole_number
from helpers.kit.phrases import counted
from helpers.kit.resources import DATA

SIZES = (10, 20, 35, 40, 50, 55, 60, 70)
"""SCOWL's sizes. Each adds rarer words to the one before."""
MOST_NAMED = 10
NO_WORD = -1
ENDS_WORD = 1 << 26

_PUNCTUATION = "\"'`“”‘’„«»()[]{}.!?"


class Trie(NamedTuple):
    """A trie in three arrays. Node 0 is the root, and a node's children lie side by side in order.

    So the child for a letter is the first child, plus one for each earlier letter that can follow.
    Qu is one step, filed under Q.
    """

    follows: Array
    """For each node, the letters that can come next: bit 0 for A, up to bit 25 for Z.

    The bit after those, ENDS_WORD, is set if a word ends at the node.
    """
    first_child: Array
    word: Array
    """The position in the list of the word that ends at each node, or NO_WORD."""


def build_trie(words: Sequence[str]) -> Trie:
    """Pack different lower-case words, in alphabetical order, a whole level at a time.

    Words with the same beginning are neighbours in the list. So a word needs a new node exactly
    where its parent or its next letter differs from that of the word before.

    >>> build_trie(["tea", "ten"]).word.tolist()
    [-1, -1, -1, 0, 1]
    """
    text = "\n".join([*words, ""]).replace("qu", "Q").replace("q", "?").replace("Q", "q")
    letters = np.frombuffer(text.encode("ascii"), np.uint8)
    ends = np.flatnonzero(letters == ord("\n"))
    # No tile spells a Q without a U.
    unplayable = np.searchsorted(ends, np.flatnonzero(letters == ord("?")))
    growing = np.delete(np.arange(len(words)), unplayable)
    place = np.append(0, ends + 1)[growing]
    parent = np.zeros(len(growing), np.intp)

    levels = []
    ending, nodes = np.array([NO_WORD]), 1
    while len(ending):
        letter = letters[place] - ord("a")
        is_new = np.diff(parent * 32 + letter, prepend=-1) != 0
        owners = parent[is_new]
        follows = np.bincount(owners, 1 << letter[is_new].astype(np.int32), len(ending))
        children = np.bincount(owners, minlength=len(ending))
        level = (
            follows + ENDS_WORD * (ending != NO_WORD),
            nodes + np.cumsum(children) - children,
            ending,
        )
        levels.append([part.astype(np.int32) for part in level])

        node, done = np.cumsum(is_new) - 1, letters[place + 1] == ord("\n")
        ending = np.full(len(owners), NO_WORD)
        ending[node[done]] = growing[done]
        nodes += len(owners)
        growing, place, parent = growing[~done], place[~done] + 1, node[~done]
    return Trie(*map(np.concatenate, zip(*levels, strict=True)))


@dataclass(frozen=True, repr=False)
class WordList:
    """Different lower-case words in alphabetical order. Get one from load_words()."""

    words: tuple[str, ...]
    name: str = field(compare=False)
    left_out: Mapping[str, int] = field(default_factory=dict, compare=False)
    """How many entries were not used, by reason."""
    note: str = field(default="", compare=False)
    """How the file was read, unless it was simply a word on each line."""
    warning: str = field(default="", compare=False)
    """Why this may not be the list that was meant, if there is a reason."""
    not_found: tuple[str, ...] = field(default=(), compare=False)
    """Words that were to be hidden, but were never in the list."""
    _hidden: frozenset[str] = field(default=frozenset(), compare=False)

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.first_beginning(word) == word

    def first_beginning(self, letters: str) -> str | None:
        """The first word that begins with these letters, if any does."""
        place = bisect_left(self.words, letters)
        found = place < len(self.words) and self.words[place].startswith(letters)
        return self.words[place] if found else None

    def without(self, hidden: str | Iterable[str]) -> "WordList":
        """The list with exactly these words hidden. Printing it names any that it never had.

        >>> "moist" in standard_words().without("Moist, damp")
        False
        """
        asked = [word for word in words_in(hidden) if word not in self._hidden]
        if not asked:
            return self
        unwanted = {word for word in asked if word in self}
        absent = [word for word in asked if word not in unwanted]
        hidden = self._hidden | unwanted
        return replace(
            self,
            words=tuple(word for word in self.words if word not in unwanted),
            left_out={**self.left_out, **({"hidden on request": len(hidden)} if hidden else {})},
            not_found=tuple(dict.fromkeys([*self.not_found, *absent])),
            _hidden=hidden,
        )

    def masked(self, letters: str) -> str:
        """Some letters to show, or dots if they spell a word that is hidden from the list.

        >>> standard_words().without("tea").masked("TEA")
        '•••'
        """
        return "•" * len(letters) if letters.lower() in self._hidden else letters

    @property
    def label(self) -> str:
        """The list's name and size, for a caption."""
        return f"{self.name}, {counted(len(self), 'word')}"

    @cached_property
    def trie(self) -> Trie:
        """The words arranged for searching."""
        return build_trie(self.words)

    @cached_property
    def lengths(self) -> Array:
        """The number of letters in each word."""
        return np.fromiter(map(len, self.words), np.uint8, len(self.words))

    @cached_property
    def points(self) -> Array:
        """What each word scores."""
        return np.array(POINTS, np.uint8).take(self.lengths, mode="clip")

    def __repr__(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
        absent = some_of(self.not_found)
        remarks = [
            self.warning and f"WARNING: {self.warning}",
            self.note,
            reasons and f"Left out: {reasons}.",
            absent and f"Not in the list, so not hidden: {absent}.",
        ]
        return " ".join([f"{self.label}.", *filter(None, remarks)]) if any(remarks) else self.label

    def __reduce__(self) -> tuple[Any, ...]:
        # A list travels to a worker with every task, so it goes compressed and without its trie.
        remarks = self.note, self.warning, self.not_found, self._hidden
        return _unpacked, (self._packed, self.name, tuple(self.left_out.items()), *remarks)

    @cached_property
    def _packed(self) -> bytes:
        return zlib.compress("\n".join(self.words).encode(), 1)


def standard_words(size: int = 70) -> WordList:
    """The workbook's own list. A smaller size keeps only commoner words: 35 suits most classes.

    >>> "qualm" in standard_words(35), "qualm" in standard_words(10)
    (True, False)
    """
    with suppress(InputError):
        if (number := whole_number(size, "The size", SIZES[0], SIZES[-1])) in SIZES:
            return _standard(number)
    raise InputError(
        f"The word list comes in sizes from {SIZES[0]} to {SIZES[-1]}: "
        f"{', '.join(map(str, SIZES))}, but not {quoted(size)}. Try 35."
    )


def word_list(words: object) -> WordList:
    """The list that words= stands for: its own, a panel's choice, or by default the standard."""
    if words is None:
        return _standard(SIZES[-1])
    if isinstance(chosen := getattr(words, "words", None), WordList):
        return chosen
    if not isinstance(words, WordList):
        raise InputError(
            f"words must be a word list, not {quoted(words)}. "
            "Try words=boggle.load_words('my_words.txt'), or boggle.load_words(['tea', 'ten'])."
        )
    return words


def words_in(text: str | Iterable[str]) -> tuple[str, ...]:
    """The different words in what was typed to be hidden.

    >>> words_in('Plane, "water" plane')
    ('plane', 'water')
    """
    parts = [text] if isinstance(text, str) or not isinstance(text, Iterable) else list(text)
    if not all(isinstance(part, str) for part in parts):
        raise InputError(f"Give the words to hide as text, like 'moist damp', not {quoted(text)}.")
    typed = re.split(r"[\s,;]+", " ".join(parts).lower())
    return tuple(dict.fromkeys(filter(None, (word.strip(_PUNCTUATION) for word in typed))))


def some_of(words: Sequence[str]) -> str:
    """The first few words, in quotes, and how many more there are.

    >>> some_of(["tea", "ten"])
    "'tea', 'ten'"
    """
    more = f" and {len(words) - MOST_NAMED:,} more" if len(words) > MOST_NAMED else ""
    return ", ".join(map(quoted, words[:MOST_NAMED])) + more


@cache
def _standard(size: int) -> WordList:
    fields = (DATA / "boggle" / "words.txt").read_text(encoding="ascii").split()
    wanted = {str(level) for level in SIZES if level <= size}
    pairs = zip(fields[::2], fields[1::2], strict=True)
    return WordList(tuple(word for word, level in pairs if level in wanted), f"SCOWL {size}")


@lru_cache(maxsize=2)
def _unpacked(
    packed: bytes, name: str, left_out: tuple[tuple[str, int], ...], *remarks: Any
) -> WordList:
    """A worker unpacks a list once, and so builds its trie once."""
    return WordList(tuple(zlib.decompress(packed).decode().split()), name, dict(left_out), *remarks)
