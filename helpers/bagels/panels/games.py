"""The two games: the one in which you guess, and the one in which the computer does."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from typing import Any

from helpers.bagels._input import MOST_DIGITS, STANDARD, Rules, read_secret
from helpers.bagels.games import ComputerGuesses, PersonGuesses
from helpers.bagels.panels.parts import postponed, rule_controls, spoken, still_fit, working
from helpers.bagels.plots import board, choices
from helpers.bagels.position import Position, listed
from helpers.bagels.rules import Clue, replies
from helpers.bagels.search import can_search
from helpers.bagels.strategies import STRATEGIES
from helpers.kit.inputs import InputError, seed_number, switch
from helpers.kit.phrases import counted
from helpers.kit.text import Text, callout, stack
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.basic import Menu
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, View


def you_guess(seed: int | None = 1, **settings: Any) -> Panel:
    """Find the computer's secret. The seed fixes the first secret; later ones are unpredictable.

    The other keywords are digits, repeats and listing.
    """
    return _GuessingDesk(seed, settings).panel


def _wanted(panel: Panel) -> Rules:
    return Rules(panel.values["digits"], panel.values["repeats"])


class _GuessingDesk:
    """The controls of a person who guesses."""

    def __init__(self, seed: int | None, settings: dict[str, Any]) -> None:
        self.seed, self.first_seed, self.wanted = seed, seed, STANDARD
        self.game = PersonGuesses(self.wanted, seed)
        self.hinted: Position | None = None
        entry = controls.Entry("Your guess", placeholder="type, then Enter", width=140)
        self.hint, self.give_up = controls.button("Hint"), controls.button("Give up", decides=True)
        again = controls.button("New game", decides=True)
        menus = {**rule_controls(), "listing": controls.tick_box("List the candidates")}
        row = [entry, self.hint, self.give_up, again, *menus.values()]
        self.panel = Panel(
            "bagels-you-guess", self.view, menus, rows=[row], settings=settings, game=self
        )
        self.panel.on(entry, self.guess)
        self.panel.on(self.hint, self.ask_for_hint)
        self.panel.on(self.give_up, lambda: self.game.give_up())
        self.panel.on(again, self.start_again)

    def moves(self) -> dict[str, Any]:
        """The secret is there only as a seed, so it cannot be seen in the notebook's file."""
        game = self.game
        return {
            "keyword": str(self.first_seed),
            "seed": str(game.seed),
            "rules": [*astuple(game.position.rules)],
            "guesses": [clue.guess for clue in game.position.clues],
            "given_up": game.given_up,
            "hinted": self.hinted is game.position,
        }

    def replay(self, moves: Any) -> None:
        self.seed, self.wanted = self.first_seed, _wanted(self.panel)
        if moves is None or moves["keyword"] != str(self.first_seed):
            self.game = PersonGuesses(self.wanted, self.seed)
            return
        self.seed = seed_number(moves["seed"])
        self.game = PersonGuesses(Rules(*moves["rules"]), self.seed)
        for guess in moves["guesses"]:
            self.game.guess(guess)
        if switch(moves["given_up"], "Given up"):
            self.game.give_up()
        self.hinted = self.game.position if switch(moves["hinted"], "Hinted") else None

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


MOST_SUSPECTS = 12
TOO_SLOW = "The exact search is too slow for four digits, so I am using entropy, a rule of thumb."


def computer_guesses(**settings: Any) -> Panel:
    """Think of a secret, and answer the guesses. The keywords are strategy, digits and repeats."""
    return _AnsweringDesk(settings).panel


class _DecidingMenu(Menu):
    """It may change the guess, so the browser takes no reply until the kernel has answered it."""

    def details(self) -> dict[str, Any]:
        return super().details() | {"decides": True}


