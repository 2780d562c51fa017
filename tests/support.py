"""Ways to work a panel, and to check exercises, without a browser."""

import base64
import json
import re

import ipywidgets as widgets

from helpers.inputs import InputError
from helpers.widgets.controls import Chips


def ends(control):
    """The extreme settings of a slider, and every setting of a menu or switch."""
    if isinstance(control, widgets.SelectionSlider):
        return "index", [0, len(control.options) - 1]
    if isinstance(control, widgets.Dropdown | widgets.Select | widgets.ToggleButtons):
        return "index", range(len(control.options))
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return "value", [not control.value]
    if hasattr(control, "max"):
        return "value", [control.min, control.max]
    return "value", []


def move_every_control(panel, may_refuse=False):
    """Move each control to its ends and back. Each must change what the panel shows."""
    for name, control in panel.controls.items():
        for part in control.children if isinstance(control, Chips) else [control]:
            trait, settings = ends(part)
            start, seen = getattr(part, trait), {showing(panel)}
            for setting in settings:
                setattr(part, trait, setting)
                allowed = may_refuse and isinstance(panel.error, InputError)
                assert panel.error is None or allowed, f"{name} at {setting}: {panel.error!r}"
                seen.add(showing(panel))
            assert len(seen) > 1 or not settings, f"{name} changes nothing"
            setattr(part, trait, start)


def showing(panel):
    return bytes(panel.image.value), panel.report.value, panel.message


def press(panel, text):
    """Click the button with this text."""
    (button,) = (
        widget
        for widget in [*(w for row in panel.rows for w in row), *panel.download_buttons.values()]
        if isinstance(widget, widgets.Button) and widget.description == text
    )
    assert not button.disabled, f"{text} is disabled"
    button.click()


def downloaded(panel):
    """The name and content of the file that the panel last sent to the browser."""
    script = panel.downloader.outputs[0]["data"]["application/javascript"]
    _, name, address = json.loads(re.search(r"= (\[.*\]);", script)[1])
    return name, base64.b64decode(address.partition(",")[2])
