"""Panels for studying guesses and strategies."""

from collections.abc import Generator, Iterator
from functools import lru_cache, partial
from itertools import zip_longest
from typing import Any

from helpers.bagels import contest, openings
from helpers.bagels._input import STANDARD, Clues, Rules, read_clues, read_code
from helpers.bagels.panels.parts import rule_controls, working
from helpers.bagels.plots import choices, results
from helpers.bagels.position import Position
from helpers.bagels.search import MOST_SEARCH_DIGITS, can_search
from helpers.bagels.simulation import Games
from helpers.bagels.strategies import STRATEGIES
from helpers.kit.engine.run_cache import STOPS, KeptRun
from helpers.kit.inputs import InputError
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.basic import TextBox
from helpers.kit.widgets.convergence import KEPT_EXPERIMENTS
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, View, grown_to

TREE_LEVELS = 2


def piles(clues: Clues = "", first: str = "012", second: str = "001", **settings: Any) -> Panel:
    """Compare the piles that two guesses make of the candidates. The other keyword is repeats."""

    def view(clues: str, repeats: bool, **guesses: str) -> Iterator[Progress]:
        position, totals = Position.of(clues, Rules(repeats=repeats)).playable(), []
        for part, guess in enumerate(guesses.values()):
            search = openings.total_with(position, guess)
            totals.append((guess, (yield from working(search, "searching", part, len(guesses)))))
        yield Progress(1, "", lambda: View(choices.piles(position, totals)))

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
        first = yield from working(openings.best_plan(top), "searching")
        position, plan = top, first
        levels: list[dict[str, tuple[Position, openings.Plan]]] = []
        while len(levels) < TREE_LEVELS and position.size > 1:
            level = {}
            for reply, pile in position.piles(plan.guess).items():
                if reply != top.rules.win:
                    level[reply] = pile, (yield from working(openings.best_plan(pile), "searching"))
            levels.append(level)
            position, plan = max(level.values(), key=lambda branch: branch[0].size)
        yield Progress(1, "", lambda: View(choices.tree(top, first, levels)))

    return Panel("bagels-tree", view, _position_controls(""), settings=settings)


def tournament(**settings: Any) -> Panel:
    """Play every strategy against every secret. The keywords are digits and repeats."""

    def view(digits: int, repeats: bool) -> Iterator[Progress]:
        rules = Rules(digits, repeats)
        scores = yield from _scores(contest.entrants(rules), rules)
        missing = "Exact results for Optimal and Random consistent are too slow with four digits."
        note = "" if can_search(rules) else missing
        yield Progress(1, "", lambda: View(results.tournament(scores, rules), note=note))

    return Panel("bagels-tournament", view, rule_controls(), settings=settings)


def convergence(**settings: Any) -> Panel:
    """Play random games, and watch each strategy's mean close in on its exact value.

    The keywords are n, seed, digits, repeats and show, a list of strategies such as ["Optimal"].
    """
    plot = results.RacePlot()
    kept = lru_cache(KEPT_EXPERIMENTS * len(STRATEGIES))(KeptRun)

    def draw(racers: list[KeptRun], size: int, n: int) -> View:
        runs = [racer.at(size) for racer in racers]
        return View(plot.draw(runs, upto=n), results.means_table(runs))

    def view(n: int, seed: int, digits: int, repeats: bool, show: list[str]) -> Iterator[Progress]:
        rules = Rules(digits, repeats)
        chosen = [strategy for strategy, name in STRATEGIES.items() if name in show]
        if not chosen:
            raise InputError("Switch on at least one strategy, such as Optimal.")
        yield from _scores(chosen, rules)
        racers = [kept(Games(rules, strategy), seed) for strategy in chosen]
        sizes = [n, *(stop for stop in reversed(STOPS) if stop < n)]
        for _ in zip_longest(*(racer.grow(n) for racer in racers)):
            # Some may be ahead, so the picture shows the last stop that all have passed.
            size = next(size for size in sizes if all(racer.has(size) for racer in racers))
            yield grown_to(size, n, "games", partial(draw, racers, size, n))

    row = {
        "n": controls.size_slider("Games played", 10_000, least=100, most=10**6),
        "seed": controls.seed_box(),
        **rule_controls(MOST_SEARCH_DIGITS),
    }
    show = controls.Chips(STRATEGIES.values())
    rows: list[list[controls.Control]] = [[*row.values()], [show]]
    return Panel("bagels-convergence", view, row | {"show": show}, rows=rows, settings=settings)


def _scores(strategies: list[str], rules: Rules) -> Generator[Progress, None, list[contest.Score]]:
    scores = []
    for part, strategy in enumerate(strategies):
        games, doing = contest.score(strategy, rules), STRATEGIES[strategy]
        scores.append((yield from working(games, doing, part, len(strategies))))
    return scores


def _position_controls(clues: Clues) -> dict[str, controls.Control]:
    reader = partial(read_clues, digits=STANDARD.digits)
    box = _ClueBox("Clues so far", "", reader, width=300, lines=1)
    box.value, box.placeholder = box.accept(clues), "none, or for example 246 B, 037 P"
    return {"clues": box, "repeats": rule_controls()["repeats"]}


class _ClueBox(TextBox):
    """Its keyword may be a list of pairs, like the clues of bagels.candidates()."""

    def accept(self, setting: Any) -> str:
        return setting if isinstance(setting, str) else ", ".join(map(str, self.reader(setting)))
