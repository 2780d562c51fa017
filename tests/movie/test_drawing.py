"""The promises of draw_frame, checked pixel by pixel."""

import math
import random

import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers import InputError, movie
from helpers.kit.figures import renderer
from helpers.movie import draw_cinema, draw_frame, draw_galton
from helpers.movie.rules import SHEET
from helpers.movie.scenes import board, story, theatre
from helpers.movie.windows import marks

MOVIES = [draw_frame, draw_galton, draw_cinema]
RECTANGLES = {
    "wide": (-18, 1, 19, 4),
    "tall": (3, -9, 5, 9),
    "tiny": (1, 1, 1.4, 1.3),
    "offset": (7.33, 2.17, 18.61, 8.95),
    "negative": (-17, -9, -4, -2),
    "partly out of sight": (12, 4, 30, 16),
}
PAPER = "#00ff00"


def pixels(figure):
    return np.array(renderer.pixels(figure))


def used_window():
    """A window with a title, ticks and a plot in it already."""
    window = Figure((6, 3.4), dpi=100, facecolor=PAPER).subplots()
    window.set(xlim=(-20, 20), ylim=(-10, 10), facecolor=PAPER, title="Mine")
    window.plot([-19, 0], [9, 6], "r", lw=4)
    window.text(10, -7, "here first")
    return window


def render(draw, n, inches=(3.2, 1.8), dpi=100, place=(0, 0, 1, 1)):
    window = Figure(inches, dpi).add_axes((0, 0, 1, 1), xlim=place[::2], ylim=place[1::2])
    window.set_axis_off()
    draw(window, n, *place)
    return pixels(window.figure)


def pixel_masks(window, place):
    """The pixels that are wholly inside the visible rectangle, and those wholly outside it."""
    corners = np.sort(window.transData.transform(np.reshape(place, (2, 2))), axis=0)
    (left, bottom), (right, top) = np.clip(corners, window.bbox.min, window.bbox.max)
    width, height = map(round, window.figure.bbox.size)
    x, y = np.arange(width), np.arange(height)[::-1, None]
    inside = (x >= left) & (x + 1 <= right) & (y >= bottom) & (y + 1 <= top)
    outside = (x + 1 <= left) | (x >= right) | (y + 1 <= bottom) | (y >= top)
    return inside, outside


def assert_fills_only(window, draw, n, place):
    before = pixels(window.figure)
    draw(window, n, *place)
    after = pixels(window.figure)
    inside, outside = pixel_masks(window, place)
    assert inside.any()
    assert not (after[inside] == (0, 255, 0)).all(axis=1).any()
    assert np.array_equal(before[outside], after[outside])


@pytest.mark.parametrize("draw", MOVIES)
@pytest.mark.parametrize("kind", RECTANGLES)
def test_the_inside_is_drawn_and_nothing_outside_changes(draw, kind):
    for n in (20, 88, 135):
        assert_fills_only(used_window(), draw, n, RECTANGLES[kind])


@pytest.mark.parametrize(
    "settings",
    [
        {"xlim": (20, -20), "ylim": (10, -10)},
        {"aspect": 3},
        {"xlim": (0.1, 100), "xscale": "log"},
    ],
)
def test_inverted_unequal_and_logarithmic_windows_work(settings):
    window = used_window()
    window.set(**settings)
    assert_fills_only(window, draw_frame, 88, RECTANGLES["offset"])


def test_shapes_past_the_unit_square_are_clipped_even_after_the_window_is_zoomed():
    window, place = used_window(), RECTANGLES["offset"]
    window.set(xlim=(-5, 40), ylim=(-5, 20))
    before = pixels(window.figure)
    window.set(xlim=(0, 1), ylim=(0, 1))
    movie.paint(window, [movie.disc(0.5, 0.5, 5, "blue")], *place)
    window.set(xlim=(-5, 40), ylim=(-5, 20))
    changed = (pixels(window.figure) != before).any(axis=2)
    inside, outside = pixel_masks(window, place)
    assert changed[inside].all()
    assert not changed[outside].any()


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "scene", [story.scene, theatre.scene, lambda n: board.scene(n, 1), lambda n: board.scene(n, 2)]
)
def test_no_frame_relies_on_clipping(scene):
    for n in range(movie.FRAMES):
        corners = np.vstack([shape.points for shape in scene(n)])
        assert np.allclose([corners.min(axis=0), corners.max(axis=0)], [(0, 0), SHEET]), n


@pytest.mark.parametrize("draw", MOVIES)
def test_a_pyplot_window_keeps_its_limits_aspect_and_autoscaling(draw):
    from matplotlib import pyplot as plt

    def state():
        figure.canvas.draw()
        limits = window.axis(), window.dataLim.bounds, window.get_position().bounds
        return limits, window.get_aspect(), window.get_autoscale_on(), plt.get_fignums()

    plt.switch_backend("agg")
    figure, window = plt.subplots(layout="constrained")
    try:
        (curve,) = window.plot([0, 1], [0, 1])
        state()
        before, settings = state(), dict(plt.rcParams)
        draw(window, 50, -3, 0.5, 0.7, 40)
        window.relim()
        window.autoscale_view()
        after = state()
        assert np.allclose(after[0], before[0])
        assert after[1:] == before[1:]
        assert curve in window.lines
        assert dict(plt.rcParams) == settings
    finally:
        plt.close(figure)


