"""A student's result, and the marks and feedback files, updated without losing the teacher's work.

A hidden file beside the marks has what was written last time. A cell that differs from that is
hers, and stays. Her file keeps its order of rows and columns, its separator and its code page.
"""

import csv
import hashlib
import io
import json
import re
import shutil
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from helpers.kit.checking.exercise import Exercises
from helpers.kit.checking.verdict import HEADINGS, Verdict
from helpers.kit.files import for_spreadsheets, inert, write_file
from helpers.kit.inputs import InputError, decoding
from helpers.kit.marking.students import Student

NOT_CHECKED = "not checked"
ONLY_IN_PYTHON = "Text cannot carry this, so it can be checked only in Python."
MOST_NOTES = 8
ADDED = ("student", "id", "late", "points", "out_of", "review")

NOT_HER_FAULT = re.compile(
    r"(?:(?:ModuleNotFound|Import|Permission|FileNotFound|URL|Tcl)Error|gaierror"
    r"|Permission denied|Operation not permitted|Non-UTF-8|codec can't|f-string).*"
)
"""Errors that she may never see, with her own packages, files, rights and release of Python."""

_MISSING = Verdict("not started", "")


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
            elif "may be right" in verdict.message:
                self.flags.append(f"{name} was stopped. It may be slow, and not endless.")

    def give_up(self, reason: str) -> Self:
        """Give one reason for all that has not been dealt with."""
        for name in self.lesson.by_name.keys() - self.verdicts.keys():
            self.unchecked.setdefault(name, reason)
        return self

    @property
    def marks(self) -> dict[str, str]:
        """The status of every milestone, then of every exercise."""
        statuses = {name: self.verdicts.get(name, _MISSING).status for name in self.lesson.by_name}
        return {name: NOT_CHECKED if name in self.unchecked else s for name, s in statuses.items()}

    @property
    def review(self) -> list[str]:
        """Why a person should look. An exercise that text cannot carry is no reason."""
        names: dict[str, list[str]] = {}
        for name in self.lesson.by_name:
            why = self.unchecked.get(name)
            if why and (why != ONLY_IN_PYTHON or name in self.lesson.milestones):
                names.setdefault(why, []).append(name)
        reasons = [
            why if self.lesson.milestones.keys() <= {*some} else f"{', '.join(some)}: {why}"
            for why, some in names.items()
        ]
        lines = dict.fromkeys([*reasons, *self.flags])
        return [printable(" ".join(line.split())[:400]) for line in lines]

    @property
    def score(self) -> str:
        """How much is correct, out of what could be judged, in a few words."""
        marks, scores = self.marks, []
        for part, names in self._parts.items():
            if judged := [marks[name] for name in names if marks[name] != NOT_CHECKED]:
                scores.append(f"{judged.count('correct')} of {len(judged)} {part}")
        return f"{', '.join(scores)} correct" if scores else NOT_CHECKED

    @property
    def feedback(self) -> str:
        """All that the student should read. Each reason for not checking is given once."""
        lines, said = [f"{self.submission}: {self.score}"], set()
        for part, names in self._parts.items():
            lines += ["", part.capitalize()]
            for name in names:
                verdict = self.verdicts.get(name, _MISSING)
                absent = " (no function of this name)" * (name not in self.verdicts)
                heading = f"{HEADINGS[verdict.status][0]}: {name}{absent}"
                details = verdict.message * (verdict.status != "not started")
                if reason := self.unchecked.get(name):
                    heading = f"? Not checked: {name}"
                    details = f"{reason * (reason not in said)}\n{details}".strip()
                    said.add(reason)
                lines += [f"  {heading}", *textwrap.indent(details, " " * 6).splitlines()]
        if notes := [note for note in dict.fromkeys(self.notes) if note not in "\n".join(lines)]:
            if len(notes) > MOST_NOTES:
                notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more notes."]
            lines += ["", "Notes", *(textwrap.indent(note, "  ") for note in notes)]
        return printable("\n".join(lines) + "\n")

    @property
    def _parts(self) -> dict[str, Iterable[str]]:
        return {"milestones": self.lesson.milestones, "exercises": self.lesson.exercises}


