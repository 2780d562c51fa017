"""A panel's widgets: they tell the browser how it stands, and hear what was done there."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain
from mimetypes import guess_type
from typing import Any

import anywidget
import ipywidgets
import traitlets

from helpers.kit.widgets import LIVE_SCRIPT, LOADER, STYLE
from helpers.kit.widgets.controller import Controller, reset_all
from helpers.kit.widgets.controls.basic import Control, Trigger
from helpers.kit.widgets.controls.sliders import Slider
from helpers.kit.widgets.stage import BLANK, Shot
from helpers.kit.widgets.work import Progress


class Mount(anywidget.AnyWidget):
    """Loads the browser's code, and names the Screen that it is to draw.

    An anywidget hears nothing more from the kernel if the page was too busy to load it within two
    seconds, as a slow laptop is during Run All. So all that changes is in a plain widget.
    """

    _esm = traitlets.Unicode(LOADER).tag(sync=True)
    _css = traitlets.Unicode(STYLE).tag(sync=True)
    screen = traitlets.Any().tag(sync=True, **ipywidgets.widget_serialization)
    covered = traitlets.Bool().tag(sync=True)


class Screen(ipywidgets.Widget):  # type: ignore[misc]
    """One showing of a panel. browser/live.js is its other half.

    Every message from the browser has a number, and state["heard"] is that of the latest one that
    has been dealt with. From this the browser knows what is still on its way.
    """

    code = traitlets.Unicode(LIVE_SCRIPT).tag(sync=True)
    state = traitlets.Dict().tag(sync=True)
    shot = traitlets.Dict().tag(sync=True)
    spare = traitlets.Dict().tag(sync=True)
    saved = traitlets.Dict().tag(sync=True)

    def __init__(self, panel: Controller) -> None:
        self.panel, self.heard_at = panel, 0.0
        self.moving = False
        """Whether a slider is being dragged or played."""
        self._heard, self._upload = 0, bytearray()
        self._sent: Shot | None = None
        # Colab drops the bytes that come with a new widget, so the picture follows.
        faces = self._faces()
        super().__init__(state=faces["state"], saved=faces.get("saved", {}))
        self.shot = faces.get("shot", {})
        self.on_msg(lambda _, message, buffers: self.hear(message, buffers))

    def redraw(self) -> None:
        """Send whatever has changed, in one message."""
        with self.hold_sync():
            for name, face in self._faces().items():
                setattr(self, name, face)

    def empty(self) -> None:
        """Take the code and pictures away before closing, since a page keeps a closed widget."""
        self.state = self.state | {"emptied": True}
        self.shot, self.spare, self.saved, self.code = {}, {}, {}, ""
        # The page also keeps the values from before the latest change, so make one more.
        self.state = self.state | {"emptied": "twice"}

    def hear(self, message: dict[str, Any], buffers: Sequence[bytes] = ()) -> None:
        """Do what a message from the browser asks."""
        panel, self.heard_at = self.panel, time.monotonic()
        panel.begin()  # A game's first view sets up its table.
        with panel.acting():
            self._heard, self.moving = message["number"], message.get("moving", False)
            panel.status.rejection = ""
            if message["do"] in ("set", "upload", "stop"):
                panel.keeper.touched, panel.before_reset = True, None
            match message:
                case {"do": "set", "values": values}:
                    self._set({panel.form.parts[place]: sent for place, sent in values})
                case {"do": "upload", "part": place, "name": name, "first": first, "last": last}:
                    self._upload = bytearray() if first else self._upload
                    self._upload += b"".join(buffers)
                    if last:
                        content, self._upload = bytes(self._upload), bytearray()
                        panel.form.parts[place].hear([name, content])
                case {"do": "download", "kind": kind} if kind in panel.downloads:
                    waiting = panel.worker.jobs.get("file", ())
                    panel.worker.start("file", chain(waiting, self._download(kind, self._heard)))
                case {"do": "stop"}:
                    panel.stop()
                case {"do": "update"} if panel.out_of_date:
                    panel.bring_up_to_date()
                case {"do": "seen"}:
                    self.send_state("shot")
                case {"do": "offer", "record": record}:
                    if (slot := panel.keeper.slot) and slot.offer(record):
                        panel.take_up(slot)
                case {"do": "reset"}:
                    panel.reset()
                case {"do": "undo"}:
                    panel.undo_reset()
                case {"do": "reset all"}:
                    panel.before_reset = None
                    reset_all()

    def _set(self, values: dict[Control, Any]) -> None:
        moved = []
        for part, sent in values.items():
            before = part.value
            part.hear(sent)
            # A slider that only comes to rest must not start again on work that failed or stopped.
            at_rest = isinstance(part, Slider) and isinstance(sent, int) and part.value == before
            moved += [] if at_rest or isinstance(part, Trigger) else [part]
        if moved:
            self.panel.update(moved=moved)
        if not self.moving and self.panel.form.main in values:
            self.panel.prepare_ahead()

    def _download(self, kind: str, ticket: int) -> Iterator[Progress]:
        name = self.panel.file_name(kind)
        content = yield from self.panel.file(kind)
        self.send({"ticket": ticket, "name": name, "type": guess_type(name)[0]}, [content])

    def _faces(self) -> dict[str, dict[str, Any]]:
        panel = self.panel
        form, stage, status, jobs = panel.form, panel.stage, panel.status, panel.worker.jobs
        keeper = panel.keeper
        if not self.moving:
            keeper.note()
        job = next((name for name in ("file", "view") if name in jobs), None)
        step = None if job is None else panel.worker.latest[job]
        state = {
            "name": panel.name,
            "rows": form.face(),
            "downloads": list(panel.downloads),
            "heard": self._heard,
            "halts": panel.halts,
            "epoch": stage.epoch,
            "key": form.key(),
            "message": panel.message,
            "outOfDate": panel.out_of_date,
            "trouble": keeper.trouble,
            "reset": panel.before_reset is not None and {"undo": bool(panel.before_reset)},
            "rejection": status.rejection,
            "refused": status.error is not None,
            "stale": status.error is not None and stage.key != form.key(),
            "blamed": form.parts.index(status.blamed) if status.blamed in form.parts else None,
            "work": step and {"job": job, "label": step.label, "fraction": step.fraction},
        }
        faces = {"state": state, "spare": self._face(*stage.spare) if stage.spare else {}}
        if keeper.slot and not keeper.too_large:
            faces["saved"] = dict(vars(keeper.slot))
        # An old shot is not sent again while work is under way: the browser may have a newer one.
        if stage.shot is not BLANK and (stage.key is not None or stage.shot is not self._sent):
            faces["shot"], self._sent = self._face(stage.key, stage.shot), stage.shot
        return faces

    def _face(self, key: str | None, shot: Shot) -> dict[str, Any]:
        return shot.face() | {"png": shot.png, "key": key, "epoch": self.panel.stage.epoch}
