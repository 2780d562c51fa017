"""No reference is wrong, no bad miss goes without a warning, and every message is true."""

import math
import pickle

import numpy as np
import pytest

from helpers import InputError
from helpers.display.tables import run_table
from helpers.integration import CurveWarning, integrate, suggest_y
from helpers.integration._curves import reference
from helpers.integration.simulation import METHODS, darts_at, method_named
from helpers.kit import sampler
from tests.integration.course_integrals import DIVERGENT, IMPROPER, NARROW, ORDINARY

pytestmark = pytest.mark.filterwarnings(
    "error::RuntimeWarning", "ignore::helpers.integration.CurveWarning"
)


def each(integrals):
    names = [f"{f} from {low:g} to {high:g}" for f, low, high, _ in integrals]
    return pytest.mark.parametrize(("f", "low", "high", "truth"), integrals, ids=names)


def runs_of(f, x, n=10_000, seed=1):
    return [integrate(f, x, n=n, seed=seed, method=method) for method in METHODS]


def misses_badly(run, truth):
    estimate, low, high = (curve[-1, 0] for curve in run.curves)
    assert low < high or (np.isnan([low, high]).all() and "no interval is claimed" in run.warning)
    return not 2 * low - estimate <= truth <= 2 * high - estimate


def said(run):
    return " ".join(run.notes)


@each(ORDINARY)
def test_an_ordinary_integral_has_its_reference_and_no_alarm(f, low, high, truth):
    for run in runs_of(f, (low, high)):
        assert run.reference.value == pytest.approx(truth, rel=1e-8, abs=0)
        assert run.notes == []
        assert not misses_badly(run, truth)


@each(NARROW + IMPROPER)
def test_a_hard_integral_has_its_reference_and_never_misses_in_silence(f, low, high, truth):
    for run in runs_of(f, (low, high)):
        assert run.reference.value == pytest.approx(truth, rel=2e-8, abs=0)
        assert not misses_badly(run, truth) or run.warning
        assert bool(run.experiment.seen.poles) == ((f, low, high, truth) in IMPROPER)
        assert "exist" not in said(run)


@each(DIVERGENT)
def test_a_pole_is_found_however_tall_the_curve_is_elsewhere(f, low, high, truth):
    for run in runs_of(f, (low, high), n=100):
        assert run.reference.value is None
        assert f"no bound near x = {truth}," in run.warning
        assert f"the area beside x = {truth} is infinite" in said(run)


@pytest.mark.exhaustive
@each(ORDINARY + NARROW + IMPROPER)
def test_no_seed_or_size_misses_in_silence(f, low, high, truth):
    for seed, n in enumerate([2, 10, 30, 100, 300, 4096, 100_000], start=10):
        for run in runs_of(f, (low, high), n, seed):
            assert not misses_badly(run, truth) or run.warning


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(2, 12))]
)
def test_features_at_places_that_are_not_round_are_found(seed):
    place, power = np.random.default_rng(seed).uniform([0.1, 0.1], [2.9, 0.7])
    step = darts_at(lambda x: x + (x > place), (0, 3))
    assert step.reference.value == pytest.approx(7.5 - place, rel=1e-11)
    cusp = darts_at(lambda x: abs(x - place) ** -power, (0, 3))
    area = (place ** (1 - power) + (3 - place) ** (1 - power)) / (1 - power)
    assert cusp.reference.value == pytest.approx(area, rel=1e-8)
    pole = darts_at(lambda x: np.exp(x) / (x - place), (0, 50))
    assert [found.x for found in pole.seen.poles] == pytest.approx([place, place])
    assert pole.reference.value is None


@pytest.mark.parametrize(
    ("f", "x", "truth"),
    [
        ("x^(1/3)", (-1, 8), 11.25),
        ("floor(x^2)", (0, 5), 39.366219724922),
        (lambda x: math.floor(x * x), (0, 5), 39.366219724922),
        (lambda x: (1 - math.cos(x)) / x**2, (0, 1), 0.486385376235),
        ("x^2", (1e6, 1e6 + 1), 1000001000000.333),
    ],
)
def test_a_reference_is_right_to_the_digits_that_are_shown(f, x, truth):
    value = darts_at(f, x).reference.value
    assert abs(value - truth) < max(1e-10, 1e-15 * truth)


@pytest.mark.parametrize(
    ("f", "x"),
    [("sin(1/x)", (0, 1)), ("floor(x)", (0, 1e6)), ("sin(x)", (0, 1e7)), ("1/(x ln(x))", (0, 0.5))],
)
def test_a_value_that_is_not_confirmed_is_not_shown(f, x):
    run = integrate(f, x, n=1000, seed=1)
    assert "exact" not in run.table
    assert "second calculation confirmed none" in said(run)
    assert ("may not exist" in said(run)) == ("ln" in f)


def test_a_function_that_has_changed_since_its_run_gets_no_reference():
    slope = [1]
    run = integrate(lambda x: slope[0] * x, (0, 1), n=1000, seed=1)
    slope[0] = 2
    assert run.reference.value is None


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("f", "x"), [("e^(-x)", (0, 1e6)), ("1/x^2", (1, 1e9))])
def test_points_that_miss_a_long_tails_area_say_so(f, x, method):
    with pytest.warns(CurveWarning, match="missed most of the area"):
        run = integrate(f, x, n=1000, seed=1, method=method)
    assert "x = 0" not in said(run)


