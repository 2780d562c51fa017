"""Turning explore()'s keywords into controls, by the conventions of ipywidgets' interact."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import floor, isfinite, log10
from numbers import Integral, Real
from typing import Any

from helpers.kit.inputs import InputError, quoted
from helpers.kit.trials.originals import OWN_N, parameters_of
from helpers.kit.widgets import controls


def knob(function: Callable[..., object], name: str, given: Any) -> controls.Control | None:
    """The control for a keyword, or None if its value is to be passed on as it is.

    A range or a choice starts at the function's own default, where that is one of its values.

    >>> def birthday(people=23): ...
    >>> [knob(birthday, "people", given).value for given in [(2, 60), (30, 60), [10, 23], 40]]
    [23, 45, 23, 40]
    """
    name = "n" if name == OWN_N else name
    default = getattr(parameters_of(function).get(name), "default", None)
    if isinstance(given, bool):
        return controls.tick_box(name, given)
    if isinstance(given, str):
        return controls.text_box(name, given)
    if _is_number(given):
        return _slider(name, *_around(given), start=given)
    made: controls.Control
    if isinstance(given, range) and len(given) > 1:
        made = _slider(name, min(given[0], given[-1]), max(given[0], given[-1]), abs(given.step))
    elif isinstance(given, tuple) and len(given) in (2, 3) and all(map(_is_number, given)):
        # (0, 1) is a range of chances to a function whose own default is 0.5.
        decimals = isinstance(default, float) and len(given) == 2
        made = _slider(name, *(map(float, given) if decimals else given))
    elif isinstance(given, list | tuple | range | Mapping):
        made = _menu(name, given)
    else:
        return None
    with suppress(TypeError, ValueError):  # No default, or one that is not on offer.
        made.value = made.accept(default)
    return made


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)


def _around(value: Any) -> tuple[Any, Any]:
    """A range for a lone number. Unlike interact's it keeps its sign, and a chance stays one."""
    whole = isinstance(value, Integral)
    if not whole and 0 <= value <= 1:
        return 0.0, 1.0
    if value == 0:
        return 0, 10
    near = (1 if value > 0 else -1) if whole else 0.0
    return min(near, 3 * value), max(near, 3 * value)


def _slider(
    name: str, low: Any, high: Any, step: Any = None, start: Any = None
) -> controls.Control:
    if not low < high or (step is not None and not 0 < step <= high - low):
        raise InputError(
            f"{name} must be (lowest, highest) or (lowest, highest, step), such as (2, 60), not "
            f"{quoted((low, high, step)[: 2 if step is None else 3])}. For a menu, give a list."
        )
    if all(isinstance(number, Integral) for number in (low, high, step or 1)):
        made = controls.slider(name, 0, low, high, int(step or 1), width=260)
    else:
        power = 10.0 ** floor(log10((high - low) / 20))
        neat = max(digit * power for digit in (1, 2, 5) if digit * power <= (high - low) / 19.9)
        step = max(float(step or neat), (high - low) / 1000)
        made = controls.slider(name, 0, float(low), float(high), step, width=260)
    made.value = made.stops[(len(made.stops) - 1) // 2] if start is None else made.accept(start)
    return made


def _menu(name: str, given: Any) -> controls.Control:
    if not given:
        raise InputError(f"{name} needs at least one thing to choose from, such as [1, 2, 3].")
    options = list(given.items() if isinstance(given, Mapping) else map(_named, given))
    width = min(max(9 * len(str(text)) for text, _ in options) + 40, 260)
    return controls.menu(name, [(str(text), value) for text, value in options], width=width)


def _named(option: Any) -> tuple[str, Any]:
    if isinstance(option, tuple) and len(option) == 2 and isinstance(option[0], str):
        return option
    return getattr(option, "__name__", str(option)), option
