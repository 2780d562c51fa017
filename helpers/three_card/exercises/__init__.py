"""The three-card poker lesson's exercises. milestones.py has those of the assignment.

A card is an index from 0 to 51, as in the notebook.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, permutations

import numpy as np

from helpers import three_card
from helpers.cards import DECK
from helpers.kit.checking.calls import MOST_LINES, Function, Mistake, home_of, observe, stand_in
from helpers.kit.checking.cases import same
from helpers.kit.checking.exercise import Exercise, Exercises, by_cases
from helpers.kit.engine.experiment import Array
from helpers.kit.phrases import counted
from helpers.three_card import edge
from helpers.three_card._fast import DEALER_HANDS, all_hands
from helpers.three_card._mistakes import classify, is_flush, ranks
from helpers.three_card.exercises.milestones import BY_SUIT, FROM_TWO, MILESTONES, some_hands
from helpers.three_card.pay_tables import ANTE_BONUS
from helpers.three_card.rules import CLASSES

__all__ = ["check", "hint", "solution"]

_QKA = [10, 11, 12]
_LOSES = 16440 / 22100


def index_of(name: str) -> int:
    ranks = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
    ranks += ["Jack", "Queen", "King", "Ace"]
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
    rank, suit = name.split(" of ")
    return 4 * ranks.index(rank) + suits.index(suit)


def _from_numbers(combine: Function) -> Function:
    return lambda name: combine(*divmod(index_of(name), 4))


_WRONG_SUMS: dict[str, Function] = {
    "It adds the rank and the suit, but each rank takes up four indexes.": lambda r, s: r + s,
    "It multiplies the rank by the suit.": lambda r, s: r * s,
    BY_SUIT: lambda r, s: r + 13 * s,
    "It multiplies the rank by 13, but each rank has 4 cards.": lambda r, s: 13 * r + s,
    "It multiplies the suit by 4, where the rank should be.": lambda r, s: r + 4 * s,
    FROM_TWO: lambda r, s: 4 * (r + 2) + s,
    "It leaves out the suit.": lambda r, s: 4 * r,
    "It gives the rank, not the index.": lambda r, s: r,
    "It gives the rank and the suit. Combine them into one number.": lambda r, s: (r, s),
}


def kicker(hand: list[int]) -> int:
    first, second, third = [card // 4 for card in hand]
    if first == second:
        return third
    if first == third:
        return second
    return first


_KICKER_SLIPS: dict[str, Function] = {
    "It gives the rank of the pair, not of the odd card.": lambda h: ranks(h)[1],
    "It gives an index, not a rank.": lambda h: next(c for c in h if c // 4 == kicker(h)),
    "It gives the highest rank, but the kicker may be below the pair.": lambda h: ranks(h)[2],
    "It gives the lowest rank, but the kicker may be above the pair.": lambda h: ranks(h)[0],
    **{
        f"It always takes the {which} card. Does it compare ranks? No two indexes are equal.": (
            lambda h, place=place: h[place] // 4
        )
        for place, which in enumerate(["first", "middle", "last"])
    },
    "It misses the case in which the kicker lies between the two cards of the pair.": (
        lambda h: h[2] // 4 if h[0] // 4 == h[1] // 4 else h[0] // 4
    ),
    FROM_TWO: lambda h: kicker(h) + 2,
}


def is_mini_royal(hand: list[int]) -> bool:
    ranks = sorted(card // 4 for card in hand)
    suits = {card % 4 for card in hand}
    return ranks == [10, 11, 12] and len(suits) == 1


def _high_hands() -> Iterator[tuple[list[int]]]:
    """Every order of every hand of queens, kings and aces, and then other hands."""
    for hand in combinations(range(51, 39, -1), 3):
        yield from ((list(order),) for order in permutations(hand))
    yield from some_hands()


_MINI_ROYAL_SLIPS: dict[str, Function] = {
    "It does not ask whether the suits match.": lambda h: ranks(h) == _QKA,
    "It works only if the cards come lowest first. They may come in any order.": (
        lambda h: is_mini_royal(h) and h == sorted(h)
    ),
    "It accepts A-2-3 of one suit, where the ace is low.": (
        lambda h: classify(h) == "Straight flush" and 12 in ranks(h)
    ),
    "It accepts any straight flush.": lambda h: classify(h) == "Straight flush",
    "It accepts any flush with an ace.": lambda h: is_flush(h) and 12 in ranks(h),
    "It accepts any flush.": is_flush,
    "It looks for J-Q-K. The queen has rank 10.": lambda h: is_flush(h) and ranks(h) == [9, 10, 11],
    "It accepts the right ranks or a flush, but a mini royal needs both.": (
        lambda h: is_flush(h) or ranks(h) == _QKA
    ),
    "It is never True. Are the ranks in order? The ace's is 12.": lambda _: False,
}


def side_bet_edge(pays: list[int]) -> float:
    counts = [48, 52, 720, 1096, 3744]
    won = sum(count * pay for count, pay in zip(counts, pays, strict=True))
    lost = 16440
    return (lost - won) / 22100


_PAY_TABLES = [[40, 30, 6, 4, 1], [40, 30, 6, 3, 1], [35, 25, 5, 4, 1], [50, 30, 6, 4, 2]]
_WRONG_EDGES: dict[str, Function] = {
    "It gives what the player wins. The house edge is what the player loses.": lambda e: -e,
    "It takes the stake from winners too, but theirs is handed back.": lambda e: e + 1 - _LOSES,
    "It counts a winner's stake as winnings, but it is only handed back.": lambda e: e - 1 + _LOSES,
    "It gives the average payout, and leaves out the hands that lose.": lambda e: _LOSES - e,
    "It leaves out the hands that lose.": lambda e: e - _LOSES,
    "It gives the loss over all 22,100 hands, not over one.": lambda e: 22100 * e,
}
_EDGE_SLIPS: dict[str, Function] = {
    **{why: lambda pays, f=f: f(side_bet_edge(pays)) for why, f in _WRONG_EDGES.items()},
    "It reads the payouts worst hand first.": lambda pays: side_bet_edge(pays[::-1]),
    "It swaps the straight and the flush. With three cards the straight is better.": (
        lambda pays: side_bet_edge([*pays[:2], pays[3], pays[2], pays[4]])
    ),
    "It uses 40-30-6-4-1 whatever pays is.": lambda _: side_bet_edge(_PAY_TABLES[0]),
}


def my_strategy(hand: list[int]) -> bool:
    low, middle, high = sorted(card // 4 for card in hand)
    pair = low == middle or middle == high
    flush = len({card % 4 for card in hand}) == 1
    straight = high - low == 2
    # Ranks 10, 4 and 2 are the queen, the six and the four.
    return pair or flush or straight or [high, middle, low] >= [10, 4, 2]


def _judge_strategy(function: Function) -> str:
    """Report a strategy's exact edge. It passes if it does better than mimicking the dealer."""
    bonus, hands = ANTE_BONUS.table(), all_hands().cards.T.tolist()
    totals = dict(zip(map(frozenset, hands), edge.play_totals(bonus).tolist(), strict=True))

    def value(hand: list[int]) -> Fraction:
        return Fraction(totals[frozenset(hand)], DEALER_HANDS)

    # The lesson's value_of_playing visits every dealer's hand, which would take many minutes.
    right = by_cases(lambda hand: float(value(hand)), "", lambda: islice(some_hands(), 8))
    with (
        stand_in(home_of(function), "value_of_playing", right.judge, value),
        stand_in(vars(three_card), "value_of_playing", right.judge, value),
    ):
        plays = np.array([_ask(function, hand) for hand in hands])
    best = edge.decisions("optimal", bonus)
    yours, target = edge.edge_of(plays, bonus), edge.house_edge("mimic")
    report = f"The house edge against your strategy is exactly {yours}, or {float(yours):.3%}."
    if (plays == best).all():
        return f"{report} No strategy does better."
    gains = edge.play_totals(bonus) + DEALER_HANDS
    worst = int(np.argmax(np.abs(gains) * (plays != best)))
    cards = " ".join(str(DECK[index]) for index in hands[worst])
    mistakes = counted(int(np.count_nonzero(plays != best)), "hand")
    report += (
        f"\nIt decides {mistakes} wrongly. The most costly mistake "
        f"is to {'play' if plays[worst] else 'fold'} {hands[worst]}, which is {cards}."
    )
    if yours >= target:
        swapped = "It says True to fold, but True means play."
        cause = swapped if edge.edge_of(~plays, bonus) <= target else _weakness(plays, best)
        raise Mistake(f"{report}\nThe target is less than {float(target):.3%}.", cause)
    return report


