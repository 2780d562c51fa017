"""Hill climbing: keep any small change that raises the score, and start again when none does."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from helpers.boggle.batches import find_words, totals
from helpers.boggle.board import TILES, Board, from_numbers
from helpers.boggle.dice import dice_named
from helpers.boggle.words import WordList, word_list
from helpers.engine.experiment import Array
from helpers.engine.randomness import Stream
from helpers.inputs import Number, one_of, sample_size, seed_number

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
        return (
            f"{self.board}\n{self.score:,} points, after {self.best.tried:,} of {self.n:,} boards"
        )


def climb(n: Number, *, seed: int, size: str = "4x4", words: WordList | None = None) -> Climb:
    """Score n boards in search of the best "3x3", "3x4", "4x4" or "5x5" board of any letters.

    >>> climb(3000, seed=1, size="3x3").score > 300
    True
    """
    return deque(climbs(n, seed=seed, size=size, words=words), maxlen=1).pop()


def climbs(n: Number, *, seed: int, size: str, words: WordList | None) -> Iterator[Climb]:
    """Climb, yielding the search so far after each handful of boards."""
    budget, seed, listed = sample_size(n, most=10**7), seed_number(seed), word_list(words)
    shape = SHAPES[one_of(str(size).replace("×", "x").replace(" ", ""), "size", SHAPES)]
    trail: tuple[Foothold, ...] = ()
    tried, best = 0, None
    for hill in count(1):
        stream = Stream(seed, hill)
        waiting = dice_named("big").shake(stream, 1)[:, : shape[0] * shape[1]]
        height = -1
        while len(waiting):
            boards, waiting = np.split(waiting, [min(CHANGES_AT_ONCE, budget - tried)])
            scores = totals(find_words(boards, shape, listed), listed, len(boards))[:, 1]
            tried += len(boards)
            if scores.max() > height:
                height, letters = int(scores.max()), boards[scores.argmax()]
                trail += (Foothold(tried, hill, height, from_numbers(letters, shape[1])),)
                nearby = small_changes(letters)
                waiting = nearby[np.argsort(stream.words(len(nearby)), kind="stable")]
            if best is None or height > best.score:
                best = trail[-1]
            yield Climb(listed, seed, tried, trail, best)
            if tried == budget:
                return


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
