"""The last exercise: a strategy, judged by its exact house edge."""

import numpy as np

from helpers.cards import DECK
from helpers.kit.checking.calls import (
    MOST_LINES,
    NO_RETURN,
    PRINTS,
    Mistake,
    brief,
    call_text,
    observe,
)
from helpers.kit.checking.exercise import Exercise, Function, same
from helpers.kit.engine.experiment import Array
from helpers.kit.phrases import counted
from helpers.three_card import edge
from helpers.three_card._fast import all_hands
from helpers.three_card.matchups import DEALER_HANDS
from helpers.three_card.pay_tables import ANTE_BONUS
from helpers.three_card.rules import LADDER, Category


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
    answer, printed, _ = observe(function, [hand.copy()], MOST_LINES)
    if same(answer, True) or same(answer, False):
        return bool(answer)
    cause = None
    if answer is None:
        cause = PRINTS if printed else NO_RETURN
    elif isinstance(answer, str):
        cause = "It gives text. Return True or False, without quotes."
    call = call_text(function, hand)
    raise Mistake(f"{call} should give True or False but gave {brief(answer)}.", cause)


def _weakness(plays: Array, best: Array) -> str:
    """What kind of hand a poor strategy gets wrong."""
    hands, names = all_hands(), edge.strength_names()
    if plays.all() or not plays.any():
        return f"It {'plays' if plays.all() else 'folds'} every hand, whatever the cards."
    folded = [LADDER[rung].lower() for rung in np.unique(hands.rungs[~plays])[::-1]]
    if good := [name for name in folded if name != Category.HIGH_CARD.lower()]:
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


MY_STRATEGY = Exercise(
    my_strategy,
    "Play any pair, flush or straight, however low. For the rest, put the ranks in a list, "
    "highest first, and compare it with the ranks of Q-6-4. A six has rank 4.",
    _judge_strategy,
)
