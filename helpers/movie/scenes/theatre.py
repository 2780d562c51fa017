"""A fancy border: a cinema with curtains, chasing lights and an audience, round a blank screen."""

from functools import cache

import numpy as np

from helpers.movie.rules import HEIGHT, WIDTH
from helpers.movie.shapes import Shape, blob, box, disc, discs, fade, line, polygon

LEFT, BOTTOM, RIGHT, TOP = 2.4, 1.35, 13.6, 7.65
"""The screen: from 0.15 to 0.85 of the sheet, both across and up."""

GOLD, VELVET, FOLD, DARK = "#e0a93b", "#b3202f", "#7d1226", "#12060d"


def scene(n: int) -> list[Shape]:
    """Frame n of the cinema. Every third bulb is lit, and the pattern moves on as n grows."""
    across, up = np.linspace(LEFT - 0.2, RIGHT + 0.2, 23), np.linspace(BOTTOM - 0.2, TOP + 0.2, 15)
    bulbs = np.array(
        [(x, up[-1]) for x in across[:-1]]
        + [(across[-1], y) for y in up[:0:-1]]
        + [(x, up[0]) for x in across[:0:-1]]
        + [(across[0], y) for y in up[:-1]]
    )
    lit = bulbs[n // 2 % 3 :: 3]
    return [
        *_hall(),
        discs(bulbs, 0.08, "#94621c"),
        discs(lit, 0.18, "#ffe9a3", 0.35),
        discs(lit, 0.095, "#fffbe6"),
        *_audience(),
    ]


@cache
def _hall() -> list[Shape]:
    heights = np.linspace(0, HEIGHT, 40)
    # The curtain is widest at the top, and gathered by a cord at height 3.
    widths = np.where(heights > 3, 0.8 + 1.1 * np.abs((heights - 3) / 6) ** 0.6, 1.4 - heights / 5)
    drapes = [
        np.array([(0, 0), *zip(widths * (1 - i / 7), heights, strict=True), (0, HEIGHT)])
        for i in range(7)
    ]
    swags = [
        [(x, 9), (x, 9), (x, 8.2), (x + 2, 8.2), (x + 2, 9), (x + 2, 9)] for x in range(0, 16, 2)
    ]
    return [
        *fade(0, 0, WIDTH, HEIGHT, "#5a2333", "#2e0f1f", "#1c0914"),
        box(LEFT - 0.42, BOTTOM - 0.42, RIGHT + 0.42, TOP + 0.42, GOLD),
        box(LEFT - 0.36, BOTTOM - 0.36, RIGHT + 0.36, TOP + 0.36, "#4a2410"),
        box(LEFT - 0.05, BOTTOM - 0.05, RIGHT + 0.05, TOP + 0.05, GOLD),
        box(LEFT, BOTTOM, RIGHT, TOP, "#f4efe4"),
        *(
            polygon(side, FOLD if i % 2 else VELVET)
            for i, drape in enumerate(drapes)
            for side in (drape, (WIDTH, 0) + drape * (-1, 1))
        ),
        *(line([(x, 3), (x + 0.72, 3)], 0.16, GOLD) for x in (0.09, WIDTH - 0.81)),
        box(0, 8.6, WIDTH, HEIGHT, FOLD),
        *(blob(swag, GOLD) for swag in swags),
        *(blob([(x, min(y + 0.08, HEIGHT)) for x, y in swag], VELVET) for swag in swags),
    ]


@cache
def _audience() -> list[Shape]:
    people = []
    for i, x in enumerate(np.linspace(2.2, 13.8, 9)):
        y = 0.72 + 0.12 * np.sin(2.4 * i)
        low, high = x - 0.6, x + 0.6
        shoulders = [(low, 0), (low, 0), (low, y - 0.2), (high, y - 0.2), (high, 0), (high, 0)]
        people += [blob(shoulders, DARK), disc(x, y, 0.31, DARK)]
    return people
