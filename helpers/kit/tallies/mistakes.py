"""A card program as three parts, and the mistakes that replace them.

The parts are a dealer, a test for a straight, and a ladder of tests of which the first true one
fires. Running the parts over every pattern of cards gives the program's probabilities.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.tallies.patterns import Dealer, Patterns, badly_shuffled, from_deck, patterns

ACE = 12

Test: TypeAlias = Callable[[Patterns], Array]
Ladder: TypeAlias = dict[str, Array]
"""For each kind of hand, in the order that they are tried, which patterns pass its test."""
Edit: TypeAlias = Callable[[Ladder, Patterns], Ladder]


class WrongPart(NamedTuple):
    """One mistake. Its words finish the phrase "a program that ..."."""

    words: str
    dealer: Dealer | None = None
    straight: Test | None = None
    edit: Edit | None = None
    advice: str = ""
    """What to add when a check meets this mistake in a student's function."""

    def goes_with(self, other: "WrongPart") -> bool:
        """Whether one program can make both mistakes."""
        return not ((self.dealer and other.dealer) or (self.straight and other.straight))


@dataclass(frozen=True, eq=False)
class Assignment:
    """The right program, and the known ways to get it wrong."""

    rules: str
    cards: int
    names: tuple[str, ...]
    """The kinds of hand, best first. The last takes every hand that passes no test."""
    dealer: Dealer
    straight: Test
    ladder: Callable[[Patterns, Array], Ladder]
    """A function of the patterns, and of which among them are straights."""
    mistakes: tuple[WrongPart, ...]


class Odds(NamedTuple):
    """The probability of each kind of hand, and the trials behind it if it is an estimate."""

    chances: Array
    trials: int | None


@cache
def odds(assignment: Assignment, *mistakes: WrongPart) -> Odds:
    """What a program with these mistakes, or with none, reports in the long run."""
    dealer = next((m.dealer for m in mistakes if m.dealer), assignment.dealer)
    chances, trials = dealer(assignment.cards)
    return Odds(np.bincount(kinds(assignment, *mistakes), chances, len(assignment.names)), trials)


def kinds(assignment: Assignment, *mistakes: WrongPart) -> Array:
    """What a program with these mistakes calls each pattern, as a place among the names."""
    hands, names = patterns(assignment.cards), assignment.names
    straight = next((m.straight for m in mistakes if m.straight), assignment.straight)
    ladder = assignment.ladder(hands, straight(hands))
    for mistake in mistakes:
        ladder = mistake.edit(ladder, hands) if mistake.edit else ladder
    return np.select(list(ladder.values()), [names.index(n) for n in ladder], len(names) - 1)


def ace_high(hands: Patterns) -> Array:
    """Ranks in a row, with the ace above the king."""
    return np.asarray(right_span(hands) & (hands.most == 1))


def ace_either(hands: Patterns) -> Array:
    """Ranks in a row, with the ace at either end."""
    lowest = (hands.ranks[-2] == len(hands.ranks) - 2) & (hands.ranks[-1] == ACE)
    return np.asarray(ace_high(hands) | lowest & (hands.most == 1))


def ace_low_only(hands: Patterns) -> Array:
    """Ranks in a row, with the ace below the two."""
    return np.asarray(ace_either(hands) & ~(ace_high(hands) & (hands.ranks[-1] == ACE)))


def wrapping(hands: Patterns) -> Array:
    """Ranks in a row on a circle: all the gaps between them but one are single steps."""
    gaps = np.diff(hands.ranks, axis=0, append=hands.ranks[:1] + 13)
    return np.asarray((gaps == 1).sum(axis=0) == len(gaps) - 1)


def right_span(hands: Patterns) -> Array:
    """The ends are as far apart as those of a straight, whatever lies between."""
    return np.asarray(hands.ranks[-1] - hands.ranks[0] == len(hands.ranks) - 1)


def no_straights(hands: Patterns) -> Array:
    """No hand at all."""
    return np.zeros_like(hands.flush)


def never(*names: str) -> Edit:
    """These tests never fire, so their hands fall further down the ladder."""
    return lambda ladder, _: ladder | {name: np.zeros_like(ladder[name]) for name in names}


def renamed(names: dict[str, str]) -> Edit:
    """Each of these kinds of hand is given the name of another."""

    def edit(ladder: Ladder, _: Patterns) -> Ladder:
        first = np.select(list(ladder.values()), range(len(ladder)), -1)
        fired = {kind: first == place for place, kind in enumerate(ladder) if kind in names}
        moved = np.any(list(fired.values()), axis=0)
        edited = {kind: passes & ~moved for kind, passes in ladder.items()}
        for kind, hands in fired.items():
            edited[names[kind]] = edited[names[kind]] | hands
        return edited

    return edit


def tried_first(*names: str) -> Edit:
    """These tests are at the top of the ladder."""
    return lambda ladder, _: {name: ladder[name] for name in names} | ladder


def _swap_labels(ladder: Ladder, _: Patterns) -> Ladder:
    swapped = {"Straight": "Flush", "Flush": "Straight"}
    return {swapped.get(name, name): passes for name, passes in ladder.items()}


def _pairs_before_flushes(ladder: Ladder, hands: Patterns) -> Ladder:
    return ladder | {"Flush": ladder["Flush"] & (hands.most == 1)}


PAIRS_FIRST = WrongPart("tests for pairs before flushes", edit=_pairs_before_flushes)
SWAPPED = WrongPart("has its straight and flush tallies the wrong way round", edit=_swap_labels)
DUPLICATES = WrongPart(
    "can deal the same card twice in one hand", from_deck(range(52), replace=True)
)
_BAD_SHUFFLE = "shuffles by swapping each card with any position, as bad_shuffle does"
BAD_SHUFFLES = tuple(WrongPart(_BAD_SHUFFLE, badly_shuffled(by_suit=way)) for way in (False, True))


def short_decks(*, replace: bool = False) -> list[WrongPart]:
    """The decks that a loop or a random number makes when it is off by one."""
    decks: dict[str, list[Sequence[int]]] = {
        "its first or last card": [range(51), range(1, 52)],
        "its lowest or highest rank": [range(48), range(4, 52)],
        "one suit": [tuple(card for card in range(52) if card % 4)],
    }
    return [
        WrongPart(f"deals from a short deck, without {lost}", from_deck(deck, replace=replace))
        for lost, ways in decks.items()
        for deck in ways
    ]
