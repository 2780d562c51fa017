"""Calling a student's function safely: it may raise, print, or never finish."""

import dis
import io
import math
import numbers
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

MOST_LINES = 2_000_000


class Mistake(Exception):
    """Something is wrong with a student's answer. The message tells them what."""


class _Endless(BaseException):
    """Not an Exception, so that a student's own try/except does not swallow it."""


def attempt(function: Callable[..., Any], *arguments: Any, most_lines: int = MOST_LINES) -> Any:
    """Return function(*arguments), or raise a Mistake that says how the call failed.

    A call is stopped after running most_lines lines of code from the function's own notebook. That
    is counted, not timed, so the verdict is the same on a slow machine. Printing is hidden.

    >>> attempt(lambda n: [][n], 0)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    helpers.checking.calling.Mistake: <lambda>(0) raised IndexError: ... (line 1).
    """
    try:
        with redirect_stdout(io.StringIO()), _line_limit(function, most_lines):
            return function(*arguments)
    except _Endless:
        problem = f"was still running after {most_lines:,} steps. Does a loop never end?"
    except (Exception, SystemExit) as error:
        home = getattr(function, "__globals__", None)
        lines = [
            n for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_globals is home
        ]
        where = f" (line {lines[-1]})" if lines else ""
        problem = f"raised {type(error).__name__}: {error}{where}."
    raise Mistake(f"{call_text(function, *arguments)} {problem}")


def attempt_number(function: Callable[..., Any], *arguments: Any, **limit: int) -> float:
    """Like attempt(), but an answer that is not a finite number is a Mistake too."""
    answer = attempt(function, *arguments, **limit)
    if not isinstance(answer, numbers.Real) or not math.isfinite(answer):
        advice = " Is a return statement missing?" if answer is None else ""
        call = call_text(function, *arguments)
        raise Mistake(f"{call} should give a number but gave {brief(answer)}.{advice}")
    return float(answer)


def call_text(function: Callable[..., Any], *arguments: Any) -> str:
    """A call as a student would type it.

    >>> call_text(max, [1, 2], abs)
    'max([1, 2], abs)'
    """
    return f"{brief(function)}({', '.join(map(brief, arguments))})"


def brief(value: object) -> str:
    """A value for a message: a function by its name, anything long cut short."""
    text = getattr(value, "__name__", None) or repr(value)
    return text if len(text) <= 200 else text[:199] + "…"


@lru_cache(maxsize=64)
def _jumps_to_itself(code: CodeType) -> bool:
    """Python reports no lines from a loop of one instruction, such as ``while True: pass``."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


@contextmanager
def _line_limit(function: Callable[..., Any], lines_left: int) -> Iterator[None]:
    home = getattr(function, "__globals__", None)

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines_left
        if event == "call":
            if home is not None and frame.f_globals is not home:
                return None
            frame.f_trace = count
            frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        lines_left -= 1
        if lines_left < 0:
            raise _Endless
        return count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(earlier)
