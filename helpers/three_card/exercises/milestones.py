"""The three-card assignment's first two milestones, about one card, and the list of all six."""

from typing import Any

from helpers.kit.checking.exercise import by_cases
from helpers.kit.checking.wire import Wire, several
from helpers.three_card.exercises.classifying import CLASSIFY, TOP_CARD, classify
from helpers.three_card.exercises.comparing import WINNER
from helpers.three_card.exercises.dealing import DEAL

RANKS = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
RANKS += ["Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


def _every_card() -> list[tuple[int]]:
    return [(card,) for card in [46, *range(46), *range(47, 52)]]


def rank_and_suit(card: int) -> tuple[int, int]:
    return card // 4, card % 4


RANK_AND_SUIT = by_cases(
    rank_and_suit,
    "Divide the index by 4. You need both the quotient and the remainder.",
    _every_card,
    misconceptions={
        "It gives the suit first. The rank comes first.": lambda card: (card % 4, card // 4),
        "It divides with /, which keeps the fraction.": lambda card: (card / 4, card % 4),
        "It rounds the quotient to the nearest whole number, not down.": (
            lambda card: (round(card / 4), card % 4)
        ),
        "It counts ranks from 2, but here a two has rank 0.": (
            lambda card: (card // 4 + 2, card % 4)
        ),
        "It counts from 1, but ranks and suits start at 0.": (
            lambda card: (card // 4 + 1, card % 4 + 1)
        ),
        "It takes the deck suit by suit, but it goes rank by rank: 0 to 3 are the twos.": (
            lambda card: (card % 13, card // 13)
        ),
        "It takes the rank as a remainder, but the deck goes rank by rank: 0 to 3 are the twos.": (
            lambda card: (card % 13, card % 4)
        ),
        "It divides by 13, but each rank has 4 cards.": lambda card: divmod(card, 13),
        "It gives words, where two numbers are wanted.": (
            lambda card: (RANKS[card // 4], SUITS[card % 4])
        ),
        "It gives only the rank. One return can give both, with a comma between.": (
            lambda card: card // 4
        ),
    },
    wire=Wire("a rank and a suit, as two numbers", several(int)),
)


def card_name(card: int, ranks: list[str] = RANKS, suits: list[str] = SUITS) -> str:
    return f"{ranks[card // 4]} of {suits[card % 4]}"


def _same_name(actual: Any, expected: Any) -> bool:
    """Whether two names match, in any capitals, and with 2 to 10 as words or as digits."""
    if not isinstance(expected, str):
        return bool(actual == expected)
    digits = {str(rank): word.casefold() for rank, word in enumerate(RANKS[:9], 2)}
    ours, theirs = (
        [digits.get(word, word) for word in name.casefold().split()] for name in (actual, expected)
    )
    return ours == theirs


CARD_NAME = by_cases(
    card_name,
    "Use the rank to pick a word from one list, and the suit to pick a word from the other.",
    _every_card,
    _same_name,
    misconceptions={
        'It needs a space on each side of "of".': lambda card: card_name(card).replace(" ", ""),
        'It leaves out the word "of".': lambda card: card_name(card).replace(" of", ""),
        "It names the suit first.": lambda card: f"{SUITS[card % 4]} of {RANKS[card // 4]}",
        "It gives separate words, not one string. Commas make a tuple.": (
            lambda card: tuple(card_name(card).split())
        ),
        'It gives separate words, not one string. Commas make a tuple, even round " of ".': (
            lambda card: card_name(card).partition(" of ")
        ),
        "It puts the ace first, but rank 0 is the two.": (
            lambda card: card_name(card, ["Ace", *RANKS])
        ),
        "It takes 2 from the rank, but ranks already start at 0, as lists do.": (
            lambda card: card_name(card - 8)
        ),
        "It takes 1 from the rank and the suit, but they start at 0, as lists do.": (
            lambda card: f"{RANKS[card // 4 - 1]} of {SUITS[card % 4 - 1]}"
        ),
        "It writes the two numbers. Look up their words in the lists.": (
            lambda card: f"{card // 4} of {card % 4}"
        ),
        "It writes the rank's own number, but rank 0 is the two.": (
            lambda card: card_name(card, [*map(str, range(9)), *RANKS[9:]])
        ),
        "It gives numbers for the jack, queen, king and ace.": (
            lambda card: card_name(card, [*map(str, range(2, 15))])
        ),
        "It takes the deck suit by suit, but it goes rank by rank: 0 to 3 are the twos.": (
            lambda card: card_name(4 * (card % 13) + card // 13)
        ),
    },
    wire=Wire("a name such as King of Hearts"),
)


MILESTONES = [RANK_AND_SUIT, CARD_NAME, DEAL, CLASSIFY, TOP_CARD, WINNER]
