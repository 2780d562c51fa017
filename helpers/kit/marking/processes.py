"""Measuring and ending a process together with those that it starts, on any system."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, TypeAlias

import psutil

MOST_BYTES = 2**30
IDLE_SECONDS = 20
GLANCE = 0.1
"""Seconds between looks at a process."""

Rules: TypeAlias = dict[str, list[str]] | None
"""The paths that a command may "read" and "write". None leaves it unconfined."""


class Family:
    """A command and its descendants, under a warden. seconds and size are as of the last look."""

    def __init__(self, command: list[str], rules: Rules, **options: Any) -> None:
        warden = [sys.executable, "-P", str(Path(__file__).with_name("warden.py"))]
        warden += [str(os.getpid()), json.dumps(rules)]
        # In a session of its own, the warden outlives a signal that is sent to the marker's group.
        self.head = subprocess.Popen([*warden, *command], start_new_session=True, **options)
        self.members: dict[psutil.Process, float] = {}
        self.seconds, self.size, self.looked_at = 0.0, 0, monotonic()

    def look(self) -> None:
        """Add up the processor time and the memory used."""
        if self.head.poll() is None:
            with suppress(psutil.Error):
                for child in psutil.Process(self.head.pid).children(recursive=True):
                    self.members.setdefault(child, 0)
        self.size = 0
        for member in self.members:
            with suppress(psutil.Error):
                self.members[member] = sum(member.cpu_times()[:2])
                self.size += member.memory_info().rss
        self.seconds, self.looked_at = sum(self.members.values()), monotonic()

    def has_ended(self, within: float = GLANCE) -> bool:
        """Wait a moment for the command to end."""
        with suppress(subprocess.TimeoutExpired):
            self.head.wait(within)
        return self.head.returncode is not None

    def wait(self, most_seconds: float, progress: Callable[[], int] = lambda: 1) -> str:
        """How the command ended, or why it must. Its time starts again when progress() grows."""
        heard, heard_at, active, active_at = 0, 0.0, 0.0, monotonic()
        while not self.has_ended():
            self.look()
            if (now := progress()) > heard or not now:
                heard, heard_at = now, self.seconds
            if self.seconds > active + GLANCE:
                active, active_at = self.seconds, monotonic()
            if self.size > MOST_BYTES:
                return f"was stopped for filling {MOST_BYTES >> 20:,} MB of memory"
            if self.seconds > heard_at + most_seconds:
                return "was stopped, because one step took too long. It may never end"
            if monotonic() > active_at + IDLE_SECONDS:
                return "was stopped, because it was waiting for something that did not come"
        return self.ending()

    def end(self) -> None:
        """End every member that is left. The warden then ends by itself."""
        while True:
            self.look()
            for member in self.members:
                with suppress(psutil.Error):
                    member.kill()
            if self.has_ended():
                return

    def ending(self) -> str:
        """How the command ended, to finish a sentence."""
        return described_status(self.head.returncode)


def described_status(status: int) -> str:
    """What a warden's exit status says of its command.

    >>> described_status(3), described_status(0xC0000005)
    ('ended with exit status 3', 'crashed (Windows error 0xC0000005)')
    """
    if 0xC0000000 <= status < 0xD0000000:
        return f"crashed (Windows error 0x{status:X})"
    if (number := status - 128 if status > 0 else -status) in signal.valid_signals():
        return f"crashed ({signal.strsignal(number)})"
    return f"ended with exit status {status}" if status else "ended"
