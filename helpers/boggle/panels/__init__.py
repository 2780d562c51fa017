"""The Boggle lesson's panels. Those that take words accept a list, or the word_list() panel."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from helpers.boggle import plots
from helpers.boggle._input import read_board
from helpers.boggle.climber import SHAPES, Climber
from helpers.boggle.game import WordHunt
from helpers.boggle.panels.lists import Words, following, word_list
from helpers.boggle.plots import boards, search
from helpers.boggle.rules import Board, points
from helpers.boggle.simulation import NAMES, Rolls, Scores, Sightings, dice_named, roll
from helpers.boggle.solver import Solution, Step, solve, steps
from helpers.boggle.words import WordList
from helpers.boggle.words import word_list as current
from helpers.display.tables import table
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun, SideBySide
from helpers.kit.figures.easel import Easel
from helpers.kit.inputs import InputError, one_of, quoted, seed_number, switch
from helpers.kit.phrases import counted
from helpers.kit.text import Text
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.basic import Menu, TextBox
from helpers.kit.widgets.convergence import KEPT_EXPERIMENTS, convergence_panel
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.state import Counts
from helpers.kit.widgets.work import Progress, View, follow, follow_all, grown_to

__all__ = [
    "climber",
    "convergence",
    "likeliest",
    "play",
    "scores",
    "solver",
    "stepper",
    "trie",
    "word_list",
]

MOST_STEPS = 25_000


class _BoardBox(TextBox):
    """A box for a board. As a keyword, the board may have any form that read_board takes."""

    def __init__(self, text: str, width: int) -> None:
        super().__init__("Board", text, read_board, width, 1)

    def accept(self, setting: Any) -> str:
        fits = isinstance(setting, str) and "\n" not in setting
        return str(setting) if fits else read_board(setting).line


class _WordMenu(Menu):
    """A board's words. The one that was traced last may be missing from the next board or list."""

    traced: str | None = None

    def recall(self, words: str) -> None:
        self.value = self.traced = words.partition(" ")[0] or None


def solver(words: Words = None, **settings: Any) -> Panel:
    """List a board's words and trace any of them. Keywords: board, min_length, word, dice."""
    typed, shortest, dice = _BoardBox(roll(seed=250).line, 235), _length_menu(), _dice_menu()
    chosen, shake = _WordMenu("Trace a word", [], None, 165), controls.button("Roll")
    pressed = Counts(rolls=0)

    def view(board: Board, min_length: int, word: str | None, dice: str) -> View:
        solution = solve(replace(board, min_length=min_length), words=current(words))
        listed = sorted(solution.words, key=len, reverse=True)
        word = word and str(word).strip().lower()
        if word not in (*listed, chosen.traced, None):
            shown = quoted(current(words).masked(word or ""))
            raise InputError(f"{shown} is not one of this board's words.")
        chosen.options = [(f"{each} ({points(each)})", each) for each in listed]
        chosen.value = chosen.traced = word if word in listed else next(iter(listed), None)
        picture = boards.solved(solution, chosen.traced, current(words))
        return View(picture, _by_length(solution, "Words"))

    def roll_another() -> None:
        board = roll(seed=pressed.next("rolls") + 1, dice=dice.value)
        typed.value, shortest.value, chosen.value = board.line, board.min_length, None

    dice.observe(lambda _: roll_another(), "value")
    if isinstance(given := settings.get("board"), Board):
        settings.setdefault("min_length", given.min_length)
    named = {"dice": dice, "board": typed, "min_length": shortest, "word": chosen}
    rows = [[typed, shortest, chosen, dice, shake]]
    options = {"rows": rows, "settings": settings, "game": pressed}
    panel = following(words, Panel, "boggle-board", view, named, **options)
    panel.on(shake, roll_another)
    return panel


def trie(**settings: Any) -> Panel:
    """Type a few words and see their trie. Keyword: words."""
    typed = controls.text_box("Words", "tea team ten tent tie eat east", width=480)

    def view(words: str) -> View:
        return View(search.trie(words))

    return Panel("boggle-trie", view, {"words": typed}, settings=settings)


