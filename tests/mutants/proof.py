"""Mutation proofs: every small change to a right answer is rejected, unless it is still right.

A mutant that a check accepts must behave like the right answer in a far wider trial, which shares
no code with the check, or be listed with the reason why it is right. Add -s to see the counts.
"""

import ast
import contextlib
import difflib
import io
import random
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from helpers.kit.checking.cases import Cases
from helpers.kit.checking.time_limits import Watch
from tests.mutants.changes import mutated

FINISHED = Path(__file__).parents[1] / "assignments" / "finished"


@dataclass(frozen=True)
class Subject:
    """A right answer: the solution of an exercise, a finished milestone, or else this source."""

    name: str
    trial: Callable
    """The wider trial, from a function to everything about it that matters."""
    source: str = ""
    helpers: tuple[str, ...] = ()
    """Other functions of the program that are mutated too."""
    right: Mapping[str, str] = field(default_factory=dict)
    """Mutants that behave differently but are right, each with its reason."""
    most_lines: int = 0
    """For an answer whose mutants may loop. Others run unwatched, which is far quicker."""

    def __str__(self):
        return self.name + " another way" * bool(self.source)


def plain(value):
    """A value without rounding error or a particular kind of sequence."""
    if isinstance(value, float):
        return round(value, 9)
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def on(cases, read=plain):
    """The trial that calls a function with each tuple of arguments that cases() gives."""
    return lambda function: (read(function(*case)) for case in cases())


def seeded(*cases, seeds=300):
    """The trial of a random function, which must give the same results from the same seeds."""

    def trial(function):
        for seed in range(seeds):
            random.seed(seed)
            yield [plain(function(*case)) for case in cases]

    return trial


def printing(function, *arguments, typist=None):
    """What a call returns and prints. The typist's lines come from what has been printed."""
    screen = io.StringIO()

    def ask(prompt=""):
        screen.write(prompt)
        return typist(screen.getvalue())

    with contextlib.redirect_stdout(screen), patch("builtins.input", ask):
        return function(*arguments), screen.getvalue()


def covers(topic, subjects):
    """Whether every exercise and milestone of a topic is among the subjects."""
    return {subject.name for subject in subjects} == set(_lesson(topic).by_name)


def prove(topic, subject, monkeypatch, **names):
    """Try every mutant of a subject, in a program that also has these global names."""
    lesson, name = _lesson(topic), subject.name
    source = textwrap.dedent(subject.source) or (
        lesson.solution(name).plain
        if name in lesson.exercises
        else (FINISHED / f"{topic}.py").read_text("utf-8")
    )
    tree = ast.parse(source)
    _hurry(monkeypatch, subject.most_lines)

    def load(tree):
        program = {"__name__": topic, "random": random, **names}
        exec(compile(ast.fix_missing_locations(tree), topic, "exec"), program)
        return program[name]

    def accepts(tree):
        try:
            function = load(tree)
        except TypeError:
            return False  # The program called it at once, and could not go on.
        return lesson.check(function, name)

    assert accepts(tree)
    mutants = dict(_described(tree, {name, *subject.helpers}))
    accepted = [change for change, mutant in mutants.items() if accepts(mutant)]
    wanted = list(subject.trial(load(tree))) if accepted else []
    differ = [c for c in accepted if not _agrees(subject.trial(load(mutants[c])), wanted)]
    print(
        f"\n{topic}, {subject}: {len(mutants)} mutants, {len(accepted) - len(differ)} accepted and "
        f"equivalent, {len(differ)} accepted and listed"
    )
    assert len(mutants) > 2
    assert sorted(differ) == sorted(subject.right), "\n".join(["Accepted:", *differ])


def _lesson(topic):
    return import_module(f"helpers.{topic}.exercises").EXERCISES


def _hurry(monkeypatch, most_lines):
    """Look for no causes, and stop a loop early. Neither changes whether an answer is accepted."""
    watched = Watch.run

    def run(watch, function, *arguments):
        watch.most_lines = min(watch.most_lines, most_lines)
        return watched(watch, function, *arguments) if most_lines else function(*arguments)

    monkeypatch.setattr(Watch, "run", run)
    monkeypatch.setattr(Cases, "_cause", lambda *_: None)


def _described(tree, functions):
    """Each different mutant, under the lines that it has changed."""
    before, seen = ast.unparse(tree).splitlines(), {}
    for mutant in mutated(tree, functions):
        after = ast.unparse(mutant).splitlines()
        if after != before and after not in seen.values():
            lines = list(difflib.unified_diff(before, after, n=0))[3:]
            added = [line[1:].strip() for line in lines if line[0] == "+"]
            if added in ([], ["pass"]):
                added = [f"without {lines[0][1:].strip()}"]
            change = "; ".join(added)
            while change in seen:
                change += " (again)"
            seen[change] = after
            yield change, mutant


def _agrees(results, wanted):
    try:
        return all(a == b for a, b in zip(results, wanted, strict=True))
    except Exception:
        return False
