"""The poker lesson's exercises. Cards are written as in the notebook: "As", "Td", "7c"."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, comb, log

from helpers.kit.checking.exercise import Exercises, by_cases
from helpers.poker.exercises.estimating import ESTIMATE_SHARED_SUIT, HANDS
from helpers.poker.exercises.hands import longest_suit, some_hands
from helpers.poker.exercises.milestones import MILESTONES

__all__ = ["check", "hint", "solution"]


def has_ace(hand: list[str]) -> bool:
    return any(card[0] == "A" for card in hand)


HAS_ACE = by_cases(
    has_ace,
    "card[0] is a card's rank. Look at every card before you say no.",
    some_hands,
    misconceptions={
        'It never finds an ace. Does it compare "A" with a whole card, or with a suit?': (
            lambda hand: False
        ),
        'It always says True. Is there a test like card == "Ac" or "Ad"? Text alone is true.': (
            lambda hand: True
        ),
        'It always gives "Ac". Each side of an or must be a whole test: text alone is true.': (
            lambda hand: "Ac"
        ),
        "Only the first card counts. Does it return before the loop has seen the rest?": (
            lambda hand: has_ace(hand[:1])
        ),
        "Only the last card counts. Does each card overwrite what the ones before it found?": (
            lambda hand: has_ace(hand[-1:])
        ),
        "It never looks at the last card.": lambda hand: has_ace(hand[:-1]),
        "It never looks at the first card, which is hand[0].": lambda hand: has_ace(hand[1:]),
        "It asks for exactly one ace, but two or more count as well.": (
            lambda hand: "".join(hand).count("A") == 1
        ),
        "It asks for two aces or more, but one is enough.": (
            lambda hand: "".join(hand).count("A") > 1
        ),
        "It gives the number of aces, not True or False.": lambda hand: "".join(hand).count("A"),
    },
)


def is_flush_draw(hand: list[str]) -> bool:
    suits = Counter(card[1] for card in hand)
    return max(suits.values()) == 4


IS_FLUSH_DRAW = by_cases(
    is_flush_draw,
    "Counter(card[1] for card in hand) counts the suits. Five of a suit is no draw.",
    some_hands,
    misconceptions={
        "It counts a finished flush too. A draw has exactly four of a suit.": (
            lambda hand: longest_suit(hand) >= 4
        ),
        "It looks for five of a suit, which is a flush, not a draw.": (
            lambda hand: longest_suit(hand) == 5
        ),
        "It counts only the first card's suit, but that card may be the odd one out.": (
            lambda hand: "".join(hand).count(hand[0][1]) == 4
        ),
        "It asks for two suits, but those may be split three and two.": (
            lambda hand: len({card[1] for card in hand}) == 2
        ),
        "It looks at the first four cards only, but the odd one may be anywhere.": (
            lambda hand: longest_suit(hand[:4]) == 4
        ),
        "It finds a draw in one suit only. Does it return before it has tried the others?": (
            lambda hand: "".join(hand).count("c") == 4
        ),
        **{
            f"It finds a draw only in {name}, but any suit will do.": (
                lambda hand, suit=name[0]: "".join(hand).count(suit) == 4
            )
            for name in ("diamonds", "hearts", "spades")
        },
        "It asks for two suits or fewer, but a draw is four of one and one of another.": (
            lambda hand: len({card[1] for card in hand}) <= 2
        ),
        "It never finds four alike. Does it count whole cards, and not their suits?": (
            lambda hand: False
        ),
        "It counts ranks, not suits. The suit is a card's second character.": (
            lambda hand: 4 in Counter(card[0] for card in hand).values()
        ),
    },
)


def chance_of_aces(k: int) -> float:
    return comb(4, k) * comb(48, 5 - k) / comb(52, 5)


CHANCE_OF_ACES = by_cases(
    chance_of_aces,
    "Choose k of the 4 aces, then the rest of the hand from the 48 other cards.",
    lambda: [(k,) for k in range(5)],
    misconceptions={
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
    },
)


def deals_needed(p: float, confidence: float) -> int:
    from math import ceil, log

    # The smallest n for which (1 - p) ** n <= 1 - confidence.
    return ceil(log(1 - confidence) / log(1 - p))


def _chances() -> Iterator[tuple[float, float]]:
    for p in [0.5, 1 / 6, 0.01, 3744 / HANDS, 624 / HANDS]:
        for confidence in [0.6, 0.3, 0.9, 0.95, 0.99]:
            yield p, confidence


DEALS_NEEDED = by_cases(
    deals_needed,
    "The chance of no success in n deals is (1 - p) ** n. Take logarithms, and round up.",
    _chances,
    misconceptions={
        "It stops one deal short of the confidence, as rounding down would.": (
            lambda p, sure: deals_needed(p, sure) - 1
        ),
        "It rounds to the nearest number of deals, which may be too few.": (
            lambda p, sure: round(log(1 - sure) / log(1 - p))
        ),
        "It gives a fraction of a deal. Only whole deals can be made.": (
            lambda p, sure: log(1 - sure) / log(1 - p)
        ),
        "It adds p for each deal, but chances of overlapping events do not add.": (
            lambda p, sure: ceil(sure / p)
        ),
        "It gives the average wait for the hand, and does not use confidence.": (
            lambda p, sure: round(1 / p)
        ),
        "It takes confidence as the chance of never seeing the hand.": (
            lambda p, sure: ceil(log(sure) / log(1 - p))
        ),
        "It takes p as the chance that a deal misses the hand.": (
            lambda p, sure: ceil(log(1 - sure) / log(p))
        ),
    },
)

EXERCISES = Exercises(
    HAS_ACE,
    IS_FLUSH_DRAW,
    CHANCE_OF_ACES,
    ESTIMATE_SHARED_SUIT,
    DEALS_NEEDED,
    milestones=MILESTONES,
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
