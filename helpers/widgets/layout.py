"""The parts of a panel, and how they are arranged."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import ipywidgets as widgets
from markupsafe import escape
from traitlets import Unicode

from helpers.widgets.controls import button

_CSS = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")


class Screen(widgets.Image):  # type: ignore[misc]
    """An image whose tooltip carries its alt text, for which ipywidgets has no other place."""

    # The browser side fails on a tooltip unless the widget has a description, even an empty one.
    description = Unicode("").tag(sync=True)


class StatusLine:
    """A message, with a progress bar and Stop while there is work under way."""

    def __init__(self) -> None:
        self.message = ""
        self.text = widgets.HTML().add_class("cw-status")
        self.progress = widgets.FloatProgress(max=1, layout={"width": "110px"})
        self.stop_button = button("Stop", tooltip="Stop, and keep the result so far")
        self.blamed: widgets.Widget | None = None
        self.set_busy(False)

    def say(self, message: str, *, refusal: bool = False) -> None:
        """Show a message, as plain text."""
        self.message = message
        self.text.value = escape(message)
        (self.text.add_class if refusal else self.text.remove_class)("cw-refusal")

    def blame(self, control: widgets.Widget | None) -> None:
        """Outline the control that a refusal is about, and no other."""
        if self.blamed is not None:
            self.blamed.remove_class("cw-refused")
        self.blamed = None if control is None else control.add_class("cw-refused")

    def set_busy(self, busy: bool) -> None:
        """Show or hide the progress bar and Stop."""
        for widget in (self.progress, self.stop_button):
            widget.layout.display = None if busy else "none"


def arrange(
    name: str,
    rows: Iterable[Sequence[widgets.Widget]],
    status: StatusLine,
    downloads: Sequence[widgets.Button],
    beneath: Iterable[widgets.Widget],
) -> widgets.VBox:
    """Rows of controls, then the status line with the download buttons, then the rest."""
    for download in downloads:
        download.icon = "download"
    style = widgets.HTML(f"<style>{_CSS}</style>", layout={"display": "none"})
    fields = [widgets.HBox([_field(c) for c in row]).add_class("cw-row") for row in rows]
    bar = widgets.HBox([status.text, status.progress, status.stop_button, *downloads])
    box = widgets.VBox([style, *fields, bar.add_class("cw-bar"), *beneath])
    return box.add_class("cw-panel").add_class(f"cw-panel-{name}")


def _field(widget: widgets.Widget) -> widgets.Widget:
    """A control with its label above it."""
    if isinstance(widget, widgets.SelectionSlider):
        widget.add_class("cw-steps")
    if not (caption := getattr(widget, "caption", "")):
        return widget
    if widget.has_trait("description"):
        widget.tooltip = widget.tooltip or caption
    return widgets.VBox([widgets.Label(caption), widget]).add_class("cw-field")
