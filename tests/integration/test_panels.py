from io import BytesIO
from itertools import combinations

import pandas as pd
import pytest

from helpers import InputError
from helpers.integration import integrate, panels, plots, studies
from helpers.integration._curves.reference import MENU
from helpers.kit.engine.randomness import Stream
from helpers.kit.figures.digest import digest
from helpers.kit.figures.picture import Picture
from helpers.kit.figures.renderer import renderer_for
from tests.support import download, move_every_control, press, showing

SMALL = {"darts": {"n": 10}, "clipped": {"n": 1000}, "ball": {"n": 20_000}, "errors": {"n": 2000}}


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    for name in ("HISTOGRAM_RUNS", "ERROR_RUNS", "RACE_RUNS", "AIMED_RUNS"):
        monkeypatch.setattr(panels, name, 3)


@pytest.fixture
def unrendered(monkeypatch):
    """Pixels are most of a panel's cost, so a test that never looks at them goes without."""
    monkeypatch.setattr(Picture, "screen_png", lambda _: b"")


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
        with panel.acting():
            panel.controls[name].hear(text)
            panel.update(moved=[panel.controls[name]])


def reported(panel):
    return panel.stage.shot.report.plain


@pytest.mark.parametrize("name", panels.__all__)
def test_every_control_changes_the_picture_and_the_numbers_download(name):
    panel = getattr(panels, name)(**SMALL.get(name, {}))
    typed = (
        {"curve": ["Parabola"], "f": ["x"], "right": ["1"], "n": [20]} if name == "darts" else {}
    )
    move_every_control(panel, **typed)
    assert {"sample_size", "rules"} < set(pd.read_csv(BytesIO(download(panel, "csv")[1])))


@pytest.mark.parametrize(
    ("name", "start", "changes"),
    [
        ("darts", {"f": "1/x", "right": 1, "n": 5000}, {"curve": "Wave", "right": "pi", "n": 777}),
        ("darts", {"f": "x^2", "left": 1e6, "right": 1e6 + 1, "n": 50}, {"curve": "Wave"}),
        ("clipped", {"n": 5000}, {"ceiling": 400, "n": 777}),
        ("histogram", {"n": 5000}, {"curve": "Narrow spike", "n": 77}),
        ("errors", {"n": 5000}, {"n": 1234, "all_runs": False}),
        ("race", {}, {"curve": "Wave", "show": ["sobol"]}),
        ("aiming", {}, {"centre": 0.733, "spread": 0.005}),
        ("ball", {"n": 100_000}, {"n": 23_456}),
    ],
)
def test_a_used_panel_shows_what_a_new_one_with_its_settings_does(name, start, changes):
    panel = getattr(panels, name)(**start)
    panel.set(**changes)
    fresh = getattr(panels, name)(**panel.settings)
    assert (showing(fresh), fresh.settings) == (showing(panel), panel.settings)


@pytest.mark.parametrize(
    ("name", "start", "changes"),
    [
        ("darts", {"n": 200_000}, [{"curve": "Quarter circle", "n": 50_000}, {"n": 200_000}]),
        ("clipped", {"n": 200_000}, [{"n": 5000}]),
        ("histogram", {"n": 5000}, [{"n": 100}, {"n": 2000}, {"n": 5000}]),
        ("errors", {"n": 20_000}, [{"n": 5000}, {"all_runs": False}]),
        ("race", {"show": "sobol"}, [{"show": studies.RACERS}]),
        ("aiming", {}, [{"centre": 0.73}, {"spread": 0.1}]),
        ("ball", {"n": 100_000}, [{"n": 50_000}]),
    ],
)
@pytest.mark.usefixtures("unrendered")
def test_going_back_or_changing_what_is_shown_samples_nothing(name, start, changes, monkeypatch):
    panel = getattr(panels, name)(**start)
    opened, real = [], Stream.__init__
    monkeypatch.setattr(Stream, "__init__", lambda *given: opened.append(real(*given)))
    # The picture throws its own 3,000 darts again.
    monkeypatch.setattr(plots, "_draw_darts", lambda *_: 0)
    for change in changes:
        panel.set(**change)
    assert opened == []
    panel.set(seed=987_654)
    assert opened


