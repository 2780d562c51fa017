"""Panels for studying guesses and strategies."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from typing import Any

from helpers.bagels import contest, openings
from helpers.bagels.panels.parts import repeats_menu, rule_controls, working
from helpers.bagels.plots import choices, results
from helpers.bagels.position import Position
from helpers.bagels.rules import STANDARD, Rules, read_clues, read_code
from helpers.bagels.search import MOST_SEARCH_DIGITS, can_search
from helpers.bagels.simulation import Games
from helpers.bagels.strategies import STRATEGIES
from helpers.display.tables import table
from helpers.engine import sampling
from helpers.engine.run import Run
from helpers.inputs import InputError
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View, progress_of

TREE_LEVELS = 2


def piles(clues: str = "", first: str = "012", second: str = "001") -> Panel:
    """Compare the piles that two guesses make of the candidates."""

    def view(clues: str, repeats: bool, **guesses: str) -> Iterator[Progress]:
        position, totals = Position.of(clues, Rules(repeats=repeats)).playable(), []
        for part, guess in enumerate(guesses.values()):
            search = openings.total_with(position, guess)
            totals.append((guess, (yield from working(search, "searching", part, len(guesses)))))
        yield Progress(1, "", lambda: View(choices.piles(position, totals)))

    read_guess = partial(read_code, digits=STANDARD.digits)
    settings = {
        "first": controls.text_box("One guess", str(first), read_guess, width=90),
        "second": controls.text_box("Another", str(second), read_guess, width=90),
        "clues": _clue_box(clues),
        "repeats": repeats_menu(),
    }
    return Panel("bagels-piles", view, settings)


def tree() -> Panel:
    """The optimal strategy's next three guesses, from any position."""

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

    return Panel("bagels-tree", view, {"clues": _clue_box(""), "repeats": repeats_menu()})


def tournament() -> Panel:
    """Play every strategy against every secret."""

    def view(digits: int, repeats: bool) -> Iterator[Progress]:
        rules = Rules(digits, repeats)
        scores = yield from _scores(contest.entrants(rules), rules)
        missing = "Exact results for Optimal and Random consistent are too slow with four digits."
        note = "" if can_search(rules) else missing
        yield Progress(1, "", lambda: View(results.tournament(scores, rules), note=note))

    return Panel("bagels-tournament", view, rule_controls())


def convergence() -> Panel:
    """Play random games, and watch each strategy's mean close in on its exact value."""

    def draw(runs: Sequence[Run], n: int) -> View:
        rows = [
            (name, f"{row.estimate:.3f}", f"{row.low:.3f} to {row.high:.3f}", f"{row.exact:.3f}")
            for run in runs
            for name, row in run.table.iterrows()
        ]
        report = table(["", "Estimate", "95% interval", "Exact"], rows, caption=runs[0].caption)
        return View(results.convergence(runs, n), report)

    def view(n: int, seed: int, digits: int, repeats: bool, show: list[str]) -> Iterator[Progress]:
        rules = Rules(digits, repeats)
        chosen = [strategy for strategy, name in STRATEGIES.items() if name in show]
        if not chosen:
            raise InputError("Switch on at least one strategy, such as Optimal.")
        yield from _scores(chosen, rules)
        growing = (sampling.runs(Games(rules, strategy), n, seed=seed) for strategy in chosen)
        for runs in zip(*growing, strict=True):
            yield progress_of(runs[0].n, n, "games", partial(draw, runs, n))

    settings = {
        "n": controls.size_slider("Games played", 10_000, least=100, most=10**6),
        "seed": controls.seed_box(),
        **rule_controls(MOST_SEARCH_DIGITS),
    }
    show = controls.Chips(STRATEGIES.values())
    return Panel(
        "bagels-convergence", view, {**settings, "show": show}, rows=[[*settings.values()], [show]]
    )


def _scores(strategies: list[str], rules: Rules) -> Generator[Progress, None, list[contest.Score]]:
    scores = []
    for part, strategy in enumerate(strategies):
        games, doing = contest.score(strategy, rules), STRATEGIES[strategy]
        scores.append((yield from working(games, doing, part, len(strategies))))
    return scores


def _clue_box(clues: str) -> Any:
    reader = partial(read_clues, digits=STANDARD.digits)
    box = controls.text_box("Clues so far", ", ".join(map(str, reader(clues))), reader, width=300)
    box.placeholder = "none, or for example 246 B, 037 P"
    return box
