"""Every word on one board, by a depth-first search that walks the trie in step."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from helpers.boggle._input import BoardLike, read_board
from helpers.boggle.rules import SHORTEST, TILES, Board, Path, neighbours, total_points
from helpers.boggle.trie import ENDS_WORD, Trie
from helpers.boggle.words import WordList, word_list
from helpers.kit.inputs import InputError, quoted, whole_number
from helpers.kit.phrases import counted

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


def paths(board: Board, word: str) -> Iterator[Path]:
    """Every path that spells the word or a beginning of it."""
    touching = neighbours(*board.shape)

    def extend(path: Path, rest: str) -> Iterator[Path]:
        for cell in touching[path[-1]] if path else range(len(board.tiles)):
            if rest.startswith(tile := board.tiles[cell]) and cell not in path:
                yield (*path, cell)
                yield from extend((*path, cell), rest[len(tile) :])

    return extend((), word)


def find_path(board: BoardLike, word: str) -> Path:
    """The cells that spell a word, numbered from 0 row by row.

    >>> find_path("Qu I / T E", "quiet")
    (0, 1, 3, 2)
    """
    board, letters = read_board(board), str(word).strip().lower()
    if Counter(letters) <= Counter("".join(board.tiles)):
        for path in paths(board, letters):
            if board.spell(path) == letters:
                return path
    raise InputError(f"No path on this board spells {quoted(word)}.")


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
