import pytest

from helpers import InputError, poker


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


def test_an_unknown_quantity_is_refused():
    with pytest.raises(InputError, match="'One pair'"):
        poker.simulate(10, seed=1).plot("Pear")
