"""Boggle as an experiment: roll many boards, solve them all, and count their scores and words."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import ClassVar, cast

import numpy as np

from helpers.boggle._fast import Finds, find_words, totals
from helpers.boggle.dice import Dice, dice_named
from helpers.boggle.rules import Board
from helpers.boggle.words import WordList, word_list
from helpers.kit import sampler
from helpers.kit.engine.chunks import streams
from helpers.kit.engine.experiment import Array, Averaging, Chunk, Trail
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.run_cache import KeptRun, SideBySide
from helpers.kit.inputs import Number, sample_size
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


@dataclass(frozen=True, eq=False)
class Survey:
    """The scores and the words of the first n boards that simulate() solves."""

    experiment: Rolls
    seed: int
    n: int
    score_counts: Array
    seen: Array
    """The list positions of the words that have turned up. Most of a list never does."""
    times_seen: Array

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

    def __add__(self, later: "Survey") -> "Survey":
        scores = np.zeros(max(len(self.score_counts), len(later.score_counts)), np.int64)
        times = np.zeros(len(word_list(self.experiment.words)), np.int32)
        for part in (self, later):
            scores[: len(part.score_counts)] += part.score_counts
            times[part.seen] += part.times_seen
        return Survey(self.experiment, self.seed, self.n + later.n, scores, *_nonzero(times))


class _Surveys(Rolls):
    """The same boards, with a survey for their totals."""

    def open_chunk(self, stream: Stream) -> Chunk:
        made: dict[int, Survey] = {}

        def surveys(sizes: Sequence[int]) -> Iterator[Trail]:
            boards = self.dice.shake(Stream(stream.seed, *stream.branch), sizes[-1])
            for n in sizes:
                if (done := max((size for size in made if size <= n), default=0)) < n:
                    more = self._survey(boards[done:n], stream.seed)
                    made[n] = made[done] + more if done else more
                yield ((n, made[n]),)

        return surveys

    def add_totals(self, earlier: Survey, later: Survey) -> Survey:
        return earlier + later

    def _survey(self, boards: Array, seed: int) -> Survey:
        finds = self.finds(boards)
        scores = np.bincount(totals(finds, word_list(self.words), len(boards))[:, 1])
        return Survey(self, seed, len(boards), scores, *_nonzero(np.bincount(finds.word)))


def _nonzero(times: Array) -> tuple[Array, Array]:
    places = np.flatnonzero(times)
    return places.astype(np.int32), times[places].astype(np.int32)


class Surveyor(SideBySide):
    """Surveys some experiments side by side. A survey is large, so no history is kept.

    >>> *_, (survey,) = Surveyor([rolls("new", None)], seed=1).surveys(10)
    >>> survey.n, int(survey.score_counts.sum())
    (10, 10)
    """

    def __init__(self, experiments: Sequence[Rolls], seed: int) -> None:
        surveyed = (_Surveys(each.dice, each.words) for each in experiments)
        super().__init__([KeptRun(each, seed, marks=()) for each in surveyed])

    def surveys(self, n: int) -> Iterator[list[Survey]]:
        """Yield a survey of each experiment after each step of work, ending with n boards."""
        return ([cast(Survey, run.totals) for run in runs] for runs in self.runs(n) if runs)
