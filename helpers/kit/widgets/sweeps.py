"""Running through a panel's main slider: to prepare stops, or to make a GIF or a web page."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from helpers.kit.figures.gif import Animation
from helpers.kit.figures.picture import SCREEN_DPI
from helpers.kit.inputs import InputError
from helpers.kit.widgets import pages
from helpers.kit.widgets.controls.sliders import SizeSlider, Slider
from helpers.kit.widgets.form import Form
from helpers.kit.widgets.stage import Shot, Stage
from helpers.kit.widgets.work import Progress, Task, Work

AHEAD_SECONDS = 2.0
GIF_FRAMES, GIF_SECONDS, GIF_REST_SECONDS = 60, 0.4, 2.0
PAGE_NEAR_STOPS, PAGE_FAR_STOPS = 64, 32
"""Of a long slider, a page has the stops nearest to the setting, and some from end to end."""
PAGE_STOP_SECONDS, PAGE_GIVE_UP_SECONDS = 1.2, 3.5
"""From its setting on, a page's slider ends with a stop that is slow, or before a slower one."""


class Sweep:
    """The views at the stops of the main slider. Later moves of the controls do not change them."""

    def __init__(self, form: Form, stage: Stage, view: Callable[..., Work]) -> None:
        if form.main is None:
            raise InputError("This panel has no slider to run through.")
        self._form, self._stage, self._view = form, stage, view
        self._slider, self._now = form.main, form.main.value
        self._others = form.words(without=form.main_name)
        stops = form.main.stops
        self._stops: Sequence[Any] = stops if self._now in stops else sorted([*stops, self._now])
        self._here = self._stops.index(self._now)

    def prepare(self) -> Iterator[Progress]:
        """Have the stage keep the stops before this one, nearest first, while time allows."""
        end = time.monotonic() + AHEAD_SECONDS
        with suppress(Exception):  # Nobody has asked for these views, so nobody need be told.
            for stop in reversed(self._stops[: self._here]):
                if (key := self._form.key(**{self._form.main_name: stop})) not in self._stage.kept:
                    for step in self._stage.prepare(self._at(stop), key):
                        yield step
                        if time.monotonic() > end:
                            return

    def gif(self, **options: Any) -> Task[bytes]:
        """A looping animation. Sample sizes run up to the one on screen, and six at the least."""
        sizes = isinstance(self._slider, SizeSlider)
        stops = self._stops[: max(self._here + 1, 6)] if sizes else self._stops
        stops = stops[:: -(-len(stops) // GIF_FRAMES)]
        animation = Animation()
        for done, stop in enumerate(stops):
            progress = Progress(done / len(stops), f"Making a GIF: {done} of {len(stops)} frames")
            if shot := (yield from self._shot(stop, progress, options)):
                animation.add(shot.png, GIF_REST_SECONDS if stop == stops[-1] else GIF_SECONDS)
        return animation.content()

    def page(self, name: str, **options: Any) -> Task[bytes]:
        """A whole web page that holds this panel alone."""
        title = options.get("title") or pages.title_for(name)
        return pages.whole_page(title, (yield from self.fragment(name, **options))).encode()

    def fragment(self, name: str, **options: Any) -> Task[str]:
        """HTML in which the slider works with no Python and no network."""
        is_movie = self._slider.frame_seconds is not None
        stops = self._stops if is_movie else self._thinned()
        shots: dict[Any, dict[str, Any]] = {}
        for done, stop in enumerate(stops):
            progress = Progress(done / len(stops), f"Making a page: {done} of {len(stops)} stops")
            may_end, began = self._now in shots and not is_movie, time.process_time()
            try:
                shot = yield from self._shot(stop, progress, options, may_end=may_end)
            except TimeoutError:
                break
            slow = time.process_time() - began > PAGE_STOP_SECONDS
            if shot:
                shots[stop] = pages.embedded(shot, is_movie=is_movie)
            if slow and self._now in shots and not is_movie:
                break
        texts = [self._slider.text(stop) for stop in shots]
        start = self._now if self._now in shots else next(iter(shots))
        slider = Slider(self._slider.label, list(shots), start, 420, texts)
        slider.frame_seconds = self._slider.frame_seconds
        words = [self._others]
        if slider.stops[-1] != stops[-1]:
            words.append(f"In the notebook it goes on to {self._slider.text(stops[-1])}")
        return pages.fragment(name, slider, list(shots.values()), " · ".join(filter(None, words)))

    def _thinned(self) -> Sequence[Any]:
        count = len(self._stops)
        if count <= PAGE_NEAR_STOPS + PAGE_FAR_STOPS:
            return self._stops
        first = min(max(self._here - PAGE_NEAR_STOPS // 2, 0), count - PAGE_NEAR_STOPS)
        far = {step * (count - 1) // (PAGE_FAR_STOPS - 1) for step in range(PAGE_FAR_STOPS)}
        return [self._stops[i] for i in sorted(far.union(range(first, first + PAGE_NEAR_STOPS)))]

    def _at(self, stop: Any) -> Callable[[], Work]:
        return partial(self._view, **{self._form.main_name: stop})

    def _shot(
        self, stop: Any, progress: Progress, options: dict[str, Any], *, may_end: bool = False
    ) -> Task[Shot | None]:
        """The shot at a stop, or None where the view refuses any stop but the present one."""
        yield progress
        end, steps = time.process_time() + PAGE_GIVE_UP_SECONDS, self._stage.aside(self._at(stop))
        try:
            while next(steps):
                if may_end and time.process_time() > end:
                    raise TimeoutError
                yield progress
        except StopIteration as last:
            view = last.value
        except InputError:
            if stop == self._now:
                raise
            return None
        shot = Shot.of(view)
        if options:
            return replace(shot, png=view.picture.export("png", **{"dpi": SCREEN_DPI} | options))
        return shot
