"""The judge of the milestone that draws the darts and the curve."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from helpers.integration.exercises.curves import Curve, parabola, wave
from helpers.kit.checking.calls import Function, Mistake, perform

DARTS = 200


class _Mark(NamedTuple):
    x: float
    y: float
    look: object
    """Its colour and its shape."""


def _marks(ax: Any) -> Iterator[_Mark]:
    """The dots and crosses on some axes, whether plot() or scatter() made them."""
    from matplotlib.collections import PathCollection
    from matplotlib.colors import to_hex

    for line in ax.lines:
        if line.get_marker() not in ("None", "none", "", " "):
            look = to_hex(line.get_color()), str(line.get_marker())
            yield from (_Mark(x, y, look) for x, y in line.get_xydata())
    for dots in ax.collections:
        if isinstance(dots, PathCollection):
            dots.update_scalarmappable()
            colours = np.vstack([dots.get_facecolor(), dots.get_edgecolor()])
            each = max(len(dots.get_facecolor()), 1)
            shape = np.asarray(dots.get_paths()[0].vertices).tobytes()
            for i, (x, y) in enumerate(np.asarray(dots.get_offsets())):
                yield _Mark(x, y, (to_hex(colours[i % each]), shape))


def _check_picture(function: Function, f: Curve, *box: float) -> None:
    left, right, floor, ceiling = box
    call, _, _, figures = perform(function, f, *box, DARTS)
    axes = [ax for figure in figures for ax in figure.axes]
    if not axes:
        raise Mistake(f"{call} drew nothing with pyplot.")
    marks = [mark for ax in axes for mark in _marks(ax)]
    darts = list({mark for mark in marks if not np.isclose(mark.y, f(mark.x))})
    joined = [line for ax in axes for line in ax.lines if line.get_linestyle() != "None"]
    places = {(dart.x, dart.y) for dart in darts}
    if len(places) != DARTS:
        unmarked = "It gives plot() no marker, so the darts are joined up or cannot be seen."
        lined = sum(len(line.get_xdata()) for line in joined) >= DARTS and not darts
        cause = unmarked if lined and any(_strays(line, f) for line in joined) else None
        raise Mistake(f"{call} should draw {DARTS} darts, but drew {len(places):,}.", cause)
    if len({id(ax) for ax in axes if any(_marks(ax))}) > 2:
        cause = "It shows the picture inside the loop. Show it once, at the end."
        raise Mistake(f"{call} spread its darts over {len(axes)} pictures.", cause)
    across = np.subtract(list(places), (left, floor)) / (right - left, ceiling - floor)
    if across.min() < 0 or across.max() > 1 or np.ptp(across, axis=0).min() < 0.85:
        raise Mistake(f"{call} should spread its darts all over the rectangle, and nowhere else.")
    below, above = ({d.look for d in darts if (d.y < f(d.x)) == side} for side in (True, False))
    if below & above:
        looks = len(below | above)
        cause = "Every dart looks the same." if looks == 1 else None
        if looks > 4:
            cause = "Each call of plot() or scatter() takes a new colour, unless it is given one."
        raise Mistake(f"{call} drew darts below the curve that look like those above it.", cause)
    _check_curve(call, f, left, right, marks, joined)


def _check_curve(
    call: str, f: Curve, left: float, right: float, marks: list[_Mark], joined: list[Any]
) -> None:
    lines = [line.get_xydata()[:, 0] for line in joined if not _strays(line, f)]
    if any(np.abs(np.diff(xs)).sum() > 3 * (right - left) for xs in lines):
        unsorted = "plot() joins points in the order given, and these are not in order of x."
        raise Mistake(f"{call} drew a curve that goes back and forth.", unsorted)
    on_curve = [mark.x for mark in marks if np.isclose(mark.y, f(mark.x))]
    on_curve += [x for xs in lines for x in xs]
    steps = np.diff(np.sort([left, *np.clip(on_curve, left, right), right]))
    if steps.max() > 0.11 * (right - left):
        cause = "The curve has too few points, or stops short." if len(on_curve) > 1 else None
        raise Mistake(f"{call} should draw the curve all the way from left to right.", cause)


def _strays(line: Any, f: Curve) -> bool:
    xs, ys = line.get_xydata().T
    return not np.allclose(ys, f(xs))


def judge_picture(function: Function) -> str:
    """Find the darts and the curve among what pyplot was given, for two curves."""
    _check_picture(function, parabola, 0, 2, 0, 4)
    _check_picture(function, wave, 1, 6, -1.5, 1)
    return "It draws the curve and every dart, and those below look different from those above."
