"""Sliders. Each runs over a list of stops, and a number can also be typed beside it."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from helpers.kit.inputs import InputError, quoted, whole_number
from helpers.kit.widgets.controls.basic import Control, blaming


class Slider(Control):
    """A slider over any values, each with its text."""

    kind, lasting = "slider", True
    frame_seconds: float | None = None
    """Set this for a movie: its sweep button becomes Play, keeps this pace and starts over."""

    def __init__(
        self, label: str, stops: Sequence[Any], value: Any, width: int, texts: Sequence[str] = ()
    ) -> None:
        super().__init__(label, value, width)
        self.stops, self._texts = stops, texts

    def text(self, value: Any) -> str:
        """How a value reads beside the slider."""
        return self._texts[self.stops.index(value)]

    def place(self, value: Any) -> int | str:
        """The number of a value's stop, or its text if it lies between two."""
        return self.stops.index(value) if value in self.stops else self.text(value)

    def nearest(self, value: Any) -> int:
        """The number of the stop where the handle stands for a value."""
        return self.stops.index(value)

    def accept(self, setting: Any) -> Any:
        if setting in self.stops:
            return self.stops[self.stops.index(setting)]
        for stop in self.stops:
            if self.text(stop).casefold() == str(setting).strip().casefold():
                return stop
        first, last = self.text(self.stops[0]), self.text(self.stops[-1])
        raise InputError(
            f"{self.label} must be one of the slider's stops, from {first} to {last}, "
            f"not {quoted(setting)}."
        )

    def hear(self, sent: int | str) -> None:
        if isinstance(sent, int):
            self.value = self.stops[min(sent, len(self.stops) - 1)]
        else:
            with blaming(self):
                self.value = self.accept(sent)

    def words(self) -> str:
        return self.text(self.value)

    def offered(self) -> object:
        return self.text(self.stops[0]), self.text(self.stops[-1])

    def details(self) -> dict[str, Any]:
        stops = self.stops
        counted = isinstance(stops, range) and len(stops) > 1000  # Too many to send their texts.
        return {
            "count": len(stops),
            "texts": None if counted else [self.text(stop) for stop in stops],
            "start": [*stops[:2]] if counted else None,
            "index": self.nearest(self.value),
            "place": self.place(self.value),
            "text": self.words(),
            "frameSeconds": self.frame_seconds,
        }


class NumberSlider(Slider):
    """A slider over rising numbers. Any number in its range may be typed."""

    def text(self, value: Any) -> str:
        return f"{value:,}" if isinstance(value, int) else f"{value:.12g}"

    def nearest(self, value: Any) -> int:
        after = min(bisect_left(self.stops, value), len(self.stops) - 1)
        return min((max(after - 1, 0), after), key=lambda i: abs(self.stops[i] - value))

    def accept(self, setting: Any) -> Any:
        low, high = self.stops[0], self.stops[-1]
        if isinstance(low, int):
            return whole_number(setting, self.label, low, high)
        with suppress(TypeError, ValueError):
            if low <= float(setting) <= high:
                return float(setting)
        raise InputError(
            f"{self.label} must be a number from {low:g} to {high:g}, not {quoted(setting)}."
        )


class SizeSlider(NumberSlider):
    """A slider over sample sizes. Stop moves it back to the size that was reached."""
