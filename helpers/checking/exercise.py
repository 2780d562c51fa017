"""Exercises: a stub to fill in, then check, hint and solution on request."""

from __future__ import annotations

import copy
import dis
import inspect
import math
import numbers
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from markupsafe import Markup

from helpers.checking.calling import Mistake, attempt, brief, call_text
from helpers.display.text import Text, Tone, callout
from helpers.inputs import InputError, one_of, quoted

if TYPE_CHECKING:
    from helpers.display.picture import Picture

Function: TypeAlias = Callable[..., Any]
Status: TypeAlias = Literal["correct", "wrong", "not started"]

_HEADINGS: dict[Status, tuple[str, Tone]] = {
    "correct": ("✓ Correct", "good"),
    "wrong": ("✗ Not yet", "bad"),
    "not started": ("○ Not started", "plain"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. It is true when the answer is correct."""

    status: Status
    message: str
    picture: Picture | None = None

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return self._text().plain

    def _text(self) -> Text:
        heading, tone = _HEADINGS[self.status]
        return callout(heading, self.message, tone=tone)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self._text(), *([] if self.picture is None else [self.picture]))


@dataclass(frozen=True)
class Exercise:
    """An exercise, named after its solution.

    judge tries a student's function, calling it through trial.attempt. It returns a Verdict or a
    sentence of praise, or raises Mistake.
    """

    solution: Function
    hint: str
    judge: Callable[[Function], Verdict | str]


def same(actual: Any, expected: Any) -> bool:
    """Whether an answer is right, allowing rounding error and any kind of sequence.

    >>> same((0.1 + 0.2, 1), [0.3, 1]), same(None, False)
    (True, False)
    """
    if isinstance(expected, float):
        return isinstance(actual, numbers.Real) and math.isclose(actual, expected, abs_tol=1e-15)
    if isinstance(expected, list | tuple):
        is_sequence = isinstance(actual, list | tuple | range) or np.ndim(actual) > 0
        return is_sequence and len(actual) == len(expected) and all(map(same, actual, expected))
    equal = actual == expected
    return isinstance(equal, bool | np.bool_) and bool(equal)


def by_cases(
    solution: Function,
    hint: str,
    cases: Callable[[], Iterable[Sequence[Any]]],
    accepts: Callable[[Any, Any], bool] = same,
) -> Exercise:
    """An exercise judged against its solution on lists of arguments, given simplest first."""

    def judge(function: Function) -> str:
        tried = 0
        for arguments in cases():
            expected = solution(*copy.deepcopy(arguments))
            actual = attempt(function, *copy.deepcopy(arguments))
            try:
                right = accepts(actual, expected)
            except (TypeError, ValueError, AttributeError):
                right = False  # The answer is not even the right kind of thing.
            if not right:
                advice = "\nIs a return statement missing?" if actual is None else ""
                raise Mistake(
                    f"{call_text(function, *arguments)}\nshould give {brief(expected)}\n"
                    f"but gave {brief(actual)}{advice}"
                )
            tried += 1
        return f"{brief(function)} gave the right answer in all {tried:,} cases."

    return Exercise(solution, hint, judge)


class Exercises:
    """The exercises of one lesson. Each is found by the name of the function that it asks for."""

    def __init__(self, *exercises: Exercise) -> None:
        self.by_name = {exercise.solution.__name__: exercise for exercise in exercises}

    def check(self, function: Function, name: str | None = None) -> Verdict:
        """Try a function and say whether it is right. Give the exercise's name if it differs."""
        if not callable(function):
            raise InputError(
                f"check needs the function itself, not {quoted(function)}. "
                f"Leave off its brackets, as in check({next(iter(self.by_name))})."
            )
        exercise = self._find(name or function)
        if _is_stub(function):
            advice = "Replace the ... with your code, then run this cell again."
            return Verdict("not started", advice)
        try:
            outcome = exercise.judge(function)
        except Mistake as mistake:
            return Verdict("wrong", str(mistake))
        return outcome if isinstance(outcome, Verdict) else Verdict("correct", outcome)

    def hint(self, function: Function | str) -> Text:
        """A nudge in the right direction."""
        return callout("Hint", self._find(function).hint)

    def solution(self, function: Function | str) -> Text:
        """One correct answer, as code that can be pasted into the notebook."""
        code = _without_annotations(self._find(function).solution)
        return Text(Markup("<pre><code>{}</code></pre>").format(code), code)

    def _find(self, function: Function | str) -> Exercise:
        name = getattr(function, "__name__", function)
        return self.by_name[one_of(name, "The function's name", self.by_name)]


def _is_stub(function: Function) -> bool:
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
