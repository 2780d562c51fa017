"""The recursive search in slow motion, and how many paths it visits."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from helpers.boggle._input import BoardLike, read_board
from helpers.boggle.dice import dice_named
from helpers.boggle.rules import TILES, Board, Path, neighbours
from helpers.boggle.words import WordList, word_list
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError, whole_number

MOST_CELLS_TO_COUNT = 16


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


def paths_visited(board: BoardLike, *, words: WordList | None = None) -> int:
    """How many paths the pruned search looks at, dead ends included.

    >>> paths_visited("xx xx")   # X begins a word, but XX does not
    16
    """
    board, begins_a_word = read_board(board), cache(word_list(words).first_beginning)
    tiles, touching = board.tiles, neighbours(*board.shape)

    def visited(path: Path, letters: str, cells: Iterable[int]) -> int:
        total = 0
        for cell in cells:
            if cell not in path:
                total += 1
                if begins_a_word(longer := letters + tiles[cell]):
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
    if height * width > MOST_CELLS_TO_COUNT:
        raise InputError(
            f"Paths can be counted on up to {MOST_CELLS_TO_COUNT} tiles, not {height * width}. "
            "Try count_paths(4, 4)."
        )
    return _count_paths(height, width)


def mean_paths_visited(shape: tuple[int, int], words: WordList, boards: int, seed: int) -> float:
    """The mean of paths_visited() over boards of any shape, cut from rolls of the new dice."""
    height, width = shape
    dice, total = dice_named("new"), 0
    for number in range(boards):
        letters = dice.shake(Stream(seed, number), height * width // 16 + 1).ravel()
        rows = letters[: height * width].reshape(shape)
        total += paths_visited([[TILES[letter] for letter in row] for row in rows], words=words)
    return total / boards


def random_parts(words: WordList, sizes: list[int], seed: int) -> list[WordList]:
    """Random parts of a list, of these sizes. Each holds all the smaller ones."""
    shuffled = Stream(seed).shuffled(words.words)
    return [WordList(tuple(sorted(shuffled[:size])), words.name) for size in sizes]


@cache
def _count_paths(height: int, width: int) -> int:
    """Paths with the same last cell and the same used cells go on alike, so count them together."""
    cells = height * width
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
