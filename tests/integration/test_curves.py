import math
import re

import numpy as np
import pytest
from scipy.integrate import quad

from helpers import InputError
from helpers.integration import CurveWarning, integrate, suggest_y
from helpers.integration._curves.reference import MENU
from helpers.integration._input import read_curve
from helpers.integration.simulation import darts_at

pytestmark = pytest.mark.filterwarnings(
    "error::RuntimeWarning", "error::helpers.integration.CurveWarning"
)


def with_an_if(x):
    if x > 2:
        return 0
    return math.sqrt(4 - x * x)


def changing_its_argument(x):
    x *= x
    return np.sqrt(4 - x)


@pytest.mark.parametrize("method", ["hit-or-miss", "mean-value"])
@pytest.mark.parametrize(
    "f",
    [
        lambda x: math.sqrt(4 - x * x),
        lambda x: np.sqrt(4 - x * x),
        lambda x: np.sqrt(np.mean(4 - x * x)) + 0 * x,
        with_an_if,
        changing_its_argument,
    ],
)
def test_a_python_function_gives_the_run_of_its_formula(f, method):
    ours, typed = (integrate(g, (0, 2), n=3000, seed=1, method=method) for g in (f, "√(4−x²)"))
    assert ours.estimate == pytest.approx(typed.estimate, rel=1e-12)


def test_a_function_that_cannot_be_hashed_has_its_reference():
    assert integrate(np.poly1d([3, 0, 0]), (0, 2), n=10, seed=1).reference.value == pytest.approx(8)


def test_a_function_that_takes_arrays_is_given_them():
    assert read_curve(np.sin, (0, 1)).curve.takes_arrays
    assert not read_curve(math.sin, (0, 1)).curve.takes_arrays


@pytest.mark.parametrize(
    ("f", "x", "cause"),
    [
        ("sqrt(4-x^2)", (0, 3), r"undefined beyond about x = 2\. Try x from 0 to 2\."),
        ("sqrt(4-x^2)", (0, 2.0001), "undefined beyond about x = 2"),
        (lambda x: math.sqrt(4 - x * x), (0, 3), "undefined beyond about x = 2"),
        (lambda x: (4 - x * x) ** 0.5, (0, 3), "undefined beyond about x = 2"),
        ("ln(x)", (-1, 1), "undefined below about x = 0"),
        ("sqrt(x^2-1)", (-2, 2), "undefined from about x = −1 to 1"),
        ("sqrt(x)", (-2, -1), "undefined for x from −2 to −1"),
        ("e^x", (0, 1000), r"too large to use, beyond about x = 230\.25\."),
        (math.exp, (0, 1000), "too large to use"),
        (lambda x: None, (0, 1), "gave None"),
        (lambda x, y: x, (0, 1), "raised TypeError"),
        (3, (0, 1), "formula or a function"),
    ],
)
def test_a_curve_without_values_is_refused(f, x, cause):
    with pytest.raises(InputError, match=cause):
        integrate(f, x, n=10, seed=1, method="mean-value")


def test_a_gap_too_narrow_for_the_survey_is_refused_when_a_point_finds_it():
    with pytest.raises(InputError, match=r"undefined from about x = 0\.3"):
        integrate(lambda x: x + 0 * np.sqrt(abs(x - 0.30014) - 0.00002), (0, 1), n=10**6, seed=1)


@pytest.mark.parametrize(
    ("f", "x", "method", "exact"),
    [
        ("sin(x)/x", (-1, 1), "hit-or-miss", 1.892166140734),
        (lambda x: math.sin(x) / x, (-1, 1), "stratified", 1.892166140734),
        ("ln(x)", (0, 1), "mean-value", -1),
        (math.log, (0, 1), "mean-value", -1),
        ("sqrt(2-x^2)", (0, "sqrt(2)"), "sobol", math.pi / 2),
        ("x^(1/10)", (0, 1), "hit-or-miss", 1 / 1.1),
    ],
)
def test_one_bad_point_does_not_matter(f, x, method, exact):
    run = integrate(f, x, n=20_000, seed=1, method=method)
    assert run.reference.value == pytest.approx(exact)
    assert abs(run.estimate - exact) < 4 * run.standard_error < 0.05


@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize(
    ("ends", "cause"),
    [
        ((1, 1), "has no (width|height)"),
        ((1e15, 1e15 + 1), "too little"),
        ((2, 0), "runs backwards.* from 0 to 2"),
        ((0, math.inf), "finite"),
        ((math.nan, 1), "finite"),
        ((0, 10**400), "finite"),
        ((0, "2x"), "finite"),
        ((0, None), "finite"),
        (2, "pair"),
        ("02", "pair"),
        ((0, 1, 2), "pair"),
    ],
)
def test_a_bad_rectangle_is_refused(axis, ends, cause):
    with pytest.raises(InputError, match=cause):
        integrate("1", **{"x": (0, 2), "y": (0, 2), axis: ends}, n=10, seed=1)


