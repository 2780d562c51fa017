"""The exercises that count: the size of a pile, and the guesses that a game needs."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from math import ceil

from helpers.bagels._input import respond
from helpers.bagels.position import candidates
from helpers.kit.checking.exercise import Function, by_cases


def mean_pile(secrets: list[str], guess: str) -> float:
    from collections import Counter

    sizes = Counter(respond(secret, guess) for secret in secrets).values()
    # A pile of n secrets is reached by n of them, and leaves n each time.
    return sum(size * size for size in sizes) / len(secrets)


def _piles() -> Iterator[tuple[list[str], str]]:
    for clues in ("012 FF, 013 FF", "012 PPF", "012 PF", "012 PP"):
        for guess in ("456", "014", "999", "012", "001", "120"):
            yield candidates(clues), guess
    yield candidates("246 B"), "037"


def _sizes(secrets: list[str], guess: str) -> list[int]:
    return list(Counter(respond(secret, guess) for secret in secrets).values())


def _squares(secrets: list[str], guess: str) -> int:
    return sum(size * size for size in _sizes(secrets, guess))


_OTHER_MEANS: dict[str, Function] = {
    "It averages over the piles, but the secret is more likely to be in a big one.": (
        lambda secrets, guess: len(secrets) / len(_sizes(secrets, guess))
    ),
    "It divides by the number of piles, but the average is over the secrets.": (
        lambda secrets, guess: _squares(secrets, guess) / len(_sizes(secrets, guess))
    ),
    "It gives the total over all the secrets, and not their average.": _squares,
    "It divides by 720, however many secrets it was given.": lambda secrets, guess: (
        _squares(secrets, guess) / 720
    ),
    "It uses all 720 secrets, and not the list that it was given.": (
        lambda _, guess: mean_pile(candidates([]), guess)
    ),
    "It gives the pile's share of the secrets, and not its size.": (
        lambda secrets, guess: mean_pile(secrets, guess) / len(secrets)
    ),
    "It leaves out the winning pile.": (
        lambda secrets, guess: (_squares(secrets, guess) - (guess in secrets)) / len(secrets)
    ),
    "It measures the replies, and not their piles. A loop over a dictionary gives its keys.": (
        lambda secrets, guess: (
            sum(len(r) ** 2 for r in {respond(s, guess) for s in secrets}) / len(secrets)
        )
    ),
    "It gives the largest pile, which is the worst case.": lambda secrets, guess: max(
        _sizes(secrets, guess)
    ),
}


def guesses_needed(n: int, ways: int) -> int:
    guesses, found = 0, 0
    while found < n:
        found += ways**guesses
        guesses += 1
    return guesses


def _games() -> Iterator[tuple[int, int]]:
    for ways in (2, 8, 13):
        for n in (1, 2, 3, 4, 7, 8, 9, 10, 73, 74, 585, 586, 720):
            yield n, ways


def _splits(n: int, ways: int) -> int:
    return next(splits for splits in count() if ways**splits >= n)


_MISCOUNTS: dict[str, Function] = {
    "It goes on when exactly n secrets are found. Look at its < or <=.": (
        lambda n, ways: guesses_needed(n + 1, ways)
    ),
    "It counts only the secrets that the last guess finds. Earlier guesses find some too.": (
        lambda n, ways: 1 + _splits(n, ways)
    ),
    "It counts the splits that leave one secret, but forgets that a guess can also win.": _splits,
    "It adds ways secrets with each guess, but the number multiplies.": (
        lambda n, ways: 1 + ceil((n - 1) / ways)
    ),
    "It divides by ways only once, but every guess splits the piles again.": (
        lambda n, ways: ceil(n / ways)
    ),
    "It uses 8 for the number of replies, whatever ways is.": lambda n, _: guesses_needed(n, 8),
    "It rounds down when it splits the secrets, but the longest game is in the largest pile.": (
        lambda n, ways: next(k for k in count(1) if (n := (n - 1) // ways) == 0)
    ),
}

MEAN_PILE = by_cases(
    mean_pile,
    "A big pile counts twice over: it leaves more secrets, and you land in it more often. "
    "Average over the secrets, not over the piles.",
    _piles,
    misconceptions=_OTHER_MEANS,
    # Enough to sort the secrets into piles again for each one of them.
    most_lines=5_000_000,
)
GUESSES_NEEDED = by_cases(
    guesses_needed,
    "One guess finds 1 secret. Two find at most 1 + ways, and three 1 + ways + ways ** 2. "
    "Keep adding until you reach n.",
    _games,
    misconceptions=_MISCOUNTS,
)
