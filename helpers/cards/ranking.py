"""Ranking and naming the best hand among 4 to 7 cards, kickers included, for both card lessons."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from helpers.cards import ACE, Cards, Hand, Strength, in_words, read_cards
from helpers.kit.inputs import switch, whole_number

FEWEST_CARDS, MOST_CARDS = 4, 7

# The kinds of hand, best first, each with what is said after its name.
_DETAILS = {
    "Royal flush": "",
    "Straight flush": ": {top} high",
    "Four of a kind": ": {tops}",
    "Full house": ": {tops} full of {others}",
    "Flush": ": {top} high",
    "Straight": ": {top} high",
    "Three of a kind": ": {tops}",
    "Two pair": ": {tops} and {others}{kicker}",
    "One pair": ": {tops}",
    "Other": ": {top} high",
}
_FOUR_CARD_POKER = (
    "Four of a kind",
    "Straight flush",
    "Three of a kind",
    "Flush",
    "Straight",
    "Two pair",
    "One pair",
    "Other",
)
# The kinds in which a rank repeats, by the sizes of their groups.
_GROUPS = {
    (4,): "Four of a kind",
    (3, 2): "Full house",
    (3,): "Three of a kind",
    (2, 2): "Two pair",
    (2,): "One pair",
}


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
    def names(self) -> tuple[str, ...]:
        """The kinds of hand, best first. Four cards follow the game Four Card Poker."""
        return _FOUR_CARD_POKER if self.cards == 4 else tuple(_DETAILS)

    def __str__(self) -> str:
        dealt = f"best five of {self.cards}" if self.cards > 5 else self.cards
        return f"{dealt} cards, aces {'high or low' if self.ace_low else 'high'}"


class _Played(NamedTuple):
    strength: Strength
    kind: str
    cards: Hand


def classify(hand: Cards, *, ace_low: bool = False) -> str:
    """Name the best kind of hand among 4 to 7 cards.

    >>> classify("As Ks Qs Js 10s")
    'Royal flush'
    >>> classify("Ah 2c 3d 4s 5h"), classify("Ah 2c 3d 4s 5h", ace_low=True)
    ('Other', 'Straight')
    """
    return _best_play(hand, ace_low).kind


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
    _, kind, cards = _best_play(hand, ace_low)
    return kind + in_words(_DETAILS[kind], cards)


def _best_play(cards: Cards, ace_low: bool) -> _Played:
    hand = read_cards(cards, fewest=FEWEST_CARDS, most=MOST_CARDS)
    rules = Rules(len(hand), ace_low)
    return max(_judged(played, rules) for played in combinations(hand, rules.played))


def _judged(hand: Hand, rules: Rules) -> _Played:
    """Judge four or five cards, all of which count."""
    ranks = {card: card.rank for card in hand}
    if rules.ace_low and sorted(ranks.values()) == [*range(2, len(hand) + 1), ACE]:
        ranks[max(hand)] = 1
    times = Counter(ranks.values())
    ordered = sorted(hand, key=lambda card: (times[ranks[card]], ranks[card], card), reverse=True)
    tie_breakers = tuple(dict.fromkeys(ranks[card] for card in ordered))
    kind = _kind(times, flush=len({card.suit for card in hand}) == 1)
    return _Played(Strength(rules.names[::-1].index(kind), tie_breakers), kind, tuple(ordered))


def _kind(times: Counter[int], *, flush: bool) -> str:
    if groups := tuple(size for _, size in times.most_common() if size > 1):
        return _GROUPS[groups]
    straight = max(times) - min(times) == len(times) - 1
    if straight and flush:
        return "Royal flush" if (min(times), max(times)) == (10, ACE) else "Straight flush"
    return "Flush" if flush else "Straight" if straight else "Other"