@pytest.mark.parametrize("draw", MOVIES)
def test_a_frame_looks_the_same_at_any_size_and_place(draw):
    # One inch at 320 dots an inch has the same pixels as ten inches at 32, but a tenth the points.
    small = render(draw, 130, inches=(1, 0.5), dpi=320, place=(-3e-6, -2e-6, -1e-6, -1e-6))
    large = render(draw, 130, inches=(10, 5), dpi=32, place=(1e6, 5e6, 9e6, 6e6))
    assert np.abs(small.astype(int) - large).max() <= 3


@pytest.mark.parametrize(
    "shape",
    [movie.line([(0.2, 0.5), (0.8, 0.5)], 0.1, "black"), movie.words(0.5, 0.4, "HI", 0.1, "black")],
)
@pytest.mark.parametrize("height", [0.2, 0.5, 1])
def test_line_widths_and_text_are_a_share_of_the_rectangle(shape, height):
    def draw(window, *_):
        movie.paint(window, [shape], 0, 0, 1, height)

    rows = (render(draw, 0, inches=(4, 4))[..., 0] < 128).any(axis=1)
    assert abs(rows.sum() - 40 * height) <= 1


@pytest.mark.parametrize("draw", MOVIES)
def test_a_frame_depends_on_n_alone_and_n_wraps_round(draw):
    numbers = list(range(0, movie.FRAMES, 13))
    frames = {n: render(draw, n) for n in numbers}
    assert len({frame.tobytes() for frame in frames.values()}) >= 3
    random.Random(1).shuffle(numbers)
    for laps, n in zip([0, 1, -1, 10**30] * 3, numbers, strict=True):
        assert np.array_equal(render(draw, n + laps * movie.FRAMES), frames[n])


def test_numpy_numbers_and_whole_floats_are_frame_numbers():
    for n in (np.int8(30), 30.0, np.float32(30)):
        assert np.array_equal(render(draw_frame, n), render(draw_frame, 30))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 1, 0, 1, 5), "empty: left and right are both 1"),
        ((0, 0, 2, 1, 2), "empty: bottom and top are both 2"),
        ((0, 3, 0, 1, 1), r"reversed: left \(3\) must be less than right \(1\)"),
        ((0, 0, 1, 1, -1), r"reversed: bottom \(1\) must be less than top \(-1\)"),
        ((0, 0, 0, math.inf, 1), "right edge must be a finite number, not inf"),
        ((0, 0, math.nan, 1, 1), "bottom edge must be a finite number, not nan"),
        ((0, 0, 0, 1, 10**400), "top edge must be a finite number"),
        ((0, -1e308, 0, 1e308, 1), "width is not a finite number"),
        ((0, "0", 0, 1, 1), "left edge must be a finite number, not '0'"),
        ((0, None, 0, 1, 1), "left edge"),
        *(((n, 0, 0, 1, 1), "frame number") for n in (2.5, math.nan, math.inf, "3", None, True)),
    ],
)
@pytest.mark.parametrize("draw", MOVIES)
def test_bad_arguments_are_refused_before_anything_is_drawn(draw, arguments, cause):
    window = Figure().add_axes((0, 0, 1, 1))
    with pytest.raises(InputError, match=f"{cause}.*Try"):
        draw(window, *arguments)
    assert marks(window) == []


@pytest.mark.parametrize("window", [None, Figure(), Figure().add_subplot(projection="polar")])
def test_the_window_must_be_ordinary_axes(window):
    with pytest.raises(InputError, match="window must be matplotlib Axes"):
        draw_frame(window, 0, 0, 0, 1, 1)


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (lambda: [movie.words(0, 0, "a", 1, "red"), movie.disc(0, 0, 1, "reed")], "not a colour"),
        (lambda: None, "None is not a shape"),
        (lambda: [[movie.box(0, 0, 1, 1, "red")]], "is not a shape"),
        (lambda: [movie.polygon([(0, 0), (1, 1)], "red")], "at least 3 points"),
        (lambda: [movie.line([0, 0, 1, 1], 0.1, "red")], "pair of finite numbers"),
        (lambda: [movie.box(0, 0, math.nan, 1, "red")], "finite numbers"),
        (lambda: [movie.disc(0, 0, -1, "red")], "radius cannot be negative"),
        (lambda: [movie.words(0, 0, 0.1, "hello", "red")], "height must be a finite number"),
    ],
)
def test_bad_shapes_are_refused_before_anything_is_drawn(scene, cause):
    window = Figure().add_axes((0, 0, 1, 1))
    with pytest.raises(InputError, match=cause):
        movie.paint(window, scene(), 0, 0, 1, 1)
    assert marks(window) == []


def test_words_are_only_ever_text():
    def write(text):
        shapes = [movie.words(0.5, 0.4, text, 0.05, "black")]
        return render(lambda window, _, *place: movie.paint(window, shapes, *place), 0)

    assert write(r"$\nonsense{$").min() < 128
    assert write(" \n").min() == 255
