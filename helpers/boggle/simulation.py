"""Boggle as an experiment: roll many boards and solve them all."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from helpers.boggle.batches import Finds, find_words, totals
from helpers.boggle.board import Board
from helpers.boggle.dice import Dice, dice_named
from helpers.boggle.words import WordList, word_list
from helpers.engine import sampling
from helpers.engine.experiment import Array, Averaging
from helpers.engine.randomness import Stream
from helpers.engine.run import Run
from helpers.inputs import Number, sample_size, seed_number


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
    chosen = dice_named(dice)
    chunks = _chunks(chosen, sample_size(n, most=10**5), seed)
    return [chosen.board(letters) for boards in chunks for letters in boards.tolist()]


@dataclass(frozen=True, eq=False)
class Survey:
    """What a run's means leave out: how often each score and each word came up."""

    experiment: Rolls
    seed: int
    n: int
    score_counts: Array
    word_counts: Array

    @property
    def mean(self) -> float:
        """The mean score."""
        return float(np.arange(len(self.score_counts)) @ self.score_counts / self.n)

    def quantile(self, share: float) -> int:
        """The lowest score that at least this share of the boards do not exceed."""
        return int(np.searchsorted(np.cumsum(self.score_counts), share * self.n))

    def likeliest(self, count: int, min_length: int) -> list[tuple[str, int]]:
        """The words seen on most boards, each with its number of boards."""
        words = word_list(self.experiment.words)
        seen = np.flatnonzero((self.word_counts > 0) & (words.lengths >= min_length))
        top = seen[np.argsort(-self.word_counts[seen], kind="stable")[:count]]
        return [(words.words[i], int(self.word_counts[i])) for i in top]


def surveys(experiment: Rolls, n: Number, *, seed: int) -> Iterator[Survey]:
    """Survey the boards that simulate() solves, yielding the result so far after each chunk."""
    words, seed = word_list(experiment.words), seed_number(seed)
    done, score_counts, word_counts = 0, np.zeros(1, np.int64), np.zeros(len(words), np.int64)
    for boards in _chunks(experiment.dice, sample_size(n), seed):
        finds = experiment.finds(boards)
        scores = np.bincount(totals(finds, words, len(boards))[:, 1], minlength=len(score_counts))
        scores[: len(score_counts)] += score_counts
        done, score_counts = done + len(boards), scores
        word_counts = word_counts + np.bincount(finds.word, minlength=len(words))
        yield Survey(experiment, seed, done, score_counts, word_counts)


def _chunks(dice: Dice, n: int, seed: int) -> Iterator[Array]:
    return (dice.shake(stream, size) for stream, size in sampling.streams(Rolls, n, seed))
