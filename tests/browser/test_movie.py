from io import BytesIO

from helpers.movie.panels.playback import MOST_UNSEEN
from PIL import Image
from playwright.sync_api import expect

from helpers.widgets.interrupts import STUCK_SECONDS

COUNT_PICTURES = """image => {
    image.pictures = 0;
    new MutationObserver(() => image.pictures++).observe(image, {attributeFilter: ["src"]});
}"""

SLOW_MOVIE = """
import time
from helpers import movie
from helpers.movie import panels

def draw_slowly(window, n, *edges):
    time.sleep(0.4)
    movie.draw_frame(window, n, *edges)

panels.player(draw_slowly, frames=1000)
"""

ENDLESS_MOVIE = """
import time
from pathlib import Path
from helpers import movie
from helpers.movie import panels

def draw_for_ever(window, n, *edges):
    while 0 < n < 143:
        Path("stuck").touch()
        time.sleep(0.1)
    movie.draw_frame(window, n, *edges)

panels.player(draw_for_ever)
"""


def pictures(panel):
    return panel.image.evaluate("image => image.pictures")


def frame(panel):
    return int(panel.field("Frame").locator(".widget-readout").inner_text())


def watch(panel, count):
    """Wait until so many more pictures have arrived."""
    enough = "([image, total]) => image.pictures >= total"
    total = pictures(panel) + count
    panel.page.wait_for_function(enough, arg=[panel.image.element_handle(), total])


def pause(panel):
    """Press Pause, and return how many pictures still arrive."""
    click = "button => (button.click(), button.closest('.cw-panel').querySelector('img').pictures)"
    before = panel.button("Pause").evaluate(click)
    expect(panel.button("Play")).to_be_visible()
    panel.page.wait_for_timeout(1000)
    return pictures(panel) - before


def test_a_teacher_plays_drags_pauses_and_downloads(lab):
    lab.open("06_moveable_movies.ipynb")
    lab.run_all()
    panel = lab.panel("movie-draw-frame")
    panel.image.evaluate(COUNT_PICTURES)
    place = panel.place()

    panel.click("Play")
    watch(panel, 10)
    panel.drag("Right", 0.5)
    watch(panel, 5)
    assert pause(panel) <= MOST_UNSEEN + 1
    assert panel.place() == place

    panel.click("Play")
    watch(panel, 2)
    # The handle is a moving target, so click on the track first.
    panel.field("Frame").locator(".noUi-base").click()
    expect(panel.button("Play")).to_be_visible()
    panel.drag("Frame", 1)
    expect(panel.field("Frame")).to_contain_text("143")
    assert b"draw_frame(window, 143, 2, 0.5, 10, 9.5)" in panel.download("SVG")[1]

    name, content = panel.download("GIF")
    gif = Image.open(BytesIO(content))
    assert (name, gif.n_frames, gif.size) == ("movie-draw-frame.gif", 144, (569, 640))

    panel.drag("Left", 1)
    expect(panel.status).to_contain_text("reversed")
    assert panel.place() == place


def test_a_movie_too_slow_for_the_clock_skips_frames_and_still_pauses(lab):
    lab.run_new_notebook(SLOW_MOVIE)
    panel = lab.panel("movie-draw-slowly")
    panel.image.evaluate(COUNT_PICTURES)

    panel.click("Play")
    watch(panel, 8)
    assert pause(panel) <= MOST_UNSEEN + 1
    # Each picture takes five frames' time at the very least.
    assert frame(panel) >= 5 * (pictures(panel) - 1)


def test_interrupt_breaks_off_a_frame_that_never_ends(lab):
    lab.run_new_notebook(ENDLESS_MOVIE)
    panel = lab.panel("movie-draw-for-ever")
    panel.click("Play")
    while not (lab.folder / "stuck").exists():
        lab.page.wait_for_timeout(100)
    lab.page.wait_for_timeout(1500 * STUCK_SECONDS)
    lab.command("notebook:interrupt-kernel")
    expect(panel.status).to_contain_text("Interrupted")
    expect(panel.button("Play")).to_be_visible()
    with panel.redraws():
        panel.field("Frame").locator(".noUi-handle").press("End")
