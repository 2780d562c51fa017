"""The pictures that a panel's page needs, made ahead within a budget of time and size."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from math import inf, prod
from typing import Any

from helpers.kit.inputs import InputError
from helpers.kit.widgets import pages
from helpers.kit.widgets.choices import Values, choices, read_tags
from helpers.kit.widgets.controls.sliders import SizeSlider
from helpers.kit.widgets.form import Form
from helpers.kit.widgets.stage import Stage
from helpers.kit.widgets.work import Progress, Task, View, Work

MOST_BYTES = 5_000_000
SECONDS, TAGGED_SECONDS = 20, 60
"""Of computing, for the settings together and then again for the main slider."""
LARGER_SIZE_SECONDS = 2.0
"""A sample size that nobody asked for is given up after this long."""


class Album:
    """Starts from the view on screen, and adds one value of one control at a time.

    A value is added only with all its combinations, so the page is whole wherever the budget ends.
    """

    def __init__(self, form: Form, stage: Stage, view: Callable[..., Work], **look: Any) -> None:
        self._form, self._stage, self._view, self._look = form, stage, view, look
        self._opening = {name: control.value for name, control in form.controls.items()}
        self._is_movie = bool(form.main and form.main.frame_seconds)
        self._wanted: dict[str, Values] = {}
        self._shots: dict[tuple[str, ...], dict[str, Any]] = {}

    def page(self, name: str) -> Task[bytes]:
        """A whole web page that holds this panel alone."""
        title = self._look.get("title") or pages.title_for(name)
        return pages.whole_page(title, (yield from self.fragment(name))).encode()

    def fragment(self, name: str, tags: Sequence[str] = ()) -> Task[str]:
        """The panel as HTML whose controls work with no Python."""
        form, faults = self._form, list[str]()
        # Changing the rules of a game in progress would end it.
        wanted = {} if form.is_game else choices(form, read_tags(form, tags, faults))
        self._wanted = {each: values for each, values in wanted.items() if len(values) > 1}
        have = {each: [next(iter(values))] for each, values in self._wanted.items()}
        if have:
            yield from self._add(have, inf, inf)
        else:
            self._shots[()] = self._embedded((yield from self._stage.shown()))
        main = [each for each in have if each == form.main_name]
        settings = sorted(have.keys() - main, key=lambda n: (n in form.sliders, [*have].index(n)))
        tagged = any(tag.startswith("page:") for tag in tags)
        for names in (main, settings) if self._is_movie else (settings, main):
            end = time.process_time() + (TAGGED_SECONDS if tagged else SECONDS)
            for each in names:
                asked = any(tag.startswith(f"page:{each}=") for tag in tags)
                yield from self._widen(have, each, end, asked=asked)
        made = {n: {words: self._wanted[n][words] for words in have[n]} for n in have}
        return pages.fragment(name, form, made, self._shots, faults)

    def _widen(
        self, have: dict[str, list[str]], name: str, end: float, *, asked: bool
    ) -> Task[None]:
        """Add a control's values while the budget lasts. A movie's frames are outside it."""
        sizes = isinstance(self._form.controls[name], SizeSlider)
        frames, too_large = self._is_movie and name == self._form.main_name, inf
        for words, value in [*self._wanted[name].items()][1:]:
            weight = sum(len(str(shot)) for shot in self._shots.values())
            if not frames and (time.process_time() > end or weight > MOST_BYTES):
                return
            if sizes and value > too_large:
                continue
            unasked = sizes and not asked and value > self._opening[name]
            limits = (inf if frames else end), (LARGER_SIZE_SECONDS if unasked else inf)
            try:
                if (yield from self._add(have | {name: [words]}, *limits)):
                    have[name].append(words)
            except TimeoutError:
                too_large = value if sizes else inf

    def _add(self, lists: dict[str, list[str]], end: float, patience: float) -> Task[bool]:
        """Make each combination, and say whether any has a picture. If none has, none is kept."""
        new = {}
        for key in product(*lists.values()):
            settings = {n: self._wanted[n][words] for n, words in zip(lists, key, strict=True)}
            try:
                new[key] = yield from self._shot(settings, min(end, time.process_time() + patience))
            except Exception as error:
                if not self._shots or isinstance(error, TimeoutError):
                    raise
                kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
                new[key] = {"refusal": f"{kind}{error}"}
        if pictured := any("src" in shot for shot in new.values()):
            self._shots |= new
        return pictured

    def _shot(self, settings: dict[str, Any], end: float) -> Task[dict[str, Any]]:
        done, total = len(self._shots), prod(map(len, self._wanted.values()))
        yield (progress := Progress(done / total, f"Making a page: {done} of {total} pictures"))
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
        shown = {n: c for n, c in self._form.controls.items() if c.words() and not c.hidden}
        settings = {name: f"{control.label}: {control.words()}" for name, control in shown.items()}
        return pages.embedded(view, is_movie=self._is_movie, **self._look) | {"fixed": settings}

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