@pytest.mark.parametrize(
    ("f", "x", "area"),
    [
        ("x^2", (3, 0), -9),
        ("1 - sin x", ("pi", "0"), 2 - math.pi),
        ("e^-x", (0, "∞"), 1),
        ("x^2 e^(-x)", (0, np.inf), 2),
        ("x^3/(e^x - 1)", (0, "infinity"), math.pi**4 / 15),
        ("1/x^2", (2, r"\infty"), 1 / 2),
        ("1/(1 + x^2)", ("−∞", "+inf"), math.pi),
        ("e^(-x^2)", (-math.inf, math.inf), math.sqrt(math.pi)),
        ("e^x", (-1, "-oo"), -1 / math.e),
        (math.sin, (math.pi, 0), -2),
        (math.exp, (-math.inf, 1), math.e),
    ],
)
def test_the_advice_for_backward_or_endless_limits_leads_to_the_area(f, x, area):
    with pytest.raises(InputError) as refusal:
        integrate(f, x, n=10, seed=1)
    g, *ends = re.search(r"try (.*) with x from (.*) to (.*)\.$", str(refusal.value)).groups()
    run = integrate(eval(g, {"f": f, "math": math}) if callable(f) else g, ends, n=10_000, seed=1)
    assert run.reference.value == pytest.approx(area)
    assert abs(run.estimate - area) < 4 * run.standard_error < abs(area) / 5


def test_an_endless_integral_that_does_not_converge_is_not_given_a_value():
    with pytest.raises(InputError) as refusal:
        integrate("1/x", (1, math.inf), n=10, seed=1)
    with pytest.warns(CurveWarning):
        assert "does not converge" in integrate(*refusal.value.offers[0], n=10, seed=1).notes[-1]


def test_an_end_with_two_readings_offers_both():
    with pytest.raises(InputError, match=re.escape("1/(2*pi) or (1/2)*pi")):
        integrate("x", (0, "1/2pi"), n=10, seed=1)


@pytest.mark.parametrize(
    ("f", "x", "y"),
    [
        ("x^2", np.array([0, 2]), (0, 4)),
        ("sqrt(4-x^2)", [0, 2], (0, 2)),
        ("-x^2 - 1", (0, 2), (-5, 0)),
        ("2x sin(x)", (0, "pi"), (0, 3.7)),
        ("e^(-1e9(x - 0.31)^2)", (0, 1), (0, 1)),
        ("x floor(x)", (0, 3), (0, 9)),
        ("0", (0, 1), (0, 1)),
    ],
)
def test_the_suggested_rectangle_is_round_and_holds_the_curve(f, x, y):
    assert suggest_y(f, x) == y
    assert integrate(f, x, n=300_000, seed=1).warning == ""


@pytest.mark.parametrize(
    ("f", "x", "y", "remedy"),
    [
        ("x^2", (0, 2), (0, 2), "Try y from 0 to 4"),
        ("x^2", (0, 2), (0, 3.9999), "Try y from 0 to 4"),
        ("sin(x)", (0, 5), (0, 1), "Try y from −1 to 1"),
        ("ln(x)", (0, 1), None, "no bound near x = 0,"),
        (lambda x: x + 9 * np.exp(-1e11 * (x - 0.30014) ** 2), (0, 1), (0, 1), "of the darts"),
    ],
)
def test_a_curve_that_leaves_the_rectangle_runs_with_a_warning(f, x, y, remedy):
    with pytest.warns(CurveWarning, match=f"leaves the rectangle.*{remedy}") as caught:
        run = integrate(f, x, y, n=10**6, seed=1)
    assert [warning.filename for warning in caught] == [__file__]
    assert "leaves the rectangle" in run._repr_mimebundle_()["text/plain"]


@pytest.mark.parametrize("preset", MENU.values(), ids=MENU)
def test_a_closed_form_agrees_with_quadrature_on_any_span(preset):
    for x in (preset.x, (0.69, 0.9)):
        darts = darts_at(preset.formula, x, preset.y)
        assert darts.reference.source == "exact (closed form)"
        expected, _ = quad(darts.curve.function, *x, points=[0.7])
        assert darts.reference.value == pytest.approx(expected, rel=1e-8)
        assert darts.leaves_at is None


@pytest.mark.parametrize(
    ("f", "x", "exact"),
    [
        ("2x sin(x)", (0, "pi"), 2 * math.pi),
        ("cos(x)", (0, "2pi"), 0),
        ("floor(x)", (0, 3.3), 3.9),
        ("e^(-1e8(x - 0.31)^2)", (0, 1), math.sqrt(math.pi) / 1e4),
        ("e^(-x^2)", (-1000, 1000), math.sqrt(math.pi)),
        ("e^(-x^2/2)", (8, 9), 1.5590806719e-15),
        ("1/sqrt|x - 0.3|", (0, 1), 2 * (math.sqrt(0.3) + math.sqrt(0.7))),
    ],
)
def test_a_typed_formula_is_held_against_quadrature(f, x, exact):
    value, source = darts_at(f, x).reference
    assert (value, source) == (pytest.approx(exact, rel=1e-8, abs=0), "quadrature (scipy)")


@pytest.mark.parametrize(
    ("f", "x"),
    [
        ("1/x", (0, 1)),
        ("1/x", (-1, 1)),
        ("1/x^2", (0, 1)),
        ("1/(x-0.3)", (0, 1)),
        ("tan x", (0, 2)),
    ],
)
def test_an_integral_that_does_not_exist_has_no_exact_value(f, x):
    with pytest.warns(CurveWarning, match="cannot be trusted"):
        run = integrate(f, x, n=1000, seed=1, method="mean-value")
    assert "exact" not in run.table
    assert "does not converge" in run._repr_mimebundle_()["text/plain"]
    assert "does not converge" in run.plot().title
