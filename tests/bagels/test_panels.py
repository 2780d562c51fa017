import asyncio
import re
from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError, bagels
from helpers.bagels import panels, plots, simulation
from helpers.bagels._input import Rules
from helpers.bagels.games import PersonGuesses
from helpers.bagels.panels.games import TOO_SLOW
from helpers.bagels.plots.results import convergence
from helpers.bagels.simulation import Games
from helpers.kit.engine.steps import finish
from helpers.kit.figures.digest import digest
from helpers.kit.widgets import work
from tests.support import download, move_every_control, press, showing, trigger

LONG = pytest.mark.exhaustive


def guess(panel, text):
    press(panel, "Your guess", text)


def title(panel):
    return panel.shown.picture.title


def clues(panel):
    return panel.shown.picture.alt.partition("Clues: ")[2]


def test_every_control_of_the_piles_and_the_tree_changes_the_picture():
    few, fewer = "246 B, 037 P, 105 F", "246 B, 037 P, 105 F, 309 PF"
    move_every_control(panels.piles(few), first=["309"], second=["999"], clues=[fewer])
    move_every_control(panels.tree(clues=few), clues=[fewer])


@pytest.mark.parametrize(
    ("make", "settings", "shown"),
    [
        (panels.you_guess, {"digits": 2, "repeats": True, "listing": True}, "these 100 secrets"),
        (panels.computer_guesses, {"strategy": "first", "repeats": True}, "My guess is 000"),
        (panels.piles, {"clues": [("246", "B")], "first": "037", "repeats": True}, "343 cand"),
        (panels.tree, {"clues": {"246": "B", "037": "P"}}, "72 candidates"),
        (panels.tournament, {"digits": 2, "repeats": True}, "the 100 secrets"),
        (panels.convergence, {"n": 150, "seed": 4, "digits": 2, "show": ["Minimax"]}, "150 games"),
    ],
)
def test_keywords_preset_a_panel_and_its_settings_make_it_again(make, settings, shown):
    panel = make(**settings)
    assert shown in digest(panel.shown.picture)
    assert showing(make(**panel.settings)) == showing(panel)


def test_the_convergence_controls_and_its_numbers():
    panel = panels.convergence(n=100, digits=2, show=["Minimax", "Optimal"])
    move_every_control(panel, show=[["Optimal"]])
    history = pd.read_csv(BytesIO(download(panel, "csv")[1]))
    assert (history["quantity"].nunique(), history["n"].max()) == (2, 100)
    with pytest.raises(InputError, match="at least one strategy"):
        panel.set(show=[])


def test_the_convergence_panel_keeps_its_work(monkeypatch):
    played, sample = [], Games.sample
    monkeypatch.setattr(Games, "sample", lambda *all: played.append(all[2]) or sample(*all))
    both = ["Random consistent", "Optimal"]
    panel = panels.convergence(n=5000, digits=2, show=both[:1])
    panel.set(show=both)
    panel.set(n=20_000)
    assert 40_000 <= sum(played) < 1.1 * 40_000
    played.clear()
    for settings in [{"n": 500}, {"show": both[1:]}, {"n": 20_000}, {"show": both}]:
        panel.set(**settings)
    assert played == []
    fresh = [bagels.simulate(20_000, seed=1, strategy=s, digits=2) for s in ("random", "optimal")]
    assert digest(panel.shown.picture) == digest(convergence(fresh))


def test_a_tie_in_the_tournament_is_called_one():
    assert title(panels.tournament(digits=2)).startswith("4 strategies tie")


@LONG
def test_the_tournament_calls_no_heuristic_optimal():
    panel = panels.tournament(digits=4)
    assert "too slow" in panel.message
    assert "Optimal" not in panel.shown.picture.alt
    scores = [finish(simulation.score(name, Rules(4))) for name in simulation.entrants(Rules(4))]
    assert all(sum(score.wins) == 5040 for score in scores)


def test_nothing_on_show_depends_on_the_secret_before_a_guess():
    assert PersonGuesses(Rules(), 1).secret != PersonGuesses(Rules(), 2).secret
    one, other = panels.you_guess(1), panels.you_guess(2)
    assert showing(one) == showing(other)
    assert one.shown.picture.export("svg") == other.shown.picture.export("svg")


def test_the_seed_fixes_the_first_secret_under_any_rules_and_no_later_one():
    panel, later = panels.you_guess(7, digits=4), set()
    press(panel, "Give up")
    assert title(panel) == f"The secret was {PersonGuesses(Rules(4), 7).secret}"
    for _ in range(3):
        press(panel, "New game")
        press(panel, "Give up")
        later.add(title(panel))
    assert len(later) > 1


def test_the_candidates_are_listed_on_request():
    panel = panels.you_guess()
    assert "012 013" not in showing(panel)[1]
    panel.set(listing=True)
    assert "012 013" in showing(panel)[1]


@pytest.mark.parametrize("digits", [3, *(pytest.param(n, marks=LONG) for n in (2, 4))])
def test_a_game_won_by_hints_is_rated(digits):
    panel = panels.you_guess(digits=digits)
    for _ in range(10):
        press(panel, "Hint")
        assert ("rule of thumb" in panel.message) == (digits == 4)
        guess(panel, re.match(r"Hint.*?: (\d+)", panel.message)[1])
        if title(panel).startswith("You found"):
            break
    assert "As good as any" in panel.message
    guess(panel, "0123"[:digits])
    assert "game is over" in panel.message


