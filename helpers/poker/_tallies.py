"""The common mistakes in a five-card program. They explain its tallies, or its wrong answers."""

from functools import cache

import numpy as np

from helpers.cards.ranking import Rules
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import Number
from helpers.kit.tallies import mistakes as known
from helpers.kit.tallies.audit import Audit, judge
from helpers.kit.tallies.mistakes import ACE, Assignment, Ladder, WrongPart, never, renamed
from helpers.kit.tallies.patterns import Patterns, from_deck, patterns
from helpers.kit.tallies.reader import Tallies
from helpers.poker import rules as plain

_TEN = plain.RANKS.index("T")
_ACES_HIGH = "In this assignment aces are only high."
_BETTER_FIRST = "Test for the better hand first."


def check_tallies(tallies: Tallies, *, ace_low: bool = False, n: Number | None = None) -> Audit:
    """Judge what a five-card program printed. n is the number of hands, if the text omits it.

    >>> check_tallies("0 1 22 140 200 350 2100 4750 42300 50137").off
    []
    """
    return judge(tallies, assignment(Rules(5, ace_low)), n)


@cache
def assignment(rules: Rules) -> Assignment:
    """The right program under these rules, and its mistakes, the commonest first."""
    straight = known.ace_either if rules.ace_low else known.ace_high
    other_rule = WrongPart(
        f"{'does not count' if rules.ace_low else 'counts'} A-2-3-4-5 as a straight",
        straight=known.ace_high if rules.ace_low else known.ace_either,
        advice="" if rules.ace_low else _ACES_HIGH,
    )
    mistakes = (other_rule, known.DUPLICATES, *known.short_decks(), *known.BAD_SHUFFLES, *_SLIPS)
    return Assignment(str(rules), 5, rules.names, from_deck(range(52)), straight, _ladder, mistakes)


def _ladder(hands: Patterns, straight: Array) -> Ladder:
    no, yes = _passes(straight=False), _passes(straight=True)
    return {name: np.where(straight, yes[name], no[name]) for name in yes}


@cache
def _passes(*, straight: bool) -> Ladder:
    """The plain rules, applied to every pattern, whatever a program takes for a straight."""
    hands = patterns(5)
    cases = zip(hands.ranks.T.tolist(), hands.flush.tolist(), strict=True)
    rows = [plain.ladder(ranks, flush, straight) for ranks, flush in cases]
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def _sorted_as_text(hands: Patterns) -> Array:
    return np.asarray(known.ace_high(hands) & (hands.ranks[-1] <= _TEN))


def _short_of_the_ace(hands: Patterns) -> Array:
    return np.asarray(known.ace_high(hands) & (hands.ranks[-1] < ACE))


def _lowest_four_in_a_row(hands: Patterns) -> Array:
    return np.asarray((np.diff(hands.ranks[:4], axis=0) == 1).all(axis=0))


def _any_flush_with_an_ace(ladder: Ladder, hands: Patterns) -> Ladder:
    return ladder | {"Royal flush": hands.flush & (hands.ranks[-1] == ACE)}


def _any_ace_is_royal(ladder: Ladder, hands: Patterns) -> Ladder:
    return ladder | {"Royal flush": ladder["Straight flush"] & (hands.ranks[-1] == ACE)}


def _royal_in_any_suits(ladder: Ladder, hands: Patterns) -> Ladder:
    return ladder | {"Royal flush": (hands.most == 1) & (hands.ranks[0] == _TEN)}


def _only_four(ladder: Ladder, hands: Patterns) -> Ladder:
    return ladder | {"Four of a kind": hands.most == 4}


def _three_is_also_a_pair(ladder: Ladder, hands: Patterns) -> Ladder:
    return ladder | {"Full house": hands.most == 3}


_SUITED_RUNS = ("Royal flush", "Straight flush")
_SLIPS = (
    WrongPart(
        "calls any hand with max - min == 4 a straight, even with a pair",
        straight=known.right_span,
        advice="In a straight no rank is repeated.",
    ),
    WrongPart("lets a straight wrap around the ace, as in Q-K-A-2-3", straight=known.wrapping),
    WrongPart(
        "has aces low only, and so misses 10-J-Q-K-A",
        straight=known.ace_low_only,
        advice=_ACES_HIGH,
    ),
    WrongPart("misses the highest straight, 10-J-Q-K-A", straight=_short_of_the_ace),
    WrongPart(
        "sorts ranks as text, which puts A, J, K, Q and T in alphabetical order",
        straight=_sorted_as_text,
    ),
    WrongPart("compares only the lowest four cards for a straight", straight=_lowest_four_in_a_row),
    WrongPart("never finds a straight of any kind", straight=known.no_straights),
    WrongPart("never finds a plain straight", edit=never("Straight")),
    WrongPart("never finds a plain flush", edit=never("Flush")),
    WrongPart("never finds a flush of any kind", edit=never("Flush", *_SUITED_RUNS)),
    WrongPart(
        "counts royal flushes as straight flushes", edit=never("Royal flush"), advice=_BETTER_FIRST
    ),
    WrongPart(
        "counts straight flushes as flushes", edit=never(*_SUITED_RUNS), advice=_BETTER_FIRST
    ),
    WrongPart(
        "counts straight flushes as straights",
        edit=known.tried_first("Straight"),
        advice=_BETTER_FIRST,
    ),
    WrongPart("calls any straight flush with an ace a royal flush", edit=_any_ace_is_royal),
    WrongPart(
        "calls any flush with an ace a royal flush",
        edit=_any_flush_with_an_ace,
        advice="A royal flush is a straight too.",
    ),
    WrongPart("calls 10-J-Q-K-A a royal flush in any suits", edit=_royal_in_any_suits),
    WrongPart(
        "counts four of a kind as three of a kind",
        edit=renamed({"Four of a kind": "Three of a kind"}),
    ),
    WrongPart("counts four of a kind as two pair", edit=renamed({"Four of a kind": "Two pair"})),
    WrongPart(
        "counts full houses as three of a kind", edit=never("Full house"), advice=_BETTER_FIRST
    ),
    WrongPart("counts full houses as two pair", edit=renamed({"Full house": "Two pair"})),
    WrongPart("counts three of a kind as a full house", edit=_three_is_also_a_pair),
    WrongPart("counts three of a kind as two pair", edit=renamed({"Three of a kind": "Two pair"})),
    WrongPart("counts three of a kind as one pair", edit=renamed({"Three of a kind": "One pair"})),
    WrongPart("counts two pair as one pair", edit=never("Two pair")),
    WrongPart(
        "counts each card of a pair as a pair of its own",
        edit=renamed({"One pair": "Two pair", "Two pair": "One pair"}),
    ),
    WrongPart(
        "calls any hand with a pair a full house",
        edit=renamed({"One pair": "Full house", "Two pair": "Full house"}),
        advice="Does it test for the three as well?",
    ),
    WrongPart(
        "counts only how many ranks differ, which cannot tell 4 and 1 from 3 and 2",
        edit=renamed({"Full house": "Four of a kind", "Two pair": "Three of a kind"}),
    ),
    WrongPart("tests for one pair before the better hands", edit=known.tried_first("One pair")),
    known.SWAPPED,
    # These two show only in a program that can also deal a card twice.
    WrongPart("has no test for five of a kind", edit=_only_four),
    known.PAIRS_FIRST,
)
