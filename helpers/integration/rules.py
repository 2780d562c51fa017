"""The area under a curve, from random points and from a grid, in plain Python.

An area below the x axis counts as negative. integration.integrate() follows the same rules with
NumPy, many points at a time.
"""

import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Rectangle(NamedTuple):
    """The target for the darts. It must hold the whole curve."""

    left: float
    right: float
    floor: float
    ceiling: float


def count_below(f: Callable[[float], float], box: Rectangle, n: int) -> int:
    """Throw n darts at the rectangle, and count those that land below the curve.

    >>> count_below(lambda x: 4, Rectangle(0, 2, 0, 4), 100)   # level with the ceiling
    100
    """
    below = 0
    for _ in range(n):
        x = random.uniform(box.left, box.right)
        y = random.uniform(box.floor, box.ceiling)
        if y < f(x):
            below += 1
    return below


def hit_or_miss(f: Callable[[float], float], box: Rectangle, n: int) -> float:
    """Estimate the area from the share of n darts that land below the curve.

    >>> random.seed(1)
    >>> round(hit_or_miss(math.sin, Rectangle(0, math.pi, -1, 1), 20_000), 1)
    2.0
    """
    width, height = box.right - box.left, box.ceiling - box.floor
    share = count_below(f, box, n) / n
    # The darts measure up from the floor, but an area is measured from the x axis.
    return share * width * height + box.floor * width


def dart_error(share: float, box_area: float, n: int) -> float:
    """The typical error of hit-or-miss, if this share of the rectangle is below the curve.

    >>> dart_error(0.5, 8, 100), dart_error(0.5, 8, 10_000)   # 100 times the darts for one digit
    (0.4, 0.04)
    """
    return box_area * math.sqrt(share * (1 - share) / n)


def mean_value(f: Callable[[float], float], a: float, b: float, n: int) -> float:
    """Estimate the area from a to b as the width times the mean of n random heights.

    >>> random.seed(1)
    >>> round(mean_value(math.sin, 0, math.pi, 10_000), 1)
    2.0
    """
    heights = [f(random.uniform(a, b)) for _ in range(n)]
    return (b - a) * sum(heights) / n


def stratified(f: Callable[[float], float], a: float, b: float, n: int) -> float:
    """Cut the width into n equal strips, and measure one random height in each.

    >>> random.seed(1)
    >>> round(stratified(math.sin, 0, math.pi, 1000), 3)
    2.0
    """
    width = (b - a) / n
    heights = [f(a + (strip + random.random()) * width) for strip in range(n)]
    return width * sum(heights)


def trapezoid(heights: Sequence[float], width: float) -> float:
    """Join evenly spaced heights with straight lines, and find the area under those.

    >>> trapezoid([0, 1, 4], width=2)   # x² at 0, 1 and 2
    3.0
    """
    strips = len(heights) - 1
    return (math.fsum(heights) - (heights[0] + heights[-1]) / 2) * width / strips


def simpson(heights: Sequence[float], width: float) -> float:
    """Join an odd number of heights with parabolas, which comes to a mix of two trapezoid rules.

    >>> simpson([0, 1, 4], width=2) == 8 / 3
    True
    """
    fine, coarse = trapezoid(heights, width), trapezoid(heights[::2], width)
    return (4 * fine - coarse) / 3
