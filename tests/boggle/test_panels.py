import asyncio
from datetime import UTC, datetime
from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError, boggle
from helpers.boggle import panels, plots
from helpers.boggle.plots import experiments
from tests.support import downloaded, move_every_control, press, showing


def upload(panel, name, content):
    details = {"type": "text/plain", "size": len(content), "last_modified": datetime.now(UTC)}
    panel.upload.value = ({"name": name, "content": memoryview(content), **details},)


@pytest.mark.parametrize("make", [panels.word_list, panels.play, panels.stepper])
def test_every_control_moves_to_its_ends(make):
    move_every_control(make())


def test_the_solver_moves_to_its_ends():
    panel = panels.solver()
    panel.controls["board"].value = "Qu I / T E"
    move_every_control(panel)


@pytest.mark.parametrize(
    "make", [panels.convergence, panels.scores, panels.likeliest, panels.climber]
)
def test_the_experiments_move_to_their_ends(make, monkeypatch):
    monkeypatch.setattr(experiments, "MOST_BOARDS", 10_000)
    panel = make(boggle.standard_words(20))
    panel.controls["n"].value = 500
    move_every_control(panel)
    press(panel, "CSV")
    numbers = pd.read_csv(BytesIO(downloaded(panel)[1]))
    assert (set(numbers["sample_size"]), set(numbers["seed"])) == ({500}, {1})
    assert "SCOWL 20" in numbers["rules"][0]


def test_a_climb_that_is_stopped_early_still_fills_its_plot():
    panel = panels.climber(boggle.standard_words(20))

    async def start_and_stop():
        panel.controls["n"].value = 1_000_000
        panel.stop()

    asyncio.run(start_and_stop())
    scored = panel.shown.picture.settings["sample_size"]
    assert scored < 1_000_000
    assert panel.shown.picture.axes[0].get_xlim() == (0, scored)


def test_a_game_from_first_word_to_next_board():
    panel = panels.play()
    entry = panel.rows[0][0]
    entry.submit("Water")
    assert (panel.message, entry.value) == ("WATER scores 2 points.", "")
    entry.submit("wheat")
    assert "no H touches" in panel.message
    entry.submit("w4ter")
    panel.controls["seed"].value = "soon"
    panel.controls["seed"].value = "123"
    assert panel.shown.picture.caption.startswith("1 of 102 words · 2 of 130 points")
    assert "weather" not in panel.report.value

    press(panel, "Show what I missed")
    assert "weather" in panel.report.value
    assert "water" not in panel.shown.report.plain.split()
    entry.submit("weather")
    assert "game is over" in panel.message
    press(panel, "New board")
    assert panel.shown.picture.caption.startswith("0 of")


def test_the_solver_traces_rolls_and_keeps_its_picture_after_a_bad_board():
    panel = panels.solver()
    panel.controls["word"].value = "plant"
    assert panel.shown.picture.title.startswith("PLANT scores 2")
    before = showing(panel)[:2]
    panel.controls["board"].value = "abc de"
    assert "Row 2" in panel.message
    assert showing(panel)[:2] == before
    panel.controls["board"].value = "xx xx"
    assert panel.shown.picture.title == "This board holds 0 words"
    panel.rows[0][-2].value = "big"
    assert panel.shown.report.plain.startswith(repr(boggle.solve(boggle.roll(seed=1, dice="big"))))
    press(panel, "Roll")
    assert panel.values["board"].rows == boggle.roll(seed=2, dice="big").rows


def test_the_stepper_shows_dead_ends_backtracking_and_words():
    panel = panels.stepper()
    titles = []
    for button in ["Step", "Step", "Step", "Back", "Next word"]:
        press(panel, button)
        titles.append(panel.shown.picture.title)
    assert titles[1:4:2] == ["No word begins with CATERD: a dead end"] * 2
    assert titles[2] == "Nothing left to try: backtrack to CATE"
    assert "is a word" in titles[4]
    panel.controls["board"].value = "x"
    assert panel.shown.picture.title == "That tile is finished"
    press(panel, "Next word")
    assert "No new word" in panel.message


def test_the_trie_counts_its_nodes_and_refuses_too_much():
    panel = panels.trie()
    panel.controls["text"].value = "Tea, team tea"
    assert panel.shown.picture.title.endswith("7 letters in 4 nodes")
    for text in ["", "t3a", "a b c d e f g h i j k"]:
        panel.controls["text"].value = text
        assert "Type 1 to 10 words" in panel.message


def test_other_panels_follow_the_chosen_list(tmp_path):
    chosen = panels.word_list()
    solver, game = panels.solver(chosen), panels.play(chosen)
    game.rows[0][0].submit("water")
    game.rows[0][0].submit("wart")
    chosen.controls["hide"].value = "pleasant, wart"
    assert "pleasant" not in solver.shown.report.plain.split()
    assert game.shown.picture.caption.startswith("1 of 101 words")

    upload(chosen, "class.txt", "PLANT\r\nSEAT\r\nIT\r\n".encode("utf-16"))
    assert "class.txt, 2 words. Left out: 1 with fewer" in chosen.report.value
    assert solver.shown.report.plain.startswith("2 words, 3 points")
    upload(chosen, "class.txt", b"plant")
    assert solver.shown.report.plain.startswith("1 word, 2 points")
    upload(chosen, "photo.png", b"\x89PNG\x00\x01")
    assert "photo.png is not plain text" in chosen.message
    assert list(chosen.words) == ["plant"]

    (tmp_path / "mine.txt").write_text("seat")
    chosen.path.submit(f'"{tmp_path / "mine.txt"}"')
    assert solver.shown.picture.title.startswith("SEAT")
    chosen.path.submit("absent.txt")
    assert "absent.txt" in chosen.message


def test_every_panel_copes_with_a_list_that_fits_no_board():
    chosen = panels.word_list(boggle.load_words(["zzzzzzzzzz"]))
    makers = [panels.play, panels.solver, panels.stepper, panels.convergence, panels.scores]
    shown = [make(chosen) for make in [*makers, panels.likeliest, panels.climber]]
    chosen.controls["hide"].value = "zzzzzzzzzz"
    assert len(chosen.words) == 0
    assert [panel.error for panel in [chosen, *shown]] == [None] * 8


def test_a_picture_traces_only_what_the_board_spells():
    assert plots.board("qi te", "TEI").title == "TEI has a path, but does not count"
    with pytest.raises(InputError, match="No path on this board spells 'tee'"):
        plots.board("qi te", "tee")


def test_slides_carry_their_numbers():
    slides = plots.slides(200, 5)
    assert list(slides) == ["convergence", "scores"]
    assert slides["scores"].data()["boards"].sum() == 3 * 200
    assert all(slide.settings["seed"] == 5 for slide in slides.values())
