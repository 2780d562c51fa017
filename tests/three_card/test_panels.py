from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError, three_card
from helpers.three_card import panels, plots
from helpers.three_card.plots import tables
from tests.support import downloaded, move_every_control, press


def title(panel):
    return panel.shown.picture.title


def results(picture):
    """What is written at the end of each rung of a ladder."""
    return [text.get_text() for text in picture.axes[0].texts[13::2]]


@pytest.mark.parametrize("name", panels.__all__)
def test_every_control_works_at_its_ends(name):
    move_every_control(getattr(panels, name)(), may_refuse=name == "players")


def test_the_ladder_lights_up_one_test_at_a_time():
    panel = panels.ladder()
    panel.controls["pause"].value = True
    panel.controls["cards"].value = "Ac 2d 3h"
    assert results(panel.shown.picture) == ["← next", "", "", "", "", ""]
    press(panel, "Next test")
    press(panel, "Next test")
    assert results(panel.shown.picture) == ["✗ False", "✗ False", "← next", "", "", ""]
    press(panel, "Next test")
    assert results(panel.shown.picture)[2:4] == ["✓ fires", "not reached"]
    assert title(panel) == "Straight: three high"
    assert panel.rows[1][-1].disabled
    press(panel, "Deal")
    assert title(panel) == "Test 1 is next. Will it fire?"


def test_the_ladder_reads_indexes_and_keeps_its_picture_after_a_refusal():
    panel = panels.ladder()
    panel.controls["cards"].value = "[48, 1, 6]"
    for typed, cause in [("1 2 52", "not '52'"), ("", "not 0"), ("Kh Kh 5h", "appears twice")]:
        panel.controls["cards"].value = typed
        assert cause in panel.message
        assert title(panel) == "Straight: three high"
    panel.controls["duplicates"].value = True
    assert title(panel) == "Flush: king high"
    for _ in range(5):
        press(panel, "Deal a good hand")
        assert three_card.classify(panel.controls["cards"].value) != "High card"


def test_a_ladder_in_the_wrong_order_says_so():
    order = ["Flush", "Straight flush", "Three of a kind", "Straight", "Pair", "High card"]
    picture = plots.ladder("9h 8h 7h", order=order)
    assert picture.title == "Wrong: this ladder says “Flush” for “Straight flush”"
    assert results(picture)[:3] == ["✓ fires", "true, too late", "not reached"]
    for bad in (order[1:], order[::-1], ["Full house"]):
        with pytest.raises(InputError):
            plots.ladder("9h 8h 7h", order=bad)


def test_the_table_refuses_when_the_deck_runs_out():
    panel = panels.players()
    panel.controls["players"].value = 17
    panel.controls["seed"].value = "18"
    press(panel, "Deal again")
    assert title(panel) == "Players 3 and 4 tie. Straight: king high"
    panel.controls["cards"].value = 4
    assert "Try 13 players" in panel.message
    assert title(panel) == "Players 3 and 4 tie. Straight: king high"


@pytest.mark.parametrize("cards", range(3, 8))
def test_every_table_fits_its_picture(cards):
    for players in range(1, 52 // cards + 1):
        picture = tables.players(three_card.showdown(players, seed=1, cards=cards))
        ax = picture.axes[0]
        ax.apply_aspect()
        room = ax.bbox.padded(2)
        outlines = [patch.get_window_extent() for patch in ax.patches if not patch.get_gid()]
        assert len(outlines) > players * cards
        assert all(room.contains(*box.min) and room.contains(*box.max) for box in outlines)


def test_an_evening_at_the_casino():
    panel = panels.casino()
    panel.controls["prime"].value = ""
    press(panel, "Deal")
    assert title(panel) == "Play or fold?"
    faces = [patch for patch in panel.shown.picture.axes[0].patches if patch.get_gid()]
    assert len(faces) == 3
    assert panel.controls["ante"].disabled
    press(panel, "Play")
    assert title(panel) == "The dealer does not qualify: +5 on the round"
    press(panel, "Deal")
    press(panel, "Fold")
    assert title(panel) == "You fold: −5 on the round"
    for ante, cause in [("five", "not 'five'"), ("60", "need 120 chips, and you have 100")]:
        panel.controls["ante"].value = ante
        press(panel, "Deal")
        assert cause in panel.message
        assert title(panel) == "You fold: −5 on the round"
    press(panel, "Start again")
    assert title(panel) == "Place your bets, then deal"


def test_running_out_of_chips():
    panel = panels.casino()
    panel.controls["bankroll"].value, panel.controls["ante"].value = "2", "1"
    press(panel, "Deal")
    press(panel, "Fold")
    assert "Too few chips" in panel.message
    press(panel, "Start again")
    press(panel, "Deal")
    assert title(panel) == "Play or fold?"


def test_the_threshold_steps_to_the_best_rule():
    panel = panels.threshold()
    press(panel, "Weaker")
    assert title(panel) == "Play 5-3-2 or better: the house edge is 7.654%"
    panel.controls["weakest"].label = "Q-6-3"
    assert "No rule does better" not in panel.message
    press(panel, "Stronger")
    assert title(panel) == "Play Q-6-4 or better: the house edge is 3.373%"
    assert panel.message == "Exactly 686,689 / 20,358,520 of the ante. No rule does better."
    press(panel, "CSV")
    curve = pd.read_csv(BytesIO(downloaded(panel)[1]))
    assert curve.loc[curve["house_edge"].idxmin(), "ranks"] == "Q-6-4"


def test_the_fan_exports_what_its_title_counts():
    panel = panels.bankrolls()
    press(panel, "CSV")
    paths = pd.read_csv(BytesIO(downloaded(panel)[1]))
    ahead = (paths[paths["n"] == 100]["winnings"] > 0).sum()
    assert title(panel) == f"After 100 rounds, {ahead} of 200 players are ahead"


@pytest.mark.parametrize("n", [1, 1000])
def test_slides_export_with_their_settings(n):
    for picture in plots.slides(n, 4).values():
        assert set(pd.read_csv(BytesIO(picture.export("csv")))["seed"]) == {4}
        assert b"seed 4" in picture.export("svg")
