"""The keywords that make a picture one's own, and the checks on them."""

from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

import numpy as np

from helpers.kit.inputs import InputError, quoted, switch, whole_number

MOST_PIXELS = 10**8


class Look(NamedTuple):
    """How a picture should differ from the one on the screen. None leaves a thing as it is."""

    title: str | None = None
    text_scale: float | None = None
    size: tuple[float, float] | None = None
    grey: bool = False
    dpi: int | None = None

    @property
    def changes(self) -> bool:
        """Whether it asks for more than a sharper image."""
        return self != Look(dpi=self.dpi)


def read_look(typed: Mapping[str, object]) -> Look:
    """Check the keywords of save().

    >>> read_look({"size": [4, 3], "grey": True})
    Look(title=None, text_scale=None, size=(4.0, 3.0), grey=True, dpi=None)
    """
    for name in typed:
        if name not in Look._fields:
            raise InputError(
                f"A picture has no setting called {quoted(name)}. "
                f"It has {', '.join(Look._fields)}, as in size=(6, 4), grey=True."
            )
    title, scale, size, grey, dpi = map(typed.get, Look._fields)
    if not (title is None or isinstance(title, str)):
        raise InputError(f"title must be text, not {quoted(title)}. Try title='Week 3'.")
    return Look(
        title,
        None if scale is None else _text_scale(scale),
        None if size is None else _inches(size),
        grey is not None and switch(grey, "grey"),
        None if dpi is None else whole_number(dpi, "dpi", 30, 2400),
    )


def plot_look(
    title: object, text_scale: object, size: object, grey: object, others: Mapping[str, object]
) -> Look:
    """Check the keywords of a call that makes a new plot."""
    if "dpi" in others:
        raise InputError("dpi belongs to a file, not to a plot. Try save('plot.png', dpi=300).")
    typed = {"title": title, "text_scale": text_scale, "size": size, "grey": grey}
    look = read_look({**typed, **others})
    return look._replace(text_scale=None) if look.text_scale == 1 else look


def check_pixels(inches: tuple[float, float], dpi: int, frames: int = 1) -> None:
    """Refuse an image that would not fit in memory."""
    width, height = (round(side * dpi) for side in inches)
    if width * height * frames > MOST_PIXELS:
        raise InputError(
            f"{width:,} by {height:,} pixels are too many to hold in memory. Try a lower dpi."
        )


def _text_scale(value: object) -> float:
    if (scale := _between(value, 0.5, 3)) is None:
        raise InputError(
            f"text_scale must be a number from 0.5 to 3, not {quoted(value)}. "
            "Try 1.4 for type that is 40% larger."
        )
    return scale


def _inches(value: object) -> tuple[float, float]:
    match value.tolist() if isinstance(value, np.ndarray) else value:
        case [across, up] if (width := _between(across, 2, 60)) and (high := _between(up, 1.5, 60)):
            return width, high
    raise InputError(
        f"size must be (width, height) in inches, from (2, 1.5) to (60, 60), not {quoted(value)}. "
        "Try (3.5, 2.6) for a column, or (13.33, 7.5) for a slide."
    )


def _between(value: object, low: float, high: float) -> float | None:
    if isinstance(value, Real) and not isinstance(value, bool) and not value < low:
        return float(value) if value <= high else None
    return None
