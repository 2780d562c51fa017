"""The Bagels lesson's exercises. Those of the assignment are in milestones.py.

Secrets and guesses are text, as in the notebook: "037".
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, product
from math import ceil

from helpers.bagels.exercises.games import SECONDS_PER_CALL, enter_tournament
from helpers.bagels.exercises.milestones import MILESTONES, RESPOND
from helpers.bagels.position import candidates
from helpers.bagels.rules import all_secrets, piles
from helpers.bagels.rules import reply_to as respond
from helpers.kit.checking.calls import Function
from helpers.kit.checking.cases import loop_slips
from helpers.kit.checking.exercise import Exercise, Exercises, by_cases
from helpers.kit.engine.randomness import Stream

__all__ = ["check", "hint", "solution"]


def is_secret(text: str) -> bool:
    return len(text) == 3 and text.isdigit() and len(set(text)) == 3


def _texts() -> Iterator[tuple[str]]:
    simple = "395,037,339,393,933,39,3951,3955,,abc,3 5,-12,1.5"
    # Each of these other characters is one that int() or float() lets pass in some place.
    odd = map("".join, product("10a -+_.e", repeat=3))
    return zip([*simple.split(","), *all_secrets(repeats=True), *odd, "395 ", " 395", "0395"])


def _three_digits(text: str) -> bool:
    return len(text) == 3 and text.isdigit()


_INT = re.compile(r" *[-+]?\d(_?\d)* *")
_SECRET_SLIPS: dict[str, Function] = {
    "It lets a digit repeat.": _three_digits,
    "It counts the different digits, but not the length of the text.": (
        lambda t: t.isdigit() and len(set(t)) == 3
    ),
    "It accepts text of any length.": lambda t: t.isdigit() and len(set(t)) == len(t),
    "It never asks whether the characters are digits.": lambda t: len(t) == len(set(t)) == 3,
    "It counts the different characters, and tests nothing else.": lambda t: len(set(t)) == 3,
    "It compares neighbours, but never the first digit with the last.": (
        lambda t: _three_digits(t) and t[0] != t[1] != t[2]
    ),
    "It refuses a leading zero, but a secret may have one.": lambda t: is_secret(t) and t[0] != "0",
    "It tests only the first character for being a digit.": (
        lambda t: len(t) == len(set(t)) == 3 and t[0].isdigit()
    ),
    "It accepts whatever int() can read, which includes signs, spaces and _.": (
        lambda t: len(t) == len(set(t)) == 3 and bool(_INT.fullmatch(t))
    ),
}


def wrong_replies(secret: str, clues: list[tuple[str, str]]) -> list[str]:
    return [guess for guess, reply in clues if respond(secret, guess) != reply]


def _answered_games() -> Iterator[tuple[str, list[tuple[str, str]]]]:
    yield "395", [("246", "B"), ("037", "F")]
    yield "395", [("246", "B"), ("037", "P")]
    yield "395", [("333", "PPF"), ("105", "F"), ("309", "FF")]
    yield "395", []
    stream, secrets = Stream(0), all_secrets()
    for _ in range(200):
        secret, other, *guesses = stream.shuffled(secrets)[:6]
        yield secret, [(guess, respond(other, guess)) for guess in guesses]


def _last_clue_only(secret: str, clues: list[tuple[str, str]]) -> list[str]:
    for clue in clues:
        found = wrong_replies(secret, [clue])
    return found


_LISTING_SLIPS: dict[str, Callable[[str, list[tuple[str, str]]], object]] = {
    "It lists the guesses whose replies were right.": (
        lambda s, clues: [g for g, r in clues if respond(s, g) == r]
    ),
    "It lists whole clues, but only their guesses are wanted.": (
        lambda s, clues: [(g, r) for g, r in clues if respond(s, g) != r]
    ),
    "It lists the replies, but their guesses are wanted.": (
        lambda s, clues: [r for g, r in clues if respond(s, g) != r]
    ),
    "It sorts the guesses, but they should keep their order.": lambda *a: sorted(wrong_replies(*a)),
    "It stops at the first wrong reply. Is the return in the loop?": (
        lambda *a: wrong_replies(*a)[:1]
    ),
    "It returns at the first wrong reply, and gives nothing back if there is none.": (
        lambda *a: wrong_replies(*a)[:1] or None
    ),
    "It returns one guess as soon as it finds it, and not a list of them all.": (
        lambda *a: next(iter(wrong_replies(*a)), None)
    ),
    "It looks at the first clue only, if there is one. Is the return inside the loop?": (
        lambda s, clues: wrong_replies(s, clues[:1]) if clues else None
    ),
    "It keeps only what it found at the last clue. Is the list made in the loop?": _last_clue_only,
    **loop_slips(wrong_replies, "clue"),
}


def mean_pile(secrets: list[str], guess: str) -> float:
    from collections import Counter

    sizes = Counter(respond(secret, guess) for secret in secrets).values()
    # A pile of n secrets is reached by n of them, and leaves n each time.
    return sum(size * size for size in sizes) / len(secrets)


def _positions() -> Iterator[tuple[list[str], str]]:
    for clues in ("012 FF, 013 FF", "012 PPF", "012 PF", "012 PP"):
        for guess in ("456", "014", "999", "012", "001", "120"):
            yield candidates(clues), guess
    yield candidates("246 B"), "037"


def _from_piles(measure: Function, secrets: list[str], guess: str) -> object:
    """Another measure of the sizes of the piles, and of the sum of their squares."""
    sizes = [len(pile) for pile in piles(secrets, guess).values()]
    return measure(sizes, sum(size * size for size in sizes))


_WRONG_MEASURES: dict[str, Function] = {
    "It averages over the piles, but the secret is likelier to be in a big one.": (
        lambda sizes, _: sum(sizes) / len(sizes)
    ),
    "It divides by the number of piles, not of secrets.": lambda sizes, total: total / len(sizes),
    "It gives the total over all the secrets, and not their average.": lambda _, total: total,
    "It divides by 720, however many secrets it was given.": lambda _, total: total / 720,
    "It gives the pile's share, and not its size.": lambda sizes, total: total / sum(sizes) ** 2,
    "It gives the largest pile, which is the worst case.": lambda sizes, _: max(sizes),
}
_MEAN_SLIPS: dict[str, Function] = {
    **{why: partial(_from_piles, measure) for why, measure in _WRONG_MEASURES.items()},
    "It uses all 720 secrets, not those it was given.": lambda _, g: mean_pile(all_secrets(), g),
    "It leaves out the winning pile.": lambda s, g: mean_pile(s, g) - (g in s) / len(s),
    "It measures the replies, and not their piles. A loop over a dictionary gives its keys.": (
        lambda s, g: sum(len(reply) ** 2 for reply in piles(s, g)) / len(s)
    ),
}


def guesses_needed(n: int, ways: int) -> int:
    guesses, found = 0, 0
    while found < n:
        found += ways**guesses
        guesses += 1
    return guesses


def _splits(n: int, ways: int) -> int:
    return next(splits for splits in count() if ways**splits >= n)


_SIZES = (1, 2, 3, 4, 7, 8, 9, 10, 73, 74, 585, 586, 720)
_GUESSES_SLIPS: dict[str, Function] = {
    "It goes on when exactly n are found. Is it < or <=?": lambda n, w: guesses_needed(n + 1, w),
    "It counts only the secrets that the last guess finds. Earlier guesses find some too.": (
        lambda n, w: 1 + _splits(n, w)
    ),
    "It counts the splits that leave one secret, but forgets that a guess can also win.": _splits,
    "It adds ways at each guess, but the number multiplies.": lambda n, w: 1 + ceil((n - 1) / w),
    "It divides by ways once, but every guess splits the piles again.": lambda n, w: ceil(n / w),
    "It uses 8 for the number of replies, whatever ways is.": lambda n, _: guesses_needed(n, 8),
    "It rounds down when it splits the secrets, but the longest game is in the largest pile.": (
        lambda n, w: next(k for k in count(1) if (n := (n - 1) // w) == 0)
    ),
}


def my_strategy(secrets: list[str]) -> str:
    from collections import Counter

    def crowding(guess: str) -> int:
        sizes = Counter(respond(secret, guess) for secret in secrets).values()
        return sum(size * size for size in sizes)

    if len(secrets) == 720:
        return "012"  # At the start all candidates are equally good, and scoring them is slow.
    return min(secrets, key=crowding)


EXERCISES = Exercises(
    by_cases(
        is_secret,
        "Test three things: the length, text.isdigit(), and set(text).",
        _texts,
        _SECRET_SLIPS,
    ),
    by_cases(
        wrong_replies,
        "Ask respond what each guess should have got, and keep the guess if the reply differs.",
        _answered_games,
        _LISTING_SLIPS,
    ),
    by_cases(
        mean_pile,
        "A big pile counts twice over: it leaves more secrets, and you land in it more often. "
        "Average over the secrets, not over the piles.",
        _positions,
        _MEAN_SLIPS,
        most_lines=5_000_000,  # Enough to sort the secrets into piles again for each one of them.
    ),
    by_cases(
        guesses_needed,
        "One guess finds 1 secret. Two find at most 1 + ways, and three 1 + ways + ways ** 2. "
        "Keep adding until you reach n.",
        lambda: [(n, ways) for ways in (2, 8, 13) for n in _SIZES],
        _GUESSES_SLIPS,
    ),
    Exercise(
        my_strategy,
        "Start with return secrets[0]. Then score each guess, perhaps with mean_pile, and return "
        "min(secrets, key=your_score).",
        lambda function: enter_tournament(function, RESPOND.judge),
        seconds=SECONDS_PER_CALL,
    ),
    milestones=MILESTONES,
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
