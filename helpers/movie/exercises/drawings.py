"""The milestones that draw: one shape, then scenery, then a movie."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon

from helpers.kit.checking.calls import Function, Mistake
from helpers.kit.checking.exercise import Verdict
from helpers.movie.exercises.inspection import USUAL, inspected, review
from helpers.movie.exercises.likeness import alike
from helpers.movie.exercises.points import fixed_sizes
from helpers.movie.exercises.shots import RECTANGLES, differences, region, shoot
from helpers.movie.movies import draw_cinema, draw_frame, draw_galton, name_of
from helpers.movie.rules import Edges


def to_window(u: float, v: float, *edges: float) -> tuple[float, float]:
    return Edges(*map(float, edges)).part(u, v, u, v)[:2]


WRONG_MAPPINGS: dict[str, Function] = {
    "It takes right for the width and top for the height.": (
        lambda u, v, a, b, c, d: (a + u * c, b + v * d)
    ),
    "It scales, but does not shift to the rectangle's corner.": (
        lambda u, v, a, b, c, d: (u * (c - a), v * (d - b))
    ),
    "It comes to u * right and v * top. Is the shift missing, or the width's brackets?": (
        lambda u, v, a, b, c, d: (u * c, v * d)
    ),
    "It shifts, but does not scale to the rectangle's size.": (
        lambda u, v, a, b, c, d: (a + u, b + v)
    ),
    "It is upside down. Here v is 0 at the bottom and 1 at the top.": (
        lambda u, v, a, b, c, d: (a + u * (c - a), d - v * (d - b))
    ),
    "It scales both ways by the width.": (
        lambda u, v, a, b, c, d: (a + u * (c - a), b + v * (c - a))
    ),
    "It uses u and v as they are, without mapping them.": lambda u, v, a, b, c, d: (u, v),
}


def _polygon(mapping: Function = to_window, colour: Any = None) -> Function:
    def draw(window: Axes, corners: Any, asked: str, *edges: float) -> None:
        mapped = [mapping(u, v, *edges) for u, v in corners]
        window.add_patch(Polygon(mapped, facecolor=colour or asked, lw=0))

    return draw


def judge_polygon(draw: Function) -> str:
    triangle = [(0, 0), (1, 0), (0.25, 1)]
    arrow = [(0.1, 0.2), (0.9, 0.5), (0.1, 0.9), (0.4, 0.5), (0.2, 0.4)]
    calls: list[tuple[list[object], Edges]] = [
        ([triangle, "red"], USUAL),
        ([arrow, "navy"], RECTANGLES["negative"]),
        ([triangle, "#0072b2"], RECTANGLES["tall"]),
    ]
    large, small = (shoot(draw, *calls[0], zoom=zoom) for zoom in (1, 4))
    wrong = {sentence: _polygon(mapping) for sentence, mapping in WRONG_MAPPINGS.items()}
    shade = next((mark.get_facecolor() for mark in large.marks if isinstance(mark, Patch)), "C0")
    wrong["It does not use the colour that it is given."] = _polygon(colour=shade)
    wanted = "should fill those corners, mapped to the rectangle, with that colour."
    if cause := fixed_sizes(large.marks, small.marks):
        raise Mistake(f"{large.call} should draw a filled shape and nothing else.", cause)
    alike(draw, _polygon(), calls, wrong, wanted, shades=130)
    return f"{name_of(draw)} put each shape in its place, in every rectangle tried."


def judge_scenery(draw: Function) -> Verdict | str:
    shots = inspected(draw, [[]])
    if isinstance(shots, Verdict):
        return shots
    (shot,) = shots
    inside = region(USUAL, margin=-1)
    if (covered := shot.inked[inside].mean()) < 0.99:
        cause = "It has no background that covers the whole unit square."
        raise Mistake(f"{shot.call} fills only {covered:.0%} of its rectangle.", cause)
    if (shot.image[inside] == shot.image[inside][0, 0]).all():
        several_shapes = sum(len(getattr(m, "get_paths", lambda: [1])()) for m in shot.marks) > 1
        cause = "Later shapes hide earlier ones. Draw from the back to the front."
        raise Mistake(f"{shot.call} is all one colour.", cause if several_shapes else None)
    return f"{name_of(draw)} fills rectangles of every kind, and stays inside them."


def judge_movie(draw: Function) -> Verdict:
    image = shoot(draw, [0], USUAL).image
    for ours in (draw_frame, draw_galton, draw_cinema):
        if not differences(image, shoot(ours, [0], USUAL).image, 0):
            raise Mistake(f"That is the lesson's movie.{ours.__name__}. Draw a scene of your own.")
    return review(draw)
