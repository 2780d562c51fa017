"""Three-card hands as people type them and say them, alone or at a table of players."""

from dataclasses import dataclass
from functools import cached_property

from helpers.cards import DECK, RANK_SYMBOLS, Cards, Hand, Strength, in_words, ranking, read_cards
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError, Number, seed_number, switch, whole_number
from helpers.three_card.rules import CLASSES, fits, one_colour, strength_of

_DETAILS = {"High card": "{card}", "Pair": "{tops}{kicker}", "Three of a kind": "{tops}"}


@dataclass(frozen=True)
class Variant:
    """Whether straights count, and whether the same card can be dealt more than once.

    >>> print(Variant(straights=False, duplicates=True))
    3 cards, straights ignored, duplicates allowed
    """

    straights: bool = True
    duplicates: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "straights", switch(self.straights, "straights"))
        object.__setattr__(self, "duplicates", switch(self.duplicates, "duplicates"))

    @property
    def possible(self) -> list[str]:
        """The classes that a hand can have, best first."""
        return [name for name in CLASSES if self.straights or "Straight" not in name]

    def read(self, cards: Cards) -> Hand:
        """Read three cards, refusing a hand that this variant cannot deal."""
        return read_cards(cards, fewest=3, most=3, duplicates=self.duplicates)

    def __str__(self) -> str:
        straights = "straights count" if self.straights else "straights ignored"
        duplicates = "duplicates allowed" if self.duplicates else "no duplicates"
        return f"3 cards, {straights}, {duplicates}"


STANDARD = Variant()


def classify(hand: Cards, *, straights: bool = True, duplicates: bool = False) -> str:
    """Name the highest class that three cards fit. Cards may be text or indexes from 0 to 51.

    >>> classify("Ac 2d 3h"), classify("Kc Ad 2h"), classify([0, 4, 8], straights=False)
    ('Straight', 'High card', 'Flush')
    """
    return fits(Variant(straights, duplicates).read(hand), straights)[0]


def strength(hand: Cards, *, straights: bool = True, duplicates: bool = False) -> Strength:
    """A value that orders hands, kickers included. Equal values are a tie.

    >>> strength("9c 9d 5h") > strength("9h 9s 4c") > strength("8c 8d Ah")
    True
    """
    return strength_of(Variant(straights, duplicates).read(hand), straights)


def describe(hand: Cards, *, straights: bool = True, duplicates: bool = False) -> str:
    """The hand in words.

    >>> describe("Kc Ad 2h"), describe("9c Ad 9h")
    ('High card: Ace of Diamonds', 'Pair: nines with an ace')
    """
    cards = arranged(Variant(straights, duplicates).read(hand), straights)
    name = fits(cards, straights)[0]
    return f"{name}: {in_words(_DETAILS.get(name, '{top} high'), cards)}"


def is_prime(hand: Cards, *, duplicates: bool = False) -> bool:
    """Whether all three cards are of one colour.

    >>> is_prime("2h 9d Kh"), is_prime("2h 9d Ks")
    (True, False)
    """
    return one_colour(Variant(duplicates=duplicates).read(hand))


def arranged(hand: Hand, straights: bool = True) -> Hand:
    """The cards in the order that breaks ties.

    >>> arranged(read_cards("4d As 4h")), arranged(read_cards("Ac 2d 3h"))
    ((4♥, 4♦, A♠), (3♥, 2♦, A♣))
    """
    high, middle, low = sorted(hand, reverse=True)
    leads = high.rank == strength_of(hand, straights).ranks[0]  # A kicker or a low ace does not.
    return (high, middle, low) if leads else (middle, low, high)


def shorthand(hand: Cards) -> str:
    """A hand's ranks as players say them, in the order that breaks ties.

    >>> shorthand("4d Qs 6h"), shorthand("Ac 2d 3h")
    ('Q-6-4', '3-2-A')
    """
    return "-".join(RANK_SYMBOLS[card.rank] for card in arranged(STANDARD.read(hand)))


@dataclass(frozen=True)
class Seat:
    """One player's cards, and what they are worth."""

    number: int
    cards: Hand
    best: Hand
    """The cards that count: all of them or the best five, the most important first."""
    strength: Strength
    description: str


@dataclass(frozen=True)
class Showdown:
    """Everybody's cards, face up."""

    seats: tuple[Seat, ...]
    seed: int

    @cached_property
    def winners(self) -> tuple[Seat, ...]:
        """The player with the strongest hand, or all who tie for it."""
        best = max(seat.strength for seat in self.seats)
        return tuple(seat for seat in self.seats if seat.strength == best)

    @property
    def verdict(self) -> str:
        """Who wins, and with what."""
        *others, last = (str(seat.number) for seat in self.winners)
        who = f"Players {', '.join(others)} and {last} tie" if others else f"Player {last} wins"
        what = self.winners[0].description
        if others and what.startswith("High card"):
            what = what.partition(" of ")[0]  # The tied cards have different suits.
        return f"{who}. {what}"

    def __repr__(self) -> str:
        lines = [
            f"Player {seat.number}: {' '.join(map(str, seat.cards))}  {seat.description}"
            for seat in self.seats
        ]
        return "\n".join([*lines, self.verdict])


def showdown(players: Number, *, seed: int, cards: Number = 3) -> Showdown:
    """Deal 3 to 7 cards to each player from one deck, and find the winner or winners.

    Four cards or more rank as in lesson 1. An ace may be high or low, as it may with three.

    >>> len(showdown(17, seed=1).seats)
    17
    """
    each = whole_number(cards, "The number of cards", 3, ranking.MOST_CARDS)
    count = whole_number(players, "The number of players", 1, 1000)
    if count * each > len(DECK):
        raise InputError(
            f"The deck runs out: {count:,} players with {each} cards each need {count * each:,} "
            f"cards, and it has {len(DECK)}. Try {len(DECK) // each} players."
        )
    deck = Stream(seed).shuffled(DECK)
    dealt = (tuple(deck[i * each : (i + 1) * each]) for i in range(count))
    return Showdown(tuple(seat(i + 1, held) for i, held in enumerate(dealt)), seed_number(seed))


def seat(number: int, cards: Hand) -> Seat:
    """Judge one player's cards."""
    if len(cards) == 3:
        return Seat(number, cards, arranged(cards), strength(cards), describe(cards))
    best = ranking.best_cards(cards, ace_low=True)
    worth, words = ranking.strength(best, ace_low=True), ranking.describe(best, ace_low=True)
    return Seat(number, cards, best, worth, words)
