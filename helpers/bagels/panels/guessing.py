"""The game in which you guess."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from helpers.bagels.games import PersonGuesses
from helpers.bagels.panels.parts import postponed, rule_controls, spoken, still_fit, working
from helpers.bagels.plots import board, choices
from helpers.bagels.position import Position
from helpers.bagels.rules import STANDARD, Rules
from helpers.bagels.search import can_search
from helpers.inputs import InputError
from helpers.plurals import counted
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View


def you_guess(seed: int | None = 1, **settings: Any) -> Panel:
    """Find the computer's secret. The seed fixes the first secret; later ones are unpredictable.

    The other keywords are digits, repeats and listing.
    """
    return _GuessingDesk(seed, settings).panel


class _GuessingDesk:
    """The controls of a person who guesses."""

    def __init__(self, seed: int | None, settings: dict[str, Any]) -> None:
        self.seed, self.wanted = seed, STANDARD
        self.game = PersonGuesses(self.wanted, seed)
        self.hinted: Position | None = None
        entry = controls.Entry("Your guess", placeholder="type, then Enter", width=140)
        self.hint, self.give_up = controls.button("Hint"), controls.button("Give up", decides=True)
        again = controls.button("New game", decides=True)
        menus = {**rule_controls(), "listing": controls.tick_box("List the candidates")}
        row = [entry, self.hint, self.give_up, again, *menus.values()]
        self.panel = Panel("bagels-you-guess", self.view, menus, rows=[row], settings=settings)
        self.panel.on(entry, self.guess)
        self.panel.on(self.hint, self.ask_for_hint)
        self.panel.on(self.give_up, lambda: self.game.give_up())
        self.panel.on(again, self.start_again)

    def guess(self, text: str) -> None:
        try:
            self.game.guess(text)
        except InputError as error:
            note = "" if self.game.over else postponed(self.wanted, self.game.position)
            raise InputError(f"{error} {note}".strip()) from None

    def ask_for_hint(self) -> None:
        self.hinted = self.game.position

    def start_again(self) -> None:
        self.seed = None
        self.game = PersonGuesses(self.wanted)

    def view(self, digits: int, repeats: bool, listing: bool) -> Iterator[Progress]:
        if (wanted := Rules(digits, repeats)) != self.wanted:
            self.wanted = wanted
            if self.game.over:
                self.start_again()
            elif not self.game.position.clues:
                self.game = PersonGuesses(wanted, self.seed)
        game, position, rules = self.game, self.game.position, self.game.position.rules
        self.hint.disabled = self.give_up.disabled = game.over
        title, report = self._title(), still_fit(position) if listing else ""

        def show(note: str) -> View:
            return View(board.game(position, title), report, note)

        # The board comes first, so that the reply appears even while a search is under way.
        yield Progress(0, "the board", partial(show, postponed(wanted, position)))
        if game.over and position.clues:
            rated = yield from working(game.ratings(), "rating your guesses")
            best = sum(rating.is_best for rating in rated)
            note = f"As good as any: {best} of {counted(len(rated), 'guess')}."
            yield Progress(1, "", lambda: View(choices.ratings(rated, rules, title), report, note))
        elif self.hinted is position and not game.over:
            hint = yield from working(game.hint(), "looking for a hint")
            label = "Hint" if can_search(rules) else "Hint, by rule of thumb"
            note = f"{label}: {hint.reason} {postponed(wanted, position)}"
            yield Progress(1, "", partial(show, note.strip()))

    def _title(self) -> str:
        game, clues = self.game, self.game.position.clues
        if game.position.won:
            return f"You found {game.secret} in {counted(len(clues), 'guess')}"
        if game.over:
            return f"The secret was {game.secret}"
        if not clues:
            return f"I am thinking of one of these {game.position.size:,} secrets"
        return f"{clues[-1].guess} gets {spoken(clues[-1].reply)}"
