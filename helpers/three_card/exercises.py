"""The three-card poker lesson's exercises. A card is an index from 0 to 51, as in the notebook."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

import numpy as np

from helpers.cards import DECK
from helpers.checking.calling import Mistake, attempt, brief, call_text
from helpers.checking.exercise import Exercise, Exercises, Function, by_cases, same
from helpers.three_card import edge
from helpers.three_card.batches import all_hands
from helpers.three_card.hands import LADDER, Category
from helpers.three_card.matchups import DEALER_HANDS
from helpers.three_card.pay_tables import ANTE_BONUS

__all__ = ["check", "hint", "solution"]


def index_of(name: str) -> int:
    ranks = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
    ranks += ["Jack", "Queen", "King", "Ace"]
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
    rank, suit = name.split(" of ")
    return 4 * ranks.index(rank) + suits.index(suit)


def kicker(hand: list[int]) -> int:
    first, second, third = [card // 4 for card in hand]
    if first == second:
        return third
    if first == third:
        return second
    return first


def is_mini_royal(hand: list[int]) -> bool:
    ranks = sorted(card // 4 for card in hand)
    suits = {card % 4 for card in hand}
    return ranks == [10, 11, 12] and len(suits) == 1


def side_bet_edge(pays: list[int]) -> float:
    counts = [48, 52, 720, 1096, 3744]
    won = sum(count * pay for count, pay in zip(counts, pays, strict=True))
    lost = 16440
    return (lost - won) / 22100


def my_strategy(hand: list[int]) -> bool:
    low, middle, high = sorted(card // 4 for card in hand)
    pair = low == middle or middle == high
    flush = len({card % 4 for card in hand}) == 1
    straight = high - low == 2
    # Ranks 10, 4 and 2 are the queen, the six and the four.
    return pair or flush or straight or (high, middle, low) >= (10, 4, 2)


def _pairs() -> Iterator[tuple[list[int]]]:
    hands = all_hands()
    for hand in hands.cards.T[hands.rungs == LADDER.index(Category.PAIR)][::11].tolist():
        yield from ((list(order),) for order in permutations(hand))


def _high_hands() -> Iterator[tuple[list[int]]]:
    """Every order of every hand made of twos, threes, and jacks to aces."""
    for hand in combinations([*range(51, 35, -1), *range(8)], 3):
        yield from ((list(order),) for order in permutations(hand))


def _pay_tables() -> list[tuple[list[int]]]:
    tables = [[40, 30, 6, 4, 1], [40, 30, 6, 3, 1], [35, 25, 6, 4, 1], [50, 30, 6, 4, 2]]
    return [(table,) for table in tables]


def _same_edge(actual: Any, expected: float) -> bool:
    return bool(abs(actual - expected) < 1e-9) and np.ndim(actual) == 0


def _judge_strategy(function: Function) -> str:
    """Report a strategy's exact edge. It passes if it does better than mimicking the dealer."""

    def ask(hand: list[int]) -> bool:
        answer = attempt(function, hand.copy())
        if not (same(answer, True) or same(answer, False)):
            advice = " Is a return statement missing?" if answer is None else ""
            call = call_text(function, hand)
            raise Mistake(f"{call} should give True or False but gave {brief(answer)}.{advice}")
        return bool(answer)

    bonus, hands = ANTE_BONUS.table(), all_hands().cards.T.tolist()
    plays, best = np.array([ask(hand) for hand in hands]), edge.decisions("optimal", bonus)
    yours, target = edge.edge_of(plays, bonus), edge.house_edge("mimic")
    report = f"The house edge against your strategy is exactly {yours}, or {float(yours):.3%}."
    if (plays == best).all():
        return f"{report} No strategy does better."
    gains = edge.play_totals(bonus) + DEALER_HANDS
    worst = int(np.argmax(np.abs(gains) * (plays != best)))
    cards = " ".join(str(DECK[index]) for index in hands[worst])
    report += (
        f"\nIt decides {np.count_nonzero(plays != best):,} hands wrongly. The most costly mistake "
        f"is to {'play' if plays[worst] else 'fold'} {hands[worst]}, which is {cards}."
    )
    if yours >= target:
        raise Mistake(f"{report}\nThe target is less than {float(target):.3%}.")
    return report


EXERCISES = Exercises(
    by_cases(
        index_of,
        'name.split(" of ") gives the two words, and a list\'s index method finds each one. '
        "Then undo // 4 and % 4.",
        lambda: [(card.name,) for card in DECK],
    ),
    by_cases(
        kicker,
        "The cards come in any order. If the first two ranks match, the kicker is the third. "
        "What are the other two cases?",
        _pairs,
    ),
    by_cases(
        is_mini_royal,
        "Sort the ranks first. The queen, king and ace have ranks 10, 11 and 12.",
        _high_hands,
    ),
    by_cases(
        side_bet_edge,
        "Imagine betting 1 on each of the 22,100 hands. Every high card loses 1, and every other "
        "hand wins its payout. Divide the total loss by 22,100.",
        _pay_tables,
        _same_edge,
    ),
    Exercise(
        my_strategy,
        "Play any pair, flush or straight, however low. For the rest, put the ranks in a tuple, "
        "highest first, and compare it with the ranks of Q-6-4. A six has rank 4.",
        _judge_strategy,
    ),
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
