import itertools
import random
import re
from dataclasses import replace
from math import comb

import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, Polygon, Rectangle

from helpers import movie
from helpers.kit.checking.exercise import Exercises
from helpers.kit.figures.style import RED
from helpers.movie.exercises import EXERCISES, check, inspection, solution
from tests.kit.checking.answers import judged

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


def polygon(look):
    def draw(window, corners, colour, a, b, c, d):
        x, y = np.transpose(corners)
        window.fill(a + x * (c - a), b + y * (d - b), **look(colour))

    return draw


def cell(row_and_column):
    def find(n, rows, columns, left, bottom, right, top):
        row, column = row_and_column(n, rows, columns)
        wide, high = (right - left) / columns, (top - bottom) / rows
        x, y = left + column * wide, top - row * high
        return [x, y - high, x + wide, y]

    return find


@pytest.mark.parametrize("name", EXERCISES.exercises)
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
        pytest.param(
            "draw_mine",
            scene(lambda n: [*ball(n), movie.disc(9, 9, 0.1, "gold", opacity=0)]),
            marks=pytest.mark.exhaustive,
        ),
        pytest.param("draw_frame", by_hand, marks=pytest.mark.exhaustive),
        pytest.param("draw_mine", movie.draw_frame, marks=pytest.mark.exhaustive),
        pytest.param("draw_mine", movie.draw_galton, marks=pytest.mark.exhaustive),
        (
            "to_window",
            lambda u, v, a, b, c, d: np.array([(1 - u) * a + u * c, (1 - v) * b + v * d]),
        ),
        ("draw_polygon", polygon(lambda c: {"color": c, "lw": 0})),
        ("draw_polygon", lambda w, points, c, *e: movie.paint(w, [movie.polygon(points, c)], *e)),
        ("draw_scenery", lambda w, *e: w.imshow([[0, 1]], extent=e[::2] + e[1::2], aspect="auto")),
        ("progress", lambda n, start, end: np.interp(n, [start, end], [0, 1])),
        ("grid_cell", cell(lambda n, rows, columns: divmod(n, columns))),
    ],
)
def test_other_correct_answers_pass(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("to_unit", lambda x, y, a, b, c, d: (x / (c - a), y / (d - b)), "starts at left"),
        ("to_unit", lambda x, y, a, b, c, d: ((x - a) / c, (y - b) / d), "right for the width"),
        ("there_and_back", lambda n, period: n % period / period, "jumps back"),
        ("there_and_back", lambda n, period: 1 - abs(1 - 2 * n / period), "one round trip"),
        ("chance_of_bin", lambda k, n, p: p**k * (1 - p) ** (n - k), "one path"),
        ("chance_of_bin", lambda k, n, p: comb(n, k) / 2**n, "ignores p"),
        ("draw_split", split(lambda n: n, lambda n: 144 - n), "one frame out"),
        ("draw_split", split(lambda n: 143 - n, lambda n: n), "swapped"),
        ("draw_split", split(lambda n: n, lambda n: -1 - n, lambda b, t: (t - b) / 2), "distance"),
        ("to_window", lambda u, v, a, b, c, d: (a + u * c, b + v * d), "right for the width"),
        ("to_window", lambda u, v, a, b, c, d: print(u, v), "prints"),
        ("draw_polygon", polygon(lambda c: {"color": c}), "color= draws an edge"),
        ("draw_polygon", lambda w, points, c, *_: w.fill(*np.transpose(points), c), "as they are"),
        ("draw_polygon", polygon(lambda c: {"facecolor": "red"}), "does not use the colour"),
        ("draw_polygon", lambda w, points, c, *_: Polygon(points), "does not draw it"),
        ("draw_scenery", lambda w, *e: movie.paint(w, ball(0), *e), "no background"),
        ("draw_scenery", lambda w, *e: movie.paint(w, [*ball(0), SKY], *e), "back to the front"),
        ("progress", lambda n, start, end: (n - start) / (end - start), "or stop at 1"),
        ("progress", lambda n, a, b: 0 if n <= a else 1 if n >= b else n / b, "n by end"),
        ("progress", lambda n, a, b: 0 if n < a else 1 if n > b else n / b, "when start is 0"),
        ("grid_cell", cell(lambda n, rows, columns: divmod(n, rows)), "number of rows"),
        ("grid_cell", cell(lambda n, r, c: (r - 1 - n // c, n % c)), "first row is at the bottom"),
    ],
)
def test_typical_wrong_answers_have_their_cause_named(name, answer, cause):
    verdict = check(answer, name)
    assert verdict.status == "wrong"
    assert cause in verdict.cause


def test_a_wrong_answer_of_no_known_kind_is_given_no_cause():
    verdict = check(split(lambda n: n, lambda n: 2 * n), "draw_split")
    assert (verdict.status, verdict.cause) == ("wrong", None)


def test_the_lessons_movie_is_not_the_students_own():
    assert "your own" in check(lambda *given: movie.draw_frame(*given), "draw_frame").message


def patch(make):
    return with_extra(lambda window, *edges: window.add_patch(make(*edges)))


def shares(a, b, c, d):
    return (0.8 * a + 0.2 * c, 0.8 * b + 0.2 * d), 0.6 * (c - a), 0.6 * (d - b)


def middle(a, b, c, d):
    return (a + c) / 2, (b + d) / 2


calls, dice = itertools.count(), random.Random(1)
BROKEN = {
    "still": (scene(lambda n: ball(0)), "Every frame is the same"),
    "counter": (scene(lambda n: ball(7 * next(calls))), "two different.*variable change"),
    "generator": (scene(lambda n: ball(dice.randrange(60))), "two different"),
    "random": (scene(lambda n: ball(random.randrange(60))), "two different.*fresh random"),
    "overhang": (scene(lambda n: [movie.disc(n / 144, 0.5, 0.1, "r")]), "beyond the unit square"),
    "drift": (scene(lambda n: [movie.disc(0.2 + n / 144, 0.5, 0.1, "r")]), "as n grows"),
    "no wrap": (scene(lambda n: [movie.disc(0.2 + n / 300, 0.5, 0.1, "r")]), "1000.*wrap round"),
    "words": (scene(lambda n: [movie.words(0.5, 0.5, "Far too long", 0.3, "w")]), "needs room"),
    "far disc": (scene(lambda n: [movie.disc(50, 50, 0.1, "gold")]), "far outside.*from 0 to 1"),
    "far plot": (with_extra(lambda w, *_: w.plot(300, 200, "o")), "far outside.*fixed place"),
    "far dot": (with_extra(lambda w, *_: w.scatter([300], [200])), "far outside.*fixed place"),
    "unmapped": (lambda w, n, *_: w.fill([0, 1, 1], [0, 0, 1]), "Nothing is mapped"),
    "unshifted": (patch(lambda a, b, c, d: Rectangle((a, b), c, d)), "width is not right"),
    "twice": (with_extra(lambda w, *e: movie.paint(w, [movie.box(*e, "r")], *e)), "then mapped"),
    "radius": (patch(lambda *e: Circle(middle(*e), 1)), "radius is a fixed number"),
    "round": (patch(lambda *e: Circle(middle(*e), (e[2] - e[0]) / 9)), "some proportions"),
    "color": (patch(lambda *e: Rectangle(*shares(*e), color="red")), "color= draws an edge"),
    "edge": (patch(lambda *e: Rectangle(*shares(*e), ec="red", lw=3)), "has an edge"),
    "text": (with_extra(lambda w, *e: w.text(*middle(*e), "Hello")), "outside.*window.text"),
    "plot": (with_extra(lambda w, *e: w.plot(e[::2], [middle(*e)[1]] * 2)), "copy.*window.plot"),
    "limits": (with_extra(lambda window, a, b, c, d: window.set_xlim(a, c)), "limits"),
    "aspect": (with_extra(lambda window, *_: window.set_aspect("equal")), "aspect"),
    "pyplot": (with_extra(lambda *_: plt.figure()), "window of its own"),
    "blank": (lambda window, n, *edges: print(n), "draws nothing"),
    "returns": (lambda window, n, *edges: ball(n), "returns its shapes"),
    "error": (lambda w, n, *edges: edges[9], r"\(window, 0, 5, 3, 17, 10\) raised IndexError"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_each_broken_promise_is_named(kind, monkeypatch):
    monkeypatch.setattr(inspection, "SAMPLED_FRAMES", (0, 125, 1000))
    plt.switch_backend("agg")
    answer, words = BROKEN[kind]
    verdict = check(answer, "draw_mine")
    assert verdict.status == "wrong"
    assert re.search(words, verdict.message, re.DOTALL), verdict
    assert plt.get_fignums() == []


@pytest.mark.parametrize(
    "line", ["window.plot([0, 1], [0, 1])", "shapes.append(movie.disc(0.5, 0.5, 0.1, 'red'))"]
)
def test_an_endless_loop_in_a_library_gets_a_verdict(line):
    source = f"def draw_mine(window, n, *edges):\n  shapes = []\n  while n < 9:\n    {line}"
    hurried = Exercises(replace(EXERCISES.by_name["draw_mine"], seconds=0.3))
    assert "Does a loop never end?" in judged(hurried, source, movie=movie).message


def test_marks_hidden_by_clipping_are_shown_in_red_where_they_are():
    verdict = check(scene(lambda n: [movie.box(-0.5, 0, 0, 1, "white")]), "draw_mine")
    (image,) = verdict.picture.axes[0].images
    rows, columns = np.nonzero(np.isclose(image.get_array()[..., :3], to_rgb(RED)).all(axis=2))
    x, y = columns / 16 - 12, 12 - rows / 16
    assert np.allclose([x.min(), y.min(), x.max(), y.max()], [-1, 3, 5, 10], atol=0.2)
