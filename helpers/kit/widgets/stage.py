"""What a panel has on show, the views that it keeps for its sliders, and sweeps through those."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from helpers.kit.engine.steps import finish
from helpers.kit.figures.gif import Animation
from helpers.kit.figures.picture import SCREEN_DPI
from helpers.kit.inputs import InputError
from helpers.kit.text import Text, stack
from helpers.kit.widgets.controls import ControlRows
from helpers.kit.widgets.controls.sliders import SizeSlider
from helpers.kit.widgets.work import Progress, Task, View, Work

MOST_KEPT_BYTES = 24_000_000
DRAWING_GAP_SECONDS, LONGEST_GAP_SECONDS = 0.25, 1.5
"""The time between two drawings of unfinished work, at first and at last."""
AHEAD_SECONDS = 2.0
GIF_FRAMES, GIF_SECONDS, GIF_REST_SECONDS = 60, 0.4, 2.0


@dataclass(frozen=True, eq=False)
class Shot:
    """A view as the browser shows it. Unlike a picture, it is small and never changes."""

    png: bytes
    alt: str
    size: tuple[int, int]
    report: Text
    note: str
    kinds: tuple[str, ...] = ()
    """The kinds of file that its picture can be saved as."""

    @classmethod
    def of(cls, view: View) -> "Shot":
        """Draw a view."""
        picture, width = view.picture, view.picture.shown_width
        size = width, round(width * picture.get_figheight() / picture.get_figwidth())
        report = stack(view.report)
        return cls(picture.screen_png(), picture.alt, size, report, view.note, picture.kinds)

    def face(self) -> dict[str, object]:
        """All that the browser needs, but for the picture's bytes."""
        report = str(self.report.__html__())
        return {"alt": self.alt, "size": self.size, "report": report, "note": self.note}


BLANK = Shot(b"", "", (0, 0), stack(), "")
"""What is on show until the first view has been drawn."""


class Stage:
    """Turns a panel's work into shots, and keeps each finished one under a key.

    A key says where the sliders stand. When anything else changes, a new epoch begins and the
    shots are dropped. The browser holds the same shots under the same keys.
    """

    def __init__(self, make: Callable[[], Work]) -> None:
        self.shot, self._remake, self.epoch = BLANK, make, 0
        self.kept: dict[str, Shot] = {}
        self.key: str | None = None
        """The key of the shot on show, or None if that is unfinished or out of date."""
        self.spare: tuple[str, Shot] | None = None
        """The latest shot that was prepared ahead."""
        self._view: View | None = None
        self._undrawn: Callable[[], View] | None = None
        self._draw_at: float | None = None

    def forget(self) -> None:
        """Begin a new epoch."""
        self.epoch, self.kept, self.key, self.spare = self.epoch + 1, {}, None, None

    def present(self, make: Callable[[], Work], key: Callable[[], str]) -> Iterator[Progress]:
        """Do the work and show it, now and then as it grows. Its view may move the sliders."""
        self.key = self._undrawn = self._view = None
        if key() in self.kept:
            self.shot, self._remake = self.kept[key()], make
        elif isinstance(work := make(), View):
            self._show(work, make)
        else:
            # The time is carried over from work that was superseded, or a drag would draw nothing.
            began = time.monotonic()
            self._draw_at = self._draw_at or began + DRAWING_GAP_SECONDS
            for step in work:
                self._undrawn = step.view or self._undrawn
                yield step
                if (start := time.monotonic()) >= self._draw_at and self._undrawn:
                    self.catch_up()
                    end = time.monotonic()  # Drawing takes at most a third of the time.
                    # The longer a sample has grown, the less its picture changes.
                    slowing = min((end - began) / 2, LONGEST_GAP_SECONDS)
                    self._draw_at = end + max(DRAWING_GAP_SECONDS, 2 * (end - start), slowing)
            self.catch_up()
        self.key, self._draw_at = key(), None
        self._keep(self.key, self.shot)

    def open_now(self, key: Callable[[], str]) -> None:
        """Like present(), but do all the work now, and draw only its end."""
        self._show(finish(self.aside(self._remake)), self._remake)
        self.key = key()
        self._keep(self.key, self.shot)

    def catch_up(self) -> None:
        """Show the newest view of unfinished work."""
        if draw := self._undrawn:
            self._undrawn = self._view = None
            self._show(draw(), draw)

    def shown(self) -> Task[View]:
        """The view on show. Views may share one figure, so it may have to be drawn again."""
        if self._view is not None:
            return self._view
        remake = self._remake
        view = yield from self.aside(remake)
        self._view = view if remake is self._remake else None
        return view

    def aside(self, make: Callable[[], Work], label: Progress | None = None) -> Task[View]:
        """Make a final view without showing it. Use it before the next slice of work."""
        try:
            if isinstance(work := make(), View):
                return work
            last = None
            for step in work:
                last = step.view or last
                yield label or step
            if last is None:
                raise TypeError("A panel's long work must yield at least one Progress with a view.")
            return last()
        finally:
            self._view = None

    def prepare(self, make: Callable[[], Work], key: str) -> Iterator[Progress]:
        """Make and keep a shot that may be wanted soon."""
        self.spare = key, Shot.of((yield from self.aside(make)))
        self._keep(*self.spare)
        yield Progress(1, "")

    def _show(self, view: View, remake: Callable[[], Work]) -> None:
        self.shot, self._view, self._remake = Shot.of(view), view, remake

    def _keep(self, key: str, shot: Shot) -> None:
        self.kept[key] = shot
        while sum(len(each.png) for each in self.kept.values()) > MOST_KEPT_BYTES:
            del self.kept[next(iter(self.kept))]


class Sweep:
    """The views at the stops of the main slider. Later moves of the controls do not change them."""

    def __init__(self, form: ControlRows, stage: Stage, view: Callable[..., Work]) -> None:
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
        animation, look = Animation(), {"dpi": SCREEN_DPI} | options
        for done, stop in enumerate(stops):
            label = Progress(done / len(stops), f"Making a GIF: {done} of {len(stops)} frames")
            yield label
            try:
                picture = (yield from self._stage.aside(self._at(stop), label)).picture
            except InputError:
                if stop == self._now:
                    raise
                continue
            png = picture.export("png", **look) if options else picture.screen_png()
            animation.add(png, GIF_REST_SECONDS if stop == stops[-1] else GIF_SECONDS)
        return animation.content()

    def _at(self, stop: Any) -> Callable[[], Work]:
        return partial(self._view, **{self._form.main_name: stop})
