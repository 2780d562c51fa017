"""Exercises and milestones: a stub to fill in, then check, hint and solution on request."""

import dis
import inspect
import random
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from types import CodeType
from typing import Any

import numpy as np
from markupsafe import Markup

from helpers.kit.checking.calls import Function, home_of
from helpers.kit.checking.cases import Accepts, Cases, same
from helpers.kit.checking.console import kept_figures
from helpers.kit.checking.messages import described
from helpers.kit.checking.time_limits import ALLOWANCE, MOST_LINES, MOST_SECONDS, Allowance
from helpers.kit.checking.verdict import Advice, Mistake, NotStarted, Verdict, working
from helpers.kit.checking.wire import Wire
from helpers.kit.inputs import InputError, one_of, quoted
from helpers.kit.text import callout


@dataclass(frozen=True)
class Exercise:
    """An exercise, named after its solution. A milestone may give just the name.

    judge tries a student's function, calling it through attempt or perform. It returns a Verdict or
    a sentence of praise, or raises Mistake. seconds is the processor time for all those calls.
    """

    solution: Function | str
    hint: str
    judge: Callable[[Function], Verdict | str]
    _: KW_ONLY
    wire: Wire | None = None
    seconds: float = MOST_SECONDS

    @property
    def name(self) -> str:
        """What the student's function is called."""
        return self.solution if isinstance(self.solution, str) else self.solution.__name__

    def verdict_on(self, function: Function) -> Verdict:
        """Try a function, without showing what was found."""
        if _is_stub(function):
            advice = "Replace the ... with your code, then run this cell again."
            return Verdict("not started", advice)
        try:
            with _fair_trial(self):
                outcome = self.judge(function)
        except NotStarted as reason:
            return Verdict("not started", str(reason))
        except Mistake as mistake:
            return Verdict(
                "wrong", str(mistake), mistake.picture, _stub_used(function) or mistake.cause
            )
        except (TypeError, ValueError, AttributeError, ArithmeticError, LookupError) as error:
            problem = f"gave something that the check could not use: {described(error, None)}"
            return Verdict("wrong", f"{self.name} {problem}", cause=_stub_used(function))
        return outcome if isinstance(outcome, Verdict) else Verdict("correct", outcome)


def by_cases(
    solution: Function,
    hint: str,
    cases: Callable[[], Iterable[Sequence[Any]]],
    misconceptions: Mapping[str, Function] | None = None,
    *,
    accepts: Accepts = same,
    wire: Wire | None = None,
    most_lines: int = MOST_LINES,
) -> Exercise:
    """An exercise judged against its solution on lists of arguments, given simplest first.

    misconceptions maps a sentence to a wrong version. An answer that behaves like that version in
    every case gets the sentence as its cause.
    """
    judge = Cases(solution, cases, accepts, misconceptions or {}, most_lines)
    return Exercise(solution, hint, judge, wire=wire)


class Exercises:
    """One lesson's exercises and its assignment's milestones, each found by its function's name.

    In a notebook, check, hint and solution show what they return, wherever they stand in a cell.
    """

    def __init__(self, *exercises: Exercise, milestones: Sequence[Exercise] = ()) -> None:
        self.exercises = {exercise.name: exercise for exercise in exercises}
        self.milestones = {milestone.name: milestone for milestone in milestones}
        self.by_name = self.milestones | self.exercises

    def check(self, function: Function, name: str | None = None) -> Verdict:
        """Try a function and say whether it is right. Give the exercise's name if it differs."""
        if not callable(function):
            raise InputError(
                f"check needs the function itself, not {quoted(function)}. "
                f"Leave off its brackets, as in check({next(iter(self.exercises))})."
            )
        return self._find(name or function).verdict_on(function).shown()

    def hint(self, function: Function | str) -> Advice:
        """A nudge in the right direction."""
        return _advice("Hint", self._find(function))

    def solution(self, function: Function | str) -> Advice:
        """One correct answer to an exercise, as code that can be pasted into the notebook."""
        exercise = self._find(function)
        if exercise.name in self.milestones or isinstance(exercise.solution, str):
            return _advice("This is part of the assignment, so there is only a hint", exercise)
        code = _without_annotations(exercise.solution)
        return Advice(Markup("<pre><code>{}</code></pre>").format(code), code).shown()

    def _find(self, function: Function | str) -> Exercise:
        name = getattr(function, "__name__", function)
        return self.by_name[one_of(name, "The function's name", self.by_name)]


def _advice(heading: str, exercise: Exercise) -> Advice:
    text = callout(heading, exercise.hint)
    return Advice(text.html, text.plain).shown()


@contextmanager
def _fair_trial(exercise: Exercise) -> Iterator[None]:
    """Give every check the same random numbers and the same time, and leave no trace of it."""
    python, numpy = random.getstate(), np.random.get_state(legacy=False)  # noqa: NPY002
    with working(exercise.name) as tick, kept_figures():
        supervised = ALLOWANCE.get() or Allowance(on_glance=tick)
        token = ALLOWANCE.set(Allowance(exercise.seconds, supervised.on_glance))
        try:
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002
            yield
        finally:
            ALLOWANCE.reset(token)
            random.setstate(python)
            np.random.set_state(numpy)  # noqa: NPY002


def _stub_used(function: Function) -> str | None:
    """A cause, if the function relies on another that is still a stub."""
    home = home_of(function) or {}
    for name in _global_names(function.__code__) if inspect.isfunction(function) else ():
        if _is_stub(home.get(name)):
            return f"It uses {name}, which is not written yet. Start there."
    return None


def _global_names(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield step.argval
        elif inspect.iscode(step.argval):
            yield from _global_names(step.argval)


def _is_stub(function: object) -> bool:
    """Whether a function's body is only a docstring, ... or pass."""
    # Each release of Python has its own instructions for doing nothing, so ask this one for them.
    return inspect.isfunction(function) and _steps(function) == _steps(lambda: None)


def _steps(function: Function) -> list[tuple[str, object]]:
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]


def _without_annotations(function: Function) -> str:
    """A function's source with a plain first line, since a notebook lacks the types' names."""
    source = textwrap.dedent(inspect.getsource(function))
    signature = inspect.signature(function)
    plain = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    body = source.partition(":\n")[2]
    return f"def {function.__name__}{inspect.Signature(plain)}:\n{body}".rstrip()
