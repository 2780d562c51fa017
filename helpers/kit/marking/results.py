"""A submission's verdicts, as feedback to read and as marks."""

import re
import textwrap
from collections.abc import Collection
from dataclasses import dataclass, field
from importlib import import_module
from typing import Self

from helpers.kit.checking.exercise import Exercises
from helpers.kit.checking.verdict import HEADINGS, Verdict

NOT_CHECKED = "not checked"
MISSING = Verdict("not started", "")
MOST_NOTES = 8

NOT_HER_FAULT = re.compile(
    r"(?:ModuleNotFoundError|PermissionError|FileNotFoundError|URLError|TclError|gaierror"
    r"|Permission denied|Operation not permitted|Non-UTF-8|codec can't|f-string).*"
)
"""Errors that she may never see, with her own packages, files, rights and release of Python."""


def exercises_of(topic: str) -> Exercises:
    """A lesson's milestones and exercises."""
    lesson: Exercises = import_module(f"helpers.{topic}.exercises").EXERCISES
    return lesson


@dataclass
class Result:
    """What was found in a submission.

    unchecked has the reason for each function that could not be judged. Notes are for the student,
    and flags for the teacher.
    """

    submission: str
    lesson: Exercises
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    unchecked: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def record(self, name: str, verdict: Verdict, doubt: str | None = None) -> None:
        """Keep a verdict. A wrong one does not count if the marking may have caused it."""
        self.verdicts[name] = verdict
        self.unchecked.pop(name, None)
        if verdict.status == "wrong":
            if error := NOT_HER_FAULT.search(verdict.message):
                doubt = f"It could not run here: {error[0]}"
            elif "as far as the check got" in verdict.message:
                doubt = "It is too slow to check."
            if doubt:
                self.unchecked[name] = doubt
            elif re.search("may be right|took too long", verdict.message):
                self.flags.append(f"{name} was stopped. It may be slow, and not endless.")

    def give_up(self, reason: str, but: Collection[str] = ()) -> Self:
        """Give one reason for all that has not been dealt with."""
        done = {*self.verdicts, *self.unchecked, *but}
        self.unchecked |= {name: reason for name in self.lesson.by_name if name not in done}
        return self

    @property
    def marks(self) -> dict[str, str]:
        """The status of every milestone, then of every exercise."""
        statuses = {name: self.verdicts.get(name, MISSING).status for name in self.lesson.by_name}
        return {**statuses, **dict.fromkeys(self.unchecked, NOT_CHECKED)}

    @property
    def review(self) -> list[str]:
        """Why a person should look. An exercise that was out of reach is no reason."""
        names: dict[str, list[str]] = {}
        for name in self.lesson.by_name:
            if name in self.unchecked and (name in self.lesson.milestones or name in self.verdicts):
                names.setdefault(self.unchecked[name], []).append(name)
        reasons = [
            why if len(some) == len(self.lesson.milestones) else f"{', '.join(some)}: {why}"
            for why, some in names.items()
        ]
        return [printable(" ".join(line.split())[:400]) for line in [*reasons, *self.flags]]

    @property
    def score(self) -> str:
        """How much is correct, out of what could be judged, in a few words."""
        marks, parts = self.marks, []
        for part, names in [
            ("milestones", self.lesson.milestones),
            ("exercises", self.lesson.exercises),
        ]:
            if judged := [marks[name] for name in names if marks[name] != NOT_CHECKED]:
                parts.append(f"{judged.count('correct')} of {len(judged)} {part}")
        return f"{', '.join(parts)} correct" if parts else NOT_CHECKED

    @property
    def feedback(self) -> str:
        """All that the student should read."""
        lines, said = [f"{self.submission}: {self.score}"], set()
        for title, names in [
            ("Milestones", self.lesson.milestones),
            ("Exercises", self.lesson.exercises),
        ]:
            lines += ["", title]
            for name in names:
                verdict = self.verdicts.get(name, MISSING)
                absent = " (no function of this name)" * (name not in self.verdicts)
                heading = f"{HEADINGS[verdict.status][0]}: {name}{absent}"
                details = verdict.message * (verdict.status != "not started")
                if reason := self.unchecked.get(name):
                    heading = f"? Not checked: {name}"
                    details = details or reason * (reason not in said)
                    said.add(reason)
                lines += [f"  {heading}", *textwrap.indent(details, " " * 6).splitlines()]
        if notes := list(dict.fromkeys(self.notes)):
            if len(notes) > MOST_NOTES:
                notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more notes."]
            lines += ["", "Notes", *(textwrap.indent(note, "  ") for note in notes)]
        return printable("\n".join(lines) + "\n")


def printable(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)
