"""The rules of Bagels, and a plain way to play it well.

A secret and a guess are strings of digits, such as "037". The reply has an F (Fermi) for each digit
in its right place and a P (Pico) for each in a wrong place. With neither, it is B (Bagels).
"""

from collections import defaultdict
from itertools import permutations, product
from typing import NamedTuple

DIGITS = "0123456789"


class Clue(NamedTuple):
    """A guess and the reply that it got."""

    guess: str
    reply: str

    def __str__(self) -> str:
        return f"{self.guess} {self.reply}"

    def __repr__(self) -> str:
        return repr(tuple(self))


def all_secrets(digits: int = 3, repeats: bool = False) -> list[str]:
    """Every secret, in order.

    >>> len(all_secrets()), len(all_secrets(repeats=True))
    (720, 1000)
    """
    choices = product(DIGITS, repeat=digits) if repeats else permutations(DIGITS, digits)
    return ["".join(choice) for choice in choices]


def reply_to(secret: str, guess: str) -> str:
    """The reply to a guess. Each digit of the secret answers at most once.

    >>> reply_to("395", "246"), reply_to("395", "309"), reply_to("395", "333")
    ('B', 'PF', 'F')
    """
    fermis = shared = 0
    unanswered = secret
    for place, digit in enumerate(guess):
        if digit == secret[place]:
            fermis += 1
        if digit in unanswered:
            shared += 1
            unanswered = unanswered.replace(digit, "", 1)
    return "P" * (shared - fermis) + "F" * fermis or "B"


def replies(digits: int) -> tuple[str, ...]:
    """Every reply that can be given, ending with the win.

    >>> replies(2)
    ('B', 'P', 'PP', 'F', 'FF')
    """
    return tuple(
        "P" * picos + "F" * fermis or "B"
        for fermis in range(digits + 1)
        for picos in range(digits + 1 - fermis)
        # When all the other digits are in place, the last has no wrong place to be in.
        if (picos, fermis) != (1, digits - 1)
    )


def narrow(secrets: list[str], clue: Clue) -> list[str]:
    """The secrets that would have given this clue. They are the candidates.

    >>> narrow(["246", "395", "908"], Clue("309", "PF"))
    ['395', '908']
    """
    return [secret for secret in secrets if reply_to(secret, clue.guess) == clue.reply]


def piles(candidates: list[str], guess: str) -> dict[str, list[str]]:
    """The candidates, sorted into a pile for each reply that this guess could get.

    >>> piles(["246", "395", "908"], "309")
    {'B': ['246'], 'PF': ['395', '908']}
    """
    by_reply = defaultdict(list)
    for secret in candidates:
        by_reply[reply_to(secret, guess)].append(secret)
    return dict(by_reply)


def minimax(candidates: list[str], guesses: list[str]) -> str:
    """The guess whose largest pile is smallest. In a tie, prefer one that could win at once.

    >>> minimax(["014", "015", "016", "017"], all_secrets())   # not itself a candidate
    '045'
    """

    def badness(guess: str) -> tuple[int, bool]:
        largest = max(len(pile) for pile in piles(candidates, guess).values())
        return largest, guess not in candidates

    return min(guesses, key=badness)
