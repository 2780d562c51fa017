"""The panel that picks a word list and hides words, and how the other panels follow it."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any, TypeAlias
from weakref import WeakSet

from helpers.boggle.plots.boards import lengths
from helpers.boggle.word_files import load_words, read_file, read_words
from helpers.boggle.words import SIZES, WordList, some_of, standard_words, words_in
from helpers.boggle.words import word_list as current
from helpers.kit.inputs import InputError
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
_REMARKS = ("name", "note", "warning")


class ListMenu(Menu):
    """The standard lists by their sizes, and then the reader's own by their fingerprints."""

    lasting = False

    def __init__(self) -> None:
        super().__init__("Word list", _OPTIONS, None, 188)
        self.own: dict[str, WordList] = {}

    def read(self) -> WordList:
        return self.own[self.value] if self.value in self.own else standard_words(self.value)

    @property
    def setting(self) -> WordList:
        return self.read()

    def accept(self, setting: Any) -> int | str:
        words = current(setting)
        if (size := _standard_size(words)) in _STANDARD:
            return size
        key = _fingerprint(words)
        self.own[key] = words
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

    def __init__(self, asked: WordList, hide: tuple[str, ...]) -> None:
        self._asked = self._settled = asked, hide
        """The list and the hidden words that the cell's code asks for, and those in use."""
        self.words = self._at_last_run = asked.without(hide)
        self.followers: WeakSet[Panel] = WeakSet()
        self._unnamed: set[str] = set()
        """Hidden words that the report must not name, since they have not just been typed."""
        self._paths: dict[str, str] = {}
        """Where each list that was loaded by its path came from, by name."""
        self._menu, self._hide, self._moves = ListMenu(), HiddenWords("Hidden", ()), ""
        path = controls.Entry("Or a file's path", placeholder="my_words.txt", width=150)
        upload = controls.Upload("Or upload a file", width=122)
        entry = controls.Entry("Hide these words", placeholder="type, then press Enter", width=190)
        unhide = controls.button("Unhide all", decides=True)
        super().__init__(
            "boggle-words",
            self._choose,
            {"words": self._menu, "hide": self._hide},
            rows=[[self._menu, path, upload, entry, unhide]],
            downloads=(),
            settings={"words": asked, "hide": hide},
            game=self,
        )
        self.on(path, self._load_path)
        self.on(upload, lambda name, content: self._use(read_words(content, name)))
        self.on(entry, self._hide_more)
        self.on(unhide, lambda: setattr(self._hide, "value", ()))

    def run(self, asked: WordList, hide: tuple[str, ...], slot: Slot) -> None:
        """Take up what the cell asks for, and what the reader has chosen since."""
        self._asked = asked, hide
        self.resume(slot)
        self._settle(self._menu.read(), self._hide.value)
        # A file may have changed, and the notebook's copy of it must follow.
        self.keeper.touched |= bool(self._paths)
        self._at_last_run = self.words

    def moves(self) -> str:
        """The choice and all her own lists, packed so that no hidden word can be read."""
        if not self._moves:
            (source, hide), (asked, asked_hide) = self._settled, self._asked
            own = (self._menu.own[key] for _, key in self._menu.options if key in self._menu.own)
            stored = {
                "asked_list": _fingerprint(asked),
                "asked_hide": asked_hide,
                "source": None if _fingerprint(source) == _fingerprint(asked) else _as_data(source),
                "hide": hide,
                "others": [_as_data(words) for words in own if words not in (source, asked)],
                "paths": self._paths,
            }
            self._moves = packed(json.dumps(stored).encode())
        return self._moves

    def replay(self, moves: str | None) -> None:
        """Choose as before. The cell's code wins only where it has been edited."""
        (source, hide), self._paths, self._moves = self._asked, {}, ""
        self._menu.options, misspelt = _OPTIONS, source.without(hide).not_found
        self._menu.accept(source)  # It stays on offer, whatever is chosen.
        if moves is not None:
            stored = json.loads(unpacked(moves))
            self._paths = {str(name): str(path) for name, path in stored.get("paths", {}).items()}
            own = [self._restored(w) for w in (*stored.get("others", ()), stored["source"]) if w]
            for words in own:
                self._menu.accept(words)
            if stored["source"] and stored["asked_list"] == _fingerprint(source):
                source = own[-1]
            by_code = words_in(stored["asked_hide"])
            hide = (*hide, *(word for word in words_in(stored["hide"]) if word not in by_code))
        self._unnamed = set(hide).difference(misspelt)
        self.form.assign({"words": source, "hide": hide})

    def _restored(self, stored: Any) -> WordList:
        """What _as_data() gave, checked. A list from a path is read again if it is still there."""
        if isinstance(stored, int):
            return standard_words(stored)
        left_out = {str(reason): int(count) for reason, count in stored["left_out"].items()}
        remarks: dict[str, Any] = {name: str(stored[name]) for name in _REMARKS}
        if path := self._paths.get(remarks["name"]):
            with suppress(InputError):
                return read_file(path)
            remarks["note"] = "Its file cannot be read now, so this is the notebook's copy."
        return replace(load_words(list(stored["words"])), left_out=left_out, **remarks)

    def _choose(self, words: WordList, hide: tuple[str, ...]) -> View:
        self._settle(words, hide)
        report, self._unnamed, self._moves = _report(self.words, self._unnamed), set(hide), ""
        note = "The panels have followed. Run All, so that the other cells do too."
        return View(lengths(self.words), report, note if self.words != self._at_last_run else "")

    def _settle(self, source: WordList, hide: tuple[str, ...]) -> None:
        if source is not self._settled[0] or hide != self._settled[1]:
            self._settled, self.words = (source, hide), source.without(hide)
            for panel in list(self.followers):
                panel.look_again()

    def _use(self, words: WordList) -> None:
        self._menu.value = self._menu.accept(words)
        self._paths.pop(words.name, None)

    def _load_path(self, text: str) -> None:
        # Windows puts quotes around a copied path.
        if not (path := text.strip().strip("\"'")):
            raise InputError("Type the path of a word file, such as my_words.txt.")
        self._use(words := read_file(path))
        self._paths[words.name] = path

    def _hide_more(self, text: str) -> None:
        self._unnamed -= set(words_in(text))
        self._hide.value = words_in([*self._hide.value, text])


