from io import BytesIO

import pandas as pd
from playwright.sync_api import expect

from helpers import poker

IMPORT = "from helpers.poker import panels"


def test_a_green_verdict_on_pasted_tallies_is_still_there_after_reopening(lab):
    file = lab.run_new_notebook(IMPORT, "panels.check_program()")
    panel = lab.panel("poker-check")
    expect(panel.report).to_contain_text("Chance does not explain")
    counts = poker.simulate(200_000, seed=5).table["count"]
    printed = "\n".join(f"{kind:<16}{count / 200_000:.7f}" for kind, count in counts.items())
    panel.type("Paste what your program printed", printed)
    expect(panel.status).to_contain_text("Hands:")
    panel.type("Paste what your program printed", f"Dealing 200,000 hands\n{printed}")
    expect(panel.report).to_contain_text("Chance explains these tallies")
    panel.wait_until_idle()
    lab.command("docmanager:save")

    lab.open(file.name)
    notebook = lab.page.locator(".jp-Notebook:visible")
    expect(notebook.get_by_text("Chance explains these tallies")).to_be_visible()
    expect(notebook).to_contain_text("Dealing 200,000 hands")
    expect(notebook).not_to_contain_text("Chance does not explain")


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
