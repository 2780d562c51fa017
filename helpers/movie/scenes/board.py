"""The Galton board: balls fall through the pegs and pile up into a bell curve."""

from functools import cache, lru_cache
from math import gamma

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.movie.rules import HEIGHT, WIDTH, keyed, progress
from helpers.movie.shapes import Shape, box, discs, fade, glow, line, polygon, words
from helpers.movie.simulation import ROWS, bounces

BALLS, ABREAST = 300, 6
"""How many balls fall, and how many fit side by side in a bin."""

MIDDLE, SPACING, TOP_PEG, ROW_HEIGHT, FLOOR, WALL_TOP = 8, 1.24, 7.75, 0.39, 0.8, 3.85
BALL, PEG = 0.094, 0.07
SHINE = np.array([-0.3, 0.3])
FRAMES_PER_ROW, FALL_FRAMES = 2, 5
JOURNEY = (ROWS + 1) * FRAMES_PER_ROW + FALL_FRAMES
CURVE_FROM, CURVE_DONE = 118, 128

# One ball goes alone, so that the eye can follow it. Then the trickle grows to a flood.
RELEASES = np.append(0, 15 + 78 * np.linspace(0, 1, BALLS - 1) ** 0.6)

CHALK, STEEL, GOLD = "#f4f7fb", "#8fa6c4", "#ffd75e"
BIN_COLOURS = ["#b28dff", "#8f9bff", "#5fb4ff", "#3fd0e0", "#5fe3ae", "#c3ec6a"]
BIN_COLOURS += ["#ffd75e", "#ffa94d", "#ff7f66", "#ff6f9c", "#f07be0"]


def scene(n: int, seed: int) -> list[Shape]:
    """Frame n of the Galton board. Every path is settled by the seed before any ball falls."""
    lanes, rests, bins = _plan(seed)
    ages = n - RELEASES
    places = _places(ages, lanes, rests)
    landed, on_pegs = ages >= JOURNEY, (ages >= 0) & (ages < JOURNEY - FALL_FRAMES)
    counts = np.bincount(bins[landed], minlength=ROWS + 1)
    return [
        *_cabinet(),
        *_first_path(n, lanes[:1], rests[:1]),
        discs(places[on_pegs], 2 * BALL, GOLD, 0.16),
        discs(places[on_pegs], BALL, CHALK),
        *(
            discs(places[(ages >= 0) & ~on_pegs & (bins == k)], BALL, colour)
            for k, colour in enumerate(BIN_COLOURS)
        ),
        discs(places[landed] + BALL * SHINE, BALL / 3.5, "white", 0.6),
        *_bell(n),
        *(words(_bin_x(k), 0.25, counts[k], 0.28, BIN_COLOURS[k]) for k in range(ROWS + 1)),
        words(2.7, 7.85, "Galton board", 0.38, CHALK),
        words(2.7, 7.2, "Left or right, ten times", 0.23, STEEL),
        words(13.6, 7.55, landed.sum(), 0.7, GOLD),
        words(13.6, 6.95, "ball landed" if landed.sum() == 1 else "balls landed", 0.23, STEEL),
    ]


def _bin_x(k: float) -> float:
    return MIDDLE + (k - ROWS / 2) * SPACING