def _ask(function: Function, hand: list[int]) -> bool:
    done = observe(function, [hand.copy()], MOST_LINES)
    if same(done.value, True) or same(done.value, False):
        return bool(done.value)
    cause = {"It gives text. Return True or False, without quotes.": isinstance(done.value, str)}
    raise done.should_give("True or False", cause)


def _weakness(plays: Array, best: Array) -> str:
    """What kind of hand a poor strategy gets wrong."""
    hands, names = all_hands(), edge.strength_names()
    if plays.all() or not plays.any():
        return f"It {'plays' if plays.all() else 'folds'} every hand, whatever the cards."
    folded = [CLASSES[rung].lower() for rung in np.unique(hands.rungs[~plays])[::-1]]
    if good := [name for name in folded if name != "high card"]:
        classes = " or ".join(f"a {name}" for name in good).replace("a three", "three")
        return f"It sometimes folds {classes}. However low, such a hand beats every high card."
    lowest_played, highest_folded = hands.strengths[plays].min(), hands.strengths[~plays].max()
    if lowest_played < highest_folded:
        return (
            f"It plays {names[lowest_played]} but folds {names[highest_folded]}, which is better. "
            "Compare the highest ranks first, and look at the next only if those match."
        )
    if lowest_played == highest_folded:
        return f"Its choice for {names[lowest_played]} depends on the suits."
    side = "too many" if plays.sum() > best.sum() else "too few"
    return f"It plays {names[lowest_played]} or better, which is {side} hands."


