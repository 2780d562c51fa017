import asyncio
import gc
import signal
from itertools import count

import ipywidgets as widgets
import pytest
from matplotlib.figure import Figure

from helpers import InputError
from helpers.display.picture import new_picture
from helpers.widgets import controls, interrupts, work
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View
from tests.support import press, showing


def titled(title, **rest):
    return View(new_picture(str(title), alt="A title.", size=(3, 2)), **rest)


@pytest.fixture
def counter(monkeypatch):
    """A panel that counts for ever in mode 1, fails part-way in mode 2, or is done at once."""
    monkeypatch.setattr(work, "FIRST_DRAWING_SECONDS", 0)

    def view(mode, seed):
        for step in count():
            yield Progress(0.5, f"step {step}", lambda step=step: titled(f"{mode}: {step}"))
            if mode == 2 and panel.message.startswith("step"):
                raise ZeroDivisionError("late <failure>")
            if mode not in (1, 2):
                return

    panel = Panel(
        "count", view, {"mode": controls.slider("Mode", 0, 0, 3), "seed": controls.seed_box()}
    )
    return panel


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def test_long_work_draws_as_it_goes_and_stop_keeps_the_partial_result(counter):
    async def use():
        counter.controls["mode"].value = 1
        first = counter.shown
        await until(lambda: counter.shown is not first)
        assert counter.busy
        counter.status.stop_button.click()
        stopped = showing(counter)
        await asyncio.sleep(0.1)
        assert showing(counter) == stopped

    asyncio.run(use())
    assert not counter.busy
    assert counter.message == f"Stopped at step {counter.shown.picture.title[3:]}."


@pytest.fixture
def deaf_kernel():
    """Interrupts are ignored, as a kernel ignores them between messages."""
    earlier = signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield
    signal.signal(signal.SIGINT, earlier)


def test_an_interrupt_between_slices_acts_as_stop(counter, deaf_kernel):
    async def use():
        counter._ipython_display_()
        counter.controls["mode"].value = 1
        await until(lambda: counter.shown.picture.title.startswith("1"))
        signal.raise_signal(signal.SIGINT)
        await until(lambda: not counter.busy)

    asyncio.run(use())
    assert counter.message == f"Stopped at step {counter.shown.picture.title[3:]}."


def test_an_interrupt_breaks_off_stuck_work_and_nothing_else(monkeypatch, deaf_kernel):
    monkeypatch.setattr(interrupts, "STUCK_SECONDS", 0)

    def view(n):
        if n == 1:
            signal.raise_signal(signal.SIGINT)
        return titled(n)

    panel = Panel("stuck", view, {"n": controls.slider("n", 0, 0, 2)})

    async def use():
        panel.controls["n"].value = 1
        assert (panel.shown.picture.title, panel.message[:12]) == ("0", "Interrupted.")
        signal.raise_signal(signal.SIGINT)
        panel.controls["n"].value = 2

    asyncio.run(use())
    assert (panel.shown.picture.title, panel.message) == ("2", "")


def test_a_program_keeps_its_own_way_of_handling_interrupts(counter, deaf_kernel):
    async def use():
        counter.controls["mode"].value = 3

    counter.controls["seed"].value = "2"
    assert signal.getsignal(signal.SIGINT) is signal.SIG_IGN
    signal.signal(signal.SIGINT, print)
    asyncio.run(use())
    assert signal.getsignal(signal.SIGINT) is print


def test_a_moved_control_supersedes_the_run(counter):
    async def use():
        counter.controls["mode"].value = 1
        counter.controls["mode"].value = 3
        await asyncio.sleep(0.1)

    asyncio.run(use())
    assert (counter.busy, counter.shown.picture.title, counter.message) == (False, "3: 0", "")


def test_a_failure_in_the_background_is_shown(counter):
    async def use():
        counter.controls["mode"].value = 2
        await until(lambda: not counter.busy)

    asyncio.run(use())
    assert "ZeroDivisionError: late <failure>" in counter.message


def test_a_refusal_keeps_the_picture_and_clears_when_mended(counter):
    before = showing(counter)
    counter.controls["seed"].value = "<script>"
    assert showing(counter)[:2] == before[:2]
    assert "cw-refused" in counter.controls["seed"]._dom_classes
    assert "&lt;script&gt;" in counter.status.text.value
    counter.controls["seed"].value = "1"
    assert showing(counter) == before
    assert "cw-refused" not in counter.controls["seed"]._dom_classes


def test_a_download_does_not_wipe_a_refusal_that_still_stands(counter):
    counter.controls["seed"].value = "x"
    press(counter, "PNG")
    assert "The seed must" in counter.message


def test_an_entry_keeps_refused_text_and_clears_accepted_text():
    heard, entry = [], controls.Entry("Word")

    def hear(text):
        if not text.isalpha():
            raise InputError("Letters only.")
        heard.append(text)

    panel = Panel("words", lambda: titled("", report=f"<{len(heard)}>"), {}, rows=[[entry]])
    panel.on(entry, hear)
    entry.submit("4")
    assert (entry.value, panel.message) == ("4", "Letters only.")
    entry.submit("four")
    assert (entry.value, panel.message, heard) == ("", "", ["four"])
    assert "&lt;1&gt;" in panel.report.value


def test_words_that_queue_up_behind_a_busy_kernel_are_each_heard_once():
    heard, entry = [], controls.Entry("Word")
    panel = Panel("words", lambda: titled(""), {}, rows=[[entry]])
    panel.on(entry, heard.append)

    async def type_ahead():
        entry.set_state({"value": "left the box"})
        for word in ("tea", "ten", "toe"):
            entry._handle_custom_msg({"event": "submit"}, [])
            entry.set_state({"value": word})
        await asyncio.sleep(0.2)

    asyncio.run(type_ahead())
    assert heard == ["tea", "ten", "toe"]


def test_moves_leave_no_figures_or_widgets_behind():
    def census():
        gc.collect()
        return [
            sum(type(o) is not type and issubclass(type(o), kind) for o in gc.get_objects())
            for kind in (Figure, widgets.Widget)
        ]

    panel = Panel("leak", lambda n: titled(n), {"n": controls.slider("n", 0, 0, 500)})
    before = census()
    for n in range(1, 101):
        panel.controls["n"].value = n
    assert panel.shown.picture.title == "100"
    assert census() == before
