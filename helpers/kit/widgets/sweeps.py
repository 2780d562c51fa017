"""Running through a panel's main slider: to prepare stops, or to make a GIF."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from helpers.kit.figures.gif import Animation
from helpers.kit.figures.picture import SCREEN_DPI, Picture
from helpers.kit.inputs import InputError
from helpers.kit.widgets.controls.sliders import SizeSlider
from helpers.kit.widgets.form import Form
from helpers.kit.widgets.stage import Stage
from helpers.kit.widgets.work import Progress, Task, Work

AHEAD_SECONDS = 2.0
GIF_FRAMES, GIF_SECONDS, GIF_REST_SECONDS = 60, 0.4, 2.0


class Sweep:
    """The views at the stops of the main slider. Later moves of the controls do not change them."""

    def __init__(self, form: Form, stage: Stage, view: Callable[..., Work]) -> None:
        if form.main is None:
            raise InputError("This panel has no slider to run through.")
        self._form, self._stage, self._view = form, stage, view
        self._slider, self._now = form.main, form.main.value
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
        """A looping animation. Sample sizes run up to the one on screen."""
        sizes = isinstance(self._slider, SizeSlider)
        stops = self._stops[: self._here + 1] if sizes else self._stops
        stops = stops[:: -(-len(stops) // GIF_FRAMES)]
        animation = Animation()
        for done, stop in enumerate(stops):
            progress = Progress(done / len(stops), f"Making a GIF: {done} of {len(stops)} frames")
            if png := (yield from self._frame(stop, progress, options)):
                animation.add(png, GIF_REST_SECONDS if stop == stops[-1] else GIF_SECONDS)
        return animation.content()

    def _at(self, stop: Any) -> Callable[[], Work]:
        return partial(self._view, **{self._form.main_name: stop})

    def _frame(self, stop: Any, progress: Progress, options: dict[str, Any]) -> Task[bytes | None]:
        """The picture at a stop, or None where the view refuses any stop but the present one."""
        yield progress
        steps = self._stage.aside(self._at(stop))
        try:
            while next(steps):
                yield progress
        except StopIteration as last:
            picture: Picture = last.value.picture
        except InputError:
            if stop == self._now:
                raise
            return None
        if options:
            return picture.export("png", **{"dpi": SCREEN_DPI} | options)
        return picture.screen_png()
