"""What a notebook keeps of its panels, and what a new kernel makes of it."""

import asyncio
import copy
import json
import random
from itertools import count

import pytest

from helpers import InputError, explore
from helpers.bagels import panels as bagels
from helpers.boggle import panels as boggle
from helpers.kit.widgets import cells, controls, state
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress
from helpers.poker import panels as poker
from helpers.three_card import panels as three_card
from tests.kit.widgets.toys import titled, until
from tests.support import showing

PASTED = "Dealt: 5 · Size: 10\n<b>&amp;\n"
MOVED = {"n": "1,234", "seed": str(2**100 + 1), "pet": "A", "tame": True, "notes": PASTED}


def toy(most=5000, **settings):
    row = {
        "n": controls.size_slider("Size", 100, most=most),
        "seed": controls.seed_box(),
        "pet": controls.menu("Pet", ["a", "A"]),
        "tame": controls.tick_box("Tame"),
        "show": controls.Chips(["(1, 2)", "2", "x"]),
        "notes": controls.text_box("Notes", "none", lines=3),
    }
    return Panel("toy", lambda **values: titled(values["n"]), row, settings=settings)


def test_every_kind_of_control_resumes_in_this_kernel_and_in_the_next(editor):
    panel = editor.run(toy, n=20)
    assert editor.metadata == {}
    editor.set(panel, **MOVED, show=["(1, 2)", "x"])
    assert panel.settings["seed"] == 2**100 + 1
    assert editor.run(toy, n=20).settings == panel.settings
    editor.restart()
    assert editor.run(toy, n=20).settings == panel.settings
    assert editor.run(toy, n=20, cell="another").settings == toy(n=20).settings


def test_the_newer_record_wins_after_a_reload_without_saving(editor):
    panel = editor.run(toy)
    editor.set(panel, seed="2")
    on_disk = copy.deepcopy(editor.metadata)
    editor.set(panel, seed="3")
    editor.metadata = on_disk
    assert editor.run(toy).settings["seed"] == 3
    editor.restart()
    assert editor.run(toy).settings["seed"] == 3


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"n": 50}, {"n": 50, "seed": 9}),
        ({"n": 20, "seed": 1}, {"n": 20, "seed": 1}),
        ({}, {"n": 100, "seed": 9}),
        ({"n": 20, "most": 1000}, {"n": 20, "seed": 9}),
    ],
)
def test_edited_keywords_win_and_the_rest_is_kept(editor, edit, expected):
    editor.set(editor.run(toy, n=20), n="2000", seed="9", notes=PASTED)
    editor.restart()
    settings = editor.run(toy, **edit).settings
    assert {name: settings[name] for name in ("n", "seed", "notes")} == expected | {"notes": PASTED}
    assert editor.run(toy, n=20).settings["n"] == 20


def test_explore_resumes_until_its_size_is_written_in_the_cell(editor):
    def coin():
        return random.choice(["heads", "tails"])

    editor.set(editor.run(explore, coin), n="20", show=["tails"])
    editor.restart()
    settings = editor.run(explore, coin).settings
    assert (settings["n"], settings["show"]) == (20, ["tails"])
    assert editor.run(explore, coin, n=1000).settings["n"] == 1000


def test_what_code_sets_is_a_keyword_and_is_never_saved(editor):
    def cell(seed):
        panel = toy()
        panel.set(seed=seed)
        return panel

    editor.run(cell, 5).set(n=500)
    assert editor.metadata == {}
    editor.set(editor.run(cell, 5), seed="6")
    assert [editor.run(cell, seed).settings["seed"] for seed in (5, 7)] == [6, 7]


def test_two_panels_in_a_cell_and_reset_with_its_undo_and_reset_all(editor):
    def both():
        return [toy(seed=4), toy(seed=4)]

    def seeds():
        editor.restart()
        return [panel.settings["seed"] for panel in editor.run(both)]

    first, second = editor.run(both)
    editor.set(first, seed="5")
    editor.set(second, seed="6")
    for _ in range(2):
        assert editor.send(first, "reset")["reset"] == {"undo": True}
    assert (first.settings["seed"], second.settings["seed"]) == (4, 6)
    editor.send(first, "undo")
    editor.send(second, "reset")
    assert seeds() == [5, 4]
    editor.send(editor.run(both)[1], "reset all")
    assert seeds() == [4, 4]


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: "nonsense",
        lambda record: record | {"settings": None},
        lambda record: record | {"settings": record["settings"] | {"n": "1e99"}},
        lambda record: record | {"settings": record["settings"] | {"pet": "__import__('os')"}},
        lambda record: record | {"settings": record["settings"] | {"notes": {"a": 1}}},
    ],
)
def test_a_damaged_record_is_reported_and_stays_until_a_reset(editor, damage):
    editor.set(editor.run(toy), seed="2")
    editor.restart()
    records = editor.metadata["first"]
    records["toy"] = damaged = damage(records["toy"])
    panel = editor.run(toy)
    assert panel.settings == toy().settings
    editor.set(panel, seed="3")
    assert "cannot be used" in editor.state(panel)["trouble"]
    assert editor.metadata["first"]["toy"] == damaged
    cells.cells().exporting = True
    with pytest.raises(InputError, match="cannot be used"):
        editor.run(toy)
    assert editor.send(panel, "reset")["trouble"] == ""
    editor.set(panel, seed="3")
    assert editor.metadata["first"]["toy"]["settings"]["seed"] == "3"


