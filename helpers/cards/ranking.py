"""Ranking and naming the best hand among 4 to 7 cards, kickers included, for both card lessons."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from helpers.cards import ACE, RANK_NAMES, Card, Cards, Hand, Strength, plural, read_cards
from helpers.kit.inputs import switch, whole_number

FEWEST_CARDS, MOST_CARDS = 4, 7


class Category(StrEnum):
    """The ten kinds of hand, best first."""

    ROYAL_FLUSH = "Royal flush"
    STRAIGHT_FLUSH = "Straight flush"
    FOUR_OF_A_KIND = "Four of a kind"
    FULL_HOUSE = "Full house"
    FLUSH = "Flush"
    STRAIGHT = "Straight"
    THREE_OF_A_KIND = "Three of a kind"
    TWO_PAIR = "Two pair"
    ONE_PAIR = "One pair"
    OTHER = "Other"

    def __repr__(self) -> str:
        return repr(self.value)


FIVE_CARD_ORDER = tuple(Category)
FOUR_CARD_ORDER = (
    Category.FOUR_OF_A_KIND,
    Category.STRAIGHT_FLUSH,
    Category.THREE_OF_A_KIND,
    Category.FLUSH,
    Category.STRAIGHT,
    Category.TWO_PAIR,
    Category.ONE_PAIR,
    Category.OTHER,
)


@dataclass(frozen=True)
class Rules:
    """How many cards are dealt, and whether an ace may also start a straight.

    >>> print(Rules(cards=7, ace_low=True))
    best five of 7 cards, aces high or low
    """

    cards: int = 5
    ace_low: bool = False

    def __post_init__(self) -> None:
        cards = whole_number(self.cards, "The number of cards", FEWEST_CARDS, MOST_CARDS)
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "ace_low", switch(self.ace_low, "ace_low"))

    @property
    def played(self) -> int:
        """How many of the cards count. A straight or a flush needs all of these."""
        return min(self.cards, 5)

    @property
    def order(self) -> tuple[Category, ...]:
        """The kinds of hand, best first. Four cards follow the game Four Card Poker."""
        return FOUR_CARD_ORDER if self.cards == 4 else FIVE_CARD_ORDER

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the kinds of hand, best first."""
        return tuple(category.value for category in self.order)

    def __str__(self) -> str:
        dealt = f"best five of {self.cards}" if self.cards > 5 else self.cards
        return f"{dealt} cards, aces {'high or low' if self.ace_low else 'high'}"


class _Played(NamedTuple):
    strength: Strength
    category: Category
    cards: Hand


def classify(hand: Cards, *, ace_low: bool = False) -> Category:
    """Name the best kind of hand among 4 to 7 cards.

    >>> classify("As Ks Qs Js 10s")
    'Royal flush'
    >>> classify("Ah 2c 3d 4s 5h"), classify("Ah 2c 3d 4s 5h", ace_low=True)
    ('Other', 'Straight')
    """
    return _best_play(hand, ace_low).category


def strength(hand: Cards, *, ace_low: bool = False) -> Strength:
    """A value that orders hands of one size, kickers included. Equal values are a tie.

    >>> strength("Ks Kh 9d 4c 3s") > strength("Kc Kd 9h 4s 2s")
    True
    """
    return _best_play(hand, ace_low).strength


def best_cards(hand: Cards, *, ace_low: bool = False) -> Hand:
    """The cards that count, the most important first.

    >>> best_cards("7h 5c 4d 8s 4h 7d 8c")
    (8♠, 8♣, 7♥, 7♦, 5♣)
    """
    return _best_play(hand, ace_low).cards


def describe(hand: Cards, *, ace_low: bool = False) -> str:
    """The hand in words.

    >>> describe("Ks Kh Kd 4s 4h 4d 2c")
    'Full house: kings full of fours'
    """
    (_, ranks), category, _ = _best_play(hand, ace_low)
    names = [RANK_NAMES.get(rank, "ace").lower() for rank in ranks]
    groups = [plural(rank).lower() for rank in ranks[:2]]
    match category:
        case Category.ROYAL_FLUSH:
            return str(category)
        case Category.FULL_HOUSE:
            detail = f"{groups[0]} full of {groups[1]}"
        case Category.TWO_PAIR:
            detail = f"{groups[0]} and {groups[1]}"
            for kicker in names[2:]:
                detail += f" with {'an' if kicker in ('ace', 'eight') else 'a'} {kicker}"
        case Category.FOUR_OF_A_KIND | Category.THREE_OF_A_KIND | Category.ONE_PAIR:
            detail = groups[0]
        case _:
            detail = f"{names[0]} high"
    return f"{category}: {detail}"


def _best_play(cards: Cards, ace_low: bool) -> _Played:
    hand = read_cards(cards, fewest=FEWEST_CARDS, most=MOST_CARDS)
    rules = Rules(len(hand), ace_low)
    return max(_judged(played, rules) for played in combinations(hand, rules.played))


def _judged(hand: Hand, rules: Rules) -> _Played:
    """Judge four or five cards, all of which count."""
    ranks = [card.rank for card in hand]
    if rules.ace_low and sorted(ranks) == [*range(2, len(hand) + 1), ACE]:
        ranks = [1 if rank == ACE else rank for rank in ranks]
    times = Counter(ranks)

    def importance(pair: tuple[int, Card]) -> tuple[int, int, str]:
        rank, card = pair
        return times[rank], rank, card.suit

    ordered = sorted(zip(ranks, hand, strict=True), key=importance, reverse=True)
    tie_breakers = tuple(dict.fromkeys(rank for rank, _ in ordered))
    category = _category(times, flush=len({card.suit for card in hand}) == 1)
    level = len(rules.order) - 1 - rules.order.index(category)
    return _Played(Strength(level, tie_breakers), category, tuple(card for _, card in ordered))


def _category(times: Counter[int], *, flush: bool) -> Category:
    match sorted(times.values(), reverse=True):
        case [4, *_]:
            return Category.FOUR_OF_A_KIND
        case [3, 2]:
            return Category.FULL_HOUSE
        case [3, *_]:
            return Category.THREE_OF_A_KIND
        case [2, 2, *_]:
            return Category.TWO_PAIR
        case [2, *_]:
            return Category.ONE_PAIR
    straight = max(times) - min(times) == len(times) - 1
    if straight and flush:
        royal = (min(times), max(times)) == (10, ACE)
        return Category.ROYAL_FLUSH if royal else Category.STRAIGHT_FLUSH
    if flush:
        return Category.FLUSH
    return Category.STRAIGHT if straight else Category.OTHER
