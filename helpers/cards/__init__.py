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
    """A value that orders hands: the level of its kind, then the ranks that break ties."""

    level: int
    ranks: tuple[int, ...]


def in_words(phrase: str, cards: Hand) -> str:
    """Fill in a phrase about a hand whose most important cards come first.

    >>> in_words("{tops} and {others}{kicker}", read_cards("Ks Kd 6s 6h As"))
    'kings and sixes with an ace'
    """
    names = [RANK_NAMES[card.rank].lower() for card in cards]
    tops, others = (name + ("es" if name == "six" else "s") for name in (names[0], names[-2]))
    article = "an" if names[-1] in ("ace", "eight") else "a"
    kicker = f" with {article} {names[-1]}" if names[-1] != names[-2] else ""
    return phrase.format(top=names[0], tops=tops, others=others, kicker=kicker, card=cards[0].name)


def read_cards(cards: Cards, *, fewest: int = 1, most: int = 52, duplicates: bool = False) -> Hand:
    """Read a hand of cards, refusing a wrong number of them or a card that appears twice.

    >>> read_cards("10c, tD 10♥ ten of spades")
    (10♣, 10♦, 10♥, 10♠)
    """
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise InputError(f"{quoted(cards)} is not a hand of cards. {_EXAMPLE}")
    items = [cards] if isinstance(cards, str) else cards
    hand = tuple(card for item in items for card in _read_item(item))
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
_GAP = r"""\s,;()\[\]'"\ufe0e\ufe0f"""
_CARD_OR_STRAY = re.compile(
    rf"(?ai:({'|'.join(_RANK_SPELLINGS)}))\s*(?i:of\s+)?(?ai:({'|'.join(_SUIT_SPELLINGS)}))"
    rf"|[^{_GAP}]"
)
_PHRASE = re.compile(r"[^\s,;]+(?:\s+of\s+[^\s,;]+)?", re.IGNORECASE)


def _read_item(item: object) -> Iterable[Card]:
    if isinstance(item, Card):
        return [item]
    if isinstance(item, str):
        return map(_read_match, _CARD_OR_STRAY.finditer(item))
    if isinstance(item, numbers.Integral):
        return [DECK[whole_number(item, "A card's index", 0, 51)]]
    raise InputError(f"{quoted(item)} is not a card. {_EXAMPLE}")


def _read_match(match: re.Match[str]) -> Card:
    if not match[1]:
        phrase = next(p[0] for p in _PHRASE.finditer(match.string) if p.end() > match.start())
        raise InputError(f"{quoted(phrase)} is not a card. {_EXAMPLE}")
    return Card(_RANK_SPELLINGS[match[1].lower()], _SUIT_SPELLINGS[match[2].lower()])
