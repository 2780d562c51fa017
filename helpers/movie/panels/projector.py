"""The movie player: play, pause, a frame scrubber and a slider for each edge."""

from collections.abc import Mapping
from typing import Any

from helpers.display.picture import Margins, new_picture
from helpers.display.style import styled
from helpers.movie.gif import SIDE, Recording
from helpers.movie.movies import Movie
from helpers.movie.rectangles import Edges, edges
from helpers.movie.timing import FRAME_SECONDS
from helpers.movie.windows import WIDESCREEN, WINDOW, project, squared_paper, wipe
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, Steps, View

START = Edges(2, 0.5, 18, 9.5)


class Player(Panel):
    """Plays movies in one window, which is opened once and wiped between frames."""

    @styled()
    def __init__(
        self, movies: Mapping[str, Movie], frames: int, settings: Mapping[str, Any]
    ) -> None:
        self._movies, self._frames = movies, frames
        self._picture = new_picture("", alt="", margins=Margins(0.6, 0.3, 0.35, 0.55))
        self._window = squared_paper(self._picture.subplots(), WINDOW)

        scrubber = controls.slider("Frame", 0, 0, frames - 1, width=420)
        scrubber.frame_seconds = FRAME_SECONDS
        time: dict[str, controls.Control] = {"n": scrubber}
        if len(movies) > 1:
            time["title"] = controls.menu("Movie", list(movies), width=150)
        time["letterbox"] = controls.tick_box("Letterbox")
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
            watch=lambda: [_latest(draw) for draw in movies.values()],
        )

    def file(self, kind: str, **options: Any) -> Steps[bytes]:
        """A GIF is the movie alone, in the shape of the rectangle."""
        if kind != "gif":
            return (yield from super().file(kind, **options))
        title, place = self._choice(self.values)
        scale = SIDE / max(place.width, place.height)
        size = round(scale * place.width), round(scale * place.height)
        recording = Recording(_latest(self._movies[title]), place, *size)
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
        wipe(self._window, WINDOW)
        project(_latest(self._movies[title]), self._window, settings["n"], place)
        self._picture.describe(
            f"{title}(window, {settings['n']}, {', '.join(f'{edge:.3g}' for edge in place)})",
            alt=f"A frame of the movie {title}, inside a rectangle on squared paper.",
        )
        return View(self._picture)

    def _title(self, settings: Mapping[str, Any]) -> str:
        return str(settings.get("title", next(iter(self._movies))))

    def _choice(self, settings: Mapping[str, Any]) -> tuple[str, Edges]:
        """The movie and the rectangle that the controls ask for."""
        place = edges(*(settings[side] for side in Edges._fields))
        if settings["letterbox"]:
            place = place.letterbox(WIDESCREEN.width / WIDESCREEN.height)
        return self._title(settings), place


def _named(title: str) -> str:
    return f"movie-{title.replace('_', '-')}"


def _latest(draw: Movie) -> Movie:
    """The function that now goes by this one's name, in case its cell was edited and run again."""
    latest = getattr(draw, "__globals__", {}).get(getattr(draw, "__qualname__", ""))
    return latest if callable(latest) else draw
