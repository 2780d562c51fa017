"""A table of players, dealt from one deck. Hands of four cards or more rank as in lesson 1."""

from dataclasses import dataclass
from functools import cached_property

from helpers.cards import DECK, Hand, Strength, ranking
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError, Number, seed_number, whole_number
from helpers.three_card import hands
from helpers.three_card.rules import Category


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
        if others and what.startswith(Category.HIGH_CARD):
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

    >>> len(showdown(17, seed=1).seats)
    17
    """
    each = whole_number(cards, "The number of cards", 3, ranking.MOST_CARDS)
    most = len(DECK) // each
    count = whole_number(players, "The number of players", 1, 1000)
    if count > most:
        raise InputError(
            f"The deck runs out: {count:,} players with {each} cards each need {count * each:,} "
            f"cards, and it has {len(DECK)}. Try {most} players."
        )
    deck = Stream(seed).shuffled(DECK)
    dealt = (tuple(deck[i * each : (i + 1) * each]) for i in range(count))
    return Showdown(tuple(seat(i + 1, held) for i, held in enumerate(dealt)), seed_number(seed))


def seat(number: int, cards: Hand) -> Seat:
    """Judge one player's cards. An ace may be high or low, as it may with three cards."""
    if len(cards) == 3:
        return Seat(
            number, cards, hands.arranged(cards), hands.strength(cards), hands.describe(cards)
        )
    return Seat(
        number,
        cards,
        ranking.best_cards(cards, ace_low=True),
        ranking.strength(cards, ace_low=True),
        ranking.describe(cards, ace_low=True),
    )
