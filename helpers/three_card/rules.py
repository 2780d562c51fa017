"""The rules of three-card poker: which hand is the stronger, and what the ante wins.

A card has a rank from 2 to 14, the ace, and a suit. A hand is a tuple of three cards.
"""

from enum import StrEnum

from helpers.cards import ACE, QUEEN, Hand, Strength


class Category(StrEnum):
    """The six classes of hand, best first."""

    STRAIGHT_FLUSH = "Straight flush"
    THREE_OF_A_KIND = "Three of a kind"
    STRAIGHT = "Straight"
    FLUSH = "Flush"
    PAIR = "Pair"
    HIGH_CARD = "High card"

    def __repr__(self) -> str:
        return repr(self.value)


LADDER = tuple(Category)
NAMES = tuple(category.value for category in LADDER)

QUEEN_HIGH = Strength(0, (QUEEN, 3, 2))
"""The weakest hand with which the dealer qualifies."""


def fits(hand: Hand, straights: bool = True) -> list[Category]:
    """Every class whose test the hand passes, best first.

    >>> from helpers.cards import read_cards
    >>> fits(read_cards("7c 7d 7h"))
    ['Three of a kind', 'Pair', 'High card']
    """
    low, middle, high = sorted(card.rank for card in hand)
    in_a_row = low + 2 == middle + 1 == high or (low, middle, high) == (2, 3, ACE)
    straight = straights and in_a_row
    flush = hand[0].suit == hand[1].suit == hand[2].suit
    passes = {
        Category.STRAIGHT_FLUSH: straight and flush,
        Category.THREE_OF_A_KIND: low == high,
        Category.STRAIGHT: straight,
        Category.FLUSH: flush,
        Category.PAIR: middle in (low, high),
        Category.HIGH_CARD: True,
    }
    return [category for category in LADDER if passes[category]]


def class_of(hand: Hand, straights: bool = True) -> Category:
    """The best class that the hand fits."""
    return fits(hand, straights)[0]


def strength_of(hand: Hand, straights: bool = True) -> Strength:
    """A value that orders hands: the level of the class, then the ranks that break ties.

    >>> from helpers.cards import read_cards
    >>> strength_of(read_cards("9c Ad 9h"))
    Strength(level=1, ranks=(9, 9, 14))
    """
    category = class_of(hand, straights)
    low, middle, high = sorted(card.rank for card in hand)
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) and high - low > 2:
        low, middle, high = 1, 2, 3  # In A-2-3 the ace counts as 1.
    elif category is Category.PAIR and low == middle:
        low, high = high, low  # The pair matters more than the odd card.
    level = len(LADDER) - 1 - LADDER.index(category)
    return Strength(level, (high, middle, low))


def one_colour(cards: Hand) -> bool:
    """Whether the cards are all red or all black, which wins the Prime bet."""
    return len({card.is_red for card in cards}) == 1


def outcome_of(player: Hand, dealer: Hand, played: bool) -> tuple[str, dict[str, int]]:
    """How a round ends, and what each chip wins on the ante and on the Play bet.

    >>> from helpers.cards import read_cards
    >>> outcome_of(read_cards("2c 3d 5h"), read_cards("Jc 9d 4h"), played=True)
    ('The dealer does not qualify', {'Ante': 1, 'Play': 0})
    """
    if not played:
        return "You fold", {"Ante": -1}
    ours, theirs = strength_of(player), strength_of(dealer)
    if theirs < QUEEN_HIGH:
        return "The dealer does not qualify", {"Ante": 1, "Play": 0}
    if ours > theirs:
        return "You win", {"Ante": 1, "Play": 1}
    if ours < theirs:
        return "The dealer wins", {"Ante": -1, "Play": -1}
    return "A tie", {"Ante": 0, "Play": 0}
