from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError, three_card
from helpers.kit.figures.easel import Easel
from helpers.three_card import panels, plots, rounds
from helpers.three_card.pay_tables import House
from helpers.three_card.plots.charts import fan
from helpers.three_card.rounds import Rounds
from helpers.three_card.simulation import ThreeCards
from tests.support import download, move_every_control, press, showing, trigger


def title(panel):
    return panel.shown.picture.title


def results(picture):
    """What is written at the end of each rung of a ladder."""
    return [text.get_text() for text in picture.axes[0].texts[13::2]]


TALLIES = "20 25 330 500 1700 7425"
PRESETS = {
    "bankrolls": {"n": 30, "strategy": "always", "seed": 4},
    "casino": {"ante": 2, "bankroll": 50, "pair_plus_pays": "40-30-6-3-1", "seed": 9},
    "check_program": {"tallies": TALLIES, "duplicates": True},
    "convergence": {"n": 300, "straights": False, "show": ["Pair"]},
    "ladder": {"cards": "K♥ K♥ 5♥", "duplicates": True, "pause": True},
    "players": {"players": 2, "cards": 7, "seed": 0},
    "threshold": {"weakest": "Q-3-2"},
}


@pytest.mark.parametrize("name", panels.__all__)
def test_keywords_preset_a_panel_and_its_settings_remake_it(name):
    panel = getattr(panels, name)(**PRESETS[name])
    assert panel.settings.items() >= PRESETS[name].items()
    assert showing(getattr(panels, name)(**panel.settings)) == showing(panel)


@pytest.mark.parametrize(
    ("name", "preset", "values"),
    [
        ("bankrolls", {"n": 20}, {}),
        ("check_program", {}, {"tallies": [TALLIES]}),
        ("convergence", {}, {}),
        ("players", {"players": 2}, {"players": [1, 3]}),
    ],
)
def test_every_control_changes_the_picture(name, preset, values):
    move_every_control(getattr(panels, name)(**preset), **values)


def counting(monkeypatch, owner, name):
    """A list that gets an entry for each call of a function."""
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or function(*given))
    return calls


def test_the_bankrolls_play_no_round_twice(monkeypatch):
    fresh = panels.bankrolls(n=137)
    calls = counting(monkeypatch, rounds, "deal_rounds")
    panel = panels.bankrolls(n=50)
    panel.set(n=3000)
    panel.set(n=20, strategy="always")
    panel.set(n=137, strategy="optimal")
    assert sum(size for _, size in calls) == 200 * (3000 + 20)
    assert download(panel, "csv") == download(fresh, "csv")
    assert showing(panel) == showing(fresh)


def test_going_back_or_hiding_a_class_deals_nothing(monkeypatch):
    panel = panels.convergence(n=200_000)
    calls = counting(monkeypatch, ThreeCards, "sample")
    panel.set(n=1000, show=["Pair"])
    assert calls == []