EXERCISES = Exercises(
    by_cases(
        index_of,
        'name.split(" of ") gives the two words, and a list\'s index method finds each one. '
        "Then undo // 4 and % 4.",
        lambda: [(card.name,) for card in DECK],
        {why: _from_numbers(combine) for why, combine in _WRONG_SUMS.items()},
    ),
    by_cases(
        kicker,
        "The cards come in any order. If the first two ranks match, the kicker is the third. "
        "What are the other two cases?",
        lambda: (case for case in some_hands() if classify(*case) == "Pair"),
        _KICKER_SLIPS,
    ),
    by_cases(
        is_mini_royal,
        "Sort the ranks first. The queen, king and ace have ranks 10, 11 and 12.",
        _high_hands,
        _MINI_ROYAL_SLIPS,
    ),
    by_cases(
        side_bet_edge,
        "Imagine betting 1 on each of the 22,100 hands. Every high card loses 1, and every other "
        "hand wins its payout. Divide the total loss by 22,100.",
        lambda: zip(_PAY_TABLES),
        _EDGE_SLIPS,
        accepts=partial(same, tolerance=1e-9),
    ),
    Exercise(
        my_strategy,
        "Play any pair, flush or straight, however low. For the rest, put the ranks in a list, "
        "highest first, and compare it with the ranks of Q-6-4. A six has rank 4.",
        _judge_strategy,
        seconds=30,  # It is asked about all 22,100 hands.
    ),
    milestones=MILESTONES,
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
