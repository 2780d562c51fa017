"""The responder's fast twin, which answers many guesses for many secrets at once.

Here a code is a number, so "037" is 37, and a reply is its place in rules.replies().
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import pairwise, permutations, product

import numpy as np

from helpers.bagels._input import Rules
from helpers.bagels.rules import replies
from helpers.kit.engine.experiment import Array

PAIRS_AT_A_TIME = 2**18


class Codes:
    """Every code of one length.

    A code is kept as two sets of bits: which digit is in which place, and which digits occur once,
    twice and so on. The bits that two codes share count their Fermis and their shared digits.
    """

    def __init__(self, length: int) -> None:
        self.length = length
        self.replies = replies(length)
        self.all = np.arange(10**length)
        self.digits = np.array(list(product(range(10), repeat=length)))
        times = (self.digits[:, :, None] == np.arange(10)).sum(axis=1, dtype=np.int64)
        self.distinct = np.flatnonzero(times.max(axis=1) == 1)
        self._places = (np.int64(1) << (self.digits + 10 * np.arange(length))).sum(axis=1)
        self._occurrences = ((2**times - 1) << (length * np.arange(10))).sum(axis=1)
        self._reply_numbers = np.zeros((length + 1) ** 2, np.uint8)
        for number, reply in enumerate(self.replies):
            self._reply_numbers[reply.count("F") * (length + 1) + len(reply.strip("B"))] = number

    def text(self, code: int) -> str:
        """A code as people write it."""
        return f"{code:0{self.length}}"

    def secrets(self, rules: Rules) -> Array:
        """The codes that may be the secret."""
        return self.all if rules.repeats else self.distinct

    def respond(self, secrets: Array, guesses: Array | int) -> Array:
        """The reply of each secret to its guess. A column and a row give a whole table."""
        fermis = np.bitwise_count(self._places[secrets] & self._places[guesses])
        shared = np.bitwise_count(self._occurrences[secrets] & self._occurrences[guesses])
        answers: Array = self._reply_numbers.take(fermis * (self.length + 1) + shared)
        return answers

    def count(self, answers: Array) -> Array:
        """Count each reply (a row of the result) in each guess's column of answers."""
        kinds, guesses = len(self.replies), answers.shape[1]
        bins = answers.astype(np.intp) * guesses + np.arange(guesses)
        return np.bincount(bins.ravel(), minlength=kinds * guesses).reshape(kinds, guesses)

    def pile_sizes(self, secrets: Array, guesses: Array) -> Array:
        """How many of the secrets give each reply (a row) to each guess (a column)."""
        batches = np.array_split(secrets, 1 + len(secrets) * len(guesses) // PAIRS_AT_A_TIME)
        tables = (self.count(self.respond(batch[:, None], guesses)) for batch in batches)
        return reduce(np.add, tables)

    def twins(self, played: Sequence[int]) -> Array:
        """For each code, the lowest code that must be just as good a guess after those played.

        >>> np.unique(codes(3).twins([])).tolist()   # every opening is like 000, 001 or 012
        [0, 1, 12]
        """
        mirrors = list(self._mirrors(self.digits[list(played)]))
        lowest, before = self.all, None
        while before is None or (lowest != before).any():
            before = lowest
            for mirror in mirrors:
                lowest = np.minimum(lowest, lowest[mirror])
        return lowest

    def _mirrors(self, played: Array) -> Iterator[Array]:
        """Ways to rename the digits and reorder the places that leave every guess played alone."""
        flat = played.ravel().tolist()
        in_order = tuple(range(self.length))
        for a, b in pairwise(digit for digit in range(10) if digit not in flat):
            yield self._rewritten(in_order, {a: b, b: a})
        for order in permutations(in_order):
            moved = played[:, order].ravel().tolist()
            names = dict(zip(moved, flat, strict=True))
            if order != in_order and [names[digit] for digit in moved] == flat:
                yield self._rewritten(order, names)

    def _rewritten(self, order: tuple[int, ...], names: dict[int, int]) -> Array:
        renamed = np.array([names.get(digit, digit) for digit in range(10)])
        rewritten: Array = renamed[self.digits[:, order]] @ 10 ** np.arange(self.length)[::-1]
        return rewritten


@cache
def codes(length: int) -> Codes:
    """Every code of this length, made once."""
    return Codes(length)


@lru_cache(maxsize=1024)
def unmirrored(length: int, played: tuple[int, ...]) -> Array:
    """One of each family of guesses that must be equally good after those played."""
    return np.unique(codes(length).twins(played))
