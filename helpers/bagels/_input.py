"""Reading the rules, guesses, replies and clues that people type."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TypeAlias

from helpers.bagels.rules import Clue, replies, reply_to
from helpers.kit.inputs import InputError, quoted, switch, whole_number

FEWEST_DIGITS, MOST_DIGITS = 2, 4

_REPLY_WORD = re.compile(r"pico|fermi|bagels?|[pfb]")
_TYPED_CLUE = re.compile(r"(\d[\d\s]*)(\D*)")


Clues: TypeAlias = Iterable[Sequence[str]] | Mapping[str, str] | str
"""Pairs such as [("246", "B"), ("037", "P")], a dict of them, or text such as "246 B, 037 P"."""


@dataclass(frozen=True)
class Rules:
    """How long the secret is, and whether it may repeat a digit. A guess always may.

    >>> print(Rules(4, repeats=True))
    4 digits, repeats allowed
    """

    digits: int = 3
    repeats: bool = False

    def __post_init__(self) -> None:
        digits = whole_number(self.digits, "The number of digits", FEWEST_DIGITS, MOST_DIGITS)
        object.__setattr__(self, "digits", digits)
        object.__setattr__(self, "repeats", switch(self.repeats, "repeats"))

    @property
    def win(self) -> str:
        """The reply that ends the game."""
        return "F" * self.digits

    def __str__(self) -> str:
        return f"{self.digits} digits, {'repeats allowed' if self.repeats else 'all different'}"


STANDARD = Rules()


def respond(secret: str, guess: str) -> str:
    """The reply to a guess. Each digit of the secret answers at most once.

    >>> respond("395", "246"), respond("395", "309"), respond("395", "333")
    ('B', 'PF', 'F')
    """
    secret = read_code(secret, None, "secret")
    return reply_to(secret, read_code(guess, len(secret)))


def read_code(value: object, digits: int | None, name: str = "guess") -> str:
    """Read a guess or a secret of so many digits, or of any playable length.

    >>> read_code(" 0 3 7 ", 3)
    '037'
    """
    lengths = range(FEWEST_DIGITS, MOST_DIGITS + 1) if digits is None else (digits,)
    if type(value) is str and len(value) in lengths and value.isascii() and value.isdigit():
        return value
    is_number = isinstance(value, Integral) and not isinstance(value, bool)
    text = quoted(value) if is_number else value
    code = re.sub(r"[\s,]", "", text) if isinstance(text, str) else ""
    if code.isdecimal() and len(code) in lengths:
        return "".join(str(int(digit)) for digit in code)
    wanted, example = digits or f"{FEWEST_DIGITS} to {MOST_DIGITS}", "0371"[: digits or 3]
    advice = f"{example!r}, in quotes so that a leading zero stays" if is_number else example
    raise InputError(f"A {name} must be {wanted} digits, not {quoted(value)}. Try {advice}.")


def read_secret(value: object, rules: Rules) -> str:
    """Read a secret that these rules allow.

    >>> read_secret("001", Rules(repeats=True))
    '001'
    """
    secret = read_code(value, rules.digits, "secret")
    if not rules.repeats and len(set(secret)) < len(secret):
        raise InputError(
            f"{secret} repeats a digit, but in this game a secret's digits are all different. "
            f"Try {'0371'[: rules.digits]}, or allow repeats."
        )
    return secret


def read_reply(value: object, digits: int) -> str:
    """Read a reply, given as letters or as words, in any order.

    >>> read_reply("fermi, pico", 3)
    'PF'
    """
    text = re.sub(r"[\s,;.!+&/-]", "", value).casefold() if isinstance(value, str) else ""
    if not text or _REPLY_WORD.sub("", text):
        raise InputError(
            f"{quoted(value)} is not a reply. Use P for Pico, F for Fermi or B for Bagels, "
            "as in PP."
        )
    reply = "".join(sorted((word[0].upper() for word in _REPLY_WORD.findall(text)), reverse=True))
    if reply in replies(digits):
        return reply
    if "B" in reply:
        cause = "Bagels means that no digit is shared, so it stands alone"
    elif len(reply) > digits:
        cause = f"there are only {digits} digits to answer for"
    else:
        cause = "with every other digit in place, the last has no wrong place to be in"
    raise InputError(
        f"No secret could give {quoted(value)}: {cause}. "
        f"The replies are {', '.join(replies(digits))}."
    )


def read_clues(clues: Clues, digits: int) -> tuple[Clue, ...]:
    """Read the clues of a game.

    >>> read_clues("246 bagels, 3 0 9 fp", 3)
    (('246', 'B'), ('309', 'PF'))
    """
    example = "0371"[:digits]
    pairs: object = clues.items() if isinstance(clues, Mapping) else clues
    if isinstance(clues, str):
        pairs = [(guess.strip(), rest.strip(" :=")) for guess, rest in _TYPED_CLUE.findall(clues)]
        if _TYPED_CLUE.sub("", clues).strip() or not all(reply for _, reply in pairs):
            raise InputError(
                f"Each clue is a guess and then its reply, which {quoted(clues)} is not. "
                f"Try {example} P, {'2468'[:digits]} B."
            )
    read = []
    for pair in pairs if isinstance(pairs, Iterable) else [pairs]:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(
                f"The clues must be a list of (guess, reply) pairs, and {quoted(pair)} is not a "
                f"pair. Try [({example!r}, 'P')]."
            )
        read.append(Clue(read_code(pair[0], digits), read_reply(pair[1], digits)))
    return tuple(read)
