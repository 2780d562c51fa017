"""An editor and its kernel, as far as panels can tell, in this process."""

import json
from itertools import count
from types import SimpleNamespace

from IPython.core.events import EventManager, available_events

from helpers.boggle.panels import lists
from helpers.kit.records import STATE
from helpers.kit.widgets import cells
from helpers.kit.widgets.screen import Screen
from tests.support import trigger


class Editor:
    """Runs functions as cells, and keeps in metadata what the browser would write there."""

    def __init__(self, monkeypatch):
        self.metadata, self._screens, self._numbers = {}, {}, count(1)
        self._request = {}
        monkeypatch.setattr(cells, "get_ipython", lambda: self)
        monkeypatch.setattr(cells, "publish_display_data", lambda *_, **__: None)
        self.restart()

    def restart(self):
        """Begin a new kernel. The notebook goes through its file, and so through JavaScript."""
        self.close()
        self.events = EventManager(SimpleNamespace(), available_events)
        self.metadata = json.loads(json.dumps(self.metadata), parse_int=lambda n: int(float(n)))

    def close(self):
        cells.cells.cache_clear()
        lists._CHOOSERS.clear()
        while self._screens:
            self._screens.popitem()[1].close()

    def get_parent(self):
        return self._request

    def run(self, make, *arguments, cell="first", code="the code", **keywords):
        """Run a cell that shows the panel, or the list of panels, that make gives."""
        metadata = {"cellId": cell, STATE: self.metadata.get(cell)}
        self._request = {"metadata": metadata, "content": {"code": code}}
        self.events.trigger("pre_run_cell", None)
        made = make(*arguments, **keywords)
        for panel in made if isinstance(made, list) else [made]:
            panel.resume()
            if panel not in self._screens:
                self._screens[panel] = Screen(panel)
                panel.listeners.append(self._screens[panel].redraw)
            self._save()
        self._request = {}
        return made

    def send(self, panel, do, buffers=(), **message):
        screen = self._screens[panel]
        screen.hear({"do": do, "number": next(self._numbers), **message}, buffers)
        self._save()
        return screen.state

    def state(self, panel):
        return self._screens[panel].state

    def set(self, panel, **sent):
        """Use controls by their keywords, sending what the browser would."""
        for name, value in sent.items():
            self.send(panel, "set", values=[[panel.form.parts.index(panel.controls[name]), value]])

    def press(self, panel, label, *arguments):
        place = panel.form.parts.index(trigger(panel, label))
        return self.send(panel, "set", values=[[place, arguments]])

    def _save(self):
        for saved in (screen.saved for screen in self._screens.values()):
            records = self.metadata.get(saved["cell"]) or {}
            own = records.get(saved["name"]) if isinstance(records, dict) else None
            if time_of(saved["record"]) > time_of(own):
                kept = records if isinstance(records, dict) else {}
                self.metadata[saved["cell"]] = kept | {saved["name"]: saved["record"]}


def time_of(record):
    return record.get("at", 0) if isinstance(record, dict) else 0
