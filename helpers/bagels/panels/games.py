"""The two games: the one in which you guess, and the one in which the computer does."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from itertools import count
from typing import Any, TypeVar

from helpers.bagels import plots
from helpers.bagels._input import FEWEST_DIGITS, MOST_DIGITS, STANDARD, Rules, read_secret
from helpers.bagels.games import ComputerGuesses, PersonGuesses
from helpers.bagels.position import Position, listed
from helpers.bagels.rules import Clue, replies
from helpers.bagels.search import can_search
from helpers.bagels.strategies import STRATEGIES, choose, reason
from helpers.kit.engine.steps import Steps
from helpers.kit.inputs import InputError, seed_number, switch
from helpers.kit.phrases import counted
from helpers.kit.text import Text, callout, stack
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.basic import Menu
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, Task, View

T = TypeVar("T")

MOST_LISTED = 45
MOST_SUSPECTS = 12
TOO_SLOW = "The exact search is too slow for four digits, so I am using entropy, a rule of thumb."

_WORDS = {"P": "Pico", "F": "Fermi", "B": "Bagels"}


def you_guess(seed: int | None = 1, **settings: Any) -> Panel:
    """Find the computer's secret. The seed fixes the first secret; later ones are unpredictable.

    The other keywords are digits, repeats and listing.
    """
    return _GuessingDesk(seed, settings).panel


def computer_guesses(**settings: Any) -> Panel:
    """Think of a secret, and answer the guesses. The keywords are strategy, digits and repeats."""
    return _AnsweringDesk(settings).panel


class RuleMenus(dict[str, Menu]):
    """Menus for the length of the secret, and for whether its digits may repeat."""

    def __init__(self, most_digits: int = MOST_DIGITS, kind: type[Menu] = Menu) -> None:
        self["digits"] = kind("Digits", range(FEWEST_DIGITS, most_digits + 1), 3, width=55)
        self["repeats"] = kind("Repeats", [("no", False), ("yes", True)], False, width=65)

    @property
    def wanted(self) -> Rules:
        """The rules that they ask for."""
        return Rules(self["digits"].value, self["repeats"].value)

    def postponed(self, position: Position) -> str:
        """A note, if those are not the rules of the game in progress."""
        note = f"This game goes on as it began. Press New game for {self.wanted}."
        return "" if self.wanted == position.rules else note


def working(steps: Steps[T], doing: str, part: int = 0, parts: int = 1) -> Task[T]:
    """Report progress on one of several parts of a job, and return its result.

    A search cannot know how long it will take, so the bar slows as it nears the end of the part.
    """
    for done in count(1):
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            break
        yield Progress((part + done / (done + 1500)) / parts, f"step {done:,} ({doing})")
    return result


class _GuessingDesk:
    """The controls of a person who guesses."""

    def __init__(self, seed: int | None, settings: dict[str, Any]) -> None:
        self.first_seed, self.game = seed, PersonGuesses(STANDARD, seed)
        self.rules = RuleMenus()
        for menu in self.rules.values():
            menu.observe(self.change_rules, "value")
        self.hinted: Position | None = None
        entry = controls.Entry("Your guess", placeholder="type, then Enter", width=140)
        self.hint, self.give_up = controls.button("Hint"), controls.button("Give up", decides=True)
        again = controls.button("New game", decides=True)
        menus = {**self.rules, "listing": controls.tick_box("List the candidates")}
        row = [entry, self.hint, self.give_up, again, *menus.values()]
        self.panel = Panel(
            "bagels-you-guess", self.view, menus, rows=[row], settings=settings, game=self
        )
        self.panel.on(entry, self.guess)
        self.panel.on(self.hint, lambda: setattr(self, "hinted", self.game.position))
        self.panel.on(self.give_up, lambda: self.game.give_up())
        self.panel.on(again, self.begin)

    def begin(self, seed: int | None = None) -> None:
        self.game = PersonGuesses(self.rules.wanted, seed)

    def change_rules(self, change: object) -> None:
        if self.game.over or not self.game.position.clues:
            self.begin(None if self.game.over else self.game.seed)

    def guess(self, text: str) -> None:
        try:
            self.game.guess(text)
        except InputError as error:
            note = "" if self.game.over else self.rules.postponed(self.game.position)
            raise InputError(f"{error} {note}".strip()) from None

    def moves(self) -> dict[str, Any]:
        """The secret is there only as a seed, so it cannot be seen in the notebook's file."""
        return {
            "keyword": str(self.first_seed),
            "seed": str(self.game.seed),
            "rules": [*astuple(self.game.position.rules)],
            "guesses": [clue.guess for clue in self.game.position.clues],
            "given_up": self.game.given_up,
            "hinted": self.hinted is self.game.position,
        }

    def replay(self, moves: Any) -> None:
        self.begin(self.first_seed)
        if moves is not None and moves["keyword"] == str(self.first_seed):
            self.game = PersonGuesses(Rules(*moves["rules"]), seed_number(moves["seed"]))
            for guess in moves["guesses"]:
                self.game.guess(guess)
            if switch(moves["given_up"], "Given up"):
                self.game.give_up()
            self.hinted = self.game.position if switch(moves["hinted"], "Hinted") else None

    def view(self, listing: bool, **rules: object) -> Iterator[Progress]:
        game, position = self.game, self.game.position
        self.hint.disabled = self.give_up.disabled = game.over
        title, report = self._title(), _still_fit(position) if listing else ""

        def show(note: str = "") -> View:
            note = f"{note} {self.rules.postponed(position)}".strip()
            return View(plots.game(position, title), report, note)

        # The board comes first, so that the reply appears even while a search is under way.
        yield Progress(0, "the board", show)
        if game.over and position.clues:
            rated = yield from working(game.ratings(), "rating your guesses")
            best = sum(rating.is_best for rating in rated)
            note = f"As good as any: {best} of {counted(len(rated), 'guess')}."
            draw = partial(plots.ratings, rated, position.rules, title)
            yield Progress(1, "", lambda: View(draw(), report, note))
        elif self.hinted is position and not game.over:
            strategy = "optimal" if can_search(position.rules) else "entropy"
            guess = yield from working(choose(position, strategy), "looking for a hint")
            why = yield from working(reason(position, strategy, guess), "looking for a hint")
            label = "Hint" if strategy == "optimal" else "Hint, by rule of thumb"
            yield Progress(1, "", partial(show, f"{label}: {why}"))

    def _title(self) -> str:
        game, clues = self.game, self.game.position.clues
        if game.position.won:
            return f"You found {game.secret} in {counted(len(clues), 'guess')}"
        if game.over:
            return f"The secret was {game.secret}"
        if not clues:
            return f"I am thinking of one of these {game.position.size:,} secrets"
        return f"{clues[-1].guess} gets {_spoken(clues[-1].reply)}"


