"""What a run's means leave out: how often each score and each word came up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from helpers.boggle.batches import totals
from helpers.boggle.simulation import Rolls
from helpers.boggle.words import word_list
from helpers.engine.chunks import stream_of
from helpers.engine.experiment import Array
from helpers.engine.keeping import STOPS
from helpers.inputs import seed_number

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
