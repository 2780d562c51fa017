"""The notebook's own tricks, and the lines that it offers for pasting."""

import ast
import re

import nbformat
import numpy as np
import pytest

from helpers.kit.resources import NOTEBOOKS
from helpers.movie.exercises.exposures import RECTANGLES, region, shoot

CELLS = nbformat.read(NOTEBOOKS / "06_moveable_movies.ipynb", 4).cells


@pytest.fixture(scope="module")
def lesson():
    """The notebook's imports, constants and functions, without its pictures."""
    names = {}
    for cell in CELLS:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            constant = isinstance(statement, ast.Assign) and ast.unparse(statement)[0].isupper()
            if constant or isinstance(statement, ast.ImportFrom | ast.FunctionDef):
                exec(ast.unparse(statement), names)
    return names


@pytest.mark.parametrize("name", ["draw_twice", "draw_in_cinema", "draw_inside_itself"])
def test_each_trick_stays_in_its_rectangle(lesson, name):
    for place in (RECTANGLES["tall"], RECTANGLES["negative"]):
        shot = shoot(lesson[name], [88], place)
        assert shot.inked[region(place)].mean() > 0.5
        assert not shot.strays.any()


def test_the_boat_and_the_mapping_pass_their_checks_and_the_lighthouse_does_not(lesson):
    assert lesson["check"](lesson["to_window"])
    assert lesson["check"](lesson["draw_sailing"], "draw_mine")
    assert lesson["check"](lesson["draw_lighthouse"], "draw_mine").picture is not None


def test_the_transform_agrees_with_the_mapping_by_hand(lesson):
    for place in RECTANGLES.values():
        by_hand = lesson["to_window"](0.3, 0.9, *place)
        assert np.allclose(lesson["unit_to"](*place).transform((0.3, 0.9)), by_hand)
        assert np.allclose(lesson["letterbox"](1.5, *place), place.letterbox(1.5))


def test_the_lines_for_saving_work(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (text,) = (cell.source for cell in CELLS if "## Take it with you" in cell.source)
    monkeypatch.setitem(lesson["plots"].save_gif.__kwdefaults__, "frames", 3)
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], lesson)
    assert {path.suffix for path in tmp_path.glob("movies/*")} == {".gif", ".svg", ".pdf"}
