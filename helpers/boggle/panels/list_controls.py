"""The two settings of the word list panel."""

from typing import Any

from helpers.boggle.choice import fingerprint, standard_size
from helpers.boggle.words import WordList, standard_words, word_list, words_in
from helpers.plurals import counted
from helpers.widgets.controls.basic import Control, Menu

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
        words = word_list(setting)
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
