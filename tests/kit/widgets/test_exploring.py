import asyncio
import math
import random
import time
from io import BytesIO

import ipywidgets
import pandas as pd
import pytest

from helpers import InputError, explore, simulate
from helpers.kit.engine.steps import finish
from helpers.kit.trials.rehearsal import Witness
from helpers.kit.widgets import explore as exploring
from tests.kit.widgets.toys import until
from tests.support import download, move_every_control, showing


def seven():
    return random.randint(1, 6) + random.randint(1, 6) == 7


def shared_birthday(people=23):
    return len({random.randrange(365) for _ in range(people)}) < people


def birthday_chance(people):
    return 1 - math.prod((365 - i) / 365 for i in range(people))


def coin(p=0.5):
    return "heads" if random.random() < p else "tails"


def total(dice=2, sides=6, doubled=False):
    return sum(random.randint(1, sides) for _ in range(dice)) * (2 if doubled else 1)


def csv(panel):
    return pd.read_csv(BytesIO(download(panel, "csv")[1]))


def test_the_panel_shows_what_simulate_gives_and_keeps_its_work(outside, monkeypatch):
    monkeypatch.setattr(Witness, "holds", lambda _: True)  # So that no call is a replay.
    calls = outside.calls

    def counted():
        outside.calls.append(None)
        return seven()

    panel = explore(counted, exact=1 / 6, seed=3)
    before = len(calls)
    panel.set(n=5000)
    panel.set(n=200)
    panel.set(n=5000)
    assert len(calls) - before == 4000
    fresh = simulate(counted, 5000, seed=3, exact=1 / 6)
    assert download(panel, "csv")[1] == fresh.plot().export("csv")


def test_the_size_may_follow_the_trial_as_in_simulate():
    assert explore(seven, 200).settings["n"] == 200


def test_keywords_become_controls_and_each_changes_the_picture():
    panel = explore(total, n=100, dice=(1, 4), sides=[4, 6, 20], doubled=False)
    start = {"n": 100, "seed": 1, "view": "convergence", "dice": 2, "sides": 6, "doubled": False}
    assert panel.settings == start
    assert len(panel.shown.picture.axes) == 2  # The distribution is beside the convergence.
    move_every_control(panel)
    panel.set(dice=3, sides=20)
    assert showing(explore(total, **panel.settings)) == showing(panel)


