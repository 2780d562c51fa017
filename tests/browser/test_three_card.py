import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.exhaustive

IMPORT = "from helpers.three_card import panels\n"


def test_an_impatient_gambler_loses_no_round_and_no_game(lab):
    lab.run_new_notebook(IMPORT + "panels.casino()")
    panel = lab.panel("three-card-casino")
    place = panel.place()
    # A bet that is typed but not yet entered must count when Deal is clicked.
    panel.box("Ante").fill("12")
    panel.button("Deal").dblclick()
    expect(panel.status).to_contain_text("Play costs another 12")
    panel.button("Play").dblclick()
    expect(panel.status).to_contain_text("On average, playing that hand")
    assert b"+12 on the round" in panel.download("SVG")[1]

    panel.button("Deal").press("Enter")
    expect(panel.button("Play")).to_be_focused()
    panel.choose("Pair Plus pays", "40-30-6-3-1")
    expect(panel.status).to_contain_text("Press New game to change: Pair Plus pays.")
    panel.click("Fold")
    expect(panel.image).to_have_attribute("alt", re.compile("You fold: −12.*bankroll is 100"))
    expect(panel.button("Deal")).to_be_focused()
    assert panel.place() == place


def test_quick_clicks_step_to_the_best_rule(lab):
    lab.run_new_notebook(IMPORT + "panels.threshold()", "panels.ladder(pause=True)")
    panel = lab.panel("three-card-threshold")
    panel.type("Weakest hand played", "q 6 2")
    panel.button("Stronger").dblclick()
    expect(panel.status).to_contain_text("686,689 / 20,358,520")
    expect(panel.box("Weakest hand played")).to_have_value("Q-6-4")

    ladder = lab.panel("three-card-ladder")
    ladder.button("Next test").dblclick()
    ladder.wait_until_idle()
    assert lab.execute("print(_.keeper.game['tests'])") == "1\n"