class _DecidingMenu(Menu):
    """It may change the guess, so the browser takes no reply until the kernel has answered it."""

    def details(self) -> dict[str, Any]:
        return super().details() | {"decides": True}


class _AnsweringDesk:
    """The controls of a person who answers. Only the buttons that make sense are on show."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.game, self.told = ComputerGuesses(STANDARD), ""
        self.rules = RuleMenus(kind=_DecidingMenu)
        for menu in self.rules.values():
            menu.observe(self.change_rules, "value")
        names = [(name, strategy) for strategy, name in STRATEGIES.items()]
        self.strategy = _DecidingMenu("Strategy", names, "optimal", width=165)
        menus = {"strategy": self.strategy, **self.rules}
        blue = partial(controls.button, primary=True, decides=True)
        every_reply = {reply for digits in range(MOST_DIGITS) for reply in replies(digits + 1)}
        self.answers = {
            reply: blue(reply, tooltip=_spoken(reply))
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
            self.panel.on(button, lambda reply=reply: self.game.answer(reply))
        for place, button in enumerate(self.undos):
            self.panel.on(button, lambda place=place: self.game.undo(self.suspects[place]))
        self.panel.on(self.resume, lambda: None)
        self.panel.on(self.undo, lambda: self.game.undo())
        self.panel.on(again, self.begin)
        self.panel.on(tell, self.tell)

    def begin(self) -> None:
        self.game, self.told = ComputerGuesses(self.rules.wanted), ""

    def change_rules(self, change: object) -> None:
        if self.game.position.won or not self.game.position.clues:
            self.begin()

    def tell(self, text: str) -> None:
        self.told = read_secret(text, self.game.position.rules)

    def moves(self) -> dict[str, Any]:
        """A secret that was told is left out, or an exported page would give it away."""
        position = self.game.position
        return {"rules": [*astuple(position.rules)], "clues": [[*clue] for clue in position.clues]}

    def replay(self, moves: Any) -> None:
        self.begin()
        if moves is not None:
            self.game.position = Position.of(moves["clues"], Rules(*moves["rules"]))

    def view(self, strategy: str, **rules: object) -> Iterator[Progress]:
        game, position = self.game, self.game.position
        notes = [self.rules.postponed(position)]
        if strategy == "optimal" and not can_search(position.rules):
            strategy = self.strategy.value = "entropy"
            notes.append(TOO_SLOW)
        wrong = game.corrections(self.told) if self.told else {}
        self.suspects = suspects = list(wrong) or position.conflict()
        self._offer_buttons(thinking=not (suspects or position.won))
        if self.told and not wrong:
            notes.append(f"Every reply so far is right for {self.told}. I will not use that.")

        def show(title: str, asking: str = "", report: Text | str = "") -> Progress:
            draw = partial(plots.game, asking=asking, suspects=suspects, corrections=wrong)
            note = " ".join(filter(None, notes))
            return Progress(0, "the board", lambda: View(draw(position, title), report, note))

        if wrong:
            notes += [f"{c.guess} should get {due}, not {c.reply}." for c, due in wrong.items()]
            verdict = f"{len(wrong)} of your replies cannot be right"
            yield show(f"If your secret is {self.told}, {verdict}")
        elif suspects:
            notes.append(f"No secret fits {listed(suspects)}. Undo one, or tell me your secret.")
            yield show("No secret fits: one of your replies must be wrong")
        elif position.won:
            took = counted(len(position.clues), "guess")
            yield show(f"Your secret is {position.candidates[0]}: I took {took}")
        else:
            yield show("Thinking…")
            guess = yield from working(game.think(strategy), "thinking")
            why = yield from working(reason(position, strategy, guess), "thinking")
            piles = " · ".join(f"{r} {pile.size:,}" for r, pile in position.piles(guess).items())
            report = stack(callout(why, f"Its piles: {piles}"), _still_fit(position))
            yield show(f"My guess is {guess}. What is your reply?", guess, report)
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


def _spoken(reply: str) -> str:
    return " ".join(_WORDS[letter] for letter in reply)


def _still_fit(position: Position) -> str:
    more = f" and {position.size - MOST_LISTED:,} more" if position.size > MOST_LISTED else ""
    return f"Candidates: {' '.join(position.candidates[:MOST_LISTED])}{more}"
