"""The pictures that a panel's page needs, made ahead within a budget of time and size."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from math import gcd, inf
from typing import Any

from helpers.kit.inputs import InputError
from helpers.kit.phrases import counted
from helpers.kit.widgets import pages
from helpers.kit.widgets.controls import ControlRows
from helpers.kit.widgets.controls.basic import Chips, Control, Menu, TickBox
from helpers.kit.widgets.controls.sliders import SizeSlider, Slider
from helpers.kit.widgets.pages import Values
from helpers.kit.widgets.stage import Stage
from helpers.kit.widgets.work import Progress, Task, View, Work

MOST_PICTURES, MOST_SHOWINGS = 96, 3
"""Of a panel, and of a movie, which keeps every frame."""
FEWEST_STOPS, SPREAD_STOPS = 4, 32
_SWITCH = {"no": False, "yes": True, "false": False, "true": True}
MOST_BYTES = 5_000_000
SECONDS, TAGGED_SECONDS = 20, 60
"""Of computing, for the settings together and then again for the main slider."""
LARGER_SIZE_SECONDS = 2.0
"""A sample size that nobody asked for is given up after this long."""

Named = dict[str, Values | None]
"""The controls that tags name, each with any values that are listed."""
Turn = tuple[str, str, Any]
"""A control's name, and one of its values: in words, and as it is."""


class Album:
    """Starts from the view on screen, and adds one value of one control at a time.

    A value is added only with all its combinations, so the page is whole wherever the budget ends.
    """

    def __init__(
        self, form: ControlRows, stage: Stage, view: Callable[..., Work], **look: Any
    ) -> None:
        self._form, self._stage, self._view, self._look = form, stage, view, look
        self._opening = {name: control.value for name, control in form.controls.items()}
        self._frames = len(form.main.stops) if form.main and form.main.frame_seconds else 0
        self._shots: dict[tuple[str, ...], dict[str, Any]] = {}
        self._bytes = 0

    def page(self, name: str) -> Task[bytes]:
        """A whole web page that holds this panel alone."""
        return pages.own_page(name, (yield from self.fragment(name)), self._look.get("title"))

    def fragment(self, name: str, tags: Sequence[str] = ()) -> Task[str]:
        """The panel as HTML whose controls work with no Python."""
        form, faults = self._form, list[str]()
        named = _read_tags(form, tags, faults)
        # Changing the rules of a game in progress would end it.
        turns = [] if form.is_game else _turns(form, named)
        have = {n: _present(c) for n, c in form.controls.items() if any(t[0] == n for t in turns)}
        if have:
            yield from self._add(have, inf)
            yield from self._widen(have, turns, named)
        else:
            self._shots[()] = self._embedded((yield from self._stage.shown()))
        return pages.fragment(name, form, have, self._shots, faults)

    def _widen(self, have: dict[str, Values], turns: list[Turn], named: Named) -> Task[None]:
        """Add each value in its turn, if the budget allows. A movie's frames are outside it."""
        main, too_large = self._form.main_name, inf
        most = MOST_SHOWINGS * self._frames or MOST_PICTURES
        # The main slider has one allowance of time, and the rest share another.
        seconds = dict.fromkeys([True, False], float(TAGGED_SECONDS if named else SECONDS))
        for name, words, value in turns:
            is_size = isinstance(self._form.controls[name], SizeSlider)
            count = len(self._shots) // len(have[name]) * (len(have[name]) + 1)
            allowed = seconds[name == main] if count <= most and self._bytes <= MOST_BYTES else 0
            allowed = inf if self._frames and name == main else allowed
            if allowed <= 0 or (is_size and value > too_large):
                continue
            unasked = is_size and not named.get(name) and value > self._opening[name]
            began, patience = time.process_time(), LARGER_SIZE_SECONDS if unasked else inf
            try:
                if (yield from self._add(have | {name: {words: value}}, began + allowed, patience)):
                    have[name][words] = value
            except TimeoutError:
                too_large = value if is_size else too_large
            seconds[name == main] -= time.process_time() - began

    def _add(self, lists: dict[str, Values], end: float, patience: float = inf) -> Task[bool]:
        """Make each combination, and say whether any has a picture. If none has, none is kept."""
        new = {}
        for key in product(*lists.values()):
            settings = {n: lists[n][words] for n, words in zip(lists, key, strict=True)}
            try:
                new[key] = yield from self._shot(settings, min(end, time.process_time() + patience))
            except Exception as error:
                if not self._shots or isinstance(error, TimeoutError):
                    raise
                kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
                new[key] = {"refusal": f"{kind}{error}"}
        if pictured := any("src" in shot for shot in new.values()):
            self._shots |= new
            self._bytes += len(str(new))
        return pictured

    def _shot(self, settings: dict[str, Any], end: float) -> Task[dict[str, Any]]:
        done, most = len(self._shots), max(self._frames, MOST_PICTURES)
        yield (progress := Progress(done / most, f"Making a page: {counted(done, 'picture')}"))
        steps = self._stage.aside(lambda: self._view(**self._form.values()))
        while True:
            with self._controls_at(settings):
                try:
                    next(steps)
                except StopIteration as last:
                    return self._embedded(last.value)
            if time.process_time() > end:
                raise TimeoutError
            yield progress

    def _embedded(self, view: View) -> dict[str, Any]:
        shot = pages.embedded(view, is_movie=bool(self._frames), **self._look)
        return shot | {"fixed": self._form.words()}

    @contextmanager
    def _controls_at(self, settings: dict[str, Any]) -> Iterator[None]:
        """Really set the controls, since a menu may fill in boxes, and then put everything back.

        A view may move, hide or refill them too, and someone may use them between two steps.
        """
        before = [(each, each.value, dict(vars(each))) for each in self._form.controls.values()]
        try:
            for name, value in [*self._opening.items(), *settings.items()]:
                self._form.controls[name].value = value
            yield
        finally:
            for control, value, _ in before:
                control.value = value
            for control, _, details in before:
                vars(control).update(details)