@pytest.mark.parametrize(
    ("given", "kind", "start"),
    [
        ((0.0, 1.0), "slider", 0.5),
        ((0, 1), "slider", 0.5),
        ((0.6, 0.9, 0.1), "slider", 0.7),
        (range(10, 20), "slider", 14),
        (0.33, "slider", 0.33),
        (-2, "slider", -2),
        ({"fair": 0.5, "bent": 0.7}, "menu", 0.5),
        ([("bent", 0.7), ("fair", 0.5)], "menu", 0.5),
        ([[1], [2]], "menu", [1]),
        ("<b>", "text", "<b>"),
        (ipywidgets.fixed([1, 2]), None, [1, 2]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_the_conventions_of_interact(given, kind, start, outside):
    heard = outside.calls
    panel = explore(lambda p=0.5: bool(outside.calls.append(p)), n=10, p=given)
    assert (getattr(panel.controls.get("p"), "kind", None), heard[-1]) == (kind, start)


def test_the_birthday_curve_holds_the_run_at_each_value():
    panel = explore(shared_birthday, people=(20, 25), exact=birthday_chance, view="across people")
    curve = csv(panel).set_index("value")
    assert curve["exact"].to_dict() == pytest.approx({k: birthday_chance(k) for k in range(20, 26)})
    alone = simulate(shared_birthday, 1000, seed=1, people=23).table.iloc[0]
    assert [*curve.loc[23, ["estimate", "low", "high"]]] == pytest.approx([*alone[1:4]])


def test_across_says_which_labels_it_leaves_out_and_its_csv_has_them():
    def total_of_two(sides=6):
        return str(random.randint(1, sides) + random.randint(1, sides))

    panel = explore(total_of_two, sides=(5, 6), view="across sides")
    picture = panel.shown.picture
    left_out = picture.caption.partition("not drawn: ")[2].split(", ")
    assert picture.title.startswith("The 6 commonest results")
    assert len(left_out) == 5
    assert {"2", "12"} <= set(left_out)
    assert set(csv(panel)["quantity"]) == set(range(2, 13))


def wait(p=0.5):
    return math.ceil(math.log(1 - random.random()) / math.log(1 - p + 1e-9 * (p == 1)))


def test_across_skips_a_value_that_fails_and_gives_the_number_at_the_mark():
    panel = explore(wait, p=0.5, view="across p")
    curve, picture = csv(panel).set_index("value")["estimate"], panel.shown.picture
    assert (curve.index[0], len(curve)) == (0.05, 20)
    assert "no result at p = 0" in picture.caption
    assert "wait(p=0.0) raised ZeroDivisionError" in panel.shown.note
    assert f"p = 0.5: mean {curve[0.5]:.2f}" in [text.get_text() for text in picture.axes[0].texts]
    panel.set(p=0.33)
    assert 0.33 in set(csv(panel)["value"])


def test_across_skips_a_value_that_fails_only_late_in_its_run():
    def ratio(sides=2):
        return random.random() / (random.randrange(300) if sides == 3 else 1)

    panel = explore(ratio, 3000, sides=(1, 4), view="across sides")
    assert list(csv(panel)["value"]) == [1, 2, 4]


def test_across_does_not_call_the_chance_of_a_tail_a_mean():
    panel = explore(total, 20, dice=(1, 2), at_least=6, view="across dice")
    assert panel.shown.picture.axes[0].get_ylabel() == "Estimate"


def test_a_range_for_n_is_the_trials_own():
    def heads(n=10):
        return sum(random.random() < 0.5 for _ in range(n))

    panel = explore(heads, n=(1, 50), exact=lambda n: n / 2)
    assert (panel.settings["n"], panel.controls["trial_n"].label) == (1000, "n")
    panel.set(trial_n=40, n=200)
    assert panel.shown.picture.caption.startswith("heads(n=40) · 200 trials")
    assert csv(panel)["exact"].iloc[-1] == 20
    assert explore(heads, 50, n=(1, 3), view="across n").shown.picture.axes[0].get_xlabel() == "n"
    assert showing(explore(heads, exact=lambda n: n / 2, **panel.settings))[0] == showing(panel)[0]
    with pytest.raises(InputError, match=r"explore\(heads, 10_000, n=100\)"):
        explore(heads, n=100)


def test_a_curve_for_each_label_counts_an_unseen_one_as_zero():
    curve = csv(explore(coin, n=100, p=(0.0, 1.0, 0.5), view="across p"))
    assert curve.set_index(["value", "quantity"])["estimate"][0.0, "heads"] == 0


@pytest.mark.parametrize(
    ("trial", "exact", "options", "spread"),
    [
        (seven, 1 / 6, {}, math.sqrt(5 / 36)),
        (coin, {"heads": 0.5, "tails": 0.5}, {"result": "tails"}, 0.5),
        (total, 7, {}, math.sqrt(35 / 6)),
    ],
    ids=["True or False", "text", "a number"],
)
def test_error_and_intervals_for_each_kind_of_result(trial, exact, options, spread):
    panel = explore(trial, n=100, exact=exact, view="error", **options)
    last = csv(panel).iloc[-1]
    assert last["square_root_law"] == pytest.approx(spread / 10, rel=0.03)
    assert last["typical_error"] == pytest.approx(spread / 10, rel=0.25)
    assert "a tenth of the error" in panel.shown.picture.title
    panel.set(view="intervals")
    assert 88 <= csv(panel)["covers"].sum() <= 100


def test_a_wrong_exact_value_is_not_said_to_follow_the_law():
    title = explore(seven, n=100, exact=1 / 2, view="error").shown.picture.title
    assert "Is the exact value right?" in title


def test_a_slow_trial_opens_early_goes_on_in_the_background_and_stops(monkeypatch):
    monkeypatch.setattr(exploring, "WAIT_SECONDS", 0)

    def slow():
        time.sleep(0.02)
        return seven()

    async def use():
        panel = explore(slow, n=100_000)
        assert panel.busy
        await until(lambda: panel.worker.latest["view"].reached > 10)
        panel.stop()
        return panel

    assert 10 < asyncio.run(use()).settings["n"] < 10_000
    assert explore(slow).controls["n"].stops[-1] <= 10_000


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: explore(seven()), "without brackets"),
        (lambda: explore(seven(), people=(2, 60)), "without brackets"),
        (lambda: explore(seven, people=(2, 60)), "no setting called people"),
        (lambda: explore(shared_birthday, people=(60, 2)), r"\(lowest, highest\)"),
        (lambda: explore(shared_birthday, people=[]), "at least one thing"),
        (lambda: explore(seven, view="error"), "needs the true value"),
        (lambda: explore(seven, seed=-1), "The seed must"),
    ],
    ids=range(7),
)
def test_slips_are_explained(make, advice):
    with pytest.raises(InputError, match=advice):
        make()


