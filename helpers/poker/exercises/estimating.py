"""The one poker exercise whose answer is random."""

import random
from collections import Counter
from math import comb, sqrt

from helpers.kit.checking.calls import Mistake, attempt_number, brief, call_text
from helpers.kit.checking.causes import ROUNDED, cause_of
from helpers.kit.checking.exercise import Exercise, Function

HANDS = comb(52, 5)


def estimate_shared_suit(n: int) -> float:
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    hits = 0
    for _ in range(n):
        suits = Counter(card[1] for card in random.sample(deck, 5))
        if max(suits.values()) >= 3:
            hits += 1
    return hits / n


def _judge_shared_suit(function: Function) -> str:
    """Hold one long run against the exact value, then see that short runs are shares of n."""
    n, few = 10_000, (7, 11, 13, 101, 103)
    three, four, five = (4 * comb(13, k) * comb(39, 5 - k) / HANDS for k in (3, 4, 5))
    truth = three + four + five
    short = [attempt_number(function, size) for size in few]
    estimate = attempt_number(function, n, most_lines=10**8)

    def near(actual: float, expected: float) -> bool:
        scale = n if expected > 1 else 1
        return abs(actual - expected) / scale < 5 * sqrt(truth * (1 - truth) / n)

    if not near(estimate, truth):
        misconceptions = {
            "It counts exactly three of a suit, but four and five count too.": [three],
            "It asks for more than three of a suit, but three is enough.": [four + five],
            "It can deal one card twice in a hand.": [4 * (10 * 9 + 5 * 3 + 1) / 4**5],
            "It counts only the first card's suit.": [(3 * three + 4 * four + 5 * five) / 5],
            "It counts how many suits appear, not how many cards share one.": [
                1 - 4 * comb(13, 2) * 13**3 / HANDS
            ],
            "It tests just one suit, but any of the four will do.": [truth / 4],
            "It gives a number of hands, not their share of all n.": [truth * n],
        }
        cause = cause_of([estimate], [truth], near, misconceptions)
        if estimate in (0, 1):
            cause = None  # Too many mistakes end here for any one of them to be named.
        call = call_text(function, n)
        raise Mistake(f"{call} should be near {truth:.3f} but was {estimate:.3f}.", cause)
    for size, share in zip(few, short, strict=True):
        if abs(share * size - round(share * size)) > 1e-6:
            rounded = all(
                abs(s - round(s * m) / m) < 0.005 for s, m in zip(short, few, strict=True)
            )
            raise Mistake(
                f"{call_text(function, size)} gave {share:.6g}, which is no share of {size} hands.",
                ROUNDED if rounded else "It does not deal n hands and divide the count by n.",
            )
    singles = {attempt_number(function, 1) for _ in range(100)}
    repeatable = all(
        attempt_number(function, size) == s for size, s in zip(few, short, strict=True)
    )
    if max(singles) > 1 or (singles == {0} and not repeatable):
        raise Mistake(
            f"In 100 tries, {call_text(function, 1)} gave {brief(singles)}. Expect 0s and 1s.",
            f"It deals one hand too {'many' if max(singles) else 'few'}. Look at its range.",
        )
    return f"Over {n:,} hands your estimate agrees with the exact value, {truth:.4f}."


ESTIMATE_SHARED_SUIT = Exercise(
    estimate_shared_suit,
    "Deal with random.sample(deck, 5), count the suits, and ask whether the largest count is "
    "3 or more.",
    _judge_shared_suit,
    seconds=20,
)
