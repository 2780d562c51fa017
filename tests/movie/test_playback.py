"""Playback against a pretend clock, event loop and browser."""

import gc
import sys
from types import SimpleNamespace

import pytest

from helpers import movie
from helpers.movie import panels
from helpers.movie.panels import playback
from helpers.movie.panels.playback import MOST_UNSEEN, Playback
from helpers.movie.timing import FRAME_SECONDS


class Loop:
    def __init__(self):
        self.now, self.booked = 0.0, []

    def call_later(self, delay, function, *arguments):
        booking = (self.now + delay, function, arguments)
        self.booked.append(booking)
        return SimpleNamespace(
            cancel=lambda: booking in self.booked and self.booked.remove(booking)
        )

    def step(self, playing=None):
        """Run the one call that is booked. Then the browser answers, if there is one."""
        ((when, function, arguments),) = self.booked
        self.booked.clear()
        self.now = max(self.now, when) + 1e-9
        function(*arguments)
        if playing:
            playing.receipts.received.value = playing.receipts.sent.value


@pytest.fixture
def loop(monkeypatch):
    loop = Loop()
    monkeypatch.setattr(playback, "running_loop", lambda: loop)
    return loop


def start(loop, seconds_per_frame):
    shown = []

    def show(n):
        shown.append((n, loop.now))
        loop.now += seconds_per_frame

    playing = Playback(show, lambda: None, lambda: loop.now)
    playing.play(0)
    return playing, shown


def play(panel, loop):
    panel.playback._clock = lambda: loop.now
    panel.play_button.click()
    return panel


def test_quick_drawing_shows_every_frame_once(loop):
    playing, shown = start(loop, 0.02)
    for _ in range(50):
        loop.step(playing)
    assert [n for n, _ in shown] == list(range(1, 51))


def test_slow_drawing_skips_frames_and_never_falls_behind(loop):
    playing, shown = start(loop, 0.3)
    for _ in range(50):
        loop.step(playing)
    assert shown[-1][0] > 3 * 50
    assert all(0 <= time / FRAME_SECONDS + 1 - n < 1 for n, time in shown)


def test_a_slow_browser_is_waited_for_and_then_sent_the_frame_that_is_due(loop):
    playing, shown = start(loop, 0.02)
    while loop.now < 4:
        loop.step()
    assert len(shown) == MOST_UNSEEN
    loop.step(playing)
    loop.step(playing)
    assert shown[MOST_UNSEEN][0] >= 4 / FRAME_SECONDS


def test_a_closed_page_ends_the_playing_and_play_starts_afresh(loop):
    playing, shown = start(loop, 0.02)
    for _ in range(MOST_UNSEEN + playback.MOST_WAITS + 1):
        loop.step()
    assert not playing.playing
    playing.play(7)
    loop.step()
    assert shown[-1][0] == 8


def test_pause_leaves_nothing_booked_and_play_goes_on_from_there(loop):
    panel = play(panels.player(frames=4), loop)
    assert panel.play_button.description == "Pause"
    for _ in range(5):
        loop.step(panel.playback)
    panel.controls["top"].value = 5
    panel.play_button.click()
    assert (panel.play_button.description, loop.booked) == ("Play", [])
    assert panel.shown.picture.title == "draw_frame(window, 1, 2, 0.5, 18, 5)"
    loop.now += 100
    loop.step(play(panel, loop).playback)
    assert panel.controls["n"].value == 2


def test_edges_move_while_playing_but_the_scrubber_pauses(loop):
    panel = play(panels.player(), loop)
    panel.controls["top"].value = 5
    loop.step(panel.playback)
    assert panel.shown.picture.title == "draw_frame(window, 1, 2, 0.5, 18, 5)"
    panel.controls["n"].value = 88
    assert loop.booked == []
    assert panel.shown.picture.title == "draw_frame(window, 88, 2, 0.5, 18, 5)"


def test_one_player_plays_at_a_time_and_running_its_cell_again_stops_it(loop):
    first, second = play(panels.player(), loop), play(panels.player(), loop)
    assert (first.playback.playing, second.playback.playing) == (False, True)
    second._ipython_display_()
    first._ipython_display_()
    assert loop.booked == []


def test_a_failing_frame_pauses_and_says_why(loop):
    panel = play(panels.player(lambda window, n, *edges: 1 / (2 - n)), loop)
    loop.step(panel.playback)
    loop.step(panel.playback)
    assert loop.booked == []
    assert "(window, 2, 2, 0.5, 18, 9.5) raised ZeroDivisionError" in panel.message


def test_a_thousand_frames_do_not_grow_memory(loop):
    def draw_mixed(window, n, *edges):
        (movie.draw_frame if n % 2 else movie.draw_galton)(window, n, *edges)
        window.plot(edges[::2], edges[1::2])

    def blocks_after(frames):
        for _ in range(frames):
            loop.step(panel.playback)
        gc.collect()
        return sys.getallocatedblocks()

    panel = panels.player(draw_mixed, frames=40)
    # A small picture without ticks makes the test twice as quick.
    panel.shown.picture.set_dpi(20)
    panel.shown.picture.axes[0].set_axis_off()
    play(panel, loop)
    before = blocks_after(120)
    after = blocks_after(1000)
    assert panel.playback.receipts.sent.value == 1120
    # Keeping even one small object from each frame would add a thousand blocks.
    assert after - before < 1000