def test_a_few_points_that_carry_the_estimate_are_warned_of_until_there_are_many():
    few, many = (
        integrate("e^(-x)", (0, 1000), n=n, seed=1, method="stratified") for n in (2000, 100_000)
    )
    assert "carry the whole estimate" in few.warning
    assert many.notes == []


def test_an_estimate_far_from_the_reference_says_which_way():
    darts = darts_at("x", (0, 1))
    said_of = {below: darts.warning(1000, np.array([below, 0])) for below in (400, 460, 600)}
    assert "too low by 0.1, far more than its interval allows" in said_of[400]
    assert said_of[460] == ""
    assert "too high by 0.1," in said_of[600]


@pytest.mark.parametrize(
    ("y", "way"),
    [
        ((1, 3), "its floor, so the darts measure an area that is too high"),
        ((0, 1), "its ceiling, so the darts measure an area that is too low"),
        ((0.5, 1), "ceiling, which lowers the estimate, and its floor, which raises it"),
    ],
)
def test_a_wrong_rectangle_says_which_way_it_is_wrong(y, way):
    run = integrate("sqrt(4 - x^2)", (0, 2), y, n=10_000, seed=1)
    assert way in run.warning
    assert (run.estimate > math.pi) == way.endswith("too high")


def test_a_rectangle_round_a_pole_still_holds_the_rest_of_the_curve():
    assert suggest_y("e^x/x", (0, 20)) == (0, 2.5e7)


def test_a_height_at_one_end_alone_does_not_leave_the_rectangle():
    assert integrate("floor(x)", (0, 5), (0, 4), n=1000, seed=1).notes == []


@pytest.mark.parametrize("f", ["(1 - cos x)/x^2", "(e^(-x) - 1 + x)/x^2"])
def test_rounding_error_beside_a_hole_does_not_leave_the_rectangle(f):
    darts = darts_at(f, (0, 1))
    assert darts.seen.rectangle == (0, 0.5)
    assert darts.curve.heights(np.geomspace(1e-20, 1e-7)) == pytest.approx(0.5, abs=1e-7)
    assert integrate(f, (0, 1), (0, 0.5), n=10**6, seed=1).notes == []


@pytest.mark.parametrize(
    ("f", "x", "cause", "advice"),
    [
        ("sqrt(4-x^2)", (-3, 3), "below about x = −2 and beyond about x = 2", ("−2", "2")),
        ("sqrt(2-x^2)", (-1e6, 1e7), "undefined below", ("−1.4142", "1.4142")),
        ("sqrt(x^2-1)", (-2, 5), "from about x = −1 to 1", ("1", "5")),
        ("ln(x)", (-1, 1), "undefined below about x = 0", ("0", "1")),
        ("ln(x) sqrt(2-x)", (0, 3), "undefined beyond about x = 2", ("0", "2")),
        ("ln(x-1.5)", (0, 1e9), "below about x = 1.5", ("1.5", "1000000000")),
        ("sqrt(x)/(x-1)", (-1, 3), "below about x = 0", ("0", "3")),
        ("sqrt(sin(x))", (0, 20), "among other places", ("0", "3.1415")),
        ("e^x/(1+e^x)", (0, 1000), "a part of it overflows", ("0", "709.78")),
    ],
)
def test_the_ends_that_a_refusal_advises_are_accepted(f, x, cause, advice):
    with pytest.raises(InputError, match=f"{cause}.* Try x from {advice[0]} to {advice[1]}.$"):
        integrate(f, x, n=10, seed=1)
    assert math.isfinite(integrate(f, advice, n=1000, seed=1).estimate)


def test_a_run_shows_how_its_formula_was_read():
    run = integrate("2x sin x", (0, 1), n=100, seed=1)
    assert "sin(x)" in run.reading
    assert run.reading in run.caption
    assert run.reading in run._repr_mimebundle_()["text/plain"]
    assert run.reading in run_table(run).plain


def test_a_reference_is_confirmed_only_when_wanted_and_then_once(monkeypatch):
    calls, real = [], reference.refine
    monkeypatch.setattr(reference, "refine", lambda *a, **k: calls.append(1) or real(*a, **k))
    runs = runs_of("x^2 + 0.987654", (0, 1))
    assert not calls
    assert len({run.reference for run in runs}) == len(calls) == 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("f", ["(1 - cos x)/x^2", "1/x", np.sin, math.sin], ids=range(4))
def test_experiments_with_the_same_settings_are_equal(f, method):
    one, same, other = (method_named(method, darts_at(f, (0, high)), 100) for high in (1, 1, 2))
    assert len({one, same, pickle.loads(pickle.dumps(one)), other}) == 2


def test_a_plain_run_of_the_darts_carries_the_same_notes():
    run = integrate("1/x", (0, 1), n=100, seed=1)
    assert sampler.simulate(run.experiment, 100, seed=1).notes == run.notes != []


@pytest.mark.parametrize(
    ("f", "x", "y"),
    [
        ("x/(e^x-1)", (0, 10), (0, 1)),
        ("ln(1+x)/x", (0, 1), (0, 1)),
        ("(e^x-1-x)/x^2", (0, 1), (0, 0.72)),
    ],
)
def test_the_suggested_rectangle_is_snug_beside_a_hole(f, x, y):
    assert suggest_y(f, x) == y


def test_a_seed_keeps_its_released_darts_in_a_given_rectangle():
    assert integrate("x/(e^x-1)", (0, 10), (0, 1.1), n=70_000, seed=3).below == 10_427
