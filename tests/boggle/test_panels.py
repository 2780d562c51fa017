import asyncio
from io import BytesIO

import pandas as pd
import pytest

from helpers import InputError, boggle
from helpers.boggle import _fast, panels, plots
from tests.support import download, move_every_control, plotted, press, showing

EXPERIMENTS = [panels.convergence, panels.scores, panels.likeliest, panels.climber]


@pytest.fixture
def solved(monkeypatch):
    """The number of boards in each batch that is solved."""
    sizes, search = [], _fast._search

    def counting(boards, *others):
        sizes.append(len(boards))
        return search(boards, *others)

    monkeypatch.setattr(_fast, "_search", counting)
    return sizes


def test_every_control_of_the_board_panels_matters():
    move_every_control(panels.play())
    move_every_control(panels.stepper(board="te ax"), board=["ca ts"], step=[1])
    move_every_control(panels.solver(board="qi te"), board=["te ax"], dice=["classic"])
    move_every_control(panels.trie(), words=["cat"])


@pytest.mark.parametrize(
    ("make", "settings"),
    [
        (panels.play, {"seed": 7, "dice": "big"}),
        (panels.solver, {"dice": "big", "board": "qi te", "min_length": 4, "word": "quit"}),
        (panels.stepper, {"board": "te ax", "prune": False, "step": 30}),
        (panels.trie, {"words": "cat car"}),
        (panels.convergence, {"n": 123, "seed": 2, "dice": "classic"}),
        (panels.scores, {"n": 123, "seed": 2}),
        (panels.likeliest, {"n": 123, "seed": 2, "dice": "big", "min_length": 5}),
        (panels.climber, {"n": 123, "seed": 2, "size": "3x4"}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_keywords_and_set_give_the_same_view(make, settings):
    preset, moved = make(**settings), make(**{"n": 100} if "n" in settings else {})
    moved.set(**settings)
    assert preset.settings == moved.settings == settings
    assert showing(preset) == showing(moved)


@pytest.mark.parametrize("make", EXPERIMENTS)
def test_every_control_of_an_experiment_matters(make):
    panel = make(boggle.standard_words(20), n=200)
    move_every_control(panel, n=[100])
    numbers = pd.read_csv(BytesIO(download(panel, "csv")[1]))
    assert (set(numbers["sample_size"]), set(numbers["seed"])) == ({200}, {1})
    assert "SCOWL 20" in numbers["rules"][0]


@pytest.mark.parametrize("make", EXPERIMENTS)
def test_an_experiment_keeps_its_work(make, solved):
    words = boggle.standard_words(10)
    fresh = plotted(make(words, n=2500)), plotted(make(words, n=200))
    solved.clear()
    panel = make(words, n=2100)
    first = sum(solved)
    panel.set(n=2500)
    assert first < sum(solved) < 1.3 * first
    panel.set(seed=2, n=100)
    solved.clear()
    panel.set(seed=1, n=2500)
    longer = plotted(panel)
    panel.set(n=200)
    assert (longer, plotted(panel)) == fresh
    assert solved == []


def test_another_length_of_word_solves_nothing(solved):
    panel = panels.likeliest(n=300)
    panel.set(min_length=6)
    assert sum(solved) == 300


def test_a_climb_that_is_stopped_early_still_fills_its_plot():
    panel = panels.climber(boggle.standard_words(20), n=200)

    async def start_and_stop():
        panel.set(n=1_000_000)
        panel.stop()

    asyncio.run(start_and_stop())
    scored = panel.shown.picture.settings["sample_size"]
    assert panel.settings["n"] == scored < 1_000_000
    assert panel.shown.picture.axes[0].get_xlim() == (0, scored)


def test_a_game_from_first_word_to_next_board():
    panel = panels.play()
    press(panel, "Your word", "Water")
    assert panel.message == "WATER scores 2 points."
    press(panel, "Your word", "wheat")
    assert "no H touches" in panel.message
    press(panel, "Your word", "w4ter")
    assert "'w4ter'" in panel.message
    panel.controls["seed"].value = "soon"
    panel.controls["seed"].value = "123"
    assert panel.shown.picture.caption.startswith("1 of 102 words · 2 of 130 points")
    assert "weather" not in showing(panel)[1]

    press(panel, "Show what I missed")
    assert "weather" in showing(panel)[1]
    assert "water" not in panel.shown.report.plain.split()
    press(panel, "Your word", "weather")
    assert "game is over" in panel.message
    press(panel, "New board")
    assert panel.shown.picture.caption.startswith("0 of")
    assert panel.message == ""


@pytest.mark.parametrize("change", [{"seed": 5}, {"dice": "big"}], ids=str)
def test_another_board_keeps_the_game_and_says_so(change):
    panel = panels.play()
    press(panel, "Your word", "water")
    panel.set(**change)
    assert panel.message == "Your game is kept: go back to seed 123 with new dice."
    assert panel.shown.picture.caption.startswith("0 of")
    panel.set(seed=123, dice="new")
    assert panel.shown.picture.caption.startswith("1 of 102 words")


def test_another_list_sets_words_aside_until_the_first_comes_back():
    chosen = panels.word_list()
    panel = panels.play(chosen)
    press(panel, "Your word", "water")
    press(panel, "Your word", "wart")
    chosen.set(words=boggle.load_words(["water", "weather"]))
    assert panel.message == "Set aside while this list is in use: 1 word of yours."
    assert panel.shown.picture.caption.startswith("1 of 2 words")
    chosen.set(words=boggle.standard_words())
    assert panel.shown.picture.caption.startswith("2 of 102 words")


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
    panel.set(dice="big")
    assert panel.shown.report.plain.startswith(repr(boggle.solve(boggle.roll(seed=1, dice="big"))))
    press(panel, "Roll")
    assert panel.values["board"].rows == boggle.roll(seed=2, dice="big").rows


def test_the_solver_takes_a_rolled_board_and_refuses_a_word_that_is_not_on_it():
    board = boggle.roll(seed=1, dice="big")
    panel = panels.solver(board=board)
    assert panel.shown.report.plain.startswith(repr(boggle.solve(board)))
    with pytest.raises(InputError, match="'zebra' is not one of this board's words"):
        panel.set(word="Zebra")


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
    panel.controls["words"].value = "Tea, team tea"
    assert panel.shown.picture.title.endswith("7 letters in 4 nodes")
    for text in ["", "t3a", "a b c d e f g h i j k"]:
        panel.controls["words"].value = text
        assert "Type 1 to 10 words" in panel.message


@pytest.mark.exhaustive
def test_every_panel_copes_with_a_list_that_fits_no_board():
    chosen = panels.word_list(boggle.load_words(["zzzzzzzzzz"]))
    shown = [make(chosen) for make in [panels.play, panels.solver, panels.stepper]]
    shown += [make(chosen, n=100) for make in EXPERIMENTS]
    chosen.set(hide="zzzzzzzzzz")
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
