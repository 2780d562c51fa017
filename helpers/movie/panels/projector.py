"""The movie player: play, pause, a frame scrubber and a slider for each edge."""

from collections.abc import Mapping
from typing import Any

from helpers.kit.figures.picture import Margins, new_picture
from helpers.kit.figures.style import styled
from helpers.kit.inputs import InputError
from helpers.kit.trials.originals import Originals
from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, Task, View
from helpers.movie._input import edges
from helpers.movie.gif import SIDE, Recording
from helpers.movie.movies import Movie
from helpers.movie.rules import FRAME_SECONDS, Edges
from helpers.movie.windows import WIDESCREEN, WINDOW, project_copy, squared_paper

START = Edges(2, 0.5, 18, 9.5)


class Player(Panel):
    """Plays movies in one window, which is wiped between frames. The browser keeps the time."""

    def __init__(
        self, movies: Mapping[str, Movie], frames: int, settings: Mapping[str, Any]
    ) -> None:
        self._movies = {title: Originals({"movie": draw}) for title, draw in movies.items()}
        self._frames = frames
        self._opened_for: tuple[int, str] | None = None

        scrubber = controls.slider("Frame", 0, 0, frames - 1, width=420)
        scrubber.frame_seconds = FRAME_SECONDS
        time: dict[str, controls.Control] = {"n": scrubber}
        if len(movies) > 1:
            time["movie"] = controls.menu("Movie", list(movies), width=170)
        time["letterbox"] = controls.tick_box("Letterbox")
        time["letterbox"].tooltip = "Keep a shape of 16 by 9"
        sides = {
            side: controls.slider(side.capitalize(), start, 0, most, 0.5, width=195)
            for side, start, most in zip(Edges._fields, START, WINDOW[2:] * 2, strict=True)
        }
        super().__init__(
            _named(next(iter(movies))),
            self._frame,
            time | sides,
            rows=[[*time.values()], [*sides.values()]],
            settings=settings,
            outdated=self._change,
            renew=self._renew,
        )

    def file(self, kind: str, **options: Any) -> Task[bytes]:
        """A GIF is the movie alone, in the shape of the rectangle."""
        if kind != "gif":
            return (yield from super().file(kind, **options))
        if options:
            raise InputError(
                f"A movie's GIF is the movie alone, so {next(iter(options))}= does not apply. "
                "To choose its size, try plots.save_gif(draw_frame, 'a.gif', width=400)."
            )
        title, place = self._choice(self.values)
        scale = SIDE / max(place.width, place.height)
        size = (max(round(scale * side), 1) for side in (place.width, place.height))
        recording = Recording(self._movies[title].copy, place, *size)
        for n in range(self._frames):
            yield Progress(n / self._frames, f"Making a GIF: {n} of {self._frames} frames")
            recording.add(n)
        return recording.content()

    def file_name(self, kind: str) -> str:
        """A file is named after the movie that is chosen."""
        return f"{_named(self._title(self.values))}.{kind}"

    @styled()
    def _frame(self, **settings: Any) -> View:
        title, place = self._choice(settings)
        if self._opened_for != (self.stage.epoch, title):
            # Wiping does not undo everything that another movie, or an earlier version, may do.
            self._picture = new_picture("", alt="", margins=Margins(0.6, 0.3, 0.42, 0.65))
            self._window = squared_paper(self._picture.subplots(), WINDOW)
            self._window.tick_params(labelsize=18)  # Large enough for a page on a phone.
            self._opened_for = self.stage.epoch, title
        project_copy(self._movies[title].copy, self._window, settings["n"], place, WINDOW)
        self._picture.describe(
            f"{title}(window, {settings['n']}, {', '.join(f'{edge:g}' for edge in place)})",
            alt=f"A frame of the movie {title}, inside a rectangle on squared paper.",
        )
        return View(self._picture)

    def _change(self) -> str:
        return next(filter(None, (movie.outdated() for movie in self._movies.values())), "")

    def _renew(self) -> None:
        for movie in self._movies.values():
            movie.renew()

    def _title(self, settings: Mapping[str, Any]) -> str:
        return str(settings.get("movie", next(iter(self._movies))))

    def _choice(self, settings: Mapping[str, Any]) -> tuple[str, Edges]:
        """The movie and the rectangle that the controls ask for."""
        place = edges(*(settings[side] for side in Edges._fields))
        if settings["letterbox"]:
            place = place.letterbox(WIDESCREEN.width / WIDESCREEN.height)
        return self._title(settings), place


def _named(title: str) -> str:
    return f"movie-{title.replace('_', '-')}"
