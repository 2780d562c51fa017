"""A panel in real JupyterLab: how soon it redraws, and whether 500 moves make it grow."""

import statistics
import tempfile

from tests.benchmarks.harness import Result
from tests.browser.lab import jupyterlab

OURS = """
from helpers.poker import panels
panel = panels.convergence()
panel
"""

# The same run and drawing code, on a figure that pyplot makes and the inline backend shows.
PEER = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from helpers import poker
from helpers.widgets import controls
from helpers.display import convergence
from helpers.display import picture
from helpers.display import style

@interact(n=controls.size_slider("Hands dealt", 100_000).add_class("peer"))
def show(n):
    run = poker.simulate(n, seed=1)
    with style.styled():
        figure, ax = plt.subplots(figsize=(10, 5), dpi=picture.SCREEN_DPI)
        figure.subplots_adjust(left=0.105, right=0.805, bottom=0.14, top=0.83)
        figure.text(0.015, 0.932, run.experiment.title, size=17, weight="bold")
        figure.text(0.015, 0.874, run.caption, size=13, color=style.GREY)
        convergence.draw_together(ax, run, run.experiment.quantities)
        plt.show()
"""

CENSUS = """
import gc, ipywidgets, matplotlib.figure, psutil
gc.collect()
kinds = [type(thing) for thing in gc.get_objects()]
figures, widgets = (
    sum(issubclass(kind, base) for kind in kinds)
    for base in (matplotlib.figure.Figure, ipywidgets.Widget)
)
del kinds
print(psutil.Process().memory_info().rss / 2**20, figures, widgets)
"""

# Moves a slider one stop, and resolves with the milliseconds until its new picture has loaded.
MOVE = """(handle, key) => new Promise(resolve => {
  const start = performance.now();
  const loaded = () => resolve(performance.now() - start);
  handle.closest(".jp-Cell").addEventListener("load", loaded, {capture: true, once: true});
  handle.dispatchEvent(new KeyboardEvent("keydown", {key}));
})"""

ASK = """async code => {
  let text = "";
  const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const request = kernel.requestExecute({code});
  request.onIOPub = message => { text += message.content.text ?? "" };
  await request.done;
  return text;
}"""


def move(lab, handle, key):
    milliseconds = handle.evaluate(MOVE, key)
    lab.wait_for_kernel()
    return milliseconds


def there_and_back(lab, handle):
    """Move down a stop, then time the move back up to 100,000 hands."""
    handle.scroll_into_view_if_needed()
    move(lab, handle, "ArrowLeft")
    return move(lab, handle, "ArrowRight")


def measure():
    with tempfile.TemporaryDirectory() as scratch, jupyterlab(scratch) as lab:
        lab.run_new_notebook(OURS, PEER)
        ours, peer = (lab.page.locator(f"{box} .noUi-handle") for box in (".cw-panel", ".peer"))
        rounds = [(there_and_back(lab, ours), there_and_back(lab, peer)) for _ in range(15)]
        panel, interact = map(statistics.median, zip(*rounds, strict=True))
        name = "Slider release to picture, over interact with pyplot"
        yield Result(name, panel / interact, f"{panel:.0f} ms and {interact:.0f} ms", at_most=0.5)

        lab.page.evaluate(ASK, CENSUS)
        before = [*map(float, lab.page.evaluate(ASK, CENSUS).split())]
        for _ in range(250):
            there_and_back(lab, ours)
        after = [*map(float, lab.page.evaluate(ASK, CENSUS).split())]
    bounds = {"Kernel MiB": 1.05, "Figures": 1, "Widgets": 1}
    for (name, bound), first, last in zip(bounds.items(), before, after, strict=True):
        detail = f"{last:.0f} and {first:.0f}"
        yield Result(
            f"{name} after 500 slider moves, over before", last / first, detail, at_most=bound
        )
