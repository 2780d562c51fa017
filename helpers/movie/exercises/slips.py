"""The usual mistakes in the exercises. Each is a sentence, and a small wrong version that fits it.

A rectangle's left, bottom, right and top are a, b, c and d here.
"""

from collections.abc import Callable
from math import comb, perm, pi, sin

from matplotlib.axes import Axes

from helpers import movie
from helpers.kit.checking.calls import Function
from helpers.movie.rules import Edges


def _rolled(n: int, period: int) -> float:
    return 1 - abs(1 - 2 * (n % period) / period)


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


TO_UNIT: dict[str, Function] = {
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
    "It has no brackets, so Python divides before it subtracts.": (
        lambda x, y, a, b, c, d: (x - a / c - a, y - b / d - b)
    ),
    "It divides both by the width.": (
        lambda x, y, a, b, c, d: ((x - a) / (c - a), (y - b) / (c - a))
    ),
    "It undoes the shift, but not the scale.": lambda x, y, a, b, c, d: (x - a, y - b),
    "It maps to the window again. It should go the other way.": (
        lambda x, y, a, b, c, d: (a + x * (c - a), b + y * (d - b))
    ),
    "It measures v down from the top. Here v is 0 at the bottom.": (
        lambda x, y, a, b, c, d: ((x - a) / (c - a), (d - y) / (d - b))
    ),
}

THERE_AND_BACK: dict[str, Function] = {
    "The ball jumps back to 0, and never rolls back.": lambda n, p: n % p / p,
    "In the second half the ball rolls forwards again. It should roll back.": (
        lambda n, p: 2 * (n % p) / p - (n % p > p / 2)
    ),
    "The ball makes one round trip, and then rolls on below 0.": (
        lambda n, p: 1 - abs(1 - 2 * n / p)
    ),
    "The ball turns back at 0.5. It has only half the period to reach 1.": (
        lambda n, p: _rolled(n, p) / 2
    ),
    "It takes the whole period to go one way. That is the time for there and back.": (
        lambda n, p: _rolled(n, 2 * p)
    ),
    "The ball starts at 1. It should start at 0.": lambda n, p: 1 - _rolled(n, p),
    "The ball slows down at each end, as a wave does. Its speed should be steady.": (
        lambda n, p: sin(pi * n / p) ** 2
    ),
    "The ball follows a sine wave. Its speed should be steady.": (
        lambda n, p: abs(sin(pi * n / p))
    ),
    "It rounds half the period down, which is wrong when the period is odd.": (
        lambda n, p: min(n % p, p - n % p) / (p // 2)
    ),
}

CHANCE_OF_BIN: dict[str, Function] = {
    "That is the probability of one path, but many paths lead to the bin.": (
        lambda k, n, p: p**k * (1 - p) ** (n - k)
    ),
    "It ignores p. On a tilted board the paths are not equally likely.": (
        lambda k, n, p: comb(n, k) / 2**n
    ),
    "It leaves out the probability of the bounces to the left.": (
        lambda k, n, p: comb(n, k) * p**k
    ),
    "It multiplies where it should raise to a power. A power is written **.": (
        lambda k, n, p: comb(n, k) * p * k * (1 - p) * (n - k)
    ),
    "It takes p for the probability of going left.": (
        lambda k, n, p: comb(n, k) * (1 - p) ** k * p ** (n - k)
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
}

DRAW_SPLIT: dict[str, Function] = {
    "Its halves are swapped. In a window, y grows upwards.": _split(lambda n: -1 - n, lambda n: n),
    "Its bottom half is one frame out. What is the number of the last frame?": _split(
        lower=lambda n: -n
    ),
    "It draws in the unit square. movie.draw_frame takes the window's coordinates.": (
        lambda window, n, *edges: _split()(window, n, 0, 0, 1, 1)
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
