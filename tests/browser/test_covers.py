"""A cover hides a result until the reader asks: live, reopened, untrusted and on a web page."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from helpers.kit import covers
from helpers.kit.pages import Links, web_page

IMPORT = "from helpers.kit.covers import cover"


def output(page, words):
    return page.locator(".jp-OutputArea-child", has_text=words)


def button(page, words):
    return page.locator(".cw-cover summary").filter(
        has=page.locator(f':text-is("{words}"):visible')
    )


def write_stored_notebook(path, monkeypatch):
    """Two covered answers with their outputs stored, as in a lesson made on another computer."""
    bars = []
    monkeypatch.setattr(covers, "display", bars.append)
    covers.cover()
    bar = new_output("display_data", bars[0]._repr_mimebundle_())
    cells = [
        new_code_cell("cover()", outputs=[bar, new_output("stream", text=answer)])
        for answer in ("first answer", "second answer")
    ]
    cells.insert(1, new_markdown_cell("That is why.\n\n## Next\n\nSomething else."))
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def reveal_one_and_then_all(page):
    first, second = output(page, "first answer"), output(page, "second answer")
    expect(button(page, "Reveal")).to_have_count(2)
    expect(first).to_have_css("display", "none")
    why, later = (page.locator("p", has_text=words) for words in ("That is why", "Something else"))
    expect(why).to_have_css("filter", "blur(7px)")
    expect(later).to_have_css("filter", "none")
    button(page, "Reveal").first.click()
    expect(first).to_be_visible()
    expect(why).to_have_css("filter", "none")
    expect(second).to_have_css("display", "none")
    button(page, "Cover").click()
    expect(first).to_be_hidden()

    button(page, "Reveal all").first.click()
    expect(first).to_be_visible()
    expect(second).to_be_visible()
    button(page, "Cover all").click()
    expect(second).to_be_hidden()


def test_a_live_panel_is_revealed_by_keyboard_and_covered_again_on_reopening(lab):
    file = lab.run_new_notebook(
        f"{IMPORT}\nfrom helpers.poker import panels",
        "cover()\nprint('the answer')\npanels.convergence()",
        "print('in the open')",
    )
    page, pictures = lab.page, lab.page.locator(".jp-OutputArea img:visible")
    expect(output(page, "in the open")).to_be_visible()
    expect(page.locator(".cw-panel img").first).to_be_attached()
    expect(output(page, "the answer")).to_have_css("display", "none")
    expect(pictures).to_have_count(0)

    button(page, "Reveal").press("Enter")
    expect(output(page, "the answer")).to_be_visible()
    expect(pictures).to_have_count(1)
    page.keyboard.press("Tab")
    expect(button(page, "Reveal all")).to_be_focused()
    panel = lab.panel("poker-convergence")
    with panel.redraws():
        panel.choose("Cards", "7")

    lab.command("docmanager:save")
    lab.open(file.name)
    expect(output(page, "the answer")).to_have_css("display", "none")
    expect(pictures).to_have_count(0)
    button(page, "Reveal").press("Space")
    expect(pictures).to_have_count(1)


def test_covers_hold_on_the_first_untrusted_opening_but_never_hide_an_error(lab, monkeypatch):
    lab.open(write_stored_notebook(lab.folder / "shipped.ipynb", monkeypatch).name)
    reveal_one_and_then_all(lab.page)
    expect(lab.page.locator(".jp-OutputArea style")).to_have_count(0)

    lab.page.locator(".jp-Cell .cm-content").first.fill(f"{IMPORT}; cover(); 1 / 0")
    lab.page.keyboard.press("Shift+Enter")
    expect(output(lab.page, "ZeroDivisionError")).to_be_visible()


def test_covers_work_on_an_exported_page(lab, tmp_path, monkeypatch):
    with lab.page.context.browser.new_page() as page:
        notebook = nbformat.read(write_stored_notebook(tmp_path / "page.ipynb", monkeypatch), 4)
        page.set_content(web_page(notebook, "page", Links(tmp_path, tmp_path, {})))
        reveal_one_and_then_all(page)


def test_without_any_styles_the_bar_offers_no_dead_buttons(lab, monkeypatch, request):
    lab.open(write_stored_notebook(lab.folder / "unstyled.ipynb", monkeypatch).name)
    sheet = lab.page.locator('link[href*="custom.css"]')
    sheet.evaluate("link => { link.media = 'not all' }")
    request.addfinalizer(lambda: sheet.evaluate("link => { link.media = 'all' }"))
    expect(output(lab.page, "first answer")).to_be_visible()
    expect(lab.page.locator(".cw-cover").first).to_have_text(
        "Make your prediction first.", use_inner_text=True
    )
