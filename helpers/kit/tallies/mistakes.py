"""What a card program reports in the long run, whether it is right or makes a known mistake.

A program is a dealer, a test for a straight, and a ladder of tests of which the first true one
fires. A mistake changes one of those parts. The tests see only a hand's ranks and whether it is of
one suit: call that its pattern. Five cards have 12,376 patterns, so a dealer is just a short list
of probabilities, and running the tests over every pattern gives the program's own.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import combinations_with_replacement, pairwise
from math import comb, factorial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream

ACE = 12
SHUFFLES, _AT_ONCE = 2**20, 2**15


class Patterns(NamedTuple):
    """Every choice of ranks, first in mixed suits and then in one suit. A column is a pattern."""

    ranks: Array
    """A row per card, the lowest first: 0 for a two and 12 for an ace."""
    held: Array
    """A row per rank: how many of it the hand holds."""
    most: Array
    """The size of the largest group of one rank."""
    flush: Array


class Odds(NamedTuple):
    """The probability of each pattern or kind of hand, and the trials behind any estimate."""

    chances: Array
    trials: int | None = None


Dealer: TypeAlias = Callable[[int], Odds]
"""A function of the number of cards in a hand."""
Straights: TypeAlias = Callable[[Patterns], Array]
Passes: TypeAlias = dict[str, Array]
"""For each kind of hand, in the order that they are tried, which patterns pass its test."""


@dataclass(frozen=True, eq=False)
class WrongPart:
    """One mistake. Its words finish the phrase "a program that ..."."""

    words: str
    advice: str = ""
    """What to add when a check meets this mistake in a student's function."""
    dealer: Dealer | None = None
    straight: Straights | None = None
    tests: Mapping[str, Callable[[Patterns, Passes], Array]] = field(default_factory=dict)
    """Wrong tests for some kinds of hand."""
    skips: Sequence[str] = ()
    """The tests that never fire, so that their hands fall further down the ladder."""
    first: Sequence[str] = ()
    """The tests that it moves to the top of the ladder."""
    calls: Mapping[str, str] = field(default_factory=dict)
    """The wrong names that it gives to some kinds of hand."""

    def goes_with(self, other: "WrongPart") -> bool:
        """Whether one program can make both mistakes."""
        clash = (self.dealer and other.dealer) or (self.straight and other.straight)
        return not (clash or self.tests.keys() & other.tests or self.calls.keys() & other.calls)


@dataclass(frozen=True, eq=False)
class Assignment:
    """The right program, and the known ways to get it wrong."""

    rules: str
    cards: int
    names: tuple[str, ...]
    """The kinds of hand, best first. The last takes every hand that passes no test."""
    dealer: Dealer
    straight: Straights
    ladder: Callable[[list[int], bool, bool], dict[str, bool]]
    """The lesson's own function of a hand's ranks, and of whether it is a flush and a straight."""
    mistakes: tuple[WrongPart, ...]


@cache
def odds(assignment: Assignment, *mistakes: WrongPart) -> Odds:
    """What a program with these mistakes, or with none, reports in the long run."""
    dealer = next((m.dealer for m in mistakes if m.dealer), assignment.dealer)
    chances, trials = dealer(assignment.cards)
    return Odds(np.bincount(_kinds(assignment, *mistakes), chances, len(assignment.names)), trials)


def wrong_versions(
    assignment: Assignment,
    mistakes: Iterable[WrongPart],
    pattern_of: Callable[[Any], tuple[Sequence[int], bool]],
) -> dict[str, Callable[..., Any]]:
    """For a check: each mistake in a sentence, with the version of classify that makes it."""
    kinds, places = cache(partial(_kinds, assignment)), _places(assignment.cards)

    def classify(mistake: WrongPart, hand: Any) -> str:
        ranks, flush = pattern_of(hand)
        return str(assignment.names[kinds(mistake)[places[tuple(ranks)] + flush * len(places)]])

    return {f"It {m.words}. {m.advice}".strip(): partial(classify, m) for m in mistakes}


def _kinds(assignment: Assignment, *mistakes: WrongPart) -> Array:
    """What a program with these mistakes calls each pattern, as a place among the names."""
    hands, names = patterns(assignment.cards), assignment.names
    straight = next((m.straight for m in mistakes if m.straight), assignment.straight)(hands)
    no, yes = (_passes(assignment.ladder, assignment.cards, said) for said in (False, True))
    passes = {name: np.where(straight, yes[name], no[name]) for name in yes}
    for mistake in mistakes:
        passes |= {name: test(hands, passes) for name, test in mistake.tests.items()}
        passes = {name: passes[name] for name in (*mistake.first, *passes)}
    tried = [name for name in passes if not any(name in m.skips for m in mistakes)]
    calls = {name: wrong for m in mistakes for name, wrong in m.calls.items()}
    called = [names.index(calls.get(name, name)) for name in tried]
    return np.select([passes[name] for name in tried], called, len(names) - 1)


@cache
def _passes(ladder: Callable[..., dict[str, bool]], cards: int, straight: bool) -> Passes:
    """The ladder's tests on every pattern, if the program does or does not see a straight."""
    cases = zip(patterns(cards).ranks.T.tolist(), patterns(cards).flush.tolist(), strict=True)
    rows = [ladder(ranks, flush, straight) for ranks, flush in cases]
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


@cache
def patterns(cards: int) -> Patterns:
    """Every pattern of so many cards."""
    ranks = np.tile(np.array(list(_places(cards))).T, 2)
    held = np.array([(ranks == rank).sum(axis=0) for rank in range(13)])
    return Patterns(ranks, held, held.max(axis=0), np.repeat([False, True], len(_places(cards))))


