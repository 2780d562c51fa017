"""Numbers of things, in words."""

import re


def counted(number: int, noun: str) -> str:
    """A number of things, for a noun with a regular plural.

    >>> counted(1, "word"), counted(1045, "word"), counted(0, "guess")
    ('1 word', '1,045 words', '0 guesses')
    """
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{'' if number == 1 else ending}"


def how_many(n: int, unit: str) -> str:
    """A number of trials, given their name in the plural.

    >>> how_many(1, "hands"), how_many(1, "tosses"), how_many(2000, "games")
    ('1 hand', '1 toss', '2,000 games')
    """
    return f"{n:,} {re.sub(r'(?<=ss|ch|sh)es$|s$', '', unit) if n == 1 else unit}"
