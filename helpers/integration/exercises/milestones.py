"""Checks for the milestones of the integration assignment, in the order of its starter."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from helpers.kit.checking import calls
from helpers.kit.checking.calls import Function, Mistake, attempt, attempt_number, perform, printout
from helpers.kit.checking.cases import cause_of, same
from helpers.kit.checking.console import numbers_shown
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.fairness import must_vary, plausible
from helpers.kit.checking.messages import brief, call_text
from helpers.kit.checking.wire import Wire, printed, truth, words

Curve: TypeAlias = Callable[[Any], Any]
"""The checks hand these to a student's function. Each takes a number or an array."""


def parabola(x: Any) -> Any:
    return x * x


def quarter_circle(x: Any) -> Any:
    return np.sqrt(4 - x * x)


def wave(x: Any) -> Any:
    return np.sin(x)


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


def _cause(counts: list[float], right: list[float]) -> dict[str, bool]:
    def fit(shares: Any, times: Any = 1) -> bool:
        return all(map(_near, np.multiply(counts, times), shares))

    areas = np.array([(b - a) * (d - c) for _, (a, b, c, d) in THROWS])
    thrown = sum(counts) / sum(right)
    in_step = thrown > 0 and np.allclose(counts, np.multiply(right, thrown), rtol=0.3)
    one_dart, stops_at_1 = set(counts) == {0, POINTS}, set(counts) <= {0, 1}
    about_right = 0.6 < thrown / POINTS < 1.6
    return {
        "Either every dart is below or none is. Is the dart thrown outside the loop?": one_dart,
        "It never counts past 1. Look at the return, and at how the count goes up.": stops_at_1,
        "It gives the share of the darts that are below, not their number.": fit(right, POINTS),
        "It gives an area, not the number of darts that are below.": fit(right, POINTS / areas),
        **{why: fit(share(f, *box) for f, box in THROWS) for why, share in WRONG_SHARES.items()},
        "It does not throw as many darts as points says.": in_step and not about_right,
    }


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


ONLY_ONCE = "It asks again only once. Use a loop, so that it asks until the answer is good."
THREE_CURVES = {"Parabola": parabola, "Quarter circle": quarter_circle, "Wave": wave}
TWO_CURVES = {"Sine": wave, "Square": parabola}
# A menu, what is typed, and the cause if the function stops reading before the last line.
CHOICES: list[tuple[dict[str, Any], list[str], str | None]] = [
    *((THREE_CURVES, [number], None) for number in "123"),
    *((TWO_CURVES, [number], None) for number in "12"),
    (THREE_CURVES, ["4", "2"], "It takes a number that is too large for the menu."),
    (THREE_CURVES, ["0", "2"], "It takes 0, which is not on the menu."),
    (THREE_CURVES, ["-1", "2"], "It takes a negative number, which is not on the menu."),
    *((THREE_CURVES, [text, "2"], None) for text in ("what?", "")),
    (THREE_CURVES, ["7", "8", "9", "2"], ONLY_ONCE),
    (TWO_CURVES, ["3", "1"], "It expects three curves, however many the menu has."),
]
# What is typed, the five numbers in it, and the cause if the function stops reading too soon.
CONVERSATIONS: list[tuple[str, tuple[float, ...], str | None]] = [
    ("0 2 1 4 1000", (0, 2, 1, 4, 1000), None),
    ("-1.5 0.25 -2 -0.5 1", (-1.5, 0.25, -2, -0.5, 1), None),
    ("2 10 9 11 50", (2, 10, 9, 11, 50), None),
    ("zero 0 2 0 high 4 many 10", (0, 2, 0, 4, 10), None),
    ("3 1 5 6 8 10", (3, 5, 6, 8, 10), "It takes a right that is less than left."),
    ("0 2 4 1 6 10", (0, 2, 4, 6, 10), "It takes a ceiling that is under the floor."),
    ("3 3 5 6 8 10", (3, 5, 6, 8, 10), "It takes a right that equals left, which leaves no width."),
    ("0 2 4 4 6 10", (0, 2, 4, 6, 10), "It takes a ceiling that equals the floor."),
    ("0 2 0 4 -5 10", (0, 2, 0, 4, 10), "It takes a negative number of points."),
    ("0 2 0 4 0 10", (0, 2, 0, 4, 10), "It takes 0 points, and the estimate would divide by that."),
    ("0 2 0 4 2.5 10", (0, 2, 0, 4, 10), "It takes a number of points that is not whole."),
    ("3 1 2 5 6 8 10", (3, 5, 6, 8, 10), ONLY_ONCE),
    ("0 2 4 1 2 6 0 -1 10", (0, 2, 4, 6, 10), ONLY_ONCE),
]


