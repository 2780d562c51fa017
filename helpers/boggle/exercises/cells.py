"""The third milestone of the Boggle assignment: the cells that touch a cell."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from helpers.boggle.exercises.walking import Cell
from helpers.kit.checking.exercise import Function, by_cases
from helpers.kit.checking.wire import Wire


def _around(keeps: Callable[[int, int, int, int, int], bool]) -> Function:
    """A version of cells_around, from its test of a cell, the step to that cell, and the size."""
    return lambda row, column, size: [
        (row + down, column + across)
        for down, across in product((-1, 0, 1), repeat=2)
        if keeps(row + down, column + across, down, across, size)
    ]


def cells_around(row: int, column: int, size: int) -> list[Cell]:
    cells = product(range(size), repeat=2)
    return [(r, c) for r, c in cells if max(abs(r - row), abs(c - column)) == 1]


def _places() -> Iterator[tuple[int, int, int]]:
    yield 1, 1, 3
    for size in (2, 3, 4, 5):
        yield from ((row, column, size) for row, column in product(range(size), repeat=2))


def _same_cells(actual: Any, expected: Sequence[Cell]) -> bool:
    return sorted(map(tuple, actual)) == sorted(expected)


def _read_cells(line: str) -> list[Cell]:
    numbers = [int(number) for number in line.split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _within(low: int, high: Callable[[int], int]) -> Function:
    """A version with other bounds for a row and a column."""
    return _around(
        lambda r, c, d, a, n: (d, a) != (0, 0) and low <= min(r, c) <= max(r, c) < high(n)
    )


def _steps(takes: Callable[[int, int], bool]) -> Function:
    """A version with the right bounds that takes other steps."""
    return _around(lambda r, c, d, a, n: takes(d, a) and 0 <= min(r, c) <= max(r, c) < n)


CELLS_AROUND = by_cases(
    cells_around,
    "Try every step of -1, 0 or 1 down and across. Keep those that move and stay on the board.",
    _places,
    _same_cells,
    misconceptions={
        "It counts a cell as its own neighbour.": _steps(lambda down, across: True),
        "It leaves out the diagonals.": _steps(lambda down, across: abs(down + across) == 1),
        "It keeps only the diagonals. A neighbour may share its row or its column.": (
            _steps(lambda down, across: down * across != 0)
        ),
        "It never looks down or right. A range stops before its second number.": (
            _steps(lambda down, across: max(down, across) < 1 and (down, across) != (0, 0))
        ),
        "It keeps cells that are off the board.": _within(-1, lambda size: size + 1),
        "It keeps cells in row -1 and column -1.": _within(-1, lambda size: size),
        "It goes one past the last row and column.": _within(0, lambda size: size + 1),
        "It leaves out row 0 and column 0.": _within(1, lambda size: size),
        "It leaves out the last row and column.": _within(0, lambda size: size - 1),
        "It takes every board to be 4 by 4, whatever the size.": _within(0, lambda size: 4),
    },
    wire=Wire("a row and a column for each cell, such as 0 1 1 0 1 1", _read_cells),
)
