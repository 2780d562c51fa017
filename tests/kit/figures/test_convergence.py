import random

import pytest

from helpers import InputError, boggle, poker, simulate
from tests.kit.figures.test_looks import assert_legible


@pytest.mark.parametrize("n", [1, 10, 99, 100, 10**6])
@pytest.mark.parametrize("name", ["Royal flush", "One pair"])
def test_one_quantity_always_shows_its_exact_value_and_last_estimate(n, name):
    run = poker.simulate(n, seed=3)
    (ax,) = run.plot(name).axes
    bottom, top = ax.get_ylim()
    assert bottom < run.table.loc[name, "exact"] < top
    assert bottom <= run.table.loc[name, "estimate"] <= top
    assert ax.lines[0].get_xydata()[-1].tolist() == [n, run.table.loc[name, "estimate"]]


def test_the_labels_of_ten_lines_stay_apart_and_inside_the_picture():
    picture = poker.simulate(1000, seed=1, cards=7).plot()
    picture.screen_png()
    boxes = [text.get_window_extent() for text in picture.axes[0].texts]
    assert len(boxes) == 11
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert all(box.x1 <= picture.bbox.x1 for box in boxes)


@pytest.mark.parametrize(("chance", "exact"), [(0.09, 0.17), (0.5, 0.4), (0.97, 0.97), (1, 1)])
def test_the_key_hides_neither_the_estimate_nor_the_exact_value(chance, exact):
    picture = simulate(lambda: random.random() < chance, 100_000, seed=1, exact=exact).plot()
    picture.screen_png()
    (ax,) = picture.axes
    key = ax.texts[-1].get_window_extent().transformed(ax.transData.inverted())
    assert not any(key.containsy(line.get_ydata()[-1]) for line in ax.lines)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("quantities", ["Flush", None])
def test_her_own_legend_holds_only_what_she_labelled(quantities):
    (ax,) = poker.simulate(1000, seed=1).plot(quantities).axes
    ax.axhline(0.003, label="Our guess")
    assert [text.get_text() for text in ax.legend().get_texts()] == ["Our guess"]


def test_an_unknown_quantity_is_refused():
    with pytest.raises(InputError, match="'One pair'"):
        poker.simulate(10, seed=1).plot("Pear")


def test_an_endless_interval_has_no_band_and_the_key_says_why():
    for ax in boggle.simulate(1, seed=1).plot().axes:
        assert list(ax.patches) == []
        assert ax.texts[-1].get_text() == "no band: too few to tell"


def test_a_small_spread_round_a_huge_mean_still_makes_a_funnel():
    picture = simulate(lambda: 1e9 + random.random(), 2000, seed=1).plot()
    bottom, top = picture.axes[-1].get_ylim()
    assert top - bottom < 3
    assert_legible(picture)


def test_of_dozens_of_long_labels_the_commonest_are_drawn_and_others_can_be_named():
    def ticket():
        return f"Ticket {int(random.triangular(0, 40, 0))} of the $5 or $6 summer raffle, in blue"

    run = simulate(ticket, 3000, seed=1)
    picture, commonest = run.plot(), run.table["count"].nlargest(10).index
    assert set(picture.data()["quantity"]) == set(commonest)
    assert "the 10 commonest of" in picture.caption
    assert_legible(picture)
    many = run.plot(run.table.index[:20])
    assert len({line.get_color() for line in many.axes[0].lines}) == 20
    assert_legible(many)
