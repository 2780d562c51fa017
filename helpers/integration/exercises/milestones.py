"""The integration assignment's milestones. The two that ask are judged in dialogues.py."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from helpers.integration.exercises.dialogues import judge_menu, judge_numbers
from helpers.integration.exercises.lesson import Curve, parabola, wave
from helpers.kit.checking.calls import Function, Mistake, attempt, attempt_number, perform, printout
from helpers.kit.checking.cases import cause_of
from helpers.kit.checking.console import numbers_shown
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.fairness import must_vary, plausible
from helpers.kit.checking.messages import brief, call_text
from helpers.kit.checking.wire import Wire, printed, truth, words

Box = tuple[float, float, float, float]
POINTS, DRAWN = 10_000, 200
THROWS: list[tuple[Curve, Box]] = [
    (parabola, (0, 2, 0, 4)),
    (parabola, (1, 3, 0, 9)),
    (parabola, (-1, 2, -2, 5)),
    (wave, (0, 5, -1, 1)),
]
# Each is below, points, left, right, floor, ceiling. No figure can be taken for another.
RESULTS = [(437, 1300, 1, 4, 0, 17), (3396, 10_000, 0, 2, 0, 4), (5719, 9000, 2, 7, -3, 1.5)]


def is_below(f: Curve, x: float, y: float) -> bool:
    return bool(y < f(x))


_DARTS = [
    *((parabola, x, y) for x, y in [(2, 1), (1, 2), (2, 3), (-2, 3), (0.5, 0.4), (1, -3)]),
    *((wave, x, y) for x, y in [(2, 1.5), (1, 0.5), (4, -0.9), (4, -0.5), (4, 0.5)]),
    *((parabola, x, y) for x, y in [(2, 4), (0.5, 0.25), (0, 0)]),
]
_BELOW_SLIPS: dict[str, Function] = {
    "It counts a dart that is exactly on the curve as below it.": lambda f, x, y: y <= f(x),
    "It says whether the dart is above the curve.": lambda f, x, y: y > f(x),
    "It always uses the parabola, whatever f is.": lambda f, x, y: y < x * x,
    "It swaps x and y.": lambda f, x, y: x < f(y),
    "It wants the dart above the x axis too, as well as below f.": lambda f, x, y: 0 < y < f(x),
}


def _share(f: Curve, left: float, right: float, floor: float, ceiling: float) -> float:
    """What darts would find in the long run: how far up the rectangle the curve is, on average."""
    xs = left + (right - left) * (np.arange(10_000) + 0.5) / 10_000
    return float(np.clip((f(xs) - floor) / (ceiling - floor), 0, 1).mean())


def _on_whole_numbers(f: Curve, left: int, right: int, floor: int, ceiling: int) -> float:
    return float(np.mean(np.c_[floor : ceiling + 1] < f(np.r_[left : right + 1])))


WRONG_SHARES: dict[str, Callable[[Curve, Any, Any, Any, Any], float]] = {
    "It counts the darts above the curve.": lambda *given: 1 - _share(*given),
    "It always uses the parabola, whatever f is.": lambda f, *box: _share(parabola, *box),
    "It swaps x and y when it compares.": lambda f, a, b, c, d: _share(f, c, d, a, b),
    "Its darts land only on whole numbers.": _on_whole_numbers,
    "Its darts land between 0 and 1, in any rectangle.": lambda f, *box: _share(f, 0, 1, 0, 1),
    "Its darts start at x = 0, not at left.": lambda f, a, b, c, d: _share(f, 0, b, c, d),
    "Its darts start at y = 0, not at the floor.": lambda f, a, b, c, d: _share(f, a, b, 0, d),
    "Its darts start at 0, not at left and the floor.": lambda f, a, b, c, d: _share(f, 0, b, 0, d),
    "Its rectangle is the right size, but has its corner at (0, 0).": (
        lambda f, a, b, c, d: _share(f, 0, b - a, 0, d - c)
    ),
    "It takes right for the width, and the ceiling for the height.": (
        lambda f, a, b, c, d: _share(f, a, a + b, c, c + d)
    ),
    "It takes y from left to right, as it does x.": lambda f, a, b, c, d: _share(f, a, b, a, b),
}


def _near(count: float, share: float) -> bool:
    return plausible(count, POINTS, share)


def _judge_counts(function: Function) -> str:
    counts = [attempt_number(function, f, *box, POINTS) for f, box in THROWS]
    right = [_share(f, *box) for f, box in THROWS]
    for (f, box), count, expected in zip(THROWS, counts, right, strict=True):
        if not _near(count, expected):
            call, about = call_text(function, f, *box, POINTS), round(POINTS * expected, -2)
            message = f"{call} should be near {about:,.0f} but was {count:,.6g}."
            raise Mistake(message, _cause(counts, right))
    sizes = [1, 7, 50]
    all_below = [attempt_number(function, parabola, 2, 3, 0, 1, size) for size in sizes]
    if all_below != sizes:
        misconceptions = {"It throws the same number of darts whatever points is.": [POINTS] * 3}
        raise Mistake(
            "With x from 2 to 3 and y from 0 to 1, every dart is below the parabola. Of 1, 7 and "
            f"50 darts it counted {brief([int(count) for count in all_below])}.",
            cause_of(all_below, sizes, misconceptions=misconceptions),
        )
    throw = parabola, 0, 2, 0, 4, 1000
    must_vary(call_text(function, *throw), [attempt(function, *throw) for _ in range(6)])
    return "Your counts agree with the exact areas, in rectangles that start anywhere."


def _cause(counts: list[float], right: list[float]) -> str | None:
    if set(counts) == {0, POINTS}:
        return "Either every dart is below or none is. Is the dart thrown outside the loop?"
    if set(counts) <= {0, 1}:
        return "It never counts past 1. Look at the return, and at how the count goes up."
    areas = [(b - a) * (d - c) for _, (a, b, c, d) in THROWS]
    if all(map(_near, POINTS * np.array(counts), right)):
        return "It gives the share of the darts that are below, not their number."
    if all(map(_near, POINTS * np.divide(counts, areas), right)):
        return "It gives an area, not the number of darts that are below."
    for sentence, share in WRONG_SHARES.items():
        if all(map(_near, counts, (share(f, *box) for f, box in THROWS))):
            return sentence
    thrown = sum(counts) / sum(right)
    in_step = np.allclose(counts, np.multiply(right, thrown), rtol=0.3)
    if in_step and thrown > 0 and not 0.6 < thrown / POINTS < 1.6:
        return "It does not throw as many darts as points says."
    return None


def _shows(text: str, number: float) -> bool:
    """Whether the text has this number, rounded to no fewer than two decimal places."""
    return any(abs(shown - number) <= 0.00501 for shown in numbers_shown(text))


def _judge_report(function: Function) -> str:
    for result in RESULTS:
        below, points, left, right, floor, ceiling = result
        call, _, shown, _ = printout(function, *result)
        width, share = right - left, below / points
        box = width * (ceiling - floor)
        area = share * box + floor * width
        wrong_boxes = {
            "It takes right for the width, though left is not 0.": right * (ceiling - floor),
            "It takes the ceiling for the height, though the floor is not 0.": width * ceiling,
            "It has no brackets, so it multiplies first.": right - left * ceiling - floor,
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
                causes = {why: _shows(shown, number) for why, number in wrong.items()}
                raise Mistake(f"{call} did not print {name}, {round(figure, 3):,}.", causes)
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
    call, _, _, figures = perform(function, f, *box, DRAWN)
    axes = [ax for figure in figures for ax in figure.axes]
    if not axes:
        raise Mistake(f"{call} drew nothing with pyplot.")
    marks = [mark for ax in axes for mark in _marks(ax)]
    darts = list({mark for mark in marks if not np.isclose(mark.y, f(mark.x))})
    joined = [line for ax in axes for line in ax.lines if line.get_linestyle() != "None"]
    places = {(dart.x, dart.y) for dart in darts}
    if len(places) != DRAWN:
        unmarked = "It gives plot() no marker, so the darts are joined up or cannot be seen."
        lined = sum(len(line.get_xdata()) for line in joined) >= DRAWN and not darts
        cause = unmarked if lined and any(_strays(line, f) for line in joined) else None
        raise Mistake(f"{call} should draw {DRAWN} darts, but drew {len(places):,}.", cause)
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


def _judge_picture(function: Function) -> str:
    """Find the darts and the curve among what pyplot was given, for two curves."""
    _check_picture(function, parabola, -1, 2, 0, 4)
    _check_picture(function, wave, 1, 6, -1.5, 1)
    return "It draws the curve and every dart, and those below look different from those above."


def _by_name(f: Curve, *numbers: float) -> str:
    """A request to a program in another language, which knows the curves by their names.

    >>> _by_name(wave, 0, 5)
    'wave 0 5'
    """
    return words(f.__name__, *numbers)


MILESTONES = [
    by_cases(
        is_below,
        "The curve's height at x is f(x). Compare y with that.",
        lambda: _DARTS,
        _BELOW_SLIPS,
        wire=Wire("true or false", truth, _by_name),
    ),
    Exercise(
        "count_below",
        "For each dart, take x from random.uniform(left, right), and y in the same way.",
        _judge_counts,
        wire=Wire("a whole number", int, _by_name),
    ),
    Exercise(
        "report",
        "below / points of the rectangle lies between its floor and the curve. How much area lies "
        "between the x axis and the floor?",
        _judge_report,
        wire=Wire("the four figures", printed),
    ),
    Exercise(
        "choose_curve",
        "list(menu) gives the names in order. Loop until what is typed is one of their numbers.",
        judge_menu,
    ),
    Exercise(
        "ask_numbers",
        "Write one function that asks until it gets a number above some limit, and call it five "
        "times. float() raises ValueError for text that is not a number.",
        judge_numbers,
    ),
    Exercise(
        "draw",
        "Collect the x and y of the darts below in two lists, and of the others in two more. "
        'plt.plot(xs, ys, "o") draws dots, and plt.plot(xs, ys) a line.',
        _judge_picture,
        seconds=20,
    ),
]
