import re
from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError, bagels
from helpers.bagels import contest, panels, plots
from helpers.bagels.games import PersonGuesses
from helpers.bagels.panels.play import TOO_SLOW
from helpers.bagels.rules import Rules
from helpers.widgets.controls import Entry
from tests.support import downloaded, move_every_control, press, showing


def enter(panel, text):
    (entry,) = (widget for row in panel.rows for widget in row if isinstance(widget, Entry))
    entry.submit(text)


def title(panel):
    return panel.shown.picture.title


@pytest.mark.parametrize(
    "make", [panels.you_guess, panels.computer_guesses, panels.piles, panels.tree]
)
def test_every_control_moves_to_its_ends(make):
    move_every_control(make())


def test_the_convergence_controls_move_to_their_ends():
    panel = panels.convergence()
    panel.controls["show"].chips["Random consistent"].value = False
    panel.controls["n"].value = 100
    move_every_control(panel)
    press(panel, "CSV")
    history = pd.read_csv(BytesIO(downloaded(panel)[1]))
    assert (history["quantity"].nunique(), history["n"].max()) == (5, 100)
    for chip in panel.controls["show"].chips.values():
        chip.value = False
    assert "at least one strategy" in panel.message


def test_the_tournament_moves_to_its_ends_and_calls_no_heuristic_optimal():
    panel = panels.tournament()
    move_every_control(panel)
    panel.controls["digits"].value = 2
    assert title(panel).startswith("4 strategies tie")
    panel.controls["digits"].value = 4
    assert "too slow" in panel.message
    assert "Optimal" not in panel.shown.picture.alt
    assert all(sum(score.wins) == 5040 for score in contest.scores(Rules(4)))


def test_nothing_on_show_depends_on_the_secret_before_a_guess():
    assert PersonGuesses(Rules(), 1).secret != PersonGuesses(Rules(), 2).secret
    one, other = panels.you_guess(1), panels.you_guess(2)
    assert showing(one) == showing(other)
    assert one.shown.picture.export("svg") == other.shown.picture.export("svg")


def test_new_games_differ_from_one_student_to_the_next():
    secrets = set()
    for _ in range(4):
        panel = panels.you_guess()
        press(panel, "New game")
        press(panel, "Give up")
        secrets.add(title(panel))
    assert len(secrets) > 1


@pytest.mark.parametrize("digits", [2, 3, 4])
def test_a_game_won_by_hints_is_rated(digits):
    panel = panels.you_guess()
    panel.controls["digits"].value = digits
    for _ in range(10):
        press(panel, "Hint")
        assert ("rule of thumb" in panel.message) == (digits == 4)
        enter(panel, re.match(r"Hint.*?: (\d+)", panel.message)[1])
        if title(panel).startswith("You found"):
            break
    assert "As good as any" in panel.message
    enter(panel, "0123"[:digits])
    assert "game is over" in panel.message


def test_a_bad_guess_leaves_the_game_as_it_was():
    panel = panels.you_guess()
    enter(panel, " 0 3 7 ")
    assert title(panel).startswith("037 gets")
    before = showing(panel)[:2]
    enter(panel, "<b>")
    assert "must be 3 digits" in panel.message
    assert showing(panel)[:2] == before


def test_a_long_game_is_shown_and_rated():
    panel = panels.you_guess()
    for _ in range(12):
        enter(panel, "111")
    press(panel, "Give up")
    assert panel.message == "As good as any: 0 of your 12 guesses."


@pytest.mark.parametrize(("secret", "repeats"), [("395", False), ("77", True), ("9074", False)])
def test_the_computer_finds_a_secret(secret, repeats):
    panel = panels.computer_guesses()
    panel.controls["repeats"].value = repeats
    panel.controls["digits"].value = len(secret)
    assert (TOO_SLOW in panel.message) == (len(secret) == 4)
    assert (panel.controls["strategy"].value == "optimal") == (len(secret) < 4)
    while asked := re.match(r"My guess is (\d+)", title(panel)):
        assert asked[1] in panel.report.value
        press(panel, bagels.respond(secret, asked[1]))
    assert title(panel).startswith(f"Your secret is {secret}")


def test_conflicting_clues_are_named_and_undone():
    panel = panels.computer_guesses()
    panel.controls["strategy"].value = "first"
    for _ in range(3):
        press(panel, "B")
    assert "No secret fits 012 B, 345 B and 678 B together" in panel.message
    press(panel, "Undo")
    assert title(panel).startswith("My guess is 678")
    press(panel, "B")
    press(panel, "Undo 012 B")
    assert title(panel).startswith("My guess is 012")
    press(panel, "B")
    enter(panel, "395")
    assert panel.message == "345 should get FF, not B."
    press(panel, "Undo 345 B")
    assert "Every reply so far is right for 395" in panel.message
    press(panel, "New game")
    assert panel.message == ""


@pytest.mark.parametrize("make", [panels.piles, panels.tree])
def test_typed_positions_down_to_one_candidate_or_none(make):
    panel = make()
    for clues, left in [("246 B, 037 P", "72 candidates"), ("012 FFF", "1 candidate ")]:
        panel.controls["clues"].value = clues
        assert left in panel.shown.picture.caption
    before = showing(panel)[:2]
    for clues, cause in [("012 B, 210 P", "No secret fits"), ("012 PFF", "No secret could")]:
        panel.controls["clues"].value = clues
        assert cause in panel.message
        assert showing(panel)[:2] == before


def test_piles_name_the_better_guess_on_either_side():
    panel = panels.piles("012 FF, 013 FF", "014", "456")
    assert title(panel) == "456 is a better guess than 014"
    panel.controls["second"].value = "999"
    assert title(panel) == "014 is a better guess than 999"
    panel.controls["second"].value = "019"
    assert title(panel) == "014 and 019 are equally good"


def test_going_dark_needs_one_to_four_clues():
    with pytest.raises(InputError, match="1 to 4 clues"):
        plots.going_dark([])