@lru_cache(maxsize=8)
def _plan(seed: int) -> tuple[Array, Array, Array]:
    """For each ball: its x at the spout and at every row, its resting place, and its bin."""
    rights = bounces(BALLS, seed=seed)
    steps = np.column_stack([np.zeros((BALLS, 2)), rights - 0.5])
    lanes = MIDDLE + SPACING * steps.cumsum(axis=1)
    bins = rights.sum(axis=1)
    earlier = np.array([np.count_nonzero(bins[:i] == k) for i, k in enumerate(bins)])
    layer, seat = np.divmod(earlier, ABREAST)
    # Each layer fills from the middle outwards.
    aside = (seat // 2 + 0.5) * (-1.0) ** seat
    rests = np.column_stack([lanes[:, -1] + 2 * BALL * aside, FLOOR + BALL * (2 * layer + 1)])
    return lanes, rests, bins


def _places(ages: Array, lanes: Array, rests: Array) -> Array:
    """Where balls are, so many frames after leaving the spout."""
    hops = np.clip(ages / FRAMES_PER_ROW, 0, ROWS + 1)
    hop = np.minimum(hops.astype(int), ROWS)
    t, balls = hops - hop, np.arange(len(ages))
    x = lanes[balls, hop] * (1 - t) + lanes[balls, hop + 1] * t
    rebound = np.where(hop > 0, 1.3, 0) * t * (1 - t)
    y = TOP_PEG + PEG + BALL + ROW_HEIGHT * (1 - hop - t * t + rebound)
    fall = np.clip((ages - JOURNEY) / FALL_FRAMES + 1, 0, 1)[:, None]
    leaving = np.column_stack([x, y])
    places: Array = leaving + (rests - leaving) * fall * (1 + fall) / 2
    return places


def _first_path(n: int, lanes: Array, rests: Array) -> list[Shape]:
    if not 0 < n < 50:
        return []
    ages = np.linspace(0, min(n, JOURNEY), 3 * min(n, JOURNEY) + 1)
    path = _places(ages, lanes.repeat(len(ages), axis=0), rests.repeat(len(ages), axis=0))
    return [line(path, 0.05, GOLD, keyed(n, {JOURNEY + 5: 0.9, 50: 0}))]


def _bell(n: int) -> list[Shape]:
    """The exact heights of the piles, joined by a curve that is drawn from left to right."""
    if not (drawn := progress(n, CURVE_FROM, CURVE_DONE)):
        return []

    def point(k: float) -> tuple[float, float]:
        paths = gamma(ROWS + 1) / gamma(k + 1) / gamma(ROWS - k + 1)  # comb(), for any real k
        return _bin_x(k), FLOOR + BALLS * paths / 2**ROWS * 2 * BALL / ABREAST

    curve = [point(k) for k in np.linspace(0, ROWS * drawn, 60)]
    return [
        line(curve, 0.11, "#0b1530", 0.6),
        line(curve, 0.055, CHALK),
        words(_bin_x(8), 2.2, "exact", 0.26, CHALK, progress(n, CURVE_DONE - 3, CURVE_DONE)),
    ]


@cache
def _cabinet() -> list[Shape]:
    pegs = np.array(
        [
            (MIDDLE + (k - row / 2) * SPACING, TOP_PEG - row * ROW_HEIGHT)
            for row in range(ROWS)
            for k in range(row + 1)
        ]
    )
    walls = [_bin_x(k - 0.5) for k in range(ROWS + 2)]
    left, right = walls[0], walls[-1]
    outline = [(left, FLOOR), (left, WALL_TOP + 0.55), (MIDDLE - 0.3, 8.45), (MIDDLE - 0.8, 8.85)]
    mirrored = [(2 * MIDDLE - x, y) for x, y in outline]
    return [
        *fade(0, 0, WIDTH, HEIGHT, "#080f24", "#12224a", "#1b2a5c"),
        polygon([*outline, *mirrored[::-1]], "#050a1a", 0.55),
        *glow(MIDDLE, 8.3, 0.65, GOLD, 0.3),
        *(
            box(x, FLOOR, x + SPACING, WALL_TOP, colour, 0.07)
            for x, colour in zip(walls, BIN_COLOURS, strict=False)
        ),
        *(line([(x, FLOOR), (x, WALL_TOP)], 0.04, "#415785") for x in walls[1:-1]),
        line(
            [*outline[:0:-1], (left, FLOOR - 0.04), (right, FLOOR - 0.04), *mirrored[1:]],
            0.08,
            STEEL,
        ),
        discs(pegs, PEG, "#6c86b3"),
        discs(pegs + PEG * SHINE, PEG / 2.5, "#c9d7ec"),
    ]
