"""A submission's verdicts, as feedback to read and as a row of marks."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module

from helpers.kit.checking.exercise import Exercises
from helpers.kit.checking.verdict import HEADINGS, Verdict
from helpers.kit.files import csv_bytes

MISSING = Verdict("not started", "")


def exercises_of(topic: str) -> Exercises:
    """A lesson's milestones and exercises."""
    lesson: Exercises = import_module(f"helpers.{topic}.exercises").EXERCISES
    return lesson


@dataclass(frozen=True)
class Result:
    """The verdicts on the functions that were found, and notes on the rest of the submission."""

    submission: str
    lesson: Exercises
    verdicts: dict[str, Verdict]
    notes: Sequence[str] = ()

    @property
    def marks(self) -> dict[str, str]:
        """The status of every milestone, then of every exercise."""
        return {name: self.verdicts.get(name, MISSING).status for name in self.lesson.by_name}

    @property
    def score(self) -> str:
        """How much is correct, in a few words."""
        parts = {"milestones": self.lesson.milestones, "exercises": self.lesson.exercises}
        return ", ".join(
            f"{sum(bool(self.verdicts.get(name)) for name in names)} of {len(names)} {part}"
            for part, names in parts.items()
        )

    @property
    def feedback(self) -> str:
        """All that the student should read."""
        lines = [f"{self.submission}: {self.score} correct"]
        for title, names in [
            ("Milestones", self.lesson.milestones),
            ("Exercises", self.lesson.exercises),
        ]:
            lines += ["", title]
            for name in names:
                verdict = self.verdicts.get(name, MISSING)
                absent = " (no function of this name)" * (name not in self.verdicts)
                lines.append(f"  {HEADINGS[verdict.status][0]}: {name}{absent}")
                if verdict.status != "not started":
                    lines.append(textwrap.indent(verdict.message, " " * 6))
        if self.notes:
            lines += ["", "Notes", *(f"  {note}" for note in self.notes)]
        return printable("\n".join(lines) + "\n")


def printable(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def marks_file(results: Sequence[Result]) -> bytes:
    """A CSV file with a row for each submission."""
    import pandas as pd

    rows = [{"submission": printable(result.submission), **result.marks} for result in results]
    return csv_bytes(pd.DataFrame(rows), {})
