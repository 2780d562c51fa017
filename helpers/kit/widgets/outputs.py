"""Putting a panel under a cell, and taking it away when that cell is run again.

A panel is three outputs: the live widget, and then a still of its picture and a still of its
words. The stills are hidden while the widget is there. They follow what is on screen, and they are
what a saved notebook keeps, since a widget dies with its kernel, and all that is seen where
there are no widgets. Under a cover, the widget has a fold and the stills share another.
"""

import base64
import time
import uuid
from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data
from markupsafe import Markup

from helpers.kit.covers import FOLDED, covering, folded
from helpers.kit.figures.digest import digest
from helpers.kit.figures.style import styled
from helpers.kit.server_extension import PANEL_MARK, WIDGET_VIEW
from helpers.kit.text import Text, paragraph, stack
from helpers.kit.widgets.controller import Controller
from helpers.kit.widgets.screen import Mount, Screen
from helpers.kit.widgets.stage import BLANK

IN_USE_SECONDS = 1.0


class Showing:
    """A panel's outputs under one cell."""

    def __init__(self, panel: Controller, after_each_cell: Callable[[], None]) -> None:
        self.panel, self.after_each_cell = panel, after_each_cell
        self.screen, self._covered = Screen(panel), covering()
        self._mount, guests = Mount(screen=self.screen, covered=self._covered), panel.form.guests
        self._box = ipywidgets.VBox([*guests, self._mount]) if guests else self._mount
        self._name = uuid.uuid4().hex
        self._saved: tuple[object, ...] = ()
        self._digested = False
        view = {"version_major": 2, "version_minor": 0, "model_id": self._box.model_id}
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
        for widget in (self._mount.layout, self._mount, self._box.layout, self._box, self.screen):
            widget.close()
        if not self.panel.listeners:
            self.panel.stop()
            _drop_from_history(self.panel)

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
        settings, note = panel.form.words(), panel.status.remark or shot.note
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


def _drop_from_history(panel: Controller) -> None:
    """IPython keeps the value of every cell, as Out[7] and _7, and so a figure for every rerun."""
    shell: Any = get_ipython()
    history = shell.user_ns["Out"]
    for number in [number for number, value in history.items() if value is panel]:
        shell.drop_by_id({f"_{number}": history.pop(number)})
