"""Putting a panel under a cell, and taking it away when that cell is run again.

A panel is three outputs: the live widget, and then a still of its picture and a still of its
words. The stills are hidden while the widget is there. They follow what is on screen, and they are
what a saved notebook keeps, since a widget dies with its kernel.
"""

import base64
import uuid
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data
from markupsafe import Markup

from helpers.kit.figures.digest import digest
from helpers.kit.figures.style import styled
from helpers.kit.inputs import InputError
from helpers.kit.server_extension import PANEL_MARK, WIDGET_VIEW
from helpers.kit.text import paragraph, stack
from helpers.kit.widgets.controller import Controller
from helpers.kit.widgets.screen import Mount, Screen


def require_widgets() -> None:
    """Refuse to make a panel where it could not work."""
    if int(ipywidgets.__version__.partition(".")[0]) < 8:
        raise InputError(
            f"Panels need ipywidgets 8, and this notebook has {ipywidgets.__version__}, as Colab "
            "does. Open it in JupyterLab with the workbook command. Plots and tables work anywhere."
        )


class Showing:
    """A panel's outputs under one cell."""

    def __init__(
        self, panel: Controller, downloads: Sequence[str], after_each_cell: Callable[[], None]
    ) -> None:
        self.panel, self.after_each_cell = panel, after_each_cell
        self.screen = Screen(panel, downloads)
        self._mount, guests = Mount(screen_id=self.screen.model_id), panel.form.guests
        self._box = ipywidgets.VBox([*guests, self._mount]) if guests else self._mount
        self._name = uuid.uuid4().hex
        self._saved: tuple[object, ...] = ()
        view = {"version_major": 2, "version_minor": 0, "model_id": self._box.model_id}
        publish_display_data({WIDGET_VIEW: view}, {PANEL_MARK: {"name": panel.name}})
        with styled():
            self._publish_stills(digest(panel.shown.picture))
        panel.listeners.append(self._redraw)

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
        state = self.screen.state
        if not (self.screen.moving or state["stale"] or "view" in self.panel.worker.jobs):
            self._publish_stills(self.panel.stage.shot.alt)

    def _publish_stills(self, description: str) -> None:
        panel, shot = self.panel, self.panel.stage.shot
        settings, note = panel.form.words(), panel.status.remark or shot.note
        if self._saved == (shot, settings, note):
            return
        update, self._saved = bool(self._saved), (shot, settings, note)
        small = paragraph(Markup('<span style="opacity:0.8">{}</span>').format(settings))
        words = stack(small if settings else "", note, shot.report)
        picture = {
            "image/png": base64.b64encode(shot.png).decode(),
            "text/plain": f"Panel {panel.name}\n{description}",
        }
        stills: list[tuple[Any, Any]] = [
            (picture, {"image/png": {"alt": shot.alt, "width": shot.size[0]}}),
            (words._repr_mimebundle_(), {}),
        ]
        for number, (data, details) in enumerate(stills):
            place = {"display_id": f"{self._name}-still-{number}"}
            publish_display_data(data, details, transient=place, update=update)


def _drop_from_history(panel: Controller) -> None:
    """IPython keeps the value of every cell, as Out[7] and _7, and so a figure for every rerun."""
    shell: Any = get_ipython()
    history = shell.user_ns["Out"]
    for number in [number for number, value in history.items() if value is panel]:
        shell.drop_by_id({f"_{number}": history.pop(number)})


def running_cell(shell: Any) -> tuple[str | None, str]:
    """The id of the cell that is running, which only an editor sends, and its code."""
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    return request.get("metadata", {}).get("cellId"), request.get("content", {}).get("code", "")


class Cells:
    """Remembers which cell each panel was shown under."""

    def __init__(self) -> None:
        self.running = ""
        self.showings: defaultdict[str, list[Showing]] = defaultdict(list)
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._before)
            shell.events.register("post_run_cell", self._after)
            # The cell that is running now began before there was anyone to hear of it.
            cell_id, code = running_cell(shell)
            self.running = cell_id or code

    def _before(self, cell: Any) -> None:
        self.running = cell.cell_id or cell.raw_cell
        for showing in self.showings.pop(self.running, []):
            showing.close()
        for showing in self._all():
            showing.panel.worker.cancel("ahead")

    def _after(self, _: object) -> None:
        for showing in self._all():
            showing.after_each_cell()

    def _all(self) -> list[Showing]:
        return [showing for showings in self.showings.values() for showing in showings]


_cells = cache(Cells)


def show(
    panel: Controller, downloads: Sequence[str], *, after_each_cell: Callable[[], None]
) -> None:
    """Show a panel under the cell that is running."""
    cells = _cells()
    cells.showings[cells.running].append(Showing(panel, downloads, after_each_cell))
