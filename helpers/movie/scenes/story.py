"""The fox and the star: a star falls out of its constellation, and a fox throws it back."""

from functools import cache
from math import cos, pi, radians, sin
from typing import NamedTuple

import numpy as np

from helpers.movie.rules import FRAMES, keyed, progress
from helpers.movie.scenes.night import GROUND, MOONLIGHT, STARLIGHT, backdrop, fireflies, ground
from helpers.movie.shapes import Shape, blob, disc, discs, glow, line, moved, polygon, star, words

# The frames at which things happen.
SLIP, LAND, WAKE, SET_OFF, ARRIVE, LIFT, LEAP, THROW = 12, 28, 30, 40, 62, 70, 82, 89
HOME, TURN_BACK, LIE_DOWN = 103, 112, 134

DEN, STOP, FOX_SIZE = 4.4, 9.4, 1.15
NEIGHBOURS = [(9.0, 7.65), (9.9, 8.2), (10.9, 7.85), (13.5, 8.2), (14.5, 7.2), (13.1, 6.5)]
PERCH, GRASS = (12.1, 7.5), (11.85, ground(11.85) + 0.3)

FUR, SHADE, CREAM, SOCKS = "#f2772e", "#c9531f", "#fff3e0", "#3a1d2b"
HIP_HEIGHT = 0.9
NOSE = -1
"""Which of the fox's shapes is the tip of her nose."""

SUBTITLES = [
    (2, 36, "One night, a star fell."),
    (40, 76, "It was too tired to fly home."),
    (78, 108, "So the fox gave it a lift."),
    (112, 141, "Good night, star."),
]


def scene(n: int) -> list[Shape]:
    """Frame n of the story. The last frame leads back into the first."""
    return [
        *backdrop(n),
        *_constellation(n),
        *fireflies(n),
        *_fox(n),
        *_star(n),
        *_thoughts(n),
        *(
            words(8, 0.45, text, 0.36, MOONLIGHT, min(n - start, end - n) / 3)
            for start, end, text in SUBTITLES
            if start < n < end
        ),
    ]


def _fox(n: int) -> list[Shape]:
    x = keyed(n, {SET_OFF: DEN, ARRIVE: STOP, TURN_BACK: STOP, LIE_DOWN: DEN})
    flight = progress(n, LEAP, LEAP + 14)
    height = 4 * flight * (1 - flight)
    breath = 0.04 * (1 + sin(12 * pi * n / FRAMES))
    wag = 14 * sin(1.3 * n) * keyed(n, {HOME - 3: 0, HOME: 1, TURN_BACK: 1, TURN_BACK + 4: 0})
    # fmt: off
    pose = Pose(
        crouch=keyed(n, {WAKE + 3: 1 - breath, SET_OFF: 0, ARRIVE: 0, LIFT - 3: 0.3, LIFT: 0.3,
                         LIFT + 5: 0, LEAP - 2: 0.6, LEAP + 1: 0, LEAP + 13: 0, LEAP + 15: 0.4,
                         LEAP + 19: 0, LIE_DOWN + 2: 0, FRAMES - 2: 1 - breath}),
        stride=abs(x - DEN) / 1.7 * (1 if n < TURN_BACK else -1),
        pace=keyed(n, {SET_OFF: 0, SET_OFF + 3: 1, ARRIVE - 3: 1, ARRIVE: 0, TURN_BACK: 0,
                       TURN_BACK + 3: 1, LIE_DOWN - 3: 1, LIE_DOWN: 0}),
        stretch=height,
        chest=keyed(n, {LEAP - 1: 0, LEAP + 4: 36, THROW: 26, LEAP + 12: -12, LEAP + 15: 0}),
        head=keyed(n, {LAND: -14, WAKE + 2: 16, SET_OFF: 0, ARRIVE - 2: 0, LIFT - 3: -36, LIFT: -36,
                       LIFT + 5: 14, LEAP: 4, THROW: 30, LEAP + 16: 38, TURN_BACK - 4: 38,
                       TURN_BACK: 0, LIE_DOWN + 2: 0, FRAMES - 2: -14}),
        tail=wag + keyed(n, {LAND: 0, WAKE + 3: 38, SET_OFF + 5: 12, ARRIVE: 12, LIFT: 36,
                             LEAP: 20, THROW: 5, HOME: 36, TURN_BACK + 6: 12, LIE_DOWN: 12,
                             FRAMES - 2: 0}),
        awake=WAKE <= n < FRAMES - 4,
    )
    # fmt: on
    facing = -1 if TURN_BACK <= n <= LIE_DOWN else 1
    shadow = moved([disc(0, 0, 1, GROUND, 0.6)], x, ground(x) - 0.1, scale=(1.2 - height / 2, 0.08))
    size = (facing * FOX_SIZE, FOX_SIZE)
    return [*shadow, *moved(_puppet(pose), x, ground(x) - 0.08 + 1.5 * height, scale=size)]


