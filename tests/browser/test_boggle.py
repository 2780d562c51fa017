import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.exhaustive

IMPORTS = "from helpers import boggle\nfrom helpers.boggle import panels\n"


def test_words_typed_without_waiting_are_all_scored_by_an_idle_or_a_busy_kernel(lab):
    lab.run_new_notebook(f"{IMPORTS}panels.play()")
    game = lab.panel("boggle-play")
    game.type_moves("Your word", "water", "w4rt", "wear", "tart", "ear")
    expect(game.status).to_contain_text("EAR scores 1 point")
    lab.execute("import time; time.sleep(2)", wait=False)
    game.type_moves("Your word", "wart", "weather", "water", "team")
    expect(game.status).to_contain_text("TEAM scores 1 point")
    expect(game.box("Your word")).to_be_focused()
    assert "6 of 102 words · 11 of 130 points" in game.image.get_attribute("alt")

    game.button("New board").dblclick()
    expect(game.status).to_contain_text("go back to seed 123")
    expect(game.box("Seed")).to_have_value("124")