@pytest.mark.usefixtures("unrendered")
def test_the_histogram_counts_the_darts_that_integrate_throws():
    panel = panels.histogram(curve="Parabola")
    for n in (77, 3000, 50_000, 2049):
        panel.set(n=n)
        runs = panel.shown.picture.data()
        fresh = [
            integrate("x^2", (0, 2), (0, 4), n=n, seed=seed).below for seed in runs["run_seed"]
        ]
        assert runs["below"].tolist() == fresh


@pytest.mark.usefixtures("unrendered")
def test_one_run_alone_does_not_give_the_slope_away():
    panel = panels.errors(n=1000, all_runs=False)
    assert "slope" not in " ".join([panel.shown.picture.title, *lettering(panel)])
    panel.set(all_runs=True)
    assert "slope" in panel.shown.picture.title


@pytest.mark.usefixtures("unrendered")
def test_each_curve_on_the_menu_shows_the_four_figures_of_its_run():
    panel = panels.darts()
    for name, (formula, x, y, _) in reversed(MENU.items()):
        panel.set(curve=name)
        run = integrate(formula, x, y, n=1000, seed=2)
        assert digest(panel.shown.picture) == digest(plots.board(run))
        *_, points, _, below, _, box_area, _, area = lettering(panel)
        assert (points, int(below), float(box_area)) == ("1,000", run.below, run.box_area)
        assert float(area) == pytest.approx(run.estimate)
        assert "closed form" in reported(panel)
        assert (panel.settings["curve"], panel.message) == (name, f"Read as y = {run.reading}.")


@pytest.mark.usefixtures("unrendered")
def test_raising_the_slider_adds_darts_and_says_when_not_all_are_drawn():
    panel = panels.darts()
    fewer = darts_drawn(panel)
    assert len(fewer) == 1000
    assert "drawn" not in lettering(panel)[0]
    panel.set(n=10**5)
    assert fewer < darts_drawn(panel)
    assert f"first {len(darts_drawn(panel)):,} drawn" in lettering(panel)[0]


@pytest.mark.usefixtures("unrendered")
def test_a_typed_curve_that_leaves_the_rectangle_is_noted_until_one_is_suggested():
    panel = panels.darts(f="2x sin x", right="pi")
    reading = "Read as y = 2*x*sin(x)."
    assert panel.message.startswith(f"{reading} The curve leaves the rectangle")
    press(panel, "Suggest a rectangle")
    assert (panel.settings["ceiling"], panel.message) == (3.7, reading)
    assert "Quadrature (scipy)" in reported(panel)
    assert "6.28" in reported(panel)


def test_choosing_a_preset_again_restores_it_whichever_box_was_changed():
    panel = panels.darts(curve="parabola", n=10)
    before = showing(panel), panel.settings
    for name, text in {"f": "x", "left": "1", "right": "", "floor": "-1", "ceiling": "9"}.items():
        type_in(panel, **{name: text})
        assert panel.settings["curve"] == "Your own"
        type_in(panel, curve="Parabola")
        assert (showing(panel), panel.settings) == before


def offers(panel):
    return [button.label for button in panel.form.rows[-1] if not button.hidden]


@pytest.mark.parametrize(
    ("texts", "buttons", "area"),
    [
        ({"f": "1/1+x^2", "right": "1"}, ["1/(1 + x^2)", "(1/1) + x^2"], "0.785"),
        ({"f": "1/x+1", "left": "1"}, ["1/(x + 1) instead"], "0.405"),
        ({"f": "3t^2"}, ["3x^2"], "8.000"),
        ({"f": "x^2", "left": "3", "right": "0"}, ["-(x^2) with x from 0 to 3"], "−9.000"),
        (
            {"f": "e^-x", "right": "∞"},
            ["(e^(-tan(x)))/((cos(x))^2) with x from 0 to pi/2"],
            "1.000",
        ),
    ],
)
@pytest.mark.usefixtures("unrendered")
def test_one_click_on_the_first_offer_gives_the_area_that_was_meant(texts, buttons, area):
    panel = panels.darts(n=10)
    assert offers(panel) == []
    type_in(panel, **texts)
    assert offers(panel) == [f"Use {button}" for button in buttons]
    press(panel, offers(panel)[0])
    assert (panel.error, offers(panel)) == (None, [])
    assert reported(panel).splitlines()[2].split()[-1].startswith(area)


