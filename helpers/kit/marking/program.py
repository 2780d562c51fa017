"""Checking a program in any language, which reads a request a line and prints an answer a line."""

import os
import re
import shlex
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from glob import glob
from itertools import groupby
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryFile
from threading import Thread
from time import monotonic
from typing import IO, Any

from helpers.kit.checking.calls import Function, brief
from helpers.kit.checking.exercise import Exercise, Exercises
from helpers.kit.checking.verdict import Mistake, NotStarted, Verdict
from helpers.kit.checking.wire import Wire
from helpers.kit.inputs import InputError, quoted
from helpers.kit.marking import processes
from helpers.kit.marking.processes import Family, Rules
from helpers.kit.marking.results import Result

QUIET_SECONDS = 3
"""How long a program may do nothing at all before it is taken to be waiting."""
BUILD_SECONDS = 60
LONGEST_LINE = 2**20
MOST_EXTRA_LINES = 100

FLUSH = (
    "It keeps its answers back until its input ends. Read one line at a time, and flush after each "
    "answer: std::endl in C++, fflush(stdout) in C, print(..., flush=True) in Python."
)
CHATTY = "It prints more than one line for a request. Send prompts and other output to stderr."


def steps_of(command: str) -> list[list[str]]:
    """The words of each step in a command. The last step starts the program.

    >>> steps_of("g++ 'my poker.cpp' && ./a.out")
    [['g++', 'my poker.cpp'], ['./a.out']]
    """
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError(f"Could not run {quoted(command)}: {error}.") from None
    return [list(step) for is_and, step in groupby(words, "&&".__eq__) if not is_and]


def mark_program(lesson: Exercises, command: str, rules: Rules = None) -> Result:
    """Build a program in the current folder, then start it afresh for each thing to check."""
    result = Result(command, lesson)
    *building, starting = steps_of(command)
    wired = {name: each.wire for name, each in lesson.by_name.items() if each.wire}
    result.give_up("Text cannot carry this, so it can be checked only in Python.", but=wired)
    for step in building:
        if said := _build(_expanded(step), rules):
            first = re.search(r"(?im)^.*\berror\b.*", said)
            result.notes.append(said)
            return result.give_up(f"It did not compile: {first[0] if first else said}")
    failures = []
    for name, wire in wired.items():
        program = Program(_expanded(starting), rules, lesson.by_name[name], wire)
        try:
            verdict = program.exercise.verdict_on(program.as_function())
            if verdict.status == "wrong" and program.says_too_much():
                said = verdict.message.removesuffix(f"\n{verdict.cause}")
                verdict = Verdict("wrong", said, cause=CHATTY)
        finally:
            program.end()
        failures.append(None if program.heard else program.failure)
        result.record(name, verdict)
    if failures and all(failures):
        result.verdicts.clear()
        result.unchecked |= dict.fromkeys(wired, f"It did not compile or start: it {failures[0]}")
    return result


def _expanded(words: list[str]) -> list[str]:
    """Words, with a pattern such as *.cpp replaced by the files that it matches."""
    return [file for word in words for file in ("*" in word and sorted(glob(word))) or [word]]  # noqa: PTH207


def _build(step: list[str], rules: Rules) -> str | None:
    """Run one step, and say what went wrong."""
    with TemporaryFile() as output:
        family = Family(step, rules, stdin=DEVNULL, stdout=output, stderr=output)
        ending = family.wait(BUILD_SECONDS)
        family.end()
        output.seek(0)
        said = output.read(2000).decode(errors="replace").strip()
    return None if ending == "ended" else f"{Path(step[0]).name} {ending}.\n{said}".strip()


