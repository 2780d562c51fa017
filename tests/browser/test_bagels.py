import re

import pytest
from playwright.sync_api import expect

from helpers import bagels
from helpers.bagels._input import Rules
from helpers.bagels.games import PersonGuesses

pytestmark = pytest.mark.exhaustive

SECRET = PersonGuesses(Rules(), seed=1).secret
IMPORT = "from helpers.bagels import panels\n"
PAUSE = "import time; time.sleep(1.5)"


def expect_clues(panel, guesses, secret=SECRET):
    """Wait until the picture lists just these guesses, each with its reply."""
    listed = ", ".join(f"{guess} {bagels.respond(secret, guess)}" for guess in guesses)
    panel.wait_until_idle()
    expect(panel.image).to_have_attribute("alt", re.compile(f"Clues: {listed or 'none yet'}\\.$"))


@pytest.mark.parametrize("busy", [False, True], ids=["idle", "busy"])
def test_guesses_typed_without_waiting_all_count(lab, busy):
    lab.run_new_notebook(IMPORT + "panels.you_guess()")
    panel = lab.panel("bagels-you-guess")

    def type_moves(*moves):
        if busy:
            lab.execute(PAUSE, wait=False)
        panel.type_moves("Your guess", *moves)

    type_moves("012", "345", "678")
    expect_clues(panel, ["012", "345", "678"])
    type_moves("9", "13", "137", "<b>")
    expect_clues(panel, ["012", "345", "678", "137"])
    expect(panel.status).to_contain_text("must be 3 digits, not '<b>'")
    expect(panel.box("Your guess")).to_have_value("")
    expect(panel.box("Your guess")).to_be_focused()

    panel.box("Your guess").fill("555")  # Leaving the box must not play what is in it.
    panel.choose("Digits", "4")
    expect(panel.status).to_contain_text("Press New game for 4 digits")
    expect_clues(panel, ["012", "345", "678", "137"])
    panel.type("Your guess", SECRET)
    expect(panel.status).to_contain_text("of 5 guesses")
    assert f"You found {SECRET}".encode() in panel.download("SVG")[1]


def test_a_reply_never_answers_a_guess_that_was_not_seen(lab):
    thinking = """
import threading
from helpers.bagels import games
ready, choose = threading.Event(), games.choose

def held_up(position, strategy):
    while len(position.clues) == 2 and not ready.wait(0.01):
        yield
    return (yield from choose(position, strategy))

games.choose = held_up
"""
    lab.run_new_notebook(thinking, IMPORT + "panels.computer_guesses(strategy='first')")
    panel = lab.panel("bagels-computer-guesses")
    panel.button("B").dblclick(delay=150)
    expect_clues(panel, ["012"], "967")

    # The computer is thinking, and finishes before the kernel could read these clicks.
    panel.click("B")
    expect(panel.button("Stop")).to_be_visible()
    lab.execute(f"{PAUSE}; ready.set()", wait=False)
    for reply in ("P", "F"):
        panel.button(reply).dispatch_event("click")
    expect_clues(panel, ["012", "345"], "967")

    # Another strategy may have another guess, which a busy kernel has yet to show.
    lab.execute(PAUSE, wait=False)
    panel.choose("Strategy", "Random consistent")
    panel.button("P").dispatch_event("click")
    expect(panel.report).to_contain_text("drawn at random")
    expect_clues(panel, ["012", "345"], "967")

    panel.type("Check my replies", "395")
    expect(panel.status).to_contain_text("345 should get FF, not B")
    panel.button("Undo 345 B").dblclick()
    expect_clues(panel, ["012"], "395")
