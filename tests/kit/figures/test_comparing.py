import random
from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError, integration, poker, simulate
from helpers.kit.figures.comparison import compare


@pytest.fixture(scope="module")
def runs():
    return {
        "$5 or $6": poker.simulate(2000, seed=1),
        "=Low": poker.simulate(900, seed=2, ace_low=True),
    }


def test_the_lines_the_caption_and_the_csv_say_what_each_run_is(runs):
    picture = compare(runs, "straight")
    assert picture.caption == (
        "$5 or $6: aces high, 2,000 hands, seed 1 · =Low: aces high or low, 900 hands, seed 2 · "
        "both: 5 cards"
    )
    (ax,) = picture.axes
    assert {text.get_text() for text in ax.texts if not text.get_parse_math()} >= set(runs)
    last = pd.read_csv(BytesIO(picture.export("csv"))).groupby("run", sort=False).last()
    assert last.index.tolist() == ["$5 or $6", "'=Low"]
    for run, line, (_, row) in zip(runs.values(), ax.lines, last.iterrows(), strict=False):
        wanted = run.table.loc["Straight"]
        assert line.get_xydata()[-1].tolist() == [run.n, wanted["estimate"]]
        assert row[wanted.index].tolist() == pytest.approx(wanted.tolist())
        assert (row["seed"], row["rules"]) == (run.seed, run.experiment.description)


def test_the_quantity_may_be_left_out_if_there_is_one():
    methods = ["hit-or-miss", "mean-value"]
    picture = compare(
        {name: integration.integrate("x", (0, 1), n=500, seed=1, method=name) for name in methods}
    )
    assert picture.title == "Area: hit-or-miss against mean-value"
    assert set(picture.data()["reference"]) == {0.5}


def test_what_cannot_be_compared_is_refused(runs):
    area = integration.integrate("x", (0, 1), n=10, seed=1)
    for arguments, cause in [
        ((list(runs.values()), "Flush"), "runs with names"),
        (({}, "Flush"), "1 to 12 runs"),
        (({"Ours": 0.5}, "Flush"), "not a simulation's run"),
        ((runs,), "say which"),
        (({**runs, "Darts": area}, "Flush"), "'Darts' does not estimate that"),
    ]:
        with pytest.raises(InputError, match=cause):
            compare(*arguments)


@pytest.mark.parametrize("text_scale", [2, 3])
def test_long_names_leave_the_key_legible_and_are_said_once(runs, text_scale):
    names = ["Our rule, with aces high only", "Casino rule, aces high or low"]
    picture = compare(dict(zip(names, runs.values(), strict=True)), "Flush", text_scale=text_scale)
    assert min(text.get_fontsize() for text in picture.axes[0].texts) >= 12
    assert not any(name in picture.title for name in names)


def test_a_caption_does_not_repeat_a_functions_name():
    def six():
        return random.randint(1, 6) == 6

    def even():
        return random.randint(1, 6) % 2 == 0

    runs = {"Ours": simulate(six, 10, seed=1), "Even": simulate(even, 10, seed=1)}
    assert compare(runs).caption == "Ours: six() · both: 10 trials, seed 1"
