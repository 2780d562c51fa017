from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from helpers import InputError, movie
from helpers.movie import panels
from tests.support import downloaded, move_every_control, press, showing


def test_every_control_of_the_player_moves_to_its_ends():
    panel = panels.player(movie.draw_frame, movie.draw_galton)
    panel.controls["right"].value = 12
    move_every_control(panel, may_refuse=True)


def test_every_control_of_the_galton_panel_moves_to_its_ends():
    panel = panels.galton()
    move_every_control(panel)
    press(panel, "CSV")
    table = pd.read_csv(BytesIO(downloaded(panel)[1]))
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
    press(panel, "SVG")
    good = downloaded(panel)
    panel.controls["n"].value = 1
    assert "Does a loop never end?" in panel.message
    press(panel, "SVG")
    assert downloaded(panel) == good


def test_the_gif_is_the_chosen_movie_in_the_shape_of_the_rectangle():
    def draw_red(window, n, *edges):
        movie.paint(window, [movie.box(0, 0, 1, 1, (1, n / 4, 0))], *edges)

    panel = panels.player(movie.draw_frame, draw_red, frames=3)
    panel.controls["title"].value = "draw_red"
    panel.controls["right"].value = 6.5
    press(panel, "GIF")
    name, content = downloaded(panel)
    gif = Image.open(BytesIO(content))
    assert (name, gif.n_frames, gif.size) == ("movie-draw-frame.gif", 3, (320, 640))
    assert (np.array(gif.convert("RGB")) == (255, 0, 0)).all()


@pytest.mark.parametrize(
    ("movies", "frames", "cause"),
    [([None], 5, "without brackets"), ([lambda n: n], 5, "TypeError"), ([], 0, "number of frames")],
)
def test_what_cannot_be_played_is_refused(movies, frames, cause):
    with pytest.raises(InputError, match=cause):
        panels.player(*movies, frames=frames)
