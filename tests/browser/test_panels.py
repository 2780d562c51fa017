"""What every panel does, tried without waiting for the kernel."""

import json
from io import BytesIO

import pandas as pd
from playwright.sync_api import expect

from helpers import poker

POKER = "from helpers.poker import panels\npanel = panels.convergence(n=1000)\npanel"
SIZE = "Hands dealt"
BLOCK = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.02)\nos.remove('go')"
GAME = """
from helpers import InputError
from helpers.kit.figures.picture import new_picture
from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import View

moves = []
entry, upload = controls.Entry("Move"), controls.Upload("File")
deal, play = (controls.button(text, primary=True, decides=True) for text in ("Deal", "Play"))
again = controls.button("Again", decides=True)

def view():
    deal.disabled = moves[-1:] == ["deal"]
    play.disabled = not deal.disabled
    return View(new_picture("A game", alt="Nothing.", size=(3, 2)), f"[{' '.join(moves)}]")

def move(text):
    if not text.isalnum():
        raise InputError(f"{text} is no move. " * 30)
    moves.append(text)

game = Panel("game", view, {}, rows=[[entry, deal, play, again, upload]])
game.on(entry, move)
game.on(upload, lambda name, content: move(str(len(content))))
for button in (deal, play, again):
    game.on(button, lambda word=button.label.lower(): move(word))
game
"""
CENSUS = """
import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = (ipywidgets.Widget, matplotlib.figure.Figure)
print([sum(issubclass(type(thing), kind) for thing in gc.get_objects()) for kind in kinds])
"""


def test_a_panel_works_after_the_page_was_too_busy_for_anywidget(lab):
    """anywidget allows two seconds for loading a widget. Here those are over at once."""
    lab.new_notebook(POKER, "panel.set(seed=7)")
    lab.page.evaluate("""() => {
      const real = AbortSignal.timeout;
      AbortSignal.timeout = () => real.call(AbortSignal, 0);
      window.bePatient = () => { AbortSignal.timeout = real };
    }""")
    try:
        lab.run_all()
        panel = lab.panel("poker-convergence")
    finally:
        lab.page.evaluate("bePatient()")
    expect(panel.report).to_contain_text("seed 7")
    panel.type(SIZE, "500")
    expect(panel.report).to_contain_text("· 500 hands ·")


def test_the_picture_follows_a_drag_and_a_seen_stop_needs_no_kernel(lab):
    lab.run_new_notebook(POKER)
    panel = lab.panel("poker-convergence")
    place, pictures = panel.place(), {}
    with panel.holding(SIZE) as move:
        for stop, size in [(0, "10"), (3, "100"), (9, "10,000")]:
            move(stop / 21)
            expect(panel.report).to_contain_text(f"· {size} hands ·")
            pictures[stop] = panel.png()
    panel.wait_until_idle()
    assert len(set(pictures.values())) == 3

    lab.execute(BLOCK, wait=False)
    with panel.holding(SIZE) as move:
        for stop in (3, 0):
            move(stop / 21)
            assert panel.png() == pictures[stop]
        move(12 / 21)
        expect(panel.status).to_have_text("Working…")
    (lab.folder / "go").touch()
    expect(panel.report).to_contain_text("· 100,000 hands ·")
    expect(panel.status).to_be_empty()
    assert panel.place() == place
    name, png = panel.download("PNG")
    assert name == "poker-convergence.png"
    assert png == poker.simulate(10**5, seed=1).plot().export("png")


def test_keys_typing_sweeping_stopping_and_interrupting(lab):
    lab.run_new_notebook(POKER, "# The arrows must not move to this cell.")
    panel = lab.panel("poker-convergence")
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowDown"):
        panel.slider(SIZE).press(key)
    expect(panel.report).to_contain_text("· 5,000 hands ·")
    expect(panel.slider(SIZE)).to_be_focused()
    panel.type(SIZE, "12345")
    expect(panel.report).to_contain_text("· 12,345 hands ·")
    expect(panel.box(SIZE)).to_have_value("12,345")

    panel.click("Sweep")
    panel.page.wait_for_function("document.querySelector('.cw-slider input').value > 2")
    panel.click("Pause")
    panel.wait_until_idle()
    expect(panel.report).to_contain_text(f"· {panel.box(SIZE).input_value()} hands ·")

    lab.execute("panel.controls['n'].stops.append(10**11)")
    for halt in (lambda: panel.click("Stop"), lambda: lab.command("notebook:interrupt-kernel")):
        panel.type(SIZE, "1e11")
        expect(panel.status).to_contain_text("of 100,000,000,000 hands")
        expect(panel.button("Stop")).to_be_visible()
        halt()
        expect(panel.status).to_contain_text("Stopped at")
        reached = pd.read_csv(BytesIO(panel.download("CSV")[1]))["n"].max()
        expect(panel.box(SIZE)).to_have_value(f"{reached:,}")