@cache
def _on_nose(n: int) -> tuple[float, float]:
    """Where the star sits when the fox is carrying it."""
    x, y = _fox(n)[NOSE].points[1:].mean(axis=0)
    return x + 0.1, y + 0.36


def _star_place(n: float) -> tuple[float, float]:
    if n < LAND:
        t = progress(n, SLIP, LAND)
        x = PERCH[0] + (GRASS[0] - PERCH[0]) * t + 1.3 * sin(pi * t**1.5)
        return x, PERCH[1] + (GRASS[1] - PERCH[1]) * t * t
    if n <= LIFT - 4:
        return GRASS[0], GRASS[1] + 0.6 * sin(pi * progress(n, LAND, LAND + 6))
    if n < LIFT:
        t, (x, y) = progress(n, LIFT - 4, LIFT), _on_nose(LIFT)
        return GRASS[0] + (x - GRASS[0]) * t, GRASS[1] + (y - GRASS[1]) * t + 0.4 * sin(pi * t)
    if n <= THROW:
        return _on_nose(int(n))
    t = 1 - (1 - progress(n, THROW, HOME)) ** 2
    x, y = _on_nose(THROW)
    return x + (PERCH[0] - x) * t + 0.9 * sin(pi * t), y + (PERCH[1] - y) * t


def _star(n: int) -> list[Shape]:
    x, y = _star_place(n)
    light = keyed(n, {LAND: 1, LAND + 12: 0.25, LIFT: 0.25, LEAP: 1})
    wobble = 14 * sin(1.6 * n) * keyed(n, {2: 0, SLIP - 2: 1, SLIP: 0})
    turn = wobble - 360 * progress(n, SLIP, LAND) + 360 * keyed(n, {THROW: 0, HOME: 1})
    smile = keyed(n, {SLIP - 4: 1, SLIP: -1, LIFT: -1, LIFT + 4: 1})
    mouth = [(dx, -0.07 + smile * (6 * dx * dx - 0.025)) for dx in np.linspace(-0.08, 0.08, 5)]
    face = [discs([(-0.1, 0.05), (0.1, 0.05)], 0.032, SOCKS), line(mouth, 0.028, SOCKS)]
    return [
        *_trail(n, SLIP, LAND),
        *_trail(n, THROW, HOME),
        *glow(x, y, 0.5 + 0.75 * light, STARLIGHT, 0.5 * light),
        *_sparks(*GRASS, progress(n, LAND - 1, LAND + 7)),
        *_sparks(*PERCH, progress(n, HOME - 2, HOME + 10)),
        *moved([star(0, 0, 0.42, STARLIGHT), *face], x, y, turn=turn),
    ]


def _trail(n: int, start: int, end: int) -> list[Shape]:
    """Stardust where the star was a moment ago. No memory is needed: its path is known."""
    if not start < n < end + 6:
        return []
    ages = [age for age in np.arange(0.5, 6, 0.5) if start < n - age < end]
    return [disc(*_star_place(n - age), 0.13 - age / 55, STARLIGHT, 0.9 - age / 8) for age in ages]


def _sparks(x: float, y: float, t: float) -> list[Shape]:
    if not 0 < t < 1:
        return []
    reach = 0.4 + 0.95 * t**0.6
    angles = [radians(degrees) for degrees in range(0, 360, 30)]
    places = [(x + reach * cos(angle), y + reach * sin(angle)) for angle in angles]
    return [star(*place, 0.16 * (1 - t), MOONLIGHT, turn=200 * t) for place in places]


def _constellation(n: int) -> list[Shape]:
    whole = keyed(n, {SLIP: 0.35, SLIP + 5: 0, HOME - 2: 0, HOME + 2: 0.9, FRAMES - 8: 0.35})
    handle, bowl = NEIGHBOURS[:3], NEIGHBOURS[3:]
    return [
        line(handle, 0.025, MOONLIGHT, max(whole, 0.2)),
        line(bowl, 0.025, MOONLIGHT, max(whole, 0.2)),
        line([handle[-1], PERCH, bowl[0], PERCH, bowl[-1]], 0.025, MOONLIGHT, whole),
        *(star(x, y, 0.11 + 0.08 * whole, MOONLIGHT) for x, y in NEIGHBOURS),
    ]


def _thoughts(n: int) -> list[Shape]:
    x, y = DEN + 1.5, ground(DEN) + 1.4
    if WAKE <= n < SET_OFF:
        return [words(x + 0.2, y + keyed(n, {WAKE: 0.3, SET_OFF - 2: 1}), "!", 0.7, STARLIGHT)]
    asleep = keyed(n, {LAND - 2: 1, WAKE: 0, FRAMES - 5: 0, FRAMES: 1})
    ages = [(n / 24 + i / 3) % 1 for i in range(3)] if asleep else []
    return [
        words(x + 0.8 * t, y + 1.1 * t, "z", 0.2 + 0.3 * t, MOONLIGHT, asleep * sin(pi * t))
        for t in ages
    ]


