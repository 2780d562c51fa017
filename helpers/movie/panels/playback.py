"""Playing a movie in a panel, by the clock and never faster than the browser can follow."""

import asyncio
import time
from collections.abc import Callable

import ipywidgets as widgets

from helpers.display.style import LOCK
from helpers.movie.timing import FRAME_SECONDS
from helpers.widgets.work import running_loop

REST_SECONDS = 0.01
"""The least time between two frames, in which the kernel reads its messages, such as Pause."""

MOST_UNSEEN = 2
"""How many frames may be on their way to the browser."""

MOST_WAITS = 1000
"""After this many rests with no word from the browser, the page is taken to be closed."""


class Receipts:
    """Counts the frames that the browser has not yet received.

    The browser copies one hidden number to another and reports the change. Messages keep their
    order, so when a number comes back, every picture sent before it has arrived.
    """

    def __init__(self) -> None:
        self.sent, self.received = widgets.IntText(), widgets.IntText()
        self._link = widgets.jsdlink((self.sent, "value"), (self.received, "value"))

    @property
    def unseen(self) -> int:
        return int(self.sent.value - self.received.value)


class Playback:
    """Calls show(n) with whichever frame is due, and skips those that there was no time for.

    The next call is booked only when the last has finished, so there is never a queue to fall
    behind in. on_change is told whenever playing starts or ends.
    """

    def __init__(
        self,
        show: Callable[[int], None],
        on_change: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.receipts = Receipts()
        self._show, self._on_change, self._clock = show, on_change, clock
        self._booking: asyncio.TimerHandle | None = None
        self._origin = 0.0
        self._waits = 0

    @property
    def playing(self) -> bool:
        return self._booking is not None

    def play(self, n: int) -> None:
        """Go on from frame n. Outside Jupyter there is no event loop, so take just one step."""
        self.pause()
        if (loop := running_loop()) is None:
            self._show(n + 1)
            return
        self._origin, self._waits = self._clock() - (n + 1) * FRAME_SECONDS, 0
        # Receipts still owed from earlier may never come, if the page was reloaded meanwhile.
        self.receipts.received.value = self.receipts.sent.value
        self._book(loop, REST_SECONDS)
        self._on_change()

    def pause(self) -> None:
        """Show no more frames."""
        if self._booking is not None:
            self._booking.cancel()
            self._booking = None
            self._on_change()

    def _book(self, loop: asyncio.AbstractEventLoop, delay: float) -> None:
        self._booking = loop.call_later(max(delay, REST_SECONDS), self._step, loop)

    def _step(self, loop: asyncio.AbstractEventLoop) -> None:
        with LOCK:
            if not self.playing:
                return
            n = int((self._clock() - self._origin) / FRAME_SECONDS)
            if self.receipts.unseen < MOST_UNSEEN:
                self._waits = 0
                self._show(n)
                self.receipts.sent.value += 1
                if self.playing:
                    self._book(loop, self._origin + (n + 1) * FRAME_SECONDS - self._clock())
            elif self._waits < MOST_WAITS:
                self._waits += 1
                self._book(loop, REST_SECONDS)
            else:
                self.pause()
