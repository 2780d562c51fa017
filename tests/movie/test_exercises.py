import itertools
import random
import re
from math import comb

import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.colors import to_rgb

from helpers import movie
from helpers.display.style import RED
from helpers.movie.exercises import EXERCISES, check, solution

SKY = movie.box(0, 0, 1, 1, "navy")


def scene(shapes):
    return lambda window, n, *edges: movie.paint(window, [SKY, *shapes(n)], *edges)


def ball(n):
    return [movie.disc(0.2 + n % 60 / 100, 0.5, 0.2, "gold")]


def with_extra(extra):
    def draw(window, n, *edges):
        scene(ball)(window, n, *edges)
        extra(window, *edges)

    return draw


def by_hand(window, n, left, bottom, right, top):
    peak = left + (right - left) * (n % 20) / 20
    window.fill([left, right, peak], [bottom, bottom, top], "white", lw=0)


def split(upper, lower, middle=lambda bottom, top: bottom + (top - bottom) / 2):
    def draw(window, n, left, bottom, right, top):
        movie.draw_frame(window, lower(n), left, bottom, right, middle(bottom, top))
        movie.draw_frame(window, upper(n), left, middle(bottom, top), right, top)

    return draw


@pytest.mark.parametrize("name", EXERCISES.by_name)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    notebook = {"movie": movie, "comb": comb, "pi": np.pi, "sin": np.sin}
    exec(solution(name).plain, notebook)
    verdict = check(notebook[name])
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("to_unit", lambda x, y, a, b, c, d: [1 - (c - x) / (c - a), 1 - (d - y) / (d - b)]),
        ("there_and_back", lambda n, period: 1 - abs(1 - 2 * (n % period) / period)),
        ("chance_of_bin", lambda k, n, p: comb(n, n - k) * (1 - p) ** (n - k) * p**k),
        ("draw_split", split(lambda n: n, lambda n: -1 - n)),
        ("draw_mine", by_hand),
        ("draw_mine", movie.draw_frame),
        ("draw_mine", movie.draw_galton),
        ("draw_mine", scene(lambda n: [movie.words(0.5, 0.5, n % 10, 0.3, "white")])),
    ],
)
def test_other_correct_answers_pass(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("to_unit", lambda x, y, a, b, c, d: (x / (c - a), y / (d - b))),
        ("to_unit", lambda x, y, a, b, c, d: ((x - a) / c, (y - b) / d)),
        ("there_and_back", lambda n, period: n % period / period),
        ("there_and_back", lambda n, period: 1 - abs(1 - 2 * n / period)),
        ("chance_of_bin", lambda k, n, p: p**k * (1 - p) ** (n - k)),
        ("chance_of_bin", lambda k, n, p: comb(n, k) / 2**n),
        ("draw_split", split(lambda n: n, lambda n: -n)),
        ("draw_split", split(lambda n: -1 - n, lambda n: n)),
        ("draw_split", split(lambda n: n, lambda n: -1 - n, lambda bottom, top: top / 2)),
    ],
)
def test_typical_wrong_answers_fail(name, answer):
    assert check(answer, name).status == "wrong"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (scene(lambda n: ball(0)), "Every frame is the same"),
        (scene(lambda n, calls=itertools.count(): ball(next(calls))), "two different pictures"),  # noqa: B008
        (scene(lambda n, dice=random.Random(1): ball(dice.randrange(60))), "two different"),  # noqa: B008
        (scene(lambda n: [movie.disc(n / 144, 0.5, 0.1, "gold")]), "marks outside"),
        (scene(lambda n: [movie.disc(0.2 + n / 300, 0.5, 0.1, "gold")]), "1000.* outside"),
        (scene(lambda n: [*ball(n), movie.words(0.5, 0.5, "Far too long", 0.3, "w")]), "outside"),
        (scene(lambda n: [*ball(n), movie.disc(50, 50, 0.1, "gold")]), "far outside"),
        (with_extra(lambda window, *_: window.plot(300, 200, "o")), "far outside"),
        (with_extra(lambda window, *_: window.scatter([300], [200])), "far outside"),
        (with_extra(lambda w, a, b, c, d: w.text((a + c) / 2, (b + d) / 2, "Hello")), "outside"),
        (with_extra(lambda w, a, b, c, d: w.plot([a, c], [(b + d) / 2] * 2, "r")), "small copy"),
        (with_extra(lambda window, a, b, c, d: window.set_xlim(a, c)), "limits"),
        (with_extra(lambda window, *_: window.set_aspect("equal")), "aspect"),
        (with_extra(lambda *_: plt.figure()), "window of its own"),
        (lambda window, n, *edges: print(n), "draws nothing"),
        (lambda window, n, *edges: edges[9], r"\(window, 0, 5, 3, 17, 10\) raised IndexError"),
    ],
)
def test_each_broken_promise_is_named(answer, cause):
    plt.switch_backend("agg")
    verdict = check(answer, "draw_mine")
    assert verdict.status == "wrong"
    assert re.search(cause, verdict.message), verdict
    assert plt.get_fignums() == []


def test_marks_hidden_by_clipping_are_shown_in_red_where_they_are():
    verdict = check(scene(lambda n: [movie.box(-0.5, 0, 0, 1, "white")]), "draw_mine")
    (image,) = verdict.picture.axes[0].images
    rows, columns = np.nonzero(np.isclose(image.get_array()[..., :3], to_rgb(RED)).all(axis=2))
    x, y = columns / 16 - 12, 12 - rows / 16
    assert np.allclose([x.min(), y.min(), x.max(), y.max()], [-1, 3, 5, 10], atol=0.2)
