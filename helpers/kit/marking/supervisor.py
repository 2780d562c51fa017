"""Marking one student in a worker, which is started again past any step that ends it."""

import json
import os
import py_compile
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event
from typing import Any

from helpers.kit.checking.verdict import Verdict
from helpers.kit.inputs import InputError
from helpers.kit.marking.confinement import Confinement
from helpers.kit.marking.folders import files_in
from helpers.kit.marking.processes import Family
from helpers.kit.marking.program import steps_of
from helpers.kit.marking.results import Result, exercises_of
from helpers.kit.marking.students import Student

SILENT_SECONDS = 10
"""The processor time that a worker may use without a word. A loop in C cannot be watched."""
MOST_RESTARTS = 20


@dataclass
class Supervisor:
    """Marks students' Python, or with a command, their programs in any language."""

    topic: str
    confinement: Confinement
    command: str | None = None
    cancelled: Event = field(default_factory=Event)

    def mark(self, student: Student) -> Result:
        """Check every milestone and exercise. Whatever she handed in, there is a result."""
        result = Result(student.submission, exercises_of(self.topic))
        fatal: list[str] = []
        while len(fatal) < MOST_RESTARTS:
            try:
                done = [name for name, v in result.verdicts.items() if v.status != "not started"]
                log, ending = self._run_worker(student, [*done, *fatal])
            except (InputError, OSError) as error:
                return result.give_up(str(error))
            step = self._read(log, result)
            if step is None:
                return result
            if step in ("", *fatal):
                return result.give_up(f"The marking could not go on: Python {ending}.")
            fatal.append(step)
            if step in result.lesson.by_name:
                result.record(step, Verdict("wrong", f"While {step} ran, Python {ending}."))
            else:
                result.notes.append(f"At {step}, Python {ending}.")
        return result.give_up(f"Python had to be started again {MOST_RESTARTS} times.")

    def _read(self, log: bytes, result: Result) -> str | None:
        """Add a log to a result, and return its last step, which is None if all were done."""
        step = ""
        for line in log.splitlines():
            with suppress(Exception):  # Her code shares the process that wrote this line.
                entry = json.loads(line)
                step = entry.get("step", step)
                if "verdict" in entry:
                    status, message, cause = entry["verdict"]
                    result.record(
                        entry["name"], Verdict(status, message, cause=cause), entry["doubt"]
                    )
                if "failure" in entry:
                    result.give_up(f"The marking itself failed: it {entry['failure']}")
                result.unchecked |= entry.get("unchecked", {})
                result.notes += entry.get("notes", [])
                result.flags = list(dict.fromkeys(result.flags + entry.get("flags", [])))
                # A worker may not write among the libraries, so each would compile them again.
                for path in (Path(name).resolve() for name in entry.get("uncompiled", [])):
                    installed = any(map(path.is_relative_to, self.confinement.libraries))
                    if installed and os.access(path.parent, os.W_OK):
                        py_compile.compile(str(path), quiet=2)
        return step

    def _run_worker(self, student: Student, skip: list[str]) -> tuple[bytes, str]:
        """What a worker wrote in its log, and how it ended."""

        def progress() -> int:
            if self.cancelled.is_set():
                raise InputError("The marking was interrupted.")
            return os.fstat(log.fileno()).st_size

        with TemporaryFile() as log, TemporaryDirectory(ignore_cleanup_errors=True) as made:
            progress()
            desk = Path(made).resolve()
            folder, also = self._set_out(student, desk)
            rules = self.confinement.rules([desk, *also], [desk / "work", desk / "home"])
            job: dict[str, Any] = {"topic": self.topic, "command": self.command, "skip": skip}
            job["oldest_first"] = [name for _, name in student.parts]
            if self.command:  # The program is confined, and its judge is out of its reach.
                job["rules"], rules = rules, None
            worker = [sys.executable, "-P", "-m", "helpers.kit.marking.worker", json.dumps(job)]
            streams = {"stdin": DEVNULL, "stdout": log, "stderr": DEVNULL}
            family = Family(
                worker, rules, cwd=folder, env=self.confinement.furnish(desk), **streams
            )
            try:
                while self.command and not family.has_ended():  # That judge has limits of its own.
                    progress()
                ending = family.wait(SILENT_SECONDS, progress)
            finally:
                family.end()
            log.seek(0)
            return log.read(), ending

    def _set_out(self, student: Student, desk: Path) -> tuple[Path, list[Path]]:
        """Copy her work to a desk. Return the folder to start in, and what else may be read."""
        words = [word for step in steps_of(self.command or "") for word in step]
        if not student.parts:  # A command alone runs where it was typed.
            named = [Path(shutil.which(word) or word).resolve() for word in words]
            return Path.cwd(), [Path.cwd(), *filter(os.path.exists, named)]
        folder = desk / "work"
        student.rebuild(folder)
        patterns = [Path(word).name for word in words if Path(word).name]
        meant = (file.parent for file in files_in(folder) if any(map(file.match, patterns)))
        return next(meant, folder), []