def _read_tags(form: ControlRows, tags: Iterable[str], faults: list[str]) -> Named:
    """Read tags such as page:hand=Flush|Straight."""
    named: Named = {}
    for tag in (each for each in tags if each.startswith("page:")):
        name, _, listed = map(str.strip, tag.removeprefix("page:").partition("="))
        try:
            control = form.named(name)
            if not (listed or isinstance(control, Slider | Menu | TickBox)):
                raise InputError(f"List the values to offer, as in page:{name}=FIRST|SECOND.")
            values = (_value(control, each.strip()) for each in listed.split("|"))
            named[name] = dict(values) if listed else None
        except InputError as error:
            faults.append(f"The tag {tag} was not used. {error}")
    return named


def _turns(form: ControlRows, named: Named) -> list[Turn]:
    """The values that the controls do not have now, the most wanted first.

    First come a movie's frames; then listed values, menus and boxes; then a few stops of each
    slider; then its other stops; and last more sizes. Within a rank, they take turns, the main
    slider last.
    """
    turns: dict[tuple[int, bool, int, bool, int], Turn] = {}
    for row, (name, control) in enumerate(form.controls.items()):
        is_main, matters = name == form.main_name, name in named or not named
        if name not in named and (control.hidden or control.disabled or not (matters or is_main)):
            continue
        values = _present(control) | (named.get(name) or _offered(control))
        for place, (words, value) in [*enumerate(values.items())][1:]:
            if getattr(control, "frame_seconds", None):
                rank = 0
            elif named.get(name) or not isinstance(control, Slider):
                rank = 1
            elif matters and place < FEWEST_STOPS:
                rank = 2
            else:
                rank = 3 if matters and not isinstance(control, SizeSlider) else 4
            turns[rank, is_main and rank == 1, place, is_main, row] = name, words, value
    return [turns[order] for order in sorted(turns)]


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


def _present(control: Control) -> Values:
    return {control.words(): control.value}


def _offered(control: Control) -> Values:
    if isinstance(control, Slider):
        return {control.text(stop): stop for stop in _by_importance(control)}
    if isinstance(control, Menu) and not control.changing:
        return dict(control.choices)
    return {"no": False, "yes": True} if isinstance(control, TickBox) else {}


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
