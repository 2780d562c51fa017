"""The exercise in which two circles overlap.

The student chooses the rectangle, so the check measures how much her estimates vary, and allows
for that much chance and no more. A loose rectangle then passes, and one that clips does not.
"""

import math
import random
from statistics import fmean, variance

import numpy as np

from helpers.kit.checking.calls import Mistake, attempt_number, call_text
from helpers.kit.checking.exercise import Exercise, Function

DISTANCES = (1, 0, 0.4, 1.6, 2.5)
RUNS, DARTS = 40, 1500
IGNORES_N = "Its answers are about as good with 1 dart as with many. Does it throw n darts?"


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


def _estimate(function: Function, distance: float, n: int) -> float:
    return attempt_number(function, distance, n, most_lines=10**7)


def _single_darts(function: Function) -> list[float]:
    """What one dart gives: 0 or the rectangle's area, but never anything near the overlap's."""
    answers = [_estimate(function, 1, 1) for _ in range(4)]
    if all(abs(answer - _exact(1)) < 0.1 for answer in answers):
        call = call_text(function, 1, 1)
        raise Mistake(f"{call} gave {answers[0]:.2f}, which one dart cannot find.", IGNORES_N)
    return answers + [_estimate(function, 1, 1) for _ in range(16)]


def _measure(function: Function, distance: float) -> tuple[float, float]:
    """The mean of many estimates, and the area of a rectangle whose darts would vary as much."""
    runs = [_estimate(function, distance, DARTS) for _ in range(RUNS)]
    if (mean := fmean(runs)) > 0 and len(set(runs)) == 1:  # It sets its own seed.
        return _estimate(function, distance, RUNS * DARTS), 16
    return mean, mean + DARTS * variance(runs) / mean if mean > 0 else 0


def _judge(function: Function) -> str:
    singles = _single_darts(function)
    means, boxes = np.array([_measure(function, distance) for distance in DISTANCES]).T
    if len(set(singles)) > 2 and variance(singles) < 9 * means[0] * boxes[0] / DARTS:
        raise Mistake(f"{call_text(function, 1, 1)} should give 0 or one area.", IGNORES_N)

    def fits(areas: list[float]) -> list[bool]:
        # Six standard errors, and six darts more in case only a handful hit.
        dart, wanted = boxes.max() / (RUNS * DARTS), np.array(areas)
        room = 6 * np.sqrt(np.abs(wanted) * np.maximum(dart - wanted / (RUNS * DARTS), dart / 4))
        return list(np.abs(means - wanted) <= room + 6 * dart)

    exact = [_exact(distance) for distance in DISTANCES]
    if all(right := fits(exact)):
        return "Your estimates agree with the exact areas at five distances."
    scale = means.sum() / sum(exact)
    share = "It gives the share of darts that hit, which is not yet an area."
    causes = {
        share: all(fits([area / 4 for area in exact])) and set(singles) <= {0, 1},
        "It gives the number of darts that hit, not an area.": (
            scale > DARTS / 50 and set(singles) <= {0, 1}
        ),
        "It measures all that is in either circle. A hit must be in both.": all(
            fits([2 * math.pi - area for area in exact])
        ),
        "It measures the whole of one circle. A hit must be in both.": all(fits([math.pi] * 5)),
        "It counts darts that are in only one of the circles.": (
            fits(exact)[1] and means[4] > 1 and means[0] > exact[0]
        ),
        "It gives the same area whatever the distance is.": all(fits([exact[0]] * 5)),
        "It throws a new dart for each circle. The same dart must be in both.": all(
            fits([_with_two_darts(distance) for distance in DISTANCES])
        ),
        f"Every answer is about {scale:.2g} times the area. Does its rectangle hold all of the "
        "overlap, and does it multiply by that rectangle's area?": (
            scale > 0 and abs(scale - 1) > 0.1 and all(fits([scale * area for area in exact]))
        ),
        "It is right at some distances and too low at others. Does its rectangle always hold "
        "the whole overlap?": any(right[:4]) and all(np.logical_or(right, means < exact)),
    }
    first = right.index(False)
    raise Mistake(
        f"{call_text(function, DISTANCES[first], DARTS)} should be near {exact[first]:.2f} but was "
        f"{means[first]:.2f} on average.",
        next((sentence for sentence, holds in causes.items() if holds), None),
    )


OVERLAP = Exercise(
    overlap,
    "Throw darts at a square round the first circle. A dart is inside a circle centred on "
    "(c, 0) if (x - c) ** 2 + y ** 2 < 1.",
    _judge,
    seconds=20,
)