def _converse(
    function: Function, lines: list[str], too_soon: str | None, *arguments: Any
) -> tuple[Any, str, dict[str, bool]]:
    """Type some lines. Give what is returned, what was shown at first, and any cause in sight."""
    script = calls.Script(lines)
    try:
        value = perform(function, *arguments, typed=script).value
    except calls.Raised as raised:
        kind, said, line = type(raised.error), str(raised.error), "".join(script.typed[-1:])
        unread = said if kind is ValueError and script.typed else ""
        decimal = len(script.typed) < 5 and line.lstrip("-").replace(".", "").isdigit()
        causes = {
            "It wants several numbers on a line. Ask for each by itself.": "unpack" in unread,
            f"It uses int(), which cannot read {line}.": decimal and "int()" in unread,
            "What was typed is not that kind of number, so converting it fails. Ask again "
            "instead.": repr(line) in unread,
            "It looks up what was typed, but the menu's keys are names, not numbers.": (
                kind is KeyError and said.strip("'") in lines
            ),
        }
        otherwise = too_soon if kind is IndexError and arguments and too_soon else raised.cause
        message = f"With {brief(lines)} typed, {raised}"
        raise Mistake(message, causes if any(causes.values()) else otherwise) from None
    if not script.typed:
        raise Mistake(f"{brief(function)} did not ask for anything.", "It never calls input().")
    unread_lines = {too_soon: len(script.typed) < len(lines)} if too_soon else {}
    return value, script.prompts[0], unread_lines | {calls.NO_RETURN: value is None}


def _judge_menu(function: Function) -> str:
    """Choose each curve of two menus, and then give answers that are on neither."""
    for menu, lines, too_soon in CHOICES:
        value, shown, causes = _converse(function, lines, too_soon, dict(menu))
        given, number = f"Given the menu {brief(list(menu))}", int(lines[-1])
        if missing := [name for name in menu if name.casefold() not in shown.casefold()]:
            fixed = "It prints names of its own, not those of the menu that it is given."
            raise Mistake(f"{given}, it did not show {missing[0]!r}.", {fixed: menu is TWO_CURVES})
        # Each name's number may be the nearest one before it, or each the nearest after.
        if not any(
            all(re.search(form.format(*entry), shown, re.I) for entry in enumerate(menu, 1))
            for form in (r"{0}\D*{1}", r"{1}\D*{0}")
        ):
            raise Mistake(f"It should number the menu from 1, but showed\n{shown[:200]}")
        (name, curve), *later = list(menu.items())[number - 1 :]
        if not _is_curve(value, curve):
            causes |= {
                "It gives the curve's name, not its function.": value == name,
                "It gives what was typed, not the function.": value in (number, str(number)),
                "The menu counts from 1, but a list counts from 0.": (
                    len(lines) == 1 and any(_is_curve(value, next_) for _, next_ in later[:1])
                ),
            }
            wanted = f"it should give the function {brief(curve)} but gave {brief(value)}"
            raise Mistake(f"{given} and with {brief(lines)} typed, {wanted}.", causes)
    return "It shows any menu, gives the function that was chosen, and asks again when it must."


def _is_curve(value: Any, curve: Function) -> bool:
    """The student may return her own function for the same curve."""
    return callable(value) and all(same(value(x), float(curve(x))) for x in (0.5, 1.5))


def _judge_numbers(function: Function) -> str:
    """Hold each of the conversations."""
    for script, numbers, too_soon in CONVERSATIONS:
        value, _, causes = _converse(function, lines := script.split(), too_soon)
        gave = f"With {brief(lines)} typed, it should give {numbers} but gave {brief(value)}."
        if not same(value, [float(number) for number in numbers]):
            text = "It gives the text that was typed. Turn each answer into a number."
            raise Mistake(gave, {text: same(value, lines)} | causes)
        if isinstance(value[-1], float):
            raise Mistake(gave, "points is a float, and range() needs an int.")
    return "It gives the five numbers, and asks again after every kind of bad answer."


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
        _judge_menu,
    ),
    Exercise(
        "ask_numbers",
        "Write one function that asks until it gets a number above some limit, and call it five "
        "times. float() raises ValueError for text that is not a number.",
        _judge_numbers,
    ),
    Exercise(
        "draw",
        "Collect the x and y of the darts below in two lists, and of the others in two more. "
        'plt.plot(xs, ys, "o") draws dots, and plt.plot(xs, ys) a line.',
        _judge_picture,
        seconds=20,
    ),
]
