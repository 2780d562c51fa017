"""The exact result of guessing a random candidate every time, over every way the dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from helpers.bagels.codes import Codes
from helpers.bagels.position import Position, as_bits
from helpers.bagels.rules import Rules
from helpers.engine.steps import Steps

Pile: TypeAlias = int
"""A set of secrets, as the bits of one integer. There are far too many piles for arrays."""

LARGE = 30
"""From this size, one guess stands for all its mirror images."""


def wins_by_turn(rules: Rules) -> Steps[list[float]]:
    """How many of the secrets are found by the first guess, the second and so on, on average.

    Each turn has some piles, each with the chance that the guesses so far produce it. A guess from
    a pile finds exactly one of its secrets, so the turn's wins are the sum of those chances.
    """
    start = Position.of((), rules)
    misses = {}
    for guess in start.candidates:
        piles = start.piles(guess)
        misses[int(guess)] = [as_bits(piles[r].secrets) for r in piles if r != rules.win]
        yield
    chances = {as_bits(start.secrets): 1.0}
    routes: dict[Pile, tuple[int, ...]] = {as_bits(start.secrets): ()}
    wins = []
    while chances:
        wins.append(sum(chances.values()))
        after: dict[Pile, float] = defaultdict(float)
        for pile, chance in chances.items():
            size, route = pile.bit_count(), routes.get(pile)
            for choice, count in _choices(pile, route, start.codes):
                for secrets in misses[choice]:
                    if part := pile & secrets:
                        after[part] += chance * count / size
                        if route is not None and part.bit_count() >= LARGE:
                            routes[part] = (*route, choice)
            yield
        chances = after
    return wins


def _choices(pile: Pile, route: tuple[int, ...] | None, codes: Codes) -> Iterable[tuple[int, int]]:
    """The guesses to try, each with how many of the pile it stands for."""
    members = []
    while pile:
        members.append(pile.bit_length() - 1)
        pile ^= 1 << members[-1]
    return Counter(members if route is None else codes.twins(route)[members].tolist()).items()
