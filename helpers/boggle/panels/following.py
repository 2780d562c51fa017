"""What the panels that use a word list have in common."""

from collections.abc import Callable
from typing import Any, TypeAlias

from helpers.boggle.dice import NAMES
from helpers.boggle.panels.choosing import Chooser
from helpers.boggle.words import WordList, word_list
from helpers.widgets import controls
from helpers.widgets.controls.basic import Menu
from helpers.widgets.panel import Panel

Words: TypeAlias = Chooser | WordList | None


def current(words: Words) -> WordList:
    """The list that a panel should use now."""
    return words.words if isinstance(words, Chooser) else word_list(words)


def following(words: Words, make: Callable[..., Panel], *arguments: Any, **options: Any) -> Panel:
    """Make a panel that redraws whenever another list is chosen."""
    panel = make(*arguments, **options, watch=lambda: (current(words), current(words).name))
    if isinstance(words, Chooser):
        words.followers.add(panel)
    return panel


def dice_menu() -> Menu:
    """A menu of the sets of dice."""
    return controls.menu("Dice", [(label, name) for name, label in NAMES.items()], width=145)


def length_menu() -> Menu:
    """A menu of how short a word may be."""
    return controls.menu("Letters", [(f"{n}+", n) for n in range(3, 9)], width=60)