class Marks:
    """A marks file as it stands: any lines above its heading, its columns, and its rows."""

    def __init__(self, path: Path, lesson: Exercises) -> None:
        self.lesson, self.record = lesson, dict[str, dict[str, str]]()
        ours = ["submission", *lesson.by_name, *ADDED]
        try:
            found = decoding(path.read_bytes() if path.exists() else b"")
        except OSError as error:
            raise InputError(f"Could not read {path}: {error.strerror}.") from None
        with suppress(OSError, ValueError):
            self.record = json.loads(_record_of(path).read_bytes())
        text = self.text = str(found)
        self.encoding = found.encoding
        self.above, lines = self._split(text if text.strip() else ",".join(ours), path.name)
        self.columns, *self.rows = lines
        self.columns += [""] * (max(map(len, lines)) - len(self.columns))
        self.columns += [name for name in ours if _plain(name) not in map(_plain, self.columns)]
        self.place = {name: [*map(_plain, self.columns)].index(_plain(name)) for name in ours}
        for row in self.rows:
            row += [""] * (len(self.columns) - len(row))

    def _split(self, text: str, name: str) -> tuple[list[list[str]], list[list[str]]]:
        """The lines above the heading, and the rest. The right separator is one that gives it."""
        milestones = set(map(_plain, self.lesson.milestones))
        for self.separator in ",;\t|":
            with suppress(csv.Error):
                file = io.StringIO(text, newline="")
                grid = list(csv.reader(file, delimiter=self.separator, skipinitialspace=True))
                for n, cells in enumerate(set(map(_plain, row)) for row in grid):
                    if "submission" in cells and cells & milestones:
                        return grid[:n], grid[n:]
        raise InputError(
            f"{name} is not a marks file for this lesson, since it lacks the columns submission "
            f"and {next(iter(self.lesson.milestones))}. It is unchanged. Give --csv another name."
        )

    def save(self, path: Path, marked: Sequence[tuple[Student, Result]]) -> Path:
        """Fill each student's old row or a new one, and record which cells are not hers."""
        rows = self._rows_of([student for student, _ in marked])
        for student, result in marked:
            if student.submission not in rows:
                self.rows.append(rows.setdefault(student.submission, [""] * len(self.columns)))
            self._fill(rows[student.submission], student, result)
        writer = csv.writer(out := io.StringIO(), delimiter=self.separator, lineterminator="\n")
        writer.writerows([*self.above, self.columns, *self.rows])
        write_file(path, self._encoded(out.getvalue(), [student for student, _ in marked]))
        with suppress(OSError):  # Without the record, every mark that differs is kept and flagged.
            shutil.copymode(path, write_file(_record_of(path), json.dumps(self.record).encode()))
        return path

    def _encoded(self, text: str, students: Sequence[Student]) -> bytes:
        """Bytes that leave hers as they were, since no file says which code page it is in.

        It may become UTF-8 only where it spells the class's names as the western one would.
        """
        if self.encoding in ("cp1252", "latin_1"):
            with suppress(UnicodeError):
                return text.encode(self.encoding)
            spelt = {s.submission: _in_a_code_page(printable(s.submission)) for s in students}
            for name, spelling in spelt.items():
                if spelling != name and spelling not in self.text:
                    raise InputError(
                        f"The marks file is unchanged, since adding {printable(name)} could garble "
                        "your own text in it. Save it as CSV UTF-8, and mark again."
                    )
        return for_spreadsheets(text)

    def _rows_of(self, students: Sequence[Student]) -> dict[str, list[str]]:
        """Match rows by name, then as a spreadsheet spells it, by id, and by a file of hers.

        Only a row with no out_of can be for a file. Any other already belongs to a student.
        """
        key, number, out_of, review = (
            self.place[name] for name in ("submission", "id", "out_of", "review")
        )
        found: dict[str, list[str]] = {}
        # Of several rows for one student's files, the one with the most marks becomes hers.
        free = sorted(self.rows, key=lambda row: (row.count("not started"), -row.count("correct")))
        for label, labels in [
            (lambda row: row[key].removeprefix("'"), lambda s: {printable(s.submission)}),
            (lambda row: _plain(row[key]), lambda s: _spellings(printable(s.submission))),
            (lambda row: _plain(row[number]), lambda s: {_plain(s.id)}),
            (lambda row: "" if row[out_of] else _plain(row[key]), _file_names),
        ]:
            owners: dict[str, list[str]] = {}
            for student in (s for s in students if free and s.submission not in found):
                for name in labels(student) - {""}:
                    owners.setdefault(name, []).append(student.submission)
            for row in free:
                owner = owners.get(label(row), [])
                if len(owner) == 1 and found.setdefault(owner[0], row) is not row:
                    row[review] = row[review] or f"An earlier row, for a file of {owner[0]}."
            taken = set(map(id, found.values()))
            free = [row for row in free if id(row) not in taken]
        return found

    def _fill(self, row: list[str], student: Student, result: Result) -> None:
        last, review = self.record.get(student.submission, {}), result.review
        record = self.record[student.submission] = {}

        def put(column: str, value: str) -> str:
            cell = row[self.place[column]]
            ours = _spellings(last.get(column, value))
            if column not in last:  # With no record, only a lack of a mark is surely not hers.
                ours |= {"not started", NOT_CHECKED}
            if _plain(cell) in {"", *ours}:
                row[self.place[column]], record[column] = str(inert(value)), value
                return value
            record[column] = ""  # Whatever she leaves in the cell will differ from this.
            if _plain(cell) not in _spellings(value) and column in (*result.marks, "points"):
                review.append(f"{column}: kept {cell!r}, where the check gives {value!r}.")
            return _plain(cell)

        row[self.place["submission"]] = str(inert(printable(student.submission)))
        marks = {name: put(name, mark) for name, mark in result.marks.items()}
        judged = [marks[name] for name in self.lesson.milestones if marks[name] != NOT_CHECKED]
        put("student", printable(student.name))
        put("id", student.id)
        put("late", "yes" if student.late else "")
        put("points", str(judged.count("correct")))
        put("out_of", str(len(judged)))
        # The reasons are ours, and whatever else is in that cell is hers.
        remark = row[self.place["review"]].removeprefix("'")
        for reason in [*last.get("review", "").split("\n"), *review]:
            remark = remark.replace(reason, "").replace(_in_a_code_page(reason), "")
        row[self.place["review"]] = str(inert(" ".join([remark.strip(), *review]).strip()))
        record["review"] = "\n".join(review)


