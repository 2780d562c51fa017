import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.exhaustive


def test_a_teacher_types_a_curve_mends_its_rectangle_and_returns_to_the_menu(lab):
    lab.run_new_notebook("from helpers.integration import panels\npanels.darts(curve='Parabola')")
    panel = lab.panel("integration-darts")
    menu = panel.field("Curve").locator("select")
    expect(panel.image).to_be_in_viewport(ratio=1)
    expect(panel.box("Formula")).to_have_value("x^2")

    panel.type("Formula", "2x sin x")
    panel.type("x to", "2pi")
    expect(panel.status).to_contain_text("Read as y = 2*x*sin(x). The curve leaves the rectangle")
    expect(menu).to_have_value("Your own")
    panel.click("Suggest a rectangle")
    expect(panel.box("y from")).to_have_value("−10")
    expect(panel.status).to_have_text("Read as y = 2*x*sin(x).")

    panel.drag("Darts", 0.7)
    expect(panel.report).to_contain_text("1,000,000 darts")
    assert b"first 3,000 drawn" in panel.download("SVG")[1]

    panel.choose("Curve", "Quarter circle")
    panel.type("x to", "3")
    panel.type("Seed", "5")
    expect(panel.status).to_contain_text("undefined beyond about x = 2")
    panel.wait_until_idle()
    expect(panel.root.locator(".cw-refused")).to_have_count(1)
    expect(panel.root.locator(".cw-refused")).to_contain_text("x to")
    panel.choose("Curve", "Quarter circle")
    expect(panel.box("x to")).to_have_value("2")
    expect(panel.status).to_have_text("Read as y = sqrt(4 - x^2).")

    panel.type("Formula", "1/1+x^2")
    panel.type("x to", "1")
    expect(panel.status).to_contain_text("could mean 1/(1 + x^2) or (1/1) + x^2")
    panel.button("Use 1/(1 + x^2)").dblclick()
    expect(panel.box("Formula")).to_have_value("1/(1 + x^2)")
    expect(panel.report).to_contain_text("0.7854")
    expect(panel.button("Use (1/1) + x^2")).to_be_hidden()
