from io import BytesIO

import pandas as pd
from playwright.sync_api import expect


def test_a_teacher_types_a_curve_mends_its_rectangle_and_exports_the_race(lab):
    lab.open("03_monte_carlo_integration.ipynb")
    lab.run_all()
    panel = lab.panel("integration-darts")
    place = panel.place()
    expect(panel.image).to_be_in_viewport(ratio=1)

    with panel.redraws():
        panel.choose("Curve", "Parabola")
    expect(panel.field("Formula").locator("input")).to_have_value("x^2")

    panel.type("Formula", "2x sin(x)")
    panel.type("x to", "2pi")
    expect(panel.status).to_contain_text("The curve leaves the rectangle")
    panel.click("Suggest a rectangle")
    expect(panel.field("y from").locator("input")).to_have_value("−10")
    expect(panel.report).not_to_contain_text("leaves the rectangle")

    panel.drag("Darts", 1)
    expect(panel.report).to_contain_text("100,000,000 darts")
    panel.wait_until_idle()
    assert b"first 3,000 drawn" in panel.download("SVG")[1]

    panel.type("Formula", "foo(x)")
    expect(panel.status).to_contain_text("'foo' is not a known name")
    assert panel.place() == place

    panel = lab.panel("integration-race")
    with panel.redraws():
        panel.choose("Curve", "Quarter circle")
    panel.wait_until_idle()
    race = pd.read_csv(BytesIO(panel.download("CSV")[1]))
    assert race["method"].nunique() == 6
    assert "sqrt(4 - x^2)" in race["rules"][0]
