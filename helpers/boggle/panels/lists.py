"""The panel that picks a word list and hides words, and how the other panels follow it."""

import json
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias
from weakref import WeakSet

from helpers.boggle import words as lists
from helpers.boggle.choice import Choice, as_data, fingerprint, from_data, standard_size
from helpers.boggle.dice import NAMES
from helpers.boggle.plots.boards import lengths
from helpers.boggle.word_files import load_words, read_words
from helpers.boggle.words import WordList, standard_words, words_in
from helpers.boggle.words import word_list as chosen_list
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import counted
from helpers.kit.records import packed, unpacked
from helpers.kit.text import Text, callout, stack
from helpers.kit.widgets import controls
from helpers.kit.widgets.cells import cells
from helpers.kit.widgets.controls.basic import Control, Menu
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.state import Slot
from helpers.kit.widgets.work import View

_STANDARD = {70: "all words", 50: "familiar", 35: "everyday", 20: "common", 10: "commonest"}
_OPTIONS = [(f"SCOWL {size}: {kind}", size) for size, kind in _STANDARD.items()]


class ListMenu(Menu):
    """The standard lists by their sizes, and then the reader's own by their fingerprints."""

    lasting = False

    def __init__(self) -> None:
        super().__init__("Word list", _OPTIONS, None, 188)
        self._own: dict[str, WordList] = {}

    @property
    def own_lists(self) -> list[WordList]:
        """Those on offer that are not standard."""
        return [self._own[key] for _, key in self.options if key in self._own]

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
    """The words to hide. It is in no row, so the page does not show them."""

    def accept(self, setting: Any) -> tuple[str, ...]:
        return words_in(setting)

    @property
    def setting(self) -> list[str]:
        return list(self.value)

    def words(self) -> str:
        return counted(len(self.value), "word") if self.value else ""


class Chooser(Panel):
    """The panel that picks a word list. Its words attribute is the list as it stands."""

    def __init__(self, asked: Choice) -> None:
        self.choice = self._asked = self._settled = asked
        self.words = self._at_last_run = asked.words
        self.followers: WeakSet[Panel] = WeakSet()
        self._just_typed, self._moves = asked.words.not_found, ""
        self._paths: dict[str, str] = {}
        """Where each list that was loaded by its path came from, by name."""
        self._menu, self._hide = ListMenu(), HiddenWords("Hidden", ())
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
            game=self,
        )
        self.on(path, self._load_path)
        self.on(upload, lambda name, content: self._use(read_words(content, name)))
        self.on(hide, self._hide_more)
        self.on(unhide, lambda: setattr(self._hide, "value", ()))

    def run(self, asked: Choice, slot: Slot) -> None:
        """Take up what the cell asks for, and what the reader has chosen since."""
        self._asked = asked
        self.resume(slot)
        self._settle()
        # A file may have changed, and the notebook's copy of it must follow.
        self.keeper.touched |= bool(self._paths)
        self._at_last_run, self._just_typed = self.words, asked.words.not_found

    def moves(self) -> str:
        """The choice and all her own lists, packed so that no hidden word can be read."""
        if not self._moves:
            source, asked = self.choice.source, self._asked.source
            others = [each for each in self._menu.own_lists if each not in (source, asked)]
            stored = vars(self.choice) | {
                "source": None if fingerprint(source) == fingerprint(asked) else as_data(source),
                "others": [*map(as_data, others)],
                "paths": self._paths,
            }
            self._moves = packed(json.dumps(stored).encode())
        return self._moves

    def replay(self, moves: str | None) -> None:
        """Choose as before. A list that came from a path is read again, if it is still there."""
        self.choice, self._paths, self._moves = self._asked, {}, ""
        self._menu.options = _OPTIONS
        self._menu.accept(self._asked.source)  # It stays on offer, whatever is chosen.
        if moves is not None:
            stored = json.loads(unpacked(moves))
            self._paths = {str(name): str(path) for name, path in stored.get("paths", {}).items()}
            for other in stored.get("others", ()):
                self._menu.accept(self._latest(other))
            source = self._latest(stored["source"]) if stored["source"] else self._asked.source
            self._menu.accept(source)
            hide, asked_hide = words_in(stored["hide"]), words_in(stored["asked_hide"])
            self.choice = Choice(source, hide, stored["asked_list"], asked_hide).after(self._asked)
        self.form.assign({"words": self.choice.source, "hide": self.choice.hide})

    def _latest(self, stored: Any) -> WordList:
        with warnings.catch_warnings(action="ignore"):  # The report shows the warning.
            words = from_data(stored)
            with suppress(KeyError, InputError):
                return load_words(self._paths[words.name])
        return words

    def _choose(self, words: WordList, hide: tuple[str, ...]) -> View:
        new = [word for word in hide if word not in self.choice.hide]
        typed, self._just_typed = (*self._just_typed, *new), ()
        self.choice, self._moves = replace(self.choice, source=words, hide=hide), ""
        self._settle()
        note = "The panels have followed. Run All, so that the other cells do too."
        report = _report(self.words, named=(*words.not_found, *typed))
        return View(lengths(self.words), report, note if self.words != self._at_last_run else "")

    def _settle(self) -> None:
        before, self._settled = self._settled, self.choice
        if self.choice.source is not before.source or self.choice.hide != before.hide:
            self.words = self.choice.words
            for panel in list(self.followers):
                panel.look_again()

    def _use(self, words: WordList, path: str = "") -> None:
        self._menu.value = self._menu.accept(words)
        self._paths.pop(words.name, None)
        if path:
            self._paths[words.name] = path

    def _load_path(self, text: str) -> None:
        # Windows puts quotes around a copied path.
        if not (path := text.strip().strip("\"'")):
            raise InputError("Type the path of a word file, such as my_words.txt.")
        with warnings.catch_warnings(action="ignore"):  # The report shows the warning.
            self._use(load_words(path), path)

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


_CHOOSERS: dict[tuple[str, str], Chooser] = {}


def word_list(words: WordList | None = None, *, hide: str | list[str] = "") -> Chooser:
    """Pick, load or upload a word list, and hide words. Pass this panel to the others.

    Running its cell again gives the same panel with the same choice, unless words was edited.
    """
    asked = Choice.asked(chosen_list(words), words_in(hide))
    if not cells().running:
        return Chooser(asked)
    # Other cells need its words at once, so it does not wait to be shown.
    slot = cells().slot("boggle-words")
    place = slot.cell, slot.name
    chooser = _CHOOSERS[place] = _CHOOSERS.get(place) or Chooser(asked)
    chooser.run(asked, slot)
    if chooser.keeper.damage:
        print(f"The word list is this cell's own. {chooser.keeper.damage}", file=sys.stderr)
    return chooser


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
