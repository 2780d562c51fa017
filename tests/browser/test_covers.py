"""A cover hides a result until the reader asks: live, reopened, untrusted and in any frame."""

import json
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from helpers.kit import covers
from helpers.kit.pages import Links, web_page

IMPORT = "from helpers import cover"


def button(page, words):
    return page.locator("summary").get_by_text(words, exact=True).filter(visible=True)


def shown(page, words):
    return page.locator("pre").filter(has_text=words)


def write_notebook(path, cells):
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def write_stored_notebook(path, monkeypatch):
    """Two covered answers with their outputs stored, as in a lesson made on another computer."""
    bars = []
    monkeypatch.setattr(covers, "display", bars.append)
    covers.cover()
    bar = new_output("display_data", bars[0]._repr_mimebundle_())
    folds = [covers.folded([answer])[0] for answer in ("first answer", "second answer")]
    cells = [new_code_cell("cover()", outputs=[bar, new_output("display_data", f)]) for f in folds]
    cells.insert(1, new_markdown_cell("That is why.\n\n## Next\n\nSomething else."))
    return write_notebook(path, cells)


def reveal_one_and_then_all(page):
    first, second = shown(page, "first answer"), shown(page, "second answer")
    expect(button(page, "Reveal")).to_have_count(2)
    expect(first).to_be_hidden()
    why, later = (page.locator("p", has_text=words) for words in ("That is why", "Something else"))
    expect(why).to_have_css("filter", "blur(7px)")
    expect(later).to_have_css("filter", "none")
    button(page, "Reveal").first.click()
    expect(first).to_be_visible()
    expect(why).to_have_css("filter", "none")
    expect(second).to_be_hidden()
    button(page, "Reveal").first.click()
    expect(first).to_be_hidden()

    button(page, "Reveal all").first.click()
    page.wait_for_function(
        "all => all.every(each => each.checkVisibility())",
        arg=[each.element_handle() for each in (first, second)],
    )
    button(page, "Cover all").click()
    assert not second.evaluate("answer => answer.checkVisibility()")


def test_a_live_panel_is_revealed_by_keyboard_and_covered_again_on_reopening(lab):
    file = lab.run_new_notebook(
        f"{IMPORT}\nfrom helpers.poker import panels",
        "cover()\npanels.convergence()",
        "print('in the open')",
    )
    page, pictures = lab.page, lab.page.locator(".jp-OutputArea img:visible")
    expect(shown(page, "in the open").last).to_be_visible()
    expect(page.locator(".cw-panel img").first).to_be_attached()
    expect(pictures).to_have_count(0)

    button(page, "Reveal").press("Enter")
    expect(pictures).to_have_count(1)
    panel = lab.panel("poker-convergence")
    with panel.redraws():
        panel.choose("Cards", "7")

    lab.command("docmanager:save")
    lab.open(file.name)
    expect(button(page, "Reveal")).to_be_visible()
    expect(pictures).to_have_count(0)
    button(page, "Reveal").press("Space")
    expect(pictures).to_have_count(1)
    expect(pictures).to_have_js_property("complete", True)


def test_covers_hold_on_the_first_untrusted_opening_but_never_hide_an_error(lab, monkeypatch):
    lab.open(write_stored_notebook(lab.folder / "shipped.ipynb", monkeypatch).name)
    reveal_one_and_then_all(lab.page)
    expect(lab.page.locator(".jp-OutputArea style")).to_have_count(0)

    lab.page.locator(".jp-Cell .cm-content").first.fill(f"{IMPORT}; cover(); 1 / 0")
    lab.page.keyboard.press("Shift+Enter")
    expect(shown(lab.page, "ZeroDivisionError")).to_be_visible()


def test_a_cover_that_an_earlier_release_saved_still_hides(lab):
    bar = json.loads(Path(__file__).with_name("cover_saved_by_release_2.json").read_text("utf-8"))
    outputs = [new_output("display_data", {"text/html": "".join(bar["data"]["text/html"])})]
    outputs.append(new_output("stream", text="the answer"))
    cells = [new_code_cell("cover()", outputs=outputs)]
    lab.open(write_notebook(lab.folder / "earlier.ipynb", cells).name)
    expect(shown(lab.page, "the answer")).to_be_attached()
    expect(shown(lab.page, "the answer")).to_be_hidden()
    button(lab.page, "Reveal").click()
    expect(shown(lab.page, "the answer")).to_be_visible()


def test_covers_work_on_an_exported_page(lab, tmp_path, monkeypatch):
    with lab.page.context.browser.new_page() as page:
        notebook = nbformat.read(write_stored_notebook(tmp_path / "page.ipynb", monkeypatch), 4)
        page.set_content(web_page(notebook, "page", Links(tmp_path, tmp_path, {})))
        reveal_one_and_then_all(page)


def test_an_output_alone_in_a_frame_with_no_styles_hides_and_reveals(lab, tmp_path, monkeypatch):
    notebook = nbformat.read(write_stored_notebook(tmp_path / "frames.ipynb", monkeypatch), 4)
    bar, fold = (output.data["text/html"] for output in notebook.cells[0].outputs)
    with lab.page.context.browser.new_page() as page:
        page.set_content(bar.partition("</style>")[2])
        assert page.inner_text("body").strip() == "Make your prediction first."
        page.set_content(fold)
        assert page.inner_text("body").strip() == "Reveal"
        button(page, "Reveal").press("Enter")
        expect(shown(page, "first answer")).to_be_visible()
