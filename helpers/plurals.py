"""Numbers of things, in words."""


def counted(number: int, noun: str) -> str:
    """A number of things, for a noun with a regular plural.

    >>> counted(1, "word"), counted(1045, "word"), counted(0, "guess")
    ('1 word', '1,045 words', '0 guesses')
    """
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{'' if number == 1 else ending}"
