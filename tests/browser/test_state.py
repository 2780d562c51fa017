"""She saves in the middle of everything, comes back next week, chooses Run All, and goes on."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from helpers import poker
from helpers.bagels._input import Rules
from helpers.bagels.games import PersonGuesses
from helpers.kit.resources import NOTEBOOKS
from tests.browser.lab import Lab, Server, running
from tests.browser.panels import PATIENCE
from tests.earlier import saved_by_release

pytestmark = pytest.mark.exhaustive

PASTE = "Paste what your program printed"
IMPORTS = "\n".join(
    f"from helpers.{topic} import panels as {topic}"
    for topic in ("bagels", "boggle", "poker", "three_card")
)
CELLS = {
    "poker-convergence": "poker.convergence(n=100)",
    "poker-check": "poker.check_program()",
    "three-card-casino": "three_card.casino()",
    "bagels-you-guess": "bagels.you_guess()",
    "bagels-computer-guesses": "bagels.computer_guesses(strategy='first')",
    "boggle-words": "chosen",
    "boggle-play": "boggle.play(chosen)",
}


def on_screen(lab):
    """Every panel's picture, with the words of its report."""
    seen = {}
    for name in CELLS:
        panel = lab.panel(name)
        panel.wait_until_idle()
        seen[name] = panel.png(), panel.report.text_content()
    return seen


def use_every_panel(lab, tmp_path):
    panel = lab.panel("poker-convergence")
    panel.choose("Cards", "7")
    panel.type("Hands dealt", "1234")

    counts = poker.simulate(200_000, seed=5).table["count"]
    panel = lab.panel("poker-check")
    panel.type(PASTE, "\n".join(f"{kind:<16}{count}" for kind, count in counts.items()))
    expect(panel.report).to_contain_text("Chance explains these tallies")

    panel = lab.panel("three-card-casino")
    for move in ("Deal", "Play", "Deal"):
        panel.click(move)
        panel.wait_until_idle()

    panel = lab.panel("bagels-you-guess")
    panel.click("New game")
    panel.type_moves("Your guess", "000", "111")
    lab.panel("bagels-computer-guesses").click("B")

    (tmp_path / "class.txt").write_text("water\nwear\nwart\near\n")
    panel = lab.panel("boggle-words")
    panel.upload(tmp_path / "class.txt")
    expect(panel.report).to_contain_text("class.txt")
    panel.type_moves("Hide these words", "wart")
    lab.panel("boggle-play").type_moves("Your word", "water")


def test_every_panel_outlasts_the_server_and_a_copy_is_independent(lab, tmp_path):
    file = lab.run_new_notebook(f"{IMPORTS}\nchosen = boggle.word_list()", *CELLS.values())
    opening = on_screen(lab)
    use_every_panel(lab, tmp_path)
    left = on_screen(lab)
    assert [name for name in CELLS if left[name] == opening[name]] == []
    lab.save()
    saved = file.read_text("utf-8")
    assert not re.search(r"\bwart\b", saved)
    assert "Chance explains these tallies" in saved

    lab.restart_server()
    lab.open(file.name)
    copy = lab.duplicate(file.name)
    lab.run_all()
    assert on_screen(lab) == left
    game = lab.panel("boggle-play")
    game.type_moves("Your word", "wart", "wear")
    expect(game.status).to_contain_text(re.compile("WEAR scores.*Earlier: That word is hidden"))

    lab.open(copy)
    lab.run_all()
    casino = lab.panel("three-card-casino")
    assert casino.png() == left["three-card-casino"][0]
    casino.click("Reset")
    casino.click("Reset all panels")
    casino.wait_until_idle()
    assert on_screen(lab) == opening
    lab.save()
    assert '"settings"' not in (lab.folder / copy).read_text("utf-8")
    assert file.read_text("utf-8") == saved


def test_a_resumed_run_of_any_length_lets_run_all_finish(lab):
    endless = "panel.controls['n'].stops.append(10**11)\npanel"
    lab.run_new_notebook(f"{IMPORTS}\npanel = poker.convergence(n=10)\n{endless}", "poker.dealer()")
    panel = lab.panel("poker-convergence")
    panel.type("Hands dealt", "1e11")
    expect(panel.status).to_contain_text("of 100,000,000,000 hands")
    lab.run_all()
    lab.panel("poker-hand")
    expect(lab.panel("poker-convergence").status).to_contain_text("of 100,000,000,000 hands")


def test_what_earlier_releases_saved_opens_resumes_and_is_exported(lab, tmp_path):
    lab.open(saved_by_release(1, lab.folder).name)
    expect(lab.page.locator(".jp-RenderedImage img")).to_have_js_property("naturalWidth", 1080)

    file = saved_by_release(2, lab.folder)
    lab.open(file.name)
    lab.run_all()
    expect(lab.panel("poker-check").box(PASTE)).to_have_value(re.compile("^Dealing 200,000 hands"))
    expect(lab.panel("boggle-words").report).to_contain_text("class.txt, 2 words")
    lab.save()

    mailed, site = file.rename(tmp_path / "mailed.ipynb"), tmp_path / "site"
    notebook = nbformat.read(mailed, 4)
    notebook.cells[0].source = "from helpers.poker import panels"  # Its slider is slow to export.
    nbformat.write(notebook, mailed)
    assert subprocess.call([sys.executable, "-m", "helpers", "export", site, mailed]) == 0
    page = (site / "mailed.html").read_text("utf-8")
    assert ("quit tie" in page, "Dealing 200,000" in page, "quiet" in page) == (True, True, False)


@pytest.fixture(params=["JupyterLab", "Notebook 7"])
def lesson_4(request, lab, tmp_path):
    """An editor that has only just opened the lesson."""
    if request.param == "JupyterLab":
        lab.open("04_bagels.ipynb")
        yield lab
        return
    server = Server(tmp_path, ["notebook", "--allow-root"])
    shutil.copy(NOTEBOOKS / "04_bagels.ipynb", server.folder)
    with running(server), lab.page.context.browser.new_page() as page:
        editor = Lab(page, server)
        editor.visit("notebooks/04_bagels.ipynb")
        editor.wait_for_kernel()
        yield editor
        assert editor.script_errors == []


def test_a_game_typed_straight_after_run_all_stays_in_its_box(lesson_4):
    page, notebook = lesson_4.page, "jupyterapp.shell.currentWidget.content"
    sources = f"{notebook}.widgets.map(cell => cell.model.sharedModel.source)"
    code, secret = page.evaluate(sources), PersonGuesses(Rules(), seed=1).secret
    lesson_4.command("notebook:run-all-cells", wait=False)
    page.locator(".cw-panel-bagels-you-guess .cw-is-entry input").first.click()
    page.keyboard.type("000\n1")
    # JupyterLab does this itself when it has drawn the last cell, which may be before the click.
    page.evaluate(f"{notebook}.activeCell.node.focus()")
    page.keyboard.type("11\n2")
    page.wait_for_function(f"!{notebook}.widgets.some(cell => cell.isPlaceholder())", polling=200)
    page.keyboard.type(f"22\n{secret}\n")
    game = lesson_4.panel("bagels-you-guess")
    expect(game.status).to_contain_text("of 4 guesses", timeout=PATIENCE)
    assert page.evaluate(sources) == code
    assert secret in page.evaluate(f"JSON.stringify({notebook}.widgets.map(c => c.model.metadata))")
    page.keyboard.press("Tab")
    expect(game.box("Your guess")).not_to_be_focused()