def write_feedback(folder: Path, results: Sequence[Result]) -> list[Path]:
    """Write a file for each student. Return those that had to go beside one that she has edited."""
    beside = []
    for name, result in zip(feedback_names(r.submission for r in results), results, strict=True):
        path, seal = folder / name, _seal(result.feedback)
        while path.exists():
            text = path.read_bytes().decode(errors="replace")
            body = text.rpartition("\nChecked by ")[0]
            if text in (result.feedback, body + _seal(body)) or seal.strip() in text:
                break
            path = path.with_suffix(".new.txt")
        if not path.exists() or seal.strip() not in text:
            write_file(path, (result.feedback + seal).encode())
        beside += [path] * (path.name != name)
    return beside


def feedback_names(submissions: Iterable[str]) -> list[str]:
    """A file name for each submission, different even where capitals make no difference.

    >>> feedback_names(["one/poker.py", "One_poker.py", "./poker --fast"])
    ['one_poker.py.txt', 'One_poker.py_.txt', 'poker_--fast.txt']
    """
    names: dict[str, str] = {}
    for submission in submissions:
        name = "".join(c if c.isalnum() or c in ".-" else "_" for c in submission[-100:])
        name = name.encode()[-200:].decode(errors="ignore").lstrip("._")
        while not name or name.casefold() in names:
            name += "_"
        names[name.casefold()] = f"{name}.txt"
    return list(names.values())


def printable(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def _seal(feedback: str) -> str:
    """A last line, which shows later whether the text above it has been edited."""
    return f"\nChecked by Chance Workbook, {hashlib.sha256(feedback.encode()).hexdigest()[:8]}\n"


def _record_of(path: Path) -> Path:
    return path.resolve().with_name(f".{path.resolve().name}.json")


def _plain(cell: str) -> str:
    """A cell without what a spreadsheet may change.

    >>> _plain("'007"), _plain("6,00"), _plain(" Out_of")
    ('7', '6', 'out of')
    """
    words = unicodedata.normalize("NFKC", cell).replace("_", " ").split()
    text = " ".join(words).removeprefix("'").casefold()
    with suppress(ValueError):
        return f"{float(text.replace(',', '.')):.15g}"
    return text


def _in_a_code_page(text: str) -> str:
    """Text as Excel's plain CSV saves it in western Europe and the Americas."""
    return text.encode("cp1252", "replace").decode("cp1252")


def _spellings(text: str) -> set[str]:
    return {_plain(text), _plain(_in_a_code_page(text))}


def _file_names(student: Student) -> set[str]:
    """Every name that a row for just one of her files could have: the end of that file's path."""
    files = [file for part, _ in student.parts for file in (part, *part.glob("**/*.*py*"))]
    ends = ("/".join(file.parts[n:]) for file in files for n in range(1, len(file.parts)))
    return {spelling for end in ends for spelling in _spellings(end)}
