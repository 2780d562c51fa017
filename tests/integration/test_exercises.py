import math
import random
import statistics
from itertools import count

import numpy as np
import pytest

from helpers.integration.exercises import EXERCISES, check, solution


def lens(distance, n, x=(-1, 1), y=(-1, 1), area=None, both=np.all, seed=None):
    generator = np.random.default_rng(random.getrandbits(32) if seed is None else seed)
    xs, ys = generator.uniform(*x, n), generator.uniform(*y, n)
    hits = both([np.hypot(xs - centre, ys) < 1 for centre in (0, distance)], axis=0)
    return (area or np.ptp(x) * np.ptp(y)) * hits.mean()


def paired(f, a, b, xs, mirror):
    return (b - a) * statistics.fmean(f(x) + f(mirror(x)) for x in xs) / 2


def spread(a, b, n):
    return [random.uniform(a, b) for _ in range(n)]


def with_arrays(f, a, b, pairs):
    xs = np.array(spread(a, b, pairs))
    return (b - a) * np.mean(f(xs) + f(a + b - xs)) / 2


def by_sums_of_squares(heights, width):
    n = len(heights)
    return width * math.sqrt((sum(h * h for h in heights) - sum(heights) ** 2 / n) / (n - 1) / n)


@pytest.mark.parametrize("name", EXERCISES.exercises)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    notebook = {"random": random, "math": math}
    exec(solution(name).plain, notebook)
    verdict = check(notebook[name])
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("darts_needed", lambda n, error, wanted: math.ceil(n * error**2 / wanted**2)),
        ("midpoint", lambda f, a, b, n: (b - a) * f(np.linspace(a, b, 2 * n + 1)[1::2]).mean()),
        ("overlap", lambda d, n: lens(d, n, (-1, d + 1), area=2 * (d + 2))),
        ("overlap", lambda d, n: lens(d, n, (d - 1, 1), area=2 * (2 - d)) if d < 2 else 0),
        ("overlap", lambda d, n: lens(d, n, seed=1)),
        ("overlap", lambda d, n: 4 * lens(d, n, (d / 2, 1), (0, 1)) if d < 2 else 0),
        ("standard_error", lambda hs, width: width * np.std(hs, ddof=1) / len(hs) ** 0.5),
        ("mirrored", with_arrays),
        (
            "mirrored",
            lambda f, a, b, n: paired(f, a, b, spread(a, (a + b) / 2, n), lambda x: a + b - x),
        ),
    ],
)
def test_other_correct_answers_pass(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


@pytest.mark.parametrize("reach", [1, 2, 5, 10, 30])
def test_a_loose_rectangle_passes_whatever_darts_it_throws(reach):
    seeds = count(1000 * reach)
    box = (-reach, reach)
    for _ in range(3):
        verdict = check(lambda d, n: lens(d, n, box, box, seed=next(seeds)), "overlap")
        assert verdict, verdict


def strips(f, a, b, n, place=0.5):
    return sum(f(a + (i + place) * (b - a) / n) for i in range(n)) * (b - a) / n


WRONG = {
    "darts_needed": {
        "twice the darts": lambda n, error, wanted: n * error / wanted,
        "100 times the darts": lambda n, error, wanted: 100 * n,
        "upside down": lambda n, error, wanted: round(n * wanted**2 / error**2),
    },
    "midpoint": {
        "left edge": lambda f, a, b, n: strips(f, a, b, n, 0),
        "ignores a": lambda f, a, b, n: strips(f, 0, b, n),
        "whatever f is": lambda f, a, b, n: strips(lambda x: x**2, a, b, n),
        "rounds": lambda f, a, b, n: round(strips(f, a, b, n), 3),
    },
    "overlap": {
        "not yet an area": lambda d, n: lens(d, n, area=1),
        "number of darts that hit": lambda d, n: round(lens(d, n, area=n)),
        "either circle": lambda d, n: lens(d, n, (-1, d + 1), both=np.any),
        "only one of the circles": lambda d, n: lens(d, n, both=np.any),
        "same dart": lambda d, n: lens(0, n) * lens(d, n, both=lambda hits, **_: hits[1]) / 4,
        "always hold": lambda d, n: lens(d, n, (0, 1)),
        "too low at others": lambda d, n: lens(d, n, y=(-0.9, 0.9)),
        "0.5 times": lambda d, n: lens(d, n, y=(0, 1)),
        "It prints": lambda d, n: print(lens(d, n)),
        "Does it throw n": lambda d, n: lens(d, 100_000),
        "throw n darts": lambda d, n: lens(d, 100),
        "with 1 dart": lambda d, n: 2 * math.acos(min(d / 2, 1)) - d / 2 * max(4 - d * d, 0) ** 0.5,
    },
    "standard_error": {
        "n − 1": lambda hs, width: width * statistics.pstdev(hs) / len(hs) ** 0.5,
        "the width": lambda hs, width: statistics.stdev(hs) / len(hs) ** 0.5,
        "huge heights": by_sums_of_squares,
    },
    "mirrored": {
        "when a is 0": lambda f, a, b, n: paired(f, a, b, spread(a, b, n), lambda x: b - x),
        "outside the loop": lambda f, a, b, n: paired(f, a, b, [a] * n, lambda x: a + b - x),
        "one height": lambda f, a, b, n: (b - a) * statistics.fmean(map(f, spread(a, b, n))),
        "twice as many": lambda f, a, b, n: 2 * with_arrays(f, a, b, n),
    },
}


@pytest.mark.parametrize(("name", "cause"), [(name, c) for name in WRONG for c in WRONG[name]])
def test_a_typical_wrong_answer_has_its_cause_named(name, cause):
    verdict = check(WRONG[name][cause], name)
    assert verdict.status == "wrong"
    assert cause in (verdict.cause or ""), verdict
