"""Which cell each panel belongs to: its record, its outputs, and its turn to be worked out.

JupyterLab sends a cell's metadata with each request to run it, and so hands over the records. nbval
and nbconvert send none, so what they run depends on the code alone.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from helpers.kit.records import STATE, numbered
from helpers.kit.widgets.controller import Controller
from helpers.kit.widgets.outputs import Showing
from helpers.kit.widgets.state import Slot
from helpers.kit.widgets.work import Worker, running_loop

QUIET_SECONDS = 0.1
"""When no cell has begun for this long, Run All is over."""
HEAD_START_SECONDS = 0.5
"""What the first panel of a Run All may take, before the cells below it go on."""
LOST_FILE = "The file was not made, because this cell was run again. Ask for it once more."


class Cells:
    """Follows the cells of this kernel's notebook."""

    def __init__(self) -> None:
        self.exporting = False
        self.showings: defaultdict[str, list[Showing]] = defaultdict(list)
        self._slots: dict[tuple[str, str], Slot] = {}
        self._claimed, self._head_start = Counter[str](), HEAD_START_SECONDS
        self._lost = ""
        self._booking: asyncio.TimerHandle | None = None
        self._shell: Any = get_ipython()
        if self._shell:
            self._shell.events.register("pre_run_cell", self._before)
            self._shell.events.register("post_run_cell", self._after)

    @property
    def in_editor(self) -> bool:
        """Whether a person is running the cells. Only an editor names them."""
        return bool(self._cell_id and running_loop() and not self.exporting)

    @property
    def running(self) -> str:
        """The id of the cell that is running, or where cells have none, its code."""
        return str(self._cell_id or self._request("content").get("code", ""))

    def slot(self, name: str) -> Slot:
        """The slot of the running cell's next panel of this name, holding the newest record."""
        self._claimed[name] += 1
        key = self.running, numbered(name, self._claimed[name])
        slot = self._slots.setdefault(key, Slot(*key))
        slot.code = self._request("content").get("code", "")
        records = self._request("metadata").get(STATE)
        slot.offer(records.get(slot.name) if isinstance(records, dict) else records)
        return slot

    def show(self, panel: Controller, after_each_cell: Callable[[], None]) -> None:
        """Show a panel under the cell that is running."""
        if panel.worker.waiting and self._head_start:
            panel.begin(self._head_start)
            self._head_start = 0
        if self._lost:
            panel.status.remark, self._lost = self._lost, ""
        self.showings[self.running].append(Showing(panel, after_each_cell))
        self._book()

    @property
    def _cell_id(self) -> object:
        metadata = self._request("metadata")
        return metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")

    def _request(self, part: str) -> Any:
        # Only a kernel's shell has requests.
        return self._shell.get_parent().get(part, {}) if hasattr(self._shell, "get_parent") else {}

    def _before(self, _: object) -> None:
        self._claimed.clear()
        for showing in self.showings.pop(self.running, []):
            had_file = "file" in showing.panel.worker.jobs
            showing.close()
            if had_file and not showing.panel.listeners:
                self._lost = LOST_FILE
        for showing in self._all():
            showing.panel.worker.cancel("ahead")

    def _after(self, _: object) -> None:
        if self._lost:
            print(self._lost)
            self._lost = ""
        for showing in self._all():
            showing.after_each_cell()
        Worker.paused_until = time.monotonic() + QUIET_SECONDS
        self._book()

    def _book(self) -> None:
        if self._booking:
            self._booking.cancel()
        if loop := running_loop():
            self._booking = loop.call_later(QUIET_SECONDS, self._begin_next)

    def _begin_next(self) -> None:
        """Panels begin from the top, each once the last has a picture, and never in her way."""
        self._head_start = HEAD_START_SECONDS
        showings = self._all()
        if waiting := [each.panel for each in showings if each.panel.worker.waiting]:
            if not any(each.needs_the_kernel for each in showings):
                waiting[0].begin()
            self._book()

    def _all(self) -> list[Showing]:
        return [showing for showings in self.showings.values() for showing in showings]


cells = cache(Cells)
