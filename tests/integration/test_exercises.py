import math
import random
import statistics

import numpy as np
import pytest

from helpers.integration.exercises import EXERCISES, check, solution


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


def lens(distance, n, x=(-1, 1), y=(-1, 1), area=4, both=all):
    darts = [(random.uniform(*x), random.uniform(*y)) for _ in range(n)]
    return area * sum(both(math.dist(p, (c, 0)) < 1 for c in (0, distance)) for p in darts) / n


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


@pytest.mark.parametrize("name", EXERCISES.by_name)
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


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("darts_needed", lambda n, error, wanted: n * error / wanted),
        ("darts_needed", lambda n, error, wanted: 100 * n),
        (
            "midpoint",
            lambda f, a, b, n: sum(f(a + i * (b - a) / n) for i in range(n)) * (b - a) / n,
        ),
        ("midpoint", lambda f, a, b, n: sum(f((i + 0.5) * b / n) for i in range(n)) * b / n),
        ("overlap", lambda d, n: lens(d, n, area=1)),
        ("overlap", lambda d, n: lens(d, n, both=any)),
        ("overlap", lambda d, n: lens(d, n, (0, 1), area=2)),
        ("overlap", lambda d, n: print(lens(d, n))),
        ("overlap", lambda d, n: 2 * math.acos(min(d / 2, 1)) - d / 2 * max(4 - d * d, 0) ** 0.5),
        ("standard_error", lambda hs, width: width * statistics.pstdev(hs) / len(hs) ** 0.5),
        ("standard_error", lambda hs, width: statistics.stdev(hs) / len(hs) ** 0.5),
        ("standard_error", by_sums_of_squares),
        ("mirrored", lambda f, a, b, n: paired(f, a, b, spread(a, b, n), lambda x: b - x)),
        ("mirrored", lambda f, a, b, n: paired(f, a, b, [a] * n, lambda x: a + b - x)),
        ("mirrored", lambda f, a, b, n: (b - a) * statistics.fmean(map(f, spread(a, b, n)))),
        ("mirrored", lambda f, a, b, n: 2 * with_arrays(f, a, b, n)),
    ],
)
def test_typical_wrong_answers_fail(name, answer):
    assert check(answer, name).status == "wrong"
