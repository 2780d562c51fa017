"""The assignment's winner, and the usual ways to get it wrong."""

from collections.abc import Callable
from typing import Any

from helpers.kit.checking.exercise import Function, by_cases
from helpers.kit.checking.wire import Wire
from helpers.three_card.exercises.classifying import classify
from helpers.three_card.exercises.hands import ACE_LOW, duels, ranks
from helpers.three_card.rules import NAMES

Key = Callable[[list[int]], Any]


def _level(hand: list[int]) -> int:
    return -NAMES.index(classify(hand))


def _tie_breakers(hand: list[int]) -> list[int]:
    low, middle, high = ranks(hand)
    if ranks(hand) == ACE_LOW:
        return [1, 0, -1]
    return [low, middle, high] if low == middle else [high, middle, low]


def winner(
    player: list[int], dealer: list[int], level: Key = _level, then: Key = _tie_breakers
) -> str:
    ours, theirs = (level(player), then(player)), (level(dealer), then(dealer))
    return "Player" if ours > theirs else "Dealer" if ours < theirs else "Tie"


def _comparing(**keys: Key) -> Function:
    """A version that ranks the classes, or the hands within one, in some other way."""
    return lambda player, dealer: winner(player, dealer, **keys)


def _swapping(one: str, other: str) -> Function:
    names = [{one: other, other: one}.get(name, name) for name in NAMES]
    return _comparing(level=lambda hand: -names.index(classify(hand)))


def _saying(changes: dict[str, str], version: Function = winner) -> Function:
    return lambda *hands: changes.get(version(*hands), version(*hands))


def _highest_first(hand: list[int]) -> list[int]:
    return ranks(hand)[::-1]


def _unless_ace_low(key: Key, otherwise: Key) -> Key:
    return lambda hand: otherwise(hand) if ranks(hand) == ACE_LOW else key(hand)


def _if_dealer_qualifies(player: list[int], dealer: list[int]) -> str:
    qualifies = classify(dealer) != "High card" or max(ranks(dealer)) >= 10
    return winner(player, dealer) if qualifies else "Player"


_BY_CLASS = _comparing(then=lambda hand: 0)
_SLIPS = {
    "It calls two hands of one class a tie, without comparing their ranks.": _BY_CLASS,
    "It gives the dealer every round in which the classes match.": _saying(
        {"Tie": "Dealer"}, _BY_CLASS
    ),
    "It gives a tie to the dealer.": _saying({"Tie": "Dealer"}),
    "It gives a tie to the player.": _saying({"Tie": "Player"}),
    "It names the loser.": _saying({"Player": "Dealer", "Dealer": "Player"}),
    "It takes A-2-3 as a high straight, but that is the lowest one.": _comparing(
        then=_unless_ace_low(_tie_breakers, _highest_first)
    ),
    "It lets a high kicker count before the pair.": _comparing(
        then=_unless_ace_low(_highest_first, _tie_breakers)
    ),
    "It always starts at the highest rank. That is wrong for some pairs, and for A-2-3.": (
        _comparing(then=_highest_first)
    ),
    "It compares the lowest ranks first.": _comparing(then=ranks),
    "Within a class it compares the highest ranks, and nothing else.": _comparing(
        then=lambda hand: max(ranks(hand))
    ),
    "It stops at the top cards' ranks. If those match, the other cards decide.": _comparing(
        then=lambda hand: _tie_breakers(hand)[0]
    ),
    "It compares the top cards' indexes, so a suit decides when their ranks match.": _comparing(
        then=lambda hand: max(c for c in hand if c // 4 == _tie_breakers(hand)[0])
    ),
    "It compares the highest indexes, so it uses suits and ignores the other cards.": _comparing(
        then=max
    ),
    "It adds up the ranks, but one high card beats any number of lower ones.": _comparing(
        then=lambda hand: sum(ranks(hand))
    ),
    "It compares the names of the classes, which puts them in alphabetical order.": _comparing(
        level=classify
    ),
    "It compares only the names of the classes, which puts them in alphabetical order.": (
        _comparing(level=classify, then=lambda hand: 0)
    ),
    "It lets the worse class win. Is your list of classes best first?": _comparing(
        level=lambda hand: -_level(hand)
    ),
    "It lets a flush beat a straight. With three cards the straight is better.": _swapping(
        "Flush", "Straight"
    ),
    "It lets three of a kind beat a straight flush.": _swapping(
        "Three of a kind", "Straight flush"
    ),
    "It asks whether the dealer qualifies, but here the better hand simply wins.": (
        _if_dealer_qualifies
    ),
}


def _plain(answer: str) -> str:
    word = answer.casefold().strip(" .!").removesuffix(" wins")
    return "tie" if word in ("draw", "push") else word


WINNER = by_cases(
    winner,
    "Make a list for each hand: its class as a number, then its ranks in the order that they "
    "count. Python compares lists item by item.",
    duels,
    lambda actual, expected: _plain(actual) == _plain(expected),
    misconceptions=_SLIPS,
    wire=Wire("Player, Dealer or Tie"),
)
