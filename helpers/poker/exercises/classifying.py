"""The poker assignment's classify, and the usual ways to get it wrong."""

from functools import cache

from helpers.cards.ranking import Rules
from helpers.kit.checking.exercise import Function, by_cases
from helpers.kit.checking.wire import Wire
from helpers.kit.tallies.mistakes import WrongPart, kinds
from helpers.kit.tallies.patterns import place_of
from helpers.poker._tallies import assignment
from helpers.poker.exercises.hands import all_kinds
from helpers.poker.rules import RANKS, classify, is_flush, ladder, ranks_of

_ASSIGNMENT = assignment(Rules())


def _making(mistake: WrongPart) -> Function:
    """The version of classify that makes one of the mistakes which tallies can show too."""
    called = cache(lambda: kinds(_ASSIGNMENT, mistake))
    return lambda hand: _ASSIGNMENT.names[called()[place_of(ranks_of(hand), is_flush(hand))]]


def _unsorted(hand: list[str]) -> str:
    ranks = ranks_of(hand)
    in_order = "".join(card[0] for card in hand) in RANKS
    passed = ladder(ranks, is_flush(hand), in_order)
    return next((kind for kind in passed if passed[kind]), "Other")


MISCONCEPTIONS = {
    f"It {mistake.words}. {mistake.advice}".strip(): _making(mistake)
    for mistake in _ASSIGNMENT.mistakes
    if not mistake.dealer
} | {"It sees a straight only if the cards come in order. They may come in any.": _unsorted}

_OTHER_NAMES = {
    "high card": "other",
    "nothing": "other",
    "pair": "one pair",
    "two pairs": "two pair",
    "3 of a kind": "three of a kind",
    "4 of a kind": "four of a kind",
}


def plain_name(name: str) -> str:
    """A kind of hand, without the differences of spelling that do not matter.

    >>> plain_name("Two_Pairs"), plain_name("High card")
    ('two pair', 'other')
    """
    plain = " ".join(name.casefold().replace("_", " ").replace("-", " ").split())
    return _OTHER_NAMES.get(plain, plain)


CLASSIFY = by_cases(
    classify,
    "Count how often each rank appears. If none repeats, ask about a flush and a straight.",
    all_kinds,
    lambda actual, expected: plain_name(actual) == plain_name(expected),
    misconceptions=MISCONCEPTIONS,
    wire=Wire("the name of a hand, such as Two pair"),
)
