"""The marks file and the feedback files, brought up to date without losing the teacher's work.

A hidden file beside the marks has what was written last time. A cell that differs from that is
hers, and stays. Her file keeps its order of rows and columns, and its separator.
"""

import csv
import hashlib
import io
import json
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from helpers.kit.checking.exercise import Exercises
from helpers.kit.files import inert, write_file
from helpers.kit.inputs import InputError, decoded
from helpers.kit.marking.results import NOT_CHECKED, Result, printable
from helpers.kit.marking.students import Student

ADDED = ("student", "id", "late", "points", "out_of", "review")
_HERS = ""
"""Stands in the record for a cell that she has changed. Anything in that cell differs from it."""


class Marks:
    """A marks file as it stands: any lines above its heading, its columns, and its rows."""

    def __init__(self, path: Path, lesson: Exercises) -> None:
        self.lesson, self.separator = lesson, ","
        self.above: list[list[str]] = []
        self.columns: list[str] = []
        self.rows: list[list[str]] = []
        self.record: dict[str, dict[str, str]] = {}
        try:
            content = path.read_bytes() if path.exists() else b""
        except OSError as error:
            raise InputError(f"Could not read {path}: {error.strerror}.") from None
        if content and (text := decoded(content, path.name)).strip():
            self._parse(text, path.name)
            with suppress(OSError, ValueError):
                self.record = json.loads(_record_of(path).read_bytes())
        known = [_plain(column) for column in self.columns]
        self.columns += [c for c in ("submission", *lesson.by_name, *ADDED) if c not in known]
        self.place = {_plain(column): n for n, column in reversed([*enumerate(self.columns)])}
        for row in self.rows:
            row += [""] * (len(self.columns) - len(row))

    def _parse(self, text: str, name: str) -> None:
        for self.separator in ",;\t|":
            with suppress(csv.Error):
                grid = list(csv.reader(io.StringIO(text, newline=""), delimiter=self.separator))
                for n, row in enumerate(grid):
                    names = set(map(_plain, row))
                    if "submission" in names and names & self.lesson.milestones.keys():
                        self.above, self.rows = grid[:n], grid[n + 1 :]
                        self.columns = row + [""] * (max(map(len, grid[n:])) - len(row))
                        return
        raise InputError(
            f"{name} is not a marks file for this lesson, since it lacks the columns submission "
            f"and {next(iter(self.lesson.milestones))}. It is unchanged. Give --csv another name."
        )

    def update(self, marked: Sequence[tuple[Student, Result]]) -> None:
        """Give each student her old row, or a new one at the end."""
        rows = self._rows_of([student for student, _ in marked])
        for student, result in marked:
            if student.submission not in rows:
                self.rows.append(rows.setdefault(student.submission, [""] * len(self.columns)))
            self._fill(rows[student.submission], student, result)

    def _rows_of(self, students: Sequence[Student]) -> dict[str, list[str]]:
        """Match rows by name, then as a spreadsheet spells it, by id, and by a file of hers."""
        key, number, review = (self.place[name] for name in ("submission", "id", "review"))
        found: dict[str, list[str]] = {}
        # Of several rows for one student's files, the one with the most marks becomes hers.
        free = sorted(self.rows, key=lambda row: (row.count("not started"), -row.count("correct")))
        for label, labels in [
            (lambda row: row[key].removeprefix("'"), lambda s: {printable(s.submission)}),
            (lambda row: _plain(row[key]), lambda s: _spellings(printable(s.submission))),
            (lambda row: _plain(row[number]), lambda s: {_plain(s.id)}),
            (lambda row: _plain(row[key]), _file_names),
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
            record[column] = _HERS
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

    def save(self, path: Path) -> Path:
        """Write the marks, and the record of which cells are not hers."""
        out = io.StringIO()
        lines = [*self.above, self.columns, *self.rows]
        csv.writer(out, delimiter=self.separator, lineterminator="\n").writerows(lines)
        text = out.getvalue()
        write_file(path, text.encode("utf-8" if text.isascii() else "utf-8-sig"))
        with suppress(OSError):  # Without the record, every mark that differs is kept and flagged.
            shutil.copymode(path, write_file(_record_of(path), json.dumps(self.record).encode()))
        return path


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


def _seal(feedback: str) -> str:
    """A last line, which shows later whether the text above it has been edited."""
    return f"\nChecked by Chance Workbook, {hashlib.sha256(feedback.encode()).hexdigest()[:8]}\n"


def _record_of(path: Path) -> Path:
    return path.resolve().with_name(f".{path.resolve().name}.json")


def _plain(cell: str) -> str:
    """A cell without what a spreadsheet may change.

    >>> _plain("'007"), _plain("6,00"), _plain(" Correct")
    ('7', '6', 'correct')
    """
    text = " ".join(cell.split()).removeprefix("'").casefold()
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
