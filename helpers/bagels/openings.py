"""Optimal play from any position. The slow early moves come from a stored opening book.

The book holds what the exact search found. scripts/make_bagels_openings.py writes it.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from helpers.bagels._input import Rules
from helpers.bagels.position import Position
from helpers.bagels.search import Node, search_for
from helpers.kit.engine.steps import Steps, finish
from helpers.kit.resources import DATA

BOOK = DATA / "bagels" / "openings.json"
BOOK_RULES = (Rules(3), Rules(3, repeats=True))
LARGE = 30


class Plan(NamedTuple):
    """An optimal guess, and the total that it leads to over all the candidates."""

    guess: str
    total: int


def best_plan(position: Position) -> Steps[Plan]:
    """The optimal guess and its total."""
    return _look_up(position) or (yield from searched_plan(position))


def searched_plan(position: Position) -> Steps[Plan]:
    """The optimal guess and its total, without the book."""
    search, node = search_for(position.rules), Node(position.secrets, position.played)
    guess = yield from search.best_guess(node)
    return Plan(position.codes.text(guess), (yield from search.total(node)))


def total_with(position: Position, guess: str) -> Steps[int]:
    """The total if this guess comes next, and optimal play follows it."""
    search, total = search_for(position.rules), position.size
    for reply, pile in position.piles(guess).items():
        if reply == position.rules.win:
            continue
        if plan := _look_up(pile):
            total += plan.total
        else:
            total += yield from search.total(Node(pile.secrets, pile.played))
    return total


def book_positions(rules: Rules) -> Iterator[tuple[str, Position]]:
    """The positions that the book holds, with their names.

    They are the start, every position after one guess apart from mirror images, and the large
    piles of the optimal second guess.
    """
    start = Position.of((), rules)
    yield "start", start
    for opening in np.unique(start.codes.twins([])):
        for pile in start.piles(start.codes.text(opening)).values():
            second = finish(searched_plan(pile)).guess
            large = [later for later in pile.piles(second).values() if later.size >= LARGE]
            for position in (pile, *large):
                yield ", ".join(map(str, position.clues)), position


@cache
def _book() -> dict[str, dict[str, tuple[str, int]]]:
    return dict(json.loads(BOOK.read_text(encoding="utf-8")))


def _look_up(position: Position) -> Plan | None:
    if position.rules not in BOOK_RULES:
        return None
    page = _book()[str(position.rules)]
    if not position.clues:
        return Plan(*page["start"])
    # Reorder the places and rename the digits until the opening is 000, 001 or 012.
    opening = position.clues[0].guess
    places = sorted(range(len(opening)), key=lambda place: -opening.count(opening[place]))
    names = list(dict.fromkeys("".join(opening[place] for place in places) + "0123456789"))
    name = ", ".join(
        f"{''.join(str(names.index(guess[place])) for place in places)} {reply}"
        for guess, reply in position.different_clues
    )
    if name not in page:
        return None
    # Then undo both for the book's answer.
    guess, total = page[name]
    restored = (names[int(guess[places.index(place)])] for place in range(len(opening)))
    return Plan("".join(restored), total)
