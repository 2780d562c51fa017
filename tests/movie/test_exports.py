import numpy as np
import pytest
from PIL import Image, ImageSequence

from helpers import InputError, movie
from helpers.movie import plots
from tests.movie.test_drawing import pixels


def draw_grey(window, n, *edges):
    movie.paint(window, [movie.box(0, 0, 1, 1, (n / 255,) * 3)], *edges)


def draw_too_bright(window, n, *edges):
    draw_grey(window, 200 * n, *edges)


def test_a_gif_loops_through_every_frame_in_order_without_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    path = plots.save_gif(draw_grey, tmp_path / "new" / "grey.GIF", width=37, height=21)
    with Image.open(path) as gif:
        assert (gif.size, gif.info["loop"], gif.info["duration"]) == ((37, 21), 0, 80)
        greys = [
            image.convert("RGB").getpixel((36, 20))[0] for image in ImageSequence.Iterator(gif)
        ]
    assert greys == list(range(144))


def test_a_gif_keeps_the_movies_colours(tmp_path):
    def draw_leap(window, n, *edges):
        movie.draw_frame(window, 87 + n, *edges)

    picture = plots.frame(movie.draw_frame, 88)
    picture.set_dpi(64)
    with Image.open(plots.save_gif(draw_leap, tmp_path / "fox.gif", frames=2)) as gif:
        gif.seek(1)
        errors = np.abs(np.array(gif.convert("RGB"), int) - pixels(picture))
    assert errors.mean() < 1


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("old.mp4", {}, r"must end in one of \.gif"),
        ("old.gif", {"frames": 0}, "number of frames"),
        ("old.gif", {"width": 2.5}, "width"),
        ("old.gif", {"frames": 1000, "width": 1920}, "too many to hold"),
        ("old.gif", {"frames": 3, "width": 16}, "is not a colour"),
        ("old.gif/new.gif", {"frames": 1}, "Could not write"),
    ],
)
def test_a_refused_gif_leaves_the_earlier_file_whole(name, settings, cause, tmp_path):
    (tmp_path / "old.gif").write_bytes(b"earlier")
    with pytest.raises(InputError, match=cause):
        plots.save_gif(draw_too_bright, tmp_path / name, **settings)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.parametrize(
    ("kind", "start"),
    [
        ("png", b"\x89PNG"),
        ("svg", b"<?xml"),
        pytest.param("pdf", b"%PDF", marks=pytest.mark.exhaustive),
    ],
)
def test_a_frame_and_a_contact_sheet_save_the_same_bytes_every_time(kind, start, tmp_path):
    for make in (
        lambda: plots.frame(movie.draw_frame, 88),
        lambda: plots.contact_sheet(movie.draw_galton, every=100),
    ):
        content = make().save(tmp_path / f"picture.{kind}").read_bytes()
        assert content.startswith(start)
        assert content == make().export(kind)


@pytest.mark.parametrize(
    ("frames", "every", "count"), [(144, 1, 144), (7, 1, 7), (1, 1, 1), (10, 4, 3)]
)
def test_a_contact_sheet_gives_each_frame_a_cell_in_reading_order(frames, every, count):
    calls = []
    plots.contact_sheet(lambda _, *call: calls.append(call), frames=frames, every=every)
    assert [n for n, *_ in calls] == [every * i for i in range(count)]
    corners = [(-top, left) for _, left, _, _, top in calls]
    assert corners == sorted(set(corners))


def test_the_slides_carry_their_numbers_and_seed():
    slides = plots.slides(1000, 5)
    assert all(len(picture.data()) for picture in slides.values())
    for name in ("galton-contact-sheet", "galton-bell", "galton-convergence"):
        assert slides[name].settings["seed"] == 5
        assert "seed 5" in slides[name].caption
