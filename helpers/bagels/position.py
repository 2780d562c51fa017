"""A position: the clues so far, and the secrets that still fit them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, combinations
from operator import and_

import numpy as np

from helpers.bagels._fast import Codes, codes
from helpers.bagels._input import STANDARD, Clues, Rules, read_clues
from helpers.bagels.rules import Clue
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError
from helpers.kit.phrases import counted

MOST_CLUES_TO_COMPARE = 20


@dataclass(frozen=True, eq=False)
class Position:
    """A moment in a game. Make one with Position.of().

    >>> Position.of("012 FF, 013 FF").after(Clue("456", "P")).candidates
    ['014', '015']
    """

    rules: Rules
    clues: tuple[Clue, ...]
    secrets: Array
    """The candidates as numbers, in order."""

    @classmethod
    def of(cls, clues: Clues = (), rules: Rules = STANDARD) -> Position:
        """The position that these clues lead to."""
        start = cls(rules, (), codes(rules.digits).secrets(rules))
        given = read_clues(clues, rules.digits)
        return replace(reduce(cls.after, dict.fromkeys(given), start), clues=given)

    @property
    def codes(self) -> Codes:
        """Every guess that could be made."""
        return codes(self.rules.digits)

    @property
    def size(self) -> int:
        """How many secrets still fit."""
        return len(self.secrets)

    @property
    def candidates(self) -> list[str]:
        """The secrets that still fit."""
        return [self.codes.text(secret) for secret in self.secrets.tolist()]

    @property
    def different_clues(self) -> list[Clue]:
        """Each clue once, since a clue that is given again says nothing new."""
        return list(dict.fromkeys(self.clues))

    @property
    def story(self) -> str:
        """The different clues, as they would be typed."""
        return ", ".join(map(str, self.different_clues))

    @property
    def played(self) -> tuple[int, ...]:
        """The different guesses so far, as numbers."""
        return tuple(int(clue.guess) for clue in self.different_clues)

    @property
    def won(self) -> bool:
        """Whether the secret has been guessed, and fits every reply."""
        return self.size > 0 and any(clue.reply == self.rules.win for clue in self.clues)

    def after(self, clue: Clue) -> Position:
        """The position after one more clue."""
        fits = self._answers(clue.guess) == self.codes.replies.index(clue.reply)
        return Position(self.rules, (*self.clues, clue), self.secrets[fits])

    def piles(self, guess: str) -> dict[str, Position]:
        """Where each reply to a guess would lead, leaving out replies that no candidate gives."""
        answers, piles = self._answers(guess), {}
        for number in np.unique(answers):
            clue = Clue(guess, self.codes.replies[number])
            secrets = self.secrets[answers == number]
            piles[clue.reply] = Position(self.rules, (*self.clues, clue), secrets)
        return piles

    def misses(self, guess: str) -> dict[str, Position]:
        """The piles of a guess in which the game goes on."""
        return {reply: pile for reply, pile in self.piles(guess).items() if reply != self.rules.win}

    def pile_sizes(self, guess: str) -> Array:
        """How many candidates give each reply to a guess."""
        return np.bincount(self._answers(guess), minlength=len(self.codes.replies))

    def history(self) -> list[Position]:
        """The position before each clue, and then this one."""
        return list(accumulate(self.clues, Position.after, initial=Position.of((), self.rules)))

    def conflict(self) -> list[Clue]:
        """A smallest set of the clues that no secret fits, or none if some secret fits them all."""
        if self.size:
            return []
        clues = self.different_clues
        if len(clues) > MOST_CLUES_TO_COMPARE:
            needed = sum(position.size > 0 for position in self.history())
            raise InputError(
                f"No secret fits the first {counted(needed, 'clue')}. To learn which conflict, "
                f"give at most {MOST_CLUES_TO_COMPARE} clues."
            )
        fitting = {clue: as_bits(Position.of([clue], self.rules).secrets) for clue in clues}
        groups = (group for n in range(len(clues)) for group in combinations(clues, n + 1))
        return next(list(g) for g in groups if not reduce(and_, (fitting[clue] for clue in g)))

    def playable(self) -> Position:
        """This position, unless its clues conflict."""
        if clues := self.conflict():
            raise InputError(
                f"No secret fits {listed(clues)} ({self.rules}). "
                "One of those replies must be wrong: correct it, or leave that clue out."
            )
        return self

    def _answers(self, guess: str) -> Array:
        return self.codes.respond(self.secrets, int(guess))


def candidates(clues: Clues, *, digits: int = 3, repeats: bool = False) -> list[str]:
    """Every secret that fits the clues, in order.

    >>> candidates([("246", "B"), ("037", "P"), ("105", "F"), ("309", "PF")])
    ['395', '908']
    """
    return Position.of(clues, Rules(digits, repeats)).candidates


def conflict(clues: Clues, *, digits: int = 3, repeats: bool = False) -> list[Clue]:
    """A smallest set of the clues that no secret fits. It is empty if they all agree.

    >>> conflict([("012", "B"), ("345", "P"), ("120", "F")])
    [('012', 'B'), ('120', 'F')]
    """
    return Position.of(clues, Rules(digits, repeats)).conflict()


def as_bits(numbers: Array) -> int:
    """A set of numbers as the bits of one integer, so that & finds what two sets share.

    >>> bin(as_bits(np.array([0, 3])))
    '0b1001'
    """
    return sum(1 << number for number in numbers.tolist())


def listed(clues: list[Clue]) -> str:
    """Clues as part of a sentence.

    >>> listed([Clue("012", "B"), Clue("120", "F")])
    '012 B and 120 F together'
    """
    *others, last = map(str, clues)
    return f"{', '.join(others)} and {last} together" if others else last
