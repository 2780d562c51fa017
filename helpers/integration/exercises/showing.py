"""The milestones that show the result: the four figures, and the picture."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from helpers.integration.exercises.curves import Curve, parabola, wave
from helpers.kit.checking.calls import Mistake, call_text, perform
from helpers.kit.checking.exercise import Exercise, Function
from helpers.kit.checking.wire import Wire, printed

# Each is below, points, left, right, floor, ceiling. No figure can be taken for another.
RESULTS = [(437, 1300, 1, 4, 0, 17), (3396, 10_000, 0, 2, 0, 4), (5719, 9000, 2, 7, -3, 1.5)]
DARTS = 200
# The last of a row of dashes is no minus sign, and the last of a row of dots no decimal point.
_NUMBER = re.compile(r"(?:(?<!-)-)?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:[eE][-+]?\d+)?")


def _shows(text: str, number: float) -> bool:
    """Whether the text has this number, rounded to no fewer than two decimal places."""
    joined = re.sub(r"(?<=\d)[,_](?=\d{3}\b)", "", text)  # 1,300 may be one number or two.
    found = _NUMBER.findall(f"{text} {joined}".replace("−", "-"))
    return any(abs(float(each) - number) <= 0.00501 for each in found)


def _judge_report(function: Function) -> str:
    for result in RESULTS:
        below, points, left, right, floor, ceiling = result
        call, (value, shown, _) = call_text(function, *result), perform(function, *result)
        if not shown.strip():
            cause = None if value is None else "It returns its report, but should print it."
            raise Mistake(f"{call} printed nothing.", cause)
        width, share = right - left, below / points
        box = width * (ceiling - floor)
        area = share * box + floor * width
        wrong_boxes = {
            "It takes right for the width, though left is not 0.": right * (ceiling - floor),
            "It takes the ceiling for the height, though the floor is not 0.": width * ceiling,
            "It multiplies before it subtracts. Are some brackets missing?": (
                right - left * ceiling - floor
            ),
        }
        wrong_areas = {
            "It measures up from the floor, not from the x axis.": share * box,
            "It allows for the floor with the wrong sign.": share * box - floor * width,
            "It adds the floor, but not the area between it and the axis.": share * box + floor,
            "It uses the darts above the curve.": (1 - share) * box + floor * width,
            "It prints the share of darts below, which is not yet an area.": share,
            "It prints too few decimal places.": round(area, 1),
        }
        figures: list[tuple[str, float, dict[str, float]]] = [
            ("the number of points", points, {}),
            ("the number below", below, {}),
            ("the area of the rectangle", box, wrong_boxes),
            ("the estimate", area, wrong_areas),
        ]
        for name, figure, wrong in figures:
            if not _shows(shown, figure):
                raise Mistake(
                    f"{call} did not print {name}, {round(figure, 3):,}.",
                    next((why for why, number in wrong.items() if _shows(shown, number)), None),
                )
    return "It prints all four figures, and allows for a floor that is not at 0."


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
    call = call_text(function, f, *box, DARTS)
    axes = [ax for figure in perform(function, f, *box, DARTS).figures for ax in figure.axes]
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
        raise Mistake(
            f"{call} spread its darts over {len(axes)} pictures.",
            "It shows the picture inside the loop. Show it once, at the end.",
        )
    across = np.array(
        [[(x - left) / (right - left), (y - floor) / (ceiling - floor)] for x, y in places]
    )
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
        raise Mistake(
            f"{call} drew a curve that goes back and forth.",
            "plot() joins points in the order given, and these are not in order of x.",
        )
    on_curve = [mark.x for mark in marks if np.isclose(mark.y, f(mark.x))]
    on_curve += [x for xs in lines for x in xs]
    steps = np.diff(np.sort([left, *np.clip(on_curve, left, right), right]))
    if steps.max() > 0.11 * (right - left):
        cause = "The curve has too few points, or stops short." if len(on_curve) > 1 else None
        raise Mistake(f"{call} should draw the curve all the way from left to right.", cause)


def _strays(line: Any, f: Curve) -> bool:
    xs, ys = line.get_xydata().T
    return not np.allclose(ys, f(xs))


def _judge_picture(function: Function) -> str:
    _check_picture(function, parabola, 0, 2, 0, 4)
    _check_picture(function, wave, 1, 6, -1.5, 1)
    return "It draws the curve and every dart, and those below look different from those above."


REPORT = Exercise(
    "report",
    "below / points of the rectangle lies between its floor and the curve. How much area lies "
    "between the x axis and the floor?",
    _judge_report,
    wire=Wire("the four figures", printed),
)
DRAW = Exercise(
    "draw",
    "Collect the x and y of the darts below in two lists, and of the others in two more. "
    'plt.plot(xs, ys, "o") draws dots, and plt.plot(xs, ys) a line.',
    _judge_picture,
    seconds=20,
)
