"""The movie lesson's exercises."""

from collections.abc import Iterator
from math import comb, pi, sin

from matplotlib.axes import Axes

from helpers import movie
from helpers.kit.checking.exercise import Exercise, Exercises, Function, by_cases
from helpers.movie.exercises import slips
from helpers.movie.exercises.assignment import MILESTONES
from helpers.movie.exercises.inspection import review
from helpers.movie.exercises.likeness import alike
from helpers.movie.exercises.shots import RECTANGLES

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
        for n in (*range(2 * period + 2), 1000):
            yield n, period


def _bins() -> Iterator[tuple[int, int, float]]:
    for rows in (1, 2, 4, 10):
        for p in (0.5, 0.75, 0.1, 1.0):
            for k in range(rows + 1):
                yield k, rows, p


def _judge_split(function: Function) -> str:
    offset, negative = RECTANGLES["offset"], RECTANGLES["negative"]
    calls = [([18], offset), ([0], offset), ([53], negative), ([125], negative)]
    wanted = "should show frame n in its top half, and frame 143 - n in its bottom half."
    alike(function, draw_split, calls, slips.DRAW_SPLIT, wanted, shades=8)
    return "The top half plays forwards and the bottom half backwards, in every rectangle tried."


EXERCISES = Exercises(
    by_cases(
        to_unit,
        "How far is x past the left edge? What share of the width is that?",
        _points,
        misconceptions=slips.TO_UNIT,
    ),
    by_cases(
        there_and_back,
        "n % period / period runs from 0 to 1, again and again. Treat its two halves separately.",
        _moments,
        misconceptions=slips.THERE_AND_BACK,
    ),
    by_cases(
        chance_of_bin,
        "Count the paths with k bounces to the right. What is the probability of just one of them?",
        _bins,
        misconceptions=slips.CHANCE_OF_BIN,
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
    milestones=MILESTONES,
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
