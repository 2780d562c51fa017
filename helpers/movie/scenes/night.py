"""The story's set: a night sky, mountains, a lake and a wooded bank."""

from functools import cache

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream
from helpers.movie.rules import FRAMES, HEIGHT, WIDTH
from helpers.movie.shapes import Shape, blob, box, disc, discs, fade, glow, line, polygon

MOONLIGHT, STARLIGHT, GROUND = "#fff6dc", "#ffd75e", "#101a33"
MOON = (6.9, 6.9)
SHORE = 3.15
_STARS, _FIREFLIES = Stream(6).uniform(70, 4).T, Stream(7).uniform(12, 3).T


def ground(x: float) -> float:
    """The height of the bank at x."""
    return float(1.55 + 0.14 * np.sin(0.42 * x + 0.2))


def backdrop(n: int) -> list[Shape]:
    """Everything behind the fox. Whatever moves is back where it began after FRAMES frames."""
    turn = 2 * np.pi * n / FRAMES
    x, y, size, phase = _STARS
    places = np.column_stack([0.2 + 15.6 * x, 4.9 + 3.9 * y])
    twinkle = (0.012 + 0.03 * size**2) * (1 + 0.35 * np.sin(6 * turn + 7 * phase))
    ripples = [
        line([(middle - reach, height), (middle + reach, height)], 0.045, MOONLIGHT, 0.6)
        for i, height in enumerate(np.linspace(SHORE - 0.14, 1.95, 7))
        for middle in [MOON[0] + 0.16 * np.sin(4 * turn + 2.3 * i)]
        for reach in [0.3 + 0.07 * i + 0.12 * np.sin(3 * turn + 4 * i)]
    ]
    return [*_sky(), discs(places, twinkle, MOONLIGHT, 0.85), *_distance(), *ripples, *_bank()]


def fireflies(n: int) -> list[Shape]:
    """Specks of light that wander over the bank."""
    turn = 2 * np.pi * n / FRAMES
    x, y, phase = _FIREFLIES
    across = 0.8 + 14.4 * x + 0.4 * np.sin(turn + 9 * phase)
    places = np.column_stack([across, 1.5 + 1.6 * y + 0.2 * np.sin(2 * turn + 20 * phase)])
    light = 0.6 + 0.4 * np.sin(5 * turn + 30 * phase)
    return [discs(places, 0.11 * light, "#eaff9c", 0.18), discs(places, 0.035 * light, "#f4ffc4")]


@cache
def _sky() -> list[Shape]:
    return fade(
        0, SHORE - 0.2, WIDTH, HEIGHT, "#ffb47e", "#c76b98", "#5c428f", "#262a66", "#0e153d"
    )


@cache
def _distance() -> list[Shape]:
    x, y = MOON
    craters = [(-0.25, 0.2, 0.17), (0.26, -0.2, 0.12), (-0.12, -0.36, 0.08), (0.28, 0.32, 0.07)]
    far = [(0, 4.3), (2.9, 5.35), (4.1, 4.4), (4.7, 4.65), (6.0, 3.85), (6.4, 3.95), (7.1, 3.55)]
    far += [(9.3, 5.15), (10.5, 4.25), (11.1, 4.5), (12.1, 3.9), (13.5, 4.95), (15, 3.9)]
    far += [(16, 4.2)]
    xs = np.linspace(0, WIDTH, 60)
    hills = SHORE + 0.32 + 0.2 * np.sin(0.8 * xs + 1.2) + 0.09 * np.sin(1.9 * xs)
    return [
        *glow(x, y, 1.8, MOONLIGHT, 0.26),
        disc(x, y, 0.72, MOONLIGHT),
        *(disc(x + dx, y + dy, radius, "#eddfc0") for dx, dy, radius in craters),
        _down_to(SHORE - 0.1, np.array(far), "#5a4488"),
        *(part for i in (1, 7, 11) for part in _peak(*np.array(far[i - 1 : i + 2]))),
        _down_to(SHORE - 0.1, np.column_stack([xs, hills]), "#33316b"),
        *fade(0, 1.2, WIDTH, SHORE, "#27306b", "#4b438c", "#a8689f"),
    ]


def _peak(left: Array, top: Array, right: Array) -> list[Shape]:
    """The snow on a mountain, and the shadow on the side away from the moon."""
    a, b = (top + (side - top) * 0.4 / (top[1] - side[1]) for side in (left, right))
    edge = [a + (b - a) * t + (0, dip) for t, dip in [(0.25, 0.06), (0.45, -0.12), (0.7, 0.07)]]
    (x, y), away = top, right if top[0] > MOON[0] else left
    run = away[0] - x
    ridge = [(x + 0.5 * run, SHORE), (x + 0.1 * run, y - 0.9), (x + 0.16 * run, y - 0.6)]
    shadow = [top, away, (max(x + 1.4 * run, 0), SHORE), *ridge]
    return [
        polygon(np.array([top, a, *edge, b]), "#e6cde6"),
        polygon(np.array(shadow), "#262a66", 0.25),
    ]


@cache
def _bank() -> list[Shape]:
    xs = np.linspace(0, WIDTH, 40)
    edge = np.column_stack([xs, [ground(x) for x in xs]])
    pines = [(1.55, 3.0, "#1a2450"), (0.85, 4.2, GROUND), (14.2, 2.4, "#1a2450")]
    pines += [(15.15, 4.0, GROUND)]
    tufts = [
        polygon([(x - 0.05, y), (x + 0.05, y), (x + lean, y + tall)], "#28506a")
        for x in (2.1, 6.1, 7.7, 9.0, 12.6, 13.4)
        for y in [ground(x) - 0.05]
        for lean, tall in [(-0.16, 0.27), (0.01, 0.38), (0.17, 0.25)]
    ]
    return [
        *tufts,
        _down_to(1.0, edge, "#28506a"),
        *(tier for x, tall, colour in pines for tier in _pine(x, tall, colour)),
        _down_to(0, edge - (0, 0.16), GROUND),
    ]


def _pine(x: float, tall: float, colour: str) -> list[Shape]:
    foot = ground(x) - 0.2
    tiers = [box(x - 0.08, foot, x + 0.08, foot + tall / 2, colour)]
    for i in range(5):
        low, reach = foot + tall * (0.12 + 0.155 * i), tall * (0.195 - 0.029 * i)
        tip, ends = (x, low + 0.33 * tall), [(x - reach, low), (x + reach, low)]
        tiers.append(blob([tip, tip, ends[0], ends[0], (x, low + 0.1), ends[1], ends[1]], colour))
    return tiers


def _down_to(floor: float, skyline: Array, colour: str) -> Shape:
    return polygon([(0, floor), *skyline, (WIDTH, floor)], colour)
