"""The rules of Boggle, and a plain search for every word on a board.

A word is spelled along a path of touching tiles, which uses no tile twice. Cells are numbered from
0, row by row, and a path is a tuple of cells.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from string import ascii_lowercase
from typing import TypeAlias

TILES = tuple("qu" if letter == "q" else letter for letter in ascii_lowercase)
SHORTEST = 3
POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)
"""The points for a word of each length. Longer words score as the last."""

Path: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Board:
    """A rectangle of tiles, each a lower-case letter or "qu"."""

    rows: tuple[tuple[str, ...], ...]
    min_length: int = SHORTEST

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return len(self.rows), len(self.rows[0])

    @cached_property
    def tiles(self) -> tuple[str, ...]:
        """The tile in each cell."""
        return tuple(tile for row in self.rows for tile in row)

    @property
    def line(self) -> str:
        """The board on one line, in a form that reads back as the same board."""
        height, width = self.shape
        if height == 1 or width == 1 or "qu" in self.tiles:
            return " / ".join(" ".join(row) for row in self.rows) + " /" * (height == 1)
        return " ".join(map("".join, self.rows))

    def spell(self, path: Iterable[int]) -> str:
        """The letters along a path."""
        return "".join(self.tiles[cell] for cell in path)

    def __repr__(self) -> str:
        rows = (" ".join(f"{tile.title():2}" for tile in row).rstrip() for row in self.rows)
        return "\n".join(rows)


def points(word: str) -> int:
    """What a word scores.

    >>> points("tie"), points("quiet"), points("quietest")
    (1, 2, 11)
    """
    return POINTS[len(word)] if len(word) < len(POINTS) else POINTS[-1]


def total_points(words: Iterable[str]) -> int:
    """What some words score together."""
    return sum(map(points, words))


@cache
def neighbours(height: int, width: int) -> list[list[int]]:
    """For each cell, the cells that touch it.

    >>> neighbours(2, 3)[0]
    [1, 3, 4]
    """

    def around(row: int, column: int) -> list[int]:
        rows = range(max(row - 1, 0), min(row + 2, height))
        columns = range(max(column - 1, 0), min(column + 2, width))
        return [r * width + c for r in rows for c in columns if (r, c) != (row, column)]

    return [around(row, column) for row in range(height) for column in range(width)]


def words_on(board: Board, words: set[str]) -> set[str]:
    """Every one of these words that the board holds.

    >>> sorted(words_on(Board((("qu", "i"), ("t", "e"))), {"it", "quit", "tie", "tit"}))
    ['quit', 'tie']
    """
    prefixes = {word[:end] for word in words for end in range(1, len(word) + 1)}
    touching = neighbours(*board.shape)
    found = set()

    def extend(path: Path) -> None:
        letters = board.spell(path)
        if letters not in prefixes:
            return  # No word begins like this, so no longer path can spell one.
        if letters in words and len(letters) >= board.min_length:
            found.add(letters)
        for cell in touching[path[-1]]:
            if cell not in path:
                extend((*path, cell))

    for cell in range(len(board.tiles)):
        extend((cell,))
    return found
