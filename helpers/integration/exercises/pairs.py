"""The exercise on mirrored pairs. Its check watches where the curve is measured."""

import math
import random
from statistics import fmean
from typing import Any

import numpy as np

from helpers.integration.exercises.curves import Curve
from helpers.kit.checking.calls import Mistake, attempt_number, call_text
from helpers.kit.checking.causes import cause_of
from helpers.kit.checking.exercise import Exercise, Function

A, B, PAIRS = 1, 4, 2000


def mirrored(f: Curve, a: float, b: float, pairs: int) -> float:
    total = 0.0
    for _ in range(pairs):
        x = random.uniform(a, b)
        total += (f(x) + f(a + b - x)) / 2
    return (b - a) * total / pairs


def _height(x: Any) -> Any:
    return x**3 + 1


def _judge(function: Function) -> str:
    asked: list[float] = []

    def f(x: Any) -> Any:
        asked.extend(np.ravel(x).tolist())
        return _height(x)

    estimate = attempt_number(function, f, A, B, PAIRS)
    call, xs = call_text(function, f, A, B, PAIRS), sorted(asked)
    _check_points(call, xs)
    expected = (B - A) * fmean(map(_height, xs))
    if not math.isclose(estimate, expected):
        misconceptions = {
            "It divides by the number of pairs, but there are twice as many heights.": 2,
            "It halves its answer twice.": 1 / 2,
            "It gives the mean height, not the area.": 1 / (B - A),
            "It multiplies by b, not by the width.": B / (B - A),
        }
        theirs = {sentence: [times * expected] for sentence, times in misconceptions.items()}
        raise Mistake(
            f"With the points that it chose, {call} should give {expected:.3f} but gave "
            f"{estimate:.3f}. The area is the width times the mean of all the heights.",
            cause_of([estimate], [expected], misconceptions=theirs),
        )
    return "Your points come in mirrored pairs. Try a straight line: one pair gives its exact area."


def _check_points(call: str, xs: list[float]) -> None:
    def pair_up_to(total: float) -> bool:
        return bool(np.allclose(np.add(xs, xs[::-1]), total))

    if len(xs) != 2 * PAIRS:
        causes = {
            0: "It never calls f.",
            2: "It measures only one pair. Is the return inside the loop?",
            PAIRS: "It measures one height for each pair, where it should measure two.",
        }
        message = f"{call} should measure f at {2 * PAIRS:,} points, but used {len(xs):,}."
        raise Mistake(message, causes.get(len(xs)))
    if not pair_up_to(A + B):
        mirrors = {
            0: "It takes −x, which is the mirror image in 0.",
            B: "Its mirror image is right only when a is 0.",
            B - A: "It subtracts x from the width, which is right only when a is 0.",
            (A + B) / 2: "It subtracts x from the middle, which does not carry it across.",
        }
        cause = next((sentence for total, sentence in mirrors.items() if pair_up_to(total)), None)
        if cause is None and xs[0] >= A and xs[-1] <= B and _lag(xs) < 0.12:
            cause = "Its points are spread well, but not in pairs. Is the second x a new one?"
        raise Mistake(
            f"In {call}, the mirror image of x = 1.5 should be 3.5: as far from b as x is from a.",
            cause,
        )
    if not 0.002 < _lag(xs) < 0.12:
        cause = None
        if len(set(xs)) <= 2:
            cause = "Every pair is the same. Is x chosen outside the loop?"
        elif all(x == int(x) for x in xs):
            cause = "It chooses only whole numbers."
        raise Mistake(f"{call} should choose each x at random, anywhere from a to b.", cause)


def _lag(xs: list[float]) -> float:
    """The furthest that any of the sorted points is from its place in an even grid."""
    return max(abs(x - (A + (B - A) * (i + 0.5) / len(xs))) for i, x in enumerate(xs))


MIRRORED = Exercise(
    mirrored,
    "If x is a little above a, its mirror image is as far below b. That is a + b - x.",
    _judge,
)
