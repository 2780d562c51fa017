"""Panels about the casino game: playing it, choosing a strategy, and playing it for a long time."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from helpers.kit.figures.easel import Easel
from helpers.kit.inputs import whole_number
from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import Progress, View, grown_to
from helpers.three_card import edge
from helpers.three_card.casino import MOST_CHIPS, Game
from helpers.three_card.matchups import DEALS
from helpers.three_card.pay_tables import PAIR_PLUS, House
from helpers.three_card.plots import tables
from helpers.three_card.plots.bankrolls import fan
from helpers.three_card.plots.strategy import ThresholdPlot
from helpers.three_card.rounds import MOST_ROUNDS_EACH, Crowd, Rounds


def casino(**settings: Any) -> Panel:
    """Play the casino game. Keywords: ante, pair_plus, prime, bankroll, pair_plus_pays, seed.

    Once cards have been dealt, a change to the last three waits for the next game.
    """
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
    deal, play, fold = (
        controls.button(text, primary=True, decides=True) for text in ("Deal", "Play", "Fold")
    )
    restart = controls.button(
        "New game", decides=True, tooltip="A seed always deals the same cards"
    )
    begun_with = {name: control.read() for name, control in setup.items()}
    game = Game(**begun_with)

    def start(values: Mapping[str, Any]) -> None:
        nonlocal game
        begun_with.update({name: values[name] for name in setup})
        game = Game(**begun_with)

    def view(**values: Any) -> View:
        if game.hand is None and game.last is None:
            start(values)
        deciding = game.hand is not None
        play.disabled = fold.disabled = not deciding
        deal.disabled = deciding or game.is_over
        notes = [_advice(game)]
        if changed := [setup[name].label for name in setup if values[name] != begun_with[name]]:
            notes.append(f"Press New game to change: {', '.join(changed)}.")
        return View(tables.casino(game), note=" ".join(notes))

    def move(make: Callable[[Mapping[str, Any]], object]) -> None:
        # The boxes are read first. If one is refused, the move could not be shown, so is not made.
        make(panel.values)

    rows = [[*setup.values(), restart], [*bets.values(), deal, play, fold]]
    panel = Panel("three-card-casino", view, bets | setup, rows=rows, settings=settings)
    panel.on(deal, partial(move, lambda values: game.deal(**{bet: values[bet] for bet in bets})))
    panel.on(play, partial(move, lambda _: game.play()))
    panel.on(fold, partial(move, lambda _: game.fold()))
    panel.on(restart, partial(move, start))
    return panel


def threshold(**settings: Any) -> Panel:
    """Choose the weakest hand to play, as in weakest="Q-3-2", and see the exact house edge."""
    plot = ThresholdPlot()
    slider = controls.stepped_slider("Weakest hand played", plot.names, plot.names[0], width=520)

    def view(weakest: str) -> View:
        strength = plot.names.index(weakest)
        exact = Fraction(int(plot.losses[strength]), DEALS)
        note = f"Exactly {exact.numerator:,} / {exact.denominator:,} of the ante."
        if plot.losses[strength] == plot.losses.min():
            note += " No rule does better."
        return View(plot.draw(strength), note=note)

    def nudge(step: int) -> None:
        strength = plot.names.index(slider.value) + step
        slider.value = plot.names[min(max(strength, 0), len(plot.names) - 1)]

    buttons = {-1: controls.button("Weaker"), 1: controls.button("Stronger")}
    rows = [[slider, *buttons.values()]]
    panel = Panel("three-card-threshold", view, {"weakest": slider}, rows=rows, settings=settings)
    for step, button in buttons.items():
        panel.on(button, partial(nudge, step))
    return panel


def bankrolls(**settings: Any) -> Panel:
    """Follow 200 players for up to 100,000 rounds each. Keywords: n, strategy, seed."""
    easel = Easel()

    @lru_cache(len(edge.STRATEGIES))
    def crowd_for(strategy: str, seed: int) -> Crowd:
        return Crowd(Rounds.following(strategy, House.paying()), seed)

    def draw(crowd: Crowd, size: int) -> View:
        return View(fan(crowd.after(size), easel))

    def view(n: int, strategy: str, seed: int) -> Iterator[Progress]:
        crowd = crowd_for(strategy, seed)
        for size in crowd.grow(n):
            yield grown_to(size, n, "rounds each", partial(draw, crowd, size))

    strategies = [(words, name) for name, words in edge.STRATEGIES.items()]
    choices = {
        "n": controls.size_slider("Rounds for each player", 100, most=MOST_ROUNDS_EACH),
        "strategy": controls.menu("Strategy", strategies, width=170),
        "seed": controls.seed_box(),
    }
    return Panel("three-card-bankrolls", view, choices, settings=settings)


def _chips_box(label: str, name: str, value: int, *, least: int = 0, width: int = 80) -> Any:
    def read(text: str) -> int:
        no_side_bet = least == 0 and not text.strip()
        return 0 if no_side_bet else whole_number(text, name, least, MOST_CHIPS)

    return controls.text_box(label, str(value), read, width=width)


def _advice(game: Game) -> str:
    if game.hand:
        return f"Play costs another {game.stakes.ante:,}. The dealer needs queen high to qualify."
    if game.is_over:
        return "Too few chips are left for an ante and a Play bet. Start a new game."
    if game.last is None:
        return ""
    value = edge.value_of_playing(game.last.player, ante_bonus=game.house.ante_bonus)
    worth = f"{float(value):+.3f}".replace("-", "−")
    return f"On average, playing that hand is worth {worth} antes, and folding −1."
