"""Holding a picture to the promises of draw_frame, or to one right look, by its pixels.

A cause is found by drawing the picture again with one thing changed.
"""

import random
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import starmap
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from helpers.kit.checking.calls import Function, Mistake, Raised
from helpers.kit.checking.cases import agree, cause_of
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import RED, styled
from helpers.movie.exercises import exposures
from helpers.movie.exercises.exposures import FIELD, RECTANGLES, USUAL, Exposure, differences, shoot
from helpers.movie.plots import outline
from helpers.movie.rules import FRAMES, Edges
from helpers.movie.shapes import Shape
from helpers.movie.windows import name_of, squared_paper

Calls = Sequence[tuple[Sequence[object], Edges]]
Slips = Mapping[str, Function]

SAMPLED_FRAMES = (0, 1, 7, 18, 31, 53, 70, 89, 106, 125, 143, 1000)

UNMAPPED = "It draws the same thing whatever the rectangle. Nothing is mapped to the four edges."
FIXED_PLACE = "A shape is at a fixed place, which is the same whatever the rectangle."
UNSHIFTED = (
    "The picture does not move with its rectangle. Is every x measured from left and every y from "
    "bottom? The width is not right, and the height is not top."
)
MAPPED_TWICE = (
    "A shape is given the rectangle's edges, and is then mapped to the rectangle as well. In the "
    "unit square, the edges are 0 and 1."
)
FIXED_DISTANCE = "A distance or a radius is a fixed number, not a share of the rectangle."
ONE_SIDE = "It fits some proportions only. Is a size taken from the width but used upwards too?"
NO_WRAP = f"Its first {FRAMES} frames fit, but it does not wrap round to its start after them."
DRIFTS = "Frame 0 fits, but something crosses an edge as n grows. All of a shape must stay inside."
OVERHANG = (
    "A shape reaches beyond the unit square. Its numbers are shares from 0 to 1, and a disc or a "
    "line of words needs room round its centre."
)
UNPAINTED = "It returns its shapes. Hand them to movie.paint, which draws them."
RANDOM = "It uses fresh random numbers at each call. Choose them once, or with a fixed seed."
REMEMBERS = "It depends on more than its arguments. Does a variable change at each call?"

# matplotlib measures these in points, which no mapping to a rectangle touches.
COLOR = (
    "color= draws an edge round a shape as well as filling it, and that edge does not scale. "
    "facecolor= only fills."
)
EDGE = "A shape has an edge, whose width is in points and does not scale. movie.line does scale."
LINE = "window.plot measures lines and markers in points, which do not scale. Use filled shapes."
DOTS = "window.scatter measures its dots in points, which do not scale. Use filled shapes."
TEXT = "window.text measures letters in points, which do not scale. Those of movie.words do."


def review(draw: Function) -> str:
    """Try a movie in rectangles of every kind, and report the first rule that it breaks."""
    shots = inspected(draw, [[n] for n in SAMPLED_FRAMES])
    if all(np.array_equal(shot.image, shots[0].image) for shot in shots):
        cause = "Nothing in sight changes with n. Is n unused, or is what moves painted over?"
        raise Mistake("Every frame is the same.", cause)
    praise = "stays inside rectangles of every kind, scales with them, and moves with n."
    return f"{name_of(draw)} {praise}"


def inspected(draw: Function, calls: Sequence[Sequence[object]]) -> list[Exposure]:
    """An exposure of each call in the usual rectangle, if all stay inside, repeat and scale.

    A call is the arguments between the window and the edges. Some are tried in every rectangle.
    """
    shots = []
    for kind, place in RECTANGLES.items():
        for given in calls if place == USUAL else calls[::4]:
            shot = shoot(draw, given, place)
            if shot.strays.any():
                message = f"{shot.call} leaves marks outside its rectangle."
                raise Mistake(message, _why_outside(draw, given, place), _evidence(shot))
            if shot.escapes:
                message = f"{shot.call} draws far outside its rectangle, beyond the window."
                raise Mistake(message, _why_outside(draw, given, place))
            if not shot.inked.any():
                message = f"{shot.call} draws nothing in this {kind} rectangle."
                raise Mistake(message, _why_blank(shot))
            shots += [shot] if place == USUAL else []

    for given, shot in zip(calls[::-1], shots[::-1], strict=True):
        if not np.array_equal(shoot(draw, given, USUAL).image, shot.image):
            message = f"{shot.call} gave two different pictures."
            raise Mistake(message, _why_unsteady(draw, given, USUAL))
    for given, shot in zip(calls[::4], shots[::4], strict=True):
        if not exposures.scales(draw, given, USUAL):
            small = shoot(draw, given, USUAL, zoom=4)
            message = f"{small.call} is not a small copy of {shot.call}."
            raise Mistake(message, _why_unscaled(draw, given, USUAL))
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
                raise Mistake(f"{shot.call} draws nothing.", _why_blank(shot))
            raise Mistake(f"{shot.call} {wanted}", cause)


