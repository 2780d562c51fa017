"""The assignment's milestones, from mapping one point to a movie of the student's own."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from helpers.kit.checking.exercise import Exercise, by_cases, same
from helpers.kit.checking.wire import Wire, several
from helpers.movie.exercises.drawings import (
    WRONG_MAPPINGS,
    judge_movie,
    judge_polygon,
    judge_scenery,
    to_window,
)
from helpers.movie.exercises.inspection import USUAL, inspected, review
from helpers.movie.exercises.likeness import alike
from helpers.movie.exercises.points import fixed_sizes
from helpers.movie.exercises.shots import RECTANGLES, differences, region, shoot
from helpers.movie.rules import Edges, progress

# Every answer has at most six digits, which is all that C++ prints unless it is told otherwise.
PLACES = [(0, 0, 20, 10), (10, 2, 18, 6), (-10, -5, -2, -1), (0.5, -3, 1.5, 7)]


def grid_cell(n: int, rows: int, columns: int, *edges: float) -> tuple[float, ...]:
    row, column = divmod(n, columns)
    return _cell(rows - 1 - row, column, rows, columns, edges)


def _cell(
    up: float, across: float, rows: int, columns: int, edges: Sequence[float]
) -> tuple[float, ...]:
    """The cell that is so many up and across from the bottom left one."""
    shares = across / columns, up / rows, (across + 1) / columns, (up + 1) / rows
    return tuple(Edges(*edges).part(*shares))


def _sized(*given: Any) -> tuple[float, ...]:
    cell = Edges(*grid_cell(*given))
    return cell.left, cell.bottom, cell.width, cell.height


def _near(actual: Any, expected: Any) -> bool:
    """An edge at 0 may come out as 2e-15, by a sum that is just as right."""
    return len(actual) == len(expected) and all(
        same(a + 100, b + 100.0) for a, b in zip(actual, expected, strict=True)
    )


def _unit_points() -> Iterator[tuple[float, ...]]:
    for place, point in product(PLACES, [(0.5, 0.5), (0, 0), (1, 1), (0.25, 0.75), (1, 0.125)]):
        yield *point, *place


def _spells() -> Iterator[tuple[int, int, int]]:
    for start, end in [(0, 10), (20, 60), (100, 108), (5, 6)]:
        for n in (start + 1, start, end, end - 1, end + 1, 0, 1000):
            yield n, start, end


def _cells() -> Iterator[tuple[float, ...]]:
    for place, (rows, columns) in product(PLACES, [(2, 2), (2, 4), (5, 2), (1, 1)]):
        for n in range(rows * columns):
            yield n, rows, columns, *place


MILESTONES = [
    by_cases(
        to_window,
        "Go u of the way from left to right. How far is the whole way?",
        _unit_points,
        _near,
        misconceptions=WRONG_MAPPINGS,
        wire=Wire("two numbers, x and y", several(float)),
    ),
    Exercise(
        "draw_polygon",
        "Make a list of the corners, each mapped by to_window. Then give that list to Polygon.",
        judge_polygon,
    ),
    Exercise(
        "draw_scenery",
        "Start with a sky whose corners are those of the unit square, and draw the rest on top.",
        judge_scenery,
    ),
    by_cases(
        progress,
        "There are three cases: before, during and after. During, what share of the time has gone?",
        _spells,
        misconceptions={
            "It does not wait at 0 before the start, or stop at 1 after the end.": (
                lambda n, start, end: (n - start) / (end - start)
            ),
            "It does not wait at 0 before the start.": (
                lambda n, start, end: min((n - start) / (end - start), 1.0)
            ),
            "It does not stop at 1 after the end.": (
                lambda n, start, end: max((n - start) / (end - start), 0.0)
            ),
            "It counts the frames from 0, not from start.": lambda n, start, end: (
                n / (end - start) if start <= n <= end else progress(n, start, end)
            ),
            "It divides n by end, which is right only when start is 0.": lambda n, start, end: (
                n / end if start < n < end else progress(n, start, end)
            ),
            "It works only when start is 0.": lambda n, start, end: (
                n / end if start <= n <= end else progress(n, start, end)
            ),
            "It takes end for the length of the move.": lambda n, start, end: (
                (n - start) / end if start < n <= end else progress(n, start, end)
            ),
            "It has no brackets, so Python divides before it subtracts.": lambda n, start, end: (
                n - start / end - start if start <= n <= end else progress(n, start, end)
            ),
            "It counts one step too many between start and end.": lambda n, start, end: (
                (n - start) / (end - start + 1) if start < n < end else progress(n, start, end)
            ),
            "It goes back to 0 after the end. It should stay at 1.": lambda n, start, end: (
                progress(n, start, end) if n <= end else 0.0
            ),
        },
        wire=Wire("a number from 0 to 1", float),
    ),
    Exercise(
        "draw_frame",
        "Draw the scenery, then one shape whose corners depend on progress(n % FRAMES, ...). "
        "Work out where its corners are when that is 0, and when it is 1.",
        judge_movie,
    ),
    by_cases(
        grid_cell,
        "divmod gives the row and the column. Find the cell's corners in the unit square, where "
        "row 0 is at the top, and map them with to_window.",
        _cells,
        _near,
        misconceptions={
            "Its first row is at the bottom. A page is read from the top.": (
                lambda n, rows, columns, *edges: _cell(
                    n // columns, n % columns, rows, columns, edges
                )
            ),
            "It divides n by the number of rows. How many cells are there in one row?": (
                lambda n, rows, columns, *edges: _cell(
                    rows - 1 - n // rows, n % rows, rows, columns, edges
                )
            ),
            "It goes down each column. It should go along each row.": (
                lambda n, rows, columns, *edges: _cell(
                    rows - 1 - n % rows, n // rows, rows, columns, edges
                )
            ),
            "Every cell is one row too high.": lambda n, rows, columns, *edges: _cell(
                rows - n // columns, n % columns, rows, columns, edges
            ),
            "It gives shares of the unit square. Map them to the rectangle.": (
                lambda n, rows, columns, *edges: grid_cell(n, rows, columns, 0, 0, 1, 1)
            ),
            "It gives a width and a height, not the right and top edges.": _sized,
            "Its bottom and top are swapped.": (
                lambda *given: [grid_cell(*given)[i] for i in (0, 3, 2, 1)]
            ),
        },
        wire=Wire("four numbers: left, bottom, right and top", several(float)),
    ),
]
