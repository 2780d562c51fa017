"""The movie lesson's pictures. Those that take a movie work for a student's own, too."""

from functools import partial
from math import ceil, sqrt
from os import PathLike
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from helpers.kit.engine.record import Record
from helpers.kit.figures.bands import settings_of
from helpers.kit.figures.gif import Animation
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, INK, RED, SKY, styled
from helpers.kit.files import kind_of, write_file
from helpers.kit.inputs import InputError, Number, whole_number
from helpers.kit.phrases import decimal
from helpers.kit.trials.private_copy import PrivateCopy
from helpers.kit.trials.snapshot import Snapshot
from helpers.movie import windows
from helpers.movie._input import frame_count, frame_number
from helpers.movie.rules import FRAME_SECONDS, FRAMES, Edges
from helpers.movie.scenes import draw_frame, draw_galton
from helpers.movie.simulation import simulate
from helpers.movie.windows import GIF_SIDE, WIDESCREEN, Movie, name_of, open_window, project

__all__ = ["contact_sheet", "four_rectangles", "frame", "open_window", "save_gif"]

MOST_PIXELS = 500_000_000
FOUR_RECTANGLES = (
    Edges(0.5, 2, 10, 7.5),
    Edges(11, 0.5, 13, 9.5),
    Edges(14, 5.3, 19.7, 6.8),
    Edges(16, 0.5, 17.6, 1.4),
)


@styled()
def frame(draw: Movie, n: int, *, title: str = "") -> Picture:
    """One frame, 16 by 9, filling the picture. It can be saved as .png, .svg or .pdf.

    >>> frame(draw_frame, 88).title
    'Frame 88 of draw_frame'
    """
    picture = new_picture("", alt="", size=(10, 5.625))
    project(draw, windows.bare_window(picture, WIDESCREEN), frame_number(n), WIDESCREEN)
    picture.title = picture.alt = title or f"Frame {n} of {name_of(draw)}"
    return picture


@styled()
def four_rectangles(draw: Movie, n: int, *, title: str = "") -> Picture:
    """The same frame in an ordinary, a tall, a wide and a tiny rectangle, each of them outlined.

    >>> four_rectangles(draw_frame, 88).title
    'Frame 88 of draw_frame in four rectangles'
    """
    title = title or f"Frame {n} of {name_of(draw)} in four rectangles"
    window = open_window(title, alt=f"{title}. The rectangles are ordinary, tall, wide and tiny.")
    for place in FOUR_RECTANGLES:
        project(draw, window, frame_number(n), place)
        outline(window, place)
    assert isinstance(window.figure, Picture)
    return window.figure


def outline(window: Axes, place: Edges) -> None:
    """Mark a rectangle's edges with a dashed line, above whatever is drawn in it."""
    look = {"fill": False, "edgecolor": INK, "lw": 1.5, "ls": DASHED, "zorder": 9}
    window.add_artist(Rectangle(place[:2], place.width, place.height)).set(**look)


@styled()
def contact_sheet(draw: Movie, *, frames: int = FRAMES, every: int = 1) -> Picture:
    """A movie's frames in a numbered grid: all of them, or one in every so many.

    >>> contact_sheet(draw_frame, every=36).data()["frame"].tolist()
    [0, 36, 72, 108]
    """
    count = frame_count(frames)
    numbers = range(0, count, whole_number(every, "every", 1, count))
    columns = ceil(sqrt(len(numbers)))
    rows = ceil(len(numbers) / columns)
    # Each cell is a 16 by 9 frame with a gap round it. Row numbers go down the left margin.
    across, up = 16.5, 9.5
    margins = Margins(left=0.6, right=0.15, bottom=0.1, top=0.8)
    row_of, column_of = np.divmod(range(len(numbers)), columns)
    seconds = np.round(FRAME_SECONDS * np.array(numbers), 2)
    picture = new_picture(
        f"{name_of(draw)}: read the frames like lines of a book",
        caption=f"Frames {numbers[0]} to {numbers[-1]} in steps of {numbers.step} · "
        "the margin gives the first frame of each row",
        alt=f"{len(numbers)} frames of the movie {name_of(draw)}, in {rows} rows.",
        size=(10, 0.9 + 9.25 * rows * up / columns / across),
        margins=margins,
        data={"frame": numbers, "seconds": seconds, "row": row_of, "column": column_of},
        settings={"movie": name_of(draw)},
    )
    window = picture.subplots()
    window.set(xlim=(0, columns * across), ylim=(-rows * up, 0))
    window.set_axis_off()
    for n, row, column in zip(numbers, row_of.tolist(), column_of.tolist(), strict=True):
        left, bottom = column * across + 0.25, -(row + 1) * up + 0.25
        project(draw, window, n, Edges(left, bottom, left + 16, bottom + 9))
        if column == 0:
            window.text(-0.13 * columns, bottom + 4.5, str(n), ha="right", va="center", size=12)
    return picture


