import pytest
from PIL import Image

from helpers import InputError
from helpers.kit.widgets import controls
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


def test_a_gif_of_a_small_sample_ends_there_too(tmp_path):
    assert Image.open(sized(settings={"n": 100}).save(tmp_path / "a.gif")).n_frames == 3
