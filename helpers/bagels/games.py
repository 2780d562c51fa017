"""A game in progress, with a person in either role, and the rating of her guesses."""

from secrets import randbits
from typing import NamedTuple

import numpy as np

from helpers.bagels._fast import unmirrored
from helpers.bagels._input import Rules, read_code, read_reply, read_secret, respond
from helpers.bagels.position import Position
from helpers.bagels.rules import Clue
from helpers.bagels.search import best_plan, can_search, total_with
from helpers.bagels.strategies import choose
from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.steps import Steps
from helpers.kit.inputs import InputError, quoted


class Rating(NamedTuple):
    """A guess beside the best one. Lower scores are better.

    A score is the mean number of guesses still to make, this one included, if optimal play follows.
    Where that cannot be searched for, it is the mean number of secrets left after a reply.
    """

    clue: Clue
    score: float
    best_guess: str
    best_score: float

    @property
    def is_best(self) -> bool:
        """Whether no guess would have scored better."""
        return self.score <= self.best_score


def rate(position: Position, clue: Clue) -> Steps[Rating]:
    """Rate the guess made in a position by what was known then, and not by how it turned out."""
    if can_search(position.rules):
        best, least = yield from best_plan(position)
        total = yield from total_with(position, clue.guess)
    else:
        yield
        guesses = np.append(unmirrored(position.rules.digits, position.played), int(clue.guess))
        # Each secret in a pile leaves the whole pile, except for the one that wins.
        left = (position.codes.pile_sizes(position.secrets, guesses)[:-1] ** 2).sum(axis=0)
        best, least, total = position.codes.text(guesses[left.argmin()]), left.min(), left[-1]
    return Rating(clue, float(total / position.size), best, float(least / position.size))


class PersonGuesses:
    """The computer keeps a secret. A seed fixes it; without one it is new every time.

    >>> game = PersonGuesses(Rules(), seed=0)
    >>> game.guess(game.secret), game.over
    ('FFF', True)
    """

    def __init__(self, rules: Rules, seed: int | None = None) -> None:
        self.position = Position.of((), rules)
        self.seed = randbits(64) if seed is None else seed
        self.secret = Stream(self.seed).choice(self.position.candidates)
        self.given_up = False

    @property
    def over(self) -> bool:
        """Whether the game has ended, one way or the other."""
        return self.position.won or self.given_up

    def guess(self, text: str) -> str:
        """Make a guess, and get its reply."""
        if self.over:
            raise InputError(f"This game is over. Start a new game to guess {quoted(text)}.")
        guess = read_code(text, self.position.rules.digits)
        reply = respond(self.secret, guess)
        self.position = self.position.after(Clue(guess, reply))
        return reply

    def give_up(self) -> None:
        """End the game."""
        self.given_up = not self.position.won

    def ratings(self) -> Steps[list[Rating]]:
        """Each guess so far, beside the best one available at the time."""
        ratings = []
        for position, clue in zip(self.position.history(), self.position.clues, strict=False):
            ratings.append((yield from rate(position, clue)))
        return ratings


class ComputerGuesses:
    """A person keeps a secret, and may answer wrongly.

    >>> from helpers.kit.engine.steps import finish
    >>> game = ComputerGuesses(Rules())
    >>> finish(game.think("first"))
    '012'
    >>> game.answer("Bagels")
    >>> game.position.size
    210
    """

    def __init__(self, rules: Rules) -> None:
        self.position = Position.of((), rules)
        self.asked = self._strategy = ""
        """The guess that is waiting for a reply, and the strategy that chose it."""

    def think(self, strategy: str) -> Steps[str]:
        """Choose the next guess. Asking again gives the same one, unless the strategy changes."""
        if not self.asked or strategy != self._strategy:
            self.asked, self._strategy = "", strategy
            self.asked = yield from choose(self.position.playable(), strategy)
        return self.asked

    def answer(self, reply: str) -> None:
        """Reply to the guess that is waiting."""
        if not self.asked:
            raise InputError("There is no guess to answer yet.")
        clue = Clue(self.asked, read_reply(reply, self.position.rules.digits))
        self.position, self.asked = self.position.after(clue), ""

    def undo(self, clue: Clue | None = None) -> None:
        """Take back one clue, the last by default, and keep the others."""
        clues = list(self.position.clues)
        if not clues:
            raise InputError("There is no reply to undo yet.")
        clues.pop(-1 if clue is None else clues.index(clue))
        self.position, self.asked = Position.of(clues, self.position.rules), ""

    def corrections(self, secret: str) -> dict[Clue, str]:
        """The clues that are wrong if this is the secret, each with the reply that was due."""
        secret = read_secret(secret, self.position.rules)
        due = {clue: respond(secret, clue.guess) for clue in self.position.clues}
        return {clue: reply for clue, reply in due.items() if reply != clue.reply}
