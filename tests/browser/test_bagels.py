import re

from playwright.sync_api import expect

from helpers import bagels
from helpers.bagels.games import PersonGuesses
from helpers.bagels.rules import Rules


def expect_clues(panel, clues):
    """Wait until the picture's alt text lists just these clues."""
    listed = ", ".join(" ".join(clue) for clue in clues) or "none yet"
    expect(panel.image).to_have_attribute("title", re.compile(f"Clues: {listed}\\.$"))


def guess_the_secret(lab):
    panel, secret = lab.panel("bagels-you-guess"), PersonGuesses(Rules(), seed=1).secret
    box = panel.field("Your guess").locator("input")
    panel.type("Your guess", "<b>")
    expect(panel.status).to_contain_text("must be 3 digits, not '<b>'")

    # Leaving the box must not play what is in it.
    box.fill(" 0 3 7 ")
    panel.click("Hint")
    expect(panel.status).to_contain_text("Hint: 012")
    expect_clues(panel, [])
    box.press("Enter")
    clues = [("037", bagels.respond(secret, "037"))]
    while clues[-1][1] != "FFF":
        expect_clues(panel, clues)
        expect(box).to_have_value("")
        expect(box).to_be_focused()
        guess = bagels.next_guess(clues)
        lab.page.keyboard.type(f"{guess}\n")
        clues.append((guess, bagels.respond(secret, guess)))
    expect(panel.status).to_contain_text(f"{len(clues)} of your {len(clues)} guesses")
    assert f"You found {secret}".encode() in panel.download("SVG")[1]
    panel.click("New game")
    expect_clues(panel, [])
    panel.click("Give up")
    expect(panel.button("Hint")).to_be_disabled()


def keep_a_secret(lab):
    panel, clues = lab.panel("bagels-computer-guesses"), []
    while "395" not in dict(clues):
        guess = bagels.next_guess(clues)
        expect(panel.report.locator("b")).to_contain_text(guess)
        clues.append((guess, bagels.respond("395", guess)))
        panel.click(clues[-1][1])
        expect_clues(panel, clues)
    assert b"Your secret is 395" in panel.download("SVG")[1]

    panel.click("New game")
    panel.choose("Strategy", "First consistent")
    for guess in ("012", "345", "678"):
        expect(panel.report).to_contain_text(f"{guess} is the lowest")
        panel.click("B")
    expect(panel.status).to_contain_text("No secret fits 012 B, 345 B and 678 B")
    panel.type("Check my replies", "395")
    expect(panel.status).to_contain_text("345 should get FF, not B")
    panel.click("Undo 345 B")
    expect_clues(panel, [("012", "B"), ("678", "B")])


def test_whole_games_in_both_roles_and_a_long_search(lab):
    lab.open("04_bagels.ipynb")
    lab.run_all()
    guess_the_secret(lab)
    keep_a_secret(lab)

    # Four digits with repeats leave time to press Stop on any machine.
    panel = lab.panel("bagels-tournament")
    panel.choose("Digits", "4")
    panel.choose("Repeats", "yes")
    expect(panel.status).to_contain_text("Minimax")

    # A guess must arrive whole even while the kernel is busy with another panel.
    game = lab.panel("bagels-you-guess")
    game.click("New game")
    expect(game.button("Hint")).to_be_enabled()
    for guess in ("111", "222", "333", "444"):
        game.type("Your guess", guess)
        expect(game.image).to_have_attribute("title", re.compile(f"{guess} [BF]\\.$"))
        expect(game.field("Your guess").locator("input")).to_have_value("")
    panel.click("Stop")
    expect(panel.status).to_contain_text("Stopped at")
