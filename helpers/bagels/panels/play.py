"""The two games: you guess, and the computer guesses."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from helpers.bagels.games import ComputerGuesses, PersonGuesses
from helpers.bagels.panels.parts import rule_controls, working
from helpers.bagels.plots import board, choices
from helpers.bagels.position import Position, listed
from helpers.bagels.rules import FEWEST_DIGITS, MOST_DIGITS, Clue, Rules, read_secret, replies
from helpers.bagels.search import can_search
from helpers.bagels.strategies import STRATEGIES
from helpers.display.text import callout, stack
from helpers.plurals import counted
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View

MOST_LISTED = 45
MOST_SUSPECTS = 12
TOO_SLOW = "The exact search is too slow for four digits"

_WORDS = {"P": "Pico", "F": "Fermi", "B": "Bagels"}


def you_guess(seed: int | None = 1) -> Panel:
    """Find the computer's secret. The seed fixes the first secret; later ones are unpredictable."""
    return _GuessingDesk(seed).panel


def computer_guesses() -> Panel:
    """Think of a secret, and answer the computer's guesses."""
    return _AnsweringDesk().panel


class _GuessingDesk:
    """The controls of a person who guesses."""

    def __init__(self, seed: int | None) -> None:
        self.game = PersonGuesses(Rules(), seed)
        self.hinted: Position | None = None
        entry = controls.Entry("Your guess", placeholder="type, then Enter", width=140)
        self.hint, self.give_up = controls.button("Hint"), controls.button("Give up")
        again = controls.button("New game")
        settings = {**rule_controls(), "listing": controls.tick_box("List the candidates")}
        row = [entry, self.hint, self.give_up, again, *settings.values()]
        self.panel = Panel("bagels-you-guess", self.view, settings, rows=[row])
        self.panel.on(entry, self.guess)
        self.panel.on(self.hint, self.ask_for_hint)
        self.panel.on(self.give_up, lambda: self.game.give_up())
        self.panel.on(again, self.start_again)

    def guess(self, text: str) -> None:
        self.game.guess(text)

    def ask_for_hint(self) -> None:
        self.hinted = self.game.position

    def start_again(self) -> None:
        self.game = PersonGuesses(self.game.position.rules)

    def view(self, digits: int, repeats: bool, listing: bool) -> Iterator[Progress]:
        if (rules := Rules(digits, repeats)) != self.game.position.rules:
            self.game = PersonGuesses(rules)
        game, position = self.game, self.game.position
        self.hint.disabled = self.give_up.disabled = game.over
        title, report = self._title(), _still_fit(position) if listing else ""

        def show(note: str = "") -> View:
            return View(board.game(position, title), report, note)

        # The board comes first, so that the reply appears even while a search is under way.
        yield Progress(0, "the board", show)
        if game.over and position.clues:
            rated = yield from working(game.ratings(), "rating your guesses")
            best = sum(rating.is_best for rating in rated)
            note = f"As good as any: {best} of your {counted(len(rated), 'guess')}."
            yield Progress(1, "", lambda: View(choices.ratings(rated, rules, title), report, note))
        elif self.hinted is position and not game.over:
            hint = yield from working(game.hint(), "looking for a hint")
            label = "Hint" if can_search(rules) else "Hint, by rule of thumb"
            yield Progress(1, "", partial(show, f"{label}: {hint.reason}"))

    def _title(self) -> str:
        game, clues = self.game, self.game.position.clues
        if game.won:
            return f"You found {game.secret} in {counted(len(clues), 'guess')}"
        if game.over:
            return f"The secret was {game.secret}"
        if not clues:
            return f"I am thinking of one of these {game.position.size:,} secrets"
        return f"{clues[-1].guess} gets {_spoken(clues[-1].reply)}"


