"""Panels and covers on Colab's versions, in Notebook 6. The colab step of .ci/run runs this."""

import socket

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Server, chromium, running
from tests.browser.panels import PATIENCE, PanelOnPage

CELLS = [
    "from helpers import cover\nfrom helpers.poker import panels",
    "panels.convergence(n=1000)",
    "cover('Which hand?')\nprint('a straight')",
    "cover('Which cards?')\npanels.dealer()",
]
READY = """window.Jupyter?.notebook?.kernel?.is_connected() && !Jupyter.notebook.kernel_busy
  && Jupyter.notebook.kernel.widget_manager && Jupyter.notebook.kernel.info_reply?.status"""
SAVE = "Jupyter.notebook.save_notebook().then(() => {})"
NEW_KERNEL = """new Promise(done => {
  Jupyter.notebook.events.one("kernel_ready.Kernel", () => done());
  Jupyter.notebook.kernel.restart();
})"""


@pytest.fixture
def server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]  # Notebook 6 cannot choose one for itself.
    made = Server(tmp_path, ["notebook", "--allow-root", "--ip=127.0.0.1"], port=port)
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, made.folder / "mine.ipynb")
    with running(made):
        yield made


def run_all(page):
    page.wait_for_function(READY, timeout=PATIENCE)
    page.evaluate("Jupyter.notebook.execute_all_cells()")


def test_a_panel_and_a_cover_work_show_once_and_resume(server):
    with chromium() as page:
        page.set_default_timeout(60_000)
        address = f"{server.address}/notebooks/mine.ipynb?token={server.token}"
        page.goto(address)
        run_all(page)
        panel, pictures = (
            PanelOnPage(page, "poker-convergence"),
            page.locator(".output img:visible"),
        )
        expect(page.locator(".cw-panel-poker-hand")).to_be_attached()
        panel.choose("Cards", "7")
        panel.drag("Hands dealt", 3 / 21)
        expect(panel.report).to_contain_text("7 cards, aces high · 100 hands")
        assert panel.download("PNG")[1].startswith(b"\x89PNG")
        expect(pictures).to_have_count(1)

        answer = page.locator(".output").get_by_text("a straight", exact=True)
        expect(answer).to_be_hidden()
        reveals = page.get_by_text("Reveal", exact=True).filter(visible=True)
        expect(reveals).to_have_count(2)
        for reveal in reveals.all():
            reveal.click()
        expect(answer).to_be_visible()
        expect(pictures).to_have_count(2)

        page.evaluate(SAVE)
        page.evaluate(NEW_KERNEL)
        page.goto(address)
        expect(page.get_by_text("Cards: 7")).to_be_visible()
        expect(pictures).to_have_count(1)
        run_all(page)
        expect(panel.report).to_contain_text("7 cards, aces high · 100 hands")
