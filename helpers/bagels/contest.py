"""The tournament: every strategy plays against every secret."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from helpers.bagels._fast import Codes
from helpers.bagels._input import Rules
from helpers.bagels.position import Position, as_bits
from helpers.bagels.search import can_search
from helpers.bagels.strategies import STRATEGIES, choose
from helpers.kit.engine.steps import Steps, finish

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


if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Score:
    """How one strategy did."""

    name: str
    wins: tuple[float, ...]
    """How many secrets it found with the first guess, the second, and so on."""
    lengths: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The guesses that each secret took. Empty if that depends on chance."""

    @property
    def total(self) -> float:
        """The guesses over all secrets, the winning guess included."""
        return sum(turn * count for turn, count in enumerate(self.wins, 1))

    @property
    def mean(self) -> float:
        """The guesses in an average game."""
        return self.total / sum(self.wins)

    @property
    def worst(self) -> int:
        """The guesses in the longest game."""
        return len(self.wins)


_SCORES: dict[tuple[str, Rules], Score] = {}


def entrants(rules: Rules) -> list[str]:
    """The strategies whose exact result can be found. Four digits are too many for two of them."""
    return [name for name in STRATEGIES if can_search(rules) or name not in ("random", "optimal")]


def score(strategy: str, rules: Rules) -> Steps[Score]:
    """The exact result of one of the entrants, worked out once."""
    if (strategy, rules) not in _SCORES:
        name = STRATEGIES[strategy]
        if strategy == "random":
            result = Score(name, tuple((yield from wins_by_turn(rules))))
        else:
            result = yield from play_all(name, partial(choose, strategy=strategy), rules)
        _SCORES[strategy, rules] = result
    return _SCORES[strategy, rules]


def scores(rules: Rules) -> Iterator[Score]:
    """The result of each entrant."""
    return (finish(score(strategy, rules)) for strategy in entrants(rules))


def play_all(name: str, guesser: Callable[[Position], Steps[str]], rules: Rules) -> Steps[Score]:
    """Play every secret at once: secrets that have given the same replies share the next guess."""
    lengths, unfinished = {}, [Position.of((), rules)]
    while unfinished:
        position = unfinished.pop()
        guess = yield from guesser(position)
        piles = position.piles(guess)
        if piles.pop(rules.win, None):
            lengths[guess] = len(position.clues) + 1
        unfinished += piles.values()
        yield
    wins = Counter(lengths.values())
    return Score(name, tuple(wins[turn] for turn in range(1, max(wins) + 1)), lengths)


def tournament(*, digits: int = 3, repeats: bool = False) -> pd.DataFrame:
    """Each strategy's guesses over all secrets: their total, their mean and the worst game.

    >>> int(tournament(digits=2).loc["Optimal", "total"])
    451
    """
    import pandas as pd

    rules = Rules(digits, repeats)
    rows = {result.name: (result.total, result.mean, result.worst) for result in scores(rules)}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["total", "mean", "worst"])
    return table.rename_axis(columns=str(rules))
