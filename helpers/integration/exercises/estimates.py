"""The judges of the lesson's two random estimates: overlapping circles, and mirrored pairs."""

import math
from statistics import fmean, variance
from typing import Any

import numpy as np

from helpers.kit.checking.calls import Function, Mistake, attempt_number, call_text
from helpers.kit.checking.cases import cause_of

DISTANCES = (1, 0, 0.4, 1.6, 2.5)
RUNS, DARTS = 40, 1500
IGNORES_N = "Its answers are about as good with 1 dart as with many. Does it throw n darts?"
A, B, PAIRS = 2, 5, 2000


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


def _check_count(function: Function, box: float) -> None:
    """A dart too many or too few is lost among thousands, but not when n is 1."""
    mean, area = fmean(_estimate(function, 1, 1) for _ in range(DARTS)), _exact(1)
    sets_a_seed = len({_estimate(function, 1, DARTS) for _ in range(3)}) == 1
    if not sets_a_seed and abs(mean - area) > 6 * (math.sqrt(area * box / DARTS) + box / DARTS):
        message = f"{call_text(function, 1, 1)} should average {area:.2f}, not {mean:.2f}."
        raise Mistake(f"{message} Does it count from 0, and throw exactly n darts?")


def judge_overlap(function: Function) -> str:
    """Allow for as much chance as the student's own estimates show, and no more.

    She chooses the rectangle. A loose one then passes, and one that clips does not.
    """
    singles = _single_darts(function)
    means, boxes = np.array([_measure(function, distance) for distance in DISTANCES]).T
    if len(set(singles)) > 2 and variance(singles) < 9 * means[0] * boxes[0] / DARTS:
        raise Mistake(f"{call_text(function, 1, 1)} should give 0 or one area.", IGNORES_N)

    def fits(areas: Any) -> Any:
        # Six standard errors, and six darts more in case only a handful hit.
        dart, wanted = boxes.max() / (RUNS * DARTS), np.array(areas)
        room = 6 * np.sqrt(np.abs(wanted) * np.maximum(dart - wanted / (RUNS * DARTS), dart / 4))
        return np.abs(means - wanted) <= room + 6 * dart

    exact, apart = np.array([(_exact(d), _with_two_darts(d)) for d in DISTANCES]).T
    if all(right := fits(exact)):
        _check_count(function, boxes[0])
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


def _height(x: Any) -> Any:
    return x**3 + 1


def judge_mirrored(function: Function) -> str:
    """Watch where the curve is measured, which fixes what the answer must be."""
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
        counts = {
            0: "It never calls f.",
            2: "It measures only one pair. Is the return inside the loop?",
            PAIRS: "It measures one height for each pair, where it should measure two.",
        }
        message = f"{call} should measure f at {2 * PAIRS:,} points, but used {len(xs):,}."
        raise Mistake(message, counts.get(len(xs)))
    if not pair_up_to(A + B):
        mirrors = {
            0: "It takes −x, which is the mirror image in 0.",
            B: "Its mirror image is right only when a is 0.",
            B - A: "It subtracts x from the width, which is right only when a is 0.",
            (A + B) / 2: "It subtracts x from the middle, which does not carry it across.",
        }
        causes = {sentence: pair_up_to(total) for total, sentence in mirrors.items()}
        spread = len(set(xs)) > PAIRS and xs[0] >= A and xs[-1] <= B and _lag(xs) < 0.12
        causes["Its points are spread well, but not in pairs. Is the second x a new one?"] = spread
        message = f"In {call}, the mirror image of x = 2.5 is 4.5: as far from b as x is from a."
        raise Mistake(message, causes)
    if not 0.002 < _lag(xs) < 0.12:
        causes = {
            "Every pair is the same. Is x chosen outside the loop?": len(set(xs)) <= 2,
            "It chooses only whole numbers.": all(x == int(x) for x in xs),
        }
        raise Mistake(f"{call} should choose each x at random, anywhere from a to b.", causes)


def _lag(xs: list[float]) -> float:
    """The furthest that any of the sorted points is from its place in an even grid."""
    return max(abs(x - (A + (B - A) * (i + 0.5) / len(xs))) for i, x in enumerate(xs))