class _AnsweringDesk:
    """The controls of a person who answers. Only the buttons that make sense are on show."""

    def __init__(self) -> None:
        self.game = ComputerGuesses(Rules())
        self.told = ""
        """The secret, once the person has told it."""
        names = [(name, strategy) for strategy, name in STRATEGIES.items()]
        self.strategy = controls.menu("Strategy", names, "optimal", width=165)
        settings = {"strategy": self.strategy, **rule_controls()}
        lengths = range(MOST_DIGITS, FEWEST_DIGITS - 1, -1)
        every_reply = {reply for digits in lengths for reply in replies(digits)}
        self.answers = {
            reply: controls.button(reply, primary=True, decides=True, tooltip=_spoken(reply))
            for reply in sorted(every_reply, key=lambda r: (r.count("F"), r.count("P")))
        }
        self.suspects: list[Clue] = []
        self.undos = [controls.button("Spare", primary=True) for _ in range(MOST_SUSPECTS)]
        self.undo, again = controls.button("Undo"), controls.button("New game")
        secret = controls.Entry(
            "Check my replies", placeholder="your secret, then Enter", width=180
        )
        rows: list[list[controls.Control]] = [
            [*settings.values(), self.undo, again, secret],
            [*self.answers.values(), *self.undos],
        ]
        self.panel = Panel("bagels-computer-guesses", self.view, settings, rows=rows)
        for reply, button in self.answers.items():
            self.panel.on(button, partial(self.answer, reply))
        for place, button in enumerate(self.undos):
            self.panel.on(button, partial(self.take_back, place))
        self.panel.on(self.undo, lambda: self.game.undo())
        self.panel.on(again, lambda: self.start_again(self.game.position.rules))
        self.panel.on(secret, self.tell)

    def answer(self, reply: str) -> None:
        # With no guess waiting, as after Stop, the click only sets the computer thinking again.
        if self.game.asked:
            self.game.answer(reply)

    def take_back(self, place: int) -> None:
        if place < len(self.suspects):
            self.game.undo(self.suspects[place])

    def tell(self, text: str) -> None:
        self.told = read_secret(text, self.game.position.rules)

    def start_again(self, rules: Rules) -> None:
        self.game, self.told = ComputerGuesses(rules), ""

    def view(self, strategy: str, digits: int, repeats: bool) -> Iterator[Progress]:
        if (rules := Rules(digits, repeats)) != self.game.position.rules:
            self.start_again(rules)
        game, position, note = self.game, self.game.position, ""
        if strategy == "optimal" and not can_search(rules):
            strategy, note = "entropy", f"{TOO_SLOW}, so I am using entropy, a rule of thumb."
            with self.panel.quietly():
                self.strategy.value = strategy
        conflict = position.conflict()
        wrong = game.corrections(self.told) if self.told else {}
        self._offer_buttons(list(wrong) or conflict)
        draw = partial(board.game, position, suspects=self.suspects, corrections=wrong)
        if self.told and not wrong:
            note = f"Every reply so far is right for {self.told}. I will not use what you told me."

        if wrong:
            heading = f"If your secret is {self.told}, {len(wrong)} of your replies cannot be right"
            lines = [f"{c.guess} should get {due}, not {c.reply}." for c, due in wrong.items()]
            view = View(draw(heading), "", " ".join(lines))
        elif conflict:
            note = f"No secret fits {listed(conflict)}. Undo one, or tell me your secret."
            view = View(draw("No secret fits: one of your replies must be wrong"), "", note)
        elif game.won:
            found = f"Your secret is {position.candidates[0]}"
            view = View(draw(f"{found}: I took {counted(len(position.clues), 'guess')}"), "", note)
        else:
            yield Progress(0, "the board", lambda: View(draw("Thinking…")))
            guess, reason = yield from working(game.think(strategy), "thinking")
            piles = " · ".join(f"{r} {pile.size:,}" for r, pile in position.piles(guess).items())
            report = stack(callout(reason, f"Its piles: {piles}"), _still_fit(position))
            view = View(
                draw(f"My guess is {guess}. What is your reply?", asking=guess), report, note
            )
        yield Progress(1, "", lambda: view)

    def _offer_buttons(self, suspects: list[Clue]) -> None:
        self.suspects = suspects
        playing = not (suspects or self.game.won)
        for reply, button in self.answers.items():
            _offer(button, playing and reply in self.game.position.codes.replies)
        for place, button in enumerate(self.undos):
            wanted = place < len(suspects)
            button.label = button.tooltip = f"Undo {suspects[place]}" if wanted else "Spare"
            _offer(button, wanted)
        self.undo.disabled = not self.game.position.clues


def _offer(button: Any, wanted: bool) -> None:
    button.hidden = not wanted


def _spoken(reply: str) -> str:
    return " ".join(_WORDS[letter] for letter in reply)


def _still_fit(position: Position) -> str:
    more = f" and {position.size - MOST_LISTED:,} more" if position.size > MOST_LISTED else ""
    return f"Candidates: {' '.join(position.candidates[:MOST_LISTED])}{more}"
