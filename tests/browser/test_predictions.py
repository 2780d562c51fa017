"""Every prediction as a class meets it: its question and Reveal in view, and its answer not."""

import nbformat
import pytest
from playwright.sync_api import expect

from helpers.kit.pages import Links, web_page
from tests.notebooks.predictions import LESSONS, Prediction, predictions_in

SCREENS = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
# Blurred words count as readable, since a front end without our styles shows them plainly.
ON_SCREEN = """async (cell) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const frame = cell.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect();
  const [ceiling, floor] = frame ? [frame.top, frame.bottom] : [0, innerHeight];
  const shown = (part) => part.checkVisibility({ visibilityProperty: true });
  const inView = (part) => {
    const { top, bottom, width } = part.getBoundingClientRect();
    return width > 0 && bottom > ceiling && top < floor;
  };
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      return node.parentElement.matches("details:not([open])") ? "" : node.data;
    }
    if (!(node instanceof HTMLElement && shown(node) && inView(node))) return "";
    const text = node.alt ?? [...node.childNodes].map(read).join("");
    return getComputedStyle(node).display === "inline" ? text : ` ${text} `;
  };
  const whole = (selector) => [...cell.querySelectorAll(selector)].filter(shown).map((part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return top > ceiling - 2 && bottom < floor + 2;
  });
  const text = [...cell.parentElement.children].map(read).join(" ");
  return { text, question: whole(".cw-cover > b"), Reveal: whole(".cw-fold > summary") };
}"""
GO_TO = """async (index) => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = index;
  await notebook.scrollToItem(index, "start");
  notebook.activeCell.node.focus({ preventScroll: true });
}"""


def faults(page, cell, prediction):
    """What is wrong with the screen as it stands."""
    screen = cell.evaluate(ON_SCREEN)
    if screen["question"] == [True]:
        assert prediction.question in screen["text"], "The screen was misread."
    found = [f"shows {answer}" for answer in prediction.given_away_by(screen["text"])]
    found += [f"loses {part}" for part in ("question", "Reveal") if screen[part] != [True]]
    return [(prediction.question, page.viewport_size["width"], fault) for fault in found]


def faults_while_scrolling(page, cell, prediction):
    """With the question at the top of the screen, and with Reveal at the bottom."""
    for selector, block in [(".cw-cover", "start"), (".cw-fold:visible", "end")]:
        cell.locator(selector).first.evaluate("(e, block) => e.scrollIntoView({block})", block)
        yield from faults(page, cell, prediction)


def faults_in_jupyterlab(lab, name, predictions):
    page = lab.page
    lab.open(name)
    lab.run_all()
    for stepping in (False, True):
        for screen in SCREENS:
            page.set_viewport_size(screen)
            for prediction in predictions:
                cell = page.locator(f'.jp-Cell[data-windowed-list-index="{prediction.index}"]')
                page.evaluate(GO_TO, prediction.index - 1)
                if stepping:
                    step_through(page, cell)
                    yield from faults(page, cell, prediction)
                else:
                    page.evaluate(GO_TO, prediction.index)
                    yield from faults_while_scrolling(page, cell, prediction)


def step_through(page, cell):
    """Shift+Enter on the question, and then on its code."""
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_class("jp-mod-active")
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.inner_text()
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(
        "([prompt, before]) => /\\d/.test(prompt.innerText) && prompt.innerText !== before",
        arg=[prompt.element_handle(), before],
    )
    cell.locator(".cw-fold > summary").filter(visible=True).first.wait_for()


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_prediction_holds_after_run_all_and_after_shift_enter(lab, path):
    assert list(faults_in_jupyterlab(lab, path.name, predictions_in(path))) == []


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_prediction_holds_on_a_page(lab, path, tmp_path):
    html = web_page(nbformat.read(path, 4), path.stem, Links(path.parent, tmp_path, {}))
    with lab.page.context.browser.new_page(viewport=SCREENS[-1]) as page:
        page.set_content(html)
        for prediction in predictions_in(path):
            bar = page.locator(".cw-cover", has_text=prediction.question)
            cell = page.locator(".cell", has=bar)
            assert list(faults_while_scrolling(page, cell, prediction)) == []


def test_the_walk_passes_a_sound_prediction_and_finds_one_that_is_spoiled(lab):
    cells = [
        nbformat.v4.new_markdown_cell("**Predict.** Six sevens? And seven eights?"),
        nbformat.v4.new_code_cell("from helpers import cover\ncover('How many?')\n6 * 7, 7 * 8"),
        nbformat.v4.new_markdown_cell("<details><summary>Why</summary>It is 42</details>\n\nOr 56"),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / "two.ipynb")
    found = faults_in_jupyterlab(lab, "two.ipynb", [Prediction(1, "How many?", ["42", "56"])])
    assert [fault for *_, fault in found] == ["shows 56"] * 6
