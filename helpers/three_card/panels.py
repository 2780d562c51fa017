"""The three-card poker lesson's panels. Each control is also a keyword: players(cards=5)."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import permutations
from typing import Any

from helpers.cards import DECK, Cards, Hand
from helpers.display.tables import table
from helpers.kit.engine.randomness import Stream
from helpers.kit.figures.easel import Easel
from helpers.kit.inputs import MAX_SEED, InputError, quoted, seed_number, whole_number
from helpers.kit.tallies.panels import tallies_panel
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.sliders import Slider
from helpers.kit.widgets.convergence import convergence_panel
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.state import Counts
from helpers.kit.widgets.work import Progress, View, grown_to
from helpers.three_card import edge, plots
from helpers.three_card._fast import DEALS, all_hands
from helpers.three_card._mistakes import check_tallies
from helpers.three_card.casino import MOST_CHIPS, Game
from helpers.three_card.hands import Variant, classify, showdown
from helpers.three_card.pay_tables import ANTE_BONUS, PAIR_PLUS, House
from helpers.three_card.plots import charts
from helpers.three_card.rounds import MOST_ROUNDS_EACH, Crowd, Rounds
from helpers.three_card.rules import CLASSES
from helpers.three_card.simulation import ThreeCards, simulate

__all__ = ["bankrolls", "casino", "check_program", "convergence", "ladder", "players", "threshold"]


def ladder(**settings: Any) -> Panel:
    """Follow three cards down the if/elif ladder. Keywords: cards, straights, duplicates, pause."""
    typed = controls.text_box("Three cards, or indexes", "Kh 9c 2d", _read_typed, width=240)
    switches = _rule_boxes() | {"pause": controls.tick_box("Pause at each test")}
    deal, deal_good = controls.button("Deal"), controls.button("Deal a good hand")
    step = controls.button("Next test", primary=True, decides=True)
    pressed = Counts(tests=0, deals=0)
    for control in (typed, *switches.values()):
        control.observe(lambda _: pressed.update(tests=0), "value")

    def view(cards: Hand, straights: bool, duplicates: bool, pause: bool) -> View:
        rules = Variant(straights, duplicates)
        fires = rules.possible.index(classify(cards, straights=straights, duplicates=duplicates))
        tests_done = min(pressed["tests"], fires + 1)
        step.disabled = not pause or tests_done > fires
        tests = tests_done if pause else None
        picture = plots.ladder(cards, straights=straights, duplicates=duplicates, tests=tests)
        return View(picture, note=str(rules))

    def next_test() -> None:
        pressed["tests"] += 1

    def deal_another(good: bool) -> None:
        stream = Stream(pressed.next("deals"))
        if good:
            name = stream.choice(Variant(switches["straights"].value).possible[:-1])
            hands = all_hands().cards[:, all_hands().rungs == CLASSES.index(name)]
            indexes = stream.shuffled(stream.choice(hands.T.tolist()))
        elif switches["duplicates"].value:
            indexes = stream.below(len(DECK), 3).tolist()
        else:
            indexes = stream.shuffled(range(len(DECK)))[:3]
        typed.value = " ".join(str(DECK[index]) for index in indexes)

    rows = [[typed, deal, deal_good], [*switches.values(), step]]
    choices = {"cards": typed, **switches}
    panel = Panel("three-card-ladder", view, choices, rows=rows, settings=settings, game=pressed)
    panel.on(deal, partial(deal_another, False))
    panel.on(deal_good, partial(deal_another, True))
    panel.on(step, next_test)
    return panel


def convergence(**settings: Any) -> Panel:
    """Deal up to 100 million hands. Keywords: n, seed, straights, duplicates, show."""
    return convergence_panel(
        "three-card-convergence",
        lambda straights, duplicates: ThreeCards(Variant(straights, duplicates)),
        controls.size_slider("Hands dealt", 10_000),
        _rule_boxes(),
        show=CLASSES,
        settings=settings,
    )


def check_program(**settings: Any) -> Panel:
    """Judge the tallies that your own program printed. Keywords: tallies, straights, duplicates."""
    example = simulate(10**5, seed=1, duplicates=True)
    return tallies_panel("three-card-check", check_tallies, example, _rule_boxes(), settings)


def players(**settings: Any) -> Panel:
    """Deal 3 to 7 cards to each player, and see who wins. Keywords: players, cards, seed."""

    def view(players: int, cards: int, seed: int) -> View:
        dealt = showdown(players, seed=seed, cards=cards)
        rows = (
            [seat.number, seat.description, "★ best" if seat in dealt.winners else ""]
            for seat in dealt.seats
        )
        return View(plots.players(dealt), table(["Player", "Hand", ""], rows, align="><<"))

    seed = controls.seed_box(3)
    choices = {
        "players": controls.slider("Players", 6, 1, len(DECK) // 3, width=300),
        "cards": controls.menu("Cards each", [3, 4, 5, 6, 7], width=80),
        "seed": seed,
    }
    again = controls.button("Deal again", primary=True)
    rows = [[*choices.values(), again]]
    panel = Panel("three-card-players", view, choices, rows=rows, settings=settings)

    def next_seed() -> None:
        seed.value = str((panel.values["seed"] + 1) % (MAX_SEED + 1))

    panel.on(again, next_seed)
    return panel


def _rule_boxes() -> dict[str, controls.Control]:
    return {
        "straights": controls.tick_box("Straights", True),
        "duplicates": controls.tick_box("Duplicates"),
    }


def _read_typed(text: str) -> Hand:
    """Read cards by name or, if there are only numbers, by their indexes."""
    cards: Cards = text
    if re.fullmatch(r"[-\d\s,;()\[\]]+", text):
        cards = [whole_number(n, "A card's index", 0, 51) for n in re.findall(r"[-\d]+", text)]
    return Variant(duplicates=True).read(cards)


class _Visit:
    """A casino game, with what it began with and each move since. The seed gives the cards."""

    def __init__(self, begun_with: Mapping[str, Any]) -> None:
        self._first = begun_with
        self.start(begun_with)

    def start(self, values: Mapping[str, Any]) -> None:
        self.begun_with = {name: values[name] for name in self._first}
        self.game, self._log = Game(**self.begun_with), list[str]()

    def move(self, words: str) -> None:
        """Make a move: "play", "fold", or "deal" and the three bets."""
        match words.split():
            case ["deal", ante, pair_plus, prime]:
                self.game.deal(ante, pair_plus=pair_plus, prime=prime)
            case [decision]:
                {"play": self.game.play, "fold": self.game.fold}[decision]()
            case _:
                raise InputError(f"{quoted(words)} is not a move.")
        self._log.append(words)

    def moves(self) -> dict[str, Any]:
        begun_with = {name: str(value) for name, value in self.begun_with.items()}
        return begun_with | {"log": ",".join(self._log)}

    def replay(self, moves: Any) -> None:
        self.start(self._first)
        if moves is not None:
            chips = whole_number(moves["bankroll"], "The bankroll", 2, MOST_CHIPS)
            self.start(moves | {"bankroll": chips, "seed": seed_number(moves["seed"])})
            for words in filter(None, moves["log"].split(",")):
                self.move(words)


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
    visit = _Visit({name: control.read() for name, control in setup.items()})

    def view(**values: Any) -> View:
        if visit.game.hand is None and visit.game.last is None:
            visit.start(values)
        game, deciding = visit.game, visit.game.hand is not None
        play.disabled = fold.disabled = not deciding
        deal.disabled = deciding or game.is_over
        notes = [_advice(game)]
        if changed := [setup[n].label for n in setup if values[n] != visit.begun_with[n]]:
            notes.append(f"Press New game to change: {', '.join(changed)}.")
        return View(plots.casino(game), note=" ".join(notes))

    def move(words: str) -> None:
        # The boxes are read first. If one is refused, the move could not be shown, so is not made.
        visit.move(words.format(**panel.values))

    rows = [[*setup.values(), restart], [*bets.values(), deal, play, fold]]
    panel = Panel("three-card-casino", view, bets | setup, rows=rows, settings=settings, game=visit)
    panel.on(deal, partial(move, "deal {ante} {pair_plus} {prime}"))
    panel.on(play, partial(move, "play"))
    panel.on(fold, partial(move, "fold"))
    panel.on(restart, lambda: visit.start(panel.values))
    return panel


class _HandSlider(Slider):
    """Its stops are three ranks, which may be typed in any order, with or without gaps."""

    def accept(self, setting: Any) -> Any:
        typed = re.sub(r"[\s,–—−-]", "", str(setting)).upper().replace("T", "10")
        for stop in self.stops:
            if typed in map("".join, permutations(stop.split("-"))):
                return stop
        raise InputError(
            f"{self.label} must be three ranks, such as Q-6-4, that make a hand from "
            f"{self.stops[0]} up to the lowest pair, {self.stops[-1]}, not {quoted(setting)}."
        )


def threshold(**settings: Any) -> Panel:
    """Choose the weakest hand to play, as in weakest="Q-3-2", and see the exact house edge."""
    names, losses, easel = charts.thresholds(), edge.threshold_losses(ANTE_BONUS.table()), Easel()
    slider = _HandSlider("Weakest hand played", names, names[0], 520, names)

    def view(weakest: str) -> View:
        place = names.index(weakest)
        exact = Fraction(int(losses[place]), DEALS)
        best = " No rule does better." if losses[place] == losses.min() else ""
        note = f"Exactly {exact.numerator:,} / {exact.denominator:,} of the ante.{best}"
        return View(charts.edges(place, easel), note=note)

    def nudge(step: int) -> None:
        slider.value = names[min(max(names.index(slider.value) + step, 0), len(names) - 1)]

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

    def view(n: int, strategy: str, seed: int) -> Iterator[Progress]:
        crowd = crowd_for(strategy, seed)

        def draw(size: int) -> View:
            return View(charts.fan(crowd.after(size), easel))

        return (grown_to(size, n, "rounds each", partial(draw, size)) for size in crowd.grow(n))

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