def test_a_saved_panel_keeps_what_was_on_screen_and_comes_alive_again(lab):
    file = lab.run_new_notebook(POKER)
    panel = lab.panel("poker-convergence")
    expect(lab.page.locator(".jp-RenderedImage")).to_be_hidden()
    panel.choose("Cards", "7")
    panel.type("Seed", "5")
    expect(panel.report).to_contain_text("7 cards, aces high · 1,000 hands · seed 5")
    expect(lab.page.locator(".jp-RenderedHTML").last).to_contain_text("Seed: 5")
    on_screen = panel.png()
    panel.box("Seed").press("Control+s")
    lab.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    picture, _ = json.loads(file.read_text("utf-8"))["cells"][0]["outputs"]
    assert picture["data"]["image/png"].strip() == on_screen

    lab.open(file.name)
    expect(lab.page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(lab.page.get_by_text("Seed: 5 · Aces are: high only · Cards: 7")).to_be_visible()
    expect(lab.page.get_by_role("cell", name="Royal flush")).to_be_visible()
    lab.run_all()
    panel = lab.panel("poker-convergence")
    place = panel.place()
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(panel.field("Seed")).to_have_css("pointer-events", "none")
    assert "Run All Cells" in panel.status.evaluate("s => getComputedStyle(s, '::after').content")
    assert panel.place() == place


def test_save_pressed_in_a_box_keeps_what_is_being_typed(lab):
    file = lab.run_new_notebook(POKER)
    panel = lab.panel("poker-convergence")
    panel.box("Seed").fill("5")
    with lab.page.expect_response(lambda r: r.request.method == "PUT" and file.name in r.url):
        panel.box("Seed").press("Control+s")
    (record,) = json.loads(file.read_bytes())["cells"][0]["metadata"]["chance_workbook"].values()
    assert record["settings"]["seed"] == "5"


def test_shift_enter_shows_the_panel_and_a_rerun_leaves_nothing_behind(lab):
    lab.new_notebook("\n" * 25 + POKER, "\n" * 40)
    lab.page.locator(".jp-Cell .cm-content").first.click()
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(".cw-front")).to_be_in_viewport(ratio=0.99)
    counts = []
    for reruns in (3, 2):  # IPython keeps the last three values, as _, __ and ___.
        for _ in range(reruns):
            lab.run_cell(0)
            lab.panel("poker-convergence").wait_until_idle()
        counts.append(json.loads(lab.execute(CENSUS)))
    assert counts[0] == counts[1]
    panel = lab.panel("poker-convergence")
    panel.type("Seed", "<b>soon</b>")
    expect(panel.status).to_contain_text("not '<b>soon</b>'")
    expect(panel.report).to_have_css("opacity", "0.35")


def test_typed_moves_clicks_and_uploads_each_count_once(lab, tmp_path):
    lab.run_new_notebook(GAME)
    panel = lab.panel("game")
    panel.type_moves("Move", "wear", "b@d", "012")
    lab.execute(BLOCK, wait=False)
    panel.type_moves("Move", "345", "b@d", "678")
    panel.click("Again")
    panel.click("Again")  # The first has had no answer yet.
    (lab.folder / "go").touch()
    expect(panel.report).to_have_text("[wear 012 345 678 again]")
    panel.button("Again").dblclick(delay=200)
    expect(panel.report).to_contain_text("again again")
    panel.button("Deal").press("Enter")
    expect(panel.button("Play")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(panel.button("Deal")).to_be_focused()
    (tmp_path / "large.txt").write_bytes(bytes(11_000_000))
    panel.upload(tmp_path / "large.txt")
    expect(panel.report).to_have_text("[wear 012 345 678 again again deal play 11000000]")

    lab.page.set_viewport_size({"width": 1024, "height": 720})
    panel.type_moves("Move", "b@d")
    expect(panel.status).to_contain_text("b@d is no move")
    refusal, picture = panel.status.bounding_box(), panel.image.bounding_box()
    assert refusal["y"] + refusal["height"] <= picture["y"]