def test_the_example_program_deals_duplicates():
    panel = panels.check_program()
    assert "can deal the same card twice" in showing(panel)[1]
    panel.set(duplicates=True)
    assert title(panel) == "Chance explains every tally"
    panel.controls["tallies"].value = ""
    assert panel.status.blamed is panel.controls["tallies"]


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
    assert trigger(panel, "Next test").disabled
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
    panel.set(cards=[0, 4, 9], straights=False)
    assert title(panel) == "High card: Four of Diamonds"
    for straights in (False, False, False, True, True):
        panel.set(straights=straights)
        press(panel, "Deal a good hand")
        assert not title(panel).startswith("High card")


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
@pytest.mark.parametrize("fullest", [True, pytest.param(False, marks=pytest.mark.exhaustive)])
def test_every_table_fits_its_picture(cards, fullest):
    for players in [52 // cards] if fullest else range(1, 52 // cards):
        picture = plots.players(three_card.showdown(players, seed=1, cards=cards))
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
    assert trigger(panel, "Deal").disabled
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
    press(panel, "New game")
    assert title(panel) == "Place your bets, then deal"


@pytest.mark.parametrize(
    ("change", "label"),
    [
        ({"seed": 5}, "Seed"),
        ({"bankroll": 70}, "Starting chips"),
        ({"pair_plus_pays": "40-30-6-3-1"}, "Pair Plus pays"),
    ],
)
def test_a_change_of_table_waits_for_the_next_game(change, label):
    panel, changed = panels.casino(), panels.casino()
    changed.set(**change)
    assert changed.message == ""
    assert showing(changed) != showing(panel)
    press(panel, "Deal")
    picture = showing(panel)[0]
    panel.set(**change)
    assert showing(panel)[0] == picture
    press(panel, "Play")
    assert "The bankroll is 105" in panel.shown.picture.alt
    assert panel.message.endswith(f"Press New game to change: {label}.")
    press(panel, "New game")
    assert showing(panel) == showing(changed)


def test_bets_stand_once_dealt_and_no_move_is_made_unseen():
    panel = panels.casino(ante=7, pair_plus=2, prime=1)
    press(panel, "Deal")
    panel.controls["ante"].value = "lots"
    press(panel, "Play")
    assert "not 'lots'" in panel.message
    panel.set(ante=20)
    assert title(panel) == "Play or fold?"
    press(panel, "Fold")
    assert title(panel) == "You fold: −10 on the round"


def test_running_out_of_chips():
    panel = panels.casino()
    panel.controls["bankroll"].value, panel.controls["ante"].value = "2", "1"
    press(panel, "Deal")
    press(panel, "Fold")
    assert "Too few chips" in panel.message
    press(panel, "New game")
    press(panel, "Deal")
    assert title(panel) == "Play or fold?"


def test_the_threshold_steps_to_the_best_rule():
    panel = panels.threshold()
    press(panel, "Weaker")
    assert title(panel) == "Play 5-3-2 or better: the house edge is 7.654%"
    panel.set(weakest="q-6-3")
    assert "No rule does better" not in panel.message
    press(panel, "Stronger")
    assert title(panel) == "Play Q-6-4 or better: the house edge is 3.373%"
    assert panel.message == "Exactly 686,689 / 20,358,520 of the ante. No rule does better."
    curve = pd.read_csv(BytesIO(download(panel, "csv")[1]))
    assert curve.loc[curve["house_edge"].idxmin(), "ranks"] == "Q-6-4"


def test_a_threshold_may_be_typed_as_people_write_it():
    slider = panels.threshold().controls["weakest"]
    typed = ["Q 6 4", "Q64", "4, q, 6", "K-T-2", "k102", "3 2 2"]
    assert [*map(slider.accept, typed)] == [*["Q-6-4"] * 3, "K-10-2", "K-10-2", "2-2-3"]
    for wrong in ("Q6", "Q-Q-4", "4-5-6"):
        with pytest.raises(InputError, match="three ranks, such as Q-6-4"):
            slider.accept(wrong)


def test_the_fan_exports_what_its_title_counts():
    panel = panels.bankrolls()
    paths = pd.read_csv(BytesIO(download(panel, "csv")[1]))
    ahead = (paths[paths["n"] == 100]["winnings"] > 0).sum()
    assert title(panel) == f"After 100 rounds, {ahead} of 200 players are ahead"


def test_the_fan_writes_singulars():
    crowd = rounds.Crowd(Rounds.following("optimal", House.paying()), seed=1)
    fortunes = crowd.after(1)
    fortunes.winnings[:, -1] = [1] + [-1] * 199
    assert fan(fortunes, Easel()).title == "After 1 round, 1 of 200 players is ahead"


@pytest.mark.parametrize("n", [1, pytest.param(1000, marks=pytest.mark.exhaustive)])
def test_slides_export_with_their_settings(n):
    for picture in plots.slides(n, 4).values():
        assert set(pd.read_csv(BytesIO(picture.export("csv")))["seed"]) == {4}
        assert b"seed 4" in picture.export("svg")
