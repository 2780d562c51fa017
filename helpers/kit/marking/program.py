"""Checking a program in any language, which reads a request a line and prints an answer a line."""

import os
import re
import shlex
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from glob import glob
from itertools import groupby
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryFile
from threading import Thread
from time import monotonic
from typing import Any

from helpers.kit.checking.calls import brief
from helpers.kit.checking.exercise import Exercise, Exercises
from helpers.kit.checking.verdict import Mistake, NotStarted, Verdict
from helpers.kit.checking.wire import Wire
from helpers.kit.inputs import InputError, quoted
from helpers.kit.marking.confinement import GLANCE, WAITING, Family, Rights, ending
from helpers.kit.marking.marks import ONLY_IN_PYTHON, Result

QUIET_SECONDS = 3  # A program that does nothing for so long is taken to be waiting.
BUILD_SECONDS = 60
LONGEST_LINE = 2**20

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


def mark_program(lesson: Exercises, command: str, rights: Rights = None) -> Result:
    """Build a program in the current folder, then start it afresh for each thing to check."""
    result, failures = Result(command, lesson), []
    *building, starting = steps_of(command)
    wired = {name: each.wire for name, each in lesson.by_name.items() if each.wire}
    result.unchecked = {name: ONLY_IN_PYTHON for name in lesson.by_name if name not in wired}
    for step in building:
        if said := _build(_expanded(step), rights):
            first = re.search(r"(?im)^.*\berror\b.*", said)
            result.notes.append(said)
            return result.give_up(f"It did not compile: {first[0] if first else said}")
    for name, wire in wired.items():
        with closing(Program(_expanded(starting), rights, lesson.by_name[name], wire)) as program:
            result.record(name, program.verdict())
        failures.append(program.failure)
    if failures and all(failures):
        result.verdicts.clear()
        result.unchecked |= dict.fromkeys(wired, f"It did not compile or start: it {failures[0]}")
    return result


def _expanded(words: list[str]) -> list[str]:
    """Words, with a pattern such as *.cpp replaced by the files that it matches."""
    return [file for word in words for file in ("*" in word and sorted(glob(word))) or [word]]  # noqa: PTH207


def _build(step: list[str], rights: Rights) -> str | None:
    """Run one step, and say what went wrong."""
    with TemporaryFile() as output:
        family = Family(step, rights, stdin=DEVNULL, stdout=output, stderr=output)
        how = family.wait(BUILD_SECONDS)
        family.end()
        output.seek(0)
        said = output.read(2000).decode(errors="replace").strip()
    return None if how == ending(0) else f"{Path(step[0]).name} {how}.\n{said}".strip()


class Program:
    """A running program. Threads work its pipes, so that no fault of its own can block a check."""

    def __init__(self, command: list[str], rights: Rights, exercise: Exercise, wire: Wire) -> None:
        self.exercise, self.wire, self.asked, self.heard = exercise, wire, 0, 0
        self.failure: str | None = None  # How it ended, if that was badly and before any answer.
        self.family = Family(command, rights, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        self.process: Any = self.family.head
        self.requests, self.answers = SimpleQueue[bytes | None](), SimpleQueue[bytes]()
        self.complaints = deque[bytes](maxlen=3)
        self.listener = _in_a_thread(self._keep_complaints)
        _in_a_thread(self._converse)

    def verdict(self) -> Verdict:
        """What the usual check finds, when it calls the program in place of a function."""

        def ask(*arguments: Any) -> Any:
            request = f"{self.exercise.name} {self.wire.write(*arguments)}".rstrip()
            line = self._answer(request).decode("utf-8-sig", "replace").strip()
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
        verdict = self.exercise.verdict_on(ask)
        if verdict.status == "wrong" and self.heard == self.asked:
            _in_a_thread(self.process.stdin.close)
            self.requests.put(b"")
            with suppress(Empty):
                if self.answers.get(timeout=1):
                    said = verdict.message.removesuffix(f"\n{verdict.cause}")
                    return Verdict("wrong", said, cause=CHATTY)
        return verdict

    def close(self) -> None:
        """End the program and whatever it has started."""
        self.family.end()
        self.requests.put(None)

    def _answer(self, request: str) -> bytes:
        self.asked += 1
        self.requests.put(f"{request}\n".encode())
        given = f"Given {brief(request)}, the program"
        if (line := self._next_line(given)) is None:
            # If the end of its input brings an answer, that answer was waiting in a buffer.
            _in_a_thread(self.process.stdin.close)
            if not (line := self._next_line(given)):
                cause = "It must print one line for every request, or ? if it has no answer yet."
                raise Mistake(f"{given} printed nothing.", cause)
            if line.strip() != b"?":
                raise Mistake(f"{given} printed nothing until its input was closed.", FLUSH)
        if not line:
            raise self._ended(given)
        if len(line) == LONGEST_LINE:
            raise Mistake(f"{given} printed a line that does not end.")
        self.heard += 1
        return line

    def _next_line(self, given: str) -> bytes | None:
        """The next line, b"" at the end of the output, or None if the program is only waiting."""
        self.family.busy_at = monotonic()
        while not (reason := self.family.excess(self.exercise.seconds, QUIET_SECONDS)):
            with suppress(Empty):
                return self.answers.get(timeout=GLANCE)
        if reason != WAITING:
            raise Mistake(f"{given} {reason}.")
        return None

    def _ended(self, given: str) -> Mistake:
        status = self.process.returncode if self.family.has_ended(5) else None
        how = "closed its output" if status is None else ending(status)
        self.listener.join(1)
        said = b"".join(self.complaints).decode(errors="replace").strip()
        if status and not self.heard:
            self.failure = f"{how}.\n{said}".strip()
        cause = "It answers only one request. Keep reading lines until the input ends."
        message = f"{given} {how} without an answer.\n{said}".strip()
        return Mistake(message, {cause: status == 0 and self.asked == 2})

    def _converse(self) -> None:
        with self.process.stdin as inward, self.process.stdout as outward:
            for request in iter(self.requests.get, None):
                with suppress(OSError, ValueError):  # Its input may be closed by now.
                    inward.write(request)
                    inward.flush()
                self.answers.put(outward.readline(LONGEST_LINE))

    def _keep_complaints(self) -> None:
        with self.process.stderr as pipe:
            self.complaints.extend(iter(lambda: pipe.readline(200), b""))


def _in_a_thread(job: Callable[[], None]) -> Thread:
    def work() -> None:
        with suppress(OSError):  # The pipe of a program that has ended is broken.
            job()

    (thread := Thread(target=work, daemon=True)).start()
    return thread
