"""Hearing Jupyter's Interrupt button between messages, where panels work and movies play.

The kernel listens for it only while it handles a message, and ignores it at other times.
"""

import asyncio
import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from helpers.kit.widgets.work import running_loop

STUCK_SECONDS = 1.0
"""Work that has held the kernel for this long may be an endless loop, so it is broken off."""


class Interrupts:
    """Turns an interrupt that the kernel would ignore into a call of stop()."""

    def __init__(self, stop: Callable[[], None]) -> None:
        self._stop = stop
        self._working_since = math.inf

    @contextmanager
    def heard(self) -> Iterator[None]:
        """Do a slice of work, which ends in KeyboardInterrupt if it is interrupted while stuck."""
        loop = running_loop()
        if loop is None or threading.current_thread() is not threading.main_thread():
            yield  # Only the main thread can hear a signal.
            return
        if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
            signal.signal(signal.SIGINT, partial(self._hear, loop))
        self._working_since = time.monotonic()
        try:
            yield
        finally:
            self._working_since = math.inf

    def _hear(self, loop: asyncio.AbstractEventLoop, *_: object) -> None:
        # Raised anywhere but inside our own work, KeyboardInterrupt would end the kernel.
        if time.monotonic() - self._working_since >= STUCK_SECONDS:
            self._working_since = math.inf
            raise KeyboardInterrupt
        if loop.is_running():
            loop.call_soon_threadsafe(self._stop)
