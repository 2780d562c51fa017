"""The dice, and Boggle as an experiment: roll many boards, solve them all, and add them up."""

import json
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from math import isqrt
from string import ascii_lowercase
from typing import Any, ClassVar, NamedTuple

import numpy as np

from helpers.boggle._fast import Finds, find_words, totals
from helpers.boggle._input import from_numbers
from helpers.boggle.rules import SHORTEST, Board
from helpers.boggle.solver import paths_visited
from helpers.boggle.words import WordList, word_list
from helpers.kit import sampler
from helpers.kit.engine.chunks import streams
from helpers.kit.engine.experiment import Array, Averaging
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import Number, one_of, sample_size
from helpers.kit.resources import DATA
from helpers.kit.sampler import Run

NAMES = {
    "new": "new dice",
    "classic": "classic dice",
    "big": "Big Boggle dice",
    "uniform": "uniform letters",
}


class Dice(NamedTuple):
    """A set of dice that fills a square tray. Each die is its faces, with q for Qu."""

    name: str
    faces: tuple[str, ...]
    min_length: int = SHORTEST

    @property
    def side(self) -> int:
        """The number of rows in the tray, and of columns."""
        return isqrt(len(self.faces))

    def shake(self, stream: Stream, size: int) -> Array:
        """Roll boards, one to a row, with each letter as its place in the alphabet.

        Each cell gets a random number. Sorting the numbers shuffles the dice, and each number's
        remainder picks a face.
        """
        letters = np.array([list(die.encode()) for die in self.faces], np.uint8) - ord("a")
        count, sides = letters.shape
        numbers = stream.words(size * count).reshape(size, count)
        faces = (numbers % np.uint64(sides)).view(np.int64)
        boards: Array = letters[np.argsort(numbers, kind="stable"), faces]
        return boards

    def boards(self, stream: Stream, size: int) -> list[Board]:
        """What shake() rolls, as boards."""
        rolled = self.shake(stream, size).tolist()
        return [from_numbers(letters, self.side, self.min_length) for letters in rolled]


def dice_named(name: str) -> Dice:
    """The dice with this name."""
    return _dice(one_of(name, "dice", NAMES))


@cache
def _dice(name: str) -> Dice:
    real = json.loads((DATA / "boggle" / "dice.json").read_text(encoding="utf-8"))
    faces = [ascii_lowercase] * 16 if name == "uniform" else real[name].split()
    return Dice(NAMES[name], tuple(faces), 4 if name == "big" else SHORTEST)


def dice_faces(dice: str = "new") -> list[str]:
    """The faces of each die in a set, with q for Qu.

    >>> dice_faces("classic")[0]
    'aaciot'
    """
    return list(dice_named(dice).faces)


def roll(*, seed: int, dice: str = "new") -> Board:
    """Shake the dice into the tray: "new", "classic", "big", or "uniform" for any letter.

    >>> roll(seed=1, dice="big").shape
    (5, 5)
    """
    return dice_named(dice).boards(Stream(seed, 0), 1)[0]


@dataclass(frozen=True)
class Rolls(Averaging):
    """The experiment: roll a board, and count its words and its points."""

    dice: Dice
    words: WordList | None = None
    """None is the standard list, which a worker then reads for itself."""

    chunk_size: ClassVar[int] = 1024
    unit: ClassVar[str] = "boards"
    title = "Boards vary wildly, but their means settle down"
    quantities = ("words", "score")

    @property
    def description(self) -> str:
        return f"{self.dice.name} · {word_list(self.words).label}"

    def axis_label(self, name: str) -> str:
        return f"Mean {name} per board"

    def finds(self, boards: Array) -> Finds:
        """The words on boards that were rolled from these dice."""
        side = self.dice.side
        return find_words(boards, (side, side), word_list(self.words), self.dice.min_length)

    def sample(self, stream: Stream, size: int) -> Array:
        return totals(self.finds(self.dice.shake(stream, size)), word_list(self.words), size)


class Scores(Rolls):
    """The same boards. The totals are how many of them had each score."""

    def tally(self, outcomes: Array) -> Array:
        return np.bincount(outcomes[:, 1])

    def add_totals(self, earlier: Array, later: Array) -> Array:
        return np.array([a + b for a, b in zip_longest(earlier, later, fillvalue=0)])


class Sightings(Rolls):
    """The same boards. The totals are how many held each word: a sparse row, since most are 0."""

    def sample(self, stream: Stream, size: int) -> Any:
        from scipy.sparse import csr_array

        finds = self.finds(self.dice.shake(stream, size))
        return csr_array((np.ones_like(finds.word), finds), (size, len(word_list(self.words))))

    def tally(self, outcomes: Any) -> Any:
        return type(outcomes)(outcomes.sum(axis=0)[None])

    def add_totals(self, earlier: Any, later: Any) -> Any:
        return earlier + later


def simulate(
    n: Number,
    *,
    seed: int,
    dice: str = "new",
    words: WordList | None = None,
    executor: Executor | None = None,
) -> Run:
    """Roll and solve n boards, and estimate the mean number of words and the mean score.

    >>> list(simulate(100, seed=1).table.index)
    ['words', 'score']
    """
    rolls = Rolls(dice_named(dice), None if words is None else word_list(words))
    return sampler.simulate(rolls, n, seed=seed, executor=executor)


def roll_many(n: Number, *, seed: int, dice: str = "new") -> list[Board]:
    """The very boards that simulate() solves for this seed, up to 100,000 of them.

    >>> len(roll_many(3, seed=1))
    3
    """
    chosen, chunks = dice_named(dice), streams(Rolls, sample_size(n, most=10**5), seed)
    return [board for chunk in chunks for board in chosen.boards(*chunk)]


def mean_paths_visited(shape: tuple[int, int], words: WordList, boards: int, seed: int) -> float:
    """The mean of paths_visited() over boards of any shape, cut from rolls of the new dice."""
    (height, width), dice, total = shape, dice_named("new"), 0
    for number in range(boards):
        letters = dice.shake(Stream(seed, number), height * width // 16 + 1).ravel()
        total += paths_visited(from_numbers(letters[: height * width], width), words)
    return total / boards
