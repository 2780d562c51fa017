"""The poker lesson's exercises. milestones.py has those of the assignment.

Cards are written as in the notebook: "As", "Td", "7c".
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import ceil, comb, floor, log
from unittest.mock import patch

from helpers.kit.checking.calls import Function, Mistake, attempt_number, brief, call_text
from helpers.kit.checking.cases import ROUNDED, cause_of, loop_slips
from helpers.kit.checking.exercise import Exercise, Exercises, by_cases
from helpers.kit.checking.fairness import plausible
from helpers.poker.exercises.milestones import MILESTONES, some_hands

__all__ = ["check", "hint", "solution"]

HANDS = comb(52, 5)


def _count(hand: list[str], symbol: str) -> int:
    """How many cards have this rank or suit."""
    return "".join(hand).count(symbol)


def _longest_suit(hand: list[str]) -> int:
    return max(_count(hand, suit) for suit in "cdhs")


def has_ace(hand: list[str]) -> bool:
    return any(card[0] == "A" for card in hand)


_HAS_ACE_SLIPS: dict[str, Function] = {
    'It never finds an ace. Does it compare "A" with a whole card, or a suit?': lambda _: False,
    'It always says True. In a test like card == "Ac" or "Ad", text alone is true.': lambda _: True,
    'It always gives "Ac". Each side of an or must be a whole test: text alone is true.': (
        lambda _: "Ac"
    ),
    **loop_slips(has_ace, "card"),
    "It asks for exactly one ace, but two or more count as well.": lambda h: _count(h, "A") == 1,
    "It asks for two aces or more, but one is enough.": lambda h: _count(h, "A") > 1,
    "It gives the number of aces, not True or False.": lambda h: _count(h, "A"),
}


def is_flush_draw(hand: list[str]) -> bool:
    suits = Counter(card[1] for card in hand)
    return max(suits.values()) == 4


_FLUSH_DRAW_SLIPS: dict[str, Function] = {
    "It counts a finished flush too. A draw has exactly four.": lambda h: _longest_suit(h) >= 4,
    "It looks for five of a suit, which is a flush, not a draw.": lambda h: _longest_suit(h) == 5,
    "It counts only the first card's suit, but that card may be the odd one out.": (
        lambda h: _count(h, h[0][1]) == 4
    ),
    "It asks for two suits, but those may be split three and two.": (
        lambda h: len({card[1] for card in h}) == 2
    ),
    "It looks at the first four cards only, but the odd one may be anywhere.": (
        lambda h: _longest_suit(h[:4]) == 4
    ),
    **{
        f"It finds a draw only in {name}. Does it return before it has tried the other suits?": (
            lambda h, suit=name[0]: _count(h, suit) == 4
        )
        for name in ("clubs", "diamonds", "hearts", "spades")
    },
    "It asks for two suits or fewer, but a draw is four of one and one of another.": (
        lambda h: len({card[1] for card in h}) <= 2
    ),
    "It never finds four alike. Does it count whole cards, and not their suits?": lambda _: False,
    "It counts ranks, not suits. The suit is a card's second character.": (
        lambda h: 4 in Counter(card[0] for card in h).values()
    ),
}


def chance_of_aces(k: int) -> float:
    return comb(4, k) * comb(48, 5 - k) / comb(52, 5)


_ACES_SLIPS: dict[str, Function] = {
    "It gives a number of hands. A probability is a share of all the hands.": (
        lambda k: comb(4, k) * comb(48, 5 - k)
    ),
    "It treats the cards as independent, as if each were put back before the next.": (
        lambda k: comb(5, k) * (1 / 13) ** k * (12 / 13) ** (5 - k)
    ),
    "It multiplies the chances of single cards, but each card dealt changes the deck.": (
        lambda k: (1 / 13) ** k * (12 / 13) ** (5 - k)
    ),
    "It ignores the other cards in the hand, and that each card dealt changes the deck.": (
        lambda k: (1 / 13) ** k
    ),
    "It adds five other cards to the aces, but the whole hand has five.": (
        lambda k: comb(4, k) * comb(48, 5) / HANDS
    ),
    "It does not count the ways to choose which aces.": lambda k: comb(48, 5 - k) / HANDS,
    "It does not count the ways to fill the rest of the hand.": lambda k: comb(4, k) / HANDS,
    "It fills the rest of the hand from all 52 cards, which include the aces.": (
        lambda k: comb(4, k) * comb(52, 5 - k) / HANDS
    ),
    "It lets the rest of the hand hold more aces.": (
        lambda k: comb(4, k) * comb(52 - k, 5 - k) / HANDS
    ),
    "It adds the two choices. Choices made one after the other multiply.": (
        lambda k: (comb(4, k) + comb(48, 5 - k)) / HANDS
    ),
    "It finds the chance of k aces or more, not of exactly k.": (
        lambda k: sum(map(chance_of_aces, range(k, 5)))
    ),
    "It always gives 0. Does it divide with //, which drops the fraction?": lambda k: 0,
}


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
    with patch.object(random, "sample", wraps=random.sample) as sample:
        singles = {attempt_number(function, 1) for _ in range(100)}

    def near(actual: float, expected: float) -> bool:
        return plausible(actual * n, n, expected)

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
        }
        cause = cause_of([estimate], [truth], near, misconceptions if singles <= {0, 1} else {})
        if plausible(estimate, n, truth):
            cause = "It gives a number of hands, not their share of all n."
        elif estimate in (0, 1):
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
    # A few missing cards move the estimate by less than chance does, so look at the deck itself.
    decks = [call.args[0] for call in sample.call_args_list if call.args[1:] == (5,)]
    if 40 <= (cards := len({str(card) for deck in decks for card in deck})) < 52:
        raise Mistake(f"{call_text(function, 1)} deals from {cards} different cards, not from 52.")
    repeatable = [attempt_number(function, size) for size in few] == short
    if not singles <= {0, 1} or (singles == {0} and not repeatable):
        causes = {
            "It deals one hand too many. Look at its range.": singles == {0, 1, 2},
            "It deals one hand too few. Look at its range.": singles == {0},
            "Its count does not start at 0.": singles in ({1, 2}, {-1, 0}),
        }
        gave = f"In 100 tries, {call_text(function, 1)} gave {brief(singles)}."
        raise Mistake(f"{gave} Expect 0s and 1s.", causes)
    return f"Over {n:,} hands your estimate agrees with the exact value, {truth:.4f}."


def deals_needed(p: float, confidence: float) -> int:
    from math import ceil, log

    # The smallest n for which (1 - p) ** n <= 1 - confidence.
    return ceil(log(1 - confidence) / log(1 - p))


def _chances() -> Iterator[tuple[float, float]]:
    yield from product([0.5, 1 / 6, 0.01, 3744 / HANDS, 624 / HANDS], [0.6, 0.3, 0.9, 0.95, 0.99])
    # Each of these is reached exactly, and halving leaves no rounding error to argue about.
    yield from [(0.5, 0.75), (0.5, 0.5)]


def _deals(p: float, sure: float) -> float:
    return log(1 - sure) / log(1 - p)


_DEALS_SLIPS: dict[str, Function] = {
    "It stops one deal short of the confidence.": lambda *given: deals_needed(*given) - 1,
    "It rounds down, and so stops one deal short.": lambda *given: floor(_deals(*given)),
    "It deals once more when the chance equals the confidence, but reaching it is enough.": (
        lambda *given: floor(_deals(*given)) + 1
    ),
    "It rounds to the nearest number, which may be too few.": lambda *given: round(_deals(*given)),
    "It gives a fraction of a deal. Only whole deals can be made.": _deals,
    "It adds p for each deal, but chances that overlap do not add.": lambda p, sure: ceil(sure / p),
    "It gives the average wait for the hand, and does not use confidence.": (
        lambda p, _: round(1 / p)
    ),
    "It takes confidence as the chance of never seeing the hand.": (
        lambda p, sure: deals_needed(p, 1 - sure)
    ),
    "It takes p as the chance that a deal misses.": lambda p, sure: deals_needed(1 - p, sure),
}

EXERCISES = Exercises(
    by_cases(
        has_ace,
        "card[0] is a card's rank. Look at every card before you say no.",
        some_hands,
        _HAS_ACE_SLIPS,
    ),
    by_cases(
        is_flush_draw,
        "Counter(card[1] for card in hand) counts the suits. Five of a suit is no draw.",
        some_hands,
        _FLUSH_DRAW_SLIPS,
    ),
    by_cases(
        chance_of_aces,
        "Choose k of the 4 aces, then the rest of the hand from the 48 other cards.",
        lambda: product(range(5)),
        _ACES_SLIPS,
    ),
    Exercise(
        estimate_shared_suit,
        "Deal with random.sample(deck, 5), count the suits, and ask whether the largest count is "
        "3 or more.",
        _judge_shared_suit,
        seconds=20,
    ),
    by_cases(
        deals_needed,
        "The chance of no success in n deals is (1 - p) ** n. Take logarithms, and round up.",
        _chances,
        _DEALS_SLIPS,
    ),
    milestones=MILESTONES,
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
