"""A teacher's own title, type, size and grey. Text is measured here as matplotlib draws it."""

from functools import cache
from io import BytesIO
from itertools import combinations
from unittest import mock

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from helpers import InputError, bagels, boggle, integration, movie, poker, three_card
from helpers.bagels.plots.results import convergence as bagels_convergence
from helpers.integration import plots as integration_plots
from helpers.integration.ball import BallDarts
from helpers.integration.plots import contests
from helpers.kit import sampler
from helpers.kit.figures.comparison import compare
from helpers.kit.figures.outcomes import RunPlot
from helpers.kit.figures.picture import new_picture
from helpers.poker import plots as poker_plots
from tests.kit.figures.test_gif import frames_of

COLUMN, PAGE, SLIDE = (3.5, 2.6), (6.5, 4), (13.33, 7.5)


@cache
def hands(seed=1):
    return poker.simulate(20_000, seed=seed)


PLOTS = {
    "poker": lambda: hands().plot(),
    "one-hand": lambda: hands().plot("Royal flush"),
    "three-card": lambda: three_card.simulate_rounds(20_000, seed=1).plot(),
    "boggle": lambda: boggle.simulate(100, seed=1).plot(),
    "bagels": lambda: bagels_convergence(
        [bagels.simulate(100, seed=1, strategy=name) for name in ("random", "minimax")]
    ),
    "integration": lambda: integration.integrate("x^3", (0, 100), n=1000, seed=1).plot(),
    "movie": lambda: movie.simulate(2000, seed=1).plot(),
    "compare": lambda: compare({f"Group {k}": hands(k) for k in range(4)}, "Straight"),
}


@cache
def plot(name):
    return PLOTS[name]()


