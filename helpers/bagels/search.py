"""The exact search for the optimal strategy.

The *total* of a set of secrets is the number of guesses that it takes to find each one in turn.
Every secret pays for the next guess, which sorts the rest into piles, so

    total(secrets) = len(secrets) + the least, over all guesses, of the sum of total(pile).

Three ideas make that fast, and none can lose the best answer. Totals are remembered. Of guesses
that are mirror images, only one is tried. And a guess is dropped as soon as a floor under its
total shows that it cannot beat the best so far, which is called branch and bound.

Play reads its slow early moves from an opening book, which holds what this search found.
"""

import json
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from helpers.bagels._fast import codes, unmirrored
from helpers.bagels._input import Clues, Rules
from helpers.bagels.position import Position
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.steps import Steps, finish
from helpers.kit.inputs import InputError, whole_number
from helpers.kit.phrases import counted
from helpers.kit.resources import DATA

BOOK = DATA / "bagels" / "openings.json"
MOST_SEARCH_DIGITS = 3
IMPOSSIBLE = 10**6
"""The total of secrets that cannot all be found in the turns allowed."""
MOST_REMEMBERED = 500_000
WORTH_MIRRORING = 12
"""With fewer secrets than this, finding mirror images takes longer than trying them."""


class Plan(NamedTuple):
    """An optimal guess, and the total that it leads to over all the candidates."""

    guess: str
    total: int


class Pile(NamedTuple):
    """Secrets to find, the guesses that led to them, and the turns left."""

    secrets: Array
    played: tuple[int, ...]
    turns: float = inf

    @property
    def key(self) -> tuple[bytes, float]:
        """All that the total depends on."""
        return self.secrets.tobytes(), self.turns


class Options(NamedTuple):
    """The guesses that could come next. The arrays have a column for each."""

    guesses: Array
    answers: Array
    """The reply of each secret."""
    sizes: Array
    """The size of each pile, leaving out the win."""
    pile_floors: Array
    floors: Array
    """A floor under the total with each guess."""

    def hopeful(self, to_beat: int) -> list[tuple[int, int]]:
        """Each column with a floor below to_beat, and that floor. The most even piles go first."""
        useful = self.sizes.max(axis=0) < len(self.answers)
        columns = np.flatnonzero(useful & (self.floors < to_beat))
        columns = columns[np.argsort((self.sizes[:, columns] ** 2).sum(axis=0), kind="stable")]
        return list(zip(columns.tolist(), self.floors[columns].tolist(), strict=True))


class Search:
    """The search for codes of one length, with all that it has learnt so far."""

    def __init__(self, digits: int) -> None:
        self.codes = codes(digits)
        self.table = self.codes.respond(self.codes.all[:, None], self.codes.all)
        self.exact: dict[tuple[bytes, float], int] = {}
        self.at_least: dict[tuple[bytes, float], int] = {}

    def total(self, pile: Pile, to_beat: int = IMPOSSIBLE) -> Steps[int]:
        """The least total if it is below to_beat. Otherwise a floor that is at least to_beat."""
        size = len(pile.secrets)
        if size <= 2:
            # Guess one of them, and then the other.
            return 2 * size - 1 if pile.turns >= size else IMPOSSIBLE
        if (known := self.at_least.get(pile.key, 0)) >= to_beat:
            return known
        if pile.key in self.exact:
            return self.exact[pile.key]
        yield
        options = self._options(pile)
        known = max(known, int(options.floors.min()))
        best, tried = to_beat, set()
        for column, floor in options.hopeful(to_beat) if known < to_beat else ():
            if floor < best and (split := options.answers[:, column].tobytes()) not in tried:
                tried.add(split)
                best = min(best, (yield from self._try(pile, options, column, best)))
                if best == known:
                    break
        if best < to_beat:
            self.exact[pile.key] = best
        self.at_least[pile.key] = max(best, known)
        return max(best, known)

    def plan(self, pile: Pile) -> Steps[Plan]:
        """The least total, and a guess that reaches it: in a tie, one that could win at once."""
        least = yield from self.total(pile)
        if len(pile.secrets) <= 2:
            return Plan(self.codes.text(pile.secrets[0]), least)
        options = self._options(pile)
        cannot_win = (~np.isin(options.guesses, pile.secrets)).tolist()
        for column, _ in sorted(options.hopeful(least + 1), key=lambda pair: cannot_win[pair[0]]):
            if (yield from self._try(pile, options, column, least + 1)) <= least:
                return Plan(self.codes.text(options.guesses[column]), least)
        raise AssertionError("Some guess must reach the least total.")

    def _try(self, pile: Pile, options: Options, column: int, to_beat: int) -> Steps[int]:
        """The total with one guess. Each pile's floor gives way to the truth while hope remains."""
        total, parts = int(options.floors[column]), []
        answers, played = options.answers[:, column], (*pile.played, int(options.guesses[column]))
        for reply, floor in enumerate(options.pile_floors[:, column].tolist()):
            if floor > 3:  # The floor under one or two secrets is already the truth.
                part = Pile(pile.secrets[answers == reply], played, pile.turns - 1)
                learnt = max(floor, self.at_least.get(part.key, 0))
                total += learnt - floor
                parts.append((learnt, part))
        for floor, part in sorted(parts, key=lambda pair: -pair[0]):
            if total >= to_beat:
                break
            total += (yield from self.total(part, to_beat - total + floor)) - floor
        return total

    def _options(self, pile: Pile) -> Options:
        guesses, answers = self.codes.all, self.table[pile.secrets]
        if len(pile.secrets) >= WORTH_MIRRORING:
            guesses = unmirrored(self.codes.length, pile.played)
            answers = answers[:, guesses]
        sizes = self.codes.count(answers)[:-1]
        # No later guess can split some of these secrets more ways than the best splits them all.
        ways = int((sizes > 0).sum(axis=0).max())
        pile_floors = floors(ways, pile.turns - 1).take(sizes)
        totals = len(pile.secrets) + pile_floors.sum(axis=0)
        return Options(guesses, answers, sizes, pile_floors, totals)


