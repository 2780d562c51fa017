"""What a class must be able to read from the pictures of a trial's results."""

import random

import pytest

from helpers import compare, simulate
from helpers.kit.figures import bands
from helpers.kit.figures.across import across
from tests.kit.figures.test_gif import frames_of
from tests.kit.figures.test_looks import SLIDE, assert_legible


def die(sides=6):
    return random.randint(1, sides)


def heads(p):
    return ["none", "one", "two"][(random.random() < p) + (random.random() < p)]


def words(ax):
    return [text.get_text() for text in ax.texts]


@pytest.fixture(scope="module")
def curves():
    values = [0.1, 0.5, 0.9]
    runs = [simulate(heads, 200, seed=1, p=p) for p in values]
    return across(runs, "p", values, 0.5), runs[1]


def test_across_gives_each_number_at_the_mark(curves):
    picture, marked = curves
    assert {f"{share:.3f}" for share in marked.table["estimate"]} <= set(words(picture.axes[0]))
    assert_legible(picture.restyled(size=SLIDE))


def test_in_grey_curves_that_shared_a_marker_get_one_each(curves):
    (ax,) = curves[0].restyled(grey=True).axes
    solid = [line for line in ax.lines if line.get_linestyle() == "-"]
    markers = [line.get_marker() for line in solid if len(line.get_xdata()) == 3]
    assert len(set(markers)) == len(markers) == 3


def test_an_early_frame_shows_its_bars_whole_and_nothing_of_later_trials():
    (ax,) = simulate(die, 1000, seed=1, exact=True).plot(view="distribution").axes
    before = words(ax), ax.get_ylim()
    for is_last in bands.grow(ax.figure, 12):
        heights = ax.patches[0].get_xy()[1::4, 1]
        assert heights.max() < ax.get_ylim()[1]
        assert sum(line.get_visible() for line in ax.lines) == (3 if is_last else 1)
        if not is_last:
            counts = heights * int(words(ax)[0].split()[1])
            assert counts == pytest.approx(counts.round())
    assert (words(ax), ax.get_ylim()) == before


@pytest.mark.parametrize("n", [1, 30])
def test_distributions_side_by_side_grow_in_a_gif(n):
    runs = {f"d{sides}": simulate(die, n, seed=1, sides=sides) for sides in (4, 6)}
    frames = frames_of(compare(runs, view="distribution").export("gif", dpi=30))
    assert (len(frames) > 10) == (n > 1)


def test_distributions_on_different_scales_say_so():
    runs = {sides: simulate(die, 50, seed=1, sides=sides) for sides in (6, 600)}
    assert compare(runs, view="distribution").title.endswith("each on its own scale")


def test_the_two_bars_of_a_bet_are_labelled_with_what_it_pays():
    run = simulate(lambda: 35 if die(38) == 1 else -1, 500, seed=1)
    assert run.plot().axes[0].get_xticks().tolist() == [-1, 35]


def test_a_tail_too_low_to_see_has_a_line_where_it_begins():
    run = simulate(lambda: die(20) if die(20) == 1 else 1, 2000, seed=1, at_least=20)
    dotted = [line for line in run.plot().axes[0].lines if line.get_linestyle() == ":"]
    assert [line.get_xdata()[0] for line in dotted] == [20]


def test_a_small_joint_table_gives_the_count_in_a_rare_cell():
    run = simulate(lambda: {"ill": die(100) == 1, "positive": die(10) == 1}, 3000, seed=1)
    both = run.results.all(axis=1).sum()
    assert words(run.plot().axes[0])[-1].endswith(f"\n{both} of 3,000")


def test_the_csv_of_bars_holds_only_the_labels_that_are_drawn():
    picture = simulate(heads, 100, seed=1, p=0.5).plot(["one", "two"], view="distribution")
    assert picture.data()["quantity"].tolist() == ["one", "two"]
