"""Panels about hands: the ladder, the convergence of its counts, and a table of players."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np

from helpers.cards import DECK, Hand, read_cards
from helpers.display.convergence import ConvergencePlot
from helpers.display.tables import run_table, table
from helpers.engine import sampling
from helpers.engine.randomness import Stream
from helpers.engine.run import Run
from helpers.inputs import MAX_SEED, InputError, whole_number
from helpers.three_card import plots
from helpers.three_card.batches import all_hands
from helpers.three_card.hands import LADDER, NAMES, Rules, fits
from helpers.three_card.players import showdown
from helpers.three_card.plots import tables
from helpers.three_card.simulation import Deals
from helpers.widgets import controls
from helpers.widgets.panel import Panel
from helpers.widgets.work import Progress, View, follow


def ladder() -> Panel:
    """Type or deal three cards, and follow them down the if/elif ladder."""
    typed = controls.text_box("Three cards, or indexes", "Kh 9c 2d", _read_typed, width=240)
    settings = {
        "cards": typed,
        "straights": controls.tick_box("Straights", True),
        "duplicates": controls.tick_box("Duplicates"),
        "pause": controls.tick_box("Pause at each test"),
    }
    deal, deal_good = controls.button("Deal"), controls.button("Deal a good hand")
    step = controls.button("Next test", primary=True)
    tests_done, shown, seeds = 0, None, count()

    def view(cards: Hand, straights: bool, duplicates: bool, pause: bool) -> View:
        nonlocal tests_done, shown
        rules = Rules(straights, duplicates)
        fires = rules.possible.index(fits(rules.read(cards), rules)[0])
        if shown != (cards, rules, pause):
            tests_done, shown = 0, (cards, rules, pause)
        step.disabled = not pause or tests_done > fires
        tests = tests_done if pause else None
        picture = plots.ladder(cards, straights=straights, duplicates=duplicates, tests=tests)
        return View(picture, note=str(rules))

    def next_test() -> None:
        nonlocal tests_done
        tests_done = min(tests_done + 1, len(LADDER))

    def deal_another(good: bool) -> None:
        stream = Stream(next(seeds))
        if good:
            hands, rung = all_hands(), stream.choice(range(len(LADDER) - 1))
            choices = np.flatnonzero(hands.rungs == rung).tolist()
            indexes = stream.shuffled(hands.cards[:, stream.choice(choices)].tolist())
        elif settings["duplicates"].value:
            indexes = stream.below(len(DECK), 3).tolist()
        else:
            indexes = stream.shuffled(range(len(DECK)))[:3]
        typed.value = " ".join(str(DECK[index]) for index in indexes)

    _, *switches = settings.values()
    rows = [[typed, deal, deal_good], [*switches, step]]
    panel = Panel("three-card-ladder", view, settings, rows=rows)
    panel.on(deal, partial(deal_another, False))
    panel.on(deal_good, partial(deal_another, True))
    panel.on(step, next_test)
    return panel


def convergence() -> Panel:
    """Deal up to 100 million hands, with or without straights and duplicates."""
    plot = ConvergencePlot()

    def view(
        n: int, seed: int, straights: bool, duplicates: bool, show: list[str]
    ) -> Iterator[Progress]:
        rules = Rules(straights, duplicates)
        names = [category.value for category in rules.possible if category in show]
        if not names:
            raise InputError(
                "Switch on at least one class that these rules can give, such as Pair."
            )

        def draw(run: Run) -> View:
            return View(plot.draw(run, names, upto=n), run_table(run, names))

        return follow(sampling.runs(Deals(rules), n, seed=seed), n, draw)

    settings = {
        "n": controls.size_slider("Hands dealt", 10_000),
        "seed": controls.seed_box(),
        "straights": controls.tick_box("Straights", True),
        "duplicates": controls.tick_box("Duplicates"),
    }
    show = controls.Chips(NAMES)
    rows: list[list[controls.Control]] = [[*settings.values()], [show]]
    return Panel("three-card-convergence", view, {**settings, "show": show}, rows=rows)


def players() -> Panel:
    """Deal 3 to 7 cards to each of several players, and see who wins."""

    def view(players: int, cards: int, seed: int) -> View:
        dealt = showdown(players, seed=seed, cards=cards)
        rows = (
            [seat.number, seat.description, "★ best" if seat in dealt.winners else ""]
            for seat in dealt.seats
        )
        return View(tables.players(dealt), table(["Player", "Hand", ""], rows, align="><<"))

    seed = controls.seed_box(3)
    settings = {
        "players": controls.slider("Players", 6, 1, 20, width=300),
        "cards": controls.menu("Cards each", [3, 4, 5, 6, 7], width=80),
        "seed": seed,
    }
    again = controls.button("Deal again", primary=True)
    panel = Panel("three-card-players", view, settings, rows=[[*settings.values(), again]])

    def next_seed() -> None:
        seed.value = str((panel.values["seed"] + 1) % (MAX_SEED + 1))

    panel.on(again, next_seed)
    return panel


def _read_typed(text: str) -> Hand:
    """Read cards by name or, if there are only numbers, by their indexes."""
    if re.fullmatch(r"[-\d\s,;()\[\]]+", text):
        numbers = re.findall(r"[-\d]+", text)
        indexes = [whole_number(number, "A card's index", 0, len(DECK) - 1) for number in numbers]
        return read_cards(indexes, fewest=3, most=3, duplicates=True)
    return read_cards(text, fewest=3, most=3, duplicates=True)
