"""The common mistakes in a five-card program. They explain its tallies, or its wrong answers."""

from functools import cache

import numpy as np

from helpers.cards.ranking import Rules
from helpers.kit.inputs import Number
from helpers.kit.tallies import Audit, judge
from helpers.kit.tallies import mistakes as known
from helpers.kit.tallies.mistakes import ACE, BETTER_FIRST, Assignment, WrongPart, ace_high
from helpers.kit.tallies.reader import Tallies
from helpers.poker.rules import RANKS, ladder

_TEN = RANKS.index("T")
_ACES_HIGH = "In this assignment aces are only high."


def check_tallies(tallies: Tallies, *, ace_low: bool = False, n: Number | None = None) -> Audit:
    """Judge what a five-card program printed. n is the number of hands, if the text omits it.

    >>> check_tallies("0 1 22 140 200 350 2100 4750 42300 50137").off
    []
    """
    return judge(tallies, assignment(Rules(5, ace_low)), n)


@cache
def assignment(rules: Rules) -> Assignment:
    """The right program under these rules, and its mistakes, the commonest first."""
    straight, other_rule = (known.ace_either, _NO_LOW) if rules.ace_low else (ace_high, _LOW_ACES)
    mistakes = (other_rule, known.DUPLICATES, *known.short_decks(), *known.BAD_SHUFFLES, *_SLIPS)
    return Assignment(str(rules), 5, rules.names, known.fair_deal, straight, ladder, mistakes)


_LOW_ACES = WrongPart("counts A-2-3-4-5 as a straight", _ACES_HIGH, straight=known.ace_either)
_NO_LOW = WrongPart("does not count A-2-3-4-5 as a straight", straight=ace_high)
_SUITED_RUNS = ("Royal flush", "Straight flush")
_SLIPS = (
    WrongPart(
        "calls any hand with max - min == 4 a straight, even with a pair",
        "In a straight no rank is repeated.",
        straight=known.right_span,
    ),
    WrongPart("lets a straight wrap around the ace, as in Q-K-A-2-3", straight=known.wrapping),
    WrongPart("has aces low only, and so misses 10-J-Q-K-A", _ACES_HIGH, straight=known.ace_low),
    WrongPart(
        "misses the highest straight, 10-J-Q-K-A",
        straight=lambda h: ace_high(h) & (h.ranks[-1] < ACE),
    ),
    WrongPart(
        "sorts ranks as text, which puts A, J, K, Q and T in alphabetical order",
        straight=lambda h: ace_high(h) & (h.ranks[-1] <= _TEN),
    ),
    WrongPart(
        "compares only the lowest four cards for a straight",
        straight=lambda h: (np.diff(h.ranks[:4], axis=0) == 1).all(axis=0),
    ),
    WrongPart("never finds a straight of any kind", straight=known.no_straights),
    WrongPart("never finds a plain straight", skips=["Straight"]),
    known.NO_FLUSHES,
    WrongPart("never finds a flush of any kind", skips=["Flush", *_SUITED_RUNS]),
    WrongPart("counts royal flushes as straight flushes", BETTER_FIRST, skips=["Royal flush"]),
    WrongPart("counts straight flushes as flushes", BETTER_FIRST, skips=_SUITED_RUNS),
    WrongPart("counts straight flushes as straights", BETTER_FIRST, first=["Straight"]),
    WrongPart(
        "calls any straight flush with an ace a royal flush",
        tests={"Royal flush": lambda h, passes: passes["Straight flush"] & (h.ranks[-1] == ACE)},
    ),
    WrongPart(
        "calls any flush with an ace a royal flush",
        "A royal flush is a straight too.",
        tests={"Royal flush": lambda h, _: h.flush & (h.ranks[-1] == ACE)},
    ),
    WrongPart(
        "calls 10-J-Q-K-A a royal flush in any suits",
        tests={"Royal flush": lambda h, _: (h.most == 1) & (h.ranks[0] == _TEN)},
    ),
    WrongPart(
        "counts four of a kind as three of a kind", calls={"Four of a kind": "Three of a kind"}
    ),
    WrongPart("counts four of a kind as two pair", calls={"Four of a kind": "Two pair"}),
    WrongPart("counts full houses as three of a kind", BETTER_FIRST, skips=["Full house"]),
    WrongPart("counts full houses as two pair", calls={"Full house": "Two pair"}),
    WrongPart("counts three of a kind as a full house", calls={"Three of a kind": "Full house"}),
    WrongPart("counts three of a kind as two pair", calls={"Three of a kind": "Two pair"}),
    WrongPart("counts three of a kind as one pair", calls={"Three of a kind": "One pair"}),
    WrongPart("counts two pair as one pair", skips=["Two pair"]),
    WrongPart(
        "counts each card of a pair as a pair of its own",
        calls={"One pair": "Two pair", "Two pair": "One pair"},
    ),
    WrongPart(
        "calls any hand with a pair a full house",
        "Does it test for the three as well?",
        calls={"One pair": "Full house", "Two pair": "Full house"},
    ),
    WrongPart(
        "counts only how many ranks differ, which cannot tell 4 and 1 from 3 and 2",
        calls={"Full house": "Four of a kind", "Two pair": "Three of a kind"},
    ),
    WrongPart("tests for one pair before the better hands", first=["One pair"]),
    known.SWAPPED,
    # These two show only in a program that can also deal a card twice.
    WrongPart("has no test for five of a kind", tests={"Four of a kind": lambda h, _: h.most == 4}),
    known.PAIRS_FIRST,
)
