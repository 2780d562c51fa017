"""The process in which one submission is judged. It logs each step for its supervisor."""

import __future__

import ast
import json
import os
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from time import monotonic
from types import FunctionType, ModuleType
from typing import Any
from unittest.mock import Mock

from helpers.kit.checking.console import Console, kept_figures
from helpers.kit.checking.messages import described
from helpers.kit.checking.time_limits import ALLOWANCE, MOST_LINES, Allowance, Stopped, Watch
from helpers.kit.checking.verdict import Verdict
from helpers.kit.inputs import InputError
from helpers.kit.marking.imports import HERS, borrowed, import_from, origin
from helpers.kit.marking.needs import Needs
from helpers.kit.marking.program import mark_program
from helpers.kit.marking.results import NOT_HER_FAULT, Result, exercises_of
from helpers.kit.marking.scripts import Script, look_alikes, scripts_in
from helpers.kit.marking.source import Statement, Unreadable

LOST = Verdict("wrong", "")
"""On a function that would have come from a statement that could not run here."""


class Log:
    """Lines of JSON, each written at once, since this process may end at any moment.

    It takes over the standard output, and what the student prints there is thrown away.
    """

    def __init__(self) -> None:
        self.file, self.last = os.fdopen(os.dup(1), "w", encoding="ascii"), monotonic()
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)

    def write(self, **entry: object) -> None:
        """Add an entry."""
        print(json.dumps(entry), file=self.file, flush=True)
        self.last = monotonic()

    def verdict(self, name: str, verdict: Verdict, doubt: str | None = None) -> None:
        """Add a verdict, with any reason not to hold a wrong one against her."""
        self.write(name=name, verdict=[verdict.status, verdict.message, verdict.cause], doubt=doubt)

    def findings(self, result: Result) -> None:
        """Add all that a result holds."""
        for name, verdict in result.verdicts.items():
            self.verdict(name, verdict)
        self.write(unchecked=result.unchecked, notes=result.notes, flags=result.flags)

    def beat(self) -> None:
        """Show, about once a second, that the student's code is still being watched."""
        if monotonic() > self.last + 1:
            self.write()


def work(topic: str, oldest_first: list[str], skip: Collection[str], log: Log) -> None:
    """Check each function in the current folder. Some steps may be skipped."""
    lesson, folder = exercises_of(topic), Path.cwd()
    result = Result("", lesson)
    log.write(step="")
    try:
        scripts = scripts_in(folder, topic, oldest_first, result)
    except InputError as error:
        return log.findings(result.give_up(str(error)))
    log.findings(result)
    chosen = [script for script in scripts if script.written or script is scripts[0]]
    import_from([*(script.path.parent for script in chosen), folder])
    found, settled = set[str](), set[str]()
    for script in chosen:
        if script is not chosen[0] and script.written.keys() <= settled:
            continue
        wanted = [name for name in lesson.by_name if name not in settled]
        for name, (function, doubt) in load(script, wanted, skip, log).items():
            found.add(name)
            if name in skip:
                settled.add(name)
                continue
            log.write(step=name)
            ALLOWANCE.set(Allowance(on_glance=log.beat))
            try:
                is_judged = isinstance(function, Verdict)
                verdict = function if is_judged else lesson.by_name[name].verdict_on(function)
            except Exception as error:
                verdict = Verdict("wrong", "")
                doubt = f"The check itself failed: {described(error, None)}"
            log.verdict(name, verdict, doubt)
            if verdict.status != "not started" and function is not LOST:
                settled.add(name)
            # An exercise may build on the lesson's helpers, though not on the answers.
            used = [m for m in borrowed(function) if name in lesson.milestones or "exercise" in m]
            if verdict and used:
                log.write(flags=[f"{name} uses the workbook's own {min(used)}."])
    result.unchecked = look_alikes(scripts, [n for n in lesson.by_name if n not in settled])
    if not found:
        result.give_up("It has no function with a name that the assignment asks for.")
    return log.findings(result)


def load(
    script: Script, wanted: Collection[str], skip: Collection[str], log: Log
) -> dict[str, tuple[Any, str | None]]:
    """The last function of each wanted name, or a verdict, and what it needs that did not run."""
    os.chdir(script.path.parent)
    sys.argv[:] = [str(script.path)]
    module = sys.modules[f"{HERS}_script"] = ModuleType(f"{HERS}_script")
    home = vars(module)
    home.update(__file__=str(script.path), __package__=HERS, get_ipython=Mock(), display=print)
    needs = Needs([part for part in script.code if isinstance(part, Statement)], wanted)
    to_run = set(needs.to_run())
    found: dict[str, Any] = {}
    left_out: dict[Statement, str] = {}
    for part in script.code:
        if isinstance(part, Unreadable):
            if part.name and part.name in wanted:
                cause = "Python cannot read this function. Look at that line and the one before."
                found[part.name] = Verdict("wrong", part.problem, cause=cause)
            else:
                log.write(notes=[part.problem])
        elif part.place in skip:
            left_out[part] = f"The code at {part.place} ended Python, so it was left out."
        elif part in to_run:
            log.write(step=part.place)
            before = {name: home.get(name) for name in wanted}
            if problem := _run(part, home, needs.is_the_program(part), log.beat):
                log.write(notes=[note := f"The code at {part.place} {problem}"])
                if NOT_HER_FAULT.search(problem) or not problem.startswith("raised"):
                    left_out[part] = note
                if isinstance(part.tree, ast.FunctionDef) and part.tree.name in wanted:
                    found[part.tree.name] = Verdict("wrong", f"Its def line {problem}")
            for name in (
                n for n in wanted if home.get(n) is not before[n] and callable(home.get(n))
            ):
                if not origin(home[name]).startswith("helpers."):
                    found[name] = home[name]
                elif name not in found:
                    log.write(flags=[f"{name} is imported from the workbook's own answers."])

    def doubt(name: str) -> str | None:
        needed = needs.to_run([name]) if left_out else []
        return next((left_out[part] for part in needed if part in left_out), None)

    lost = [name for name in wanted if any({name, "*"} & needs.effects[part] for part in left_out)]
    found = dict.fromkeys(lost, LOST) | found
    return {name: (function, doubt(name)) for name, function in found.items()}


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


def _uncompiled() -> list[str]:
    """The imported files that Python had to compile, and could not keep compiled."""
    specs = [vars(m).get("__spec__") for m in list(sys.modules.values()) if type(m) is ModuleType]
    return [
        s.origin for s in specs if s and s.has_location and s.cached and not Path(s.cached).exists()
    ]


if __name__ == "__main__":
    job, log = json.loads(sys.argv[1]), Log()
    try:
        if job["command"]:
            log.findings(mark_program(exercises_of(job["topic"]), job["command"], job["rules"]))
        else:
            work(job["topic"], job["oldest_first"], job["skip"], log)
        log.write(step=None, uncompiled=_uncompiled())
    except Exception as error:
        log.write(step="", failure=f"raised {described(error, None)}")
    os._exit(0)  # A thread that the student started would keep an ordinary exit waiting.
