from io import BytesIO

import pandas as pd
import pytest

from helpers import poker
from helpers.poker import panels
from tests.support import downloaded, move_every_control, press, showing


@pytest.mark.parametrize("make", [panels.convergence, panels.dealer, panels.check_program])
def test_every_control_moves_to_its_ends(make):
    move_every_control(make())


@pytest.mark.parametrize("make", [panels.errors, panels.intervals, panels.waiting])
def test_the_hundred_run_panels_move_to_their_ends(make, monkeypatch):
    monkeypatch.setattr(panels, "RUNS", 3)
    panel = make()
    move_every_control(panel)
    press(panel, "CSV")
    assert set(pd.read_csv(BytesIO(downloaded(panel)[1]))["runs"]) == {3}


def test_downloads_are_the_files_that_a_run_saves_whatever_was_shown_before():
    panel = panels.convergence()
    panel.controls["n"].value = 10
    panel.controls["cards"].value = 7
    panel.controls["n"].value = 20_000
    picture = poker.simulate(20_000, seed=1, cards=7).plot()
    for kind in ("png", "svg", "pdf", "csv"):
        press(panel, kind.upper())
        assert downloaded(panel) == (f"poker-convergence.{kind}", picture.export(kind))


def test_showing_no_hand_is_refused_and_the_picture_stays():
    panel = panels.convergence()
    with panel.quietly():
        for name, chip in panel.controls["show"].chips.items():
            chip.value = name == "Full house"
    panel.refresh()
    assert panel.shown.picture.title.startswith("Full house")
    before = showing(panel)[:2]
    panel.controls["cards"].value = 4
    assert "at least one hand that 4 cards can make" in panel.message
    assert showing(panel)[:2] == before


def test_the_dealer_deals_new_hands_and_refuses_a_repeated_card():
    panel = panels.dealer()
    press(panel, "Deal 7")
    first = panel.controls["cards"].value
    press(panel, "Deal 7")
    assert len(first.split()) == 7
    assert panel.controls["cards"].value != first
    panel.controls["cards"].value = "As As Kd 7c 2h"
    assert "ace of spades appears twice" in panel.message


def test_the_example_program_has_the_other_ace_rule():
    panel = panels.check_program()
    assert "counts A-2-3-4-5 as a straight" in panel.report.value
    panel.controls["ace_low"].value = True
    assert "Chance explains these tallies" in panel.report.value
    panel.controls["Flush"].value = "-1"
    assert "tally for Flush" in panel.message
