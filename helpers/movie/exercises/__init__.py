"""The movie lesson's exercises."""

from collections.abc import Callable, Iterator
from math import comb, perm, pi, sin

from matplotlib.axes import Axes

from helpers import movie
from helpers.checking.exercise import Exercise, Exercises, Function, by_cases
from helpers.movie.exercises.assignment import MILESTONES
from helpers.movie.exercises.inspection import review
from helpers.movie.exercises.likeness import alike
from helpers.movie.exercises.shots import RECTANGLES
from helpers.movie.rectangles import Edges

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


def _split(
    upper: Callable[[int], int] = lambda n: n,
    lower: Callable[[int], int] = lambda n: -1 - n,
    middle: Callable[[Edges], float] = lambda place: (place.bottom + place.top) / 2,
) -> Function:
    """A split screen, with any of its three decisions made another way."""

    def draw(window: Axes, n: int, *edges: float) -> None:
        place = Edges(*edges)
        movie.draw_frame(window, upper(n), *place._replace(bottom=middle(place)))
        movie.draw_frame(window, lower(n), *place._replace(top=middle(place)))

    return draw


_WRONG_SPLITS = {
    "Its halves are swapped. In a window, y grows upwards.": _split(lambda n: -1 - n, lambda n: n),
    "Its bottom half is one frame out. What is the number of the last frame?": _split(
        lower=lambda n: -n
    ),
    "Both of its halves play forwards.": _split(lower=lambda n: n),
    "Its bottom half always shows the last frame.": _split(lower=lambda n: -1),
    "It splits at half of top, which is the middle only when bottom is 0.": _split(
        middle=lambda place: place.top / 2
    ),
    "It splits at half the height, which is a distance. Where is that measured from?": _split(
        middle=lambda place: place.height / 2
    ),
}


def _judge_split(function: Function) -> str:
    offset, negative = RECTANGLES["offset"], RECTANGLES["negative"]
    calls = [([18], offset), ([0], offset), ([53], negative), ([125], negative)]
    wanted = "should show frame n in its top half, and frame 143 - n in its bottom half."
    alike(function, draw_split, calls, _WRONG_SPLITS, wanted, shades=8)
    return "The top half plays forwards and the bottom half backwards, in every rectangle tried."


EXERCISES = Exercises(
    by_cases(
        to_unit,
        "How far is x past the left edge? What share of the width is that?",
        _points,
        misconceptions={
            "It forgets that the rectangle starts at left and bottom, not at 0.": (
                lambda x, y, a, b, c, d: (x / (c - a), y / (d - b))
            ),
            "It takes right for the width and top for the height.": (
                lambda x, y, a, b, c, d: ((x - a) / c, (y - b) / d)
            ),
            "It works only for a rectangle whose corner is (0, 0).": (
                lambda x, y, a, b, c, d: (x / c, y / d)
            ),
            "It undoes the scale before the shift. Undo the last step first.": (
                lambda x, y, a, b, c, d: (x / (c - a) - a, y / (d - b) - b)
            ),
            "Brackets are missing: Python divides before it subtracts.": (
                lambda x, y, a, b, c, d: (x - a / (c - a), y - b / (d - b))
            ),
            "The width and the height need brackets: Python divides before it subtracts.": (
                lambda x, y, a, b, c, d: ((x - a) / c - a, (y - b) / d - b)
            ),
            "It undoes the shift, but not the scale.": lambda x, y, a, b, c, d: (x - a, y - b),
            "It maps to the window again. It should go the other way.": (
                lambda x, y, a, b, c, d: (a + x * (c - a), b + y * (d - b))
            ),
            "It measures v down from the top. Here v is 0 at the bottom.": (
                lambda x, y, a, b, c, d: ((x - a) / (c - a), (d - y) / (d - b))
            ),
        },
    ),
    by_cases(
        there_and_back,
        "n % period / period runs from 0 to 1, again and again. Treat its two halves separately.",
        _moments,
        misconceptions={
            "The ball jumps back to 0, and never rolls back.": lambda n, p: n % p / p,
            "The ball makes one round trip, and then rolls on below 0.": (
                lambda n, p: 1 - abs(1 - 2 * n / p)
            ),
            "The ball turns back at 0.5. It has only half the period to reach 1.": (
                lambda n, p: there_and_back(n, p) / 2
            ),
            "It takes the whole period to go one way. That is the time for there and back.": (
                lambda n, p: there_and_back(n, 2 * p)
            ),
            "The ball starts at 1. It should start at 0.": lambda n, p: 1 - there_and_back(n, p),
            "The ball slows down at each end, as a wave does. Its speed should be steady.": (
                lambda n, p: sin(pi * n / p) ** 2
            ),
            "The ball follows a sine wave. Its speed should be steady.": (
                lambda n, p: abs(sin(pi * n / p))
            ),
            "It rounds half the period down, which is wrong when the period is odd.": (
                lambda n, p: min(n % p, p - n % p) / (p // 2)
            ),
        },
    ),
    by_cases(
        chance_of_bin,
        "Count the paths with k bounces to the right. What is the probability of just one of them?",
        _bins,
        misconceptions={
            "That is the probability of one path, but many paths lead to the bin.": (
                lambda k, n, p: p**k * (1 - p) ** (n - k)
            ),
            "It ignores p. On a tilted board the paths are not equally likely.": (
                lambda k, n, p: comb(n, k) / 2**n
            ),
            "It leaves out the probability of the bounces to the left.": (
                lambda k, n, p: comb(n, k) * p**k
            ),
            "It takes p for the probability of going left.": (
                lambda k, n, p: chance_of_bin(k, n, 1 - p)
            ),
            "It gives every bounce the probability p, even those to the left.": (
                lambda k, n, p: comb(n, k) * p**n
            ),
            "The arguments of comb are the wrong way round.": (
                lambda k, n, p: comb(k, n) * p**k * (1 - p) ** (n - k)
            ),
            "It counts each path many times, as though the right bounces could be reordered.": (
                lambda k, n, p: perm(n, k) * p**k * (1 - p) ** (n - k)
            ),
        },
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
