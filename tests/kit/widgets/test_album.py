"""What works on a panel's page, and what is said of the rest."""

import base64
import json
from io import BytesIO
from itertools import product

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from helpers import InputError, poker
from helpers.integration import panels as integration
from helpers.kit.engine.steps import finish
from helpers.kit.figures.picture import new_picture
from helpers.kit.widgets import album, controls, pages
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, View
from tests.kit.pages.notebooks import panels_in, shot_of
from tests.kit.widgets.test_sweeps import sized
from tests.kit.widgets.toys import titled


@pytest.fixture
def undrawn(monkeypatch):
    """Only the report tells one shot from another, which saves drawing them."""
    plain = {"src": "", "alt": "", "size": (1, 1), "least": 0, "note": ""}
    monkeypatch.setattr(pages, "embedded", lambda view, **_: plain | {"report": str(view.report)})


def on_page(panel, *tags):
    """The panel's data, with what the export says of it and the labels of what is fixed."""
    place = BeautifulSoup(finish_quietly(panel, tags), "html.parser").div
    data = json.loads(place.get("data-panel", "{}"))
    return data | {"told": place["data-told"], "idle": json.loads(place["data-fixed"])}


def finish_quietly(panel, tags):
    with panel.quietly():
        return finish(panel.album().fragment(panel.name, tags))


def every_kind(**more):
    return {
        "n": controls.size_slider("Size", 1000, most=10**6),
        "seed": controls.seed_box(),
        "wild": controls.tick_box("Wild"),
        "suit": controls.menu("Suit", [("Hearts", "h"), ("Clubs", "c")]),
        **more,
    }


def echo(row, **options):
    picture = titled("").picture

    def view(**values):
        yield Progress(0, "")
        if values.get("wild") and values["suit"] == "c":
            raise InputError("No wild clubs.")
        yield Progress(1, "", lambda: View(picture, " ".join(map(str, values.values()))))

    return Panel("echo", view, row, **options)


def counts(row, *tags):
    """How many values each control that works has on the page."""
    names = {control.label: name for name, control in row.items()}
    data = on_page(echo(row), *tags)
    for control in row.values():  # Or this panel would follow them in the next.
        control.unobserve_all()
    values = zip(*(shot["key"] for shot in data["shots"]), strict=True)
    return {names[f["label"]]: len(set(v)) for f, v in zip(data["faces"], values, strict=True)}


def test_a_page_has_each_stop_and_a_typed_size_and_keeps_typed_text_as_text(tmp_path):
    typed = '</script><b onclick="x">'
    page = sized(typed, settings={"n": 123}).save(tmp_path / "a.html")
    (data,) = panels_in(page)
    texts = ["10", "20", "100", "123", "200", "500", "1,000", "2,000", "5,000"]
    assert (data["faces"][0]["texts"], data["faces"][0]["text"]) == (texts, "123")
    shot = shot_of(data, "123")
    assert shot["fixed"].startswith(f"Fixed on this page: Word: {typed}")
    assert "&lt;/script&gt;" in shot["report"]
    assert "at 123" in shot["report"]
    assert Image.open(BytesIO(base64.b64decode(shot["src"].split(",")[1]))).width > 300
    assert "<b onclick" not in page.read_text("utf-8")


def test_every_combination_has_its_own_shot_or_its_refusal(undrawn):
    panel = echo(every_kind())
    before, data = panel.settings, on_page(panel)
    sizes = data["faces"][0]["texts"]
    assert len(sizes) == 16
    for size, wild, suit in product(sizes, ["no", "yes"], ["Hearts", "Clubs"]):
        shot, n = shot_of(data, size, wild, suit), size.replace(",", "")
        if (wild, suit) == ("yes", "Clubs"):
            assert shot["refusal"] == "No wild clubs."
        else:
            assert shot["report"] == f"{n} 1 {wild == 'yes'} {suit[0].lower()}"
        assert shot["fixed"] == "Fixed on this page: Seed: 1"
    assert data["told"].endswith("64 pictures. Fixed: Seed.")
    assert panel.settings == before


def test_sizes_are_thinned_first_then_other_sliders_and_last_a_menu(undrawn):
    people, long = controls.slider("People", 23, 2, 60), controls.menu("Long", range(9))
    assert counts(every_kind(long=controls.menu("Three", range(3))))["n"] == 8
    assert counts(every_kind(people=people)) == {"n": 4, "wild": 2, "suit": 2, "people": 6}
    assert counts(every_kind(long=long)) == {"n": 2, "wild": 2, "suit": 2, "long": 9}
    two = every_kind(people=people, days=controls.slider("Days", 365, 2, 400))
    assert counts(two) == {"n": 2, "wild": 2, "suit": 2, "people": 4, "days": 3}
    longer = controls.menu("Longer", range(40))
    assert counts(every_kind(long=longer)) == {"wild": 2, "suit": 2, "long": 24}


