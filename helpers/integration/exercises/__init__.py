"""Checks for the integration lesson's exercises. Those of the assignment are in milestones.py."""

import math
import random
from functools import partial
from statistics import fmean, pstdev, stdev, variance
from typing import Any

import numpy as np

from helpers.integration.exercises.milestones import MILESTONES, Curve, parabola, wave
from helpers.kit.checking.calls import Function, Mistake, attempt_number, is_number
from helpers.kit.checking.cases import cause_of, same
from helpers.kit.checking.exercise import Exercise, Exercises, by_cases
from helpers.kit.checking.messages import call_text

__all__ = ["check", "hint", "solution"]

DISTANCES, RUNS, DARTS = (1, 0, 0.4, 1.6, 2.5), 40, 1500
IGNORES_N = "Its answers are about as good with 1 dart as with many. Does it throw n darts?"
A, B, PAIRS = 2, 5, 2000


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


def _exact(distance: float) -> float:
    half = min(distance / 2, 1)
    return 2 * (math.acos(half) - half * math.sqrt(1 - half**2))


def _with_two_darts(distance: float) -> float:
    """What the square round the first circle gives if each circle gets a dart of its own."""
    edge = max(1 - distance, -1)
    return math.pi / 4 * (math.acos(-edge) + edge * math.sqrt(1 - edge**2))


def _estimates(function: Function, distance: float, n: int, runs: int) -> list[float]:
    return [attempt_number(function, distance, n, most_lines=10**7) for _ in range(runs)]


def _measure(function: Function, distance: float) -> tuple[float, float]:
    """The mean of many estimates, and the area of a rectangle whose darts would vary as much."""
    runs = _estimates(function, distance, DARTS, RUNS)
    if (mean := fmean(runs)) > 0 and len(set(runs)) == 1:  # It sets its own seed.
        return _estimates(function, distance, RUNS * DARTS, 1)[0], 16
    return mean, mean + DARTS * variance(runs) / mean if mean > 0 else 0


def _judge_overlap(function: Function) -> str:
    """Allow for as much chance as the student's own estimates show, and no more.

    She chooses the rectangle. A loose one then passes, and one that clips does not.
    """
    exact, apart = np.array([(_exact(d), _with_two_darts(d)) for d in DISTANCES]).T
    one_dart, singles = call_text(function, 1, 1), _estimates(function, 1, 1, 4)
    if np.allclose(singles, exact[0], rtol=0, atol=0.1):
        raise Mistake(f"{one_dart} gave {singles[0]:.2f}, which one dart cannot find.", IGNORES_N)
    singles += _estimates(function, 1, 1, 16)
    means, boxes = np.array([_measure(function, distance) for distance in DISTANCES]).T
    if len(set(singles)) > 2 and variance(singles) < 9 * means[0] * boxes[0] / DARTS:
        raise Mistake(f"{one_dart} should give 0 or one area.", IGNORES_N)

    def fits(areas: Any) -> Any:
        # Six standard errors, and six darts more in case only a handful hit.
        dart, wanted = boxes.max() / (RUNS * DARTS), np.array(areas)
        room = 6 * np.sqrt(np.abs(wanted) * np.maximum(dart - wanted / (RUNS * DARTS), dart / 4))
        return np.abs(means - wanted) <= room + 6 * dart

    if all(right := fits(exact)):
        # A dart too many or too few is lost among thousands, but not when n is 1.
        mean, dart = fmean(_estimates(function, 1, 1, DARTS)), boxes[0] / DARTS
        varies = len(set(_estimates(function, 1, DARTS, 3))) > 1
        if varies and abs(mean - exact[0]) > 6 * (math.sqrt(exact[0] * dart) + dart):
            message = f"{one_dart} should average {exact[0]:.2f}, not {mean:.2f}."
            raise Mistake(f"{message} Does it count from 0, and throw exactly n darts?")
        return "Your estimates agree with the exact areas at five distances."
    scale, counts = means.sum() / sum(exact), set(singles) <= {0, 1}
    causes = {
        "It gives the share that hit, which is not yet an area.": counts and fits(exact / 4).all(),
        "It gives the number of darts that hit, not an area.": counts and scale > DARTS / 50,
        "It measures what is in either circle, not in both.": fits(2 * math.pi - exact).all(),
        "It measures the whole of one circle. A hit must be in both.": fits(math.pi).all(),
        "It counts darts that are in only one of the circles.": (
            right[1] and means[4] > 1 and means[0] > exact[0]
        ),
        "It gives the same area whatever the distance is.": fits(exact[0]).all(),
        "It throws a new dart for each circle. The same dart must be in both.": fits(apart).all(),
        f"Every answer is about {scale:.2g} times the area. Does its rectangle hold all of the "
        "overlap, and does it multiply by that rectangle's area?": (
            scale > 0 and abs(scale - 1) > 0.1 and fits(scale * exact).all()
        ),
        "It is right at some distances and too low at others. Does its rectangle always hold "
        "the whole overlap?": any(right[:4]) and all(right | (means < exact)),
    }
    first = int(np.argmin(right))
    raise Mistake(
        f"{call_text(function, DISTANCES[first], DARTS)} should be near {exact[first]:.2f} but was "
        f"{means[first]:.2f} on average.",
        causes,
    )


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


