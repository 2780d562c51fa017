"""A panel's private copy, in a real kernel."""

from io import BytesIO

import pandas as pd
import pytest
from playwright.sync_api import expect

MARKS = """
import random
import numpy as np
from helpers import explore, simulate
marks = np.linspace(40, 60, 1500)
NAMES = ["Pair", "Flush"]
with open("marks.txt", "w") as file:
    file.write("40 50 60")
"""
PICK = "def pick():\n    return random.choice(marks) + {}"
OTHERS = """
def hand():
    return NAMES[random.random() < 0.2]

def from_file():
    with open("marks.txt") as file:
        return int(random.choice(file.read().split()))
"""


def last_row(panel):
    panel.wait_until_idle()
    return pd.read_csv(BytesIO(panel.download("CSV")[1])).iloc[-1]


def test_a_panel_keeps_its_experiment_until_it_is_updated(lab):
    panels = "explore(pick)", "explore(hand)", "explore(from_file)"
    lab.run_new_notebook(MARKS, PICK.format(0), OTHERS, *panels, "")
    pick, hand, from_file = (lab.panel(f"explore-{name}") for name in ("pick", "hand", "from-file"))
    before = hand.download("CSV")

    lab.run_cell(
        6, "marks += 20\nNAMES = ['One', 'Two']\nopen('marks.txt', 'w').write('60 70 80');"
    )
    for panel, words in [(pick, "marks has"), (hand, "NAMES has"), (from_file, "such as a file")]:
        expect(panel.root.locator(".cw-outdated")).to_contain_text(words)
    assert hand.download("CSV") == before
    for panel, mean in [(pick, 50), (from_file, 70)]:
        with panel.redraws():
            panel.type("Trials", "2000")
        assert last_row(panel)[["n", "estimate"]].tolist() == pytest.approx([2000, mean], abs=1)

    lab.run_cell(1, PICK.format(100))
    expect(pick.root.locator(".cw-outdated")).to_contain_text("pick and marks have changed")
    with pick.redraws():
        pick.click("Update")
    expect(pick.root.locator(".cw-outdated")).to_be_hidden()
    assert last_row(pick)["estimate"] == pytest.approx(170, abs=1)

    lab.run_cell(6, "def forgetful():\n    random.random() < 0.5\n\nsimulate(forgetful)")
    error = lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    expect(error).to_contain_text("Is a return statement missing")
    assert "simulate(forgetful)" in error.inner_text()
    assert "helpers/kit" not in error.inner_text()
