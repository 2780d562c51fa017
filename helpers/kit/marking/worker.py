"""Each submission is judged in a process of its own, the worker, which a supervisor watches.

The worker logs each step that it begins, and at last its result. If a step ends the worker, another
is started, and is told to leave that step out.
"""

import __future__

import ast
import json
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event
from time import monotonic
from types import FunctionType, ModuleType
from typing import Any, NoReturn
from unittest.mock import Mock

from helpers.kit.checking.calls import Function, Raised, perform
from helpers.kit.checking.exercise import Exercises
from helpers.kit.checking.messages import described
from helpers.kit.checking.time_limits import ALLOWANCE, MOST_LINES, Allowance
from helpers.kit.checking.verdict import Mistake, NotStarted, Verdict
from helpers.kit.inputs import InputError
from helpers.kit.marking.confinement import Confinement, Family
from helpers.kit.marking.marks import NOT_HER_FAULT, Result
from helpers.kit.marking.needs import HERS, Needs, borrowed, import_from, origin
from helpers.kit.marking.program import mark_program, steps_of
from helpers.kit.marking.sources import Source, Statement, look_alikes, sources_in
from helpers.kit.marking.students import Student, files_in
from helpers.kit.resources import NOTEBOOKS, TOPICS

SILENT_SECONDS = 10  # Of processor time without a word, since a loop in C cannot be watched.
MOST_RESTARTS = 20
_START = f"import json, sys, {__name__} as w; w.Examiner(*json.loads(sys.argv[1])).serve()"


def exercises_of(topic: str) -> Exercises:
    """A lesson's milestones and exercises."""
    lesson: Exercises = import_module(f"helpers.{topic}.exercises").EXERCISES
    return lesson


@cache
def _shown_in_the_lesson(topic: str) -> dict[str, int]:
    """The digests of the milestones that the lesson's own notebook writes out."""
    (path,) = NOTEBOOKS.glob(f"{TOPICS.index(topic) + 1:02}_*.ipynb")
    return Source(path).written(exercises_of(topic).milestones)


@dataclass
class Supervisor:
    """Marks students' Python, or with a command, their programs in any language."""

    topic: str
    confinement: Confinement
    command: str | None = None
    cancelled: Event = field(default_factory=Event)

    def mark(self, student: Student) -> Result:
        """Check every milestone and exercise. Whatever she handed in, there is a result."""
        result, fatal = Result(student.submission, exercises_of(self.topic)), dict[str, str]()
        while len(fatal) < MOST_RESTARTS:
            try:
                log, ending = self._run_worker(student, fatal)
            except (InputError, OSError) as error:
                return result.give_up(str(error))
            step = ""
            with suppress(Exception):  # Her code shares the process that wrote the log.
                if not isinstance(last := json.loads(log.splitlines()[-1]), str):
                    verdicts = {name: Verdict(*pair) for name, pair in last.pop("verdicts").items()}
                    found = Result(student.submission, result.lesson, verdicts, **last)
                    _ = found.feedback, found.review  # A garbled one must fail here, and alone.
                    return found
                step = last
            if step in ("", *fatal):
                return result.give_up(f"The marking could not go on: Python {ending}.")
            fatal[step] = ending
        return result.give_up(f"Python had to be started again {MOST_RESTARTS} times.")

    def _run_worker(self, student: Student, fatal: dict[str, str]) -> tuple[bytes, str]:
        """What a worker wrote in its log, and how it ended."""

        def progress() -> int:
            if self.cancelled.is_set():
                raise InputError("The marking was interrupted.")
            return os.fstat(log.fileno()).st_size

        with TemporaryFile() as log, TemporaryDirectory(ignore_cleanup_errors=True) as made:
            progress()
            desk = Path(made).resolve()
            folder, also = self._set_out(student, desk)
            rights = self.confinement.rights([desk, *also], [desk / "work", desk / "home"])
            names, shown = [name for _, name in student.parts], _shown_in_the_lesson(self.topic)
            job: list[Any] = [self.topic, names, shown, fatal, None]
            if self.command:  # The program is confined, and its judge is out of its reach.
                job[-1], rights = [self.command, rights], None
            worker = [sys.executable, "-P", "-c", _START, json.dumps(job)]
            options = {"stdin": DEVNULL, "stdout": log, "stderr": DEVNULL, "cwd": folder}
            family = Family(worker, rights, env=self.confinement.furnish(desk), **options)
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
        student.rebuild(folder := desk / "work")
        patterns = [Path(word).name for word in words if Path(word).name]
        meant = (file.parent for file in files_in(folder) if any(map(file.match, patterns)))
        return next(meant, folder), []


