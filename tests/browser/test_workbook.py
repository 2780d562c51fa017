"""What every lesson shares: the start page, saving, restarting and the exported web pages."""

from playwright.sync_api import expect

from helpers.launcher.web_page import web_page
from helpers.resources import NOTEBOOKS

PICTURES_LOADED = "images => images.length && images.every(image => image.naturalWidth > 0)"


def one_panel_notebook(lab):
    lab.run_new_notebook("from helpers.poker import panels\npanels.convergence()")
    return lab.panel("poker-convergence")


def test_it_opens_on_the_start_page_which_links_six_lessons(lab):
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
    lab.page.get_by_role("link", name="Bagels", exact=False).last.click()
    expect(lab.page.locator(".jp-Notebook:visible h1")).to_contain_text("Bagels")
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)


def test_the_server_wants_its_token(lab):
    assert lab.page.request.get(f"{lab.address}/api/contents").status == 403


def test_a_saved_notebook_reopens_with_its_pictures_and_comes_alive_again(lab):
    one_panel_notebook(lab)
    lab.command("docmanager:save")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.open("mine.ipynb")
    picture = lab.page.locator(".jp-OutputArea .jp-RenderedImage img")
    expect(picture).to_be_visible()
    assert picture.evaluate_all(PICTURES_LOADED)
    expect(lab.page.get_by_text("model not found")).to_have_count(0)

    lab.run_all()
    panel = lab.panel("poker-convergence")
    with panel.redraws():
        panel.choose("Cards", "7")


def test_the_last_of_many_quick_moves_wins_even_after_an_interrupt(lab):
    panel = one_panel_notebook(lab)
    panel.drag("Hands dealt", 1)
    lab.command("notebook:interrupt-kernel")
    for fraction in (0.9, 0.2, 1, 0.95, 0):
        panel.drag("Hands dealt", fraction)
    expect(panel.report).to_contain_text("· 10 hands ·")
    panel.wait_until_idle()
    assert b",1,10," in panel.download("CSV")[1]


def test_after_a_restart_a_panel_says_how_to_bring_it_back(lab):
    panel = one_panel_notebook(lab)
    place, status = panel.place(), panel.status.locator(".widget-html-content")
    advice = "status => getComputedStyle(status, '::after').content"
    assert status.evaluate(advice) == "none"
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(panel.field("Seed")).to_have_css("pointer-events", "none")
    assert "Run All Cells" in status.evaluate(advice)
    assert panel.place() == place


def test_an_exported_page_shows_its_pictures_and_formulas_offline(lab):
    lab.page.context.set_offline(True)
    lab.page.set_content(web_page(NOTEBOOKS / "01_poker_probabilities.ipynb"))
    assert lab.page.locator("img").evaluate_all(PICTURES_LOADED)
    box = lab.page.get_by_role("img", name=r"\sqrt{\frac{p").locator("path").bounding_box()
    assert 60 < box["width"] < 200
    assert 30 < box["height"] < 100
