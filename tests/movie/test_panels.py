from functools import partial
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from helpers import InputError, movie
from helpers.kit.engine.steps import finish
from helpers.kit.widgets.screen import Screen
from helpers.movie import panels
from helpers.movie.simulation import Drops
from tests.support import download, move_every_control, showing

NOTEBOOK = """
from functools import cache
from helpers import movie

COLOURS = ["red"]

@cache
def scene():
    return [movie.box(0, 0, 1, 1, "white")]

def ball(n):
    return movie.disc(0.5, 0.5, 0.4 + n / 100, COLOURS[0])

def draw_mine(window, n, *edges):
    movie.paint(window, [*scene(), ball(n)], *edges)
"""
BLUE_BOX = 'movie.box(0, 0, 1, 1, "blue")'
REWRITTEN = f"def draw_mine(window, n, *edges): movie.paint(window, [{BLUE_BOX}], *edges)"


@pytest.fixture
def notebook():
    names = {"__name__": "__main__"}
    exec(NOTEBOOK, names)
    return names


def has_blue(content):
    return (np.array(Image.open(BytesIO(content)).convert("RGB")) == (0, 0, 255)).all(axis=2).any()


@pytest.mark.parametrize(
    "edit",
    [
        REWRITTEN,
        f"def ball(n): return {BLUE_BOX}",
        "COLOURS[0] = 'blue'",
        f"scene = cache(lambda: [{BLUE_BOX}])",
    ],
    ids=["the movie", "a function that it calls", "its data", "a cached function"],
)
def test_an_open_player_shows_and_exports_what_was_edited(notebook, edit):
    panel = panels.player(notebook["draw_mine"], frames=2)
    panel.set(n=1)
    assert not has_blue(showing(panel)[0])
    exec(edit, notebook)
    panel.look_again()
    assert panel.out_of_date.endswith("changed.")
    assert not has_blue(download(panel, "gif")[1])
    panel.bring_up_to_date()
    assert has_blue(showing(panel)[0])
    panel.set(n=0)  # This frame was kept from before.
    assert has_blue(showing(panel)[0])
    assert has_blue(download(panel, "gif")[1])


def test_a_cell_that_changes_nothing_in_the_movie_keeps_its_frames(notebook):
    panel = panels.player(notebook["draw_mine"], movie.draw_galton)
    panel.set(n=1)
    exec("def other(): pass", notebook)
    panel.look_again()
    assert (len(panel.stage.kept), panel.out_of_date) == (2, "")


def test_a_gif_in_the_making_is_of_one_scene(notebook):
    panel = panels.player(notebook["draw_mine"], frames=3)
    before, making = download(panel, "gif")[1], panel.file("gif")
    next(making), next(making)
    exec(REWRITTEN, notebook)
    panel.bring_up_to_date()
    assert finish(making) == before


def test_every_frame_starts_afresh_and_the_notebook_keeps_its_variables(notebook):
    counting = "def draw_mine(window, n, *edges):\n seen.append(n)\n window.text(5, 5, len(seen))"
    exec(f"seen = [0] * 999\n{counting}", notebook)
    panel = panels.player(notebook["draw_mine"], frames=3)
    panel.set(n=1)
    panel.set(n=2)
    assert [text.get_text() for text in panel.shown.picture.axes[0].texts] == ["1000"]
    assert len(notebook["seen"]) == 999


def test_a_partial_movie_that_uses_a_generator_is_followed_too(notebook):
    exec("DICE = (n for n in [1])\ndef ball(n): return DICE and scene()[0]", notebook)
    panel = panels.player(partial(notebook["draw_mine"]))
    exec(REWRITTEN, notebook)
    panel.bring_up_to_date()
    assert has_blue(showing(panel)[0])


def test_an_old_version_can_be_played_beside_the_new(notebook):
    old = notebook["draw_mine"]
    exec(REWRITTEN, notebook)
    panel = panels.player(old, notebook["draw_mine"])
    assert not has_blue(showing(panel)[0])
    panel.set(movie="draw_mine_2")
    assert has_blue(showing(panel)[0])


def test_a_window_that_a_movie_spoils_is_whole_again_once_the_movie_is_mended(notebook):
    exec("def draw_mine(window, n, *edges): window.axis('off')", notebook)
    panel = panels.player(notebook["draw_mine"])
    exec(REWRITTEN, notebook)
    panel.bring_up_to_date()
    assert showing(panel) == showing(panels.player(notebook["draw_mine"]))


@pytest.mark.parametrize(
    ("make", "settings"),
    [
        (panels.galton, {"n": 1234, "rows": 3, "seed": 7}),
        (
            partial(panels.player, movie.draw_frame, movie.draw_galton),
            {"n": 60, "movie": "draw_galton", "letterbox": True, "left": 3.25, "top": 8},
        ),
    ],
    ids=["galton", "player"],
)
def test_settings_give_the_same_view_again(make, settings):
    panel = make()
    panel.set(**settings)
    assert settings.items() <= panel.settings.items()
    assert showing(make(**panel.settings)) == showing(panel)


