"""The mutation proof of the movie checks. The reasons are model-written."""

import random
from itertools import product
from math import comb, pi, sin
from unittest.mock import Mock, patch

import numpy as np
import pytest
from matplotlib.path import Path

from helpers import movie
from helpers.movie.exercises import inspection
from tests.mutants.proof import Subject, covers, on, plain, prove

PLACE = (-3, 2, 5, 7)


def edges(dice):
    (left, right), (bottom, top) = (sorted(dice.sample(range(-40, 40), 2)) for _ in "xy")
    return left / 4, bottom / 4, right / 4, top / 4


def placed(case):
    """Arguments that are followed by the edges of a random rectangle."""
    return lambda: [(*case(dice), *edges(dice)) for dice in map(random.Random, range(2000))]


def point(dice):
    return dice.uniform(-2, 2), dice.uniform(-2, 2)


def cell(dice):
    rows, columns = dice.randint(1, 9), dice.randint(1, 9)
    return dice.randrange(rows * columns), rows, columns


def polygons(draw, *arguments):
    """The corners of each patch that a call adds."""
    draw(window := Mock(), *arguments)
    return [call.args[0].get_xy() for call in window.add_patch.call_args_list]


def shapes(draw):
    for case in placed(lambda dice: ([point(dice) for _ in range(5)], "red"))()[:200]:
        yield [plain(corners.tolist()) for corners in polygons(draw, *case)]


def halves(draw):
    for case in placed(lambda dice: [dice.randrange(400)])()[:300]:
        with patch.object(movie, "draw_frame") as frame:
            draw(None, *case)
        yield sorted((n % 144, *place) for (_, n, *place), _ in frame.call_args_list)


def inside(outlines, low, high):
    points = np.vstack(outlines)
    return bool((points > np.subtract(low, 1e-9)).all() and (points < np.add(high, 1e-9)).all())


def scenery(draw):
    """The promises of a scene, by its geometry: it fills its rectangle, and stays inside it."""
    outlines = polygons(draw, *PLACE)
    grid = list(product(np.linspace(-2.99, 4.99, 41), np.linspace(2.013, 6.99, 41)))
    yield inside(outlines, PLACE[:2], PLACE[2:])
    yield np.any([Path(corners).contains_points(grid) for corners in outlines], axis=0).all()


def rocket(draw):
    frames = [polygons(draw, n, *PLACE) for n in [*range(145), 10**6]]
    yield all(inside(outlines, PLACE[:2], PLACE[2:]) for outlines in frames)
    yield len({np.vstack(outlines).tobytes() for outlines in frames}) > 1


def clock(draw):
    with patch.object(movie, "paint") as paint:
        for n in [*range(145), 10**6]:
            draw(None, n, *PLACE)
    frames = [[shape.points for shape in call.args[1]] for call in paint.call_args_list]
    yield all(
        inside([PLACE[:2], call.args[2:4], call.args[4:]], PLACE[:2], PLACE[2:])
        for call in paint.call_args_list
    )
    yield all(inside(outlines, 0, 1) for outlines in frames)
    yield len({np.vstack(outlines).tobytes() for outlines in frames}) > 1


SUBJECTS = [
    Subject("to_unit", on(placed(point))),
    Subject("there_and_back", on(lambda: product(range(400), range(1, 60)))),
    Subject(
        "chance_of_bin",
        on(lambda: [(k, n, p / 10) for n in range(25) for k in range(n + 1) for p in range(11)]),
    ),
    Subject("draw_split", halves),
    Subject("draw_mine", clock),
    Subject("to_window", on(placed(point))),
    Subject("draw_polygon", shapes),
    Subject("draw_scenery", scenery),
    Subject(
        "progress", on(lambda: [(n, a, b) for n, a, b in product(range(30), repeat=3) if a < b])
    ),
    Subject("draw_frame", rocket),
    Subject("grid_cell", on(placed(cell))),
]


def test_every_check_has_a_subject():
    assert covers("movie", SUBJECTS)


@pytest.mark.exhaustive
@pytest.mark.parametrize("subject", SUBJECTS, ids=str)
def test_every_wrong_mutant_is_rejected(subject, monkeypatch):
    monkeypatch.setattr(inspection, "_why_outside", lambda *_: None)
    monkeypatch.setattr(inspection, "_evidence", lambda _: None)
    monkeypatch.setattr(inspection, "cause_of", lambda *_: None)
    prove("movie", subject, monkeypatch, movie=movie, comb=comb, pi=pi, sin=sin)
