"""A fox, jointed like a paper puppet. She faces right, and the origin is on the ground."""

from math import cos, pi, sin
from typing import NamedTuple

from helpers.movie.shapes import Fill, blob, disc, line, moved, polygon

FUR, SHADE, CREAM, SOCKS = "#f2772e", "#c9531f", "#fff3e0", "#3a1d2b"
HIP_HEIGHT = 0.9
NOSE = -1
"""Which of the fox's shapes is the tip of her nose."""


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


def fox(pose: Pose) -> list[Fill]:
    """The fox in this pose, from her far legs to her nose."""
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


def _leg(x: float, lag: float, pose: Pose, colour: str) -> list[Fill]:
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
