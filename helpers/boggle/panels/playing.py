"""A game of Boggle. Each board keeps its own game, so no control can wipe one."""

from typing import Any

from helpers.boggle.dice import NAMES, roll
from helpers.boggle.game import Game
from helpers.boggle.panels.boards import by_length
from helpers.boggle.panels.following import Words, current, dice_menu, following
from helpers.boggle.plots.boards import in_play
from helpers.plurals import counted
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import View


def play(words: Words = None, **settings: Any) -> Panel:
    """Type the words that you find, then see what you missed. Keywords: seed, dice."""
    games: dict[tuple[int, str], Game] = {}
    """By seed and dice. The last is the one on screen."""

    def view(seed: int, dice: str) -> View:
        notes = []
        if games and (left := next(reversed(games))) != (seed, dice) and games[left].under_way:
            notes.append(f"Your game is kept: go back to seed {left[0]} with {NAMES[left[1]]}.")
        game = games.pop((seed, dice), None) or Game(roll(seed=seed, dice=dice), current(words))
        games[seed, dice] = game
        game.change_words(current(words))
        if game.last:
            notes.append(game.last.reason)
        elif aside := len(game.accepted) - len(game.found):
            notes.append(f"Set aside while this list is in use: {counted(aside, 'word')} of yours.")
        report = by_length(game.missed, "Missed") if game.over else ""
        return View(in_play(game), report, " ".join(notes))

    def on_screen() -> Game:
        return next(reversed(games.values()))

    def enter(word: str) -> None:
        if word.strip():
            on_screen().play(word)

    def next_board() -> None:
        seed.value = str(seed.read() + 1)

    seed, dice = controls.seed_box(123), dice_menu()
    entry = controls.Entry("Your word", placeholder="type, then press Enter", width=200)
    reveal = controls.button("Show what I missed", decides=True)
    fresh = controls.button("New board", decides=True)
    rows = [[entry, reveal, fresh, seed, dice]]
    panel = following(
        words,
        Panel,
        "boggle-play",
        view,
        {"seed": seed, "dice": dice},
        rows=rows,
        settings=settings,
    )
    panel.on(entry, enter)
    panel.on(reveal, lambda: on_screen().give_up())
    panel.on(fresh, next_board)
    return panel
