"""Boggle as an experiment: roll many boards, solve them all, and count their scores and words."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from helpers.boggle._fast import Finds, find_words, totals
from helpers.boggle.board import Board
from helpers.boggle.dice import Dice, dice_named
from helpers.boggle.words import WordList, word_list
from helpers.kit import sampler
from helpers.kit.engine.chunks import stream_of, streams
from helpers.kit.engine.experiment import Array, Averaging
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.run_cache import STOPS
from helpers.kit.inputs import Number, sample_size, seed_number
from helpers.kit.sampler import Run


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
    return sampler.simulate(rolls(dice, words), n, seed=seed, executor=executor)


def roll_many(n: Number, *, seed: int, dice: str = "new") -> list[Board]:
    """The very boards that simulate() solves for this seed, up to 100,000 of them.

    >>> len(roll_many(3, seed=1))
    3
    """
    chosen, chunks = dice_named(dice), streams(Rolls, sample_size(n, most=10**5), seed)
    return [chosen.board(letters) for chunk in chunks for letters in chosen.shake(*chunk).tolist()]


MOST_OTHER_SIZES = 20
"""How many sizes are remembered that are not stops of a slider. The smallest go first."""


@dataclass(frozen=True, eq=False)
class Survey:
    """The scores and the words of the first n boards that simulate() solves."""

    experiment: Rolls
    seed: int
    n: int = 0
    score_counts: Array = field(default_factory=lambda: np.zeros(1, np.int64))
    seen: Array = field(default_factory=lambda: np.zeros(0, np.int32))
    """The list positions of the words that have turned up. Most of a list never does."""
    times_seen: Array = field(default_factory=lambda: np.zeros(0, np.int32))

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
        fit = np.flatnonzero(words.lengths[self.seen] >= min_length)
        top = fit[np.argsort(-self.times_seen[fit], kind="stable")[:count]]
        return [(words.words[self.seen[i]], int(self.times_seen[i])) for i in top]

    def extended(self, n: int) -> "Survey":
        """The survey of n boards. The new ones must all lie in one chunk."""
        chunk, skip = divmod(self.n, Rolls.chunk_size)
        boards = self.experiment.dice.shake(stream_of(self.seed, chunk), skip + n - self.n)[skip:]
        words, finds = word_list(self.experiment.words), self.experiment.finds(boards)
        scores = totals(finds, words, len(boards))[:, 1]
        score_counts = np.bincount(scores, minlength=len(self.score_counts))
        score_counts[: len(self.score_counts)] += self.score_counts
        times = np.bincount(finds.word, minlength=len(words)).astype(np.int32)
        times[self.seen] += self.times_seen
        seen = np.flatnonzero(times).astype(np.int32)
        return replace(self, n=n, score_counts=score_counts, seen=seen, times_seen=times[seen])


class Surveyor:
    """Surveys some experiments side by side. Going further continues, and going back is free.

    >>> from helpers.boggle.simulation import rolls
    >>> surveyor = Surveyor([rolls("new", None)], seed=1)
    >>> [[survey.n for (survey,) in surveyor.surveys(n)] for n in (4, 10, 3)]
    [[1, 2, 3, 4], [4, 5, 10], [3]]
    """

    def __init__(self, experiments: Sequence[Rolls], seed: int) -> None:
        self._kept = {0: [Survey(experiment, seed_number(seed)) for experiment in experiments]}

    def surveys(self, n: int) -> Iterator[list[Survey]]:
        """Yield a survey of each experiment after each step of work, ending with n boards."""
        start = size = max(size for size in self._kept if size <= n)
        results = self._kept[size]
        if size:
            yield results
        while size < n:
            chunk_end = size - size % Rolls.chunk_size + Rolls.chunk_size
            passed, size = size, min(n, chunk_end, next(stop for stop in STOPS if stop > size))
            self._kept[size] = results = [survey.extended(size) for survey in results]
            others = sorted(self._kept.keys() - {0, *STOPS})
            unwanted = {passed} - {start, *STOPS} | set(others[:-MOST_OTHER_SIZES]) - {size}
            self._kept = {key: kept for key, kept in self._kept.items() if key not in unwanted}
            yield results
