"""Each answer here is the finished program with one piece of it rewritten."""

from pathlib import Path

import numpy as np
import pytest

from helpers.integration.exercises import EXERCISES
from tests.kit.checking.answers import judged

FINISHED = (Path(__file__).parents[1] / "assignments/finished/integration.py").read_text("utf-8")
COUNT = "sum(is_below(f, x, y) for x, y in throw(left, right, floor, ceiling, points))"
DART = "random.uniform(left, right), random.uniform(floor, ceiling)"
CHOICE = 'list(menu.values())[ask("Which curve? ", int, 0, len(menu)) - 1]'
DOTS = "plt.plot([x for x, _ in chosen], [y for _, y in chosen], style)"
CURVE = 'plt.plot(xs, [f(x) for x in xs], "k")'


def rewritten(name, old, new):
    assert old in FINISHED
    return judged(EXERCISES, FINISHED.replace(old, new), name, np=np, __name__="program")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("is_below", "y < f(x)", "1 if f(x) - y > 0 else 0"),
        (
            "count_below",
            COUNT,
            "np.less(np.random.uniform(floor, ceiling, points), "
            "f(np.random.uniform(left, right, points))).sum()",
        ),
        ("report", ":.4f}", ":.2f} square units"),
        ("report", ":.4f}", ":e}"),
        ("report", ": {", "......{"),
        ("report", ":,}", ":_}"),
        ("report", '{points:,}")\n    print(f"Below the curve: {below:,}', "{points},{below}"),
        ("report", ": {", r": \x1b[32m{"),
        ("draw", CURVE, f"{CURVE}; plt.savefig(__import__('io').BytesIO()); plt.close()"),
        ("report", "rectangle: {", "rectangle-----{"),
        ("choose_curve", "print(number, name)", "print(f'[{number}] {name.upper()}', end=' ')"),
        (
            "ask_numbers",
            'left, right, floor, ceiling, ask("Points? ", int, above=0)',
            '[left, right, floor, ceiling, ask("", int, above=0)]',
        ),
        ("draw", DOTS, "plt.scatter(*zip(*chosen), marker=style[1], c='k')"),
        ("draw", DOTS, "[plt.plot(x, y, style) for x, y in chosen]"),
        ("draw", DOTS, "side and plt.scatter(*zip(*darts), c=[y < f(x) for x, y in darts])"),
        ("draw", CURVE, "plt.scatter(xs, [f(x) for x in xs]); plt.axhline(0); plt.show()"),
    ],
)
def test_an_unusual_right_answer_passes(name, old, new):
    verdict = rewritten(name, old, new)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("is_below", "y < f(x)", "y <= f(x)", "exactly on the curve"),
        ("is_below", "y < f(x)", "y < x**2", "whatever f is"),
        ("count_below", "y < f(x)", "y > f(x)", "above the curve"),
        ("count_below", COUNT, COUNT + " / points", "share"),
        ("count_below", "range(points)", "range(1000)", "as many darts as points"),
        ("count_below", "range(points)", "range(10_000)", "whatever points is"),
        ("count_below", "range(points)", "range(1, points)", "1 too small"),
        ("count_below", "uniform(floor,", "uniform(0,", "not at the floor"),
        ("count_below", "random.uniform", "random.randint", "whole numbers"),
        ("count_below", DART, "random.random() * right, random.random() * ceiling", "start at 0"),
        ("count_below", COUNT, "random.seed(1) or " + COUNT, "same result every time"),
        ("report", " + floor * (right - left)", "", "up from the floor"),
        ("report", "+ floor * (right", "- floor * (right", "wrong sign"),
        ("report", "= (right - left) *", "= right *", "right for the width"),
        ("report", ":.4f}", ":.1f}", "too few decimal places"),
        ("choose_curve", "len(menu)) - 1]", "len(menu))]", "counts from 1"),
        ("choose_curve", "list(menu.values())", "list(menu)", "name, not its function"),
        ("choose_curve", "int, 0, len", "int, -1, len", "takes 0"),
        ("choose_curve", ", 0, len(menu))", ", 0)", "too large"),
        ("choose_curve", "except ValueError", "except KeyError", "converting it fails"),
        ("choose_curve", CHOICE, "menu[input()]", "keys are names"),
        ("ask_numbers", ", above=left", "", "less than left"),
        ("ask_numbers", "above < (", "above <= (", "equals left"),
        ("ask_numbers", '? ", int, above=0', '? ", above=0', "range() needs an int"),
        ("ask_numbers", "except ValueError", "except KeyError", "converting it fails"),
        ("choose_curve", "int, 0, len(menu))", "int, 0, 3)", "expects three"),
        ("draw", "* i / 100", "* random.random()", "not in order of x"),
        ("draw", '"rx"', '"bo"', "looks the same"),
        ("draw", "chosen], style)", "chosen])", "no marker"),
        ("draw", DOTS, "[plt.plot(x, y, 'o') for x, y in chosen]", "new colour"),
        ("draw", "range(101)", "range(50)", "stops short"),
    ],
)
def test_a_typical_wrong_answer_has_its_cause_named(name, old, new, cause):
    verdict = rewritten(name, old, new)
    assert verdict.status == "wrong"
    assert cause in (verdict.cause or ""), verdict


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("report", "Points: {points:,}", "", "did not print the number of points"),
        ("choose_curve", "print(number, name)", "pass", "did not show 'Parabola'"),
        ("draw", CURVE, "pass", "draw the curve"),
        ("draw", "uniform(floor,", "uniform(0,", "all over the rectangle"),
        ("draw", ', (False, "rx")', "", "should draw 200 darts"),
    ],
)
def test_a_missing_part_is_named(name, old, new, message):
    assert message in rewritten(name, old, new).message