class Pose(NamedTuple):
    """How the fox holds herself. Angles are in degrees, and positive ones raise that part."""

    crouch: float = 0
    """From 0, standing, to 1, lying down."""
    stride: float = 0
    """How many steps she has taken."""
    pace: float = 0
    """From 0, with her legs still, to 1, at a full trot."""
    stretch: float = 0
    """From 0 to 1, with her legs flung out in a leap."""
    chest: float = 0
    head: float = 0
    tail: float = 0
    awake: bool = True


def _puppet(pose: Pose) -> list[Shape]:
    """The fox, jointed like a paper puppet. She faces right, and the origin is on the ground."""
    parts = [
        *_leg(0.42, 0.5, pose, SHADE),
        *_leg(-0.42, 0.0, pose, SHADE),
        *moved(_TAIL, -0.62, 0.08, turn=-pose.tail),
        *_leg(0.52, 0.0, pose, FUR),
        *_leg(-0.54, 0.5, pose, FUR),
        *_BODY,
        *moved(
            [*_HEAD, *(_OPEN_EYE if pose.awake else _SHUT_EYE), disc(0.96, 0.05, 0.068, SOCKS)],
            0.72,
            0.42 - 0.3 * pose.crouch,
            turn=pose.head,
        ),
    ]
    bob = 0.07 * pose.pace * abs(sin(2 * pi * pose.stride))
    return moved(parts, 0, HIP_HEIGHT - 0.6 * pose.crouch + bob, turn=pose.chest)


def _leg(x: float, lag: float, pose: Pose, colour: str) -> list[Shape]:
    cycle, outward = 2 * pi * (pose.stride + lag), 1 if x > 0 else -1
    lift = 0.2 * pose.pace * max(cos(cycle), 0) + 0.6 * pose.crouch + 0.2 * pose.stretch
    reach = 0.36 * pose.pace * sin(cycle) + 0.5 * pose.crouch + 0.5 * outward * pose.stretch
    foot = (x + reach, 0.06 - HIP_HEIGHT + lift)
    knee = (x + 0.45 * reach + 0.3 * outward * lift - 0.05, -0.5 + 0.4 * lift)
    return [
        line([knee, foot, (foot[0] + 0.08, foot[1])], 0.125, SOCKS),
        polygon(
            [(x - 0.2, 0), (x + 0.18, 0), (knee[0] + 0.07, knee[1]), (knee[0] - 0.07, knee[1])],
            colour,
        ),
        disc(*knee, 0.072, colour),
    ]


# fmt: off
_BODY = [
    blob([(-0.85, 0.3), (0, 0.3), (0.4, 0.38), (0.7, 0.7), (1.0, 0.2), (0.72, -0.36),
          (-0.1, -0.28), (-0.8, -0.36)], FUR),
    blob([(0.55, 0.3), (1.0, 0.35), (0.9, -0.08), (0.58, -0.3), (0.58, -0.3), (0.62, 0)], CREAM),
]
_TAIL = [
    blob([(0.1, 0), (0.1, 0), (-0.3, 0.22), (-0.85, 0.5), (-1.35, 0.3), (-1.75, 0.22),
          (-1.75, 0.22), (-1.35, -0.25), (-0.7, -0.38), (-0.2, -0.16)], FUR),
    blob([(-1.16, 0.38), (-1.16, 0.38), (-1.4, 0.3), (-1.77, 0.23), (-1.77, 0.23), (-1.45, -0.14),
          (-1.12, -0.28), (-1.12, -0.28), (-1.22, -0.1), (-1.22, -0.1), (-1.06, 0), (-1.06, 0),
          (-1.24, 0.12), (-1.24, 0.12), (-1.08, 0.22), (-1.08, 0.22)], CREAM),
]
_HEAD = [
    blob([(0.08, 0.3), (0.14, 0.62), (0.33, 0.9), (0.33, 0.9), (0.48, 0.55), (0.42, 0.25)], SHADE),
    blob([(-0.32, 0.42), (0.35, 0.52), (0.58, 0.14), (0.98, 0.04), (0.98, 0.04), (0.6, -0.2),
          (0.05, -0.3), (-0.36, -0.1)], FUR),
    blob([(-0.3, -0.02), (-0.3, -0.02), (0.15, 0.08), (0.5, -0.02), (0.98, 0.03), (0.98, 0.03),
          (0.62, -0.22), (0.05, -0.35)], CREAM),
    blob([(-0.27, 0.2), (-0.3, 0.6), (-0.15, 0.96), (-0.15, 0.96), (0.14, 0.64), (0.2, 0.3)], FUR),
    blob([(-0.17, 0.36), (-0.2, 0.56), (-0.13, 0.8), (-0.13, 0.8), (0.04, 0.56), (0.05, 0.4)],
         SOCKS),
]
# fmt: on
_OPEN_EYE = [disc(0.32, 0.18, 0.068, SOCKS), disc(0.34, 0.205, 0.022, "white")]
_SHUT_EYE = [line([(0.21, 0.19), (0.27, 0.14), (0.35, 0.135), (0.41, 0.17)], 0.035, SOCKS)]
