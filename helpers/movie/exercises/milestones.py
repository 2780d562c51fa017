"""The movie assignment's milestones. In a wrong version, a and b are the two ends of a range."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon

from helpers.kit.checking.calls import Function, Mistake
from helpers.kit.checking.cases import same
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.wire import Wire, several
from helpers.movie.exercises.exposures import RECTANGLES, USUAL, differences, region, shoot
from helpers.movie.exercises.inspection import fixed_sizes, inspected, must_match, review
from helpers.movie.rules import Edges, progress
from helpers.movie.scenes import draw_cinema, draw_frame, draw_galton
from helpers.movie.windows import name_of

# Every answer has at most six digits, which is all that C++ prints unless it is told otherwise.
PLACES = [(0, 0, 20, 10), (10, 2, 18, 6), (-10, -5, -2, -1), (0.5, -3, 1.5, 7)]
_POINTS = [(0.5, 0.5), (0, 0), (1, 1), (0.25, 0.75), (1, 0.125)]
_NEAR = partial(same, tolerance=1e-7)
"""An edge at 0 may come out as 2e-15, by a sum that is just as right."""


def to_window(u: float, v: float, *edges: float) -> tuple[float, float]:
    return Edges(*map(float, edges)).point(u, v)


def both_ways(formula: Function) -> Function:
    """A mapping that uses one formula across, with left and right, and up, with bottom and top."""
    return lambda x, y, *edges: (formula(x, *edges[::2]), formula(y, *edges[1::2]))


_MAPPING_SLIPS: dict[str, Function] = {
    "It takes right for the width and top for the height.": both_ways(lambda u, a, b: a + u * b),
    "It scales, but does not shift to the corner.": both_ways(lambda u, a, b: u * (b - a)),
    "It comes to u * right and v * top. Is the shift missing, or the width's brackets?": (
        both_ways(lambda u, a, b: u * b)
    ),
    "It shifts, but does not scale to the rectangle's size.": both_ways(lambda u, a, b: a + u),
    "It is upside down. Here v is 0 at the bottom.": lambda u, v, *e: to_window(u, 1 - v, *e),
    "It scales both ways by the width.": (
        lambda u, v, *e: to_window(u, v, *e[:3], e[1] + Edges(*e).width)
    ),
    "It uses u and v as they are, without mapping them.": lambda u, v, *_: (u, v),
}


def _polygon(mapping: Function = to_window, colour: Any = None) -> Function:
    def draw(window: Axes, corners: Any, asked: str, *edges: float) -> None:
        mapped = [mapping(u, v, *edges) for u, v in corners]
        window.add_patch(Polygon(mapped, facecolor=colour or asked, lw=0))

    return draw


def _judge_polygon(draw: Function) -> str:
    triangle = [(0, 0), (1, 0), (0.25, 1)]
    arrow = [(0.1, 0.2), (0.9, 0.5), (0.1, 0.9), (0.4, 0.5), (0.2, 0.4)]
    calls: list[tuple[list[object], Edges]] = [
        ([triangle, "red"], USUAL),
        ([arrow, "navy"], RECTANGLES["negative"]),
        ([triangle, "#0072b2"], RECTANGLES["tall"]),
    ]
    large = shoot(draw, *calls[0])
    wrong = {sentence: _polygon(mapping) for sentence, mapping in _MAPPING_SLIPS.items()}
    shade = next((mark.get_facecolor() for mark in large.marks if isinstance(mark, Patch)), "C0")
    wrong["It does not use the colour that it is given."] = _polygon(colour=shade)
    wanted = "should fill those corners, mapped to the rectangle, with that colour."
    if cause := fixed_sizes(draw, *calls[0]):
        raise Mistake(f"{large.call} should draw a filled shape and nothing else.", cause)
    must_match(draw, _polygon(), calls, wrong, wanted, shades=130)
    return f"{name_of(draw)} put each shape in its place, in every rectangle tried."


def _judge_scenery(draw: Function) -> str:
    (shot,) = inspected(draw, [[]])
    inside = region(USUAL, margin=-1)
    if (covered := shot.inked[inside].mean()) < 0.99:
        cause = "It has no background that covers the whole unit square."
        raise Mistake(f"{shot.call} fills only {covered:.0%} of its rectangle.", cause)
    if (shot.image[inside] == shot.image[inside][0, 0]).all():
        several_shapes = sum(len(getattr(m, "get_paths", lambda: [1])()) for m in shot.marks) > 1
        cause = "Later shapes hide earlier ones. Draw from the back to the front."
        raise Mistake(f"{shot.call} is all one colour.", cause if several_shapes else None)
    return f"{name_of(draw)} fills rectangles of every kind, and stays inside them."


def _spells() -> Iterator[tuple[int, int, int]]:
    for start, end in [(0, 10), (20, 60), (100, 108), (5, 6)]:
        for n in (start + 1, start, end, end - 1, end + 1, 0, 1000):
            yield n, start, end


def _during(formula: Function, inset: int = 0) -> Function:
    """A version of progress that is right, except from start + inset to end - inset."""
    return lambda n, a, b: (formula if a + inset <= n <= b - inset else progress)(n, a, b)


_PROGRESS_SLIPS: dict[str, Function] = {
    "It does not wait at 0, or stop at 1 after the end.": lambda n, a, b: (n - a) / (b - a),
    "It does not wait at 0 before the start.": lambda n, a, b: min((n - a) / (b - a), 1.0),
    "It does not stop at 1 after the end.": lambda n, a, b: max((n - a) / (b - a), 0.0),
    "It counts the frames from 0, not from start.": _during(lambda n, a, b: n / (b - a)),
    "It divides n by end, which is right only when start is 0.": _during(lambda n, a, b: n / b, 1),
    "It works only when start is 0.": _during(lambda n, a, b: n / b),
    "It takes end for the length of the move.": _during(lambda n, a, b: (n - a) / b),
    "It has no brackets, so it divides before it subtracts.": _during(
        lambda n, a, b: n - a / b - a
    ),
    "It counts one step too many in the move.": _during(lambda n, a, b: (n - a) / (b - a + 1), 1),
    "It goes back to 0 after the end, and should stay at 1.": (
        lambda n, a, b: progress(n, a, b) if n <= b else 0.0
    ),
}


def _judge_movie(draw: Function) -> str:
    image = shoot(draw, [0], USUAL).image
    for ours in (draw_frame, draw_galton, draw_cinema):
        if not differences(image, shoot(ours, [0], USUAL).image, 0):
            raise Mistake(f"That is the lesson's movie.{ours.__name__}. Draw a scene of your own.")
    return review(draw)


def grid_cell(
    n: int, rows: int, columns: int, *edges: float, find: Function = lambda n, r, c: divmod(n, c)
) -> tuple[float, ...]:
    row, column = find(n, rows, columns)
    shares = column / columns, (rows - 1 - row) / rows, (column + 1) / columns, (rows - row) / rows
    return tuple(Edges(*edges).part(*shares))


def _cells() -> Iterator[tuple[float, ...]]:
    for place, (rows, columns) in product(PLACES, [(2, 2), (2, 4), (5, 2), (1, 1)]):
        for n in range(rows * columns):
            yield n, rows, columns, *place


def _sized(*given: Any) -> tuple[float, ...]:
    cell = Edges(*grid_cell(*given))
    return cell.left, cell.bottom, cell.width, cell.height


_WRONG_FINDS: dict[str, Function] = {
    "Its first row is at the bottom, not the top.": lambda n, r, c: (r - 1 - n // c, n % c),
    "It divides n by the number of rows. How many cells make a row?": lambda n, r, c: divmod(n, r),
    "It goes down each column. It should go along each row.": lambda n, r, c: (n % r, n // r),
    "Every cell is one row too high.": lambda n, r, c: (n // c - 1, n % c),
}
_GRID_SLIPS: dict[str, Function] = {
    **{why: partial(grid_cell, find=find) for why, find in _WRONG_FINDS.items()},
    "It gives shares of the unit square, unmapped.": lambda *given: grid_cell(
        *given[:3], 0, 0, 1, 1
    ),
    "It gives a width and a height, not the right and top edges.": _sized,
    "Its bottom and top are swapped.": lambda *given: [grid_cell(*given)[i] for i in (0, 3, 2, 1)],
}

MILESTONES = [
    by_cases(
        to_window,
        "Go u of the way from left to right. How far is the whole way?",
        lambda: [(*point, *place) for place in PLACES for point in _POINTS],
        _MAPPING_SLIPS,
        accepts=_NEAR,
        wire=Wire("two numbers, x and y", several(float)),
    ),
    Exercise(
        "draw_polygon",
        "Make a list of the corners, each mapped by to_window. Then give that list to Polygon.",
        _judge_polygon,
    ),
    Exercise(
        "draw_scenery",
        "Start with a sky whose corners are those of the unit square, and draw the rest on top.",
        _judge_scenery,
    ),
    by_cases(
        progress,
        "There are three cases: before, during and after. During, what share of the time has gone?",
        _spells,
        _PROGRESS_SLIPS,
        wire=Wire("a number from 0 to 1", float),
    ),
    Exercise(
        "draw_frame",
        "Draw the scenery, then one shape whose corners depend on progress(n % FRAMES, ...). "
        "Work out where its corners are when that is 0, and when it is 1.",
        _judge_movie,
    ),
    by_cases(
        grid_cell,
        "divmod gives the row and the column. Find the cell's corners in the unit square, where "
        "row 0 is at the top, and map them with to_window.",
        _cells,
        _GRID_SLIPS,
        accepts=_NEAR,
        wire=Wire("four numbers: left, bottom, right and top", several(float)),
    ),
]
