from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers.kit.widgets.interrupts import STUCK_SECONDS

pytestmark = pytest.mark.exhaustive

# The alt text is the same for every frame, so the scrubber is read as each picture is put up.
NOTE_FRAMES = """image => {
    const scrubber = image.closest(".cw-panel").querySelector("[type=range]");
    image.frames = [];
    const note = () => image.frames.push(scrubber.valueAsNumber);
    new MutationObserver(note).observe(image, {attributeFilter: ["src"]});
}"""

MOVIES = """
import threading
from pathlib import Path
from helpers import movie
from helpers.movie import panels

def draw_ball(window, n, *edges):
    movie.paint(window, [ball(n)], *edges)

def draw_faulty(window, n, *edges):
    movie.paint(window, [ball(1 / (3 - n))], *edges)

def draw_held_up(window, n, *edges):
    while n == 2 and Path("hold").exists():
        Path("held").touch()
        threading.Event().wait(0.1)
    draw_ball(window, n, *edges)
"""
BALL = "def ball(n): return movie.box(n / 100, 0, 1, 1, '{}')"


def frames(panel):
    return panel.image.evaluate("image => image.frames")


def watch(panel, count):
    """Wait until so many more pictures have been shown."""
    enough = "([image, total]) => image.frames.length >= total"
    total = len(frames(panel)) + count
    panel.page.wait_for_function(enough, arg=[panel.image.element_handle(), total])


def test_a_movie_loops_follows_its_edges_and_edits_and_pauses_when_it_should(lab):
    players = "panels.player(draw_ball, frames=5)", "panels.player(draw_faulty)"
    lab.run_new_notebook(MOVIES, BALL.format("red"), *players)
    faulty, panel = lab.panel("movie-draw-faulty"), lab.panel("movie-draw-ball")
    panel.image.evaluate(NOTE_FRAMES)

    panel.click("Play")
    panel.tick("Letterbox")  # Before the first frame has come.
    watch(panel, 14)
    # The tick draws one frame again, at whatever point it reaches the kernel.
    twice_round = "image => image.frames.join('').includes('1234012340')"
    panel.page.wait_for_function(twice_round, arg=panel.image.element_handle())
    panel.tick("Letterbox")

    panel.drag("Right", 0.5)
    watch(panel, 6)
    assert b", 2, 0.5, 10, 9.5)" in panel.download("SVG")[1]

    lab.run_cell(1, BALL.format("blue"))
    panel.click("Update")
    watch(panel, 6)
    gif = Image.open(BytesIO(panel.download("GIF")[1]))
    assert (gif.size, gif.convert("RGB").getpixel((300, 300))) == ((569, 640), (0, 0, 255))

    panel.slider("Frame").press("End")
    expect(panel.button("Play")).to_be_visible()

    panel.click("Play")
    expect(panel.button("Pause")).to_be_visible()
    faulty.click("Play")
    expect(panel.button("Play")).to_be_visible()
    expect(faulty.status).to_contain_text("(window, 3, 2, 0.5, 18, 9.5) raised ZeroDivisionError")
    expect(faulty.button("Play")).to_be_visible()


def test_a_gif_outlasts_play_and_scrubbing_and_interrupt_breaks_off_an_endless_frame(lab):
    player = "panels.player(draw_ball, draw_held_up, frames=40)"
    lab.run_new_notebook(MOVIES, BALL.format("red"), player)
    panel = lab.panel("movie-draw-ball")
    panel.choose("Movie", "draw_held_up")
    hold, held = lab.folder / "hold", lab.folder / "held"

    def wait_until_held():
        for _ in range(600):
            if held.exists():
                return
            lab.page.wait_for_timeout(100)
        raise AssertionError("Frame 2 was never drawn.")

    hold.touch()
    with lab.page.expect_download() as pending:
        panel.click("GIF")
        wait_until_held()
        panel.drag("Frame", 0.5)
        panel.click("Play")
        hold.unlink()
    gif = Image.open(pending.value.path())
    assert (pending.value.suggested_filename, gif.n_frames) == ("movie-draw-held-up.gif", 40)

    panel.slider("Frame").press("Home")
    panel.type("Left", "3")  # A new rectangle, so that frame 2 has to be drawn again.
    panel.wait_until_idle()
    held.unlink()
    hold.touch()
    panel.click("Play")
    wait_until_held()
    lab.page.wait_for_timeout(1500 * STUCK_SECONDS)
    lab.command("notebook:interrupt-kernel")
    expect(panel.status).to_contain_text("Interrupted")
    expect(panel.button("Play")).to_be_visible()
    with panel.redraws():
        panel.slider("Frame").press("End")


def test_a_gif_keeps_its_scene_through_an_edit_and_a_rerun_says_that_it_is_lost(lab):
    lab.run_new_notebook(MOVIES, BALL.format("red"), "panels.player(draw_ball, frames=90)")
    panel = lab.panel("movie-draw-ball")
    with lab.page.expect_download() as pending:
        panel.click("GIF")
        expect(panel.status).to_contain_text("Making a GIF")
        lab.run_cell(1, BALL.format("blue"))
    gif = Image.open(pending.value.path())
    gif.seek(gif.n_frames - 1)
    assert (0, 0, 255) not in [colour for _, colour in gif.convert("RGB").getcolors()]

    lab.run_cell(2, "panels.player(draw_ball, frames=1000)")
    panel = lab.panel("movie-draw-ball")
    panel.click("GIF")
    expect(panel.status).to_contain_text("Making a GIF")
    lab.run_cell(2)
    expect(lab.page.locator(".jp-Notebook")).to_contain_text("The file was not made")