@cache
def floors(ways: int, turns: float) -> Array:
    """A floor under the total of 0, 1, 2 ... secrets, if a miss splits them at most so many ways.

    At best one secret is found by the first guess, `ways` by the second, `ways` squared by the
    third, and so on.

    >>> floors(8, inf)[[1, 2, 9, 10, 720]].tolist()
    [1, 3, 17, 20, 2932]
    """
    most = 10**MOST_SEARCH_DIGITS
    costs, turn = [0], 1
    while len(costs) <= most:
        cost = turn if turn <= turns else IMPOSSIBLE
        costs += [cost] * min(max(ways, 1) ** (turn - 1), most)
        turn += 1
    return np.cumsum(costs[: most + 1], dtype=np.int64)


_SEARCHES: dict[int, Search] = {}


def can_search(rules: Rules) -> bool:
    """Whether the exact search is quick enough for these rules."""
    return rules.digits <= MOST_SEARCH_DIGITS


def search_for(rules: Rules) -> Search:
    """The search that all games of this length share. It starts afresh if it has grown large."""
    if not can_search(rules):
        raise InputError(
            f"The exact search is too slow for {rules.digits} digits, so there is no optimal "
            "strategy to offer. Try a rule of thumb: strategy='entropy', 'parts' or 'minimax'."
        )
    search = _SEARCHES.get(rules.digits)
    if search is None or len(search.at_least) > MOST_REMEMBERED:
        search = _SEARCHES[rules.digits] = Search(rules.digits)
    return search


def fewest_guesses(
    clues: Clues = (), *, within: int | None = None, digits: int = 3, repeats: bool = False
) -> int:
    """Search for the fewest further guesses, added up over every secret that fits the clues.

    With `within`, no secret may take more than that many further guesses.

    >>> fewest_guesses([("012", "FF"), ("013", "FF")])
    16
    """
    position = Position.of(clues, Rules(digits, repeats)).playable()
    turns = inf if within is None else whole_number(within, "within", 1, 100)
    total = finish(search_for(position.rules).total(Pile(position.secrets, position.played, turns)))
    if total >= IMPOSSIBLE:
        raise InputError(
            f"No strategy finds all {position.size:,} secrets within "
            f"{counted(int(turns), 'guess')}. Allow more guesses, or leave out within=."
        )
    return total


def best_plan(position: Position) -> Steps[Plan]:
    """The optimal guess and its total, from the book if it is there."""
    pile = Pile(position.secrets, position.played)
    return _look_up(position) or (yield from search_for(position.rules).plan(pile))


def total_with(position: Position, guess: str) -> Steps[int]:
    """The total if this guess comes next, and optimal play follows it."""
    search, total = search_for(position.rules), position.size
    for miss in position.misses(guess).values():
        plan, pile = _look_up(miss), Pile(miss.secrets, miss.played)
        total += plan.total if plan else (yield from search.total(pile))
    return total


@cache
def _book() -> dict[str, dict[str, tuple[str, int]]]:
    return dict(json.loads(BOOK.read_text(encoding="utf-8")))


def _look_up(position: Position) -> Plan | None:
    page = _book().get(str(position.rules), {})
    if not position.clues:
        return Plan(*page["start"]) if page else None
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