def test_no_value_is_shown_where_the_integral_does_not_converge():
    panel = panels.darts(f="1/x", right=1)
    assert "does not converge" in reported(panel)
    assert "No value could be confirmed" in panel.shown.picture.axes[1].get_title("right")
    assert not any("dashed" in text for text in lettering(panel))


@pytest.mark.parametrize(
    ("texts", "blamed", "cause"),
    [
        ({"f": "foo(x)"}, "f", "not a known name"),
        ({"right": "3"}, "right", "undefined beyond about x = 2"),
        ({"f": "sqrt(x - 1)"}, "left", "undefined below about x = 1"),
        ({"f": "sqrt(x - 5)"}, "f", "undefined for x from 0 to 2"),
        ({"f": "sqrt((x - 1)^2 - 0.01)"}, "f", "undefined from about x = 0.9"),
        ({"ceiling": "0"}, "ceiling", "no height"),
        ({"left": "5"}, "left", "runs backwards"),
        ({"left": "5", "floor": "-1", "right": "4"}, "right", "runs backwards"),
        ({"floor": "-inf"}, "floor", "finite number"),
    ],
)
def test_a_refusal_outlines_the_box_at_fault_and_keeps_the_last_picture(texts, blamed, cause):
    panel = panels.darts(n=10)
    before = showing(panel)[:2]
    type_in(panel, **texts, seed="3", n=3)
    assert cause in panel.message
    assert panel.status.blamed is panel.controls[blamed]
    assert showing(panel)[:2] == before


@pytest.mark.usefixtures("unrendered")
def test_a_rectangle_that_cannot_be_suggested_blames_the_box_and_not_the_button():
    panel = panels.darts(n=10)
    type_in(panel, right="3")
    press(panel, "Suggest a rectangle")
    assert panel.status.blamed is panel.controls["right"]


@pytest.mark.parametrize(("f", "left", "right"), [("x^3", 0, 100), ("x^2", 1e6, 1e6 + 1)])
def test_axis_labels_are_whole_and_distinct_on_screen_and_in_the_export(f, left, right):
    panel = panels.darts(f=f, left=left, right=right, n=200)
    press(panel, "Suggest a rectangle")
    picture = panel.shown.picture
    tick_labels(picture)
    svg = download(panel, "svg")[1].decode()
    assert [text for text in tick_labels(picture) if f"<!-- {text} -->" not in svg] == []


def tick_labels(picture):
    """The labels as last drawn. Each must give its tick's value, in the picture and by itself."""
    texts, boxes = [], []
    for axis in (picture.axes[0].xaxis, picture.axes[0].yaxis, picture.axes[1].yaxis):
        low, high = axis.get_view_interval()
        ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
        shown = [(place, label) for place, label in ticks if low <= place <= high]
        assert len(shown) >= 2
        for place, label in shown:
            assert abs(read_label(label.get_text()) - place) < (high - low) / 1000
            texts.append(label.get_text())
            boxes.append(label.get_window_extent(renderer_for(picture)))
    assert all(box.x0 >= 0 and box.x1 <= picture.bbox.x1 for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    return texts


def read_label(text):
    return float(
        text.replace("×10", "e").translate(str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ","))
    )


def test_the_four_figures_are_written_in_full():
    *_, box_area, recipe, _ = lettering(panels.darts(f="x^3", right=100, floor=-1e4, ceiling=1e6))
    assert (box_area, recipe) == ("101,000,000", "Area: below / points × area of R − 1,000,000")


def test_a_race_needs_a_runner():
    with pytest.raises(InputError, match="at least one method"):
        panels.race(show=[])


def test_only_darts_can_be_drawn_on_the_board():
    with pytest.raises(InputError, match=r"try run\.plot"):
        plots.board(integrate("x", (0, 1), n=10, seed=1, method="sobol"))


@pytest.mark.parametrize(("n", "seed"), [(1, 0), (20_000, 2**128 - 1)])
def test_every_slide_exports_its_numbers(n, seed):
    for picture in plots.slides(n, seed).values():
        assert {"seed", "sample_size", "rules"} < set(pd.read_csv(BytesIO(picture.export("csv"))))
        assert picture.screen_png().startswith(b"\x89PNG")