class _AnsweringDesk:
    """The controls of a person who answers. Only the buttons that make sense are on show."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.game, self.wanted = ComputerGuesses(STANDARD), STANDARD
        self.told = ""
        """The secret, once the person has told it."""
        names = [(name, strategy) for strategy, name in STRATEGIES.items()]
        self.strategy = _DecidingMenu("Strategy", names, "optimal", width=165)
        menus = {"strategy": self.strategy, **rule_controls(kind=_DecidingMenu)}
        blue = partial(controls.button, primary=True, decides=True)
        every_reply = {reply for digits in range(MOST_DIGITS) for reply in replies(digits + 1)}
        self.answers = {
            reply: blue(reply, tooltip=spoken(reply))
            for reply in sorted(every_reply, key=lambda r: (r.count("F"), r.count("P")))
        }
        self.suspects: list[Clue] = []
        self.undos = [blue("Spare") for _ in range(MOST_SUSPECTS)]
        self.resume = blue("Keep thinking", tooltip="Carry on after Stop")
        self.undo = controls.button("Undo", decides=True)
        again = controls.button("New game", decides=True)
        tell = controls.Entry("Check my replies", placeholder="your secret, then Enter", width=180)
        rows: list[list[controls.Control]] = [
            [*menus.values(), self.undo, again, tell],
            [*self.answers.values(), *self.undos, self.resume],
        ]
        self.panel = Panel(
            "bagels-computer-guesses", self.view, menus, rows=rows, settings=settings, game=self
        )
        for reply, button in self.answers.items():
            self.panel.on(button, partial(self.answer, reply))
        for place, button in enumerate(self.undos):
            self.panel.on(button, partial(self.take_back, place))
        self.panel.on(self.resume, lambda: None)
        self.panel.on(self.undo, lambda: self.game.undo())
        self.panel.on(again, self.start_again)
        self.panel.on(tell, self.tell)

    def moves(self) -> dict[str, Any]:
        """A secret that was told is left out, or an exported page would give it away."""
        position = self.game.position
        return {"rules": [*astuple(position.rules)], "clues": [[*clue] for clue in position.clues]}

    def replay(self, moves: Any) -> None:
        self.wanted = _wanted(self.panel)
        self.start_again()
        if moves is not None:
            self.game.position = Position.of(moves["clues"], Rules(*moves["rules"]))

    def answer(self, reply: str) -> None:
        self.game.answer(reply)

    def take_back(self, place: int) -> None:
        self.game.undo(self.suspects[place])

    def tell(self, text: str) -> None:
        self.told = read_secret(text, self.game.position.rules)

    def start_again(self) -> None:
        self.game, self.told = ComputerGuesses(self.wanted), ""

    def view(self, strategy: str, digits: int, repeats: bool) -> Iterator[Progress]:
        if (wanted := Rules(digits, repeats)) != self.wanted:
            self.wanted = wanted
            if self.game.position.won or not self.game.position.clues:
                self.start_again()
        game, position = self.game, self.game.position
        notes = [postponed(wanted, position)]
        if strategy == "optimal" and not can_search(position.rules):
            strategy = self.strategy.value = "entropy"
            notes.append(TOO_SLOW)
        conflict = position.conflict()
        wrong = game.corrections(self.told) if self.told else {}
        self.suspects = suspects = list(wrong) or conflict
        self._offer_buttons(thinking=not (suspects or position.won))
        if self.told and not wrong:
            notes.append(f"Every reply so far is right for {self.told}. I will not use that.")

        def show(title: str, asking: str = "", report: Text | str = "") -> View:
            shown = board.game(position, title, asking=asking, suspects=suspects, corrections=wrong)
            return View(shown, report, " ".join(filter(None, notes)))

        if wrong:
            notes += [f"{c.guess} should get {due}, not {c.reply}." for c, due in wrong.items()]
            title = f"If your secret is {self.told}, {len(wrong)} of your replies cannot be right"
            last = partial(show, title)
        elif conflict:
            notes.append(f"No secret fits {listed(conflict)}. Undo one, or tell me your secret.")
            last = partial(show, "No secret fits: one of your replies must be wrong")
        elif position.won:
            took = counted(len(position.clues), "guess")
            last = partial(show, f"Your secret is {position.candidates[0]}: I took {took}")
        else:
            yield Progress(0, "the board", partial(show, "Thinking…"))
            guess, reason = yield from working(game.think(strategy), "thinking")
            piles = " · ".join(f"{r} {pile.size:,}" for r, pile in position.piles(guess).items())
            report = stack(callout(reason, f"Its piles: {piles}"), still_fit(position))
            last = partial(show, f"My guess is {guess}. What is your reply?", guess, report)
        yield Progress(1, "", last)
        # No pause comes between this and the drawing, so the replies wake as the guess appears.
        self._offer_buttons(thinking=False)

    def _offer_buttons(self, *, thinking: bool) -> None:
        position = self.game.position
        playing = not (self.suspects or position.won)
        for reply, button in self.answers.items():
            button.hidden = not (playing and reply in position.codes.replies)
            button.disabled = thinking
        for place, button in enumerate(self.undos):
            button.hidden = place >= len(self.suspects)
            button.label = "Spare" if button.hidden else f"Undo {self.suspects[place]}"
        self.resume.hidden = not thinking
        self.undo.disabled = not position.clues
