"""Panels about hands: the ladder, its counts, a program's counts, and a table of players."""

import re
from functools import partial
from typing import Any

import numpy as np

from helpers.cards import DECK, Hand, read_cards
from helpers.display.tables import table
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import MAX_SEED, whole_number
from helpers.kit.tallies.panels import tallies_panel
from helpers.kit.widgets import controls
from helpers.kit.widgets.convergence import convergence_panel
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.state import Counts
from helpers.kit.widgets.work import View
from helpers.three_card import plots
from helpers.three_card._fast import all_hands
from helpers.three_card._tallies import check_tallies
from helpers.three_card.hands import Rules
from helpers.three_card.players import showdown
from helpers.three_card.plots import tables
from helpers.three_card.rules import LADDER, NAMES, fits
from helpers.three_card.simulation import Deals, simulate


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
        rules = Rules(straights, duplicates)
        fires = rules.possible.index(fits(rules.read(cards), rules.straights)[0])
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
            hands, rung = all_hands(), stream.choice(range(len(LADDER) - 1))
            choices = np.flatnonzero(hands.rungs == rung).tolist()
            indexes = stream.shuffled(hands.cards[:, stream.choice(choices)].tolist())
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
        lambda straights, duplicates: Deals(Rules(straights, duplicates)),
        controls.size_slider("Hands dealt", 10_000),
        _rule_boxes(),
        show=NAMES,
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
        return View(tables.players(dealt), table(["Player", "Hand", ""], rows, align="><<"))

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
    if re.fullmatch(r"[-\d\s,;()\[\]]+", text):
        numbers = re.findall(r"[-\d]+", text)
        indexes = [whole_number(number, "A card's index", 0, len(DECK) - 1) for number in numbers]
        return read_cards(indexes, fewest=3, most=3, duplicates=True)
    return read_cards(text, fewest=3, most=3, duplicates=True)
