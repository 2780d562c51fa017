"""The exercises on the rules. Secrets and guesses are text, as in the notebook: "037"."""

from collections.abc import Iterator

from helpers.bagels._input import respond
from helpers.bagels.position import candidates
from helpers.kit.checking.exercise import Function, by_cases
from helpers.kit.engine.randomness import Stream


def is_secret(text: str) -> bool:
    return len(text) == 3 and text.isdigit() and len(set(text)) == 3


def _texts() -> Iterator[tuple[str]]:
    simple = [
        "395",
        "037",
        "339",
        "393",
        "933",
        "39",
        "3951",
        "3955",
        "",
        "abc",
        "3 5",
        "-12",
        "1.5",
    ]
    yield from ((text,) for text in simple + candidates([], repeats=True))


def _three_digits(text: str) -> bool:
    return len(text) == 3 and text.isdigit()


_NOT_SECRETS: dict[str, Function] = {
    "It lets a digit repeat.": _three_digits,
    "It counts the different digits, but not the length of the text.": (
        lambda text: text.isdigit() and len(set(text)) == 3
    ),
    "It accepts text of any length.": lambda text: text.isdigit() and len(set(text)) == len(text),
    "It never asks whether the characters are digits.": lambda t: len(t) == len(set(t)) == 3,
    "It counts the different characters, and tests nothing else.": lambda t: len(set(t)) == 3,
    "It compares neighbours, but never the first digit with the last.": (
        lambda text: _three_digits(text) and text[0] != text[1] != text[2]
    ),
    "It refuses a leading zero, but a secret may start with 0.": (
        lambda text: is_secret(text) and text[0] != "0"
    ),
    "It tests only the first character for being a digit.": (
        lambda text: len(text) == len(set(text)) == 3 and text[0].isdigit()
    ),
}


def wrong_replies(secret: str, clues: list[tuple[str, str]]) -> list[str]:
    return [guess for guess, reply in clues if respond(secret, guess) != reply]


def _answered_games() -> Iterator[tuple[str, list[tuple[str, str]]]]:
    yield "395", [("246", "B"), ("037", "F")]
    yield "395", [("246", "B"), ("037", "P")]
    yield "395", [("333", "PPF"), ("105", "F"), ("309", "FF")]
    yield "395", []
    stream, secrets = Stream(0), candidates([])
    for _ in range(200):
        secret, other, *guesses = stream.shuffled(secrets)[:6]
        yield secret, [(guess, respond(other, guess)) for guess in guesses]


def _last_clue_only(secret: str, clues: list[tuple[str, str]]) -> list[str]:
    for clue in clues:
        found = wrong_replies(secret, [clue])
    return found


_MISLISTINGS: dict[str, Function] = {
    "It lists the guesses whose replies were right.": (
        lambda secret, clues: [g for g, r in clues if respond(secret, g) == r]
    ),
    "It lists whole clues, but only their guesses are wanted.": (
        lambda secret, clues: [(g, r) for g, r in clues if respond(secret, g) != r]
    ),
    "It lists the replies, but their guesses are wanted.": (
        lambda secret, clues: [r for g, r in clues if respond(secret, g) != r]
    ),
    "It sorts the guesses, but they should stay in the order that they were made.": (
        lambda secret, clues: sorted(wrong_replies(secret, clues))
    ),
    "It stops at the first wrong reply. Is the return inside the loop?": (
        lambda secret, clues: wrong_replies(secret, clues)[:1]
    ),
    "It returns at the first wrong reply, and gives nothing back if there is none.": (
        lambda secret, clues: wrong_replies(secret, clues)[:1] or None
    ),
    "It returns one guess as soon as it finds it, and not a list of them all.": (
        lambda secret, clues: next(iter(wrong_replies(secret, clues)), None)
    ),
    "It looks at the first clue only. Is the return inside the loop?": (
        lambda secret, clues: wrong_replies(secret, clues[:1]) if clues else None
    ),
    "It keeps only what it found at the last clue. Is the list made inside the loop?": (
        _last_clue_only
    ),
    "It never looks at the last clue.": lambda secret, clues: wrong_replies(secret, clues[:-1]),
}


IS_SECRET = by_cases(
    is_secret,
    "Test three things: the length, text.isdigit(), and set(text).",
    _texts,
    misconceptions=_NOT_SECRETS,
)
WRONG_REPLIES = by_cases(
    wrong_replies,
    "Ask respond what each guess should have got, and keep the guess if the reply differs.",
    _answered_games,
    misconceptions=_MISLISTINGS,
)
