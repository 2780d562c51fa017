"""The movie lesson's exercises. The assignment's are in milestones.py.

In a wrong version, a and b are the two ends of a side.
"""

from collections.abc import Iterator
from math import comb, perm, pi, sin

from matplotlib.axes import Axes

from helpers import movie
from helpers.kit.checking.calls import Function
from helpers.kit.checking.exercise import Exercise, Exercises, by_cases
from helpers.movie.exercises.exposures import RECTANGLES, USUAL
from helpers.movie.exercises.inspection import must_match, review
from helpers.movie.exercises.milestones import MILESTONES, both_ways, to_window

__all__ = ["check", "hint", "solution"]


def to_unit(
    x: float, y: float, left: float, bottom: float, right: float, top: float
) -> tuple[float, float]:
    return (x - left) / (right - left), (y - bottom) / (top - bottom)


def _points() -> Iterator[tuple[float, ...]]:
    for place in [(0, 0, 4, 2), (2, 1, 10, 5), (-10, -5, -2, -1), (0.5, -3, 0.75, 7)]:
        for point in [(1, 1), (4, 4), place[:2], place[2:], (-3.5, 2.25)]:
            yield *point, *place


_WRONG_UNDOINGS: dict[str, Function] = {
    "It forgets that the rectangle starts at left and bottom.": lambda x, a, b: x / (b - a),
    "It takes right for the width and top for the height.": lambda x, a, b: (x - a) / b,
    "It works only for a rectangle whose corner is (0, 0).": lambda x, a, b: x / b,
    "It undoes the scale before the shift, the wrong way round.": lambda x, a, b: x / (b - a) - a,
    "Brackets are missing: Python divides before it subtracts.": lambda x, a, b: x - a / (b - a),
    "The width and the height need brackets, as / comes before -.": lambda x, a, b: (x - a) / b - a,
    "It has no brackets, so Python divides before it subtracts.": lambda x, a, b: x - a / b - a,
    "It undoes the shift, but not the scale.": lambda x, a, b: x - a,
}
_UNIT_SLIPS: dict[str, Function] = {
    **{why: both_ways(formula) for why, formula in _WRONG_UNDOINGS.items()},
    "It divides both by the width.": lambda x, y, a, b, c, d: to_unit(x, y, a, b, c, b + c - a),
    "It maps to the window again. It should go the other way.": to_window,
    "It measures v down from the top. Here v is 0 at the bottom.": (
        lambda x, y, left, bottom, right, top: to_unit(x, y, left, top, right, bottom)
    ),
}


def there_and_back(n: int, period: int) -> float:
    t = n % period / period
    return 2 * t if t <= 0.5 else 2 - 2 * t


