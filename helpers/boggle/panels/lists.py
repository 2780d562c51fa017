"""The panel that picks a word list and hides words, and how the other panels follow it."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias
from weakref import WeakSet

from IPython.core.getipython import get_ipython

from helpers.boggle import words as lists
from helpers.boggle.choice import Choice, fingerprint, remembered, standard_size
from helpers.boggle.dice import NAMES
from helpers.boggle.plots.boards import lengths
from helpers.boggle.word_files import load_words, read_words
from helpers.boggle.words import WordList, standard_words, words_in
from helpers.boggle.words import word_list as chosen_list
from helpers.kit.files import write_file
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import counted
from helpers.kit.text import Text, callout, stack
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.basic import Control, Menu
from helpers.kit.widgets.outputs import running_cell
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import View

_STANDARD = {70: "all words", 50: "familiar", 35: "everyday", 20: "common", 10: "commonest"}


class ListMenu(Menu):
    """The standard lists by their sizes, and then the reader's own by their fingerprints."""

    def __init__(self) -> None:
        options = [(f"SCOWL {size}: {kind}", size) for size, kind in _STANDARD.items()]
        super().__init__("Word list", options, None, 188)
        self._own: dict[str, WordList] = {}

    def read(self) -> WordList:
        return self._own[self.value] if self.value in self._own else standard_words(self.value)

    @property
    def setting(self) -> WordList:
        return self.read()

    def accept(self, setting: Any) -> int | str:
        words = chosen_list(setting)
        if (size := standard_size(words)) in _STANDARD:
            return size
        key = fingerprint(words)
        self._own[key] = words
        self.options = list((dict(self.options) | {words.name: key}).items())
        return key


class HiddenWords(Control):
    """The words to hide. It is in no row, so neither the page nor a saved notebook has them."""

    def accept(self, setting: Any) -> tuple[str, ...]:
        return words_in(setting)

    @property
    def setting(self) -> list[str]:
        return list(self.value)

    def words(self) -> str:
        return counted(len(self.value), "word") if self.value else ""


class Chooser(Panel):
    """The panel that picks a word list. Its words attribute is the list as it stands."""

    def __init__(self, asked: Choice, file: Path | None) -> None:
        earlier = remembered(file) if file else None
        self.choice = earlier.after(asked) if earlier else asked
        self.words = self._at_last_run = self.choice.words
        self.followers: WeakSet[Panel] = WeakSet()
        self._file, self._just_typed = file, asked.words.not_found
        self._menu, self._hide = ListMenu(), HiddenWords("Hidden", ())
        self._menu.accept(asked.source)  # It stays on offer, whatever is chosen.
        path = controls.Entry("Or a file's path", placeholder="my_words.txt", width=150)
        upload = controls.Upload("Or upload a file", width=122)
        hide = controls.Entry("Hide these words", placeholder="type, then press Enter", width=190)
        unhide = controls.button("Unhide all", decides=True)
        super().__init__(
            "boggle-words",
            self._choose,
            {"words": self._menu, "hide": self._hide},
            rows=[[self._menu, path, upload, hide, unhide]],
            downloads=(),
            settings={"words": self.choice.source, "hide": self.choice.hide},
        )
        self.on(path, self._load_path)
        self.on(upload, lambda name, content: self._use(read_words(content, name)))
        self.on(hide, self._hide_more)
        self.on(unhide, lambda: setattr(self._hide, "value", ()))

    def run_again(self, asked: Choice) -> None:
        """Carry on after the cell that made this panel has been run again."""
        choice = self.choice.after(asked)
        self._settle(choice)
        self._at_last_run, self._just_typed = self.words, asked.words.not_found
        with self.acting():
            self.form.assign({"words": choice.source, "hide": choice.hide})
            self.update()

    def _choose(self, words: WordList, hide: tuple[str, ...]) -> View:
        new = [word for word in hide if word not in self.choice.hide]
        typed, self._just_typed = (*self._just_typed, *new), ()
        self._settle(replace(self.choice, source=words, hide=hide))
        notes = [self._remember()]
        if self.words != self._at_last_run:
            notes.append("The panels have followed. Run All, so that the other cells do too.")
        report = _report(self.words, named=(*words.not_found, *typed))
        return View(lengths(self.words), report, " ".join(notes).strip())

    def _settle(self, choice: Choice) -> None:
        before, self.choice = self.choice, choice
        if choice.source is not before.source or choice.hide != before.hide:
            self.words = choice.words
            for panel in list(self.followers):
                panel.look_again()

    def _remember(self) -> str:
        """Store the choice for the next kernel, and say whether that could be done."""
        try:
            if self._file and not self.choice.is_as_asked:
                write_file(self._file, self.choice.as_json())
                return "Your choice is remembered."
            if self._file and self._file.exists():
                self._file.unlink()
        except OSError:
            return "This folder cannot be written to, so a restart will forget your choice."
        return ""

    def _use(self, words: WordList) -> None:
        self._menu.value = self._menu.accept(words)

    def _load_path(self, text: str) -> None:
        # Windows puts quotes around a copied path.
        if not (path := text.strip().strip("\"'")):
            raise InputError("Type the path of a word file, such as my_words.txt.")
        with warnings.catch_warnings(action="ignore"):  # The report shows the warning.
            self._use(load_words(path))

    def _hide_more(self, text: str) -> None:
        self._just_typed = words_in(text)
        self._hide.value = words_in([*self._hide.value, text])


