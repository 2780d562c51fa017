"""Every prediction has the one form, and nothing before it gives its answer."""

import pytest

from tests.notebooks.predictions import (
    ASKS,
    EXPLAINS,
    LESSONS,
    Prediction,
    cells_of,
    predictions_in,
    readable,
)

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@each_lesson
def test_a_prediction_is_a_question_a_cover_and_an_explanation(path):
    cells, predictions = cells_of(path), predictions_in(path)
    asking = [i for i, cell in enumerate(cells) if "predict" in cell.source.lower()]
    assert asking == [prediction.index - 1 for prediction in predictions] != []
    for index, question, _ in predictions:
        before, code, after = (cell.source for cell in cells[index - 1 : index + 2])
        assert (before.count(ASKS), before.lower().count("predict")) == (1, 1)
        assert (code.startswith("cover("), question.endswith("?")) == (True, True), code
        assert after.startswith(EXPLAINS), question


@each_lesson
def test_each_marked_answer_is_behind_its_reveal_and_nowhere_above(path):
    cells = cells_of(path)
    for prediction in predictions_in(path):
        index = prediction.index
        hidden = "\n".join(readable(cell, revealed=True) for cell in cells[index : index + 2])
        assert prediction.given_away_by(hidden) == prediction.answers != [], prediction.question
        above = "\n".join(map(readable, cells[: index + 2]))
        assert prediction.given_away_by(above) == [], prediction.question


def test_an_answer_is_found_in_any_capitals_but_not_inside_a_longer_number():
    prediction = Prediction(0, "", ["bell curve", "252", "5 of 200"])
    assert prediction.given_away_by("A Bell\ncurve, and 252.") == ["bell curve", "252"]
    assert prediction.given_away_by("0.252, 1,252, 2520 or 95 of 200") == []
