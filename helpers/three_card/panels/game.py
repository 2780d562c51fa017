"""Panels about the casino game: playing it, choosing a strategy, and playing it for a long time."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from helpers.inputs import whole_number
from helpers.three_card import edge, rounds
from helpers.three_card.casino import MOST_CHIPS, Game, Round
from helpers.three_card.matchups import DEALS
from helpers.three_card.pay_tables import PAIR_PLUS, House
from helpers.three_card.plots import tables
from helpers.three_card.plots.bankrolls import fan
from helpers.three_card.plots.strategy import ThresholdPlot
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View, progress_of


def casino() -> Panel:
    """Play the casino game with a bankroll. A new seed, bankroll or pay table starts a new game."""
    bets = {
        "ante": _chips_box("Ante", "The ante", 5, least=1),
        "pair_plus": _chips_box("Pair Plus", "The Pair Plus bet", 0),
        "prime": _chips_box("Prime", "The Prime bet", 0),
    }
    setup = {
        "bankroll": _chips_box("Starting chips", "The bankroll", 100, least=2, width=105),
        "pair_plus_pays": controls.menu("Pair Plus pays", [*map(str, PAIR_PLUS.tables())]),
        "seed": controls.seed_box(2),
    }
    deal, play, fold = (controls.button(text, primary=True) for text in ("Deal", "Play", "Fold"))
    restart = controls.button("Start again", tooltip="The same seed deals the same cards")

    begun_with = {name: control.read() for name, control in setup.items()}
    game = Game(**begun_with)

    def start(values: Mapping[str, Any]) -> None:
        nonlocal game
        begun_with.update({name: values[name] for name in setup})
        game = Game(**begun_with)

    def view(**values: Any) -> View:
        if any(values[name] != begun_with[name] for name in setup):
            start(values)
        deciding = game.hand is not None
        play.disabled = fold.disabled = not deciding
        deal.disabled = deciding or game.is_over
        for control in [*bets.values(), *setup.values()]:
            control.disabled = deciding
        return View(tables.casino(game), note=_advice(game))

    def place_bets() -> None:
        game.deal(**{name: value for name, value in panel.values.items() if name in bets})

    def decide(move: Callable[[Game], Round]) -> None:
        move(game)

    rows = [[*setup.values(), restart], [*bets.values(), deal, play, fold]]
    panel = Panel("three-card-casino", view, {**bets, **setup}, rows=rows)
    panel.on(deal, place_bets)
    panel.on(play, partial(decide, Game.play))
    panel.on(fold, partial(decide, Game.fold))
    panel.on(restart, lambda: start(panel.values))
    return panel


def threshold() -> Panel:
    """Choose the weakest hand to play, and see the exact house edge."""
    plot = ThresholdPlot()
    stops = [(name, strength) for strength, name in enumerate(plot.names)]
    slider = controls.stepped_slider("Weakest hand played", stops, 0, width=600)

    def view(weakest: int) -> View:
        exact = Fraction(int(plot.losses[weakest]), DEALS)
        note = f"Exactly {exact.numerator:,} / {exact.denominator:,} of the ante."
        if plot.losses[weakest] == plot.losses.min():
            note += " No rule does better."
        return View(plot.draw(weakest), note=note)

    def nudge(step: int) -> None:
        slider.value = min(max(slider.value + step, 0), len(stops) - 1)

    buttons = {-1: controls.button("Weaker"), 1: controls.button("Stronger")}
    rows = [[slider, *buttons.values()]]
    panel = Panel("three-card-threshold", view, {"weakest": slider}, rows=rows)
    for step, button in buttons.items():
        panel.on(button, partial(nudge, step))
    return panel


def bankrolls() -> Panel:
    """Follow the winnings of 200 players for up to 100,000 rounds each."""

    def draw(crowd: rounds.Fortunes) -> View:
        return View(fan(crowd))

    def view(n: int, strategy: str, seed: int) -> Iterator[Progress]:
        game = rounds.Rounds.following(strategy, House.paying())
        for done, crowd in enumerate(rounds.fortunes(game, n, seed=seed), 1):
            yield progress_of(done, rounds.PLAYERS, "players", partial(draw, crowd))

    strategies = [(words, name) for name, words in edge.STRATEGIES.items()]
    settings = {
        "n": controls.size_slider("Rounds for each player", 100, most=rounds.MOST_ROUNDS_EACH),
        "strategy": controls.menu("Strategy", strategies, width=170),
        "seed": controls.seed_box(),
    }
    return Panel("three-card-bankrolls", view, settings)


def _chips_box(label: str, name: str, value: int, *, least: int = 0, width: int = 80) -> Any:
    def read(text: str) -> int:
        no_side_bet = least == 0 and not text.strip()
        return 0 if no_side_bet else whole_number(text, name, least, MOST_CHIPS)

    return controls.text_box(label, str(value), read, width=width)


def _advice(game: Game) -> str:
    if game.hand:
        return f"Play costs another {game.stakes.ante:,}. The dealer needs queen high to qualify."
    if game.is_over:
        return "Too few chips are left for an ante and a Play bet. Start again."
    if game.last is None:
        return ""
    value = edge.value_of_playing(game.last.player, ante_bonus=game.house.ante_bonus)
    worth = f"{float(value):+.3f}".replace("-", "−")
    return f"On average, playing that hand is worth {worth} antes, and folding −1."