def _report(words: WordList, named: tuple[str, ...]) -> Text:
    """What to know about a list. A word that it lacks is named only when it has just been typed."""
    absent = [quoted(word) for word in words.not_found if word in named]
    if len(absent) > lists.MOST_NAMED:
        absent[lists.MOST_NAMED :] = [f"and {len(absent) - lists.MOST_NAMED:,} more"]
    unnamed = sum(word not in named for word in words.not_found)
    missing = f"Not in this list, so not hidden: {', '.join(absent)}"
    return stack(
        callout("Warning", words.warning, tone="bad") if words.warning else "",
        callout(missing, "Check the spelling.", tone="warning") if absent else "",
        repr(replace(words, warning="", not_found=())),
        f"This list does not have {counted(unnamed, 'word')} that you hid." if unnamed else "",
    )


_CHOOSERS: dict[tuple[str, int], Chooser] = {}
_MADE_IN_THIS_CELL: list[Chooser] = []


def _cell_ended(_: object) -> None:
    _MADE_IN_THIS_CELL.clear()


def word_list(words: WordList | None = None, *, hide: str | list[str] = "") -> Chooser:
    """Pick, load or upload a word list, and hide words. Pass this panel to the others.

    Running its cell again gives the same panel with the same choice, unless words was edited.
    """
    asked = Choice.asked(chosen_list(words), words_in(hide))
    if (shell := get_ipython()) is None:
        return Chooser(asked, None)
    cell, code = running_cell(shell)
    place = cell or code, len(_MADE_IN_THIS_CELL)
    if not _CHOOSERS:
        shell.events.register("post_run_cell", _cell_ended)
    if place in _CHOOSERS:
        _CHOOSERS[place].run_again(asked)
    else:
        # Only an editor names its cells, so a notebook that a program runs depends on no file.
        name = f".boggle-words-{sha256(repr(place).encode()).hexdigest()[:8]}.json"
        _CHOOSERS[place] = Chooser(asked, Path(name).absolute() if cell else None)
    _MADE_IN_THIS_CELL.append(_CHOOSERS[place])
    return _CHOOSERS[place]


Words: TypeAlias = Chooser | WordList | None


def current(words: Words) -> WordList:
    """The list that a panel should use now."""
    return words.words if isinstance(words, Chooser) else chosen_list(words)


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