def stepper(words: Words = None, **settings: Any) -> Panel:
    """Follow the search through dead ends and backtracking. Keywords: board, prune, step."""
    typed, prune = _BoardBox("cat lre bod", 130), controls.tick_box("Prune", True)
    position = controls.slider("Step", 8, 1, MOST_STEPS, width=180)
    easel = Easel()

    @lru_cache(maxsize=2)
    def record(board: Board, listed: WordList, prune: bool) -> list[Step]:
        return list(islice(steps(board, listed, prune=prune), MOST_STEPS + 1))

    def view(board: Board, prune: bool, step: int) -> View:
        history = record(board, current(words), prune)
        position.stops = range(1, min(len(history), MOST_STEPS) + 1)
        position.value = min(position.value, position.stops[-1])
        if len(history) > MOST_STEPS:
            note = f"The search goes on beyond the {MOST_STEPS:,} steps shown here."
        else:
            note = f"The whole search takes {counted(len(history), 'step')}."
        return View(search.step(board, history[:step], current(words), easel), note=note)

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

    # Another search may be longer, and a step may be set before the view has found its length.
    for control in (typed, prune):
        control.observe(lambda _: setattr(position, "stops", range(1, MOST_STEPS + 1)), "value")
    actions: dict[str, Callable[[], None]] = {
        "Back": partial(move, -1),
        "Step": partial(move, 1),
        "Next word": next_word,
    }
    buttons = {text: controls.button(text, primary=text == "Step") for text in actions}
    named = {"board": typed, "prune": prune, "step": position}
    rows = [[*named.values(), *buttons.values()]]
    panel = following(words, Panel, "boggle-steps", view, named, rows=rows, settings=settings)
    for text, action in actions.items():
        panel.on(buttons[text], action)
    return panel


def _by_length(solution: Solution, heading: str) -> Text:
    """A table of words, longest first."""
    rows = [
        (length, points(words[0]), len(words), " ".join(words))
        for length, words in solution.by_length().items()
    ]
    headings = ["Letters", "Points", "Count", heading]
    return table(headings, rows, caption=repr(solution), align=">>><")


class _Games(dict[tuple[int, str], WordHunt]):
    """A player's games, by seed and dice. The last is the one on screen."""

    def __init__(self, words: Words) -> None:
        self._words = words

    @property
    def on_screen(self) -> WordHunt:
        return next(reversed(self.values()))

    def turn_to(self, seed: int, dice: str) -> WordHunt:
        words = current(self._words)
        game = self.pop((seed, dice), None) or WordHunt(roll(seed=seed, dice=dice), words)
        game.change_words(words)
        return self.setdefault((seed, dice), game)

    def moves(self) -> list[Any]:
        begun = {key: game for key, game in self.items() if game.accepted or game.over}
        return [[str(seed), dice, [*g.accepted], g.over] for (seed, dice), g in begun.items()]

    def replay(self, moves: Any) -> None:
        self.clear()
        for seed, dice, accepted, over in () if moves is None else moves:
            game = self.turn_to(seed_number(seed), one_of(dice, "Dice", NAMES))
            game.take_up(accepted, over=switch(over, "Over"))


def play(words: Words = None, **settings: Any) -> Panel:
    """Type the words that you find, then see what you missed. Keywords: seed, dice."""
    games = _Games(words)

    def view(seed: int, dice: str) -> View:
        notes = []
        left = next(reversed(games), (seed, dice))
        if left != (seed, dice) and games[left].accepted and not games[left].over:
            notes.append(f"Your game is kept: go back to seed {left[0]} with {NAMES[left[1]]}.")
        game = games.turn_to(seed, dice)
        if game.last:
            notes.append(game.last.reason)
        elif aside := len(game.accepted) - len(game.found):
            notes.append(f"Set aside while this list is in use: {counted(aside, 'word')} of yours.")
        report = _by_length(game.missed, "Missed") if game.over else ""
        return View(boards.in_play(game), report, " ".join(notes))

    def enter(word: str) -> None:
        if word.strip() and not (ruling := games.on_screen.play(word)).accepted:
            panel.status.rejection = ruling.reason

    def next_board() -> None:
        seed.value = str(seed.read() + 1)

    seed, dice = controls.seed_box(123), _dice_menu()
    entry = controls.Entry("Your word", placeholder="type, then press Enter", width=200)
    reveal = controls.button("Show what I missed", decides=True)
    fresh = controls.button("New board", decides=True)
    named, rows = {"seed": seed, "dice": dice}, [[entry, reveal, fresh, seed, dice]]
    options = {"rows": rows, "settings": settings, "game": games}
    panel = following(words, Panel, "boggle-play", view, named, **options)
    panel.on(entry, enter)
    panel.on(reveal, lambda: games.on_screen.give_up())
    panel.on(fresh, next_board)
    return panel


