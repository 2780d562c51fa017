"""Holding a picture to the promises of draw_frame, by looking at the pixels that it draws."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_rgba

from helpers.kit.checking.calls import Function, Mistake
from helpers.kit.checking.exercise import Verdict
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import RED, styled
from helpers.movie.exercises import faults
from helpers.movie.exercises.shots import FIELD, RECTANGLES, Shot, scales, shoot
from helpers.movie.movies import name_of
from helpers.movie.plots import outline
from helpers.movie.windows import squared_paper

SAMPLED_FRAMES = (0, 1, 7, 18, 31, 53, 70, 89, 106, 125, 143, 1000)
USUAL = RECTANGLES["offset"]


def review(draw: Function) -> Verdict:
    """Try a movie in rectangles of every kind, and report the first rule that it breaks."""
    shots = inspected(draw, [[n] for n in SAMPLED_FRAMES])
    if isinstance(shots, Verdict):
        return shots
    if all(np.array_equal(shot.image, shots[0].image) for shot in shots):
        cause = "Nothing in sight changes with n. Is n unused, or is what moves painted over?"
        raise Mistake("Every frame is the same.", cause)
    praise = "stays inside rectangles of every kind, scales with them, and moves with n."
    return Verdict("correct", f"{name_of(draw)} {praise}")


def inspected(draw: Function, calls: Sequence[Sequence[object]]) -> list[Shot] | Verdict:
    """A shot of each call in the usual rectangle, if all stay inside, repeat and scale.

    A call is the arguments between the window and the edges. Some are tried in every rectangle.
    """
    shots = []
    for kind, place in RECTANGLES.items():
        for given in calls if place == USUAL else calls[::4]:
            shot = shoot(draw, given, place)
            if shot.strays.any():
                message = f"{shot.call} leaves marks outside its rectangle."
                cause = faults.why_outside(draw, given, place)
                return Verdict("wrong", message, _evidence(shot), cause)
            if shot.beyond:
                message = f"{shot.call} draws far outside its rectangle, beyond the window."
                raise Mistake(message, faults.why_outside(draw, given, place))
            if not shot.inked.any():
                message = f"{shot.call} draws nothing in this {kind} rectangle."
                raise Mistake(message, faults.why_blank(shot))
            shots += [shot] if place == USUAL else []

    for given, shot in zip(calls[::-1], shots[::-1], strict=True):
        if not np.array_equal(shoot(draw, given, USUAL).image, shot.image):
            message = f"{shot.call} gave two different pictures."
            raise Mistake(message, faults.why_unsteady(draw, given, USUAL))
    for given, shot in zip(calls[::4], shots[::4], strict=True):
        if not scales(draw, given, USUAL):
            small = shoot(draw, given, USUAL, zoom=4)
            message = f"{small.call} is not a small copy of {shot.call}."
            raise Mistake(message, faults.why_unscaled(draw, given, USUAL))
    return shots


@styled()
def _evidence(shot: Shot) -> Picture:
    from scipy.ndimage import binary_dilation

    picture = new_picture(
        "With clipping off, the red marks fall outside the dashed rectangle",
        caption=shot.call,
        alt="A frame of the movie, with every mark outside its rectangle coloured red.",
        margins=Margins(left=0.6, bottom=0.4),
    )
    window = picture.subplots()
    image = np.dstack([shot.image / 255, shot.inked])
    # A stray mark may be one pixel thin, so thicken it until it can be seen.
    image[binary_dilation(shot.strays)] = to_rgba(RED)
    extent = (FIELD.left, FIELD.right, FIELD.bottom, FIELD.top)
    # Pixels differ a little between releases of matplotlib, so the digest is given a name instead.
    window.imshow(image, extent=extent, gid=shot.call, zorder=2)
    squared_paper(window, FIELD).set_xticks(range(-12, 21, 4))
    outline(window, shot.place)
    return picture