def _report(words: WordList, unnamed: set[str]) -> Text:
    absent = [word for word in words.not_found if word not in unnamed]
    missing = f"Not in this list, so not hidden: {some_of(absent)}"
    others = len(words.not_found) - len(absent)
    return stack(
        callout("Warning", words.warning, tone="bad") if words.warning else "",
        callout(missing, "Check the spelling.", tone="warning") if absent else "",
        repr(replace(words, warning="", not_found=())),
        f"This list does not have {counted(others, 'word')} that you hid." if others else "",
    )


def _as_data(words: WordList) -> Any:
    """A list as JSON: a standard one's size, or all of any other."""
    fields = ("words", "left_out", *_REMARKS)
    return _standard_size(words) or {name: getattr(words, name) for name in fields}


def _fingerprint(words: WordList) -> str:
    return sha256("\n".join([ascii(words.name), *words]).encode()).hexdigest()


def _standard_size(words: WordList) -> int | None:
    named = (size for size in SIZES if words.name == f"SCOWL {size}")
    return next((size for size in named if words is standard_words(size)), None)


_CHOOSERS: dict[tuple[str, str], Chooser] = {}


def word_list(words: WordList | None = None, *, hide: str | list[str] = "") -> Chooser:
    """Pick, load or upload a word list, and hide words. Pass this panel to the others.

    Running its cell again gives the same panel with the same choice, unless words was edited.
    """
    asked = current(words)
    # Words that are hidden from the cell's list stay out of any other.
    hidden = words_in([*sorted(asked._hidden), *words_in(hide)])
    if not cells().running:
        return Chooser(asked, hidden)
    # Other cells need its words at once, so it does not wait to be shown.
    slot = cells().slot("boggle-words")
    place = slot.cell, slot.name
    chooser = _CHOOSERS[place] = _CHOOSERS.get(place) or Chooser(asked, hidden)
    chooser.run(asked, hidden, slot)
    if chooser.keeper.damage:
        print(f"The word list is this cell's own. {chooser.keeper.damage}", file=sys.stderr)
    return chooser


Words: TypeAlias = Chooser | WordList | None


def following(words: Words, make: Callable[..., Panel], *arguments: Any, **options: Any) -> Panel:
    """Make a panel that redraws whenever another list is chosen."""
    panel = make(*arguments, **options, watch=lambda: (current(words), current(words).name))
    if isinstance(words, Chooser):
        words.followers.add(panel)
    return panel
