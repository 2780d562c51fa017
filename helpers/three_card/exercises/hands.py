"""Hands to try. A card is an index from 0 to 51, as in the notebook."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, cycle, pairwise, permutations, product

from helpers.cards import read_cards
from helpers.kit.engine.randomness import Stream
from helpers.three_card._fast import all_hands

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


@cache
def duels() -> list[tuple[list[int], list[int]]]:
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
    found = [tuple(map(_indexes, text.split(":"))) for text in _PLAIN_DUELS.split(",")]
    for meeting in meetings:
        ours, theirs = (equals[strength] for strength in stream.shuffled(meeting))
        player = stream.choice(ours)
        if others := [hand for hand in theirs if not set(hand) & set(player)]:
            found.append((stream.shuffled(player), stream.shuffled(stream.choice(others))))
    return [(player, dealer) for player, dealer in found]


def _indexes(text: str) -> list[int]:
    return [card.index for card in read_cards(text)]
