import base64
import html
import json
import re
from io import BytesIO

import pytest
from PIL import Image

from helpers import InputError
from helpers.kit.widgets import controls, sweeps
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress
from tests.kit.widgets.toys import titled


def sized(word="tea", **settings):
    def view(n, word):
        if n == 50:
            raise InputError("Not fifty.")
        yield Progress(1, "", lambda: titled(n, report=f"{word} at {n}"))

    size = controls.size_slider("Size", 1000, most=5000)
    return Panel("sized", view, {"n": size, "word": controls.text_box("Word", word)}, **settings)


def page_data(path):
    return json.loads(html.unescape(re.search('data-panel="(.*?)"', path.read_text("utf-8"))[1]))


def test_save_writes_what_is_on_screen_with_a_pictures_keywords(tmp_path):
    panel = sized()
    panel.set(n=20)
    panel.set(n=1000)
    assert panel.save(tmp_path / "a.png") == tmp_path / "a.png"
    assert Image.open(tmp_path / "a.png").info["Title"] == "1000"
    picture = Image.open(panel.save(tmp_path / "b.png", title="Mine", dpi=50))
    assert (picture.info["Title"], picture.size) == ("Mine", (150, 100))


def test_a_gif_runs_up_to_the_size_on_screen(tmp_path):
    panel = sized()
    gif = Image.open(panel.save(tmp_path / "a.gif"))
    assert (gif.n_frames, gif.info["loop"]) == (len([10, 20, 100, 200, 500, 1000]), 0)
    assert panel.shown.picture.title == "1000"
    assert Image.open(panel.save(tmp_path / "a.gif", dpi=50)).size == (150, 100)


def test_a_panel_with_no_slider_has_no_gif_or_page(tmp_path):
    with pytest.raises(InputError, match=r"must end in one of \.png, \.svg, \.pdf\."):
        Panel("still", lambda: titled(""), {}).save(tmp_path / "a.html")


def test_a_page_has_each_stop_and_a_typed_size_and_keeps_typed_text_as_text(tmp_path):
    typed = '</script><b onclick="x">'
    page = sized(typed, settings={"n": 123}).save(tmp_path / "a.html")
    data = page_data(page)
    texts = ["10", "20", "100", "123", "200", "500", "1,000", "2,000", "5,000"]
    assert (data["slider"]["texts"], data["slider"]["text"]) == (texts, "123")
    assert data["settings"] == f"Word: {typed}"
    assert "&lt;/script&gt;" in data["shots"][3]["report"]
    assert "at 123" in data["shots"][3]["report"]
    assert Image.open(BytesIO(base64.b64decode(data["shots"][3]["src"].split(",")[1]))).width > 300
    assert "<b onclick" not in page.read_text("utf-8")


@pytest.mark.parametrize("limit", ["PAGE_STOP_SECONDS", "PAGE_GIVE_UP_SECONDS"])
def test_a_page_stops_short_at_a_slow_stop_but_not_before_the_one_on_screen(
    limit, tmp_path, monkeypatch
):
    monkeypatch.setattr(sweeps, limit, -1)
    data = page_data(sized().save(tmp_path / "a.html"))
    assert data["slider"]["texts"][-1] == "1,000"
    assert data["settings"].endswith("In the notebook it goes on to 5,000")


@pytest.mark.parametrize(
    ("setting", "stops"), [(0, "0 1 2 3 50 100"), (70, "0 50 68 69 70 71 100")]
)
def test_a_long_slider_keeps_its_ends_and_every_stop_near_the_setting(
    setting, stops, tmp_path, monkeypatch
):
    monkeypatch.setattr(sweeps, "PAGE_NEAR_STOPS", 4)
    monkeypatch.setattr(sweeps, "PAGE_FAR_STOPS", 3)
    row = {"n": controls.slider("Step", setting, 0, 100)}
    page = Panel("long", lambda n: titled(n), row).save(tmp_path / "a.html")
    assert page_data(page)["slider"]["texts"] == stops.split()
