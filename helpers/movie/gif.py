"""Recording a movie as an animated GIF."""

from os import PathLike
from pathlib import Path

from matplotlib.figure import Figure
from PIL import Image

from helpers.kit.figures.gif import Animation
from helpers.kit.figures.style import styled
from helpers.kit.files import kind_of, write_file
from helpers.kit.inputs import InputError, whole_number
from helpers.kit.trials.private_copy import PrivateCopy
from helpers.kit.trials.snapshot import Snapshot
from helpers.movie._input import frame_count
from helpers.movie.movies import Movie
from helpers.movie.rules import FRAME_SECONDS, FRAMES, Edges
from helpers.movie.windows import WIDESCREEN, bare_window, pixels, project_copy

SIDE = 640
MOST_PIXELS = 500_000_000


class Recording:
    """A GIF in the making: add its frames one at a time, then ask for its content."""

    @styled()
    def __init__(self, copy: PrivateCopy, place: Edges, width: int, height: int) -> None:
        self._copy, self._place = copy, place
        # A power of two divides exactly, so that no pixel is lost to rounding.
        self._figure = Figure(figsize=(width / 64, height / 64), dpi=64)
        self._window = bare_window(self._figure, place)
        self._animation = Animation()

    @styled()
    def add(self, n: int) -> None:
        """Draw frame n, and keep it."""
        project_copy(self._copy, self._window, n, self._place, self._place)
        self._animation.add(Image.fromarray(pixels(self._figure)), FRAME_SECONDS)

    def content(self) -> bytes:
        """The frames so far, as a file that loops for ever."""
        return self._animation.content()


def save_gif(
    draw: Movie,
    path: str | PathLike[str],
    *,
    frames: int = FRAMES,
    width: int = SIDE,
    height: int | None = None,
) -> Path:
    """Write a movie as a GIF of this size in pixels. Without a height, its shape is 16 by 9.

    >>> import tempfile
    >>> from helpers import movie
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_gif(movie.draw_frame, f"{folder}/fox.gif", frames=2).read_bytes()[:6]
    b'GIF89a'
    """
    kind_of(path, ["gif"])
    count, across = frame_count(frames), whole_number(width, "The width", 16, 1920)
    up = across * 9 // 16 if height is None else whole_number(height, "The height", 16, 1920)
    if count * across * up > MOST_PIXELS:
        raise InputError(
            f"{count:,} frames of {across:,} by {up:,} pixels are too many to hold in memory. "
            f"Try fewer frames, or width={SIDE}."
        )
    place = WIDESCREEN._replace(top=WIDESCREEN.width * up / across)
    recording = Recording(PrivateCopy(Snapshot({"movie": draw})), place, across, up)
    for n in range(count):
        recording.add(n)
    return write_file(path, recording.content())
