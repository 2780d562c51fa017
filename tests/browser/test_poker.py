from io import BytesIO

import pandas as pd
from PIL import Image
from playwright.sync_api import expect

from helpers import poker


def test_a_teacher_runs_drags_stops_and_downloads(lab):
    lab.open("01_poker_probabilities.ipynb")
    lab.run_all()
    panel = lab.panel("poker-convergence")
    place = panel.place()

    with panel.redraws():
        panel.drag("Hands dealt", 1)
    expect(panel.report).to_contain_text("100,000,000 hands")
    panel.wait_until_idle()
    assert panel.place() == place

    name, png = panel.download("PNG")
    assert name == "poker-convergence.png"
    assert Image.open(BytesIO(png)).size == (2000, 1000)
    assert png == poker.simulate(10**8, seed=1).plot().export("png")
    assert b"100,000,000 hands" in panel.download("SVG")[1]
    assert panel.download("PDF")[1].startswith(b"%PDF")

    panel.type("Seed", "<b>soon</b>")
    expect(panel.status).to_contain_text("not '<b>soon</b>'")
    assert panel.place() == place

    # A thousand million hands leave time to press Stop on any machine.
    panel = lab.panel("poker-waiting")
    with panel.redraws():
        panel.drag("Hands in each run", 1)
    panel.click("Stop")
    expect(panel.status).to_contain_text("Stopped at")
    partial = pd.read_csv(BytesIO(panel.download("CSV")[1]))
    assert 0 < partial["runs"][0] < 100
    expect(panel.status).to_contain_text(f"Stopped at {partial['runs'][0]} of 100 runs")
