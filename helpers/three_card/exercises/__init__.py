"""The three-card poker lesson's exercises. A card is an index from 0 to 51, as in the notebook."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

from helpers.cards import DECK
from helpers.kit.checking.calls import is_number
from helpers.kit.checking.exercise import Exercises, by_cases
from helpers.three_card.exercises.classifying import classify
from helpers.three_card.exercises.hands import ranks, some_hands
from helpers.three_card.exercises.milestones import MILESTONES
from helpers.three_card.exercises.strategy import MY_STRATEGY

__all__ = ["check", "hint", "solution"]


def index_of(name: str) -> int:
    ranks = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
    ranks += ["Jack", "Queen", "King", "Ace"]
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
    rank, suit = name.split(" of ")
    return 4 * ranks.index(rank) + suits.index(suit)


def _numbers(name: str) -> tuple[int, int]:
    return divmod(index_of(name), 4)


INDEX_OF = by_cases(
    index_of,
    'name.split(" of ") gives the two words, and a list\'s index method finds each one. '
    "Then undo // 4 and % 4.",
    lambda: [(card.name,) for card in DECK],
    misconceptions={
        "It adds the rank and the suit, but each rank takes up four indexes.": (
            lambda name: sum(_numbers(name))
        ),
        "It multiplies the rank by the suit.": lambda name: _numbers(name)[0] * _numbers(name)[1],
        "It takes the deck suit by suit, but it goes rank by rank: 0 to 3 are the twos.": (
            lambda name: _numbers(name)[0] + 13 * _numbers(name)[1]
        ),
        "It multiplies the rank by 13, but each rank has 4 cards.": (
            lambda name: 13 * _numbers(name)[0] + _numbers(name)[1]
        ),
        "It multiplies the suit by 4, where the rank should be.": (
            lambda name: _numbers(name)[0] + 4 * _numbers(name)[1]
        ),
        "It counts ranks from 2, but here a two has rank 0.": lambda name: index_of(name) + 8,
        "It leaves out the suit.": lambda name: 4 * _numbers(name)[0],
        "It gives the rank, not the index.": lambda name: _numbers(name)[0],
        "It gives the rank and the suit. Combine them into one number.": _numbers,
    },
)


def kicker(hand: list[int]) -> int:
    first, second, third = [card // 4 for card in hand]
    if first == second:
        return third
    if first == third:
        return second
    return first


KICKER = by_cases(
    kicker,
    "The cards come in any order. If the first two ranks match, the kicker is the third. "
    "What are the other two cases?",
    lambda: (case for case in some_hands() if classify(*case) == "Pair"),
    misconceptions={
        "It gives the rank of the pair, not of the odd card.": lambda hand: ranks(hand)[1],
        "It gives the kicker's index, not its rank.": (
            lambda hand: next(card for card in hand if card // 4 == kicker(hand))
        ),
        "It gives the highest rank, but the kicker may be below the pair.": (
            lambda hand: ranks(hand)[2]
        ),
        "It gives the lowest rank, but the kicker may be above the pair.": (
            lambda hand: ranks(hand)[0]
        ),
        "It always takes the last card. Does it compare ranks? No two indexes are equal.": (
            lambda hand: hand[2] // 4
        ),
        "It always takes the first card. Does it compare ranks? No two indexes are equal.": (
            lambda hand: hand[0] // 4
        ),
        "It always takes the middle card. Does it compare ranks? No two indexes are equal.": (
            lambda hand: hand[1] // 4
        ),
        "It misses the case in which the kicker lies between the two cards of the pair.": (
            lambda hand: hand[2] // 4 if hand[0] // 4 == hand[1] // 4 else hand[0] // 4
        ),
        "It counts ranks from 2, but here a two has rank 0.": lambda hand: kicker(hand) + 2,
    },
)


def is_mini_royal(hand: list[int]) -> bool:
    ranks = sorted(card // 4 for card in hand)
    suits = {card % 4 for card in hand}
    return ranks == [10, 11, 12] and len(suits) == 1


def _high_hands() -> Iterator[tuple[list[int]]]:
    """Every order of every hand of queens, kings and aces, and then other hands."""
    for hand in combinations(range(51, 39, -1), 3):
        yield from ((list(order),) for order in permutations(hand))
    yield from some_hands()


def _suited(hand: list[int]) -> bool:
    return classify(hand) in ("Flush", "Straight flush")


IS_MINI_ROYAL = by_cases(
    is_mini_royal,
    "Sort the ranks first. The queen, king and ace have ranks 10, 11 and 12.",
    _high_hands,
    misconceptions={
        "It does not ask whether the suits match.": lambda hand: ranks(hand) == [10, 11, 12],
        "It works only if the cards come lowest first. They may come in any order.": (
            lambda hand: is_mini_royal(hand) and hand == sorted(hand)
        ),
        "It accepts A-2-3 of one suit, where the ace is low.": (
            lambda hand: classify(hand) == "Straight flush" and 12 in ranks(hand)
        ),
        "It accepts any straight flush.": lambda hand: classify(hand) == "Straight flush",
        "It accepts any flush with an ace.": lambda hand: _suited(hand) and 12 in ranks(hand),
        "It accepts any flush.": _suited,
        "It looks for J-Q-K. The queen has rank 10.": (
            lambda hand: _suited(hand) and ranks(hand) == [9, 10, 11]
        ),
        "It accepts the right ranks or a flush, but a mini royal needs both.": (
            lambda hand: _suited(hand) or ranks(hand) == [10, 11, 12]
        ),
        "It is never True. Are the ranks in order? The ace's is 12.": lambda hand: False,
    },
)


def side_bet_edge(pays: list[int]) -> float:
    counts = [48, 52, 720, 1096, 3744]
    won = sum(count * pay for count, pay in zip(counts, pays, strict=True))
    lost = 16440
    return (lost - won) / 22100


def _pay_tables() -> list[tuple[list[int]]]:
    tables = [[40, 30, 6, 4, 1], [40, 30, 6, 3, 1], [35, 25, 5, 4, 1], [50, 30, 6, 4, 2]]
    return [(table,) for table in tables]


def _same_edge(actual: Any, expected: float) -> bool:
    return is_number(actual) and abs(float(actual) - expected) < 1e-9


_LOSES = 16440 / 22100

SIDE_BET_EDGE = by_cases(
    side_bet_edge,
    "Imagine betting 1 on each of the 22,100 hands. Every high card loses 1, and every other "
    "hand wins its payout. Divide the total loss by 22,100.",
    _pay_tables,
    _same_edge,
    misconceptions={
        "It gives what the player wins. The house edge is what the player loses.": (
            lambda pays: -side_bet_edge(pays)
        ),
        "It takes the stake from winners too, but a bet that wins is handed back.": (
            lambda pays: side_bet_edge(pays) + 1 - _LOSES
        ),
        "It counts a winner's stake as winnings, though it is only handed back.": (
            lambda pays: side_bet_edge(pays) - 1 + _LOSES
        ),
        "It gives the average payout, and leaves out the hands that lose.": (
            lambda pays: _LOSES - side_bet_edge(pays)
        ),
        "It leaves out the hands that lose.": lambda pays: side_bet_edge(pays) - _LOSES,
        "It gives the loss over all 22,100 hands, not over one.": (
            lambda pays: 22100 * side_bet_edge(pays)
        ),
        "It reads the payouts worst hand first.": lambda pays: side_bet_edge(pays[::-1]),
        "It swaps the straight and the flush. With three cards the straight is better.": (
            lambda pays: side_bet_edge([*pays[:2], pays[3], pays[2], pays[4]])
        ),
        "It uses 40-30-6-4-1 whatever pays is.": lambda pays: side_bet_edge([40, 30, 6, 4, 1]),
    },
)

EXERCISES = Exercises(
    INDEX_OF, KICKER, IS_MINI_ROYAL, SIDE_BET_EDGE, MY_STRATEGY, milestones=MILESTONES
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
