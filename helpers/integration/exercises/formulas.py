"""The exercises that have one right answer, each with the usual ways of getting it wrong."""

import math
from collections.abc import Iterator
from statistics import fmean, pstdev, stdev, variance
from typing import Any

from helpers.integration.exercises.curves import Curve, parabola, wave
from helpers.kit.checking.calls import is_number
from helpers.kit.checking.exercise import by_cases


def darts_needed(n: int, error: float, wanted: float) -> float:
    return n * (error / wanted) ** 2


def midpoint(f: Curve, a: float, b: float, n: int) -> float:
    width = (b - a) / n
    return width * sum(f(a + (i + 0.5) * width) for i in range(n))


def standard_error(heights: list[float], width: float) -> float:
    n = len(heights)
    mean = sum(heights) / n
    variance = sum((height - mean) ** 2 for height in heights) / (n - 1)
    return width * math.sqrt(variance / n)


def _close(actual: Any, expected: float) -> bool:
    return is_number(actual) and math.isclose(actual, expected, rel_tol=1e-6, abs_tol=1e-12)


def _within_a_dart(actual: Any, expected: float) -> bool:
    return is_number(actual) and abs(float(actual) - expected) <= 1.001


def _strips() -> Iterator[tuple[Curve, float, float, int]]:
    for f in (parabola, wave):
        for a, b in [(0, 2), (1, 4), (-1, 0.5)]:
            for n in (2, 1, 3, 10, 49):
                yield f, a, b, n


def _measured_at(f: Curve, a: float, b: float, n: int, place: float, strips: range) -> float:
    """The midpoint rule gone wrong: these strips, each measured this far across."""
    return (b - a) / n * sum(f(a + (i + place) * (b - a) / n) for i in strips)


def _heights() -> Iterator[tuple[list[float], float]]:
    yield [1, 3], 1
    yield [1, 3], 2
    yield [2, 4, 4, 4, 5, 5, 7, 9], 0.5
    yield [-1.5, 0.25, 3], 10
    yield [1e9 + 1, 1e9 + 2, 1e9 + 3], 1


def _without_squaring(heights: list[float], width: float) -> float:
    n, mean = len(heights), fmean(heights)
    return width * math.sqrt(sum(abs(height - mean) for height in heights) / (n - 1) / n)


def _lost_digits(actual: Any, expected: float) -> bool:
    """Like _close, but where nan is expected anything will do: it stands for rounding error."""
    return math.isnan(expected) or _close(actual, expected)


DARTS_NEEDED = by_cases(
    darts_needed,
    "To divide the error by k takes k ** 2 times the darts. What is k here?",
    lambda: [(1000, 0.05, 0.005), (100, 0.2, 0.1), (400, 0.1, 0.2), (10**6, 0.0016, 0.0001)],
    _within_a_dart,
    misconceptions={
        "It takes twice the darts to give half the error. The error falls more slowly than that.": (
            lambda n, error, wanted: n * error / wanted
        ),
        "It takes a square root. The error goes with the root of n, so undo one instead.": (
            lambda n, error, wanted: n * math.sqrt(error / wanted)
        ),
        "It asks for fewer darts to get a smaller error. Is a fraction upside down?": (
            lambda n, error, wanted: n * (wanted / error) ** 2
        ),
        "It gives how many times more darts are needed, not how many darts.": (
            lambda n, error, wanted: (error / wanted) ** 2
        ),
        "It squares only part of the fraction. Are some brackets missing?": (
            lambda n, error, wanted: n * error / wanted**2
        ),
        "It doubles where it should square. A power is written **.": (
            lambda n, error, wanted: n * error / wanted * 2
        ),
        "It squares n as well.": lambda n, error, wanted: (n * error / wanted) ** 2,
        "It takes 100 times the darts, whatever error is wanted.": lambda n, error, wanted: 100 * n,
    },
)

MIDPOINT = by_cases(
    midpoint,
    "Each strip is (b - a) / n wide. The middle of strip i is i + 0.5 widths from a.",
    _strips,
    _close,
    misconceptions={
        "It always measures the parabola, whatever f is.": (
            lambda f, a, b, n: midpoint(parabola, a, b, n)
        ),
        "It measures each strip at its left edge, not in its middle.": (
            lambda f, a, b, n: _measured_at(f, a, b, n, 0, range(n))
        ),
        "It measures each strip at its right edge, not in its middle.": (
            lambda f, a, b, n: _measured_at(f, a, b, n, 1, range(n))
        ),
        "It averages the heights at a strip's edges, which is the trapezoid rule.": (
            lambda f, a, b, n: fmean(_measured_at(f, a, b, n, at, range(n)) for at in (0, 1))
        ),
        "It moves 0.5 along, not half of a strip's width.": (
            lambda f, a, b, n: _measured_at(f, a, b, n, 0.5 * n / (b - a), range(n))
        ),
        "It measures every strip in the same place, the middle of a and b.": (
            lambda f, a, b, n: midpoint(f, a, b, 1)
        ),
        "Its strips start at 0, not at a.": lambda f, a, b, n: midpoint(f, 0, b - a, n),
        "It measures from 0 to b, and ignores a.": lambda f, a, b, n: midpoint(f, 0, b, n),
        "It adds up the heights, but a strip's area needs its width too.": (
            lambda f, a, b, n: midpoint(f, a, b, n) * n / (b - a)
        ),
        "It gives the mean height, not the area.": (
            lambda f, a, b, n: midpoint(f, a, b, n) / (b - a)
        ),
        "It leaves out the first strip.": (
            lambda f, a, b, n: _measured_at(f, a, b, n, 0.5, range(1, n))
        ),
        "It leaves out the last strip.": (
            lambda f, a, b, n: _measured_at(f, a, b, n, 0.5, range(n - 1))
        ),
        "It measures one strip too many, beyond b.": (
            lambda f, a, b, n: _measured_at(f, a, b, n, 0.5, range(n + 1))
        ),
        "It stops after the first strip. Is the return inside the loop?": (
            lambda f, a, b, n: _measured_at(f, a, b, n, 0.5, range(1))
        ),
        "It keeps only the last strip. Add to the total, rather than setting it.": (
            lambda f, a, b, n: _measured_at(f, a, b, n, 0.5, range(n - 1, n))
        ),
    },
)

STANDARD_ERROR = by_cases(
    standard_error,
    "Subtract the mean from each height before you square it. Squaring 1,000,000,001 first "
    "loses its last digits, because a float keeps only about sixteen.",
    _heights,
    _lost_digits,
    misconceptions={
        "It divides the squared distances by n, not by n − 1.": (
            lambda heights, width: width * pstdev(heights) / math.sqrt(len(heights))
        ),
        "It leaves out the width.": lambda heights, width: standard_error(heights, 1),
        "It does not divide by the square root of n.": (
            lambda heights, width: width * stdev(heights)
        ),
        "It divides by n, not by the square root of n.": (
            lambda heights, width: width * stdev(heights) / len(heights)
        ),
        "It uses s², where the formula has s.": (
            lambda heights, width: width * variance(heights) / math.sqrt(len(heights))
        ),
        "It divides by n and then subtracts 1. Are some brackets missing?": (
            lambda heights, width: width * math.sqrt((pstdev(heights) ** 2 - 1) / len(heights))
        ),
        "It adds up the distances from the mean without squaring them.": _without_squaring,
        "It is right except for huge heights. Squaring those loses the digits that differ.": (
            lambda heights, width: math.nan if heights[0] > 1e6 else standard_error(heights, width)
        ),
    },
)
