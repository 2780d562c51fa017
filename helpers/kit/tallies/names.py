"""The many names that programs give to kinds of hand."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

_OF_A_KIND = "(?:of )?(?:an? )?kinds?|oa?k"
# A space stands for any gap or none. Longer names come before the names inside them.
_SPELLINGS = {
    "Royal flush": "(?:mini )?royal (?:straight )?flush(?:es|s)?|(?:mini )?royals?",
    "Straight flush": "(?:straight|str?[.]?) flush(?:es|s)?",
    "Five of a kind": f"(?:five|5)s? (?:{_OF_A_KIND})",
    "Four of a kind": f"(?:four|4)s? (?:{_OF_A_KIND})|quad(?:ruple)?s?|fours",
    "Full house": "full house?s?|boats?",
    "Flush": "flush(?:es|s)?",
    "Straight": "straights?",
    "Three of a kind": f"(?:three|3)s? (?:{_OF_A_KIND})|trip(?:let?)?s?|trios?|threes|prials?",
    "Two pair": "(?:two|double|2) pairs?",
    "Other": "high(?:est)? cards?|hi cards?|no pairs?|nothings?|(?:all )?others?|none|bust|junk"
    "|no (?:hand|win)|losing hands?|losers?|everything else",
    "One pair": f"(?:(?:one|single|1) )?pairs?|(?:two|2) (?:{_OF_A_KIND})",
}
_THREE_CARD = {"One pair": "Pair", "Other": "High card"}
_NAME = re.compile(
    r"(?<![a-z])(?!(?<=[\d.])\d)(?:"
    + "|".join(f"({spelling.replace(' ', '[ _.-]?')})" for spelling in _SPELLINGS.values())
    + r")(?![a-z])"
)
_OFTEN_MISSPELT = ("royal", "straight", "flush", "flushes", "house", "nothing", "three")


class Mention(NamedTuple):
    """A kind of hand, and where a line names it."""

    name: str
    start: int
    end: int


def plain_words(text: str) -> str:
    """Text in lower case, with words that were run together parted and slips of spelling mended.

    >>> plain_words("numStraitFlush")
    'num straight flush'
    """

    def mended(word: re.Match[str]) -> str:
        return next(iter(get_close_matches(word[0], _OFTEN_MISSPELT, 1, 0.82)), word[0])

    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=A)(?=Kind)|(?<!\d)_|_(?!\d)", " ", text)
    words = re.sub(r"\b[a-z]{4,10}\b", mended, re.sub(r"[^\S\t](?=[a-z])", " ", parted.lower()))
    # A wide gap inside a name is a slip. Among several names it may part Straight from Flush.
    closed = re.sub(r"(?<=[a-z])[\s-]+(?=[a-z])", " ", words)
    return closed if len(_NAME.findall(closed)) == 1 else words


def mentions(line: str, names: Sequence[str]) -> list[Mention]:
    """The kinds of hand in a line of plain words, under the game's own names where it has them.

    >>> [found.name for found in mentions("3 of a kind: 52, nothing: 16440", ["High card"])]
    ['Three of a kind', 'High card']
    """
    found = []
    for match in _NAME.finditer(line):
        name = list(_SPELLINGS)[(match.lastindex or 1) - 1]
        found.append(
            Mention(_THREE_CARD[name] if _THREE_CARD.get(name) in names else name, *match.span())
        )
    return found
