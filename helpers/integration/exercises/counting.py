"""The assignment's first two milestones: is a dart below the curve, and how many are?"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.integration.exercises.curves import Curve, by_name, lattice, parabola, wave
from helpers.kit.checking.calls import Mistake, attempt_number, brief, call_text
from helpers.kit.checking.causes import cause_of
from helpers.kit.checking.exercise import Exercise, Function, by_cases
from helpers.kit.checking.wire import Wire, truth

Box = tuple[float, float, float, float]
POINTS = 10_000
THROWS: list[tuple[Curve, Box]] = [
    (parabola, (0, 2, 0, 4)),
    (parabola, (1, 3, 0, 9)),
    (parabola, (-1, 2, -2, 5)),
    (wave, (0, 5, -1, 1)),
]


def is_below(f: Curve, x: float, y: float) -> bool:
    return bool(y < f(x))


IS_BELOW = by_cases(
    is_below,
    "The curve's height at x is f(x). Compare y with that.",
    lambda: [
        *((parabola, x, y) for x, y in [(2, 1), (1, 2), (2, 3), (-2, 3), (0.5, 0.4), (1, -3)]),
        *((wave, x, y) for x, y in [(2, 1.5), (1, 0.5), (4, -0.9), (4, -0.5), (4, 0.5)]),
        *((parabola, x, y) for x, y in [(2, 4), (0.5, 0.25), (0, 0)]),
    ],
    misconceptions={
        "It counts a dart that is exactly on the curve as below it.": lambda f, x, y: y <= f(x),
        "It says whether the dart is above the curve.": lambda f, x, y: y > f(x),
        "It always uses the parabola, whatever f is.": lambda f, x, y: y < x * x,
        "It swaps x and y.": lambda f, x, y: x < f(y),
        "It wants the dart above the x axis too. Any dart under the curve is below it.": (
            lambda f, x, y: 0 < y < f(x)
        ),
    },
    wire=Wire("true or false", truth, by_name),
)


def _share(f: Curve, left: float, right: float, floor: float, ceiling: float) -> float:
    xs, ys = lattice(left, right, floor, ceiling)
    return float(np.mean(ys < f(xs)))


def _on_whole_numbers(f: Curve, left: int, right: int, floor: int, ceiling: int) -> float:
    return float(np.mean(np.c_[floor : ceiling + 1] < f(np.r_[left : right + 1])))


WRONG_SHARES: dict[str, Callable[[Curve, Any, Any, Any, Any], float]] = {
    "It counts the darts above the curve.": lambda *given: 1 - _share(*given),
    "It always uses the parabola, whatever f is.": lambda f, *box: _share(parabola, *box),
    "It swaps x and y when it compares.": lambda f, a, b, c, d: _share(f, c, d, a, b),
    "Its darts land only on whole numbers.": _on_whole_numbers,
    "Its darts land between 0 and 1, whatever the rectangle is.": (
        lambda f, *box: _share(f, 0, 1, 0, 1)
    ),
    "Its darts start at x = 0, not at left.": lambda f, a, b, c, d: _share(f, 0, b, c, d),
    "Its darts start at y = 0, not at the floor.": lambda f, a, b, c, d: _share(f, a, b, 0, d),
    "Its darts start at 0, not at left and at the floor.": (
        lambda f, a, b, c, d: _share(f, 0, b, 0, d)
    ),
    "Its rectangle is the right size, but has its corner at (0, 0).": (
        lambda f, a, b, c, d: _share(f, 0, b - a, 0, d - c)
    ),
    "It takes right for the width, and the ceiling for the height.": (
        lambda f, a, b, c, d: _share(f, a, a + b, c, c + d)
    ),
    "It takes y from left to right, as it does x.": lambda f, a, b, c, d: _share(f, a, b, a, b),
}


def _near(count: Any, expected: float) -> bool:
    """Within five and a half standard errors, and the lattice's own small error."""
    return bool(abs(count - expected) <= 5.5 * math.sqrt(expected * (1 - expected / POINTS)) + 10)


def _judge_counts(function: Function) -> str:
    counts = [attempt_number(function, f, *box, POINTS) for f, box in THROWS]
    right = [POINTS * _share(f, *box) for f, box in THROWS]
    for (f, box), count, expected in zip(THROWS, counts, right, strict=True):
        if not _near(count, expected):
            raise Mistake(
                f"{call_text(function, f, *box, POINTS)} should be near {round(expected, -2):,.0f} "
                f"but was {count:,.6g}.",
                _cause(counts, right),
            )
    sizes = [1, 7, 50]
    all_below = [attempt_number(function, parabola, 2, 3, 0, 1, size) for size in sizes]
    if all_below != sizes:
        misconceptions = {"It throws the same number of darts whatever points is.": [POINTS] * 3}
        raise Mistake(
            "With x from 2 to 3 and y from 0 to 1, every dart is below the parabola. Of 1, 7 and "
            f"50 darts it counted {brief([int(count) for count in all_below])}.",
            cause_of(all_below, sizes, misconceptions=misconceptions),
        )
    if len({attempt_number(function, parabola, 0, 2, 0, 4, 1000) for _ in range(6)}) == 1:
        cause = "Its darts are the same every time. Throw them at random, and seed only in main."
        raise Mistake("Six calls with 1,000 darts all gave the same count.", cause)
    return "Your counts agree with the exact areas, in rectangles that start anywhere."


def _cause(counts: list[float], right: list[float]) -> str | None:
    if set(counts) == {0, POINTS}:
        return "Either every dart is below or none is. Is the dart thrown outside the loop?"
    if set(counts) <= {0, 1}:
        return "It never counts past 1. Look at the return, and at how the count goes up."
    areas = [(b - a) * (d - c) for _, (a, b, c, d) in THROWS]
    if all(map(_near, POINTS * np.array(counts), right)):
        return "It gives the share of the darts that are below, not their number."
    if all(map(_near, POINTS * np.divide(counts, areas), right)):
        return "It gives an area, not the number of darts that are below."
    for sentence, share in WRONG_SHARES.items():
        if all(map(_near, counts, (POINTS * share(f, *box) for f, box in THROWS))):
            return sentence
    scale = sum(counts) / sum(right)
    in_step = np.allclose(counts, np.multiply(right, scale), rtol=0.3)
    if in_step and scale > 0 and not 0.6 < scale < 1.6:
        return "It does not throw as many darts as points says."
    return None


COUNT_BELOW = Exercise(
    "count_below",
    "For each dart, take x from random.uniform(left, right), and y in the same way.",
    _judge_counts,
    wire=Wire("a whole number", int, by_name),
)
