"""The integration lesson's exercises. The two that throw darts are judged in estimates.py."""

import math
import random
from collections.abc import Callable
from functools import partial
from statistics import fmean, pstdev, stdev
from typing import Any, TypeAlias

import numpy as np

from helpers.integration.exercises.estimates import judge_mirrored, judge_overlap
from helpers.kit.checking.calls import Function, is_number
from helpers.kit.checking.cases import same
from helpers.kit.checking.exercise import Exercise, by_cases

Curve: TypeAlias = Callable[[Any], Any]
"""The checks hand these to a student's function. Each takes a number or an array."""


def parabola(x: Any) -> Any:
    return x * x


def quarter_circle(x: Any) -> Any:
    return np.sqrt(4 - x * x)


def wave(x: Any) -> Any:
    return np.sin(x)


def darts_needed(n: int, error: float, wanted: float) -> float:
    return n * (error / wanted) ** 2


_DARTS_SLIPS: dict[str, Function] = {
    "It takes twice the darts to give half the error. The error falls more slowly than that.": (
        lambda n, e, w: n * e / w
    ),
    "It takes a square root. The error goes with the root of n, so undo one instead.": (
        lambda n, e, w: n * math.sqrt(e / w)
    ),
    "It asks for fewer darts to get a smaller error. Is a fraction upside down?": (
        lambda n, e, w: n * (w / e) ** 2
    ),
    "It gives how many times more darts are needed, not how many.": lambda n, e, w: (e / w) ** 2,
    "It squares only part of the fraction. Are brackets missing?": lambda n, e, w: n * e / w**2,
    "It doubles where it should square. A power is written **.": lambda n, e, w: n * e / w * 2,
    "It squares n as well.": lambda n, e, w: (n * e / w) ** 2,
    "It takes 100 times the darts, whatever error is wanted.": lambda n, e, w: 100 * n,
}


def midpoint(f: Curve, a: float, b: float, n: int) -> float:
    width = (b - a) / n
    return width * sum(f(a + (i + 0.5) * width) for i in range(n))


def _rule(f: Curve, a: float, b: float, n: int, at: float = 0.5, strips: Function = range) -> float:
    """The midpoint rule gone wrong: these of the n strips, each measured this far across."""
    return float((b - a) / n * sum(f(a + (i + at) * (b - a) / n) for i in strips(n)))


_WRONG_STRIPS: dict[str, Function] = {
    "It leaves out the first strip.": lambda n: range(1, n),
    "It leaves out the last strip.": lambda n: range(n - 1),
    "It measures one strip too many, beyond b.": lambda n: range(n + 1),
    "It stops after the first strip. Is the return inside the loop?": lambda n: [0],
    "It keeps only the last strip. Add to the total, rather than setting it.": lambda n: [n - 1],
    "It measures every strip in one place, the middle of a and b.": lambda n: [(n - 1) / 2] * n,
}
_MIDPOINT_SLIPS: dict[str, Function] = {
    "It always measures the parabola, whatever f is.": lambda _, *rest: midpoint(parabola, *rest),
    "It measures each strip at its left edge, not in its middle.": partial(_rule, at=0),
    "It measures each strip at its right edge, not in its middle.": partial(_rule, at=1),
    "It averages the heights at a strip's edges, which is the trapezoid rule.": (
        lambda f, a, b, n: fmean(_rule(f, a, b, n, edge) for edge in (0, 1))
    ),
    "It moves 0.5 along, not half a strip.": lambda f, a, b, n: _rule(f, a, b, n, n / (b - a) / 2),
    "Its strips start at 0, not at a.": lambda f, a, b, n: midpoint(f, 0, b - a, n),
    "It measures from 0 to b, and ignores a.": lambda f, a, b, n: midpoint(f, 0, b, n),
    "It adds up the heights, but a strip's area needs its width too.": (
        lambda f, a, b, n: midpoint(f, a, b, n) * n / (b - a)
    ),
    "It gives the mean height, not the area.": lambda f, a, b, n: midpoint(f, a, b, n) / (b - a),
    **{why: partial(_rule, strips=strips) for why, strips in _WRONG_STRIPS.items()},
}
_SPANS = [(0, 2), (1, 4), (-1, 0.5)]