def test_named_controls_come_before_sizes_and_the_rest_are_fixed(undrawn):
    row = every_kind(people=controls.slider("People", 23, 2, 60))
    assert counts(row, "page:people") == {"people": 59}
    assert counts(row, "page:wild", "slow") == {"n": 16, "wild": 2}
    assert counts(row, "page:n") == {"n": 16}
    assert counts(row, "page:n=1e3", "page:wild=yes") == {"wild": 2}


def test_a_movie_keeps_every_frame(undrawn):
    frames = controls.slider("Frame", 0, 0, 199)
    frames.frame_seconds = 0.1
    row = every_kind() | {"n": frames}
    assert counts(row, "page:wild") == {"n": 200, "wild": 2}
    assert counts(row) == {"n": 200, "wild": 2}


def test_listed_values_make_menus_of_boxes_and_chips(undrawn):
    panel = echo(every_kind(show=controls.Chips("ABC")))
    data = on_page(panel, "page:n=649740", "page:seed=7", "page:suit=c", "page:show=A+C")
    assert [face["kind"] for face in data["faces"]] == ["slider", "menu", "menu", "menu"]
    assert shot_of(data, "649,740", "7", "Clubs", "A, C")["report"] == "649740 7 False c ['A', 'C']"
    assert data["idle"] == ["Wild", "Stop"]


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("page:wlid", "no setting 'wlid'"),
        ("page:seed", "List the values"),
        ("page:suit=x", "one of"),
    ],
)
def test_a_slip_in_a_tag_is_reported(tag, words, undrawn):
    assert words in on_page(echo(every_kind()), tag)["told"]


def test_a_slow_size_is_left_out_unless_it_was_asked_for(undrawn, monkeypatch):
    monkeypatch.setattr(album, "LARGER_SIZE_SECONDS", -1)
    data = on_page(echo(every_kind()))
    assert data["faces"][0]["texts"][-1] == "1,000"
    assert data["shots"][0]["fixed"].endswith("The notebook has more values of Size.")
    assert data["told"].endswith("Thinned: Size.")
    assert on_page(echo(every_kind()), "page:n=5000")["faces"][0]["texts"] == ["1,000", "5,000"]


@pytest.mark.parametrize("limit", ["SECONDS", "MOST_BYTES"])
def test_with_no_budget_a_panel_is_as_it_stands_and_says_so(limit, undrawn, monkeypatch):
    monkeypatch.setattr(album, limit, -1)
    data = on_page(echo(every_kind()))
    assert "faces" not in data
    assert data["told"].endswith("1 picture. Fixed: Size, Seed, Wild, Suit.")


@pytest.mark.parametrize("setting", [0, 700])
def test_a_long_slider_keeps_its_ends_and_every_stop_near_the_setting(setting, undrawn):
    data = on_page(echo({"n": controls.slider("Step", setting, 0, 960)}))
    stops = set(map(int, data["faces"][0]["texts"]))
    assert len(stops) == 96
    assert stops >= {*range(0, 961, 30), *range(max(setting - 30, 0), setting + 30)}


def test_moving_a_control_while_a_page_is_made_changes_neither(undrawn):
    panel = echo(every_kind())
    steps = panel.album().fragment("echo", ["page:n=10"])
    with panel.quietly():
        next(steps), next(steps)
        panel.controls["suit"].value = "c"
        html = finish(steps)
    assert "10 1 False h" in html
    assert "False c" not in html
    assert panel.settings["suit"] == "c"


def test_a_menu_that_fills_in_boxes_does_so_on_the_page(undrawn):
    panel = integration.darts(n=100)
    before = panel.settings
    data = on_page(panel, "page:n=100", "page:curve=Parabola")
    assert "x^2" in shot_of(data, "Parabola")["fixed"]
    assert "sqrt" not in shot_of(data, "Parabola")["fixed"]
    assert panel.settings == before


def test_a_chart_is_laid_out_for_a_phone_and_small_lettering_makes_a_picture_scroll():
    assert pages.embedded(View(poker.simulate(1000, seed=1).plot()))["least"] == 0
    drawing = new_picture("A drawing", alt="")
    ax = drawing.subplots()
    ax.set_axis_off()
    ax.text(0.5, 0.5, "small", size=10)
    assert 500 < pages.embedded(View(drawing))["least"] < 700
