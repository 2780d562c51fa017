"""Ways to work a panel without a browser."""

from helpers.kit.engine.steps import finish
from helpers.kit.figures.digest import digest
from helpers.kit.inputs import InputError
from helpers.kit.widgets.controls.basic import Chips, Menu, TextBox, TickBox, Trigger
from helpers.kit.widgets.controls.sliders import SizeSlider, Slider


def other_values(control):
    """Settings to try. A size goes only one stop up, since a larger sample shows nothing more."""
    if isinstance(control, SizeSlider):
        return [control.stops[0], *[stop for stop in control.stops if stop > control.value][:1]]
    if isinstance(control, Slider):
        return [control.stops[0], control.stops[-1]]
    if isinstance(control, Menu):
        values = [value for _, value in control.choices if value != control.value]
        return values if len(values) < 4 else [values[0], values[-1]]
    if isinstance(control, TickBox):
        return [not control.value]
    if isinstance(control, Chips):
        return [control.names[1:], control.names[:-1]]
    assert isinstance(control, TextBox)
    assert isinstance(control.setting, int | float), f"Say what to type in {control.label}."
    return [str(control.setting + 1)]


def move_every_control(panel, may_refuse=False, **values):
    """Move each control and put it back. Each must change the data that is plotted or reported.

    Keywords give a list of values to try for a control, as a box that holds no number needs.
    """
    assert values.keys() <= panel.controls.keys()
    for name, control in panel.controls.items():
        start, before, seen = panel.settings, plotted(panel), []
        for value in values.get(name) or other_values(control):
            control.value = value
            allowed = may_refuse and isinstance(panel.error, InputError)
            assert panel.error is None or allowed, f"{name} at {value!r}: {panel.error!r}"
            seen += [] if panel.error else [plotted(panel)]
        assert set(seen) - {before}, f"{name} changes nothing"
        panel.set(**start)
        assert panel.settings == start


def plotted(panel):
    """The hash of what is on the picture's axes, which leaves out its title and caption."""
    return digest(panel.shown.picture).splitlines()[-1]


def showing(panel):
    """The picture's bytes, the report's HTML and the status line."""
    shot = panel.stage.shot
    return shot.png, str(shot.report.html), panel.message


def trigger(panel, label):
    """The button, entry or upload with this label that is on show."""
    parts = (part for part in panel.form.parts if isinstance(part, Trigger) and not part.hidden)
    (found,) = (part for part in parts if part.label == label)
    return found


def press(panel, label, *arguments):
    """Click a button, enter some text, or upload a file's name and bytes."""
    found = trigger(panel, label)
    assert not found.disabled, f"{label} is disabled"
    found.fire(*arguments)


def download(panel, kind):
    """The name and content of the file that a download button gives."""
    assert kind in panel.downloads
    return panel.file_name(kind), finish(panel.file(kind))
