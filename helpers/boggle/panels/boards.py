"""Panels about one board: play it, solve it, and step through its search."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count, islice

from helpers.boggle.board import Board, points, read_board
from helpers.boggle.dice import roll
from helpers.boggle.game import Game
from helpers.boggle.panels.choosing import Words, current, dice_menu, following
from helpers.boggle.plots import boards, searching
from helpers.boggle.solving import Solution, solve
from helpers.boggle.stepping import Step, steps
from helpers.boggle.words import WordList
from helpers.display.tables import table
from helpers.display.text import Text
from helpers.inputs import InputError
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import View

MOST_STEPS = 25_000


def play(words: Words = None) -> Panel:
    """Type the words that you find, learn why one is rejected, then see what you missed."""
    seed, dice = controls.seed_box(123), dice_menu()
    game = Game(roll(seed=123), current(words))

    def view(seed: int, dice: str) -> View:
        nonlocal game
        if (board := roll(seed=seed, dice=dice)) != game.board:
            game = Game(board, current(words))
        game.change_words(current(words))
        report = _by_length(game.missed, "Missed") if game.over else ""
        return View(boards.in_play(game), report, game.last.reason if game.last else "")

    def enter(word: str) -> None:
        if word.strip():
            game.play(word)

    def give_up() -> None:
        game.over, game.last = True, None

    def next_board() -> None:
        seed.value = str(seed.read() + 1)

    entry = controls.Entry("Your word", placeholder="type, then press Enter", width=200)
    reveal, fresh = controls.button("Show what I missed"), controls.button("New board")
    rows = [[entry, reveal, fresh, seed, dice]]
    panel = Panel("boggle-play", view, {"seed": seed, "dice": dice}, rows=rows)
    panel.on(entry, enter)
    panel.on(reveal, give_up)
    panel.on(fresh, next_board)
    return following(words, panel)


def solver(words: Words = None) -> Panel:
    """Roll a board or type one, list its words, and trace any of them."""
    typed = controls.text_box("Board", roll(seed=250).line, read_board, width=235)
    shortest = controls.menu("Letters", [(f"{n}+", n) for n in range(3, 9)], width=60)
    chosen = controls.menu("Trace a word", [], width=165)
    panel: Panel | None = None

    def view(board: Board, shortest: int, word: str | None) -> View:
        solution = solve(replace(board, min_length=shortest), words=current(words))
        listed = sorted(solution.words, key=len, reverse=True)
        options = tuple((f"{word} ({points(word)})", word) for word in listed)
        if options != chosen.options:
            with panel.quietly() if panel else nullcontext():
                chosen.options = options
                chosen.value = listed[0] if listed else None
        picture = boards.solved(solution, chosen.value, current(words))
        return View(picture, _by_length(solution, "Words"))

    def roll_another() -> None:
        board = roll(seed=next(seeds), dice=dice.value)
        typed.value, shortest.value = board.line, board.min_length

    seeds, dice, shake = count(1), dice_menu(), controls.button("Roll")
    settings = {"board": typed, "shortest": shortest, "word": chosen}
    panel = Panel("boggle-board", view, settings, rows=[[*settings.values(), dice, shake]])
    panel.on(shake, roll_another)
    dice.observe(lambda _: shake.fire(), "value")
    return following(words, panel)


def trie() -> Panel:
    """Type a few words and see their trie."""
    typed = controls.text_box("Words", "tea team ten tent tie eat east", width=480)
    return Panel("boggle-trie", lambda text: View(searching.trie(text)), {"text": typed})


def stepper(words: Words = None) -> Panel:
    """Follow the search one step at a time, through dead ends and backtracking."""
    typed = controls.text_box("Board", "cat lre bod", read_board, width=190)
    prune = controls.tick_box("Prune", True)
    position = controls.slider("Step", 8, 1, MOST_STEPS, width=220)
    panel: Panel | None = None

    @lru_cache(maxsize=1)
    def record(board: Board, listed: WordList, prune: bool) -> list[Step]:
        return list(islice(steps(board, listed, prune=prune), MOST_STEPS + 1))

    def view(board: Board, prune: bool, step: int) -> View:
        history = record(board, current(words), prune)
        with panel.quietly() if panel else nullcontext():
            position.stops = range(1, min(len(history), MOST_STEPS) + 1)
            position.value = min(position.value, position.stops[-1])
        if len(history) > MOST_STEPS:
            note = f"The search goes on beyond the {MOST_STEPS:,} steps shown here."
        else:
            note = f"The whole search takes {len(history):,} steps."
        return View(searching.step(board, history[:step]), note=note)

    def move(by: int) -> None:
        position.value = min(max(position.value + by, 1), position.stops[-1])

    def next_word() -> None:
        board = typed.read()
        history = record(board, current(words), prune.value)[:MOST_STEPS]
        seen = set()
        for number, step in enumerate(history, 1):
            if step.kind == "word" and (word := board.spell(step.path)) not in seen:
                seen.add(word)
                if number > position.value:
                    position.value = number
                    return
        raise InputError("No new word comes after this step. Drag the slider back.")

    actions: dict[str, Callable[[], None]] = {
        "Back": partial(move, -1),
        "Step": partial(move, 1),
        "Next word": next_word,
    }
    buttons = {text: controls.button(text, primary=text == "Step") for text in actions}
    settings = {"board": typed, "prune": prune, "step": position}
    panel = Panel("boggle-steps", view, settings, rows=[[*settings.values(), *buttons.values()]])
    for text, action in actions.items():
        panel.on(buttons[text], action)
    return following(words, panel)


def _by_length(solution: Solution, heading: str) -> Text:
    rows = [
        (length, points(words[0]), len(words), " ".join(words))
        for length, words in solution.by_length().items()
    ]
    return table(
        ["Letters", "Points", "Count", heading], rows, caption=repr(solution), align=">>><"
    )
