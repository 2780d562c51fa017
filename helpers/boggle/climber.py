"""Hill climbing: keep any small change that raises the score, and start again when none does."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, count
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from helpers.boggle._fast import find_words, totals
from helpers.boggle._input import from_numbers
from helpers.boggle.rules import TILES, Board
from helpers.boggle.simulation import dice_named
from helpers.boggle.words import WordList, word_list
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.run_cache import KeptSteps
from helpers.kit.inputs import Number, one_of, sample_size, seed_number
from helpers.kit.phrases import counted

SHAPES = {"3x3": (3, 3), "3x4": (3, 4), "4x4": (4, 4), "5x5": (5, 5)}
CHANGES_AT_ONCE = 48


class Foothold(NamedTuple):
    """A board that the climber stood on."""

    tried: int
    """How many boards had been scored by then."""
    hill: int
    score: int
    board: Board


@dataclass(frozen=True, repr=False)
class Climb:
    """A search for a high-scoring board, after n boards have been scored."""

    words: WordList
    seed: int
    n: int
    trail: tuple[Foothold, ...]
    best: Foothold

    @property
    def board(self) -> Board:
        """The best board found."""
        return self.best.board

    @property
    def score(self) -> int:
        """What the best board scores."""
        return self.best.score

    def __repr__(self) -> str:
        after = f"after {self.best.tried:,} of {counted(self.n, 'board')}"
        return f"{self.board}\n{counted(self.score, 'point')}, {after}"


def climb(n: Number, *, seed: int, size: str = "4x4", words: WordList | None = None) -> Climb:
    """Score n boards in search of the best "3x3", "3x4", "4x4" or "5x5" board of any letters.

    >>> climb(3000, seed=1, size="3x3").score > 300
    True
    """
    budget = sample_size(n, most=10**7)
    shape = SHAPES[one_of(str(size).replace("×", "x").replace(" ", ""), "size", SHAPES)]
    climber = Climber(word_list(words), shape, seed)
    return climber.at(max(climber.grow(budget)))


class Climber(KeptSteps[tuple[int, Foothold]]):
    """A climb that can be carried further, or looked at as it was after any number of boards.

    It finds each board that beats all before it on its hill, with its place among those scored.
    """

    def __init__(self, words: WordList, shape: tuple[int, int], seed: int) -> None:
        self.words, self.shape, self.seed = words, shape, seed_number(seed)
        super().__init__(self._handfuls)

    def at(self, n: int) -> Climb:
        """The climb as it stood after n boards, even if that is in the middle of a handful."""
        last_of_handful = {gain.tried: gain for place, gain in self.found if place <= n}
        trail = tuple(gain._replace(tried=min(gain.tried, n)) for gain in last_of_handful.values())
        return Climb(self.words, self.seed, n, trail, max(trail, key=attrgetter("score")))

    def _handfuls(self) -> Iterator[tuple[int, list[tuple[int, Foothold]]]]:
        (rows, columns), tried = self.shape, 0
        for hill in count(1):
            stream = Stream(self.seed, hill)
            waiting = dice_named("big").shake(stream, 1)[:, : rows * columns]
            height = -1
            while len(waiting):
                boards, waiting = np.split(waiting, [CHANGES_AT_ONCE])
                finds = find_words(boards, self.shape, self.words)
                scores = totals(finds, self.words, len(boards))[:, 1]
                if scores.max() > height:
                    nearby = small_changes(boards[scores.argmax()])
                    waiting = nearby[np.argsort(stream.words(len(nearby)), kind="stable")]
                gains = []
                for place, score in enumerate(scores.tolist()):
                    if score > height:
                        height, board = score, from_numbers(boards[place], columns)
                        gain = Foothold(tried + len(boards), hill, score, board)
                        gains.append((tried + place + 1, gain))
                tried += len(boards)
                yield tried, gains


def small_changes(letters: Array) -> Array:
    """Every board that differs from this one by one new letter, or by a swap of two tiles.

    >>> len(small_changes(np.arange(16)))
    520
    """
    cells = len(letters)
    cell, letter = np.divmod(np.arange(cells * len(TILES)), len(TILES))
    replaced = np.tile(letters, (len(cell), 1))
    replaced[np.arange(len(cell)), cell] = letter
    one, other = np.array(list(combinations(range(cells), 2))).T
    swapped = np.tile(letters, (len(one), 1))
    swapped[np.arange(len(one)), one] = letters[other]
    swapped[np.arange(len(one)), other] = letters[one]
    boards = np.concatenate([replaced, swapped])
    return boards.compress((boards != letters).any(axis=1), axis=0)
