"""The common mistakes in a three-card program. They explain its tallies, or its wrong answers.

A card is an index from 0 to 51, as in the notebook.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from helpers.cards import DECK
from helpers.kit.inputs import Number
from helpers.kit.tallies import Audit, judge
from helpers.kit.tallies import mistakes as known
from helpers.kit.tallies.mistakes import BETTER_FIRST, Assignment, WrongPart
from helpers.kit.tallies.reader import Tallies
from helpers.three_card.hands import STANDARD, Variant
from helpers.three_card.rules import CLASSES, ladder, strength_of

Function = Callable[..., Any]
Key = Callable[[list[int]], Any]

ACE_LOW = [0, 1, 12]


def check_tallies(
    tallies: Tallies, *, straights: bool = True, duplicates: bool = False, n: Number | None = None
) -> Audit:
    """Judge what a three-card program printed. n is the number of hands, if the text omits it.

    >>> check_tallies("20 25 330 500 1700 7425").off
    []
    """
    return judge(tallies, assignment(Variant(straights, duplicates)), n)


@cache
def assignment(rules: Variant) -> Assignment:
    """The right program under these rules, and its mistakes, the commonest first."""
    dealer = partial(known.fair_deal, replace=rules.duplicates)
    straight = known.ace_either if rules.straights else known.no_straights
    mistakes = (
        *([_NO_DUPLICATES] if rules.duplicates else [known.DUPLICATES, *known.BAD_SHUFFLES]),
        *known.short_decks(replace=rules.duplicates),
        *(_STRAIGHT_SLIPS if rules.straights else [_STRAIGHTS]),
        *_SLIPS,
        _TWO_PAIRS_IN_THREE,
        known.PAIRS_FIRST,
    )
    return Assignment(str(rules), 3, CLASSES, dealer, straight, ladder, mistakes)


_EITHER_END = "An ace may be high or low."
_NO_DUPLICATES = WrongPart("never deals the same card twice in one hand", dealer=known.fair_deal)
_STRAIGHTS = WrongPart("counts straights", straight=known.ace_either)
_STRAIGHT_SLIPS = (
    WrongPart("does not count A-2-3 as a straight", _EITHER_END, straight=known.ace_high),
    WrongPart("does not count Q-K-A as a straight", _EITHER_END, straight=known.ace_low),
    WrongPart("lets a straight wrap around the ace, as in K-A-2", straight=known.wrapping),
    WrongPart(
        "calls any hand with max - min == 2 a straight, even with a pair",
        "That test misses A-2-3 too.",
        straight=known.right_span,
    ),
    WrongPart("never finds a straight", straight=known.no_straights),
    WrongPart(
        "counts straight flushes as flushes", BETTER_FIRST, first=["Three of a kind", "Flush"]
    ),
    WrongPart("counts straight flushes as straights", BETTER_FIRST, skips=["Straight flush"]),
    known.SWAPPED,
)
_SLIPS = (
    WrongPart("counts three of a kind as a pair", "Put the stricter test first.", first=["Pair"]),
    WrongPart(
        "looks for a pair at only one end of the sorted hand",
        tests={"Pair": lambda h, _: h.ranks[0] == h.ranks[1]},
    ),
    known.NO_FLUSHES,
)
# Patterns do not record the order of the deal. But a fair dealer favours no rank, so losing the
# pairs whose odd card is 1 to 4 ranks above them, round the circle, loses the same third.
_TWO_PAIRS_IN_THREE = WrongPart(
    "compares only two of the three pairs of cards",
    tests={"Pair": lambda h, passes: passes["Pair"] & ((h.ranks - h.ranks[1]).sum(0) % 13 > 4)},
)


def ranks(hand: list[int]) -> list[int]:
    """A hand's ranks, lowest first."""
    return sorted(card // 4 for card in hand)


def _in_a_row(numbers: list[int]) -> bool:
    return numbers[0] + 2 == numbers[1] + 1 == numbers[2]


def _straight(hand: list[int]) -> bool:
    return _in_a_row(ranks(hand)) or ranks(hand) == ACE_LOW


def is_flush(hand: list[int]) -> bool:
    """Whether the three suits match."""
    return hand[0] % 4 == hand[1] % 4 == hand[2] % 4


def _pair(hand: list[int]) -> bool:
    return len(set(ranks(hand))) == 2


def classify(
    hand: list[int], straight: Key = _straight, flush: Key = is_flush, pair: Key = _pair
) -> str:
    if straight(hand):
        return "Straight flush" if flush(hand) else "Straight"
    if len(set(ranks(hand))) == 1:
        return "Three of a kind"
    return "Flush" if flush(hand) else "Pair" if pair(hand) else "High card"


def _saying(version: Function, changes: dict[str, str]) -> Function:
    """A version with some of its answers changed for others."""
    return lambda *hands: changes.get(version(*hands), version(*hands))


_WRONG_STRAIGHTS: dict[str, Key] = {
    "It takes ranks that span three as a straight, even when one is repeated.": (
        lambda h: max(h) // 4 - min(h) // 4 == 2 or _straight(h)
    ),
    "It sees a straight only if the cards come in order. They may come in any.": (
        lambda h: _straight(h) and h == sorted(h)
    ),
    "It sees a straight only if the cards come in order, and it misses A-2-3.": (
        lambda h: _in_a_row([card // 4 for card in h])
    ),
}
_WRONG_FLUSHES: dict[str, Key] = {
    "It never finds a flush.": lambda _: False,
    "It calls a hand a flush when only its first two suits match.": lambda h: h[0] % 4 == h[1] % 4,
}
_WRONG_PAIRS: dict[str, Key] = {
    "It never compares the first card with the last, so it misses some pairs.": (
        lambda h: h[1] // 4 in (h[0] // 4, h[2] // 4)
    ),
    "It finds a pair only when the odd card is below it.": lambda h: ranks(h)[1] == ranks(h)[2],
    "Its test for a pair nearly always passes. Each side of an or needs its own ==.": (
        lambda h: h[0] // 4 == h[1] // 4 or h[2] // 4 != 0
    ),
    "It calls every high card a pair. Is its test for a pair always true?": lambda _: True,
}
CLASSIFY_SLIPS: dict[str, Function] = {
    **known.wrong_versions(
        assignment(STANDARD), _STRAIGHT_SLIPS + _SLIPS, lambda h: (ranks(h), is_flush(h))
    ),
    **{why: partial(classify, straight=test) for why, test in _WRONG_STRAIGHTS.items()},
    **{why: partial(classify, flush=test) for why, test in _WRONG_FLUSHES.items()},
    **{why: partial(classify, pair=test) for why, test in _WRONG_PAIRS.items()},
    "A weaker test wins. Is the ladder upside down, or an elif an if?": (
        _saying(classify, {"Three of a kind": "Pair", "Straight flush": "Flush"})
    ),
    "It takes % 13 as the rank and // 13 as the suit, but here 4 is the divisor.": (
        lambda h: classify([4 * (card % 13) + card // 13 for card in h])
    ),
}


def top_card(hand: list[int]) -> int:
    low, middle, high = sorted(hand)
    has_a_lesser_top = ranks(hand) == ACE_LOW or low // 4 == middle // 4 != high // 4
    return middle if has_a_lesser_top else high


def _first_of_its_rank(hand: list[int]) -> int:
    return next(card for card in hand if card // 4 == top_card(hand) // 4)


def _if_ace_low(key: Key, otherwise: Key) -> Key:
    return lambda hand: key(hand) if ranks(hand) == ACE_LOW else otherwise(hand)


TOP_CARD_SLIPS: dict[str, Function] = {
    "It always gives the highest card. That is wrong for some pairs, and for A-2-3.": max,
    "It takes the ace of A-2-3 as high, but there the ace is low.": _if_ace_low(max, top_card),
    "It prefers a high kicker to the pair.": _if_ace_low(top_card, max),
    "It treats three of a kind as a pair and a kicker.": (
        lambda h: sorted(h)[1] if len(set(ranks(h))) == 1 else top_card(h)
    ),
    "It gives the right rank, but not always the higher index of that rank.": _first_of_its_rank,
    "It gives the lowest index of the right rank.": lambda h: _first_of_its_rank(sorted(h)),
    "It gives the card's rank, not its index.": lambda h: top_card(h) // 4,
    "It gives the card's place in the list, not its index.": lambda h: h.index(top_card(h)),
    "It gives the last card of the list. The cards may come in any order.": lambda h: h[2],
}


def _level(hand: list[int]) -> int:
    return -CLASSES.index(classify(hand))


def _tie_breakers(hand: list[int]) -> tuple[int, ...]:
    return strength_of(tuple(DECK[card] for card in hand)).ranks


def winner(
    player: list[int], dealer: list[int], level: Key = _level, then: Key = _tie_breakers
) -> str:
    ours, theirs = (level(player), then(player)), (level(dealer), then(dealer))
    return "Player" if ours > theirs else "Dealer" if ours < theirs else "Tie"


def _swapping(one: str, other: str) -> Key:
    return lambda hand: -CLASSES.index(_saying(classify, {one: other, other: one})(hand))


def _highest_first(hand: list[int]) -> tuple[int, ...]:
    return tuple(DECK[card].rank for card in sorted(hand, reverse=True))


def _if_dealer_qualifies(player: list[int], dealer: list[int]) -> str:
    qualifies = classify(dealer) != "High card" or max(ranks(dealer)) >= 10
    return winner(player, dealer) if qualifies else "Player"


_WRONG_TIE_BREAKERS: dict[str, Key] = {
    "It calls two hands of one class a tie, without comparing their ranks.": lambda _: 0,
    "It takes the lowest straight, A-2-3, as high.": _if_ace_low(_highest_first, _tie_breakers),
    "It lets a high kicker count before the pair.": _if_ace_low(_tie_breakers, _highest_first),
    "It always starts at the highest rank. That is wrong for some pairs and A-2-3.": _highest_first,
    "It compares the lowest ranks first.": ranks,
    "Within a class it compares the highest ranks, and nothing else.": lambda h: max(ranks(h)),
    "It stops at the top cards' ranks. If those match, the other cards decide.": (
        lambda h: top_card(h) // 4
    ),
    "It compares the top cards' indexes, so a suit decides when their ranks match.": top_card,
    "It compares the highest indexes, so it uses suits and ignores the other cards.": max,
    "It adds up the ranks, but one high card beats any lower ones.": lambda h: sum(ranks(h)),
}
_WRONG_LEVELS: dict[str, Key] = {
    "It compares the names of the classes, which puts them in alphabetical order.": classify,
    "It lets the worse class win. Is your list of classes best first?": lambda h: -_level(h),
    "It lets a flush beat a straight, as it would with five cards.": _swapping("Flush", "Straight"),
    "It lets three of a kind beat a straight flush.": _swapping(*CLASSES[:2]),
}
_BY_CLASS = partial(winner, then=lambda _: 0)
WINNER_SLIPS: dict[str, Function] = {
    **{why: partial(winner, then=key) for why, key in _WRONG_TIE_BREAKERS.items()},
    **{why: partial(winner, level=key) for why, key in _WRONG_LEVELS.items()},
    "It gives the dealer every round of matching classes.": _saying(_BY_CLASS, {"Tie": "Dealer"}),
    "It gives a tie to the dealer.": _saying(winner, {"Tie": "Dealer"}),
    "It gives a tie to the player.": _saying(winner, {"Tie": "Player"}),
    "It names the loser.": lambda player, dealer: winner(dealer, player),
    "It compares only the classes' names, alphabetically.": partial(_BY_CLASS, level=classify),
    "It asks whether the dealer qualifies, but here the better hand wins.": _if_dealer_qualifies,
}
