"""A panel's controls, taken together."""

from collections.abc import Mapping, Sequence
from typing import Any

import traitlets

from helpers.kit.inputs import InputError, quoted
from helpers.kit.widgets.controls.basic import Control
from helpers.kit.widgets.controls.sliders import Slider


class Form:
    """Named controls, arranged in rows. Any other ipywidget is shown above the rows."""

    def __init__(self, controls: Mapping[str, Any], rows: Sequence[Sequence[Any]] | None) -> None:
        rows = rows or [list(controls.values())]
        self.guests = [part for row in rows for part in row if not isinstance(part, Control)]
        self.rows = [own for row in rows if (own := [p for p in row if isinstance(p, Control)])]
        self.parts = [part for row in self.rows for part in row]
        self.controls = {name: _as_control(name, part) for name, part in controls.items()}
        names = {part: name for name, part in self.controls.items()}
        self.sliders = {names[p]: p for p in self.parts if isinstance(p, Slider) and p in names}
        self.main_name = "n" if "n" in self.sliders else next(iter(self.sliders), "")
        self.main = self.sliders.get(self.main_name)
        """The slider that a sweep, a GIF or a web page runs through."""
        self.is_game = False
        """Whether its panel has moves, which a change of settings could end."""

    def values(self) -> dict[str, Any]:
        """The checked value of each control."""
        return {name: control.read() for name, control in self.controls.items()}

    def settings(self) -> dict[str, Any]:
        """The keywords that would set the controls as they stand."""
        return {name: control.setting for name, control in self.controls.items()}

    def assign(self, settings: Mapping[str, Any]) -> None:
        """Set controls by keyword, in the form's order, so that a preset comes before its boxes."""
        for name in settings.keys() - self.controls.keys():
            known = ", ".join(self.controls) or "none"
            raise InputError(f"This panel has no setting {quoted(name)}. It has: {known}.")
        for name, control in self.controls.items():
            if name in settings:
                control.value = control.accept(settings[name])

    def key(self, **moved: Any) -> str:
        """Where the sliders stand, or would stand if some were moved. The browser agrees."""
        return "|".join(str(s.place(moved.get(n, s.value))) for n, s in self.sliders.items())

    def words(self, *, without: str | None = None) -> str:
        """The settings in a line of text."""
        shown = (c for name, c in self.controls.items() if name != without and not c.hidden)
        return " · ".join(f"{c.label}: {c.words()}" for c in shown if c.words())

    def face(self) -> list[list[dict[str, Any]]]:
        """The rows, as the browser draws them."""
        return [[part.face() | {"main": part is self.main} for part in row] for row in self.rows]


def _as_control(name: str, part: Any) -> Control:
    if isinstance(part, Control):
        return part
    stand_in = Control(getattr(part, "description", "") or name)
    traitlets.link((part, "value"), (stand_in, "value"))
    return stand_in