class Examiner:
    """What a worker does in its folder. fatal says how each step ended an earlier worker.

    program is a command and its rights, if the work is not to be read as Python. The log takes over
    the standard output, and what the student prints there is thrown away.
    """

    def __init__(
        self,
        topic: str,
        oldest_first: list[str],
        shown: dict[str, int],
        fatal: dict[str, str],
        program: list[Any] | None,
    ) -> None:
        self.topic, self.oldest_first, self.shown = topic, oldest_first, shown
        self.fatal, self.program = fatal, program
        self.log = os.fdopen(os.dup(1), "w", encoding="ascii")
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        self.result = Result("", exercises_of(topic))
        self.left = list(self.result.lesson.by_name)  # The names that still lack an answer.

    def serve(self) -> NoReturn:
        """Log the result, and end the process, whatever threads the student has started."""
        result = self.result
        try:
            self._write("")
            result = mark_program(result.lesson, *self.program) if self.program else self._mark()
        except InputError as error:
            result.give_up(str(error))
        except Exception as error:
            result.give_up(f"The marking itself failed: it raised {described(error, None)}")
        found = {name: getattr(result, name) for name in ("unchecked", "notes", "flags")}
        found["verdicts"] = {name: (v.status, v.message) for name, v in result.verdicts.items()}
        self._write(found)
        os._exit(0)

    def _write(self, entry: object) -> None:
        print(json.dumps(entry), file=self.log, flush=True)
        self.written_at = monotonic()

    def _begin(self, step: str) -> None:
        """Log a step, and again each second, to show that her code is still being watched."""

        def beat() -> None:
            if monotonic() > self.written_at + 1:
                self._write(step)

        self._write(step)
        ALLOWANCE.set(Allowance(on_glance=beat))

    def _mark(self) -> Result:
        result, folder = self.result, Path.cwd()
        sources = sources_in(folder, self.topic, self.oldest_first, result)
        chosen = [source for source in sources if source is sources[0] or source.written(self.left)]
        import_from([*(source.path.parent for source in chosen), folder])
        for source in chosen:
            if source is chosen[0] or source.written(self.left):
                self._check(source)
        result.unchecked |= look_alikes(sources, self.left)
        if not result.verdicts:
            result.give_up("It has no function with a name that the assignment asks for.")
        return result

    def _check(self, source: Source) -> None:
        """Judge each function that a file has. What could not run here excuses a wrong one."""
        needs = Needs(source.statements, self.left)
        if copied := sorted(dict(source.written(self.left).items() & self.shown.items())):
            self.result.flags.append(f"{', '.join(copied)}: the lesson's own code, word for word.")
        functions, failures = self._load(source, needs)
        self.result.notes += [*source.unreadable, *map(str, failures.values())]
        excuses = {
            statement: str(failure)
            for statement, failure in failures.items()
            if not isinstance(failure, Raised | NotStarted) or NOT_HER_FAULT.search(str(failure))
        }
        for name in [*self.left]:
            needed = needs.to_run([name]) if excuses else []
            doubt = next((excuses[s] for s in needed if s in excuses), None)
            if name in functions:
                self._judge(name, functions[name], doubt)
            elif any({name, "*"} & needs.effects[statement] for statement in excuses):
                self.result.record(name, Verdict("wrong", ""), doubt)
            elif lost := [str(why) for s, why in failures.items() if name in needs.effects[s]]:
                self.result.record(name, Verdict("wrong", lost[-1]))

    def _judge(self, name: str, function: Function, doubt: str | None) -> None:
        lesson = self.result.lesson
        if name in self.fatal:
            verdict = Verdict("wrong", f"While {name} ran, Python {self.fatal[name]}.")
        else:
            self._begin(name)
            try:
                verdict = lesson.by_name[name].verdict_on(function)
            except Exception as error:
                verdict = Verdict("wrong", "")
                doubt = f"The check itself failed: {described(error, None)}"
        self.result.record(name, verdict, doubt)
        if verdict.status != "not started":
            self.left.remove(name)
        # An exercise may build on the lesson's helpers, though not on the answers.
        used = [m for m in borrowed(function) if name in lesson.milestones or "exercise" in m]
        if verdict and used:
            self.result.flags.append(f"{name} uses the workbook's own {min(used)}.")

    def _load(self, source: Source, needs: Needs) -> tuple[dict[str, Any], dict[Statement, Any]]:
        """The last function of each name that is left, and the Mistake of each failed statement."""
        os.chdir(source.path.parent)
        sys.argv[:] = [str(source.path)]
        module = sys.modules[f"{HERS}_script"] = ModuleType(f"{HERS}_script")
        home, functions, failures = vars(module), dict[str, Any](), dict[Statement, Mistake]()
        home.update(__file__=str(source.path), __package__=HERS, __Mistake__=Mistake)
        home.update(get_ipython=Mock(), display=print)
        for statement in needs.to_run():
            if failure := self._run(statement, home, needs.is_the_program(statement)):
                failures[statement] = failure
            for name in (name for name in self.left if callable(home.get(name))):
                if not origin(home[name]).startswith("helpers."):
                    functions[name] = home[name]
                elif name not in functions:
                    self.result.flags.append(f"{name} is imported from the workbook's own answers.")
        return functions, failures

    def _run(self, statement: Statement, home: dict[str, Any], is_program: bool) -> Mistake | None:
        """Run a statement, and say what went wrong. A whole program need not get to its end."""
        if (place := statement.place) in self.fatal:
            return Mistake(f"At {place}, Python {self.fatal[place]}.")
        self._begin(place)
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([statement.tree], []), home["__file__"], "exec", flags)
        most_lines = MOST_LINES // 10 if is_program else 50 * MOST_LINES
        try:
            perform(FunctionType(code, home), most_lines=most_lines)
        except Mistake as mistake:
            mistake.args = (str(mistake).replace("<module>()", f"The code at {place}", 1),)
            return mistake if isinstance(mistake, Raised) or not is_program else None
        return None