@styled()
def _evidence(shot: Exposure) -> Picture:
    picture = new_picture(
        "With clipping off, the red marks fall outside the dashed rectangle",
        caption=shot.call,
        alt="A frame of the movie, with every mark outside its rectangle coloured red.",
        margins=Margins(left=0.6, bottom=0.4),
    )
    window = picture.subplots()
    image = np.dstack([shot.image / 255, shot.inked])
    # A stray mark may be one pixel thin, so thicken it until it can be seen.
    thick = [np.roll(shot.strays, step, axis) for step in (-1, 0, 1) for axis in (0, 1)]
    image[np.any(thick, axis=0)] = to_rgba(RED)
    # Pixels differ a little between releases of matplotlib, so the digest is given a name instead.
    window.imshow(image, extent=FIELD[::2] + FIELD[1::2], gid=shot.call, zorder=2)
    squared_paper(window, FIELD).set_xticks(range(-12, 21, 4))
    outline(window, shot.place)
    return picture


def _why_outside(draw: Function, given: Sequence[object], place: Edges) -> str | None:
    """The cause of marks outside a rectangle."""
    thin = partial(shoot, draw, hairline=True)
    shot = thin(given, place)
    if differences(shot.image, thin(given, place).image, 0):
        return _why_unsteady(draw, given, place)  # No comparison of two drawings can be trusted.
    elsewhere = thin(given, Edges(-7.5, -3.5, 1.5, 1.25))
    if shot.places() & elsewhere.places():
        return UNMAPPED if shot.places() == elsewhere.places() else FIXED_PLACE
    if any(np.allclose(box[2:], place.part(*place)[2:]) for box in shot.boxes):
        return MAPPED_TWICE
    if shot.places(shift=1) != thin(given, Edges(*(edge + 1 for edge in place))).places():
        return UNSHIFTED
    if not shot.escapes:
        return fixed_sizes(draw, given, place)
    if shot.places() != thin(given, place, zoom=4).places(zoom=4):
        return FIXED_DISTANCE
    if not thin(given, USUAL).escapes:
        return ONE_SIDE
    match given:
        case [int(n)] if n and not thin([0], place).escapes:
            return NO_WRAP if n >= FRAMES else DRIFTS
    return OVERHANG


def _why_unscaled(draw: Function, given: Sequence[object], place: Edges) -> str | None:
    """The cause of a small picture that is not a copy of the large one."""
    if exposures.scales(draw, given, place, hairline=True):
        return fixed_sizes(draw, given, place)
    large, small = (shoot(draw, given, place, zoom=zoom, hairline=True) for zoom in (1, 4))
    return FIXED_PLACE if large.places() & small.places() else FIXED_DISTANCE


def _why_unsteady(draw: Function, given: Sequence[object], place: Edges) -> str:
    """The cause of two different pictures from the same call."""

    def seeded() -> Exposure:
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 (it is the student's generator that must be fixed)
        return shoot(draw, given, place)

    images = [seeded().image for _ in range(3)]
    steady = all(np.array_equal(image, images[0]) for image in images)
    if steady and not np.array_equal(shoot(draw, given, place).image, images[0]):
        return RANDOM
    return REMEMBERS


def _why_blank(shot: Exposure) -> str | None:
    """The cause of an empty rectangle."""
    things = shot.returned if isinstance(shot.returned, list | tuple) else [shot.returned]
    if any(isinstance(thing, Shape) for thing in things):
        return UNPAINTED
    return None if shot.marks else "It adds nothing to the window. Making a shape does not draw it."


def fixed_sizes(draw: Function, given: Sequence[object], place: Edges) -> str | None:
    """Name the sizes in points that are the same in a large and a small copy of a picture."""
    large, small = (list(map(_size, shoot(draw, given, place, zoom=z).marks)) for z in (1, 4))
    return " ".join(dict.fromkeys(size[0] for size in large if size and size in small)) or None


def _size(mark: Any) -> tuple[str, float] | None:
    """The sentence for a mark that has a size in points, and that size."""
    if isinstance(mark, Line2D):
        has_marker = mark.get_marker() not in ("None", "none", "", " ")
        return LINE, mark.get_markersize() if has_marker else mark.get_linewidth()
    if isinstance(mark, Text):
        return TEXT, float(mark.get_fontsize())
    if isinstance(mark, PathCollection):
        return DOTS, float(np.max(mark.get_sizes(), initial=0))
    if isinstance(mark, Patch | Collection):
        edge, face = to_rgba_array(mark.get_edgecolor()), to_rgba_array(mark.get_facecolor())
        width = float(np.max(mark.get_linewidth(), initial=0))
        if width and edge[:, 3].any():
            return COLOR if np.array_equal(edge, face) else EDGE, width
    return None
