"""Hands to try, and the right and wrong ways to classify and compare them.

A card is an index from 0 to 51, as in the notebook.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, cycle, pairwise, permutations, product
from typing import Any

from helpers.cards import DECK, read_cards
from helpers.kit.checking.calls import Function
from helpers.kit.engine.randomness import Stream
from helpers.three_card._fast import all_hands
from helpers.three_card.rules import NAMES, strength_of

Key = Callable[[list[int]], Any]

ACE_LOW = [0, 1, 12]

_PLAIN_HANDS = "2c 5d 9h, 2c 2d 9h, 2c 9d 9h, 2h 5h 9h, 2c 3d 4h, 2c 2d 2h, 2h 3h 4h, Ac 2d 3h"
_PLAIN_DUELS = """2c 2d 9h : 3c 6d Kh, 3c 6d Jh : 2c 5d Kh, 2c 5d Kh : 2d 5h Ks,
9c 9d 2h : 8c 8d Ah, 9c 9d 4h : 9h 9s 5c, 2c 3d 4h : 5s 9s Ks, Ac 2d 3h : 2c 3d 4h"""


def ranks(hand: list[int]) -> list[int]:
    """A hand's ranks, lowest first."""
    return sorted(card // 4 for card in hand)


def some_hands() -> Iterator[tuple[list[int]]]:
    """A few plain hands. Then every choice of ranks in every order, and as a flush too."""
    yield from ((_indexes(text),) for text in _PLAIN_HANDS.split(","))
    stream = Stream(0)
    mixed_suits = cycle([suits for suits in product(range(4), repeat=3) if len(set(suits)) > 1])
    for chosen in product(range(13), repeat=3):
        hands = (
            [4 * rank + suit for rank, suit in zip(chosen, suits, strict=True)]
            for suits in mixed_suits
        )
        yield (next(hand for hand in hands if len(set(hand)) == 3),)
    for chosen in combinations(range(13), 3):
        flush = [4 * rank + sum(chosen) % 4 for rank in stream.shuffled(chosen)]
        in_a_row = chosen[2] - chosen[0] == 2 or list(chosen) == ACE_LOW
        yield from ((list(order),) for order in (permutations(flush) if in_a_row else [flush]))


def duels() -> Iterator[tuple[list[int], ...]]:
    """Pairs of hands from one deck: plain ones, then close ones, ties and any at all."""
    stream, every = Stream(1), all_hands()
    equals = defaultdict(list)
    for strength, hand in zip(every.strengths.tolist(), every.cards.T.tolist(), strict=True):
        equals[strength].append(hand)
    strengths = sorted(equals)
    meetings = [
        *pairwise(strengths),
        *((strength, strength) for strength in strengths[::5]),
        *pairwise(stream.shuffled(strengths)),
    ]
    yield from (tuple(map(_indexes, text.split(":"))) for text in _PLAIN_DUELS.split(","))
    for meeting in meetings:
        ours, theirs = (equals[strength] for strength in stream.shuffled(meeting))
        player = stream.choice(ours)
        if others := [hand for hand in theirs if not set(hand) & set(player)]:
            yield stream.shuffled(player), stream.shuffled(stream.choice(others))


def _indexes(text: str) -> list[int]:
    return [card.index for card in read_cards(text)]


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


def _spans_three(hand: list[int]) -> bool:
    return max(hand) // 4 - min(hand) // 4 == 2


_WRONG_STRAIGHTS: dict[str, Key] = {
    "It misses A-2-3. An ace may be low as well as high.": lambda h: _in_a_row(ranks(h)),
    "It misses Q-K-A. An ace may be high as well as low.": lambda h: _straight(h) and min(h) < 40,
    "It counts K-A-2 as a straight, but a straight does not wrap round the ace.": (
        lambda h: _straight(h) or ranks(h) == [0, 11, 12]
    ),
    "It takes ranks that span three as a straight, even when one is repeated.": (
        lambda h: _spans_three(h) or _straight(h)
    ),
    "It takes any ranks that span three as a straight, and it misses A-2-3.": _spans_three,
    "It sees a straight only if the cards come in order. They may come in any.": (
        lambda h: _straight(h) and h == sorted(h)
    ),
    "It sees a straight only if the cards come in order, and it misses A-2-3.": (
        lambda h: _in_a_row([card // 4 for card in h])
    ),
    "It never finds a straight.": lambda _: False,
}
_WRONG_FLUSHES: dict[str, Key] = {
    "It never finds a flush.": lambda _: False,
    "It calls a hand a flush when only its first two suits match.": lambda h: h[0] % 4 == h[1] % 4,
}
_WRONG_PAIRS: dict[str, Key] = {
    "It never compares the first card with the last, so it misses some pairs.": (
        lambda h: h[1] // 4 in (h[0] // 4, h[2] // 4)
    ),
    "It finds a pair only when the odd card is above it.": lambda h: ranks(h)[0] == ranks(h)[1],
    "It finds a pair only when the odd card is below it.": lambda h: ranks(h)[1] == ranks(h)[2],
    "Its test for a pair nearly always passes. Each side of an or needs its own ==.": (
        lambda h: h[0] // 4 == h[1] // 4 or h[2] // 4 != 0
    ),
    "It calls every high card a pair. Is its test for a pair always true?": lambda _: True,
}
_AS_PAIR, _AS_FLUSH = {"Three of a kind": "Pair"}, {"Straight flush": "Flush"}
_WRONG_ORDERS = {
    "A weaker test wins. Is the ladder upside down, or an elif an if?": _AS_PAIR | _AS_FLUSH,
    "It calls three of a kind a pair. Put the stricter test first.": _AS_PAIR,
    "It settles for a flush before it asks about a straight flush.": _AS_FLUSH,
    "It settles for a straight before it asks about a straight flush.": {NAMES[0]: "Straight"},
}
CLASSIFY_SLIPS: dict[str, Function] = {
    **{why: partial(classify, straight=test) for why, test in _WRONG_STRAIGHTS.items()},
    **{why: partial(classify, flush=test) for why, test in _WRONG_FLUSHES.items()},
    **{why: partial(classify, pair=test) for why, test in _WRONG_PAIRS.items()},
    **{why: _saying(classify, names) for why, names in _WRONG_ORDERS.items()},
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
    return -NAMES.index(classify(hand))


def _tie_breakers(hand: list[int]) -> tuple[int, ...]:
    return strength_of(tuple(DECK[card] for card in hand)).ranks


def winner(
    player: list[int], dealer: list[int], level: Key = _level, then: Key = _tie_breakers
) -> str:
    ours, theirs = (level(player), then(player)), (level(dealer), then(dealer))
    return "Player" if ours > theirs else "Dealer" if ours < theirs else "Tie"


def _swapping(one: str, other: str) -> Key:
    return lambda hand: -NAMES.index(_saying(classify, {one: other, other: one})(hand))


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
    "It lets three of a kind beat a straight flush.": _swapping(*NAMES[:2]),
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