@cache
def _places(cards: int) -> dict[tuple[int, ...], int]:
    choices = combinations_with_replacement(range(13), cards)
    return {ranks: place for place, ranks in enumerate(choices)}


@cache
def fair_deal(cards: int, deck: Sequence[int] = range(52), replace: bool = False) -> Odds:
    """Deal at random from a deck in which card // 4 is the rank and card % 4 the suit.

    >>> round(fair_deal(5).chances[patterns(5).flush].sum() * 2_598_960)
    5148
    """
    copies = np.bincount(deck, minlength=52).reshape(13, 4)
    held = patterns(cards).held[:, patterns(cards).flush]

    def ways(supply: Array) -> Array:
        """The ways to make each choice of ranks, given so many cards of each rank."""
        choose = (lambda m, k: m**k / factorial(k)) if replace else comb
        table = np.array([[choose(m, k) for m in supply] for k in range(cards + 1)])
        return np.asarray(table[held, np.arange(13)[:, None]].prod(axis=0))

    suited = sum(ways(suit) for suit in copies.T)
    weights = np.append(np.maximum(ways(copies.sum(axis=1)) - suited, 0), suited)
    return Odds(weights / weights.sum())


@cache
def badly_shuffled(cards: int, by_suit: bool) -> Odds:
    """Swap each card with any position, in a deck that starts rank by rank or suit by suit."""
    places = _top_places(cards)
    ranks, suits = (places % 13, places // 13) if by_suit else (places // 4, places % 4)
    for unsorted in range(cards - 1, 0, -1):  # np.sort is slow on a million tiny columns.
        for a, b in pairwise(ranks[: unsorted + 1]):
            a[:], b[:] = np.minimum(a, b), np.maximum(a, b)
    shape, known = (2, *[13] * cards), patterns(cards)
    keys = np.ravel_multi_index(((suits == suits[0]).all(axis=0), *ranks), shape)
    seen = np.bincount(keys, minlength=2 * 13**cards).reshape(shape)
    return Odds(seen[known.flush.astype(int), *known.ranks] / SHUFFLES, SHUFFLES)


@cache
def _top_places(cards: int) -> Array:
    """Where the top cards began, in many bad shuffles.

    Undoing the swaps from last to first follows only those few cards, not all 52. Exclusive-or
    with (i ^ j) turns i into j and j into i.
    """
    stream = Stream(0)
    places = np.repeat(np.arange(cards, dtype=np.uint8)[:, None], SHUFFLES, axis=1)
    for part in np.hsplit(places, SHUFFLES // _AT_ONCE):
        for i, j in reversed(list(enumerate(stream.rolls([52] * 52, _AT_ONCE)))):
            part ^= ((part == i) | (part == j)).view(np.uint8) * (j ^ i)
    return places


def right_span(hands: Patterns) -> Array:
    """The ends are as far apart as those of a straight, whatever lies between."""
    return np.asarray(hands.ranks[-1] - hands.ranks[0] == len(hands.ranks) - 1)


def ace_high(hands: Patterns) -> Array:
    """Ranks in a row, with the ace above the king."""
    return np.asarray(right_span(hands) & (hands.most == 1))


def ace_low(hands: Patterns) -> Array:
    """Ranks in a row, with the ace below the two."""
    return ace_high(hands._replace(ranks=np.sort((hands.ranks + 1) % 13, axis=0)))


def ace_either(hands: Patterns) -> Array:
    """Ranks in a row, with the ace at either end."""
    return ace_high(hands) | ace_low(hands)


def wrapping(hands: Patterns) -> Array:
    """Ranks in a row on a circle: all the gaps between them but one are single steps."""
    gaps = np.diff(hands.ranks, axis=0, append=hands.ranks[:1] + 13)
    return np.asarray((gaps == 1).sum(axis=0) == len(gaps) - 1)


def no_straights(hands: Patterns) -> Array:
    """No hand at all."""
    return np.zeros_like(hands.flush)


BETTER_FIRST = "Test for the better hand first."
NO_FLUSHES = WrongPart("never finds a plain flush", skips=["Flush"])
PAIRS_FIRST = WrongPart(
    "tests for pairs before flushes", tests={"Flush": lambda h, _: h.flush & (h.most == 1)}
)
SWAPPED = WrongPart(
    "has its straight and flush tallies the wrong way round",
    calls={"Straight": "Flush", "Flush": "Straight"},
)
DUPLICATES = WrongPart(
    "can deal the same card twice in one hand", dealer=partial(fair_deal, replace=True)
)
_BAD_SHUFFLE = "shuffles by swapping each card with any position, as bad_shuffle does"
BAD_SHUFFLES = [
    WrongPart(_BAD_SHUFFLE, dealer=partial(badly_shuffled, by_suit=way)) for way in (False, True)
]


def short_decks(*, replace: bool = False) -> list[WrongPart]:
    """The decks that a loop or a random number makes when it is off by one."""
    decks: dict[str, list[Sequence[int]]] = {
        "its first or last card": [range(51), range(1, 52)],
        "its lowest or highest rank": [range(48), range(4, 52)],
        "one suit": [tuple(card for card in range(52) if card % 4)],
    }
    deal = partial(fair_deal, replace=replace)
    return [
        WrongPart(f"deals from a short deck, without {lost}", dealer=partial(deal, deck=deck))
        for lost, ways in decks.items()
        for deck in ways
    ]