class Program:
    """A running program. Threads work its pipes, so that no fault of its own can block a check."""

    def __init__(self, command: list[str], rules: Rules, exercise: Exercise, wire: Wire) -> None:
        self.exercise, self.wire, self.asked, self.heard = exercise, wire, 0, 0
        self.failure: str | None = None
        self.family = Family(command, rules, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        self.requests: SimpleQueue[str | None] = SimpleQueue()
        self.answers: SimpleQueue[bytes] = SimpleQueue()
        self.complaints: deque[bytes] = deque(maxlen=3)
        head = self.family.head
        self.threads = [
            _start(self._send, head.stdin),
            _start(self._receive, head.stdout),
            _start(self._keep_complaints, head.stderr),
        ]

    def as_function(self) -> Function:
        """A function that the usual check can call in place of a student's."""

        def ask(*arguments: Any) -> Any:
            request = f"{self.exercise.name} {self.wire.write(*arguments)}".rstrip()
            line = self._ask(request)
            if line == "?" and self.asked == 1:
                raise NotStarted("The program answered ?")
            with suppress(ValueError):
                if line != "?":
                    return self.wire.read(line)
            raise Mistake(
                f"To {brief(request)} the program answered {brief(line)}.\n"
                f"The line should hold {self.wire.answer}."
            )

        ask.__name__ = self.exercise.name
        return ask

    def says_too_much(self) -> bool:
        """End the input, and see whether more lines came than were asked for."""
        self.requests.put(None)
        self.threads[1].join(1)
        return self.heard > self.asked

    def end(self) -> None:
        """End the program and whatever it has started."""
        self.requests.put(None)
        self.family.end()

    def _ask(self, request: str) -> str:
        self.asked += 1
        self.requests.put(request)
        given = f"Given {brief(request)}, the program"
        line = self._next_line(given)
        if line is None:
            # If the end of its input brings an answer, that answer was waiting in a buffer.
            self.requests.put(None)
            line = self._next_line(given)
            if not line:
                cause = "It must print one line for every request, or ? if it has no answer yet."
                raise Mistake(f"{given} printed nothing.", cause)
            if line.strip() != b"?":
                raise Mistake(f"{given} printed nothing until its input was closed.", FLUSH)
        if not line:
            raise self._ended(given)
        if len(line) == LONGEST_LINE:
            raise Mistake(f"{given} printed a line that does not end.")
        return line.decode("utf-8-sig", "replace").strip()

    def _next_line(self, given: str) -> bytes | None:
        """The next line, b"" at the end of the output, or None if the program is only waiting."""
        family, active_at = self.family, monotonic()
        while monotonic() < active_at + QUIET_SECONDS:
            before, line = family.seconds, None
            with suppress(Empty):
                line = self.answers.get(timeout=processes.GLANCE)
            if line is None or monotonic() > family.looked_at + processes.GLANCE:
                family.look()
            if family.size > processes.MOST_BYTES:
                raise Mistake(f"{given} filled {processes.MOST_BYTES >> 20:,} MB of memory.")
            if family.seconds > self.exercise.seconds:
                raise Mistake(
                    f"{given} was still running when the check's time was up. Does a loop never "
                    "end? If every loop ends, it may be right, but is too slow to check."
                )
            if line is not None:
                return line
            if family.seconds > before or not family.members:
                active_at = monotonic()
        return None

    def _ended(self, given: str) -> Mistake:
        self.answers.put(b"")
        ending = self.family.ending() if self.family.has_ended(5) else "closed its output"
        self.threads[2].join(1)
        said = b"".join(self.complaints).decode("utf-8", "replace").strip()
        self.failure = f"{ending}.\n{said}".strip() if self.family.head.returncode else None
        cause = None
        if ending == "ended" and self.asked == 2:
            cause = "It answers only one request. Keep reading lines until the input ends."
        return Mistake(f"{given} {ending} without an answer.\n{said}".strip(), cause)

    def _send(self, pipe: IO[bytes]) -> None:
        for request in iter(self.requests.get, None):
            pipe.write(f"{request}\n".encode())
            pipe.flush()

    def _receive(self, pipe: IO[bytes]) -> None:
        while self.heard < self.asked + MOST_EXTRA_LINES and (line := pipe.readline(LONGEST_LINE)):
            self.heard += 1
            self.answers.put(line)
        self.answers.put(b"")

    def _keep_complaints(self, pipe: IO[bytes]) -> None:
        self.complaints.extend(iter(lambda: pipe.readline(200), b""))


def _start(job: Callable[[IO[bytes]], None], pipe: Any) -> Thread:
    def work() -> None:
        with suppress(OSError), pipe:
            job(pipe)

    thread = Thread(target=work, daemon=True)
    thread.start()
    return thread