def save_gif(
    draw: Movie,
    path: str | PathLike[str],
    *,
    frames: int = FRAMES,
    width: int = GIF_SIDE,
    height: int | None = None,
) -> Path:
    """Write a movie as a GIF of this size in pixels. Without a height, its shape is 16 by 9.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_gif(draw_frame, f"{folder}/fox.gif", frames=2).read_bytes()[:6]
    b'GIF89a'
    """
    kind_of(path, ["gif"])
    count, across = frame_count(frames), whole_number(width, "The width", 16, 1920)
    up = across * 9 // 16 if height is None else whole_number(height, "The height", 16, 1920)
    if count * across * up > MOST_PIXELS:
        raise InputError(
            f"{count:,} frames of {across:,} by {up:,} pixels are too many to hold in memory. "
            f"Try fewer frames, or width={GIF_SIDE}."
        )
    place = WIDESCREEN._replace(top=WIDESCREEN.width * up / across)
    copy, gif = PrivateCopy(Snapshot({"movie": draw})), Animation()
    list(windows.film(copy, place, (across, up), count, gif))
    return write_file(path, gif.content())


@styled()
def bell(run: Record) -> Picture:
    """A Galton board's piles as shares of all the balls, beside the exact values."""
    estimate, low, high = (curve[-1] for curve in run.curves)
    exact = np.array(run.experiment.exact())
    bins, error = np.arange(len(exact)), np.abs(estimate - exact).max()
    picture = new_picture(
        f"The piles close in on the exact values: largest error {decimal(error, 2)}",
        caption=run.caption,
        alt="A bar for each bin of a Galton board, and a bell of dots at the exact probabilities.",
        data={
            "bin": bins,
            "count": run.totals,
            "estimate": estimate,
            "low": low,
            "high": high,
            "exact": exact,
        },
        settings=settings_of(run),
    )
    ax = picture.subplots()
    ax.bar(bins, estimate, color=SKY, alpha=0.65)
    ax.vlines(bins, low, high, color=BLUE, lw=2.5)
    ax.plot(bins, exact, color=RED, marker="D", ms=7, lw=1.3, ls=DASHED)
    ax.set(xlabel="Bin: the number of bounces to the right", ylabel="Share of the balls")
    top = max(1.4 * exact.max(), 1.4 * estimate.max(), 1.12 * high.max())  # Room for the keys.
    ax.set(xticks=bins[:: ceil(len(bins) / 16)], ylim=(0, top))
    keys = [
        (0.01, "left", "bars: estimate, with 95% interval", BLUE),
        (0.99, "right", "◆ exact value", RED),
    ]
    for x, side, text, colour in keys:
        ax.text(x, 0.99, text, ha=side, va="top", color=colour, size=13, transform=ax.transAxes)
    return picture


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The contact sheets and the Galton board's convergence, by file name."""
    run = simulate(n or 10**6, seed=seed)
    board = contact_sheet(partial(draw_galton, seed=seed), every=9)
    caption, settings = f"{board.caption} · seed {seed}", {**board.settings, "seed": seed}
    board.describe(board.title, alt=board.alt, caption=caption, settings=settings)
    return {
        "fox-contact-sheet": contact_sheet(draw_frame, every=9),
        "galton-contact-sheet": board,
        "galton-bell": bell(run),
        # The board is symmetrical, so the other bins' lines would lie on top of these.
        "galton-convergence": run.plot([f"Bin {k}" for k in range(6)]),
    }
