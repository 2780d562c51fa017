from io import BytesIO

import pandas as pd
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.exhaustive

IMPORT = "from helpers.poker import panels"


def test_a_hundred_runs_stop_together_and_another_hand_starts_no_work(lab):
    lab.run_new_notebook(IMPORT, "panels.waiting(n=1000)")
    panel = lab.panel("poker-waiting")
    with panel.redraws():  # A thousand million hands leave time to press Stop on any machine.
        panel.type("Hands in each run", "10000000")
    panel.click("Stop")
    expect(panel.status).to_contain_text("Stopped at")
    reached = int(panel.box("Hands in each run").input_value().replace(",", ""))
    with panel.redraws():
        panel.choose("Hand", "Straight flush")
    data = pd.read_csv(BytesIO(panel.download("CSV")[1])).iloc[-1]
    assert (data["n"], data["runs"], data["quantity"]) == (reached, 100, "Straight flush")
    assert reached < 10**7
