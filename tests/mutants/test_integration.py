"""The mutation proof of the integration checks. The reasons are model-written."""

import math
import random

import pytest
from matplotlib import pyplot

from tests.mutants.proof import Subject, covers, on, plain, printing, prove, seeded

CURVES = [math.sin, math.exp, abs, lambda x: x**3 - 2]


def drawn(case, n=2000):
    return lambda: [case(random.Random(seed)) for seed in range(n)]


def span(dice):
    return sorted(x / 2 for x in dice.sample(range(-9, 10), 2))


def darts(dice):
    return dice.randint(1, 10**6), dice.uniform(0.01, 1), dice.uniform(0.01, 1)


def heights(dice):
    return [dice.gauss(0, 9) for _ in range(dice.randint(2, 30))], dice.uniform(0.1, 9)


def reports(report):
    for dice in map(random.Random, range(500)):
        yield printing(report, dice.randrange(900), 900, *span(dice), *span(dice))


def talks(*arguments):
    """What a function makes of random answers, and how many of them it reads."""
    answers = ["", "x", "-2", "-1", "-0.5", "0", "0.5", "1", "2", "3", "4", "5", "9", "10", "1e6"]

    def trial(function):
        for dice in map(random.Random, range(1500)):
            lines = iter(dice.choices(answers, k=60))
            try:
                yield printing(function, *arguments, typist=lambda _, left=lines: next(left))
            except StopIteration:
                yield "still asking"
            yield len(list(lines))

    return trial


def pictures(draw):
    for seed, f in enumerate(CURVES):
        random.seed(seed)
        figure = pyplot.figure()
        try:
            draw(f, *span(random), *span(random), 50)
            yield [plain(line.get_xydata().tolist()) for line in figure.gca().lines]
        finally:
            pyplot.close(figure)


SYMMETRIES = {
    "y, x = (random.uniform(-1, 1), random.uniform(-1, 1))": "x and y are drawn alike.",
    "x, y = (random.uniform(-1, 1), random.uniform(0, 1))": "The top half is like the whole.",
    "x, y = (random.uniform(-1, 1), random.uniform(-0, 1))": "The top half is like the whole.",
    "x, y = (random.uniform(-1, 1), random.uniform(-1, 0))": "The bottom half is like the whole.",
    "if x ** 2 + y ** 2 < 1 and (x + distance) ** 2 + y ** 2 < 1:": "It is the mirror image.",
}
MENUS = {"for name, number in enumerate(menu, start=1):": "A number may follow its name."}
WORDINGS = {
    "if above < (answer := kind(input(most))) <= most:": "The words of a prompt are not judged.",
    "without print('That will not do.')": "It need only ask again.",
}
PICTURES = {
    "chosen = [(x, y) for x, y in darts if is_below(f, x, y) != side]": "Either colour will do.",
    **{
        f"xs = [left + (right - left) * i / {steps}]": "The curve ends within 1% of the edge."
        for steps in [
            "101 for i in range(101)",
            "99 for i in range(101)",
            "100 for i in [*range(101)][1:]",
            "100 for i in [*range(101)][:-1]",
            "100 for i in range(101 + 1)",
            "100 for i in range(102)",
            "100 for i in range(100)",
        ]
    },
}
SUBJECTS = [
    Subject("darts_needed", on(drawn(darts))),
    Subject("midpoint", on(drawn(lambda d: (d.choice(CURVES), *span(d), d.randint(1, 60))))),
    Subject(
        "overlap",
        seeded(*[(distance / 4, 30) for distance in range(12)], seeds=50),
        right=SYMMETRIES,
    ),
    Subject("standard_error", on(drawn(heights))),
    Subject("mirrored", seeded(*[(f, -1.5, 2, 9) for f in CURVES])),
    Subject(
        "is_below", on(drawn(lambda d: (d.choice(CURVES), d.randint(-3, 3), d.randint(-3, 3))))
    ),
    Subject("count_below", seeded(*[(f, -1.5, 2, -1, 3, 30) for f in CURVES]), helpers=("throw",)),
    Subject("report", reports),
    Subject(
        "choose_curve", talks(dict(zip("abcd", CURVES, strict=True))), right=MENUS, most_lines=5000
    ),
    Subject("ask_numbers", talks(), helpers=("ask",), right=WORDINGS, most_lines=5000),
    Subject("draw", pictures, right=PICTURES),
]


def test_every_check_has_a_subject():
    assert covers("integration", SUBJECTS)


@pytest.mark.exhaustive
@pytest.mark.parametrize("subject", SUBJECTS, ids=str)
def test_every_wrong_mutant_is_rejected(subject, monkeypatch):
    pyplot.switch_backend("agg")
    prove("integration", subject, monkeypatch, math=math)
