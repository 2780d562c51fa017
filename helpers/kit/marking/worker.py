"""The process in which one submission runs. It tells its supervisor of each step, in a log file."""

import __future__

import ast
import json
import os
import shutil
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from time import monotonic
from types import FunctionType, ModuleType
from typing import Any
from unittest.mock import Mock

from helpers.kit.checking.calls import Function, home_of
from helpers.kit.checking.console import Console, kept_figures
from helpers.kit.checking.messages import described
from helpers.kit.checking.time_limits import ALLOWANCE, MOST_LINES, Allowance, Stopped, Watch
from helpers.kit.checking.verdict import Verdict
from helpers.kit.inputs import InputError
from helpers.kit.marking.needs import Needs
from helpers.kit.marking.results import exercises_of
from helpers.kit.marking.source import Statement, Unreadable, read_submission


class Log:
    """Lines of JSON, each written at once, since this process may end at any moment."""

    def __init__(self, path: str) -> None:
        self.file = Path(path).open("a", encoding="ascii")  # noqa: SIM115
        self.last = monotonic()

    def write(self, **entry: object) -> None:
        """Add an entry."""
        print(json.dumps(entry), file=self.file, flush=True)
        self.last = monotonic()

    def beat(self) -> None:
        """Show, about once a second, that the student's code is still being watched."""
        if monotonic() > self.last + 1:
            self.write()


def work(topic: str, path: Path, log: Log, skip: Collection[str]) -> None:
    """Run what the submission's functions need, then check each. Some steps may be skipped."""
    lesson = exercises_of(topic)
    log.write(step="reading the file")
    try:
        found = load(path, lesson.by_name, log, skip)
    except InputError as error:
        log.write(note=str(error))
        return
    ALLOWANCE.set(Allowance(on_glance=log.beat))
    for name, function in found.items():
        if name not in skip:
            log.write(step=name)
            verdict = function if isinstance(function, Verdict) else lesson.check(function, name)
            log.write(
                name=name, status=verdict.status, message=verdict.message, cause=verdict.cause
            )


def load(
    path: Path, wanted: Collection[str], log: Log, skip: Collection[str]
) -> dict[str, Function | Verdict]:
    """The last function of each wanted name, or the verdict on one that cannot be called."""
    code = read_submission(path)
    statements = [part for part in code if isinstance(part, Statement)]
    _bring_files(path.parent, statements)
    sys.path.append(str(path.parent))
    sys.dont_write_bytecode = True  # A module beside the file must leave no __pycache__ there.
    sys.argv[:] = [str(path)]
    module = sys.modules["submission"] = ModuleType("submission")
    home = vars(module)
    home.update(__file__=str(path), get_ipython=Mock(), display=print)
    needs = Needs(statements, wanted)
    to_run = set(needs.to_run())
    found: dict[str, Function | Verdict] = {}
    for part in code:
        if isinstance(part, Unreadable):
            if part.name and part.name in wanted:
                cause = "Python cannot read this function. Look at that line and the one before."
                found[part.name] = Verdict("wrong", part.problem, cause=cause)
            else:
                log.write(note=part.problem)
        elif part in to_run and part.place not in skip:
            log.write(step=part.place)
            before = {name: home.get(name) for name in wanted}
            if problem := _run(part, home, needs.is_the_program(part), log.beat):
                log.write(note=f"The code at {part.place} {problem}")
                if isinstance(part.tree, ast.FunctionDef) and part.tree.name in wanted:
                    found[part.tree.name] = Verdict("wrong", f"Its def line {problem}")
            new = (name for name in wanted if home.get(name) is not before[name])
            found |= {name: home[name] for name in new if _is_her_own(home.get(name))}
    return found


def _is_her_own(value: Any) -> bool:
    """Whether a value is a function, and not one imported from the workbook."""
    names = (home_of(value) or {}) if callable(value) else None
    return names is not None and not names.get("__name__", "").startswith("helpers.")


def _run(
    statement: Statement, home: dict[str, Any], is_the_program: bool, beat: Callable[[], None]
) -> str | None:
    """Run a statement, and say what went wrong. A whole program need not get to its end."""
    flags = __future__.annotations.compiler_flag
    code = compile(ast.Module([statement.tree], []), home["__file__"], "exec", flags)
    ALLOWANCE.set(Allowance(on_glance=beat))
    watch = Watch(home, MOST_LINES // 10 if is_the_program else 50 * MOST_LINES)

    def typist(printed: str) -> str:
        raise Stopped("waited for someone to type, so it was left out.")

    try:
        with kept_figures(), Console(watch, typist).installed():
            watch.run(FunctionType(code, home))
    except Stopped as stopped:
        return None if is_the_program else str(stopped)
    except SystemExit:
        pass
    except Exception as error:
        return f"raised {described(error, home)}."
    return None


def _bring_files(folder: Path, statements: list[Statement]) -> None:
    """Copy here the files that the code names, so that it can read them but not spoil them."""
    for node in (node for statement in statements for node in ast.walk(statement.tree)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            name = Path(node.value)
            with suppress(OSError, ValueError):
                if not name.anchor and ".." not in name.parts and (folder / name).is_file():
                    name.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(folder / name, name)


if __name__ == "__main__":
    topic, submission, log_path, *skipped = sys.argv[1:]
    log = Log(log_path)
    work(topic, Path(submission), log, skipped)
    log.write(step=None)
    os._exit(0)  # A thread that the student started would keep an ordinary exit waiting.
