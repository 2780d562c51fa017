"""The wrong ways to search and to score, which an exercise and a milestone share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal

from helpers.boggle.rules import POINTS, points

Cell = tuple[int, int]


def touching(down: int, across: int) -> bool:
    """Whether a step of so many rows and columns leads to a neighbour."""
    return max(abs(down), abs(across)) == 1


def spelt(
    tiles: Mapping[Cell, str],
    words: Sequence[str],
    *,
    touch: Callable[[int, int], bool] = touching,
    reuses: bool = False,
    frees: Literal["always", "at each start", "never"] = "always",
    stops_at_word: bool = False,
    starts: int | None = None,
    tries: Literal["all", "first", "first that fits"] = "all",
) -> Iterator[str]:
    """Each of the words, once for every path that spells it. The defaults are the true rules.

    >>> tiles = {(0, 0): "d", (0, 1): "a"}
    >>> [list(spelt(tiles, ["ad", "dad"], reuses=slip)) for slip in (False, True)]
    [['ad'], ['dad', 'ad']]
    """

    def fits(letters: str) -> bool:
        return any(word.startswith(letters) for word in words)

    def extend(cell: Cell, letters: str) -> Iterator[str]:
        if letters in words:
            yield letters
        if not fits(letters) or (stops_at_word and letters in words and len(letters) > 2):
            return
        used.add(cell)
        for other, tile in tiles.items():
            if touch(other[0] - cell[0], other[1] - cell[1]) and (reuses or other not in used):
                yield from extend(other, letters + tile)
                if tries == "first" or (tries == "first that fits" and fits(letters + tile)):
                    break
        if frees == "always":
            used.discard(cell)

    used: set[Cell] = set()
    for cell in list(tiles)[:starts]:
        yield from extend(cell, tiles[cell])
        if frees != "never":
            used.clear()


def near(down: int, across: int) -> bool:
    """Whether a step leads to a neighbour, or stays where it is."""
    return max(abs(down), abs(across)) <= 1


def sideways(down: int, across: int) -> bool:
    """Whether a step is along a row or a column, to a neighbour."""
    return abs(down) + abs(across) == 1


WRONG_SEARCHES: dict[str, dict[str, Any]] = {
    "It lets a path use a tile twice.": {"reuses": True},
    "It lets a path use a tile twice, even twice in a row.": {"reuses": True, "touch": near},
    "It joins tiles that do not touch.": {"touch": lambda down, across: True},
    "It never moves diagonally.": {"touch": sideways},
    "It starts only from the top left cell.": {"starts": 1},
    "It follows only the first neighbour. Is a return inside the loop?": {"tries": "first"},
    "It gives up when the first neighbour that fits leads nowhere.": {"tries": "first that fits"},
    "It never frees a tile when it backtracks, so it blocks later paths.": {
        "frees": "at each start"
    },
    "A tile stays used even when it starts again from another cell.": {"frees": "never"},
}


def _table(*by_length: int) -> Callable[[str], int]:
    """Scoring by another table, whose last entry serves for longer words too."""
    return lambda word: by_length[min(len(word), len(by_length) - 1)]


WRONG_POINTS: dict[str, Callable[[str], int]] = {
    "It gives 1 point to a word of fewer than three letters.": _table(1, 1, 1, *POINTS[3:]),
    "A very short word falls through to the case for the longest.": _table(11, 11, 11, *POINTS[3:]),
    "It gives nothing for a word of exactly three letters.": _table(0, 0, 0, 0, *POINTS[4:]),
    "It handles a word of eight letters, but not a longer one.": _table(*POINTS, 0),
    "It handles more than eight letters, but not exactly eight.": _table(*POINTS[:8], 0, 11),
    "It scores a word of exactly eight letters as if it had seven.": _table(*POINTS[:8], 5, 11),
    "It gives 4 points for seven letters. Look at the table again.": _table(*POINTS[:7], 4, 11),
    "No word gets more than 1 point. Does an early test catch them all?": _table(0, 0, 0, 1),
    "Every word gets 1 point. A test such as n == 3 or 4 is always true.": _table(1),
    "It counts Qu as one letter, but it is two.": lambda word: points(word.replace("qu", "q")),
    "It gives a point for each letter. Use the table of points.": len,
}
