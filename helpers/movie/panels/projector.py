"""The movie player: play, pause, a frame scrubber and a slider for each edge."""

from collections.abc import Iterator, Mapping
from typing import Any
from weakref import WeakSet

import ipywidgets as widgets

from helpers.display.picture import Margins, new_picture
from helpers.display.style import LOCK, styled
from helpers.movie.gif import SIDE, Recording
from helpers.movie.movies import Movie
from helpers.movie.panels.playback import Playback
from helpers.movie.rectangles import Edges, edges
from helpers.movie.windows import WIDESCREEN, WINDOW, project, squared_paper, wipe
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View

START = Edges(2, 0.5, 18, 9.5)

_PLAYERS: WeakSet["Player"] = WeakSet()


class Player(Panel):
    """Plays movies in one window, which is opened once and wiped between frames."""

    @styled()
    def __init__(self, name: str, movies: Mapping[str, Movie], frames: int) -> None:
        self._movies, self._frames = movies, frames
        self.playback = Playback(self._advance, self._relabel)
        self._picture = new_picture("", alt="", margins=Margins(0.6, 0.3, 0.35, 0.55))
        self._window = squared_paper(self._picture.subplots(), WINDOW)

        self.play_button = controls.button("Play", primary=True, tooltip="Play or pause")
        self.play_button.layout.width, self.play_button.icon = "92px", "play"
        time = {"n": _live_slider("Frame", 0, frames - 1, 1, width=400)}
        if len(movies) > 1:
            time["title"] = controls.menu("Movie", list(movies), width=150)
        time["letterbox"] = controls.tick_box("Letterbox")
        sides = {
            side: _live_slider(side.capitalize(), start, most, 0.5, width=195)
            for side, start, most in zip(Edges._fields, START, WINDOW[2:] * 2, strict=True)
        }
        rows = [[self.play_button, *time.values()], [*sides.values()]]
        kinds = ["gif", *self._picture.kinds]
        super().__init__(name, self._frame, time | sides, rows=rows, downloads=kinds)

        self.play_button.on_click(lambda _: self._toggle())
        self.on(self.download_buttons["gif"], self._record)
        _PLAYERS.add(self)

    def refresh(self, source: widgets.Widget | None = None) -> None:
        """Redraw, unless the next frame is about to. Taking hold of the scrubber pauses."""
        with LOCK:
            if self._quiet:
                return
            if source is self.controls["n"]:
                self.playback.pause()
            if not self.playback.playing:
                super().refresh(source)

    def stop(self) -> None:
        """Pause, and abandon any GIF that is being made."""
        with LOCK:
            self.playback.pause()
            super().stop()

    def download(self, kind: str) -> None:
        """Send the frame on show. A GIF is long work, so its button starts _record instead."""
        if kind != "gif":
            with LOCK, self._reporting():
                self.playback.pause()
                if self.error:
                    # The window was wiped for a frame that then failed.
                    self._frame(**self._last_good)
                super().download(kind)

    @styled()
    def _frame(self, **settings: Any) -> View:
        title, place = self._choice(settings)
        wipe(self._window, WINDOW)
        project(self._movies[title], self._window, settings["n"], place)
        self._last_good = settings
        self._picture.describe(
            f"{title}(window, {settings['n']}, {', '.join(f'{edge:.3g}' for edge in place)})",
            alt=f"A frame of the movie {title}, inside a rectangle on squared paper.",
        )
        return View(self._picture)

    def _choice(self, settings: Mapping[str, Any]) -> tuple[str, Edges]:
        """The movie and the rectangle that the controls ask for."""
        place = edges(*(settings[side] for side in Edges._fields))
        if settings["letterbox"]:
            place = place.letterbox(WIDESCREEN.width / WIDESCREEN.height)
        return settings.get("title", next(iter(self._movies))), place

    def _toggle(self) -> None:
        with LOCK:
            if self.playback.playing:
                self.playback.pause()
                self.refresh()  # An edge may have moved since the last frame.
                return
            for player in _PLAYERS:
                player.playback.pause()
            self.playback.play(self.controls["n"].value)

    def _advance(self, n: int) -> None:
        scrubber = self.controls["n"]
        # The browser hears of the new frame number together with its picture.
        with scrubber.hold_sync():
            with self.quietly():
                scrubber.value = n % self._frames
            super().refresh()
        if self.error:
            self.playback.pause()

    def _relabel(self) -> None:
        self.play_button.description = "Pause" if self.playback.playing else "Play"
        self.play_button.icon = self.play_button.description.lower()

    def _record(self) -> Iterator[Progress]:
        """Download the whole movie, in the shape of the rectangle."""
        self.playback.pause()
        title, place = self._choice(self.values)
        scale = SIDE / max(place.width, place.height)
        size = round(scale * place.width), round(scale * place.height)
        recording = Recording(self._movies[title], place, *size)
        for n in range(self._frames):
            recording.add(n)
            yield Progress((n + 1) / self._frames, f"{n + 1} of {self._frames} frames")
        self.downloader.send_file(f"{self.name}.gif", recording.content())


def _live_slider(label: str, value: float, most: float, step: float, *, width: int) -> Any:
    """A slider that acts during a drag. The browser sends no move until the last is done."""
    slider = controls.slider(label, value, 0, most, step, width=width)
    slider.continuous_update, slider.readout_format = True, "d" if step == 1 else ".1f"
    return slider
