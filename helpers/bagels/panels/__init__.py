"""The Bagels lesson's panels, for studying guesses and strategies. The games are in games.py."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from helpers.bagels import plots
from helpers.bagels._input import STANDARD, Clues, Rules, read_clues, read_code
from helpers.bagels.panels.games import RuleMenus, computer_guesses, working, you_guess
from helpers.bagels.plots import results
from helpers.bagels.position import Position
from helpers.bagels.search import MOST_SEARCH_DIGITS, Plan, best_plan, can_search, total_with
from helpers.bagels.simulation import Games, Score, entrants, score
from helpers.bagels.strategies import STRATEGIES
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun, SideBySide
from helpers.kit.figures.easel import Easel
from helpers.kit.inputs import InputError
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.basic import TextBox
from helpers.kit.widgets.convergence import KEPT_EXPERIMENTS
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, Task, View, follow_all

__all__ = ["computer_guesses", "convergence", "piles", "tournament", "tree", "you_guess"]

TREE_LEVELS = 2


def piles(clues: Clues = "", first: str = "012", second: str = "001", **settings: Any) -> Panel:
    """Compare the piles that two guesses make of the candidates. The other keyword is repeats."""

    def view(clues: str, repeats: bool, **guesses: str) -> Iterator[Progress]:
        position, totals = Position.of(clues, Rules(repeats=repeats)).playable(), []
        for part, guess in enumerate(guesses.values()):
            search = total_with(position, guess)
            totals.append((guess, (yield from working(search, "searching", part, len(guesses)))))
        yield Progress(1, "", lambda: View(plots.piles(position, totals)))

    read_guess = partial(read_code, digits=STANDARD.digits)
    row = {
        "first": controls.text_box("One guess", str(first), read_guess, width=90),
        "second": controls.text_box("Another", str(second), read_guess, width=90),
        **_position_controls(clues),
    }
    return Panel("bagels-piles", view, row, settings=settings)


def tree(**settings: Any) -> Panel:
    """The optimal strategy's next three guesses. The keywords are clues and repeats."""

    def view(clues: str, repeats: bool) -> Iterator[Progress]:
        top = Position.of(clues, Rules(repeats=repeats)).playable()
        first = yield from working(best_plan(top), "searching")
        position, plan = top, first
        levels: list[dict[str, tuple[Position, Plan]]] = []
        while len(levels) < TREE_LEVELS and position.size > 1:
            level = {}
            for reply, pile in position.misses(plan.guess).items():
                level[reply] = pile, (yield from working(best_plan(pile), "searching"))
            levels.append(level)
            position, plan = max(level.values(), key=lambda branch: branch[0].size)
        yield Progress(1, "", lambda: View(plots.tree(top, first, levels)))

    return Panel("bagels-tree", view, _position_controls(""), settings=settings)


def tournament(**settings: Any) -> Panel:
    """Play every strategy against every secret. The keywords are digits and repeats."""

    def view(digits: int, repeats: bool) -> Iterator[Progress]:
        rules = Rules(digits, repeats)
        scores = yield from _scores(entrants(rules), rules)
        missing = "Exact results for Optimal and Random consistent are too slow with four digits."
        note = "" if can_search(rules) else missing
        yield Progress(1, "", lambda: View(results.tournament(scores, rules), note=note))

    return Panel("bagels-tournament", view, RuleMenus(), settings=settings)


def convergence(**settings: Any) -> Panel:
    """Play random games, and watch each strategy's mean close in on its exact value.

    The keywords are n, seed, digits, repeats and show, a list of strategies such as ["Optimal"].
    """
    kept, easel = lru_cache(KEPT_EXPERIMENTS * len(STRATEGIES))(KeptRun), Easel()

    def view(n: int, seed: int, digits: int, repeats: bool, show: list[str]) -> Iterator[Progress]:
        def draw(runs: list[Record]) -> View:
            return View(results.convergence(runs, n, easel), results.means_table(runs))

        rules = Rules(digits, repeats)
        chosen = [strategy for strategy, name in STRATEGIES.items() if name in show]
        if not chosen:
            raise InputError("Switch on at least one strategy, such as Optimal.")
        yield from _scores(chosen, rules)
        racers = SideBySide([kept(Games(rules, strategy), seed) for strategy in chosen])
        yield from follow_all(racers.runs(n), n, draw)

    row = {
        "n": controls.size_slider("Games played", 10_000, least=100, most=10**6),
        "seed": controls.seed_box(),
        **RuleMenus(MOST_SEARCH_DIGITS),
    }
    show = controls.Chips(STRATEGIES.values())
    rows: list[list[controls.Control]] = [[*row.values()], [show]]
    return Panel("bagels-convergence", view, row | {"show": show}, rows=rows, settings=settings)


def _scores(strategies: list[str], rules: Rules) -> Task[list[Score]]:
    scores = []
    for part, strategy in enumerate(strategies):
        games, doing = score(strategy, rules), STRATEGIES[strategy]
        scores.append((yield from working(games, doing, part, len(strategies))))
    return scores


def _position_controls(clues: Clues) -> dict[str, controls.Control]:
    reader = partial(read_clues, digits=STANDARD.digits)
    box = _ClueBox("Clues so far", "", reader, width=300, lines=1)
    box.value, box.placeholder = box.accept(clues), "none, or for example 246 B, 037 P"
    return {"clues": box, "repeats": RuleMenus()["repeats"]}


class _ClueBox(TextBox):
    """Its keyword may be a list of pairs, like the clues of bagels.candidates()."""

    def accept(self, setting: Any) -> str:
        return setting if isinstance(setting, str) else ", ".join(map(str, self.reader(setting)))
