import asyncio
import signal
from itertools import count

import pytest

from helpers import InputError
from helpers.kit.widgets import controls, interrupts, stage
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress
from tests.kit.widgets.toys import titled, until
from tests.support import move_every_control, press, showing


@pytest.fixture
def counter(monkeypatch):
    """A panel that counts for ever in mode 1, fails part-way in mode 2, or is done at once."""
    monkeypatch.setattr(stage, "DRAWING_GAP_SECONDS", 0)

    def view(mode, seed):
        for step in count():
            yield Progress(0.5, f"step {step}", lambda step=step: titled(f"{mode}: {step}"))
            if mode == 2 and step == 20:
                raise ZeroDivisionError("late <failure>")
            if mode not in (1, 2):
                return

    settings = {"mode": controls.slider("Mode", 0, 0, 3), "seed": controls.seed_box()}
    return Panel("count", view, settings)


@pytest.fixture
def deaf_kernel():
    """Interrupts are ignored, as a kernel ignores them between messages."""
    earlier = signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize("by_interrupt", [False, True])
def test_long_work_draws_as_it_goes_and_stop_keeps_it(counter, deaf_kernel, by_interrupt):
    async def use():
        counter.set(mode=1)
        await until(lambda: counter.shown.picture.title.startswith("1"))
        assert counter.busy
        signal.raise_signal(signal.SIGINT) if by_interrupt else counter.stop()
        await until(lambda: not counter.busy)
        stopped = showing(counter)
        await asyncio.sleep(0.1)
        assert showing(counter) == stopped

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
        counter.set(mode=3)

    counter.set(seed=2)
    assert signal.getsignal(signal.SIGINT) is signal.SIG_IGN
    signal.signal(signal.SIGINT, print)
    asyncio.run(use())
    assert signal.getsignal(signal.SIGINT) is print


def test_a_moved_control_supersedes_the_run(counter):
    async def use():
        counter.set(mode=1)
        counter.set(mode=3)
        await until(lambda: not counter.busy)

    asyncio.run(use())
    assert (counter.shown.picture.title, counter.message) == ("3: 0", "")


def test_a_failure_in_the_background_is_shown(counter):
    async def use():
        counter.controls["mode"].value = 2
        await until(lambda: not counter.busy)

    asyncio.run(use())
    assert "ZeroDivisionError: late <failure>" in counter.message


def test_a_refusal_keeps_the_picture_and_clears_when_mended(counter):
    before, seed = showing(counter), counter.controls["seed"]
    seed.value = "<script>"
    assert showing(counter)[:2] == before[:2]
    assert (counter.status.blamed, "not '<script>'" in counter.message) == (seed, True)
    seed.value = "1"
    assert (showing(counter), counter.status.blamed) == (before, None)


def test_the_outline_stays_on_the_box_at_fault():
    def view(first, second, seed):
        for word in {first, second} - {"fine", "good"}:
            raise InputError(f"{word} will not do.")
        return titled(seed)

    first, second = (controls.text_box(label, "fine") for label in ("First", "Second"))
    seed = controls.seed_box()
    panel = Panel("blame", view, {"first": first, "second": second, "seed": seed})
    first.value = "bad"
    seed.value = "2"
    assert panel.status.blamed is first
    second.value = "bad"
    first.value = "good"
    second.value = "worse"
    assert panel.status.blamed not in (first, seed)


def test_a_seen_stop_is_not_worked_out_again_until_something_else_changes():
    asked = []

    def view(n, seed):
        asked.append((n, seed))
        return titled(f"{n} {seed}")

    panel = Panel("kept", view, {"n": controls.slider("n", 0, 0, 9), "seed": controls.seed_box()})
    first = showing(panel)
    panel.set(n=1)
    panel.set(n=0)
    assert (showing(panel), asked) == (first, [(0, 1), (1, 1)])
    assert panel.shown.picture.title == "0 1"
    panel.set(seed=2)
    panel.set(n=1)
    assert asked[-2:] == [(0, 2), (1, 2)]


