"""The poker lesson's panels. Each control is also a keyword: convergence(n=1e6, cards=7)."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from helpers.cards.ranking import Rules
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRuns, typical
from helpers.kit.figures import many_runs
from helpers.kit.figures.picture import Picture
from helpers.kit.phrases import decimal
from helpers.kit.tallies.panels import tallies_panel
from helpers.kit.widgets import controls
from helpers.kit.widgets.convergence import convergence_panel
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.state import Counts
from helpers.kit.widgets.work import Progress, View, follow_all
from helpers.poker import plots
from helpers.poker._mistakes import check_tallies
from helpers.poker.simulation import Deals, deal, simulate

__all__ = ["check_program", "convergence", "dealer", "errors", "intervals", "waiting"]

RUNS = 100
KEPT_SEEDS = 2
"""So that trying another seed, and coming back, deals nothing again."""


def dealer(**settings: Any) -> Panel:
    """Deal a hand or type one, and see what it is. Keywords: cards, ace_low."""
    typed = controls.text_box("Type 4 to 7 cards", "Ah 2c 3d 4s 5h", width=260)
    row = {"cards": typed, "ace_low": _ace_menu()}
    buttons = {size: controls.button(f"Deal {size}") for size in (5, 7)}

    def view(cards: str, ace_low: bool) -> View:
        with controls.blaming(typed):
            return View(plots.hand(cards, ace_low=ace_low))

    rows = [[*row.values(), *buttons.values()]]
    pressed = Counts(deals=0)
    panel = Panel("poker-hand", view, row, rows=rows, settings=settings, game=pressed)

    def deal_another(size: int) -> None:
        typed.value = " ".join(map(str, deal(1, seed=pressed.next("deals"), cards=size)[0]))

    for size, button in buttons.items():
        panel.on(button, partial(deal_another, size))
    return panel


def convergence(**settings: Any) -> Panel:
    """Deal up to 100 million hands and watch the estimates close in on the exact values.

    Keywords: n, seed, ace_low, cards, show.
    """
    return convergence_panel(
        "poker-convergence",
        lambda cards, ace_low: Deals(Rules(cards, ace_low)),
        controls.size_slider("Hands dealt", 100_000),
        {"ace_low": _ace_menu(), "cards": controls.menu("Cards", [4, 5, 6, 7], 5, width=55)},
        show=Rules().names,
        settings=settings,
    )


def errors(**settings: Any) -> Panel:
    """The error of a hundred runs against the number of hands. Keywords: n, seed, hand."""
    size = controls.size_slider("Hands in each run", 100_000, least=1000, most=10**7)
    return _hundred_runs("poker-errors", many_runs.errors, size, "One pair", settings, _last_error)


def intervals(**settings: Any) -> Panel:
    """The 95% intervals of a hundred runs. Keywords: n, seed, hand."""
    size = controls.size_slider("Hands in each run", 1000, most=10**6)
    return _hundred_runs("poker-intervals", many_runs.coverage, size, "One pair", settings)


def waiting(**settings: Any) -> Panel:
    """How many of a hundred runs are still waiting for a rare hand. Keywords: n, seed, hand."""
    size = controls.size_slider("Hands in each run", 10**6, least=1000, most=10**7)
    return _hundred_runs("poker-waiting", plots.waiting, size, "Royal flush", settings)


def check_program(**settings: Any) -> Panel:
    """Paste your program's output, to see if chance explains it. Keywords: tallies, ace_low."""
    example = simulate(10**6, seed=1, ace_low=True)
    return tallies_panel("poker-check", check_tallies, example, {"ace_low": _ace_menu()}, settings)


def _ace_menu() -> controls.Control:
    return controls.menu("Aces are", [("high only", False), ("high or low", True)], width=115)


def _last_error(runs: list[Record], hand: str) -> str:
    """The number that the picture ends on, which is hard to read from a logarithmic axis."""
    exact = runs[0].table.loc[hand, "exact"]
    error = typical(plots.counts_of(runs, hand)[:, -1] / runs[0].n - exact)
    return f"Typical error: {decimal(float(error), 2)}"


def _hundred_runs(
    name: str,
    plot: Callable[[list[Record], str], Picture],
    size: controls.Control,
    first_hand: str,
    settings: dict[str, Any],
    note: Callable[[list[Record], str], str] = lambda runs, hand: "",
) -> Panel:
    kept = lru_cache(KEPT_SEEDS)(KeptRuns)

    def view(n: int, seed: int, hand: str) -> Iterator[Progress]:
        crowds = kept(Deals(Rules()), seed, RUNS).runs(n)
        return follow_all(crowds, n, lambda runs: View(plot(runs, hand), note=note(runs, hand)))

    hands = controls.menu("Hand", Rules().names, first_hand)
    row = {"n": size, "seed": controls.seed_box(), "hand": hands}
    return Panel(name, view, row, settings=settings)
