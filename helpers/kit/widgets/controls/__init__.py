"""The controls that panels are built from. The browser draws each one under its label."""

from collections.abc import Callable, Sequence
from typing import Any

from helpers.kit.inputs import seed_number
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

__all__ = [
    "Chips",
    "Control",
    "Entry",
    "Upload",
    "blaming",
    "button",
    "menu",
    "seed_box",
    "size_slider",
    "slider",
    "stepped_slider",
    "text_box",
    "tick_box",
]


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


def menu(label: str, options: Sequence[Any], value: Any = None, *, width: int = 150) -> Menu:
    """A drop-down list of values, or of (text, value) pairs. It starts at the first by default."""
    return Menu(label, options, value, width)


def tick_box(text: str, value: bool = False) -> TickBox:
    """A box to tick."""
    return TickBox(text, value)


def text_box(
    label: str, value: str, reader: Callable[[str], Any] = str, *, width: int = 200, lines: int = 1
) -> TextBox:
    """A box for text, which the reader turns into a value."""
    return TextBox(label, value, reader, width, lines)


def seed_box(value: int = 1) -> TextBox:
    """A box for the seed."""
    return text_box("Seed", str(value), seed_number, width=70)


def button(text: str, *, primary: bool = False, decides: bool = False, tooltip: str = "") -> Button:
    """A button as wide as its text."""
    made = Button(text)
    made.primary, made.decides, made.tooltip = primary, decides, tooltip
    return made