def test_kept_shots_have_a_limit(monkeypatch):
    monkeypatch.setattr(stage, "MOST_KEPT_BYTES", 20_000)
    panel = Panel("many", lambda n: titled(n), {"n": controls.slider("n", 0, 0, 30)})
    for n in range(31):
        panel.set(n=n)
    assert 10_000 < sum(len(shot.png) for shot in panel.stage.kept.values()) <= 20_000


def every_kind(**settings):
    def view(show, **values):
        if not show:
            raise InputError("Show something.")
        return titled("All", drawn=repr([show, values]))

    kinds = {
        "n": controls.size_slider("Size", 100),
        "p": controls.slider("Chance", 0.5, 0, 1, 0.1),
        "hand": controls.stepped_slider("Hand", [("Q-6-4", 1), ("A-K-J", 2)], 1),
        "seed": controls.seed_box(),
        "word": controls.text_box("Word", "tea"),
        "aces": controls.menu("Aces", [("high", False), ("low", True)]),
        "fair": controls.tick_box("Fair"),
        "show": controls.Chips(["Flush", "Pair"]),
    }
    return Panel("all", view, kinds, settings=settings)


def test_every_control_is_a_keyword_and_settings_can_be_passed_back():
    panel = every_kind(n=1e6, p=0.33, hand="a-k-j", seed=4, aces="low", fair=True, show="pair")
    panel.set(n="12,345", word="ten")
    wanted = {"n": 12345, "p": 0.33, "hand": 2, "seed": 4, "word": "ten", "aces": True}
    assert panel.settings == wanted | {"fair": True, "show": ["Pair"]}
    assert showing(every_kind(**panel.settings)) == showing(panel)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"n": 1e9}, "Size must be a whole number from 10 to 100,000,000"),
        ({"n": 12.5}, "Size must be a whole number"),
        ({"p": "often"}, "Chance must be a number from 0 to 1"),
        ({"hand": "2-2-2"}, "from Q-6-4 to A-K-J"),
        ({"n": 10, "seed": -1}, "The seed must be"),
        ({"aces": "wild"}, "Aces must be one of False, True"),
        ({"fair": "no"}, "Fair must be True or False"),
        ({"show": ["Flash"]}, "'Flush', 'Pair'"),
        ({"n": 10, "show": []}, "Show something"),
        ({"size": 10}, "no setting 'size'. It has: n, p"),
    ],
)
def test_a_bad_keyword_is_refused_and_changes_nothing(settings, cause):
    with pytest.raises(InputError, match=cause):
        every_kind(**settings)
    panel = every_kind()
    before = panel.settings, showing(panel)
    with pytest.raises(InputError, match=cause):
        panel.set(**settings)
    assert (panel.settings, showing(panel)) == before


def test_moving_every_control_notices_a_seed_that_changes_only_the_title():
    move_every_control(every_kind(), word=["ten"])
    deaf = Panel("deaf", lambda seed: titled(seed, drawn="1"), {"seed": controls.seed_box()})
    with pytest.raises(AssertionError, match="seed changes nothing"):
        move_every_control(deaf)


def test_a_refused_move_leaves_the_game_as_it_was():
    heard, entry = [], controls.Entry("Word")

    def hear(text):
        if not text.isalpha():
            raise InputError("Letters only.")
        heard.append(text)

    panel = Panel("words", lambda: titled("", report=f"<{len(heard)}>"), {}, rows=[[entry]])
    panel.on(entry, hear)
    press(panel, "Word", "4")
    assert (panel.message, panel.status.blamed) == ("Letters only.", entry)
    press(panel, "Word", "four")
    assert (panel.message, heard) == ("", ["four"])
    assert "&lt;1&gt;" in showing(panel)[1]


def test_any_number_between_a_sliders_numbered_stops_may_be_typed():
    ceiling = controls.stepped_slider("Ceiling", (1, 2, 8, 40), 2)
    assert [ceiling.text(ceiling.accept(typed)) for typed in ("10", "2.5")] == ["10", "2.5"]
    with pytest.raises(InputError, match="a number from 1 to 40"):
        ceiling.accept("41")
