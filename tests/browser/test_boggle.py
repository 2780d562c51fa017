from io import BytesIO

import pandas as pd
from playwright.sync_api import expect

from helpers import boggle


def test_a_class_plays_steps_climbs_and_uploads_a_list(lab, tmp_path):
    lab.open("05_boggle.ipynb")
    lab.run_all()

    game = lab.panel("boggle-play")
    entry = game.field("Your word").locator("input")
    for word, ruling in [("water", "scores 2 points"), ("water", "already"), ("tart", "twice")]:
        entry.press_sequentially(word)
        entry.press("Enter")
        expect(game.status).to_contain_text(ruling)
        expect(entry).to_have_value("")
        expect(entry).to_be_focused()
    game.click("Show what I missed")
    expect(game.report).to_contain_text("101 words, 128 points")

    solver = lab.panel("boggle-board")
    solver.type("Board", "Qu I / T E")
    expect(solver.report).to_contain_text("4 words, 6 points")
    expect(solver.field("Trace a word").locator("select")).to_have_value("quiet (2)")
    with solver.redraws():
        solver.choose("Trace a word", "tie (1)")
    assert b"TIE scores 1" in solver.download("SVG")[1]

    stepper = lab.panel("boggle-steps")
    with stepper.redraws():
        stepper.click("Step")

    climber = lab.panel("boggle-climb")
    with climber.redraws():
        climber.drag("Boards to score", 1)
    climber.click("Stop")
    expect(climber.status).to_contain_text("Stopped at")
    trail = pd.read_csv(BytesIO(climber.download("CSV")[1]))
    best = trail.loc[trail["score"].idxmax()]
    assert boggle.solve(best["board"]).score == best["score"]
    climber.drag("Boards to score", 0)

    file = tmp_path / "class.txt"
    file.write_text("QUIET\r\nTIE\r\nIT\r\n", encoding="utf-16")
    chooser = lab.panel("boggle-words")
    chooser.upload(file)
    expect(chooser.report).to_contain_text("class.txt, 2 words")
    expect(solver.report).to_contain_text("2 words, 3 points")


def test_an_upload_may_pass_the_ten_megabytes_that_jupyter_usually_allows(lab, tmp_path):
    file = tmp_path / "long.txt"
    file.write_text(f"{'a' * 99}\n" * 120_000 + "tea\n")
    lab.run_new_notebook("from helpers.boggle import panels\npanels.word_list()")
    chooser = lab.panel("boggle-words")
    chooser.upload(file)
    expect(chooser.report).to_contain_text("long.txt, 2 words")
