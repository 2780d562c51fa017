"""The usual ways to get a word's points wrong, for an exercise and a milestone that share them."""

from collections.abc import Callable

from helpers.boggle.rules import POINTS, points


def _table(*by_length: int) -> Callable[[str], int]:
    """Scoring by another table, whose last entry serves for longer words too."""
    return lambda word: by_length[min(len(word), len(by_length) - 1)]


WRONG_POINTS: dict[str, Callable[[str], int]] = {
    "It gives 1 point to a word of fewer than three letters.": _table(1, 1, 1, *POINTS[3:]),
    "A word of fewer than three letters falls through to the case for the longest words.": (
        _table(11, 11, 11, *POINTS[3:])
    ),
    "It gives nothing for a word of exactly three letters.": _table(0, 0, 0, 0, *POINTS[4:]),
    "It handles a word of eight letters, but not a longer one.": _table(*POINTS, 0),
    "It handles a word of more than eight letters, but not one of exactly eight.": (
        _table(*POINTS[:8], 0, 11)
    ),
    "It scores a word of exactly eight letters as if it had seven.": _table(*POINTS[:8], 5, 11),
    "It gives 4 points for seven letters. Look at the table again.": _table(*POINTS[:7], 4, 11),
    "Every word of three letters or more gets 1 point. Does an early test catch them all?": (
        _table(0, 0, 0, 1)
    ),
    "Every word gets 1 point. A test such as n == 3 or 4 is always true.": _table(1),
    "It counts Qu as one letter, but it is two.": lambda word: points(word.replace("qu", "q")),
    "It gives a point for each letter. Use the table of points.": len,
}
