"""Measuring and ending a process together with those that it starts, on any system."""

import signal
import subprocess
from contextlib import suppress
from time import monotonic
from typing import Any

import psutil

MOST_BYTES = 2**30
GLANCE = 0.1
"""Seconds between looks at a process."""


class Family:
    """A process and its descendants. seconds and size are as of the last look."""

    def __init__(self, command: list[str] | str, **options: Any) -> None:
        self.head = subprocess.Popen(command, **options)
        self.members: dict[psutil.Process, float] = {}
        self.seconds, self.size, self.looked_at = 0.0, 0, monotonic()
        with suppress(psutil.Error):
            self.members[psutil.Process(self.head.pid)] = 0

    def look(self) -> None:
        """Add up the processor time and the memory used."""
        with suppress(psutil.Error, StopIteration):
            for child in next(iter(self.members)).children(recursive=True):
                self.members.setdefault(child, 0)
        self.size = 0
        for member in self.members:
            with suppress(psutil.Error):
                self.members[member] = sum(member.cpu_times()[:2])
                self.size += member.memory_info().rss
        self.seconds, self.looked_at = sum(self.members.values()), monotonic()

    def has_ended(self, within: float = GLANCE) -> bool:
        """Wait a moment for the first process to end."""
        with suppress(subprocess.TimeoutExpired):
            self.head.wait(within)
        return self.head.returncode is not None

    def end(self) -> None:
        """End every member that is left."""
        self.look()
        for member in self.members:
            with suppress(psutil.Error):
                member.kill()
        self.head.wait()

    def ending(self) -> str:
        """How the first process ended, to finish a sentence."""
        status = self.head.returncode
        if status < 0:
            return f"crashed ({signal.strsignal(-status)})"
        return f"ended with exit status {status}" if status else "ended"
