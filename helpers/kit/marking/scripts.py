"""Finding the marked functions in a student's folder, which may hold several programs."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from helpers.kit.inputs import InputError
from helpers.kit.marking.folders import files_in
from helpers.kit.marking.results import Result
from helpers.kit.marking.source import SUFFIXES, Statement, Unreadable, read_submission

_BESIDE_THE_WORK = re.compile(r"test.*|.*_test\.py|\d\d_.*\.ipynb")
"""Her tests, and her copy of the lesson."""


@dataclass(frozen=True, eq=False)
class Script:
    """A script or a notebook, its code, and the text of each marked function that is written."""

    path: Path
    code: list[Statement | Unreadable]
    written: dict[str, str]


def scripts_in(
    folder: Path, topic: str, oldest_first: Sequence[str], result: Result
) -> list[Script]:
    """The scripts in a folder, the one to prefer first. What is doubtful goes in the result."""
    files = list(files_in(folder))
    paths = [path for path in files if path.suffix.lower() in SUFFIXES]
    if not paths:
        names = ", ".join(path.name for path in files[:5]) or "nothing"
        advice = "Another language needs --run."
        raise InputError(f"No .py or .ipynb file was handed in, but {names}. {advice}")
    scripts = []
    for path in paths:
        try:
            code = read_submission(
                path, f"{path.relative_to(folder).as_posix()}, " * (len(paths) > 1)
            )
        except InputError as error:
            if len(paths) == 1:
                raise
            result.flags.append(str(error))
            continue
        written = {name: text for name, text in map(_definition, code) if text}
        wanted = written.keys() & result.lesson.by_name
        scripts.append(Script(path, code, {name: written[name] for name in sorted(wanted)}))

    # A module that her program imports serves that program, even with functions of the same name.
    work = [script for script in scripts if not _BESIDE_THE_WORK.fullmatch(script.path.name)]
    imported = {name for script in work for name in _imports(script) - {script.path.stem}}
    rivals = {script.path for script in work if script.path.stem not in imported}

    def merit(script: Script) -> tuple[int, ...]:
        path, top = script.path, Path(script.path.relative_to(folder).parts[0]).stem
        age = max((n for n, name in enumerate(oldest_first) if Path(name).stem == top), default=0)
        done, named = len(script.written), path.stem.lower() == topic
        return script in work, done > 0, path in rivals, age, named, done

    scripts.sort(key=merit, reverse=True)
    first: dict[str, Script] = {}
    for script in scripts:
        for name, text in script.written.items():
            best = first.setdefault(name, script)
            if best.written[name] != text and script.path in rivals:
                one, other = (s.path.relative_to(folder).as_posix() for s in (best, script))
                result.flags.append(f"{one} was marked, but {other} has other answers.")
    return scripts


def look_alikes(scripts: Sequence[Script], names: Sequence[str]) -> dict[str, str]:
    """The reason for each name that is written only as a method, or is spelled another way."""
    plain, reasons = {name.replace("_", ""): name for name in names}, {}
    for part in (part for script in scripts for part in script.code if isinstance(part, Statement)):
        for node in ast.walk(part.tree):
            if isinstance(node, ast.FunctionDef) and not _is_stub(node):
                name = plain.get(node.name.replace("_", "").lower())
                if name and node.name != name:
                    reasons[name] = "It is spelled another way. The check needs this very name."
                elif name and node is not part.tree:
                    reasons[name] = "It is inside a class or function, where no check can call it."
    return reasons


def _imports(script: Script) -> set[str]:
    trees = (part.tree for part in script.code if isinstance(part, Statement))
    lines = (ast.unparse(tree) for tree in trees if isinstance(tree, ast.Import | ast.ImportFrom))
    return set(re.findall(r"\w+", " ".join(lines)))


def _definition(part: Statement | Unreadable) -> tuple[str, str]:
    if isinstance(part, Unreadable):
        return part.name or "", part.problem
    if isinstance(part.tree, ast.FunctionDef) and not _is_stub(part.tree):
        return part.tree.name, ast.dump(part.tree)
    return "", ""


def _is_stub(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        for line in function.body
    )
