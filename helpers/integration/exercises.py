"""The integration lesson's exercises."""

import math
import numbers
import random
from collections.abc import Callable, Iterator
from statistics import fmean
from typing import Any

from helpers.checking.calling import Mistake, attempt_number, call_text
from helpers.checking.exercise import Exercise, Exercises, Function, by_cases

__all__ = ["check", "hint", "solution"]

Curve = Callable[[float], float]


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


def overlap(distance: float, n: int) -> float:
    # The overlap lies inside the first circle, so a square round that circle holds it.
    hits = 0
    for _ in range(n):
        x, y = random.uniform(-1, 1), random.uniform(-1, 1)
        if x**2 + y**2 < 1 and (x - distance) ** 2 + y**2 < 1:
            hits += 1
    return hits / n * 4


def mirrored(f: Curve, a: float, b: float, pairs: int) -> float:
    total = 0.0
    for _ in range(pairs):
        x = random.uniform(a, b)
        total += (f(x) + f(a + b - x)) / 2
    return (b - a) * total / pairs


def square(x: float) -> float:
    return x * x


def _close(actual: Any, expected: float) -> bool:
    return isinstance(actual, numbers.Real) and math.isclose(actual, expected, rel_tol=1e-6)


def _within_a_dart(actual: Any, expected: float) -> bool:
    return isinstance(actual, numbers.Real) and abs(float(actual) - expected) <= 1.001


def _strips() -> Iterator[tuple[Curve, float, float, int]]:
    for a, b in [(0, 2), (1, 4), (-1, 0.5)]:
        for n in (2, 1, 3, 10, 49):
            yield square, a, b, n


def _heights() -> Iterator[tuple[list[float], float]]:
    yield [1, 3], 1
    yield [1, 3], 2
    yield [2, 4, 4, 4, 5, 5, 7, 9], 0.5
    yield [-1.5, 0.25, 3], 10
    yield [1e9 + 1, 1e9 + 2, 1e9 + 3], 1


def _judge_overlap(function: Function) -> str:
    n = 50_000
    for distance in (1, 0, 0.4, 1.6, 2.5):
        half = min(distance / 2, 1)
        exact = 2 * (math.acos(half) - half * math.sqrt(1 - half**2))
        estimate = attempt_number(function, distance, n)
        # Five standard errors, for darts in a generous rectangle of area 25.
        if abs(estimate - exact) > 5 * math.sqrt(exact * (25 - exact) / n):
            raise Mistake(
                f"{call_text(function, distance, n)} should be near {exact:.2f} but was "
                f"{estimate:.2f}. Does your rectangle hold the whole overlap? "
                "Did you multiply by its area?"
            )
    if len({attempt_number(function, 1, few) for few in (7, 11, 13, 101)}) == 1:
        raise Mistake("The answer is the same whatever n is. Throw n random darts and count.")
    return "Your estimates agree with the exact areas at five distances."


def _judge_mirrored(function: Function) -> str:
    a, b, pairs = 1, 4, 2000
    asked: list[float] = []

    def f(x: Any) -> Any:
        asked.extend(x if hasattr(x, "__len__") else [x])
        return x * x

    estimate, xs = attempt_number(function, f, a, b, pairs), sorted(asked)
    call = call_text(function, f, a, b, pairs)
    if len(xs) != 2 * pairs:
        raise Mistake(f"{call} should measure f at {2 * pairs:,} points, but used {len(xs):,}.")
    if not all(math.isclose(x + twin, a + b) for x, twin in zip(xs, xs[::-1], strict=True)):
        raise Mistake(
            f"In {call}, the mirror image of x = 1.5 should be 3.5: as far from b as x is from a."
        )
    lags = [x - (a + (b - a) * (i + 0.5) / len(xs)) for i, x in enumerate(xs)]
    if not 0.002 < max(map(abs, lags)) < 0.12:
        raise Mistake(f"{call} should choose each x at random, anywhere from a to b.")
    if not math.isclose(estimate, expected := (b - a) * fmean(map(square, xs))):
        raise Mistake(
            f"With the points that it chose, {call} should give {expected:.3f} but gave "
            f"{estimate:.3f}. The area is the width times the mean of all the heights."
        )
    return "Your points come in mirrored pairs. Try a straight line: one pair gives its exact area."


EXERCISES = Exercises(
    by_cases(
        darts_needed,
        "To divide the error by k takes k ** 2 times the darts. What is k here?",
        lambda: [(1000, 0.05, 0.005), (100, 0.2, 0.1), (400, 0.1, 0.2), (10**6, 0.0016, 0.0001)],
        _within_a_dart,
    ),
    by_cases(
        midpoint,
        "Each strip is (b - a) / n wide. The middle of strip i is i + 0.5 widths from a.",
        _strips,
        _close,
    ),
    Exercise(
        overlap,
        "Throw darts at a square round the first circle. A dart is inside a circle centred on "
        "(c, 0) if (x - c) ** 2 + y ** 2 < 1.",
        _judge_overlap,
    ),
    by_cases(
        standard_error,
        "Subtract the mean from each height before you square it. Squaring 1,000,000,001 first "
        "loses its last digits, because a float keeps only about sixteen.",
        _heights,
        _close,
    ),
    Exercise(
        mirrored,
        "If x is a little above a, its mirror image is as far below b. That is a + b - x.",
        _judge_mirrored,
    ),
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