def convergence(words: Words = None, **settings: Any) -> Panel:
    """Watch the mean words and the mean score settle. Keywords: n, seed, dice."""

    def experiment(dice: str) -> Rolls:
        return Rolls(dice_named(dice), current(words))

    size, choices = _size_slider("Boards rolled"), {"dice": _dice_menu()}
    return following(
        words, convergence_panel, "boggle-convergence", experiment, size, choices, settings=settings
    )


def scores(words: Words = None, **settings: Any) -> Panel:
    """The scores with new dice, classic dice and uniform letters. Keywords: n, seed."""
    kept, easel = lru_cache(3 * KEPT_EXPERIMENTS)(partial(KeptRun, marks=())), Easel()

    def draw(runs: list[Record]) -> View:
        rows = []
        for dice, run in zip(plots.COMPARED, runs, strict=True):
            marks = (plots.quantile(run, share) for share in (0.5, 0.99, 1))
            rows.append((NAMES[dice].capitalize(), f"{run.totals[0] / run.n:.2%}", *marks))
        headings = ["", "No words", "Median", "99 in 100 score at most", "Best"]
        return View(plots.scores(runs, current(words), easel), table(headings, rows))

    def view(n: int, seed: int) -> Iterator[Progress]:
        runs = [kept(Scores(dice_named(dice), current(words)), seed) for dice in plots.COMPARED]
        return follow_all(SideBySide(runs).runs(n), n, draw)

    named = {"n": _size_slider("Boards of each kind"), "seed": controls.seed_box()}
    return following(words, Panel, "boggle-scores", view, named, settings=settings)


def likeliest(words: Words = None, **settings: Any) -> Panel:
    """The words that turn up on most boards. Keywords: n, seed, dice, min_length."""
    kept, easel = lru_cache(KEPT_EXPERIMENTS)(partial(KeptRun, marks=())), Easel()

    def view(n: int, seed: int, dice: str, min_length: int) -> Iterator[Progress]:
        listed, shortest = current(words), max(min_length, dice_named(dice).min_length)
        runs = kept(Sightings(dice_named(dice), listed), seed).runs(n)
        return follow(runs, n, lambda run: View(plots.likeliest(run, listed, shortest, easel)))

    named = {"n": _size_slider("Boards rolled"), "seed": controls.seed_box()}
    named |= {"dice": _dice_menu(), "min_length": _length_menu()}
    return following(words, Panel, "boggle-likeliest", view, named, settings=settings)


def climber(words: Words = None, **settings: Any) -> Panel:
    """Climb towards the highest-scoring board. Keywords: n, seed, size."""
    kept, easel = lru_cache(KEPT_EXPERIMENTS)(Climber), Easel()

    def draw(search: Climber, n: int) -> View:
        climb = search.at(n)
        after = counted(climb.best.tried, "board")
        report = f"Best board: {climb.board.line} (found after {after})"
        return View(plots.progress(climb, easel), report)

    def view(n: int, seed: int, size: str) -> Iterator[Progress]:
        search = kept(current(words), SHAPES[size], seed)
        for tried in search.grow(n):
            yield grown_to(tried, n, "boards", partial(draw, search, tried))

    sizes = [(size.replace("x", "×"), size) for size in SHAPES]
    named = {
        "n": _size_slider("Boards to score", least=100),
        "seed": controls.seed_box(),
        "size": controls.menu("Board", sizes, "4x4", width=75),
    }
    return following(words, Panel, "boggle-climb", view, named, settings=settings)


def _size_slider(label: str, least: int = 10) -> controls.Control:
    return controls.size_slider(label, 10_000, least=least, most=plots.MOST_BOARDS)


def _dice_menu() -> Menu:
    return controls.menu("Dice", [(label, name) for name, label in NAMES.items()], width=145)


def _length_menu() -> Menu:
    return controls.menu("Letters", [(f"{n}+", n) for n in range(3, 9)], width=60)
