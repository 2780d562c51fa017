"""The poker lesson's panels."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

from helpers.cards.ranking import Rules
from helpers.display import many_runs
from helpers.display.picture import Picture
from helpers.display.text import Tone, callout
from helpers.engine.many_runs import growing
from helpers.engine.run import Run
from helpers.poker import audit, plots
from helpers.poker.simulation import Deals, deal, simulate
from helpers.widgets import controls
from helpers.widgets.convergence import convergence_panel
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View, progress_of

__all__ = ["check_program", "convergence", "dealer", "errors", "intervals", "waiting"]

RUNS = 100


def dealer() -> Panel:
    """Deal a hand or type one, and see what it is."""
    typed = controls.text_box("Type 4 to 7 cards", "Ah 2c 3d 4s 5h", width=260)
    settings = {"cards": typed, "ace_low": _ace_menu()}
    buttons = {size: controls.button(f"Deal {size}") for size in (5, 7)}
    panel = Panel(
        "poker-hand",
        lambda cards, ace_low: View(plots.hand(cards, ace_low=ace_low)),
        settings,
        rows=[[*settings.values(), *buttons.values()]],
    )
    seeds = count()

    def deal_another(size: int) -> None:
        typed.value = " ".join(map(str, deal(1, seed=next(seeds), cards=size)[0]))

    for size, button in buttons.items():
        panel.on(button, partial(deal_another, size))
    return panel


def convergence(**settings: Any) -> Panel:
    """Deal up to 100 million hands and watch the estimates close in on the exact values."""
    return convergence_panel(
        "poker-convergence",
        lambda cards, ace_low: Deals(Rules(cards, ace_low)),
        controls.size_slider("Hands dealt", 100_000),
        {"ace_low": _ace_menu(), "cards": controls.menu("Cards", [4, 5, 6, 7], 5, width=55)},
        show=Rules().names,
        settings=settings,
    )


def errors() -> Panel:
    """The error of a hundred runs against the number of hands."""
    hands = controls.size_slider("Hands in each run", 100_000, least=1000, most=10**7)
    return _hundred_runs("poker-errors", many_runs.errors, hands, "One pair")


def intervals() -> Panel:
    """The 95% intervals of a hundred runs."""
    hands = controls.size_slider("Hands in each run", 1000, most=10**6)
    return _hundred_runs("poker-intervals", many_runs.coverage, hands, "One pair")


def waiting() -> Panel:
    """How many of a hundred runs are still waiting for a rare hand."""
    hands = controls.size_slider("Hands in each run", 10**6, least=1000, most=10**7)
    return _hundred_runs("poker-waiting", plots.waiting, hands, "Royal flush")


def check_program() -> Panel:
    """Enter the ten tallies from your own program, and learn whether chance explains them."""

    def view(ace_low: bool, **tallies: int) -> View:
        result = audit.check_tallies(tallies, ace_low=ace_low)
        tone: Tone = "bad" if result.off else "good"
        return View(plots.audit(result), callout(result.verdict, result.advice, tone=tone))

    example = simulate(10**6, seed=1, ace_low=True).table["count"]
    boxes = {
        name: controls.text_box(name, str(tally), partial(audit.read_tally, name=name), width=125)
        for name, tally in example.items()
    }
    ace_low, tallies = _ace_menu(), list(boxes.values())
    rows = [tallies[:5], [*tallies[5:], ace_low]]
    return Panel("poker-check", view, {**boxes, "ace_low": ace_low}, rows=rows)


def _ace_menu() -> Any:
    return controls.menu("Aces are", [("high only", False), ("high or low", True)], width=115)


def _hundred_runs(
    name: str, plot: Callable[[list[Run], str], Picture], hands: Any, first_hand: str
) -> Panel:
    def draw(runs: list[Run], hand: str) -> View:
        return View(plot(runs, hand))

    def view(n: int, seed: int, hand: str) -> Iterator[Progress]:
        for runs in growing(Deals(Rules()), n, seed=seed, count=RUNS):
            yield progress_of(len(runs), RUNS, "runs", partial(draw, runs, hand))

    settings = {
        "n": hands,
        "seed": controls.seed_box(),
        "hand": controls.menu("Hand", Rules().names, first_hand),
    }
    return Panel(name, view, settings)
