"""A search with a switch for each usual slip, from which the wrong versions of answers are made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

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
