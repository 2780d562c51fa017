"""The three-card assignment and its common mistakes, for checking someone else's program."""

from functools import cache

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import Number
from helpers.kit.tallies import mistakes as known
from helpers.kit.tallies.audit import Audit, judge
from helpers.kit.tallies.mistakes import Assignment, Ladder, WrongPart, never, tried_first
from helpers.kit.tallies.patterns import Patterns, from_deck
from helpers.kit.tallies.reader import Tallies
from helpers.three_card.hands import Rules
from helpers.three_card.rules import NAMES


def check_tallies(
    tallies: Tallies, *, straights: bool = True, duplicates: bool = False, n: Number | None = None
) -> Audit:
    """Judge what a three-card program printed. n is the number of hands, if the text omits it.

    >>> check_tallies("20 25 330 500 1700 7425").off
    []
    """
    return judge(tallies, assignment(Rules(straights, duplicates)), n)


@cache
def assignment(rules: Rules) -> Assignment:
    """The right program under these rules, and its mistakes, the commonest first."""
    dealer = from_deck(range(52), replace=rules.duplicates)
    straight = known.ace_either if rules.straights else known.no_straights
    mistakes = (
        *([_NO_DUPLICATES] if rules.duplicates else [known.DUPLICATES, *known.BAD_SHUFFLES]),
        *known.short_decks(replace=rules.duplicates),
        *(_STRAIGHT_SLIPS if rules.straights else [_STRAIGHTS]),
        *_SLIPS,
    )
    return Assignment(str(rules), 3, NAMES, dealer, straight, _ladder, mistakes)


def _ladder(hands: Patterns, straight: Array) -> Ladder:
    return {
        "Straight flush": straight & hands.flush,
        "Three of a kind": hands.most == 3,
        "Straight": straight,
        "Flush": hands.flush,
        "Pair": hands.most >= 2,
    }


def _one_sorted_pair(ladder: Ladder, hands: Patterns) -> Ladder:
    return ladder | {"Pair": hands.ranks[0] == hands.ranks[1]}


def _two_pairs_in_three(ladder: Ladder, hands: Patterns) -> Ladder:
    """Patterns do not record the order of the deal. But a fair dealer favours no rank, so losing
    the pairs whose odd card is 1 to 4 ranks above them, round the circle, loses the same third.
    """
    low, middle, high = hands.ranks
    return ladder | {"Pair": ladder["Pair"] & ((low + high - 2 * middle) % 13 > 4)}


_NO_DUPLICATES = WrongPart("never deals the same card twice in one hand", from_deck(range(52)))
_STRAIGHTS = WrongPart("counts straights", straight=known.ace_either)
_STRAIGHT_SLIPS = (
    WrongPart("does not count A-2-3 as a straight", straight=known.ace_high),
    WrongPart("does not count Q-K-A as a straight", straight=known.ace_low_only),
    WrongPart("lets a straight wrap around the ace, as in K-A-2", straight=known.wrapping),
    WrongPart(
        "calls any hand with max - min == 2 a straight, even with a pair", straight=known.right_span
    ),
    WrongPart("ignores straights", straight=known.no_straights),
    WrongPart("counts straight flushes as flushes", edit=tried_first("Three of a kind", "Flush")),
    WrongPart("counts straight flushes as straights", edit=never("Straight flush")),
    known.SWAPPED,
)
_SLIPS = (
    WrongPart("counts three of a kind as a pair", edit=tried_first("Pair")),
    WrongPart("compares only two of the three pairs of cards", edit=_two_pairs_in_three),
    WrongPart("looks for a pair at only one end of the sorted hand", edit=_one_sorted_pair),
    WrongPart("never finds a plain flush", edit=never("Flush")),
    known.PAIRS_FIRST,
)
