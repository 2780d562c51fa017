"""Boggle as an experiment: roll many boards and solve them all."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import ClassVar

from helpers.boggle.batches import Finds, find_words, totals
from helpers.boggle.board import Board
from helpers.boggle.dice import Dice, dice_named
from helpers.boggle.words import WordList, word_list
from helpers.engine import sampling
from helpers.engine.chunks import streams
from helpers.engine.experiment import Array, Averaging
from helpers.engine.randomness import Stream
from helpers.engine.run import Run
from helpers.inputs import Number, sample_size


@dataclass(frozen=True)
class Rolls(Averaging):
    """The experiment: roll a board, and count its words and its points."""

    dice: Dice
    words: WordList | None = None
    """None is the standard list, which a worker then reads for itself."""

    chunk_size: ClassVar[int] = 1024
    unit: ClassVar[str] = "boards"

    @property
    def title(self) -> str:
        return "Boards vary wildly, but their means settle down"

    @property
    def description(self) -> str:
        return f"{self.dice.name} · {word_list(self.words).label}"

    @property
    def quantities(self) -> Sequence[str]:
        return ("words", "score")

    def axis_label(self, name: str) -> str:
        return f"Mean {name} per board"

    def finds(self, boards: Array) -> Finds:
        """The words on boards that were rolled from these dice."""
        side = self.dice.side
        return find_words(boards, (side, side), word_list(self.words), self.dice.min_length)

    def sample(self, stream: Stream, size: int) -> Array:
        return totals(self.finds(self.dice.shake(stream, size)), word_list(self.words), size)


def rolls(dice: str, words: WordList | None) -> Rolls:
    """The experiment for these arguments, once they are checked."""
    return Rolls(dice_named(dice), None if words is None else word_list(words))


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
    return sampling.simulate(rolls(dice, words), n, seed=seed, executor=executor)


def roll_many(n: Number, *, seed: int, dice: str = "new") -> list[Board]:
    """The very boards that simulate() solves for this seed, up to 100,000 of them.

    >>> len(roll_many(3, seed=1))
    3
    """
    chosen, chunks = dice_named(dice), streams(Rolls, sample_size(n, most=10**5), seed)
    return [chosen.board(letters) for chunk in chunks for letters in chosen.shake(*chunk).tolist()]
