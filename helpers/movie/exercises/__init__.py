"""The movie lesson's exercises."""

from collections.abc import Iterator
from math import comb, pi, sin

import numpy as np
from matplotlib.axes import Axes

from helpers import movie
from helpers.checking.calling import Mistake
from helpers.checking.exercise import Exercise, Exercises, Function, by_cases
from helpers.movie.exercises.inspection import RECTANGLES, SAMPLED_FRAMES, review, shoot

__all__ = ["check", "hint", "solution"]


def to_unit(
    x: float, y: float, left: float, bottom: float, right: float, top: float
) -> tuple[float, float]:
    return (x - left) / (right - left), (y - bottom) / (top - bottom)


def there_and_back(n: int, period: int) -> float:
    t = n % period / period
    return 2 * t if t <= 0.5 else 2 - 2 * t


def chance_of_bin(k: int, rows: int, p: float) -> float:
    return comb(rows, k) * p**k * (1 - p) ** (rows - k)


def draw_split(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
    middle = (bottom + top) / 2
    movie.draw_frame(window, n, left, middle, right, top)
    movie.draw_frame(window, movie.FRAMES - 1 - n, left, bottom, right, middle)


def draw_mine(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
    from math import cos

    angle = 2 * pi * n / movie.FRAMES
    hand = (0.5 + 0.3 * sin(angle), 0.55 + 0.3 * cos(angle))
    wall = movie.box(0, 0, 1, 1, "midnightblue")
    face = movie.disc(0.5, 0.55, 0.35, "ivory")
    pointer = movie.line([(0.5, 0.55), hand], 0.03, "crimson")
    label = movie.words(0.5, 0.06, "Tick, tock", 0.07, "gold")
    movie.paint(window, [wall, face, pointer, label], left, bottom, right, top)


def _points() -> Iterator[tuple[float, ...]]:
    for place in [(0, 0, 4, 2), (2, 1, 10, 5), (-10, -5, -2, -1), (0.5, -3, 0.75, 7)]:
        for point in [(1, 1), (4, 4), place[:2], place[2:], (-3.5, 2.25)]:
            yield *point, *place


def _moments() -> Iterator[tuple[int, int]]:
    for period in (8, 10, 5, 144):
        for n in (*range(2 * period + 2), 1000, -1):
            yield n, period


def _bins() -> Iterator[tuple[int, int, float]]:
    for rows in (1, 2, 4, 10):
        for p in (0.5, 0.75, 0.1, 1.0):
            for k in range(rows + 1):
                yield k, rows, p


def _judge_split(function: Function) -> str:
    for place in (RECTANGLES["offset"], RECTANGLES["negative"]):
        for n in SAMPLED_FRAMES[1::3]:
            shot, wanted = shoot(function, n, place), shoot(draw_split, n, place)
            wrong = np.abs(shot.image.astype(int) - wanted.image).max(axis=2) > 8
            if shot.strays.any() or shot.beyond:
                raise Mistake(f"{shot.call} draws outside its rectangle. Where is the middle?")
            if wrong.any():
                raise Mistake(
                    f"{shot.call} should show frame {n} in its top half and frame "
                    f"{movie.FRAMES - 1 - n} in its bottom half."
                )
    return "The top half plays forwards and the bottom half backwards, in every rectangle tried."


EXERCISES = Exercises(
    by_cases(
        to_unit,
        "How far is x past the left edge? What share of the width is that?",
        _points,
    ),
    by_cases(
        there_and_back,
        "n % period / period runs from 0 to 1, again and again. Treat its two halves separately.",
        _moments,
    ),
    by_cases(
        chance_of_bin,
        "Count the paths with k bounces to the right. What is the probability of just one of them?",
        _bins,
    ),
    Exercise(
        draw_split,
        "Call movie.draw_frame twice. The halves meet at the average of bottom and top, and the "
        "last frame is movie.FRAMES - 1.",
        _judge_split,
    ),
    Exercise(
        draw_mine,
        "Make a list of shapes in the unit square, starting with a box that fills it, and hand it "
        "to movie.paint. A disc's centre must stay one radius from every edge.",
        review,
    ),
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
