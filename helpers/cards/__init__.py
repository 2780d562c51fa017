"""Playing cards, and the many ways that people write them."""

import numbers
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from helpers.kit.inputs import InputError, quoted, whole_number

__all__ = ["DECK", "Card", "read_cards"]

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
SUITS = "cdhs"

_RANK_WORDS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
RANK_SYMBOLS = dict(zip(RANKS, [*"23456789", "10", *"JQKA"], strict=True))
SUIT_NAMES = dict(zip(SUITS, ["Clubs", "Diamonds", "Hearts", "Spades"], strict=True))
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """A card: a rank from 2 to 14 (the ace) and a suit, "c", "d", "h" or "s".

    >>> Card(13, "h"), Card(13, "h").name, Card(13, "h").index
    (K♥, 'King of Hearts', 46)
    """

    rank: int
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in RANKS or self.suit not in tuple(SUITS):
            raise InputError(
                f"No card has rank {quoted(self.rank)} and suit {quoted(self.suit)}. "
                "Ranks run from 2 to 14 and suits are c, d, h and s, as in Card(14, 's')."
            )

    def __repr__(self) -> str:
        return RANK_SYMBOLS[self.rank] + SUIT_SYMBOLS[self.suit]

    @property
    def name(self) -> str:
        """The card in words."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    @property
    def index(self) -> int:
        """The card's place in DECK: index // 4 gives its rank less 2, and index % 4 its suit."""
        return (self.rank - 2) * 4 + SUITS.index(self.suit)

    @property
    def is_red(self) -> bool:
        """Whether the card is a diamond or a heart."""
        return self.suit in "dh"


DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)

Hand: TypeAlias = tuple[Card, ...]
Cards: TypeAlias = str | Iterable[Card | str | int]
"""Cards as text, or one by one as Card values, text or places in DECK."""


class Strength(NamedTuple):
    """A value that orders hands: the level of the category, then the ranks that break ties."""

    level: int
    ranks: tuple[int, ...]


def plural(rank: int) -> str:
    """Several cards of a rank, in words.

    >>> plural(6), plural(KING)
    ('Sixes', 'Kings')
    """
    return RANK_NAMES[rank] + ("es" if rank == 6 else "s")


def read_cards(cards: Cards, *, fewest: int = 1, most: int = 52, duplicates: bool = False) -> Hand:
    """Read a hand of cards, refusing a wrong number of them or a card that appears twice.

    >>> read_cards("10c, tD 10♥ ten of spades")
    (10♣, 10♦, 10♥, 10♠)
    """
    if isinstance(cards, str):
        hand = _read_text(cards)
    elif isinstance(cards, Iterable) and not isinstance(cards, bytes):
        hand = tuple(card for item in cards for card in _read_item(item))
    else:
        raise InputError(f"{quoted(cards)} is not a hand of cards. {_EXAMPLE}")
    if not fewest <= len(hand) <= most:
        wanted = str(most) if fewest == most else f"{fewest} to {most}"
        example = " ".join(["As", "Kd", "10c", "7h", "2s", "9d", "4c"][:fewest])
        raise InputError(f"A hand needs {wanted} cards, not {len(hand)}. Try {example}.")
    if not duplicates and len(set(hand)) < len(hand):
        twin = max(hand, key=hand.count)
        times = "twice" if hand.count(twin) == 2 else f"{hand.count(twin)} times"
        raise InputError(f"The {twin.name.lower()} appears {times}, but a deck has only one.")
    return hand


_EXAMPLE = "Write a rank and then a suit, as in As, 10c or ten of clubs."
# Words come before letters, or "three" would begin with the card Th.
_RANK_SPELLINGS = {
    spelling.lower(): rank
    for spellings in (RANK_NAMES, {2: "Deuce"}, RANK_SYMBOLS, {10: "T"})
    for rank, spelling in spellings.items()
}
_SUIT_SPELLINGS = {
    spelling.lower(): suit
    for suit, outline in zip(SUITS, "♧♢♡♤", strict=True)
    for spelling in (SUIT_NAMES[suit], SUIT_NAMES[suit][:-1], suit, SUIT_SYMBOLS[suit], outline)
}
# Brackets and quotes come with a pasted list. Phones put U+FE0E or U+FE0F after a suit symbol.
_GAP = re.compile(r"""[\s,;()\[\]'"\ufe0e\ufe0f]*""")
_CARD = re.compile(
    rf"({'|'.join(_RANK_SPELLINGS)})\s*(?:of\s+)?({'|'.join(_SUIT_SPELLINGS)}){_GAP.pattern}",
    re.IGNORECASE,
)


def _read_text(text: str) -> Hand:
    cards = []
    gap = _GAP.match(text)
    position = gap.end() if gap else 0
    while position < len(text):
        match = _CARD.match(text, position)
        rank = _RANK_SPELLINGS.get(match[1].lower()) if match else None
        suit = _SUIT_SPELLINGS.get(match[2].lower()) if match else None
        if match is None or rank is None or suit is None:
            raise InputError(f"{quoted(_word_at(text, position))} is not a card. {_EXAMPLE}")
        cards.append(Card(rank, suit))
        position = match.end()
    return tuple(cards)


def _word_at(text: str, position: int) -> str:
    """The word, or the phrase "this of that", around a position in the text."""
    words = re.finditer(r"[^\s,;]+(?:\s+of\s+[^\s,;]+)?", text, re.IGNORECASE)
    return next(word[0] for word in words if word.end() > position)


def _read_item(item: object) -> Hand:
    if isinstance(item, Card):
        return (item,)
    if isinstance(item, str):
        return _read_text(item)
    if isinstance(item, numbers.Integral):
        return (DECK[whole_number(item, "A card's index", 0, 51)],)
    raise InputError(f"{quoted(item)} is not a card. {_EXAMPLE}")
