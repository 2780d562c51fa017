"""Which cell each panel belongs to: its record, its outputs, and its turn to be worked out.

JupyterLab sends a cell's metadata with each request to run it, and so hands over the records. nbval
and nbconvert send none, so what they run depends on the code alone.
"""

import asyncio
import base64
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data
from markupsafe import Markup

from helpers.kit.covers import FOLDED, covering, folded
from helpers.kit.figures.digest import digest
from helpers.kit.figures.style import styled
from helpers.kit.records import STATE, numbered
from helpers.kit.server_extension import PANEL_MARK, WIDGET_VIEW
from helpers.kit.text import Text, paragraph, stack
from helpers.kit.widgets.controller import Controller
from helpers.kit.widgets.screen import Mount, Screen
from helpers.kit.widgets.stage import BLANK
from helpers.kit.widgets.state import Slot
from helpers.kit.widgets.work import Worker, running_loop

IN_USE_SECONDS = 1.0
QUIET_SECONDS = 0.1
"""When no cell has begun for this long, Run All is over."""
HEAD_START_SECONDS = 0.5
"""What the first panel of a Run All may take, before the cells below it go on."""
LOST_FILE = "The file was not made, because this cell was run again. Ask for it once more."


class Showing:
    """A panel's outputs under one cell: the live widget, and stills of its picture and its words.

    The stills follow what is on screen, and are hidden while the widget is there. They are what a
    saved notebook keeps, since a widget dies with its kernel, and all that is seen where there are
    no widgets. Under a cover, the widget has a fold and the stills share another.
    """

    def __init__(self, panel: Controller, look_again: Callable[..., None]) -> None:
        self.panel, self.look_again = panel, look_again
        self.screen, self._covered = Screen(panel), covering()
        self._mount = Mount(screen=self.screen, covered=self._covered)
        self._name = uuid.uuid4().hex
        self._saved: tuple[object, ...] = ()
        self._digested = False
        view = {"version_major": 2, "version_minor": 0, "model_id": self._mount.model_id}
        # anywidget knows what Colab must be told in order to load it.
        _, details = self._mount._repr_mimebundle_() or ({}, {})
        details |= {PANEL_MARK: {"name": panel.name}} | (FOLDED if self._covered else {})
        publish_display_data({WIDGET_VIEW: view}, details)
        self._publish_stills()
        panel.listeners.append(self._redraw)

    @property
    def needs_the_kernel(self) -> bool:
        """Whether the reader is using it, or it has begun and has no picture yet."""
        panel, in_use = self.panel, time.monotonic() < self.screen.heard_at + IN_USE_SECONDS
        return in_use or (panel.stage.shot is BLANK and panel.busy and not panel.worker.waiting)

    def close(self) -> None:
        """Free the widgets. If that was the panel's last Stop button, its work stops too."""
        self.panel.listeners.remove(self._redraw)
        self.screen.empty()
        for widget in (self._mount.layout, self._mount, self.screen):
            widget.close()
        if not self.panel.listeners:
            self.panel.stop()
            # IPython keeps each cell's value, as Out[7] and _7, and so a figure for every rerun.
            shell: Any = get_ipython()
            history = shell.user_ns["Out"]
            for number in [number for number, value in history.items() if value is self.panel]:
                shell.drop_by_id({f"_{number}": history.pop(number)})

    def _redraw(self) -> None:
        self.screen.redraw()
        stale = self.screen.state["stale"] and self.panel.stage.shot is not BLANK
        if not (self.screen.moving or stale or "view" in self.panel.worker.jobs):
            self._publish_stills()

    def _description(self) -> str:
        """nbval compares the digest of the first picture. Later ones are spared the time."""
        if self._digested or self.panel.stage.key is None:
            return self.panel.stage.shot.alt
        self._digested = True
        with styled():
            return digest(self.panel.shown.picture)

    def _publish_stills(self) -> None:
        panel, shot = self.panel, self.panel.stage.shot
        settings, note = " · ".join(panel.form.words().values()), panel.status.remark or shot.note
        note = panel.message if shot is BLANK else note
        if self._saved == (shot, settings, note):
            return
        update, self._saved = bool(self._saved), (shot, settings, note)
        small = paragraph(Markup('<span style="opacity:0.8">{}</span>').format(settings))
        words = stack(small if settings else "", note, shot.report)
        words = Text(Markup('<div class="cw-still">{}</div>').format(words.html), words.plain)
        picture = {"text/plain": f"Panel {panel.name}\n{self._description()}"}
        if shot is not BLANK:
            picture["image/png"] = base64.b64encode(shot.png).decode()
        stills: list[tuple[Any, Any]] = [
            (picture, {"image/png": {"alt": shot.alt, "width": shot.size[0]}}),
            (words._repr_mimebundle_(), {}),
        ]
        for number, (data, details) in enumerate([folded(stills)] if self._covered else stills):
            place = {"display_id": f"{self._name}-still-{number}"}
            publish_display_data(data, details, transient=place, update=update)


class Cells:
    """Follows the cells of this kernel's notebook."""

    def __init__(self) -> None:
        self.exporting = False
        self.showings: defaultdict[str, list[Showing]] = defaultdict(list)
        self._slots: dict[tuple[str, str], Slot] = {}
        self._claimed, self._head_start = Counter[str](), HEAD_START_SECONDS
        self._lost, self._look_is_due = "", False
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

    def show(self, panel: Controller, look_again: Callable[..., None]) -> None:
        """Show a panel under the cell that is running."""
        if panel.worker.waiting and self._head_start:
            panel.begin(self._head_start)
            self._head_start = 0
        if self._lost:
            panel.status.remark, self._lost = self._lost, ""
        self.showings[self.running].append(Showing(panel, look_again))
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
        # A close look takes a while, so it waits until Run All is over.
        self._look_is_due = running_loop() is not None
        for showing in self._all():
            showing.look_again(closely=not self._look_is_due)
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
        if self._look_is_due:
            self._look_is_due = False
            for showing in showings:
                showing.look_again()
        if waiting := [each.panel for each in showings if each.panel.worker.waiting]:
            if not any(each.needs_the_kernel for each in showings):
                waiting[0].begin()
            self._book()

    def _all(self) -> list[Showing]:
        return [showing for showings in self.showings.values() for showing in showings]


cells = cache(Cells)
