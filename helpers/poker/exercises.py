"""The poker lesson's exercises. Cards are written as in the notebook: "As", "Td", "7c"."""

import random
from collections import Counter
from collections.abc import Iterator
from math import comb, sqrt

from helpers.cards import Card
from helpers.checking.calling import Mistake, attempt_number, call_text
from helpers.checking.exercise import Exercise, Exercises, Function, by_cases
from helpers.poker.simulation import deal

__all__ = ["check", "hint", "solution"]


def has_ace(hand: list[str]) -> bool:
    return any(card[0] == "A" for card in hand)


def is_flush_draw(hand: list[str]) -> bool:
    suits = Counter(card[1] for card in hand)
    return max(suits.values()) == 4


def chance_of_aces(k: int) -> float:
    return comb(4, k) * comb(48, 5 - k) / comb(52, 5)


def deals_needed(p: float, confidence: float) -> int:
    from math import ceil, log

    # The smallest n for which (1 - p) ** n <= 1 - confidence.
    return ceil(log(1 - confidence) / log(1 - p))


def estimate_shared_suit(n: int) -> float:
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    hits = 0
    for _ in range(n):
        suits = Counter(card[1] for card in random.sample(deck, 5))
        if max(suits.values()) >= 3:
            hits += 1
    return hits / n


def _written(card: Card) -> str:
    return "23456789TJQKA"[card.rank - 2] + card.suit


def _hands() -> Iterator[tuple[list[str]]]:
    simple = [
        "2c 3d 4h 5s 7c",
        "Ac 3d 4h 5s 7c",
        "2c 3d 4h 5s Ah",
        "2h 4h 6h 8h Ts",
        "2s 4h 6h 8h Th",
    ]
    for text in [*simple, "2h 4h 6h 8h Th", "2c 2d 2h 2s 3c", "Ac Ad Ah As Kc"]:
        yield (text.split(),)
    for hand in deal(2000, seed=0):
        yield ([_written(card) for card in hand],)


def _chances() -> Iterator[tuple[float, float]]:
    for p in [0.5, 1 / 6, 0.01, 3744 / 2598960, 624 / 2598960]:
        for confidence in [0.6, 0.3, 0.9, 0.95, 0.99]:
            yield p, confidence


def _judge_shared_suit(function: Function) -> str:
    """Hold one long run against the exact value, then see that short runs differ."""
    n = 60_000
    truth = 4 * sum(comb(13, k) * comb(39, 5 - k) for k in (3, 4, 5)) / comb(52, 5)
    short = {attempt_number(function, few) for few in (7, 11, 13, 101)}
    estimate = attempt_number(function, n, most_lines=10**8)
    if abs(estimate - truth) > 5 * sqrt(truth * (1 - truth) / n):
        raise Mistake(
            f"{call_text(function, n)} should be near {truth:.3f} but was {estimate:.3f}. "
            "Do four and five of a suit count? Can a card be dealt twice? Did you divide by n?"
        )
    if short == {estimate}:
        raise Mistake("The answer is the same whatever n is. Deal n random hands and count.")
    return f"Over {n:,} hands your estimate agrees with the exact value, {truth:.4f}."


EXERCISES = Exercises(
    by_cases(has_ace, "card[0] is a card's rank. Look at every card before you say no.", _hands),
    by_cases(
        is_flush_draw,
        "Counter(card[1] for card in hand) counts the suits. Five of a suit is no draw.",
        _hands,
    ),
    by_cases(
        chance_of_aces,
        "Choose k of the 4 aces, then the rest of the hand from the 48 other cards.",
        lambda: [(k,) for k in (0, 1, 2, 3, 4, 5)],
    ),
    Exercise(
        estimate_shared_suit,
        "Deal with random.sample(deck, 5), count the suits, and ask whether the largest count is "
        "3 or more.",
        _judge_shared_suit,
    ),
    by_cases(
        deals_needed,
        "The chance of no success in n deals is (1 - p) ** n. Take logarithms, and round up.",
        _chances,
    ),
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
