"""The rules of three-card poker: which hand is the stronger, and what the ante wins.

A card has a rank from 2 to 14, the ace, and a suit. A hand is a tuple of three cards.
"""

from helpers.cards import ACE, QUEEN, Hand, Strength

CLASSES = ("Straight flush", "Three of a kind", "Straight", "Flush", "Pair", "High card")

QUEEN_HIGH = Strength(0, (QUEEN, 3, 2))
"""The weakest hand with which the dealer qualifies."""


def ladder(ranks: list[int], flush: bool, straight: bool) -> dict[str, bool]:
    """Whether three sorted ranks pass the test for each class, best first."""
    low, middle, high = ranks
    return {
        "Straight flush": straight and flush,
        "Three of a kind": low == high,
        "Straight": straight,
        "Flush": flush,
        "Pair": middle in (low, high),
        "High card": True,
    }


def fits(hand: Hand, straights: bool = True) -> list[str]:
    """Every class whose test the hand passes. The first is the hand's own.

    >>> from helpers.cards import read_cards
    >>> fits(read_cards("7c 7d 7h"))
    ['Three of a kind', 'Pair', 'High card']
    """
    low, middle, high = ranks = sorted(card.rank for card in hand)
    in_a_row = low + 2 == middle + 1 == high or ranks == [2, 3, ACE]
    flush = hand[0].suit == hand[1].suit == hand[2].suit
    return [name for name, passes in ladder(ranks, flush, straights and in_a_row).items() if passes]


def strength_of(hand: Hand, straights: bool = True) -> Strength:
    """A value that orders hands: the level of the class, then the ranks that break ties.

    >>> from helpers.cards import read_cards
    >>> strength_of(read_cards("9c Ad 9h"))
    Strength(level=1, ranks=(9, 9, 14))
    """
    name = fits(hand, straights)[0]
    low, middle, high = sorted(card.rank for card in hand)
    if name in ("Straight", "Straight flush") and high - low > 2:
        low, middle, high = 1, 2, 3  # In A-2-3 the ace counts as 1.
    elif name == "Pair" and low == middle:
        low, high = high, low  # The pair matters more than the odd card.
    return Strength(CLASSES[::-1].index(name), (high, middle, low))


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
