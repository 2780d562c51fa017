"""The judges of the milestones that ask the user: for a curve from a menu, and for five numbers."""

import re
from collections.abc import Sequence
from typing import Any

from helpers.integration.exercises.lesson import parabola, quarter_circle, wave
from helpers.kit.checking.calls import NO_RETURN, Function, Mistake, Raised, Script, brief, perform
from helpers.kit.checking.cases import same

CRASHES = "What was typed is not that kind of number, so converting it fails. Ask again instead."
ONLY_ONCE = "It asks again only once. Use a loop, so that it asks until the answer is good."
ALWAYS_THREE = "It expects three curves, however many the menu has."

MENUS = [
    {"Parabola": parabola, "Quarter circle": quarter_circle, "Wave": wave},
    {"Sine": wave, "Square": parabola},
]


def _converse(
    function: Function, lines: Sequence[str], *arguments: Any, too_large: str | None = None
) -> tuple[Any, str, int]:
    """Type some lines. Give what is returned, what was shown at first, and how many were read.

    too_large is the cause to give for an IndexError.
    """
    script = Script(lines)
    try:
        value = perform(function, *arguments, typed=script).value
    except Raised as raised:
        kind, said, line = type(raised.error), str(raised.error), "".join(script.typed[-1:])
        unread = kind is ValueError and script.typed
        decimal = len(script.typed) < 5 and line.lstrip("-").replace(".", "").isdigit()
        causes = {
            "It wants several numbers on a line. Ask for each by itself.": unread
            and "unpack" in said,
            f"It uses int(), which cannot read {line}.": unread and decimal and "int()" in said,
            CRASHES: unread and repr(line) in said,
            "It looks up what was typed, but the menu's keys are names, not numbers.": (
                kind is KeyError and said.strip("'") in lines
            ),
        }
        otherwise = (kind is IndexError and too_large) or raised.cause
        message = f"With {brief(list(lines))} typed, {raised}"
        raise Mistake(message, causes if any(causes.values()) else otherwise) from None
    if not script.typed:
        raise Mistake(f"{brief(function)} did not ask for anything.", "It never calls input().")
    return value, script.prompts[0], len(script.typed)


def judge_menu(function: Function) -> str:
    """Choose each curve of two menus, and then give answers that are on neither."""
    for menu in MENUS:
        curves = list(menu.values())
        for number in range(1, len(menu) + 1):
            value, shown, _ = _converse(function, [str(number)], dict(menu))
            if missing := [name for name in menu if name.casefold() not in shown.casefold()]:
                fixed = "It prints names of its own, not those of the menu that it is given."
                message = f"Given the menu {brief(list(menu))}, it did not show {missing[0]!r}."
                raise Mistake(message, {fixed: menu is not MENUS[0]})
            if not _is_numbered(shown, list(menu)):
                raise Mistake(f"It should number the menu from 1, but showed\n{shown[:200]}")
            if not _is_curve(value, curves[number - 1]):
                causes = {
                    NO_RETURN: value is None,
                    "It gives the curve's name, not its function.": value == [*menu][number - 1],
                    "It gives what was typed, not the function.": value in (number, str(number)),
                    "The menu counts from 1, but a list counts from 0.": (
                        number < len(menu) and _is_curve(value, curves[number])
                    ),
                }
                raise Mistake(
                    f"Given the menu {brief(list(menu))} and with {number} typed, it should give "
                    f"the function {brief(curves[number - 1])} but gave {brief(value)}.",
                    causes,
                )
    retries = {
        ("4",): "It takes a number that is too large for the menu.",
        ("0",): "It takes 0, which is not on the menu.",
        ("-1",): "It takes a negative number, which is not on the menu.",
        ("what?",): None,
        ("",): None,
        ("7", "8", "9"): ONLY_ONCE,
    }
    for bad, cause in retries.items():
        value, _, used = _converse(function, [*bad, "2"], dict(MENUS[0]), too_large=cause)
        if not _is_curve(value, quarter_circle):
            forgets = "It asks again, but then gives nothing back. Is a return statement missing?"
            raise Mistake(
                f"With {brief([*bad, '2'])} typed, it should ask until it gets the 2, and give the "
                f"function quarter_circle. It gave {brief(value)}.",
                cause if used <= len(bad) else forgets if value is None else None,
            )
    value, _, _ = _converse(function, ["3", "1"], dict(MENUS[1]), too_large=ALWAYS_THREE)
    if not _is_curve(value, wave):
        raise Mistake("Given a menu of two curves, it did not ask again after 3.", ALWAYS_THREE)
    return "It shows any menu, gives the function that was chosen, and asks again when it must."


def _is_numbered(shown: str, names: list[str]) -> bool:
    """Whether each name's number is the nearest one before it, or each is the nearest after."""
    return any(
        all(re.search(form.format(*entry), shown, re.IGNORECASE) for entry in enumerate(names, 1))
        for form in (r"{0}\D*{1}", r"{1}\D*{0}")
    )


def _is_curve(value: Any, curve: Function) -> bool:
    """The student may return her own function for the same curve."""
    return callable(value) and all(same(value(x), float(curve(x))) for x in (0.5, 1.5))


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


def judge_numbers(function: Function) -> str:
    """Hold each of the conversations."""
    for script, numbers, cause in CONVERSATIONS:
        lines = script.split()
        value, _, used = _converse(function, lines)
        gave = f"With {brief(lines)} typed, it should give {numbers} but gave {brief(value)}."
        if not same(value, [float(number) for number in numbers]):
            if value is None and used == len(lines):
                cause = NO_RETURN
            elif same(value, lines):
                cause = "It gives the text that was typed. Turn each answer into a number."
            elif used == len(lines) or value is None:
                cause = None
            raise Mistake(gave, cause)
        if isinstance(value[-1], float):
            raise Mistake(gave, "points is a float, and range() needs an int.")
    return "It gives the five numbers, and asks again after every kind of bad answer."
