"""The five-card assignment and its common mistakes, for checking someone else's program."""

from functools import cache

from helpers.cards.ranking import Rules
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import Number
from helpers.kit.tallies import mistakes as known
from helpers.kit.tallies.audit import Audit, judge
from helpers.kit.tallies.mistakes import ACE, Assignment, Ladder, Mistake, counted_as, never
from helpers.kit.tallies.patterns import Patterns, from_deck
from helpers.kit.tallies.reader import Tallies

_TEN = 8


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
    other_rule = Mistake(
        f"{'does not count' if rules.ace_low else 'counts'} A-2-3-4-5 as a straight",
        straight=known.ace_high if rules.ace_low else known.ace_either,
    )
    mistakes = (other_rule, known.DUPLICATES, *known.short_decks(), *known.BAD_SHUFFLES, *_SLIPS)
    return Assignment(str(rules), 5, rules.names, from_deck(range(52)), straight, _ladder, mistakes)


def _ladder(hands: Patterns, straight: Array) -> Ladder:
    return {
        "Royal flush": straight & hands.flush & (hands.ranks[0] == _TEN),
        "Straight flush": straight & hands.flush,
        "Four of a kind": hands.most >= 4,
        "Full house": (hands.most == 3) & (hands.second == 2),
        "Flush": hands.flush,
        "Straight": straight,
        "Three of a kind": hands.most == 3,
        "Two pair": (hands.most == 2) & (hands.second == 2),
        "One pair": (hands.most == 2) | (hands.second == 2),
    }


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
    Mistake(
        "calls any hand with max - min == 4 a straight, even with a pair", straight=known.right_span
    ),
    Mistake("lets a straight wrap around the ace, as in Q-K-A-2-3", straight=known.wrapping),
    Mistake("has aces low only, and so misses 10-J-Q-K-A", straight=known.ace_low_only),
    Mistake("never finds a straight of any kind", straight=known.no_straights),
    Mistake("never finds a plain straight", edit=never("Straight")),
    Mistake("never finds a plain flush", edit=never("Flush")),
    Mistake("counts royal flushes as straight flushes", edit=never("Royal flush")),
    Mistake("counts straight flushes as flushes", edit=never(*_SUITED_RUNS)),
    Mistake("counts straight flushes as straights", edit=known.tried_first("Straight")),
    Mistake("calls any straight flush with an ace a royal flush", edit=_any_ace_is_royal),
    Mistake("calls 10-J-Q-K-A a royal flush in any suits", edit=_royal_in_any_suits),
    Mistake(
        "counts four of a kind as three of a kind",
        edit=counted_as("Four of a kind", "Three of a kind"),
    ),
    Mistake("counts four of a kind as two pair", edit=counted_as("Four of a kind", "Two pair")),
    Mistake("counts full houses as three of a kind", edit=never("Full house")),
    Mistake("counts full houses as two pair", edit=counted_as("Full house", "Two pair")),
    Mistake("counts three of a kind as a full house", edit=_three_is_also_a_pair),
    Mistake("counts three of a kind as two pair", edit=counted_as("Three of a kind", "Two pair")),
    Mistake("counts three of a kind as one pair", edit=counted_as("Three of a kind", "One pair")),
    Mistake("counts two pair as one pair", edit=never("Two pair")),
    Mistake("tests for one pair before the better hands", edit=known.tried_first("One pair")),
    known.SWAPPED,
    # These two show only in a program that can also deal a card twice.
    Mistake("has no test for five of a kind", edit=_only_four),
    known.PAIRS_FIRST,
)
