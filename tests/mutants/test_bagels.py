"""The mutation proof of the Bagels checks. The reasons are model-written."""

import random
import re
from functools import cache
from itertools import product

import pytest

from helpers.bagels.exercises import games
from helpers.bagels.rules import all_secrets, piles, replies, reply_to
from tests.mutants.proof import Subject, covers, on, printing, prove, seeded

SECRETS, GUESSES = all_secrets(), all_secrets(repeats=True)


@cache
def texts():
    return [("".join(t),) for size in range(6) for t in product("0129x -+_", repeat=size)]


def drawn(case, n=2000):
    dice = random.Random(1)
    return lambda: [case(dice.seed(i) or dice) for i in range(n)]


def game(dice):
    clues = [(dice.choice(GUESSES), dice.choice(replies(3)[:5])) for _ in range(dice.randrange(9))]
    return dice.choice(SECRETS), clues


def position(dice):
    return dice.sample(SECRETS, dice.randint(1, 40)), dice.choice(GUESSES)


def finds_every_secret(strategy):
    def within(guesses, secrets):
        rest = piles(secrets, strategy(secrets.copy()))
        return guesses > 0 and all(within(guesses - 1, rest[r]) for r in rest if r != "FFF")

    yield within(30, SECRETS)


def as_responder(play):
    dice, junk = random.Random(1), ["", "1", "12", "1234", "abc", "1a2", "a12", "12a", "-12"]
    for secret in SECRETS:
        lines = [*dice.sample(GUESSES[::7] + junk * 9, dice.randrange(6)), secret]
        yield printing(play, secret, typist=lambda _, left=iter(lines): next(left))  # noqa: B008


def as_guesser(play):
    """Whether it finds each secret, and gives up on replies that contradict each other."""

    def answering(reply):
        left = iter(range(20))
        return lambda shown: (next(left), reply(re.findall(r"\d{3}", shown)[-1]))[1]

    for secret in SECRETS:
        yield printing(play, typist=answering(lambda guess, s=secret: reply_to(s, guess)))[0]
    yield printing(play, typist=answering(lambda guess: "B"))[0]


SIZES = on(lambda: product(range(1, 800), range(2, 15)))
SUBJECTS = [
    Subject("is_secret", on(texts)),
    Subject(
        "is_secret",
        on(texts),
        """
        def is_secret(text):
            for character in text:
                if not "0" <= character <= "9" or text.count(character) > 1:
                    return False
            return len(text) == 3
        """,
    ),
    Subject("wrong_replies", on(drawn(game))),
    Subject("mean_pile", on(drawn(position))),
    Subject("guesses_needed", SIZES, most_lines=5000),
    Subject("my_strategy", finds_every_secret),
    Subject("make_secret", seeded([])),
    Subject("respond", on(lambda: product(SECRETS[::5], GUESSES))),
    Subject(
        "play_responder",
        as_responder,
        right={"without print('A guess is three digits.')": "It need only ask again."},
        most_lines=5000,
    ),
    Subject("narrow", on(drawn(lambda dice: (*position(dice), dice.choice(replies(3)))))),
    Subject("play_guesser", as_guesser, most_lines=300_000),
]


def test_every_check_has_a_subject():
    assert covers("bagels", SUBJECTS)


@pytest.mark.exhaustive
@pytest.mark.parametrize("subject", SUBJECTS, ids=str)
def test_every_wrong_mutant_is_rejected(subject, monkeypatch):
    monkeypatch.setattr(games, "tournament", lambda *_: None)
    prove("bagels", subject, monkeypatch, respond=reply_to)