def overlap(distance: float, n: int) -> float:
    # The overlap lies inside the first circle, so a square round that circle holds it.
    hits = 0
    for _ in range(n):
        x, y = random.uniform(-1, 1), random.uniform(-1, 1)
        if x**2 + y**2 < 1 and (x - distance) ** 2 + y**2 < 1:
            hits += 1
    return hits / n * 4


def standard_error(heights: list[float], width: float) -> float:
    n = len(heights)
    mean = sum(heights) / n
    variance = sum((height - mean) ** 2 for height in heights) / (n - 1)
    return width * math.sqrt(variance / n)


_HEIGHTS = [
    ([1, 3], 1),
    ([1, 3], 2),
    ([2, 4, 4, 4, 5, 5, 7, 9], 0.5),
    ([-1.5, 0.25, 3], 10),
    ([1e9 + 1, 1e9 + 2, 1e9 + 3], 1),
]


def _with_spread(spread: Function) -> Function:
    return lambda heights, width: width * spread(heights) / math.sqrt(len(heights))


_WRONG_SPREADS: dict[str, Function] = {
    "It divides the squared distances by n, not by n − 1.": pstdev,
    "It does not divide by the square root of n.": lambda hs: stdev(hs) * math.sqrt(len(hs)),
    "It divides by n, not by the square root of n.": lambda hs: stdev(hs) / math.sqrt(len(hs)),
    "It uses s², where the formula has s.": lambda hs: stdev(hs) ** 2,
    "It divides by n and then subtracts 1. Are some brackets missing?": (
        lambda hs: math.sqrt(pstdev(hs) ** 2 - 1)
    ),
    "It adds up the distances from the mean without squaring them.": (
        lambda hs: math.sqrt(sum(abs(height - fmean(hs)) for height in hs) / (len(hs) - 1))
    ),
    "It is right except for huge heights. Squaring those loses the digits that differ.": (
        lambda hs: math.nan if hs[0] > 1e6 else stdev(hs)
    ),
}
_ERROR_SLIPS = {why: _with_spread(spread) for why, spread in _WRONG_SPREADS.items()}
_ERROR_SLIPS["It leaves out the width."] = lambda heights, _: standard_error(heights, 1)


def mirrored(f: Curve, a: float, b: float, pairs: int) -> float:
    total = 0.0
    for _ in range(pairs):
        x = random.uniform(a, b)
        total += (f(x) + f(a + b - x)) / 2
    return (b - a) * total / pairs


def _close(actual: Any, expected: float) -> bool:
    """Where a wrong version gives nan, anything will do: it stands for rounding error."""
    close = is_number(actual) and math.isclose(actual, expected, rel_tol=1e-6, abs_tol=1e-12)
    return close or math.isnan(expected)


LESSON = [
    by_cases(
        darts_needed,
        "To divide the error by k takes k ** 2 times the darts. What is k here?",
        lambda: [(1000, 0.05, 0.005), (100, 0.2, 0.1), (400, 0.1, 0.2), (10**6, 0.0016, 0.0001)],
        _DARTS_SLIPS,
        accepts=partial(same, tolerance=1.001),
    ),
    by_cases(
        midpoint,
        "Each strip is (b - a) / n wide. The middle of strip i is i + 0.5 widths from a.",
        lambda: [
            (f, *span, n) for f in (parabola, wave) for span in _SPANS for n in (2, 1, 3, 10, 49)
        ],
        _MIDPOINT_SLIPS,
        accepts=_close,
    ),
    Exercise(
        overlap,
        "Throw darts at a square round the first circle. A dart is inside a circle centred on "
        "(c, 0) if (x - c) ** 2 + y ** 2 < 1.",
        judge_overlap,
        seconds=20,
    ),
    by_cases(
        standard_error,
        "Subtract the mean from each height before you square it. Squaring 1,000,000,001 first "
        "loses its last digits, because a float keeps only about sixteen.",
        lambda: _HEIGHTS,
        _ERROR_SLIPS,
        accepts=_close,
    ),
    Exercise(
        mirrored,
        "If x is a little above a, its mirror image is as far below b. That is a + b - x.",
        judge_mirrored,
    ),
]
