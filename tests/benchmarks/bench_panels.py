"""Panels in real JupyterLab: how closely they follow a drag, and whether use makes them grow."""

import json
import statistics
import tempfile
import time

from tests.benchmarks.harness import Result
from tests.browser.lab import jupyterlab

SIZE, STOPS = "Hands dealt", 22

OURS = """
from helpers.poker import panels
panel = panels.convergence(n=10)
panel
"""

# The same runs and drawing code, on a figure that pyplot makes and the inline backend shows.
PEER = """
import matplotlib.pyplot as plt
from ipywidgets import SelectionSlider, interact
from helpers import poker
from helpers.kit.figures.picture import SCREEN_DPI

slider = SelectionSlider(options=panel.controls["n"].stops, continuous_update=True)

@interact(n=slider.add_class("peer"))
def show(n):
    run = poker.simulate(n, seed=1)
    figure, ax = plt.subplots(figsize=(10, 5), dpi=SCREEN_DPI)
    figure.subplots_adjust(left=0.105, right=0.805, bottom=0.14, top=0.83)
    run.plot(ax=ax)
    plt.show()
"""

MOVIE = "from helpers.movie import panels as movies\nmovies.player(frames=25)"

CENSUS = """
import gc, ipywidgets, matplotlib.figure, psutil
gc.collect()
kinds = [type(thing) for thing in gc.get_objects()]
counts = [
    sum(issubclass(kind, base) for kind in kinds)
    for base in (matplotlib.figure.Figure, ipywidgets.Widget)
]
del kinds
print([psutil.Process().memory_info().rss / 2**20, *counts])
"""

# Notes each picture that loads in a cell, with its time and the start of the table under it.
WATCH = """part => {
  const cell = part.closest(".jp-Cell");
  window.loads = [];
  cell.note ??= () => window.loads.push(
    [performance.now(), cell.querySelector(".cw-report")?.textContent.slice(0, 60)]);
  cell.addEventListener("load", cell.note, true);
}"""

# Does something to a control, and gives the milliseconds until a new picture has loaded.
TIMED = """(part, action) => new Promise(resolve => {
  const start = performance.now();
  const loaded = () => resolve(performance.now() - start);
  part.closest(".jp-Cell").addEventListener("load", loaded, {capture: true, once: true});
  if (action === "click") return part.click();
  if (part.type !== "range") return part.dispatchEvent(new KeyboardEvent("keydown", {key: action}));
  part.stepUp(action === "ArrowRight" ? 1 : -1);
  part.dispatchEvent(new Event("input"));
})"""


def settle(lab, panel):
    panel.wait_until_idle()
    lab.execute("")


def drag(lab, track, seconds, start, end):
    """Drag at an even pace, and return the pictures that loaded before the hand let go."""
    track.scroll_into_view_if_needed()
    box, mouse = track.bounding_box(), lab.page.mouse
    inset = 8 if track.get_attribute("type") else 0

    def move(fraction):
        x = box["x"] + inset + fraction * (box["width"] - 2 * inset)
        mouse.move(x, box["y"] + box["height"] / 2)

    move(start)
    track.evaluate(WATCH)
    mouse.down()
    began = time.monotonic()
    while (done := (time.monotonic() - began) / seconds) < 1:
        move(start + (end - start) * done)
    move(end)
    lab.page.wait_for_timeout(30)
    loads = lab.page.evaluate("window.loads")
    mouse.up()
    return loads


def drags(lab, panel):
    ours = len(drag(lab, panel.slider(SIZE), 2, 0, 1))
    settle(lab, panel)
    peer = len(drag(lab, lab.page.locator(".peer .noUi-base"), 2, 0, 1))
    lab.execute("")
    yield Result("Pictures in a first two-second drag", ours, f"interact: {peer}", at_least=6)
    for _ in range(STOPS - 1):
        panel.slider(SIZE).press("ArrowLeft")
        settle(lab, panel)
    seen = {table for _, table in drag(lab, panel.slider(SIZE), 1, 0, 1)}
    share = len(seen) / (STOPS - 1)
    yield Result("Share of known stops shown in a one-second drag", share, at_least=0.9)


def new_stop(lab, panel):
    """Time a step from 50,000 to 100,000 hands that neither has made before."""
    handle, rounds = lab.page.locator(".peer .noUi-handle"), []
    for seed in range(2, 17):
        lab.execute(f"panel.set(n=50_000, seed={seed}); slider.value = 50_000")
        panel.slider(SIZE).scroll_into_view_if_needed()
        lab.page.wait_for_timeout(500)
        ours = panel.slider(SIZE).evaluate(TIMED, "ArrowRight")
        lab.execute("")
        handle.scroll_into_view_if_needed()
        rounds.append((ours, handle.evaluate(TIMED, "ArrowRight")))
    ours, peer = map(statistics.median, zip(*rounds, strict=True))
    detail = f"{ours:.0f} ms and {peer:.0f} ms"
    yield Result("A new stop to its picture, over interact", ours / peer, detail, at_most=0.5)


def kept_work(lab, panel):
    lab.execute("panel.set(n=10, seed=99)")
    began = time.monotonic()
    panel.type(SIZE, "1e8")
    panel.wait_until_idle()
    deal = 1000 * (time.monotonic() - began)
    for name, part, action in [
        ("Hiding a line", panel.button("Flush"), "click"),
        ("Going back a stop", panel.slider(SIZE), "ArrowLeft"),
    ]:
        cost = part.evaluate(TIMED, action)
        detail = f"{cost:.0f} ms and {deal:.0f} ms"
        yield Result(f"{name} at 10^8 hands, over the deal", cost / deal, detail, at_most=0.15)


def growth(lab, panel):
    tools = lab.page.context.new_cdp_session(lab.page)

    def census():
        kernel = json.loads(lab.execute(CENSUS))
        tools.send("HeapProfiler.collectGarbage")
        heap = tools.send("Runtime.getHeapUsage")
        return [*kernel, (heap["usedSize"] + heap.get("backingStorageSize", 0)) / 2**20]

    def use(moves, reruns):
        for _ in range(reruns):
            lab.run_cell(0)
            settle(lab, panel)
        for move in range(moves):
            if move % 10 == 0:
                lab.execute(f"panel.set(n=10, seed={move + 1000})")
                lab.page.wait_for_timeout(100)
            panel.slider(SIZE).evaluate(TIMED, "ArrowRight")

    use(50, 5)
    before = census()
    use(500, 50)
    bounds = {"Kernel MiB": 1.05, "Figures": 1, "Widgets": 1, "Page MiB": 1.1}
    for (name, bound), first, last in zip(bounds.items(), before, census(), strict=True):
        name, detail = f"{name} after 500 moves and 50 reruns", f"{last:.0f} and {first:.0f}"
        yield Result(f"{name}, over before", last / first, detail, at_most=bound)


def playback(lab):
    lab.run_new_notebook(MOVIE)
    player = lab.panel("movie-draw-frame")
    player.image.evaluate(WATCH)
    player.click("Play")
    lab.page.wait_for_function("window.loads.length > 130", polling=500)
    times = [when for when, _ in lab.page.evaluate("window.loads")[30:131]]
    rate = 100_000 / (times[-1] - times[0])
    yield Result("Movie frames a second, once drawn", rate, at_least=12.4)


def measure():
    with tempfile.TemporaryDirectory() as scratch, jupyterlab(scratch) as lab:
        lab.run_new_notebook(OURS, PEER)
        panel = lab.panel("poker-convergence")
        for part in (drags, new_stop, kept_work, growth):
            yield from part(lab, panel)
        yield from playback(lab)
