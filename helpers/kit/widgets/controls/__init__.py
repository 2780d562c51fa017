"""The controls that panels are built from, and a panel's controls taken together."""

from collections.abc import Mapping, Sequence
from typing import Any

from helpers.kit.inputs import InputError, quoted, seed_number
from helpers.kit.widgets.controls.basic import (
    Button,
    Chips,
    Control,
    Entry,
    Menu,
    TextBox,
    TickBox,
    Upload,
    blaming,
    pairs,
)
from helpers.kit.widgets.controls.sliders import NumberSlider, SizeSlider, Slider

__all__ = ["Chips", "Control", "Entry", "Upload", "blaming"]

button, menu, text_box, tick_box = Button, Menu, TextBox, TickBox


def size_slider(label: str, value: int, *, least: int = 10, most: int = 10**8) -> SizeSlider:
    """A logarithmic slider that stops at 1, 2 and 5 times each power of ten."""
    sizes = [digit * 10**power for power in range(13) for digit in (1, 2, 5)]
    return SizeSlider(label, [size for size in sizes if least <= size <= most], value, 330)


def stepped_slider(label: str, stops: Sequence[Any], value: Any, *, width: int = 330) -> Slider:
    """A slider over values, or (text, value) pairs. Between rising numbers, any may be typed."""
    if all(type(stop) in (int, float) for stop in stops) and list(stops) == sorted(stops):
        return NumberSlider(label, [float(stop) for stop in stops], float(value), width)
    texts, values = zip(*pairs(stops), strict=True)
    return Slider(label, values, value, width, texts)


def slider(
    label: str, value: float, low: float, high: float, step: float = 1, *, width: int = 220
) -> NumberSlider:
    """A slider over whole numbers, or over decimals if the step is one."""
    if isinstance(step, int):
        return NumberSlider(label, range(int(low), int(high) + 1, step), value, width)
    steps = int((high - low) / step + 1e-9)
    stops = [float(f"{round(low + i * step, 14):.12g}") for i in range(steps + 1)]
    return NumberSlider(label, stops, value, width)


def seed_box(value: int = 1) -> TextBox:
    """A box for the seed."""
    return TextBox("Seed", str(value), seed_number, width=70)


class ControlRows:
    """Named controls, arranged in rows with any buttons and entries."""

    def __init__(
        self, controls: Mapping[str, Control], rows: Sequence[Sequence[Control]] | None = None
    ) -> None:
        self.controls = dict(controls)
        self.rows = [row for row in rows or [[*controls.values()]] if row]
        self.parts = [part for row in self.rows for part in row]
        names = {part: name for name, part in controls.items()}
        self.sliders = {names[p]: p for p in self.parts if isinstance(p, Slider) and p in names}
        self.main_name = "n" if "n" in self.sliders else next(iter(self.sliders), "")
        self.main = self.sliders.get(self.main_name)
        """The slider that a sweep, a GIF or a web page runs through."""
        self.is_game = False
        """Whether its panel has moves, which a change of settings could end."""

    def values(self) -> dict[str, Any]:
        """The checked value of each control."""
        return {name: control.read() for name, control in self.controls.items()}

    def named(self, name: str) -> Control:
        """The control that a keyword names."""
        if name not in self.controls:
            known = ", ".join(self.controls) or "none"
            raise InputError(f"This panel has no setting {quoted(name)}. It has: {known}.")
        return self.controls[name]

    def assign(self, settings: Mapping[str, Any]) -> None:
        """Set controls by keyword, in their own order, so that a preset comes before its boxes."""
        asked = {self.named(name): setting for name, setting in settings.items()}
        for control in filter(asked.__contains__, self.controls.values()):
            control.value = control.accept(asked[control])

    def key(self, **moved: Any) -> str:
        """Where the sliders stand, or would stand if some were moved. The browser agrees."""
        return "|".join(str(s.place(moved.get(n, s.value))) for n, s in self.sliders.items())

    def words(self) -> dict[str, str]:
        """Each setting that is on show, in words."""
        shown = {name: each for name, each in self.controls.items() if not each.hidden}
        return {name: f"{c.label}: {c.words()}" for name, c in shown.items() if c.words()}

    def face(self) -> list[list[dict[str, Any]]]:
        """The rows, as the browser draws them."""
        return [[part.face() | {"main": part is self.main} for part in row] for row in self.rows]