def test_a_setting_that_makes_the_trial_fail_keeps_the_last_picture():
    panel = explore(total, n=10, sides=(0, 6))
    before = showing(panel)[0]
    panel.controls["sides"].value = 0
    assert ("ValueError" in panel.message, showing(panel)[0]) == (True, before)


def test_a_label_keeps_its_colour_when_a_rarer_one_turns_up():
    def colours():
        return {text.get_text(): text.get_color() for text in panel.shown.picture.axes[0].texts}

    panel = explore(lambda: "edge" if random.random() < 0.0005 else coin(), n=20)
    before = colours()
    panel.set(n=20_000)
    assert "edge" in colours().keys() - before.keys()
    assert [colours()[side] for side in ("heads", "tails")] == [before["heads"], before["tails"]]


def test_a_file_in_the_making_keeps_the_result_that_it_began_with():
    panel = explore(coin, n=10, exact={"heads": 0.5, "tails": 0.5}, view="intervals")
    begun = panel.sweep()
    panel.set(result="tails")
    assert finish(panel.stage.aside(begun._at(20))).picture.title.startswith("heads")


def dice(count=2):
    return tuple(random.randint(1, 6) for _ in range(count))


def test_a_condition_is_on_the_slider_and_in_the_views_of_many_runs():
    asked = {"given": lambda roll: roll[0] > 4, "ask": lambda roll: 6 in roll, "exact": True}
    panel = explore(dice, 100, count=(1, 3), **asked)
    assert download(panel, "csv")[1] == simulate(dice, 100, seed=1, **asked).plot().export("csv")
    panel.set(view="across count")
    assert csv(panel)["exact"].tolist() == pytest.approx([1 / 2, 7 / 12, 47 / 72])
    assert panel.shown.picture.caption.startswith("given roll[0] > 4 · ")
    panel.set(view="error")
    last = csv(panel).iloc[-1]
    assert last["square_root_law"] == pytest.approx(math.sqrt(35 / 144 / (100 / 3)), rel=0.03)
    assert last["typical_error"] == pytest.approx(last["square_root_law"], rel=0.25)
    with pytest.raises(InputError, match="kept no trial"):
        panel.set(n=10, view="intervals")


def test_a_panel_that_has_kept_nothing_yet_shows_its_answer_further_on():
    panel = explore(lambda: sum(dice(3)), 10, seed=2, given=lambda total: total > 16)
    assert panel.shown.picture.title.startswith("No trial was kept")
    panel.set(n=1000)
    assert set(csv(panel)["value"].dropna()) == {17, 18}


def test_a_setting_that_is_too_large_to_count_loses_only_its_exact_value():
    panel = explore(dice, 10, count=(2, 12), ask=sum, exact=True)
    assert "exact" in panel.shown.picture.axes[0].texts[0].get_text()
    panel.set(count=12)
    assert "No exact value is shown" in str(panel.shown.report)


@pytest.mark.parametrize(
    "ask",
    [None, list, sum, lambda roll: "ab"[roll[0] % 2]],
    ids=["parts", "path", "number", "text"],
)
def test_every_control_changes_each_new_kind_of_picture(ask):
    move_every_control(explore(dice, 50, ask=ask))


def test_a_label_can_be_hidden_and_one_that_comes_up_later_is_shown():
    def spin(slots="ab"):
        return random.choice(slots)

    panel = explore(spin, 100, slots=["ab", "abc"])
    panel.controls["show"].hear(["b"])
    panel.set(slots="abc")
    assert panel.controls["show"].names == ["a", "b", "c"]
    assert set(csv(panel)["quantity"]) == set(panel.settings["show"]) == {"b", "c"}
    again = explore(spin, **panel.settings | {"slots": ["abc"]})
    assert showing(again) == showing(panel)
    with pytest.raises(InputError, match="Switch on"):
        panel.set(show=[])


def test_a_trial_keeps_its_own_parameter_called_show():
    panel = explore(
        lambda show: random.choice("ab") if show else random.choice("c"), 20, show=False
    )
    assert set(csv(panel)["quantity"]) == {"c"}
