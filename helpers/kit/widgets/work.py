"""What a panel shows, and long work done in slices so that the panel keeps listening."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from helpers.kit.engine.record import Record
from helpers.kit.figures.picture import Picture
from helpers.kit.text import Text

T = TypeVar("T")

SLICE_SECONDS = 0.05
REST_SECONDS = 0.005
"""The pause between slices, in which the kernel reads its messages, such as a click on Stop."""


@dataclass(frozen=True)
class View:
    """What a panel shows: a picture, a report beneath it, and a note in the status line."""

    picture: Picture
    report: Text | str = ""
    note: str = ""


@dataclass(frozen=True)
class Progress:
    """One step of long work. The view is drawn only if the panel wants it."""

    fraction: float
    label: str
    view: Callable[[], View] | None = None
    reached: int | None = None
    """The sample size that the view has, if the work is a growing sample."""


Work: TypeAlias = View | Iterable[Progress]
Task: TypeAlias = Generator[Progress, None, T]
"""Long work that ends with a result."""


def progress_of(
    done: int, total: int, unit: str, view: Callable[[], View] | None = None
) -> Progress:
    """Progress through a known number of things.

    >>> progress_of(250, 1000, "boards").label
    '250 of 1,000 boards'
    """
    return Progress(done / total, f"{done:,} of {total:,} {unit}", view)


def grown_to(size: int, n: int, unit: str, view: Callable[[], View]) -> Progress:
    """Progress of a sample towards the size n that the panel's size slider asks for."""
    return Progress(size / n, f"{size:,} of {n:,} {unit}", view, size)


def follow(runs: Iterable[Record], n: int, view: Callable[[Record], View]) -> Iterator[Progress]:
    """Report a growing run as progress towards n trials."""
    for run in runs:
        yield grown_to(run.n, n, run.experiment.unit, partial(view, run))


def follow_all(
    crowds: Iterable[list[Record]], n: int, view: Callable[[list[Record]], View]
) -> Iterator[Progress]:
    """Report runs that grow together as progress towards n trials in each."""
    for runs in crowds:
        if runs:
            unit = f"{runs[0].experiment.unit} in each run"
            yield grown_to(runs[0].n, n, unit, partial(view, runs))
        else:
            yield Progress(0, "the start")


JobName: TypeAlias = Literal["view", "file", "ahead"]


class Worker:
    """Runs a panel's jobs in slices, each inside guard(). In a plain script it runs them whole.

    The view comes first, then a file that is being made, then stops that are prepared ahead.
    """

    paused_until = 0.0
    """Every panel's work makes way for the cells of a Run All."""

    def __init__(self, guard: Callable[[], AbstractContextManager[None]]) -> None:
        self.jobs: dict[JobName, Iterator[Progress]] = {}
        self.latest: dict[JobName, Progress] = {}
        self._guard, self._put_off = guard, iter(list[Progress]())
        self._booking: asyncio.TimerHandle | None = None

    def start(self, name: JobName, steps: Iterable[Progress], *, after: float = 0) -> None:
        """Begin a job in place of any of the same name, at once or after so many seconds."""
        self.jobs[name], self.latest[name] = iter(steps), Progress(0, "the start")
        if running_loop() is None:
            self.finish(name)
        elif after:
            self._book(after if len(self.jobs) == 1 else REST_SECONDS)
        else:
            self._advance(name)

    def put_off(self, steps: Iterable[Progress]) -> None:
        """Take on the view, but do none of it until begin()."""
        self.jobs["view"] = self._put_off = iter(steps)
        self.latest["view"] = Progress(0, "the start")

    @property
    def waiting(self) -> bool:
        """Whether the view has been put off."""
        return self.jobs.get("view") is self._put_off

    def begin(self, seconds: float) -> None:
        """Work for a while on the view that was put off, and then go on in slices."""
        self._put_off = iter(())
        self._advance("view", seconds)

    def finish(self, name: JobName) -> None:
        """Do what is left of a job now."""
        deque(self.jobs.pop(name, ()), maxlen=0)

    def cancel(self, name: JobName) -> Progress | None:
        """Drop a job. If it was under way, return its latest step."""
        return None if self.jobs.pop(name, None) is None else self.latest[name]

    def _advance(self, name: JobName, seconds: float = 0) -> None:
        steps = self.jobs.pop(name)  # So a job that raises is over.
        end = time.monotonic() + max(seconds, SLICE_SECONDS)
        try:
            for step in steps:
                self.latest[name] = step
                if time.monotonic() >= end:
                    self.jobs[name] = steps
                    break
        finally:
            self._book(REST_SECONDS)

    def _book(self, seconds: float) -> None:
        if self._booking:
            self._booking.cancel()
        if self.jobs:
            self._booking = asyncio.get_running_loop().call_later(seconds, self._resume)

    def _resume(self) -> None:
        if (rest := self.paused_until - time.monotonic()) > 0:
            self._book(rest)
            return
        with self._guard():
            for name in ("view", "file", "ahead"):
                if name in self.jobs:
                    self._advance(name)
                    return


def running_loop() -> asyncio.AbstractEventLoop | None:
    """The kernel's event loop, or None in a plain script."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
