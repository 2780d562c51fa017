"""What the panels share: the controls for the rules, and progress during a search."""

from collections.abc import Generator
from itertools import count
from typing import Any, TypeVar

from helpers.bagels.rules import FEWEST_DIGITS, MOST_DIGITS
from helpers.bagels.steps import Steps
from helpers.widgets import controls
from helpers.widgets.work import Progress

T = TypeVar("T")


def rule_controls(most_digits: int = MOST_DIGITS) -> dict[str, Any]:
    """Menus for the length of the secret, and for whether its digits may repeat."""
    return {
        "digits": controls.menu("Digits", range(FEWEST_DIGITS, most_digits + 1), 3, width=55),
        "repeats": repeats_menu(),
    }


def repeats_menu() -> Any:
    """A menu for whether the secret's digits may repeat."""
    return controls.menu("Repeats", [("no", False), ("yes", True)], width=65)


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
