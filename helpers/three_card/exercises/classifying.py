"""The assignment's classify and top_card, and the usual ways to get them wrong."""

from collections.abc import Callable

from helpers.kit.checking.exercise import Function, by_cases
from helpers.kit.checking.wire import Wire
from helpers.three_card.exercises.hands import ACE_LOW, ranks, some_hands

Test = Callable[[list[int]], bool]


def _in_a_row(numbers: list[int]) -> bool:
    return numbers[0] + 2 == numbers[1] + 1 == numbers[2]


def _straight(hand: list[int]) -> bool:
    return _in_a_row(ranks(hand)) or ranks(hand) == ACE_LOW


def _flush(hand: list[int]) -> bool:
    return hand[0] % 4 == hand[1] % 4 == hand[2] % 4


def _pair(hand: list[int]) -> bool:
    return len(set(ranks(hand))) == 2


def classify(
    hand: list[int], straight: Test = _straight, flush: Test = _flush, pair: Test = _pair
) -> str:
    if straight(hand):
        return "Straight flush" if flush(hand) else "Straight"
    if len(set(ranks(hand))) == 1:
        return "Three of a kind"
    return "Flush" if flush(hand) else "Pair" if pair(hand) else "High card"


def _with(**tests: Test) -> Function:
    """A version with a faulty test."""
    return lambda hand: classify(hand, **tests)


def _calling(right: str, wrong: str) -> Function:
    """A version that gives one class the name of another."""
    return lambda hand: wrong if classify(hand) == right else classify(hand)


def _as_dealt(hand: list[int]) -> list[int]:
    return [card // 4 for card in hand]


def _spans_three(hand: list[int]) -> bool:
    return max(hand) // 4 - min(hand) // 4 == 2


def _last_true(hand: list[int]) -> str:
    weaker = {"Straight flush": "Flush", "Three of a kind": "Pair"}
    return weaker.get(classify(hand), classify(hand))


_CLASSIFY_SLIPS = {
    "It misses A-2-3. An ace may be low as well as high.": _with(
        straight=lambda hand: _in_a_row(ranks(hand))
    ),
    "It misses Q-K-A. An ace may be high as well as low.": _with(
        straight=lambda hand: _straight(hand) and min(ranks(hand)) != 10
    ),
    "It counts K-A-2 as a straight, but a straight does not wrap round the ace.": _with(
        straight=lambda hand: _straight(hand) or ranks(hand) == [0, 11, 12]
    ),
    "It takes ranks that span three as a straight, even when one is repeated.": _with(
        straight=lambda hand: _spans_three(hand) or _straight(hand)
    ),
    "It takes any ranks that span three as a straight, and it misses A-2-3.": _with(
        straight=_spans_three
    ),
    "It sees a straight only if the cards come in order. They may come in any.": _with(
        straight=lambda hand: _straight(hand) and hand == sorted(hand)
    ),
    "It sees a straight only if the cards come in order, and it misses A-2-3.": _with(
        straight=lambda hand: _in_a_row(_as_dealt(hand))
    ),
    "It never finds a straight.": _with(straight=lambda hand: False),
    "It never finds a flush.": _with(flush=lambda hand: False),
    "It calls a hand a flush when only its first two suits match.": _with(
        flush=lambda hand: hand[0] % 4 == hand[1] % 4
    ),
    "It never compares the first card with the last, so it misses some pairs.": _with(
        pair=lambda hand: hand[1] // 4 in (hand[0] // 4, hand[2] // 4)
    ),
    "It finds a pair only when the odd card is above it.": _with(
        pair=lambda hand: ranks(hand)[0] == ranks(hand)[1]
    ),
    "It finds a pair only when the odd card is below it.": _with(
        pair=lambda hand: ranks(hand)[1] == ranks(hand)[2]
    ),
    "Its test for a pair nearly always passes. Each side of an or needs its own ==.": _with(
        pair=lambda hand: hand[0] // 4 == hand[1] // 4 or hand[2] // 4 != 0
    ),
    "A weaker test wins. Is the ladder upside down, or is an elif written as if?": _last_true,
    "It calls every high card a pair. Is its test for a pair always true?": _calling(
        "High card", "Pair"
    ),
    "It calls three of a kind a pair. Put the stricter test first.": _calling(
        "Three of a kind", "Pair"
    ),
    "It settles for a flush before it asks about a straight flush.": _calling(
        "Straight flush", "Flush"
    ),
    "It settles for a straight before it asks about a straight flush.": _calling(
        "Straight flush", "Straight"
    ),
    "It takes % 13 as the rank and // 13 as the suit, but here 4 is the divisor.": (
        lambda hand: classify([4 * (card % 13) + card // 13 for card in hand])
    ),
}
_OTHER_NAMES = {"onepair": "pair", "3ofakind": "threeofakind"}


def _plain(name: str) -> str:
    """A class, without the differences of spelling that do not matter."""
    letters = "".join(filter(str.isalnum, name.casefold()))
    return _OTHER_NAMES.get(letters, letters)


CLASSIFY = by_cases(
    classify,
    "Sort the ranks. Then try the classes from the best down, and remember A-2-3.",
    some_hands,
    lambda actual, expected: _plain(actual) == _plain(expected),
    misconceptions=_CLASSIFY_SLIPS,
    wire=Wire("the name of a class, such as High card"),
)


def top_card(hand: list[int]) -> int:
    low, middle, high = sorted(hand)
    has_a_lesser_top = ranks(hand) == ACE_LOW or low // 4 == middle // 4 != high // 4
    return middle if has_a_lesser_top else high


def _first_of_its_rank(hand: list[int]) -> int:
    return next(card for card in hand if card // 4 == top_card(hand) // 4)


TOP_CARD = by_cases(
    top_card,
    "Sort the indexes. The answer is the last of them, except in two cases. Which is it then?",
    some_hands,
    misconceptions={
        "It always gives the highest card. That is wrong for some pairs, and for A-2-3.": max,
        "It takes the ace of A-2-3 as high, but there the ace is low.": (
            lambda hand: max(hand) if ranks(hand) == ACE_LOW else top_card(hand)
        ),
        "It prefers a high kicker to the pair.": (
            lambda hand: top_card(hand) if ranks(hand) == ACE_LOW else max(hand)
        ),
        "It treats three of a kind as a pair and a kicker.": (
            lambda hand: sorted(hand)[1] if len(set(ranks(hand))) == 1 else top_card(hand)
        ),
        "It gives the right rank, but not always the higher index of that rank.": (
            _first_of_its_rank
        ),
        "It gives the right rank, but the lowest index of that rank.": (
            lambda hand: _first_of_its_rank(sorted(hand))
        ),
        "It gives the card's rank, not its index.": lambda hand: top_card(hand) // 4,
        "It gives the card's place in the list, not its index from 0 to 51.": (
            lambda hand: hand.index(top_card(hand))
        ),
        "It gives the last card of the list. The cards may come in any order.": (
            lambda hand: hand[2]
        ),
    },
    wire=Wire("a card's index", int),
)
