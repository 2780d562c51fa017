"""Which values of a panel's controls get a picture on its page."""

from collections.abc import Iterable, Sequence
from math import gcd, prod
from typing import Any, TypeAlias

from helpers.kit.inputs import InputError, quoted
from helpers.kit.widgets.controls.basic import Chips, Control, Menu, TickBox
from helpers.kit.widgets.controls.sliders import SizeSlider, Slider
from helpers.kit.widgets.form import Form

MOST_PICTURES, MOST_SHOWINGS = 96, 3
"""Of a panel, and of a movie, which keeps every frame."""
FEWEST_STOPS, SPREAD_STOPS = 4, 32
_SWITCH = {"no": False, "yes": True, "false": False, "true": True}

Values: TypeAlias = dict[str, Any]
"""A control's values by their words: first the one that it has, then the most wanted."""


def read_tags(form: Form, tags: Iterable[str], faults: list[str]) -> dict[str, Values | None]:
    """The controls that tags name, and any values listed, as in page:hand=Flush|Straight."""
    named: dict[str, Values | None] = {}
    for tag in (each for each in tags if each.startswith("page:")):
        name, _, listed = map(str.strip, tag.removeprefix("page:").partition("="))
        try:
            if (control := form.controls.get(name)) is None:
                known = ", ".join(form.controls) or "none"
                raise InputError(f"This panel has no setting {quoted(name)}. It has: {known}.")
            if not (listed or isinstance(control, Slider | Menu | TickBox)):
                raise InputError(f"List the values to offer, as in page:{name}=FIRST|SECOND.")
            more = dict(_value(control, each.strip()) for each in listed.split("|") if listed)
            named[name] = {control.words(): control.value} | more if listed else None
        except InputError as error:
            faults.append(f"The tag {tag} was not used. {error}")
    return named


def choices(form: Form, named: dict[str, Values | None]) -> dict[str, Values]:
    """The values of each control that is to work. Every combination of them needs a picture."""
    usable = (name for name, each in form.controls.items() if not (each.hidden or each.disabled))
    names = {*named, *{form.main_name} & {*usable}} if named else {*usable}
    wanted = {n: named.get(n) or _offered(c) for n, c in form.controls.items() if n in names}
    fewest = {n: FEWEST_STOPS for n in form.sliders if n in wanted and not named.get(n)}
    most = MOST_PICTURES
    if form.main and form.main.frame_seconds and fewest.pop(form.main_name, None):
        most = MOST_SHOWINGS * len(form.main.stops)
    elif named and form.main_name in fewest.keys() - named.keys():
        fewest[form.main_name] = 1  # It matters less than the controls that were named.
    counts = {name: len(values) for name, values in wanted.items()}
    while prod(counts.values()) > most:
        spare = [name for name in fewest if counts.get(name, 0) > fewest[name]]
        first = [n for n in spare if fewest[n] == 1 or isinstance(form.sliders[n], SizeSlider)]
        if spare:
            counts[max(first or spare, key=counts.__getitem__)] -= 1
        else:  # The longest is fixed, and the sliders have another go at the room that it leaves.
            del wanted[max(counts, key=lambda name: (name != form.main_name, counts[name]))]
            counts = {name: len(values) for name, values in wanted.items()}
    return {name: dict([*wanted[name].items()][:count]) for name, count in counts.items()}


def _value(control: Control, typed: str) -> tuple[str, Any]:
    """One of a tag's values, after its words."""
    if isinstance(control, Chips):
        return typed.replace("+", ", "), control.accept(
            control.names if typed == "all" else typed.split("+")
        )
    value = control.accept(
        _SWITCH.get(typed.lower(), typed) if isinstance(control, TickBox) else typed
    )
    if isinstance(control, Slider):
        return control.text(value), value
    return next((each for each in _offered(control).items() if each[1] == value), (typed, value))


def _offered(control: Control) -> Values:
    values = {control.words(): control.value}
    if isinstance(control, Slider):
        return values | {control.text(stop): stop for stop in _by_importance(control)}
    if isinstance(control, Menu) and not control.changing:
        return values | dict(control.choices)
    return values | {"no": False, "yes": True} if isinstance(control, TickBox) else values


def _by_importance(slider: Slider) -> Sequence[Any]:
    """Sizes go by factors of ten first. Other stops go from end to end, then by nearness."""
    stops, here = slider.stops, slider.nearest(slider.value)
    if slider.frame_seconds:
        return stops
    near = range(max(here - MOST_PICTURES, 0), min(here + MOST_PICTURES, len(stops)))
    places = sorted(near, key=lambda place: abs(place - here))
    if isinstance(slider, SizeSlider):
        tens = [p for p in places if str(stops[p]).strip("0") == str(stops[here]).strip("0")]
        return [stops[place] for place in tens + places]
    # 0 and 1, then the half, then the quarters, and so on.
    shares = sorted(range(SPREAD_STOPS + 1), key=lambda step: -gcd(step, SPREAD_STOPS))
    spread = [step * (len(stops) - 1) // SPREAD_STOPS for step in shares]
    return [stops[place] for place in spread + places]
