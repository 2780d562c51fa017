"""Watching a student's code line by line, and stopping it when it has had its share."""

import dis
import io
import signal
import sys
import threading
import weakref
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf
from time import perf_counter, thread_time
from types import CodeType, FrameType
from typing import Any, NoReturn

import psutil

MOST_LINES = 2_000_000
MOST_SECONDS = 10
MOST_BYTES = 400 * 2**20
MOST_PRINTED = 20_000_000
GLANCE = 0.02
"""Seconds between looks at the time and the memory used."""

_WHY = "Does a loop never end? If every loop ends, it may be right, but is too slow to check."


@dataclass
class Allowance:
    """The processor time that a student's code may use in one check, over all its calls."""

    seconds: float = MOST_SECONDS
    on_glance: Callable[[], None] = lambda: None
    spent: float = 0
    lines: int = 0
    per_call: float = inf


ALLOWANCE: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


class Stopped(BaseException):
    """Ends a student's call. Its text finishes a sentence that begins with the call."""

    def __init__(self, problem: str, cause: str | None = None) -> None:
        super().__init__(problem)
        self.cause = cause


class Watch:
    """One call of a student's code, which is whatever runs with home as its global names.

    Lines are counted, so most verdicts are the same on a slow machine. The limits on time and
    memory are for loops that do their work in a library, where lines are not counted.
    """

    def __init__(self, home: dict[str, Any] | None, most_lines: int) -> None:
        self.home, self.most_lines, self.lines = home, most_lines, 0
        self.allowance = ALLOWANCE.get() or Allowance()
        self.ending: BaseException | None = None
        self.started, self.next_glance = thread_time(), perf_counter() + GLANCE
        self.first_bytes, self.interrupted = 0, False
        self.screen = io.StringIO()
        # Python 3.11 may call a trace function after letting go of it, if the collector ran in
        # between and the call was stopped there. Holding on to it prevents a crash.
        self._tracer = self._enter

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Return function(*arguments), or raise what stopped it."""
        self.allowance.on_glance()
        earlier = sys.gettrace()
        listening = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if listening:
            signal.signal(signal.SIGINT, self._hear_interrupt)
        sys.settrace(self._tracer)
        try:
            value = function(*arguments)
        finally:
            sys.settrace(earlier)
            self.allowance.spent += thread_time() - self.started
            self.allowance.lines += self.lines
            if listening:
                signal.signal(signal.SIGINT, signal.default_int_handler)
            if self.interrupted:
                raise KeyboardInterrupt
        if self.ending:
            raise self.ending
        return value

    def stop(self, ending: BaseException) -> NoReturn:
        """End the call from inside it, even if the student's code catches everything."""
        self.ending = self.ending or ending
        raise self.ending

    def _hear_interrupt(self, number: int, frame: FrameType | None) -> None:
        """Leave the first Interrupt to the watch, since a bare except: would swallow it."""
        if self.interrupted:
            raise KeyboardInterrupt
        self.interrupted, self.next_glance = True, 0

    def _enter(self, frame: FrameType, event: str, detail: Any) -> Any:
        if self.home is None or frame.f_globals is self.home:
            frame.f_trace = self._step
            frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
            return self._step(frame, event, detail)
        if perf_counter() > self.next_glance and not self.ending and self._glance():
            self._break_into(frame)
        return None

    def _step(self, frame: FrameType, event: str, detail: Any) -> Any:
        self.lines += 1
        if not self.ending:
            if self.lines > self.most_lines:
                self.ending = Stopped(f"was still running after {self.most_lines:,} steps. {_WHY}")
            elif perf_counter() > self.next_glance:
                self._glance()
        if self.ending and event in ("line", "opcode"):
            self._break_into(frame)
        return self._step

    def _glance(self) -> bool:
        """Look at the output, memory and time used, and say whether any has run out."""
        allowance, used = self.allowance, psutil.Process().memory_info().rss
        self.first_bytes = self.first_bytes or used
        this_call = thread_time() - self.started
        if self.interrupted:
            self.ending = KeyboardInterrupt()
        elif self.screen.tell() > MOST_PRINTED:
            self.ending = Stopped(
                f"was stopped after printing {MOST_PRINTED:,} characters. Does a loop never end?"
            )
        elif used - self.first_bytes > MOST_BYTES:
            self.ending = Stopped(
                f"was stopped after filling {MOST_BYTES >> 20} MB. Does a loop never end? "
                "If every loop ends, it may be right, but keeps too much to check."
            )
        elif this_call > min(allowance.seconds - allowance.spent, allowance.per_call):
            self.ending = out_of_time(allowance, this_call)
        allowance.on_glance()
        self.next_glance = perf_counter() + GLANCE
        return self.ending is not None

    def _break_into(self, frame: FrameType) -> NoReturn:
        # When a trace function raises, Python stops tracing and lets go of frame.f_trace, so a bare
        # except: could carry on unwatched. Letting go of this one switches the tracing back on.
        frame.f_trace = partial(self._step)
        weakref.finalize(frame.f_trace, self._resume, frame)
        assert self.ending
        raise self.ending.with_traceback(None)

    def _resume(self, frame: FrameType) -> None:
        sys.settrace(self._tracer)
        if self.home is None or frame.f_globals is self.home:
            frame.f_trace = self._step


def lines_run() -> int:
    """How many lines the student's code has run in this check: its cost, on any machine."""
    return (ALLOWANCE.get() or Allowance()).lines


def out_of_time(allowance: Allowance, this_call: float = 0) -> Stopped:
    """Why a call was stopped, when the check's time is used up."""
    if this_call > min(allowance.seconds / 2, allowance.per_call):
        return Stopped(f"was still running when the check's time was up. {_WHY}")
    return Stopped(
        "was as far as the check got in its time. The function may be right, but is too slow to "
        "check. Can it do less work in each call?"
    )


@lru_cache(maxsize=64)
def _jumps_to_itself(code: CodeType) -> bool:
    """Python reports no lines from a loop of one instruction, such as ``while True: pass``."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)
