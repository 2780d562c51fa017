"""What the panels share: the menus for the rules, some wording, and progress during a search."""

from collections.abc import Generator
from itertools import count
from typing import TypeVar

from helpers.bagels._input import FEWEST_DIGITS, MOST_DIGITS, Rules
from helpers.bagels.position import Position
from helpers.kit.engine.steps import Steps
from helpers.kit.widgets.controls.basic import Menu
from helpers.kit.widgets.work import Progress

T = TypeVar("T")

MOST_LISTED = 45

_WORDS = {"P": "Pico", "F": "Fermi", "B": "Bagels"}


def rule_controls(most_digits: int = MOST_DIGITS, kind: type[Menu] = Menu) -> dict[str, Menu]:
    """Menus for the length of the secret, and for whether its digits may repeat."""
    return {
        "digits": kind("Digits", range(FEWEST_DIGITS, most_digits + 1), 3, width=55),
        "repeats": kind("Repeats", [("no", False), ("yes", True)], False, width=65),
    }


def postponed(wanted: Rules, position: Position) -> str:
    """A note, if the menus ask for other rules than those of the game in progress."""
    if wanted == position.rules:
        return ""
    return f"This game goes on as it began. Press New game for {wanted}."


def spoken(reply: str) -> str:
    """A reply in words.

    >>> spoken("PF")
    'Pico Fermi'
    """
    return " ".join(_WORDS[letter] for letter in reply)


def still_fit(position: Position) -> str:
    """The first of the candidates, in a line of text."""
    more = f" and {position.size - MOST_LISTED:,} more" if position.size > MOST_LISTED else ""
    return f"Candidates: {' '.join(position.candidates[:MOST_LISTED])}{more}"


def working(
    steps: Steps[T], doing: str, part: int = 0, parts: int = 1
) -> Generator[Progress, None, T]:
    """Report progress on one of several parts of a job, and return its result.

    A search cannot know how long it will take, so the bar slows as it nears the end of the part.
    """
    for done in count(1):
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            break
        yield Progress((part + done / (done + 1500)) / parts, f"step {done:,} ({doing})")
    return result
