"""The Boggle assignment's milestones. The first two are judged in boards.py."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any

from helpers.boggle.exercises import slips
from helpers.boggle.exercises.boards import Rows, judge_printing, judge_roll, rows_of
from helpers.boggle.exercises.slips import Cell, near, sideways, spelt, touching
from helpers.boggle.rules import points
from helpers.boggle.solver import solve
from helpers.boggle.words import standard_words
from helpers.kit.checking.calls import Function, Mistake, Raised, attempt, brief
from helpers.kit.checking.cases import in_any_order, loop_slips
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.wire import Wire, printed, several, words

_SMALL = {
    "c a t s": "act cat cats dog",
    "d a b z": "ad bad cab dab dad",
    "e b e f": "bee beef fee feed",
    "qu i t e": "it queue quiet quit quite tie",
    "t e a x n m s o d": "at dome man mat mean men most name nos one sod tan tea team ten ton tons",
}
_RICH = "p e r s l a t g s i n e t e r s"


def cells_around(
    row: int, column: int, size: int, touch: Function = touching, low: int = 0
) -> list[Cell]:
    cells = product(range(low, size), repeat=2)
    return [(r, c) for r, c in cells if touch(r - row, c - column)]


def _stepping(touch: Function) -> Function:
    """A version that takes some other choice of the nine steps."""
    return partial(cells_around, touch=lambda *step: near(*step) and touch(*step))


_CELL_SLIPS: dict[str, Function] = {
    "It counts a cell as its own neighbour.": _stepping(lambda *_: True),
    "It leaves out the diagonals.": _stepping(sideways),
    "It keeps only the diagonals. A neighbour may share a row.": _stepping(lambda *step: all(step)),
    "It never looks down or right. A range stops before its second number.": (
        _stepping(lambda *step: max(step) < 1 and any(step))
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
    **{why: partial(find_words, **faults) for why, faults in slips.WRONG_SEARCHES.items()},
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
    **{why: partial(total_score, score=wrong) for why, wrong in slips.WRONG_POINTS.items()},
}


def _lists(*texts: str) -> Iterator[tuple[list[str]]]:
    return ((text.split(),) for text in texts)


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
        partial(_lists, "tea", "tea ten", "at team quit", "a streaming"),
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
        partial(
            _lists, "tea", "tea team", "quiet steams", "teaming steaming", "at streaming a", ""
        ),
        _SCORE_SLIPS,
        wire=Wire("a whole number", int),
    ),
]
