"""The movie lesson's panels: a player, and the Galton board."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.figures.gif import Animation
from helpers.kit.figures.picture import Margins, new_picture
from helpers.kit.figures.style import styled
from helpers.kit.inputs import InputError
from helpers.kit.trials.originals import Originals
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.sliders import SizeSlider
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, Task, View, follow
from helpers.movie import plots, windows
from helpers.movie._input import edges, frame_count
from helpers.movie.rules import FRAME_SECONDS, FRAMES, HEIGHT, WIDTH, Edges
from helpers.movie.scenes import draw_frame
from helpers.movie.simulation import MOST_ROWS, ROWS, Drops
from helpers.movie.windows import GIF_SIDE, WINDOW, Movie, name_of

__all__ = ["galton", "player"]

START = Edges(2, 0.5, 18, 9.5)
BALLS = [digit * 10**power for power in range(1, 9) for digit in (1, 3)][:-1]
"""The slider's stops. They include the movie's 300 balls, and 100 and 10,000 times as many."""


def player(*movies: Movie, frames: int = FRAMES, **settings: Any) -> Panel:
    """Play a movie, or a choice of several, in a rectangle that sliders move.

    The keywords are n, left, bottom, right, top, letterbox and, to choose by name, movie.

    >>> player().shown.picture.title
    'draw_frame(window, 0, 2, 0.5, 18, 9.5)'
    """
    by_name: dict[str, Movie] = {}
    for number, draw in enumerate(movies or [draw_frame], 1):
        name = name_of(draw)
        by_name[f"{name}_{number}" if name in by_name else name] = draw
    return Player(by_name, frame_count(frames), settings)


def galton(**settings: Any) -> Panel:
    """Drop up to 100 million balls, and watch the piles close in on the exact values.

    The keywords are n, rows and seed.

    >>> galton(rows=4).shown.picture.caption
    'Galton board, 4 rows · 300 balls · seed 1'
    """
    kept = lru_cache(MOST_ROWS)(KeptRun)  # Enough to drag through every number of rows and back.

    def view(n: int, rows: int, seed: int) -> Iterator[Progress]:
        return follow(kept(Drops(rows), seed).runs(n), n, lambda run: View(plots.bell(run)))

    row = {
        "n": SizeSlider("Balls", BALLS, 300, 330),
        "rows": controls.slider("Rows of pegs", ROWS, 1, MOST_ROWS),
        "seed": controls.seed_box(),
    }
    return Panel("movie-bell", view, row, settings=settings)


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
        scale = GIF_SIDE / max(place.width, place.height)
        size = max(round(scale * place.width), 1), max(round(scale * place.height), 1)
        gif = Animation()
        for n in windows.film(self._movies[title].copy, place, size, self._frames, gif):
            yield Progress(n / self._frames, f"Making a GIF: {n} of {self._frames} frames")
        return gif.content()

    def file_name(self, kind: str) -> str:
        """A file is named after the movie that is chosen."""
        return f"{_named(self._title(self.values))}.{kind}"

    @styled()
    def _frame(self, **settings: Any) -> View:
        title, place = self._choice(settings)
        if self._opened_for != (self.stage.epoch, title):
            # Wiping does not undo everything that another movie, or an earlier version, may do.
            self._picture = new_picture("", alt="", margins=Margins(0.6, 0.3, 0.42, 0.65))
            self._window = windows.squared_paper(self._picture.subplots(), WINDOW)
            self._window.tick_params(labelsize=18)  # Large enough for a page on a phone.
            self._opened_for = self.stage.epoch, title
        windows.project_copy(self._movies[title].copy, self._window, settings["n"], place, WINDOW)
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
            place = place.letterbox(WIDTH / HEIGHT)
        return self._title(settings), place


def _named(title: str) -> str:
    return f"movie-{title.replace('_', '-')}"
