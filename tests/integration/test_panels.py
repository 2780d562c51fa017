from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError
from helpers.display.digest import digest
from helpers.integration import integrate, panels, plots
from helpers.integration.menu import MENU
from tests.support import downloaded, move_every_control, press, showing


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    for name in ("HISTOGRAM_RUNS", "ERROR_RUNS", "RACE_RUNS", "AIMED_RUNS"):
        monkeypatch.setattr(panels, name, 3)


def lettering(panel):
    axes = panel.shown.picture.axes
    return [
        *(ax.get_title("left") for ax in axes),
        *(t.get_text() for ax in axes for t in ax.texts),
    ]


def darts_drawn(panel):
    below, above = panel.shown.picture.axes[0].lines[:2]
    assert below.get_marker() != above.get_marker()
    return {tuple(dart) for line in (below, above) for dart in line.get_xydata()}


def type_in(panel, **texts):
    for name, text in texts.items():
        panel.controls[name].value = text


@pytest.mark.parametrize("name", panels.__all__)
def test_every_control_moves_to_its_ends_and_the_numbers_download(name):
    panel = getattr(panels, name)()
    move_every_control(panel)
    press(panel, "CSV")
    assert {"sample_size", "rules"} < set(pd.read_csv(BytesIO(downloaded(panel)[1])))


def test_each_curve_on_the_menu_shows_the_four_figures_of_its_run():
    panel = panels.darts()
    for name, (formula, x, y, _) in reversed(MENU.items()):
        panel.rows[0][0].value = name
        run = integrate(formula, x, y, n=1000, seed=2)
        assert digest(panel.shown.picture) == digest(plots.board(run))
        *_, points, _, below, _, box_area, _, area = lettering(panel)
        assert (points, int(below), float(box_area)) == ("1,000", run.below, run.box_area)
        assert float(area) == pytest.approx(run.estimate)
        assert "closed form" in panel.report.value
        assert panel.message == ""


def test_raising_the_slider_adds_darts_and_says_when_not_all_are_drawn():
    panel = panels.darts()
    fewer = darts_drawn(panel)
    assert len(fewer) == 1000
    assert "drawn" not in lettering(panel)[0]
    panel.controls["n"].value = 10**5
    assert fewer < darts_drawn(panel)
    assert f"first {len(darts_drawn(panel)):,} drawn" in lettering(panel)[0]


def test_a_typed_curve_that_leaves_the_rectangle_is_noted_until_one_is_suggested():
    panel = panels.darts()
    type_in(panel, f="2x sin(x)", right="pi")
    assert panel.rows[0][0].value == "Your formula"
    assert "leaves the rectangle" in panel.message
    press(panel, "Suggest a rectangle")
    assert (panel.controls["ceiling"].value, panel.message) == ("3.7", "")
    assert "Quadrature (scipy)" in panel.report.value
    assert "6.28" in panel.report.value
    panel.rows[0][0].value = "Quarter circle"
    assert showing(panel) == showing(panels.darts())


def test_no_value_is_shown_where_quadrature_does_not_converge():
    panel = panels.darts()
    type_in(panel, f="1/x", right="1")
    assert "does not converge" in panel.report.value
    assert "No exact value" in panel.shown.picture.axes[1].get_title("right")
    assert not any("dashed" in text for text in lettering(panel))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("f", "foo(x)", "not a known name"),
        ("right", "3", "undefined beyond about x = 2"),
        ("ceiling", "0", "no height"),
        ("left", "5", "runs backwards"),
        ("floor", "-inf", "finite number"),
    ],
)
def test_a_refusal_keeps_the_last_good_picture(name, text, cause):
    panel = panels.darts()
    before = showing(panel)[:2]
    type_in(panel, **{name: text})
    assert cause in panel.message
    assert showing(panel)[:2] == before


def test_a_race_needs_a_runner():
    panel = panels.race()
    with panel.quietly():
        for chip in panel.controls["show"].children:
            chip.value = False
    panel.refresh()
    assert "at least one method" in panel.message


def test_only_darts_can_be_drawn_on_the_board():
    with pytest.raises(InputError, match=r"try run\.plot"):
        plots.board(integrate("x", (0, 1), n=10, seed=1, method="sobol"))


@pytest.mark.parametrize(("n", "seed"), [(1, 0), (20_000, 2**128 - 1)])
def test_every_slide_exports_its_numbers(n, seed):
    for picture in plots.slides(n, seed).values():
        assert {"seed", "sample_size", "rules"} < set(pd.read_csv(BytesIO(picture.export("csv"))))
        assert picture.screen_png().startswith(b"\x89PNG")