def _judge_mirrored(function: Function) -> str:
    """Watch where the curve is measured, which fixes what the answer must be."""
    asked: list[float] = []

    def f(x: Any) -> Any:
        asked.extend(np.ravel(x).tolist())
        return x**3 + 1

    estimate = attempt_number(function, f, A, B, PAIRS)
    call, xs = call_text(function, f, A, B, PAIRS), sorted(asked)
    _check_points(call, xs)
    expected = (B - A) * fmean(x**3 + 1 for x in xs)
    if not math.isclose(estimate, expected):
        times = {
            "It divides by the number of pairs, but there are twice as many heights.": 2,
            "It halves its answer twice.": 1 / 2,
            "It gives the mean height, not the area.": 1 / (B - A),
            "It multiplies by b, not by the width.": B / (B - A),
        }
        theirs = {why: [factor * expected] for why, factor in times.items()}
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
        counts = {
            0: "It never calls f.",
            2: "It measures only one pair. Is the return inside the loop?",
            PAIRS: "It measures one height for each pair, where it should measure two.",
        }
        message = f"{call} should measure f at {2 * PAIRS:,} points, but used {len(xs):,}."
        raise Mistake(message, counts.get(len(xs)))
    # The furthest that any of the sorted points is from its place in an even grid.
    lag = max(abs(x - (A + (B - A) * (i + 0.5) / len(xs))) for i, x in enumerate(xs))
    if not pair_up_to(A + B):
        mirrors = {
            0: "It takes −x, which is the mirror image in 0.",
            B: "Its mirror image is right only when a is 0.",
            B - A: "It subtracts x from the width, which is right only when a is 0.",
            (A + B) / 2: "It subtracts x from the middle, which does not carry it across.",
        }
        causes = {sentence: pair_up_to(total) for total, sentence in mirrors.items()}
        spread = len(set(xs)) > PAIRS and xs[0] >= A and xs[-1] <= B and lag < 0.12
        causes["Its points are spread well, but not in pairs. Is the second x a new one?"] = spread
        message = f"In {call}, the mirror image of x = 2.5 is 4.5: as far from b as x is from a."
        raise Mistake(message, causes)
    if not 0.002 < lag < 0.12:
        causes = {
            "Every pair is the same. Is x chosen outside the loop?": len(set(xs)) <= 2,
            "It chooses only whole numbers.": all(x == int(x) for x in xs),
        }
        raise Mistake(f"{call} should choose each x at random, anywhere from a to b.", causes)


def _close(actual: Any, expected: float) -> bool:
    """Where a wrong version gives nan, anything will do: it stands for rounding error."""
    close = is_number(actual) and math.isclose(actual, expected, rel_tol=1e-6, abs_tol=1e-12)
    return close or math.isnan(expected)


EXERCISES = Exercises(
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
        _judge_overlap,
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
        _judge_mirrored,
    ),
    milestones=MILESTONES,
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
