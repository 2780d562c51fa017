"""Choosing the word list, and keeping the other panels in step with the choice."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from helpers.boggle import words as lists
from helpers.boggle.dice import NAMES
from helpers.boggle.loading import load_words, read_words
from helpers.boggle.plots.boards import lengths
from helpers.boggle.words import WordList
from helpers.inputs import InputError
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import View

_STANDARD = {70: "all words", 50: "familiar", 35: "everyday", 20: "common", 10: "commonest"}


class Chooser(Panel):
    """The panel that picks a word list. Its words attribute is the list as it stands."""

    def __init__(self, start: WordList) -> None:
        self.words = start
        self.followers: dict[str, Panel] = {}
        self._lists: dict[str, Callable[[], WordList]] = {
            f"SCOWL {size}: {kind}": partial(lists.standard_words, size)
            for size, kind in _STANDARD.items()
        }
        self._menu = controls.menu("Word list", list(self._lists), width=185)
        if start is not lists.standard_words():
            self._add(start)
        self.path = controls.Entry("Or a file's path", placeholder="my_words.txt", width=190)
        self.upload = controls.Upload("Or upload a file", width=135)
        hide = controls.text_box("Hide these words", "", width=250)
        super().__init__(
            "boggle-words",
            self._choose,
            {"name": self._menu, "hide": hide},
            rows=[[self._menu, self.path, self.upload, hide]],
            downloads=(),
        )
        self.on(self.path, self._load_path)
        self.on(self.upload, self._load_upload)

    def _choose(self, name: str, hide: str) -> View:
        words = self._lists[name]().without(hide)
        if (words, words.name) != (self.words, self.words.name):
            self.words = words
            for panel in self.followers.values():
                panel.refresh()
        return View(lengths(words), repr(words))

    def _add(self, words: WordList) -> None:
        self._lists[words.name] = lambda: words
        self._menu.options = list(self._lists)
        self._menu.value = words.name

    def _load_path(self, text: str) -> None:
        # Windows puts quotes around a copied path.
        if not (path := text.strip().strip("\"'")):
            raise InputError("Type the path of a word file, such as my_words.txt.")
        self._add(load_words(path))

    def _load_upload(self, name: str, content: bytes) -> None:
        self._add(read_words(content, name))


Words: TypeAlias = Chooser | WordList | None


def word_list(words: WordList | None = None) -> Chooser:
    """Pick, load or upload a word list, and hide words. Pass this panel to the others."""
    return Chooser(lists.word_list(words))


def current(words: Words) -> WordList:
    """The list that a panel should use now."""
    return words.words if isinstance(words, Chooser) else lists.word_list(words)


def following(words: Words, panel: Panel) -> Panel:
    """The panel, which from now on redraws whenever another list is chosen."""
    if isinstance(words, Chooser):
        words.followers[panel.name] = panel
    return panel


def dice_menu() -> Any:
    """A menu of the sets of dice."""
    return controls.menu("Dice", [(label, name) for name, label in NAMES.items()], width=145)