def drawn_texts(figure, dpi=150):
    """Each text that matplotlib really draws, with its box as a share of the figure."""
    seen, draw = {}, Text.draw

    def note(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            seen[text] = text.get_window_extent(renderer).transformed(figure.transFigure.inverted())

    with mock.patch.object(Text, "draw", note):
        figure.savefig(BytesIO(), format="rgba", dpi=dpi)
    return seen


def assert_legible(figure):
    boxes = drawn_texts(figure)
    assert len(boxes) > 5
    assert [t for t, box in boxes.items() if box.min.min() < 0 or box.max.max() > 1] == []
    assert [(a, b) for a, b in combinations(boxes, 2) if boxes[a].fully_overlaps(boxes[b])] == []
    return boxes


def looks():
    for size, scale in [(s, t) for s in (COLUMN, PAGE, None, SLIDE) for t in (0.8, 1.6)]:
        hardest = (size, scale) == (COLUMN, 1.6)
        marks = () if hardest else pytest.mark.exhaustive
        yield pytest.param(size, scale, marks=marks, id=f"{size and size[0]}-{scale}")


@pytest.mark.parametrize(("size", "scale"), list(looks()))
@pytest.mark.parametrize("name", PLOTS)
def test_nothing_is_cut_off_or_overlaps(name, size, scale):
    picture = plot(name).restyled(size=size, text_scale=scale)
    assert tuple(picture.get_size_inches()) == (size or tuple(plot(name).get_size_inches()))
    assert min(text.get_fontsize() for text in assert_legible(picture)) >= 5
    assert sum(np.prod(ax.get_position().size) for ax in picture.axes) > 0.18


def test_type_is_as_large_as_asked_even_when_asked_twice():
    large = hands().plot("Flush", text_scale=1.6)
    for picture, scale in [(large, 1.6), (large.restyled(text_scale=0.8), 0.8)]:
        sizes = {text.get_text(): text.get_fontsize() for text in drawn_texts(picture)}
        assert (sizes["Number of hands"], sizes["100"]) == pytest.approx((14 * scale, 13 * scale))


@pytest.mark.parametrize(
    ("formula", "x"), [("x^3", (0, 100)), ("x^2", (1e6, 1e6 + 1)), ("-x^2", (0, 1e-3))]
)
def test_no_magnitude_cuts_off_a_label_on_screen_or_in_a_file(formula, x):
    run = integration.integrate(formula, x, n=200, seed=1)
    on_screen = integration_plots.board(run)
    image = np.array(Image.open(BytesIO(on_screen.screen_png())))
    assert (image[:, [0, -1]] == 255).all()
    assert_legible(integration_plots.board(run))


def test_a_reused_picture_forgets_the_room_that_long_labels_needed():
    plotter, usual = RunPlot(), hands().plot("Flush")
    plotter.draw(hands(), "Flush")
    wide = plotter.draw(integration.integrate("x^2", (1e6, 1e6 + 1), n=200, seed=1))
    wide.axes[0].yaxis.set_major_formatter("{x:,.0f}")
    wide.screen_png()
    assert wide.axes[0].bbox.x0 > usual.axes[0].bbox.x0
    assert plotter.draw(hands(), "Flush").screen_png() == usual.screen_png()


@pytest.mark.parametrize("name", ["poker", "movie", "compare"])
def test_in_grey_each_line_has_its_own_marker_and_so_has_its_label(name):
    picture = plot(name).restyled(grey=True)
    pixels = np.array(Image.open(BytesIO(picture.screen_png())), int)
    assert np.ptp(pixels, axis=2).max() <= 1
    (ax,) = picture.axes
    marks = {True: [], False: []}
    for line in ax.lines:
        if line.get_linestyle() == "-" and line.get_marker() not in ("", "None"):
            marks[line.get_transform() is ax.transData].append((line.get_marker(), line.get_mfc()))
    assert len(set(marks[True])) == len(marks[True]) >= 4
    assert sorted(marks[True]) == sorted(marks[False])


def test_saving_changes_the_file_and_not_the_picture(tmp_path):
    picture = hands().plot("Flush")
    before = picture.bundle()
    look = {"title": "Win $5 or $10", "size": (4, 3), "text_scale": 1.2, "grey": True, "dpi": 50}
    with Image.open(picture.save(tmp_path / "a.png", **look)) as png:
        assert (png.size, png.info["Title"]) == ((200, 150), "Win $5 or $10")
    assert b'width="288pt" height="216pt"' in picture.export("svg", **look)
    assert picture.bundle() == before


def test_bars_with_names_can_be_restyled():
    picture = new_picture("Coins", alt="Two bars.")
    picture.subplots().bar(["Heads", "Tails"], [4, 6])
    texts = [text.get_text() for text in drawn_texts(picture.restyled(size=PAGE))]
    assert {"Heads", "Tails"} <= set(texts)


def test_a_drawing_keeps_its_shape_at_any_size():
    small = poker_plots.ten_hands().restyled(size=COLUMN, title="Hands", text_scale=1.6)
    assert_legible(small)
    assert small.axes[0].bbox.width / small.axes[0].bbox.height == pytest.approx(19 / 8)


@pytest.mark.parametrize("name", ["Royal flush", "One pair"])
def test_a_logarithmic_scale_gets_ordinary_ticks_and_her_words_stay_text(name):
    picture = hands().plot(name, title=r"$\nonsense{$")
    picture.axes[0].set(yscale="log", ylabel=r"$\more{$")
    texts = drawn_texts(picture)
    powers = [box for text, box in texts.items() if "mathdefault" in text.get_text()]
    assert powers
    assert max(box.width for box in powers) < 0.1
    assert picture.axes[0].get_ylim()[0] > 0
    assert_legible(picture)


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_it_draws_into_her_own_figure_and_leaves_the_rest_alone(layout):
    figure = Figure(figsize=(10, 4), layout=layout)
    FigureCanvasAgg(figure)
    left, right = figure.subplots(1, 2)
    (hers,) = right.plot([1, 2], color="red")
    assert hands().plot(ax=left, title="$5 or $6", grey=True) is left
    assert (left.get_title(), left.title.get_parse_math()) == ("$5 or $6", False)
    assert (hers.get_color(), mpl.rcParams["text.parse_math"]) == ("red", True)
    boxes = assert_legible(figure)
    assert max(boxes[text].x1 for text in left.texts) < right.get_position().x0


@pytest.mark.parametrize(
    ("look", "cause"),
    [
        ({"text_scale": 140}, "text_scale must be a number from"),
        ({"text_scale": float("nan")}, "text_scale"),
        ({"text_scale": True}, "text_scale"),
        ({"size": (1280, 720)}, "in inches"),
        ({"size": "46"}, "in inches"),
        ({"size": 5}, "in inches"),
        ({"grey": "no"}, "True or False"),
        ({"title": 3}, "title must be text"),
        ({"figsize": (4, 3)}, "no setting called 'figsize'"),
        ({"dpi": 0}, "dpi"),
        ({"dpi": 2400}, "dpi"),
        ({"ax": "left"}, "'ax'|ax must be"),
    ],
    ids=str,
)
def test_a_bad_keyword_is_refused(look, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        hands().plot("Flush", **look)
    with pytest.raises(InputError, match=cause):
        plot("poker").save(tmp_path / "a.png", **look)
    assert list(tmp_path.iterdir()) == []


def test_a_gif_uncovers_the_estimate_on_steady_axes_and_rests_at_the_end(tmp_path):
    path = hands().save(tmp_path / "a.gif", "One pair", size=(4, 3), dpi=60)
    images, pauses = zip(*frames_of(path.read_bytes()), strict=True)
    assert (images[0].size, pauses[0], pauses[-1]) == ((240, 180), 150, 3000)
    # The band is purple, and nothing else is less green than it is red.
    pixels = [np.array(image, int) for image in images]
    reach = [np.flatnonzero((p[..., 0] - p[..., 1] > 4).any(axis=0)).max() for p in pixels]
    assert reach == sorted(reach)
    assert len(set(reach)) > 25


def test_a_chart_with_legends_is_laid_out_too():
    picture = contests.ball(sampler.simulate(BallDarts(), 20_000, seed=1))
    assert_legible(picture.restyled(size=PAGE, text_scale=1.4, grey=True))
