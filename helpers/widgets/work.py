"""What a panel shows, and long work done in slices so that the panel keeps listening."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from helpers.display.picture import Picture
from helpers.display.text import Text
from helpers.engine.run import Run

SLICE_SECONDS = 0.05
FIRST_DRAWING_SECONDS = 0.25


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


Work: TypeAlias = View | Iterable[Progress]


def progress_of(
    done: int, total: int, unit: str, view: Callable[[], View] | None = None
) -> Progress:
    """Progress through a known number of things.

    >>> progress_of(250, 1000, "boards").label
    '250 of 1,000 boards'
    """
    return Progress(done / total, f"{done:,} of {total:,} {unit}", view)


def follow(runs: Iterable[Run], n: int, view: Callable[[Run], View]) -> Iterator[Progress]:
    """Report a growing run as progress towards n trials."""
    for run in runs:
        yield progress_of(run.n, n, run.experiment.unit, partial(view, run))


class Job:
    """Long work in progress: its remaining steps, and the latest one."""

    def __init__(self, steps: Iterable[Progress]) -> None:
        self._steps = iter(steps)
        self._undrawn: Callable[[], View] | None = None
        self._draw_at = time.monotonic() + FIRST_DRAWING_SECONDS
        self.latest = Progress(0, "")
        self.finished = False

    def advance(self) -> None:
        """Take steps for one slice of time."""
        end = time.monotonic() + SLICE_SECONDS
        for step in self._steps:
            self.latest, self._undrawn = step, step.view or self._undrawn
            if time.monotonic() >= end:
                return
        self.finished = True

    def draw(self, show: Callable[[View], None], *, if_due: bool = False) -> None:
        """Show the newest view. With if_due, drawing takes at most a third of the time."""
        start = time.monotonic()
        if self._undrawn is None or (if_due and start < self._draw_at):
            return
        view, self._undrawn = self._undrawn, None
        show(view())
        end = time.monotonic()
        self._draw_at = end + max(FIRST_DRAWING_SECONDS, 2 * (end - start))


def running_loop() -> asyncio.AbstractEventLoop | None:
    """The kernel's event loop, or None in a plain script, where work runs straight to its end."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def soon(action: Callable[[], object]) -> None:
    """Do something once the kernel has sent its replies, or at once in a plain script."""
    if loop := running_loop():
        loop.call_later(0.05, action)
    else:
        action()
