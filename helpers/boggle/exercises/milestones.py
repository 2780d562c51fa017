"""The Boggle assignment's milestones. The first two are judged in boards.py.

The wrong ways to search and to score come first, since the lesson's exercises share them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, Literal

from helpers.boggle.exercises.boards import Rows, judge_printing, judge_roll, rows_of
from helpers.boggle.rules import POINTS, points
from helpers.boggle.solver import solve
from helpers.boggle.words import standard_words
from helpers.kit.checking.calls import Function, Mistake, Raised, attempt, brief
from helpers.kit.checking.cases import in_any_order, loop_slips
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.wire import Wire, printed, several, words

Cell = tuple[int, int]

_SMALL = {
    "c a t s": "act cat cats dog",
    "d a b z": "ad bad cab dab dad",
    "e b e f": "bee beef fee feed",
    "qu i t e": "it queue quiet quit quite tie",
    "t e a x n m s o d": "at dome man mat mean men most name nos one sod tan tea team ten ton tons",
}
_RICH = "p e r s l a t g s i n e t e r s"


def touching(down: int, across: int) -> bool:
    """Whether a step of so many rows and columns leads to a neighbour."""
    return max(abs(down), abs(across)) == 1


def spelt(
    tiles: Mapping[Cell, str],
    words: Sequence[str],
    *,
    touch: Callable[[int, int], bool] = touching,
    reuses: bool = False,
    frees: Literal["always", "at starts", "never"] = "always",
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
    "It never frees a tile when it backtracks, so it blocks later paths.": {"frees": "at starts"},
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


def cells_around(
    row: int, column: int, size: int, touch: Function = touching, low: int = 0
) -> list[Cell]:
    cells = product(range(low, size), repeat=2)
    return [(r, c) for r, c in cells if touch(r - row, c - column)]


_CELL_SLIPS: dict[str, Function] = {
    "It counts a cell as its own neighbour.": partial(cells_around, touch=near),
    "It leaves out the diagonals.": partial(cells_around, touch=sideways),
    "It keeps only the diagonals. A neighbour may share a row.": (
        partial(cells_around, touch=lambda down, across: abs(down) == abs(across) == 1)
    ),
    "It never looks down or right. A range stops before its second number.": (
        partial(cells_around, touch=lambda *step: touching(*step) and max(step) < 1)
    ),
    "It keeps cells that are off the board.": lambda r, c, n: cells_around(r, c, n + 1, low=-1),
    "It keeps cells in row -1 and column -1.": partial(cells_around, low=-1),
    "It goes one past the last row and column.": lambda r, c, n: cells_around(r, c, n + 1),
    "It leaves out row 0 and column 0.": partial(cells_around, low=1),
    "It leaves out the last row and column.": lambda r, c, n: cells_around(r, c, n - 1),
    "It takes every board to be 4 by 4, whatever the size.": lambda r, c, _: cells_around(r, c, 4),
}


def _places() -> Iterator[tuple[int, int, int]]:
    yield 1, 1, 3
    for size in (2, 3, 4, 5):
        yield from ((row, column, size) for row, column in product(range(size), repeat=2))


def _read_cells(line: str) -> list[Cell]:
    numbers = [int(number) for number in line.split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def prefixes_of(words: list[str]) -> set[str]:
    return {word[:end] for word in words for end in range(1, len(word) + 1)}


_PREFIX_SLIPS: dict[str, Function] = {
    "It leaves out each whole word, which is a prefix too.": (
        lambda words: prefixes_of([word[:-1] for word in words])
    ),
    "It leaves out the prefixes of one letter.": lambda ws: prefixes_of(ws) - {w[0] for w in ws},
    "It collects single letters, not beginnings.": lambda words: set("".join(words)),
    "It collects endings, not beginnings.": lambda ws: {w[i:] for w in ws for i in range(len(w))},
    **loop_slips(prefixes_of, "word"),
}


def _same_prefixes(actual: Iterable[str], expected: Iterable[str]) -> bool:
    """The empty prefix does no harm, so it may be there or not."""
    return set(actual) - {""} == set(expected) - {""} and not isinstance(actual, str)


def find_words(board: Rows, words: list[str], **faults: Any) -> list[str]:
    return sorted(set(_finds(board, words, **faults)))


def _finds(board: Rows, words: list[str], shortest: int = 3, **faults: Any) -> list[str]:
    tiles = {(r, c): tile for r, row in enumerate(board) for c, tile in enumerate(row)}
    return [word for word in spelt(tiles, words, **faults) if len(word) >= shortest]


def _same_words(actual: Iterable[str], expected: Iterable[str]) -> bool:
    return sorted(word.lower() for word in actual) == sorted(expected)


_SEARCH_SLIPS: dict[str, Function] = {
    "It lists a word once for each path that spells it.": _finds,
    "It counts words of fewer than three letters.": partial(find_words, shortest=1),
    "It leaves out words of exactly three letters.": partial(find_words, shortest=4),
    "It turns back at a word, which may begin another.": partial(find_words, stops_at_word=True),
    **{why: partial(find_words, **faults) for why, faults in WRONG_SEARCHES.items()},
    "It treats the Qu tile as one letter.": lambda *a: [w for w in find_words(*a) if "qu" not in w],
    "It keeps every prefix that it meets, not only whole words.": (
        lambda board, words: find_words(board, sorted(prefixes_of(words)))
    ),
}
_ON_SMALL_BOARDS = by_cases(
    find_words,
    "",
    lambda: [(rows_of(board), words.split()) for board, words in _SMALL.items()],
    _SEARCH_SLIPS,
    accepts=_same_words,
    most_lines=10_000_000,
)


def _judge_search(function: Function) -> str:
    _ON_SMALL_BOARDS.judge(function)
    listed = standard_words(35)
    trials = [
        (["lasting", "pears", "zebra"], 500_000, "It goes on along paths that begin no word."),
        (list(listed), 20_000_000, "It is quick only with a short list. Does each step read it?"),
    ]
    for wanted, most_lines, slow in trials:
        where = f"On a 4×4 board with a list of {len(wanted):,} words"
        try:
            found = attempt(function, rows_of(_RICH), wanted.copy(), most_lines=most_lines)
        except Raised:
            raise
        except Mistake as mistake:
            message = f"It is right on small boards. {where}, it was too slow to finish."
            raise Mistake(message, mistake.cause or slow) from None
        right = set(solve(_RICH, words=listed).words) & set(wanted)
        if not _same_words(found, right):
            given = {word.lower() for word in found}
            faults = {"missed": right - given, "should not have found": given - right}
            told = [f"{fault} {brief(sorted(some))}" for fault, some in faults.items() if some]
            raise Mistake(f"{where}, {brief(rows_of(_RICH))}, it {(told or ['repeats words'])[0]}.")
    return f"It quickly found all {len(right)} words on a rich board, among {len(wanted):,}."


def total_score(words: list[str], score: Function = points) -> int:
    return sum(map(score, words))


_SCORE_SLIPS: dict[str, Function] = {
    **loop_slips(total_score, "word"),
    "It counts the words, not their points.": len,
    **{why: partial(total_score, score=wrong) for why, wrong in WRONG_POINTS.items()},
}


def _lists(text: str) -> Iterator[tuple[list[str]]]:
    return ((words.split(),) for words in text.split(","))


def _sized(board: Rows, *others: object) -> str:
    """A board for a request: its number of rows, and then its tiles."""
    return words(len(board), board, *others)


MILESTONES = [
    Exercise(
        "roll_board",
        "Shuffle a copy of the dice, choose a face of each, and cut that list into rows.",
        judge_roll,
        wire=Wire("the tiles, row by row, separated by spaces", rows_of),
    ),
    Exercise(
        "print_board",
        'Print one row at a time. " ".join(row) puts spaces between its tiles.',
        judge_printing,
        wire=Wire("the rows, separated by semicolons", printed, _sized),
    ),
    by_cases(
        cells_around,
        "Try every step of -1, 0 or 1 down and across. Keep those that move and stay on the board.",
        _places,
        _CELL_SLIPS,
        accepts=in_any_order,
        wire=Wire("a row and a column for each cell, such as 0 1 1 0 1 1", _read_cells),
    ),
    by_cases(
        prefixes_of,
        "word[:end] is the first end letters. Let end run from 1 to the word's whole length.",
        partial(_lists, "tea, tea ten, at team quit, a streaming"),
        _PREFIX_SLIPS,
        accepts=_same_prefixes,
        wire=Wire("prefixes separated by spaces", several(str)),
    ),
    Exercise(
        "find_words",
        "Make sets of the words and their prefixes, once. Then extend a path from every cell, "
        "and turn back when its letters are not a prefix.",
        _judge_search,
        wire=Wire("words separated by spaces", several(str), _sized),
        seconds=30,
    ),
    by_cases(
        total_score,
        "Write a function for the points of one word, and add them up.",
        partial(_lists, "tea, tea team, quiet steams, teaming steaming, at streaming a, "),
        _SCORE_SLIPS,
        wire=Wire("a whole number", int),
    ),
]