def test_a_bad_guess_leaves_the_game_as_it_was():
    panel = panels.you_guess()
    guess(panel, " 0 3 7 ")
    assert title(panel).startswith("037 gets")
    before = showing(panel)[:2]
    guess(panel, "<b>")
    assert "must be 3 digits, not '<b>'" in panel.message
    assert showing(panel)[:2] == before


@LONG
def test_a_long_game_is_shown_and_rated():
    panel = panels.you_guess()
    for _ in range(11):
        guess(panel, "111")
    press(panel, "Give up")
    assert panel.message == "As good as any: 0 of 11 guesses."


@pytest.mark.parametrize("change", [{"digits": 4}, {"repeats": True}], ids=["digits", "repeats"])
@pytest.mark.parametrize(
    ("make", "move"), [(panels.you_guess, ("Your guess", "012")), (panels.computer_guesses, ("B",))]
)
def test_new_rules_wait_for_the_next_game(make, move, change):
    panel = make()
    press(panel, *move)
    before = showing(panel)[:2]
    panel.set(**change)
    assert showing(panel)[:2] == before
    assert f"Press New game for {Rules(**change)}" in panel.message
    press(panel, "New game")
    assert str(Rules(**change)) in panel.shown.picture.caption
    assert (clues(panel), "New game" in panel.message) == ("none yet.", False)


def test_a_guess_that_suits_only_the_next_game_is_told_so():
    panel = panels.you_guess()
    guess(panel, "012")
    panel.set(digits=4)
    guess(panel, "0123")
    assert re.search("must be 3 digits.*Press New game for 4 digits", panel.message)
    panel.set(digits=3)
    assert (clues(panel), panel.message) == ("012 P.", "")


@pytest.mark.parametrize(
    ("secret", "repeats"),
    [
        ("1032", False),
        *(pytest.param(*game, marks=LONG) for game in [("395", False), ("77", True)]),
    ],
)
def test_the_computer_finds_a_secret(secret, repeats):
    panel = panels.computer_guesses(digits=len(secret), repeats=repeats)
    assert (TOO_SLOW in panel.message) == (len(secret) == 4)
    assert (panel.settings["strategy"] == "optimal") == (len(secret) < 4)
    while asked := re.match(r"My guess is (\d+)", title(panel)):
        assert asked[1] in showing(panel)[1]
        press(panel, bagels.respond(secret, asked[1]))
    assert title(panel).startswith(f"Your secret is {secret}")


def test_no_reply_is_taken_until_the_guess_is_on_show(monkeypatch):
    monkeypatch.setattr(work, "SLICE_SECONDS", 0)  # So that the work pauses at every chance.
    panel = panels.computer_guesses()

    async def click_all_the_while():
        press(panel, "B")
        panel.stop()
        assert title(panel) == "Thinking…"
        trigger(panel, "B").fire()
        press(panel, "Keep thinking")
        while panel.busy:
            trigger(panel, "B").fire()
            await asyncio.sleep(0.001)

    asyncio.run(click_all_the_while())
    assert clues(panel) == "012 B."
    assert title(panel).startswith("My guess is 345")
    assert not trigger(panel, "B").disabled


def test_conflicting_clues_are_named_and_undone():
    panel = panels.computer_guesses(strategy="first")
    for _ in range(3):
        press(panel, "B")
    assert "No secret fits 012 B, 345 B and 678 B together" in panel.message
    press(panel, "Undo")
    assert title(panel).startswith("My guess is 678")
    press(panel, "B")
    press(panel, "Undo 012 B")
    assert title(panel).startswith("My guess is 012")
    press(panel, "B")
    press(panel, "Check my replies", "395")
    assert panel.message == "345 should get FF, not B."
    press(panel, "Undo 345 B")
    assert "Every reply so far is right for 395" in panel.message
    press(panel, "New game")
    assert panel.message == ""


@pytest.mark.parametrize("make", [panels.piles, panels.tree])
def test_typed_positions_down_to_one_candidate_or_none(make):
    panel = make(clues="246 B, 037 P, 105 F, 309 PF, 908 P")
    assert re.search(r"\b[12] guess(es)?\b(?! on average)", digest(panel.shown.picture))
    panel.set(clues="012 FFF")
    assert title(panel) == "Already won: the secret is 012"
    assert not re.search(r"\d guess", digest(panel.shown.picture))
    before = showing(panel)[:2]
    for typed, cause in [("012 B, 210 P", "No secret fits"), ("012 PFF", "No secret could")]:
        panel.controls["clues"].value = typed
        assert cause in panel.message
        assert showing(panel)[:2] == before


def test_piles_name_the_better_guess_on_either_side():
    panel = panels.piles("012 FF, 013 FF", "014", "456")
    assert title(panel) == "456 is a better guess than 014"
    panel.set(second="999")
    assert title(panel) == "014 is a better guess than 999"
    panel.set(second="019")
    assert title(panel) == "014 and 019 are equally good"


def test_going_dark_does_not_let_the_last_secret_pass_for_a_count():
    titles = [ax.get_title("left") for ax in plots.going_dark("24 B, 03 P, 10 P", digits=2).axes]
    assert titles[1:] == ["03 gets P, which leaves 12", "10 gets P, which leaves the secret, 31"]


def test_going_dark_needs_one_to_four_clues():
    with pytest.raises(InputError, match="1 to 4 clues"):
        plots.going_dark([])
