"""A panel: rows of controls, a status line with Stop and downloads, a picture and a report."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import ipywidgets as widgets
from IPython.display import publish_display_data
from markupsafe import escape

from helpers.display.style import LOCK
from helpers.display.text import stack
from helpers.inputs import InputError
from helpers.saving import PANEL_MARK, WIDGET_VIEW
from helpers.widgets.controls import Chips, Entry, button, reading
from helpers.widgets.download import Downloader
from helpers.widgets.interrupts import Interrupts
from helpers.widgets.layout import Screen, StatusLine, arrange
from helpers.widgets.work import Job, Progress, View, Work, running_loop

_ON_SCREEN: WeakValueDictionary[str, "Panel"] = WeakValueDictionary()


def _stop_all() -> None:
    for panel in list(_ON_SCREEN.values()):
        panel.stop()


_INTERRUPTS = Interrupts(_stop_all)


class Panel:
    """Calls view(**values of the controls) whenever a control moves, and shows the result.

    view returns a View, or for long work an iterable of Progress, of which the last has the final
    view. An InputError goes to the status line, and the last good picture stays.

    rows arranges the controls, with any buttons, entries or other widgets; the default is one row.
    name names the downloads, and lets a browser test find the panel.
    """

    def __init__(
        self,
        name: str,
        view: Callable[..., Work],
        controls: Mapping[str, widgets.Widget],
        *,
        rows: Sequence[Sequence[widgets.Widget]] | None = None,
        downloads: Sequence[str] | None = None,
    ) -> None:
        self.name, self.controls = name, dict(controls)
        self.error: BaseException | None = None
        """What went wrong in the latest action, if anything did."""
        self._view = view
        self._job: Job | None = None
        self._quiet = False

        self.image = Screen(format="png")
        self.report = widgets.HTML()
        self.downloader = Downloader()
        self.status = StatusLine()
        self._show(_finish(view(**self.values)))

        kinds = self.shown.picture.kinds if downloads is None else downloads
        self.download_buttons = {
            kind: button(kind.upper(), tooltip=f"Download as {kind.upper()}") for kind in kinds
        }
        self.rows = [list(row) for row in rows or [list(controls.values())]]
        buttons = list(self.download_buttons.values())
        beneath = [self.image, self.report, self.downloader]
        self.widget = arrange(name, self.rows, self.status, buttons, beneath)
        self._listen()

    @property
    def values(self) -> dict[str, Any]:
        """The checked value of each control."""
        values = {}
        for name, control in self.controls.items():
            try:
                values[name] = reading(control)
            except InputError:
                self.status.blame(control)
                raise
        return values

    @property
    def message(self) -> str:
        """What the status line says."""
        return self.status.message

    @property
    def busy(self) -> bool:
        """Whether long work is under way."""
        return self._job is not None

    def refresh(self, source: widgets.Widget | None = None) -> None:
        """Show the view for the controls as they stand, superseding any work under way."""
        if not self._quiet:
            with self._attempt(source):
                self._start(self._view(**self.values))

    def on(self, source: widgets.Widget, action: Callable[..., Iterable[Progress] | None]) -> None:
        """Connect a button or an upload to action(), or an Entry to action(text).

        The action may set controls and may raise InputError. Afterwards the panel refreshes once,
        unless the action returns long work of its own to do.
        """

        def act(*_: object) -> None:
            with self._attempt(source):
                with self.quietly():
                    work = action(source.value) if isinstance(source, Entry) else action()
                if isinstance(source, Entry):
                    source.value = ""
                self._start(self._view(**self.values) if work is None else work)

        if isinstance(source, Entry):
            source.listeners.append(act)
        elif isinstance(source, widgets.FileUpload):
            source.observe(lambda change: act() if change.new else None, "value")
        else:
            source.on_click(act)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Change controls from code without a refresh for each."""
        was_quiet, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = was_quiet

    def stop(self) -> None:
        """End any work under way, and show how far it got."""
        with LOCK:
            if job := self._job:
                with self._attempt():
                    self._end_job()
                    job.draw(self._show)
                    self.status.say(f"Stopped at {job.latest.label}.")

    def download(self, kind: str) -> None:
        """Send the browser the picture on show, or its numbers, as a file."""
        with LOCK, self._reporting():
            self.downloader.send_file(f"{self.name}.{kind}", self.shown.picture.export(kind))

    def _start(self, work: Work) -> None:
        self._end_job()
        if isinstance(work, View):
            self._show(work)
        else:
            self._job = Job(work)
            self._continue(self._job)

    def _continue(self, job: Job) -> None:
        loop = running_loop()
        try:
            job.advance()
            while loop is None and not job.finished:
                job.advance()
            if job.finished:
                self._end_job()
                if self.error is None:
                    self.status.say(self.shown.note)
            job.draw(self._show, if_due=not job.finished)
        except BaseException:
            self._end_job()
            raise
        if loop and not job.finished:
            self.status.set_busy(True)
            self.status.progress.value = job.latest.fraction
            if self.error is None:
                self.status.say(job.latest.label)
            # The pause lets the kernel read its messages, such as a click on Stop.
            loop.call_later(0.005, self._resume, job)

    def _resume(self, job: Job) -> None:
        with LOCK:
            if job is self._job:
                with self._reporting():
                    self._continue(job)

    def _end_job(self) -> None:
        self._job = None
        self.status.set_busy(False)

    @contextmanager
    def _attempt(self, source: widgets.Widget | None = None) -> Iterator[None]:
        """Start a fresh action, clearing the last one's refusal."""
        with LOCK:
            if self.error:
                self.error = None
                self.status.blame(None)
                self.status.say("")
            with self._reporting(source):
                yield

    @contextmanager
    def _reporting(self, source: widgets.Widget | None = None) -> Iterator[None]:
        """Put errors in the status line. Jupyter would hide them in its log."""
        try:
            with _INTERRUPTS.heard():
                yield
        except InputError as error:
            self.error = error
            self.status.blame(self.status.blamed or source)
            self.status.say(str(error), refusal=True)
        except KeyboardInterrupt as error:
            self.error = error
            self.status.say("Interrupted. The picture is the last one that was finished.")
        except Exception as error:
            self.error = error
            self.status.say(f"That did not work. {type(error).__name__}: {error}", refusal=True)

    def _show(self, view: View) -> None:
        png = view.picture.screen_png()
        self.shown = view
        with self.image.hold_sync():
            self.image.value = png
            self.image.width = str(view.picture.shown_width)
            self.image.tooltip = view.picture.alt
        self.report.value = escape(stack(view.report))
        if self.error is None and not self.busy:
            self.status.say(view.note)

    def _listen(self) -> None:
        for control in self.controls.values():
            for part in control.children if isinstance(control, Chips) else [control]:
                part.observe(lambda change: self.refresh(change.owner), "value")
        self.status.stop_button.on_click(lambda _: self.stop())
        for kind, download in self.download_buttons.items():
            download.on_click(partial(lambda kind, _: self.download(kind), kind))

    def _ipython_display_(self) -> None:
        # Running a cell again takes away the old panel's Stop button, so its work stops here.
        if (earlier := _ON_SCREEN.get(self.name)) and earlier is not self:
            earlier.stop()
        _ON_SCREEN[self.name] = self
        data, details = self.shown.picture.bundle()
        text = [f"Panel {self.name}", data["text/plain"], self.shown.note]
        data["text/plain"] = "\n".join(filter(None, [*text, stack(self.shown.report).plain]))
        data[WIDGET_VIEW] = self.widget._repr_mimebundle_()[WIDGET_VIEW]
        publish_display_data(data, {**details, PANEL_MARK: {"report": str(self.report.value)}})


def _finish(work: Work) -> View:
    """Do all the work now, so that a panel's first view is the same on every machine."""
    if isinstance(work, View):
        return work
    last = None
    for step in work:
        last = step.view or last
    if last is None:
        raise TypeError("A panel's long work must yield at least one Progress with a view.")
    return last()
