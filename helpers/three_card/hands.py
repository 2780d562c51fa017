"""Three-card hands as people type them and say them. The rules themselves are in rules.py."""

from dataclasses import dataclass

from helpers.cards import ACE, RANK_NAMES, RANK_SYMBOLS, Cards, Hand, Strength, plural, read_cards
from helpers.kit.inputs import switch
from helpers.three_card.rules import LADDER, Category, class_of, one_colour, strength_of


@dataclass(frozen=True)
class Rules:
    """Whether straights count, and whether the same card can be dealt more than once.

    >>> print(Rules(straights=False, duplicates=True))
    3 cards, straights ignored, duplicates allowed
    """

    straights: bool = True
    duplicates: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "straights", switch(self.straights, "straights"))
        object.__setattr__(self, "duplicates", switch(self.duplicates, "duplicates"))

    @property
    def possible(self) -> tuple[Category, ...]:
        """The classes that a hand can have, best first."""
        ignored = () if self.straights else (Category.STRAIGHT_FLUSH, Category.STRAIGHT)
        return tuple(category for category in LADDER if category not in ignored)

    def read(self, cards: Cards) -> Hand:
        """Read three cards, refusing a hand that these rules cannot deal."""
        return read_cards(cards, fewest=3, most=3, duplicates=self.duplicates)

    def __str__(self) -> str:
        straights = "straights count" if self.straights else "straights ignored"
        duplicates = "duplicates allowed" if self.duplicates else "no duplicates"
        return f"3 cards, {straights}, {duplicates}"


STANDARD = Rules()


def classify(hand: Cards, *, straights: bool = True, duplicates: bool = False) -> Category:
    """Name the highest class that three cards fit. Cards may be text or indexes from 0 to 51.

    >>> classify("Ac 2d 3h"), classify("Kc Ad 2h"), classify([0, 4, 8], straights=False)
    ('Straight', 'High card', 'Flush')
    """
    return class_of(Rules(straights, duplicates).read(hand), straights)


def strength(hand: Cards, *, straights: bool = True, duplicates: bool = False) -> Strength:
    """A value that orders hands, kickers included. Equal values are a tie.

    >>> strength("9c 9d 5h") > strength("9h 9s 4c") > strength("8c 8d Ah")
    True
    """
    return strength_of(Rules(straights, duplicates).read(hand), straights)


def describe(hand: Cards, *, straights: bool = True, duplicates: bool = False) -> str:
    """The hand in words.

    >>> describe("Kc Ad 2h"), describe("9c Ad 9h")
    ('High card: Ace of Diamonds', 'Pair: nines with an ace')
    """
    cards = Rules(straights, duplicates).read(hand)
    level, (first, _, last) = strength(cards, straights=straights, duplicates=duplicates)
    match category := LADDER[::-1][level]:
        case Category.HIGH_CARD:
            detail = max(cards).name
        case Category.PAIR:
            article = "an" if last in (8, ACE) else "a"
            detail = f"{plural(first)} with {article} {RANK_NAMES[last]}".lower()
        case Category.THREE_OF_A_KIND:
            detail = plural(first).lower()
        case _:
            detail = f"{RANK_NAMES[first].lower()} high"
    return f"{category}: {detail}"


def is_prime(hand: Cards, *, duplicates: bool = False) -> bool:
    """Whether all three cards are of one colour.

    >>> is_prime("2h 9d Kh"), is_prime("2h 9d Ks")
    (True, False)
    """
    return one_colour(Rules(duplicates=duplicates).read(hand))


def arranged(hand: Cards) -> Hand:
    """The cards in the order that breaks ties.

    >>> arranged("4d As 4h"), arranged("Ac 2d 3h")
    ((4♥, 4♦, A♠), (3♥, 2♦, A♣))
    """
    cards = sorted(STANDARD.read(hand), reverse=True)
    if cards[0].rank != strength(cards).ranks[0]:
        cards.append(cards.pop(0))  # It is a kicker or a low ace.
    return tuple(cards)


def shorthand(hand: Cards) -> str:
    """A hand's ranks as players say them, in the order that breaks ties.

    >>> shorthand("4d Qs 6h"), shorthand("Ac 2d 3h")
    ('Q-6-4', '3-2-A')
    """
    return "-".join(RANK_SYMBOLS[card.rank] for card in arranged(hand))
