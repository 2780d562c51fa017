from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError, poker
from helpers.poker import panels, plots
from tests.support import download, move_every_control, press, showing

HUNDRED_RUNS = [panels.errors, panels.intervals, panels.waiting]
RIGHT_TALLIES = "0 1 22 140 200 350 2100 4750 42300 50137"


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr(panels, "RUNS", 3)


def data_of(panel):
    return pd.read_csv(BytesIO(download(panel, "csv")[1]))


@pytest.mark.parametrize(
    ("make", "start", "to_type"),
    [
        (panels.dealer, {"cards": "Ah 2h 3h 4h 5h 9h"}, {"cards": ["2c 2d 2h 9s"]}),
        (panels.convergence, {"n": 5000, "seed": 4, "show": ["Straight", "One pair"]}, {}),
        (panels.errors, {"n": 2000, "hand": "Flush"}, {}),
        (panels.intervals, {"n": 200, "seed": 2}, {}),
        (panels.waiting, {"n": 2000, "hand": "Full house"}, {}),
        (panels.check_program, {"ace_low": True}, {"tallies": [RIGHT_TALLIES]}),
    ],
    ids=["dealer", "convergence", "errors", "intervals", "waiting", "check_program"],
)
def test_every_control_is_a_keyword_and_changes_the_picture(make, start, to_type):
    panel = make(**start)
    assert start.items() <= panel.settings.items()
    move_every_control(panel, **to_type)
    assert showing(make(**panel.settings)) == showing(panel)


@pytest.mark.parametrize("make", HUNDRED_RUNS)
def test_going_back_or_choosing_another_hand_deals_nothing(make, monkeypatch):
    panel = make(n=200_000)
    panel.set(n=1000, seed=2)
    with monkeypatch.context() as patch:
        patch.setattr("helpers.kit.engine.run_cache.tally_chunk", None)
        panel.set(n=200_000, seed=1, hand="Flush")
        panel.set(n=5000)
    kept = data_of(panel)
    assert kept.equals(data_of(make(**panel.settings)))
    assert (set(kept["runs"]), set(kept["quantity"])) == ({3}, {"Flush"})


def test_the_runs_still_waiting_are_those_that_simulate_gives(monkeypatch):
    monkeypatch.setattr(panels, "RUNS", 20)
    runs = [poker.simulate(3000, seed=seed) for seed in range(20, 40)]
    waiting = sum(run.table["count"]["Four of a kind"] == 0 for run in runs)
    last = data_of(panels.waiting(n=3000, hand="Four of a kind")).iloc[-1]
    assert 0 < waiting < 20
    assert last["share_with_none"] == pytest.approx(waiting / 20)
    assert last["exact"] == pytest.approx((1 - 1 / 4165) ** 3000)


def test_the_errors_panel_states_the_error_that_its_picture_ends_on():
    panel = panels.errors(n=2500, hand="Two pair")
    stated = float(panel.message.removeprefix("Typical error: "))
    assert stated == pytest.approx(data_of(panel)["typical_error"].iloc[-1], rel=0.05)


def test_downloads_are_the_files_that_a_run_saves_whatever_was_shown_before():
    panel = panels.convergence(n=10)
    panel.set(cards=7)
    panel.set(n=20_000)
    picture = poker.simulate(20_000, seed=1, cards=7).plot()
    for kind in ("png", "svg", "pdf", "csv"):
        assert download(panel, kind) == (f"poker-convergence.{kind}", picture.export(kind))


def test_showing_no_hand_is_refused_and_the_picture_stays():
    panel = panels.convergence(show=["Full house"])
    assert panel.shown.picture.title.startswith("Full house")
    before = showing(panel)[:2]
    panel.controls["cards"].value = 4
    assert "something that these rules can give" in panel.message
    assert showing(panel)[:2] == before


def test_the_dealer_deals_new_hands_and_refuses_a_repeated_card():
    panel = panels.dealer()
    press(panel, "Deal 7")
    first = panel.settings["cards"]
    press(panel, "Deal 7")
    assert len(first.split()) == 7
    assert panel.settings["cards"] != first
    panel.controls["cards"].value = "As As Kd 7c 2h"
    assert "ace of spades appears twice" in panel.message


def test_the_example_program_has_the_other_ace_rule():
    panel = panels.check_program()
    assert "counts A-2-3-4-5 as a straight" in showing(panel)[1]
    panel.set(ace_low=True)
    assert "Chance explains these tallies" in showing(panel)[1]


@pytest.mark.parametrize("form", [dict, list, pd.Series])
def test_tallies_may_be_preset_in_any_form_that_check_tallies_takes(form):
    counts = poker.simulate(100_000, seed=2).table["count"]
    panel = panels.check_program(tallies=form(counts))
    assert list(data_of(panel)["tally"]) == list(counts)


@pytest.mark.parametrize("given", [(), (list.reverse, 1000), (None,)])
def test_the_picture_of_shuffles_asks_for_functions(given):
    with pytest.raises(InputError, match="Give the shuffles themselves"):
        plots.shuffles(*given)


def test_the_picture_of_shuffles_counts_each_order():
    counts = plots.shuffles(list.reverse, n=10).data().set_index("order")["count"]
    assert counts.to_dict() == {"ABC": 0, "ACB": 0, "BAC": 0, "BCA": 0, "CAB": 0, "CBA": 10}