_ROLL_SLIPS: dict[str, Function] = {
    "The ball jumps back to 0, and never rolls back.": lambda n, p: n % p / p,
    "In the second half the ball rolls forwards again. It should roll back.": (
        lambda n, p: 2 * (n % p) / p - (n % p > p / 2)
    ),
    "The ball makes one round trip, and rolls on below 0.": lambda n, p: 1 - abs(1 - 2 * n / p),
    "The ball turns back at 0.5. It has only half the period to reach 1.": (
        lambda n, p: there_and_back(n, p) / 2
    ),
    "It takes the whole period to go one way, not both.": lambda n, p: there_and_back(n, 2 * p),
    "The ball starts at 1. It should start at 0.": lambda n, p: 1 - there_and_back(n, p),
    "The ball slows at each end. Its speed should be steady.": lambda n, p: sin(pi * n / p) ** 2,
    "The ball follows a sine wave. Its speed should be steady.": lambda n, p: abs(sin(pi * n / p)),
    "It rounds half the period down, which is wrong when the period is odd.": (
        lambda n, p: min(n % p, p - n % p) / (p // 2)
    ),
}


def chance_of_bin(k: int, rows: int, p: float) -> float:
    return comb(rows, k) * p**k * (1 - p) ** (rows - k)


def _bins() -> Iterator[tuple[int, int, float]]:
    for rows in (1, 2, 4, 10):
        for p in (0.5, 0.75, 0.1, 1.0):
            for k in range(rows + 1):
                yield k, rows, p


_BIN_SLIPS: dict[str, Function] = {
    "That is the probability of one path, but many paths lead to the bin.": (
        lambda k, n, p: chance_of_bin(k, n, p) / comb(n, k)
    ),
    "It ignores p, but a tilt makes some paths likelier.": lambda k, n, p: comb(n, k) / 2**n,
    "It leaves out the probability of the bounces to the left.": lambda k, n, p: comb(n, k) * p**k,
    "It multiplies where it should raise to a power. A power is written **.": (
        lambda k, n, p: comb(n, k) * p * k * (1 - p) * (n - k)
    ),
    "It takes p for the probability of going left.": lambda k, n, p: chance_of_bin(k, n, 1 - p),
    "It gives even a bounce to the left the probability p.": lambda k, n, p: comb(n, k) * p**n,
    "The arguments of comb are the wrong way round.": lambda k, n, p: comb(k, n) * p**k,
    "It counts each path many times, as though the right bounces could be reordered.": (
        lambda k, n, p: perm(k) * chance_of_bin(k, n, p)
    ),
}


def draw_split(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
    middle = (bottom + top) / 2
    movie.draw_frame(window, n, left, middle, right, top)
    movie.draw_frame(window, movie.FRAMES - 1 - n, left, bottom, right, middle)


def _split(
    frames: Function = lambda n: (n, -1 - n), middle: Function = lambda a, b: (a + b) / 2
) -> Function:
    """A split screen with other frames above and below, or another place to divide them."""

    def draw(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
        movie.draw_frame(window, frames(n)[0], left, middle(bottom, top), right, top)
        movie.draw_frame(window, frames(n)[1], left, bottom, right, middle(bottom, top))

    return draw


_SPLIT_SLIPS: dict[str, Function] = {
    "Its halves are swapped. In a window, y grows upwards.": _split(lambda n: (-1 - n, n)),
    "Its bottom half is one frame out. Which is the last frame?": _split(lambda n: (n, -n)),
    "It draws in the unit square. movie.draw_frame takes the window's coordinates.": (
        lambda window, n, *_: draw_split(window, n, 0, 0, 1, 1)
    ),
    "Both of its halves play forwards.": _split(lambda n: (n, n)),
    "Its bottom half always shows the last frame.": _split(lambda n: (n, -1)),
    "It splits at half of top, which is right only if bottom is 0.": _split(
        middle=lambda a, b: b / 2
    ),
    "It splits at half the height, which is a distance. Where is that measured from?": (
        _split(middle=lambda a, b: (b - a) / 2)
    ),
}


def _judge_split(function: Function) -> str:
    negative = RECTANGLES["negative"]
    calls = [([18], USUAL), ([0], USUAL), ([53], negative), ([125], negative)]
    wanted = "should show frame n in its top half, and frame 143 - n in its bottom half."
    must_match(function, draw_split, calls, _SPLIT_SLIPS, wanted, shades=8)
    return "The top half plays forwards and the bottom half backwards, in every rectangle tried."


def draw_mine(window: Axes, n: int, left: float, bottom: float, right: float, top: float) -> None:
    from math import cos

    angle = 2 * pi * n / movie.FRAMES
    hand = (0.5 + 0.3 * sin(angle), 0.55 + 0.3 * cos(angle))
    wall = movie.box(0, 0, 1, 1, "midnightblue")
    face = movie.disc(0.5, 0.55, 0.35, "ivory")
    pointer = movie.line([(0.5, 0.55), hand], 0.03, "crimson")
    label = movie.words(0.5, 0.06, "Tick, tock", 0.07, "gold")
    movie.paint(window, [wall, face, pointer, label], left, bottom, right, top)


EXERCISES = Exercises(
    by_cases(
        to_unit,
        "How far is x past the left edge? What share of the width is that?",
        _points,
        _UNIT_SLIPS,
    ),
    by_cases(
        there_and_back,
        "n % period / period runs from 0 to 1, again and again. Treat its two halves separately.",
        lambda: [(n, period) for period in (8, 10, 5, 144) for n in (*range(2 * period + 2), 1000)],
        _ROLL_SLIPS,
    ),
    by_cases(
        chance_of_bin,
        "Count the paths with k bounces to the right. What is the probability of just one of them?",
        _bins,
        _BIN_SLIPS,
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
