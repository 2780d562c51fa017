"""The controls that panels are built from. A panel writes the label above each one."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as widgets

from helpers.inputs import seed_number


def labelled(label: str, widget: widgets.Widget, width: int | None = None) -> Any:
    """Give any widget a label for a panel to show, and a width in pixels."""
    widget.caption = label
    if width:
        widget.layout.width = f"{width}px"
    return widget


def reading(widget: widgets.Widget) -> Any:
    """A control's value, checked by its reader if it has one."""
    return getattr(widget, "reader", lambda value: value)(widget.value)


def size_slider(label: str, value: int, *, least: int = 10, most: int = 10**8) -> Any:
    """A logarithmic slider that stops at 1, 2 and 5 times each power of ten."""
    sizes = [digit * 10**power for power in range(13) for digit in (1, 2, 5)]
    stops = [(f"{size:,}", size) for size in sizes if least <= size <= most]
    return stepped_slider(label, stops, value)


def stepped_slider(label: str, stops: Sequence[Any], value: Any, *, width: int = 330) -> Any:
    """A slider over a list of values, or of (text, value) pairs."""
    control = widgets.SelectionSlider(options=stops, value=value, continuous_update=False)
    return labelled(label, control, width)


def slider(
    label: str, value: float, low: float, high: float, step: float = 1, *, width: int = 220
) -> Any:
    """A slider over whole numbers, or over decimals if the step is one. It acts on release."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    control = kind(value=value, min=low, max=high, step=step, continuous_update=False)
    return labelled(label, control, width)


def menu(label: str, options: Sequence[Any], value: Any = None, *, width: int = 150) -> Any:
    """A drop-down list of values, or of (text, value) pairs. It starts at the first by default."""
    start = {} if value is None else {"value": value}
    return labelled(label, widgets.Dropdown(options=options, **start), width)


def tick_box(text: str, value: bool = False) -> Any:
    """A box to tick, with its text beside it."""
    return widgets.Checkbox(value, description=text, indent=False, layout={"width": "auto"})


def text_box(
    label: str, value: str, reader: Callable[[str], Any] = str, *, width: int = 200
) -> Any:
    """A box that acts on Enter or on leaving it. The reader turns its text into a value."""
    box = labelled(label, widgets.Text(value, continuous_update=False), width)
    box.reader = reader
    return box


def seed_box(value: int = 1) -> Any:
    """A box for the seed."""
    return text_box("Seed", str(value), seed_number, width=70)


def button(text: str, *, primary: bool = False, tooltip: str = "") -> Any:
    """A button as wide as its text."""
    look = "primary" if primary else ""
    return widgets.Button(
        description=text, button_style=look, tooltip=tooltip or text, layout={"width": "auto"}
    )


class Chips(widgets.HBox):  # type: ignore[misc]
    """A row of on/off buttons for choosing several of a few names. Its value is those chosen."""

    def __init__(self, names: Iterable[str]) -> None:
        self.chips = {
            name: widgets.ToggleButton(True, description=name, tooltip=f"Show or hide {name}")
            for name in names
        }
        super().__init__(list(self.chips.values()))
        self.add_class("cw-chips")

    @property
    def value(self) -> list[str]:
        """The names that are switched on."""
        return [name for name, chip in self.chips.items() if chip.value]


class Entry(widgets.Text):  # type: ignore[misc]
    """A box for the moves of a game, which acts on Enter only. Connect it with Panel.on()."""

    def __init__(self, label: str, *, placeholder: str = "", width: int = 160) -> None:
        super().__init__(placeholder=placeholder, continuous_update=False)
        labelled(label, self, width)
        self.listeners: list[Callable[[], None]] = []
        self._entered: asyncio.TimerHandle | None = None
        self.on_msg(self._heard)
        self.observe(lambda _: self._flush(), "value")

    def submit(self, text: str | None = None) -> None:
        """Press Enter, first typing the text if there is any."""
        if text is not None:
            self.value = text
        for listener in self.listeners:
            listener()

    def _heard(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("event") == "submit":
            # The browser reports Enter first, and then sends the text only if it has changed.
            self._flush()
            self._entered = asyncio.get_running_loop().call_later(0.1, self._flush)

    def _flush(self) -> None:
        """Act on an Enter that has been waiting for its text."""
        if self._entered:
            self._entered.cancel()
            self._entered = None
            self.submit()
