"""What a reader has done with a panel, as a record that her notebook keeps in a cell's metadata.

A record holds each setting in words, which are read back as if they had been typed, and a game's
moves, which are played again. It has a mark for how the cell's code began each control, by which an
edit is noticed, and the time, by which the newer of two records is known.
"""

import json
import re
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from helpers.kit.inputs import InputError, whole_number
from helpers.kit.widgets.controls import ControlRows
from helpers.kit.widgets.controls.basic import Control

MOST_SAVED_BYTES = 4_000_000
"""A record comes back with each run of its cell, and Jupyter drops a message of over 10 MB."""


class Playable(Protocol):
    """Whatever a panel must remember besides its controls."""

    def moves(self) -> Any:
        """How things stand, as JSON. A browser rounds large numbers, so a seed must be text."""

    def replay(self, moves: Any) -> None:
        """Take up what moves() gave, checking all of it, or with None begin afresh."""


class Counts(dict[str, int]):
    """How often each of a panel's buttons has been pressed."""

    def next(self, name: str) -> int:
        """Count a press, and give the number of those before it."""
        self[name] += 1
        return self[name] - 1

    def moves(self) -> dict[str, int]:
        return dict(self)

    def replay(self, moves: Any) -> None:
        for name in self:
            self[name] = 0 if moves is None else whole_number(moves[name], name, 0, 10**9)


@dataclass
class Slot:
    """The place of one panel's record, which outlasts the panel when its cell is run again."""

    cell: str
    name: str
    record: Any = None
    code: str = ""

    @property
    def is_empty(self) -> bool:
        """Whether there is no record, or only the time of a reset."""
        return self.record is None or self.record == {"at": _time_of(self.record)}

    def offer(self, record: Any) -> bool:
        """Take a record from the notebook, unless the one here is as new. Say if it was taken."""
        if taken := self.record is None or _time_of(record) > _time_of(self.record):
            self.record = record
        return taken


class Keeper:
    """Keeps a panel and its slot in step."""

    def __init__(self, form: ControlRows, game: Playable | None, keywords: list[str]) -> None:
        self.form, self.game = form, game
        self.slot: Slot | None = None
        self.touched = False
        """Whether the latest change was the reader's. What code does, it will do again."""
        self.damage, self.too_large = "", False
        self._lasting = {name: each for name, each in form.controls.items() if each.lasting}
        self._marks = {name: _mark(each, name in keywords) for name, each in self._lasting.items()}
        self._keywords = [name for name in self._lasting if name in keywords]
        self._opening: dict[Control, Any] = {}

    @property
    def trouble(self) -> str:
        """Why what the reader does is not being saved, if it is not."""
        if self.damage:
            return f"{self.damage} It stays in the notebook, and nothing is saved, until you Reset."
        most = f"{MOST_SAVED_BYTES / 1e6:g} MB"
        return f"This is not saved: a notebook keeps {most} for a panel." if self.too_large else ""

    def set_by_code(self, names: list[str]) -> None:
        """Note a call of set(). Before the panel is shown, its keywords count as the cell's."""
        self.touched = False
        for name in self._lasting.keys() & names if self.slot is None else ():
            self._marks[name] = _mark(self._lasting[name], True)
            self._keywords.append(name)

    def attach(self, slot: Slot) -> None:
        """Begin to use a slot. How the controls stand the first time is what Reset goes back to."""
        self._opening = self._opening or {each: each.value for each in self._lasting.values()}
        self.slot, self.damage, self.touched = slot, "", False

    def resume(self, slot: Slot) -> None:
        """Put the panel as the slot's record has it. A damaged record is left as it is."""
        self.attach(slot)
        self._begin_afresh()
        try:
            if not slot.is_empty:
                self._take_up(slot.record, slot.code)
        except Exception as error:  # A record may hold anything at all.
            self._begin_afresh()
            reason = error if isinstance(error, InputError) else "It is damaged."
            self.damage = f"What was saved for this panel cannot be used. {reason}"

    def note(self) -> None:
        """Bring the record up to date, if the reader has changed anything."""
        if self.slot and self.touched and not self.damage:
            settings = {name: control.words() for name, control in self._lasting.items()}
            moves = self.game.moves() if self.game is not None else None
            self.write({"marks": self._marks.copy(), "settings": settings, "moves": moves})

    def write(self, record: Any) -> None:
        """Make this the newest record."""
        if slot := self.slot:
            last = _time_of(slot.record)
            if slot.record != record | {"at": last}:
                slot.record = record | {"at": max(round(1000 * time.time()), last + 1)}
                self.too_large = len(json.dumps(record)) > MOST_SAVED_BYTES

    def _begin_afresh(self) -> None:
        for control, value in self._opening.items():
            control.value = value
        if self.game is not None:
            self.game.replay(None)

    def _take_up(self, record: Any, code: str) -> None:
        if "fault" in record:
            raise InputError(record["fault"])
        if is_old := "line" in record:
            settings = self._settings_in(record["line"])
            edited = set(self._keywords if record["code"] != code else ())
        else:
            settings = record["settings"]
            if not all(isinstance(words, str) for words in settings.values()):
                raise TypeError
            edited = {name for name, _ in self._marks.items() ^ record["marks"].items()}
        rewrite = bool(edited or is_old)
        winners = edited.union(self._keywords) if edited.intersection(self._keywords) else edited
        for name, control in self._lasting.items():
            if name in settings and name not in winners:
                with suppress(*[InputError] * rewrite):  # A setting may be on offer no more.
                    control.recall(settings[name])
        for name, control in self._lasting.items():
            if name in winners:
                control.value = self._opening[control]
        if self.game is not None:
            self.game.replay(None if edited else record.get("moves"))
        self.touched = rewrite

    def _settings_in(self, line: str) -> dict[str, str]:
        """Read the line of settings under a panel's picture, which is all that some records are."""
        names = {control.label: name for name, control in self.form.controls.items()}
        labels = "|".join(map(re.escape, names))
        _, *parts = re.split(f"(?:^| · )({labels}): ", line) if names else [""]
        return {names[label]: words for label, words in zip(parts[::2], parts[1::2], strict=True)}


def _mark(control: Control, is_keyword: bool) -> int:
    text = control.value if isinstance(control.value, str) else None
    return zlib.crc32(ascii([is_keyword, text, control.words(), control.offered()]).encode())


def _time_of(record: Any) -> int:
    return at if isinstance(record, dict) and isinstance(at := record.get("at"), int) else 0
