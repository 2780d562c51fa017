"""Holding a picture to the promises of draw_frame, or to one right look, by its pixels."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import starmap
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba

from helpers.kit.checking.calls import Function, Mistake, Raised
from helpers.kit.checking.cases import agree, cause_of
from helpers.kit.checking.verdict import Verdict
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import RED, styled
from helpers.movie.exercises import faults
from helpers.movie.exercises.exposures import (
    FIELD,
    RECTANGLES,
    USUAL,
    Exposure,
    differences,
    scales,
    shoot,
)
from helpers.movie.movies import name_of
from helpers.movie.plots import outline
from helpers.movie.rules import Edges
from helpers.movie.windows import squared_paper

Calls = Sequence[tuple[Sequence[object], Edges]]
Slips = Mapping[str, Function]

SAMPLED_FRAMES = (0, 1, 7, 18, 31, 53, 70, 89, 106, 125, 143, 1000)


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


def inspected(draw: Function, calls: Sequence[Sequence[object]]) -> list[Exposure] | Verdict:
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


def must_match(
    draw: Function, right: Function, calls: Calls, slips: Slips, wanted: str, shades: int
) -> None:
    """Raise a Mistake unless every call draws what the right version does, within so many shades.

    wanted finishes a sentence that begins with the call.
    """

    def look_alike(one: Exposure, other: Exposure) -> bool:
        return not differences(one.image, other.image, shades)

    def outcome(version: Function, given: Sequence[object], place: Edges) -> Any:
        try:
            return shoot(version, given, place)
        except Raised as raised:
            return raised.error

    hers, ours = ([outcome(version, *call) for call in calls] for version in (draw, right))
    for call, shot, wanted_shot in zip(calls, hers, ours, strict=True):
        if not agree(shot, wanted_shot, look_alike):
            theirs = {why: starmap(partial(outcome, wrong), calls) for why, wrong in slips.items()}
            # An error in every call would match any version that always fails: that is no evidence.
            drew = any(isinstance(each, Exposure) for each in hers)
            cause = cause_of(hers, ours, look_alike, theirs) if drew else None
            try:
                shot = shoot(draw, *call)
            except Raised as raised:
                raise Mistake(str(raised), cause or raised.cause) from None
            if not shot.inked.any():
                raise Mistake(f"{shot.call} draws nothing.", faults.why_blank(shot))
            raise Mistake(f"{shot.call} {wanted}", cause)


@styled()
def _evidence(shot: Exposure) -> Picture:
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
