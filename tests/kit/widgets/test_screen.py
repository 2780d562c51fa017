"""What the browser is told and what it may ask, with no browser."""

import asyncio
from itertools import count

import pytest

from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.screen import Screen
from helpers.kit.widgets.work import Progress
from tests.kit.widgets.toys import titled, until

SIZE, SEED, UPLOAD = range(3)


class Browser:
    def __init__(self):
        def view(n, seed):
            for _ in count() if n == 5000 else [0]:
                yield Progress(0.5, "half", lambda: titled(f"{n} {seed}"))

        self.uploads, self.files, self._numbers = [], [], count(1)
        size, upload = controls.size_slider("Size", 100, most=5000), controls.Upload("File")
        settings = {"n": size, "seed": controls.seed_box()}
        self.panel = Panel("toy", view, settings, rows=[[*settings.values(), upload]])
        self.panel.on(upload, lambda *file: self.uploads.append(file))
        self.screen = Screen(self.panel)
        self.screen.send = lambda file, buffers: self.files.append((file["name"], buffers[0]))
        self.panel.listeners.append(self.screen.redraw)

    def send(self, do, buffers=(), **message):
        number = next(self._numbers)
        self.screen.hear({"do": do, "number": number, **message}, buffers)
        assert self.screen.state["heard"] == number
        return self.screen.state


@pytest.fixture
def browser():
    made = Browser()
    yield made
    made.screen.close()


def test_a_slider_keeps_the_epoch_and_anything_else_begins_another(browser):
    epoch = browser.screen.state["epoch"]
    assert browser.send("set", values=[[SIZE, 0]])["epoch"] == epoch
    assert (browser.screen.shot["key"], browser.screen.shot["epoch"]) == ("0", epoch)
    assert browser.send("set", values=[[SIZE, "1,234"]])["key"] == "1,234"
    assert browser.send("set", values=[[SEED, "2"]])["epoch"] == epoch + 1


def test_a_refused_setting_dims_the_picture_and_a_mistyped_size_does_not(browser):
    state = browser.send("set", values=[[SIZE, "lots"]])
    assert (state["refused"], state["stale"], state["blamed"]) == (True, False, SIZE)
    state = browser.send("set", values=[[SEED, "soon"]])
    assert (state["refused"], state["stale"], state["blamed"]) == (True, True, SEED)
    assert "The seed must" in browser.send("download", kind="png")["message"]
    assert browser.files[0][1].startswith(b"\x89PNG")


def test_an_upload_arrives_whole_from_its_pieces(browser):
    for piece, first, last in [(b"lost", 1, 0), (b"tea ", 1, 0), (b"ten", 0, 1)]:
        browser.send("upload", [memoryview(piece)], part=UPLOAD, name="a", first=first, last=last)
    assert browser.uploads == [("a", b"tea ten")]


def test_moving_a_control_does_not_cancel_or_change_a_gif(browser):
    browser.send("download", kind="gif")

    async def use():
        browser.send("download", kind="gif")
        browser.send("download", kind="pdf")
        browser.send("set", values=[[SEED, "2"]])
        await until(lambda: not browser.panel.busy)

    asyncio.run(use())
    assert [name for name, _ in browser.files] == ["toy.gif", "toy.gif", "toy.pdf"]
    assert browser.files[0] == browser.files[1]


def test_stop_says_that_a_file_was_not_made(browser):
    async def use():
        browser.send("download", kind="html")  # Its last stop never ends.
        assert browser.screen.state["work"]["job"] == "file"
        return browser.send("stop")

    assert asyncio.run(use())["message"] == "Stopped. The file was not made."
    assert browser.files == []


def test_a_slider_that_comes_to_rest_does_not_restart_stopped_work(browser):
    async def use():
        assert browser.send("set", values=[[SIZE, 8]], moving=True)["work"]
        browser.send("stop")
        return browser.send("set", values=[[SIZE, 8]], moving=False)

    state = asyncio.run(use())
    assert (state["work"], state["message"]) == (None, "Stopped at half.")


def test_a_panel_that_is_out_of_date_says_so_and_changes_only_when_it_is_updated():
    notebook, copy = {"pet": "cat"}, {"pet": "cat"}
    panel = Panel(
        "pet",
        lambda: titled(copy["pet"]),
        {},
        outdated=lambda: "" if copy == notebook else "pet has changed.",
        renew=lambda: copy.update(notebook),
    )
    screen = Screen(panel)
    panel.listeners.append(screen.redraw)
    notebook["pet"] = "dog"
    panel.look_again()
    assert (screen.state["outOfDate"], panel.shown.picture.title) == ("pet has changed.", "cat")
    screen.hear({"do": "update", "number": 1})
    assert (screen.state["outOfDate"], panel.shown.picture.title) == ("", "dog")
    screen.close()
