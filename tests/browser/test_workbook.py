"""What every lesson shares: the start page, saving and restarting."""

import pytest
from playwright.sync_api import expect

from helpers.kit.resources import NOTEBOOKS

PICTURES_LOADED = "images => images.length && images.every(image => image.naturalWidth > 0)"
COUNT_JUMPS = """() => {
  window.jumps = 0;
  const scroll = Element.prototype.scrollIntoView;
  Element.prototype.scrollIntoView = function (how) {
    window.jumps += this.matches(".cw-front");
    scroll.call(this, how);
  };
}"""


def test_it_opens_on_the_start_page_which_links_the_lessons(lab):
    lab.page.goto(f"{lab.address}/?token={lab.token}")
    pictures = lab.page.locator(".jp-MarkdownCell a img")
    expect(pictures).to_have_count(6)
    lab.page.wait_for_function(
        f"({PICTURES_LOADED})([...document.querySelectorAll('.jp-MarkdownCell a img')])"
    )
    lab.wait_for_kernel()
    assert not lab.page.evaluate(
        "jupyterapp.hasPlugin('@jupyterlab/apputils-extension:announcements')"
    )
    lab.page.get_by_role("link", name="Your own experiment", exact=False).last.click()
    expect(lab.page.locator(".jp-Notebook:visible h1")).to_contain_text("Your own experiment")
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)


def test_the_server_wants_its_token(lab):
    stranger = lab.page.context.browser.new_context()
    assert stranger.request.get(f"{lab.address}/api/contents").status == 403
    stranger.close()


@pytest.mark.exhaustive
def test_a_lesson_runs_from_top_to_bottom_without_jumping_about(lab):
    lab.open("03_monte_carlo_integration.ipynb")
    lab.page.evaluate(COUNT_JUMPS)
    lab.run_all()
    stored = (NOTEBOOKS / "03_monte_carlo_integration.ipynb").read_text("utf-8")
    expect(lab.page.locator(".cw-panel")).to_have_count(stored.count('"Panel '))
    assert lab.page.evaluate("window.jumps") == 0
    panel = lab.panel("explore-one-point")
    cell = lab.page.locator(".jp-Cell", has_text="def mean_value")
    edited = "def mean_value(f, a, b, n): return f(random.uniform(a, b))"
    lab.run_cell(int(cell.get_attribute("data-windowed-list-index")), edited)
    expect(panel.root.locator(".cw-outdated")).to_contain_text("mean_value has changed")
    expect(panel.report).to_contain_text("Mean of the results2.6")
    panel.click("Update")
    expect(panel.report).to_contain_text("Mean of the results1.3")