def test_the_galton_panel_keeps_its_work(monkeypatch):
    dropped, sample = [], Drops.sample
    monkeypatch.setattr(Drops, "sample", lambda *given: dropped.append(given[2]) or sample(*given))
    panel = panels.galton(n=1e6)
    panel.set(rows=4)
    dropped.clear()
    panel.set(n=30_000, rows=10)
    assert dropped == []
    panel.set(n=3e6)
    assert 0 < sum(dropped) < 2.1e6
    assert panel.shown.picture.data()["count"].tolist() == list(movie.simulate(3e6, seed=1).totals)


@pytest.mark.parametrize("keywords", [{"grey": True}, {"dpi": 300}, {"widht": 400}])
def test_a_gif_refuses_keywords_that_it_would_ignore(keywords, tmp_path):
    with pytest.raises(InputError, match=f"{next(iter(keywords))}= does not apply"):
        panels.player().save(tmp_path / "fox.gif", **keywords)
    assert list(tmp_path.iterdir()) == []


def test_pausing_on_a_frame_that_failed_does_not_draw_it_again(outside):
    drawn = outside.calls
    panel = panels.player(lambda window, n, *edges: outside.calls.append(n) or 1 / (1 - n))
    screen = Screen(panel)
    for number, moving in enumerate([True, False]):
        screen.hear({"do": "set", "values": [[0, 1]], "moving": moving, "number": number})
    assert drawn == [0, 1]
    assert "ZeroDivisionError" in panel.message


def test_the_thinnest_rectangle_still_makes_a_gif():
    panel = panels.player(frames=1, left=2, right=2.001)
    assert Image.open(BytesIO(download(panel, "gif")[1])).size == (1, 640)


def test_every_control_of_the_player_moves_to_its_ends():
    panel = panels.player(movie.draw_cinema, movie.draw_galton, right=12)
    move_every_control(panel, may_refuse=True)


def test_every_control_of_the_galton_panel_moves_to_its_ends():
    panel = panels.galton()
    move_every_control(panel)
    table = pd.read_csv(BytesIO(download(panel, "csv")[1]))
    assert table["count"].tolist() == [1, 1, 7, 36, 52, 88, 60, 32, 19, 4, 0]
    assert set(table["seed"]) == {1}


def test_letterboxing_centres_a_16_by_9_rectangle():
    panel = panels.player()
    panel.controls["right"].value = 10
    panel.controls["letterbox"].value = True
    assert panel.shown.picture.title == "draw_frame(window, 0, 2, 2.75, 10, 7.25)"


def test_crossed_edges_are_refused_and_the_picture_stays():
    panel = panels.player()
    before = showing(panel)
    panel.controls["left"].value = 19
    assert "left (19) must be less than right (18)" in panel.message
    assert showing(panel)[0] == before[0]
    panel.controls["left"].value = 2
    assert showing(panel) == before


def test_a_students_marks_and_limits_do_not_outlast_their_frame():
    def draw_messy(window, n, left, bottom, right, top):
        window.plot([left, right], [bottom, top], label="line")
        if n:
            window.bar([5], [5])
            window.imshow([[0, 1]])
            window.annotate("note", (3, 3))
            window.inset_axes((0, 0, 0.3, 0.3))
            window.legend()

    panel = panels.player(draw_messy)
    before = showing(panel)
    panel.controls["n"].value = 1
    assert panel.error is None
    panel.controls["n"].value = 0
    assert showing(panel) == before


def test_an_endless_frame_is_stopped_and_downloads_give_the_last_good_one():
    def draw_stuck(window, n, *edges):
        while n == 1:
            edges = edges[:]
        movie.draw_frame(window, n, *edges)

    panel = panels.player(draw_stuck)
    good = download(panel, "svg")
    panel.controls["n"].value = 1
    assert "Does a loop never end?" in panel.message
    assert download(panel, "svg") == good


def test_the_gif_is_the_chosen_movie_in_the_shape_of_the_rectangle():
    def draw_red(window, n, *edges):
        movie.paint(window, [movie.box(0, 0, 1, 1, (1, n / 4, 0))], *edges)

    panel = panels.player(movie.draw_frame, draw_red, frames=3)
    panel.controls["movie"].value = "draw_red"
    panel.controls["right"].value = 6.5
    name, content = download(panel, "gif")
    gif = Image.open(BytesIO(content))
    assert (name, gif.n_frames, gif.size) == ("movie-draw-red.gif", 3, (320, 640))
    assert (np.array(gif.convert("RGB")) == (255, 0, 0)).all()


@pytest.mark.parametrize(
    ("movies", "frames", "cause"),
    [
        ([None], 5, "without brackets"),
        ([lambda n: n], 5, r"\(window, 0, .*Keep the def line"),
        ([], 0, "number of frames"),
    ],
)
def test_what_cannot_be_played_is_refused(movies, frames, cause):
    with pytest.raises(InputError, match=cause):
        panels.player(*movies, frames=frames)
