"""The search of one board: quickly, with the trie; in slow motion; and counting its paths."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from helpers.boggle._input import BoardLike, read_board
from helpers.boggle.rules import SHORTEST, TILES, Board, Path, neighbours, total_points
from helpers.boggle.words import ENDS_WORD, Trie, WordList, word_list
from helpers.kit.inputs import InputError, whole_number
from helpers.kit.phrases import counted

MOST_CELLS_TO_COUNT = 16

_BITS = {tile: 1 << place for place, tile in enumerate(TILES)}


@dataclass(frozen=True, repr=False)
class Solution:
    """A board and all of its words, in alphabetical order."""

    board: Board
    words: list[str]

    @property
    def score(self) -> int:
        """The points for all the words."""
        return total_points(self.words)

    def by_length(self) -> dict[int, list[str]]:
        """The words of each length, longest first."""
        ordered = sorted(self.words, key=len, reverse=True)
        return {length: list(words) for length, words in groupby(ordered, len)}

    def __repr__(self) -> str:
        return f"{counted(len(self.words), 'word')}, {counted(self.score, 'point')}"


def solve(
    board: BoardLike, *, words: WordList | None = None, min_length: int | None = None
) -> Solution:
    """Find every word on a board.

    >>> solution = solve("Qu I / T E")
    >>> solution.words, solution.score
    (['quiet', 'quit', 'quite', 'tie'], 6)
    """
    board, listed = read_board(board), word_list(words)
    shortest = board.min_length
    if min_length is not None:
        shortest = whole_number(min_length, "min_length", SHORTEST, 100)
    found = map(listed.words.__getitem__, _search(board, listed.trie))
    return Solution(board, [word for word in found if len(word) >= shortest])


def _search(board: Board, trie: Trie) -> list[int]:
    """The list positions of the board's words. A set of letters is the bits of one integer."""
    follows, first_child, word = (array.data for array in trie)
    touching = neighbours(*board.shape)
    # A cell's letter is wiped while the path uses it, so one test checks both trie and path.
    letters = [_BITS[tile] for tile in board.tiles]
    nearby = [0] * len(letters)
    for letter, cells in zip(letters, touching, strict=True):
        for cell in cells:
            nearby[cell] |= letter
    found = set()

    def extend(cells: Iterable[int], wanted: int, first: int) -> None:
        for cell in cells:
            if wanted & letters[cell]:
                letter = letters[cell]
                node = first + (wanted & letter - 1).bit_count()
                onward = follows[node]
                if onward >= ENDS_WORD:
                    found.add(word[node])
                if onward & nearby[cell]:
                    letters[cell] = 0
                    extend(touching[cell], onward, first_child[node])
                    letters[cell] = letter

    extend(range(len(letters)), follows[0], first_child[0])
    return sorted(found)


class Step(NamedTuple):
    """One move of the search, and the path that it leaves under the finger."""

    kind: Literal["extend", "word", "dead end", "back"]
    path: Path


def steps(board: Board, words: WordList, *, prune: bool = True) -> Iterator[Step]:
    """Search as the notebook does, reporting each path visited and each retreat from one."""
    touching = neighbours(*board.shape)

    def visit(path: Path, letters: str) -> Iterator[Step]:
        example = words.first_beginning(letters)
        if prune and example is None:
            yield Step("dead end", path)
            return
        is_word = example == letters and len(letters) >= board.min_length
        yield Step("word" if is_word else "extend", path)
        for cell in touching[path[-1]]:
            if cell not in path:
                yield from visit((*path, cell), letters + board.tiles[cell])
        yield Step("back", path[:-1])

    for cell, tile in enumerate(board.tiles):
        yield from visit((cell,), tile)


def trace(board: Board, word: str) -> Path:
    """A path that spells the word, or else one that spells as much of it as any does.

    >>> trace(read_board("Qu I / T E"), "quiet"), trace(read_board("Qu I / T E"), "tin")
    ((0, 1, 3, 2), (2, 1))
    """
    longest: Path = ()
    for kind, path in steps(board, WordList((word,), word)):
        if kind != "dead end":
            if board.spell(path) == word:
                return path
            longest = max(longest, path, key=len)
    return longest


def paths_visited(board: Board, words: WordList) -> int:
    """How many paths steps() visits, dead ends included. Counting is much quicker than reporting.

    >>> paths_visited(read_board("xx xx"), word_list(None))   # X begins a word, but XX does not
    16
    """
    tiles, touching, begins = board.tiles, neighbours(*board.shape), cache(words.first_beginning)

    def visited(path: Path, letters: str, cells: Iterable[int]) -> int:
        total = 0
        for cell in cells:
            if cell not in path:
                total += 1
                if begins(longer := letters + tiles[cell]):
                    total += visited((*path, cell), longer, touching[cell])
        return total

    return visited((), "", range(len(tiles)))


def count_paths(rows: int, columns: int) -> int:
    """How many paths a board of up to 16 tiles has, whatever its letters.

    >>> count_paths(2, 2), count_paths(3, 3)
    (64, 10305)
    """
    height = whole_number(rows, "The number of rows", 1, MOST_CELLS_TO_COUNT)
    width = whole_number(columns, "The number of columns", 1, MOST_CELLS_TO_COUNT)
    if (cells := height * width) > MOST_CELLS_TO_COUNT:
        raise InputError(
            f"Paths can be counted on up to {MOST_CELLS_TO_COUNT} tiles, not {cells}. "
            "Try count_paths(4, 4)."
        )
    # Paths with the same last cell and the same used cells go on alike, so count them together.
    # A set of used cells is the bits of a number. ways[last, used] counts the paths of that kind.
    sets = np.arange(2**cells)
    ways = np.zeros((cells, len(sets)), np.int64)
    ways[range(cells), 1 << np.arange(cells)] = 1
    for length in range(1, cells):
        of_this_length = sets[np.bitwise_count(sets) == length]
        for cell, touching in enumerate(neighbours(height, width)):
            used = of_this_length[of_this_length >> cell & 1 == 0]
            ways[cell, used | 1 << cell] = sum(ways[last, used] for last in touching)
    return int(ways.sum())