def test_a_record_that_could_not_come_back_is_not_sent(editor, monkeypatch):
    monkeypatch.setattr(state, "MOST_SAVED_BYTES", 1000)
    panel = editor.run(toy)
    editor.set(panel, notes="short")
    editor.set(panel, notes="long" * 300)
    assert "not saved" in editor.state(panel)["trouble"]
    assert editor.metadata["first"]["toy"]["settings"]["notes"] == "short"


def test_colab_names_its_cells_in_its_own_way(editor):
    editor._request = {"metadata": {"colab": {"cell_id": "abc"}}, "content": {"code": "x"}}
    assert cells.cells().running == "abc"


@pytest.mark.parametrize(
    ("make", "moves", "next_move"),
    [
        (three_card.casino, ["Deal", "Play", {"ante": "7"}, "Deal", "Fold", "Deal"], "Play"),
        (three_card.ladder, ["Deal", {"pause": True}, "Next test"], "Deal"),
        (poker.dealer, ["Deal 7"], "Deal 7"),
        (bagels.you_guess, ["New game", "Your guess=000", {"digits": "2"}], "Give up"),
        (bagels.you_guess, [{"digits": "2"}, "Your guess=00", "Give up"], {"listing": True}),
        (bagels.computer_guesses, [{"strategy": "First consistent"}, "B", "P"], "Undo"),
        (boggle.play, ["Your word=water", "Your word=wear"], "Your word=water"),
        (boggle.play, ["Your word=wear", "New board", "Show what I missed"], {"seed": "123"}),
        (boggle.solver, [{"dice": "classic dice"}, {"min_length": "4+"}], "Roll"),
    ],
)
def test_a_game_goes_on_in_a_new_kernel_as_it_would_have(editor, make, moves, next_move):
    def play(panel, move):
        if isinstance(move, dict):
            editor.set(panel, **move)
        else:
            editor.press(panel, *move.split("="))
        assert panel.error is None
        return showing(panel)[:2]

    panel = editor.run(make)
    opening = showing(panel)
    at_saving, saved = [play(panel, move) for move in moves][-1], copy.deepcopy(editor.metadata)
    assert at_saving != opening[:2]
    went_on = play(panel, next_move)
    editor.metadata = saved
    editor.restart()
    again = editor.run(make)
    assert showing(again)[:2] == at_saving
    assert play(again, next_move) == went_on
    editor.send(again, "reset")
    assert showing(again) == opening


def test_no_secret_is_in_the_record_and_an_edited_seed_begins_another_game(editor):
    panel = editor.run(bagels.you_guess, seed=3)
    editor.press(panel, "Your guess", "000")
    answering = editor.run(bagels.computer_guesses, cell="second", strategy="first")
    editor.press(answering, "Check my replies", "987")
    for secret in (panel.keeper.game.game.secret, "987"):
        assert f'"{secret}"' not in json.dumps(editor.metadata)
    assert "987" not in editor.run(bagels.computer_guesses, cell="second", strategy="first").message
    assert "none yet" in editor.run(bagels.you_guess, seed=4).stage.shot.alt


@pytest.mark.parametrize(
    ("make", "move", "cheat"),
    [
        (three_card.casino, ["Deal"], ("deal 5", "deal 500")),
        (boggle.play, ["Your word", "water"], ("water", "quizzes")),
        (bagels.you_guess, ["Your guess", "000"], ('"000"', '"0000"')),
    ],
)
def test_a_saved_move_is_checked_like_a_typed_one(editor, make, move, cheat):
    editor.press(editor.run(make), *move)
    editor.metadata = json.loads(json.dumps(editor.metadata).replace(*cheat))
    editor.restart()
    assert "cannot be used" in editor.state(editor.run(make))["trouble"]


def test_in_an_editor_cells_come_first_and_then_panels_from_the_top(editor, monkeypatch):
    monkeypatch.setattr(cells, "HEAD_START_SECONDS", 0.01)
    begun = []

    def cell(name):
        def view():
            begun.append(name)
            for _ in count() if name == "endless" else [0]:
                yield Progress(0.5, "half", lambda: titled(name))

        panel = Panel(name, view, {})
        panel._ipython_display_()
        return panel

    async def run_all():
        made = []
        for name in ("endless", "second", "third"):
            made.append(editor.run(cell, name, cell=name))
            editor.events.trigger("post_run_cell", None)
        assert begun == ["endless"]
        editor.send(made[2], "seen")
        await until(lambda: made[1].stage.shot.png)
        assert (begun, made[0].busy) == (["endless", "third", "second"], True)
        assert "png" in made[1].downloads
        made[0].stop()

    asyncio.run(run_all())
