import math
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import product
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest

from helpers import InputError
from helpers.display.tables import run_table
from helpers.integration import integrate, studies, throw
from helpers.integration._fast.averages import BLOCK, sobol_block
from helpers.integration.simulation import METHODS, darts_at, method_named
from helpers.kit import sampler
from helpers.kit.engine import run_cache
from helpers.kit.engine.chunks import streams
from helpers.kit.engine.randomness import Stream
from helpers.kit.sampler import Run

pytestmark = pytest.mark.filterwarnings("error::helpers.integration.CurveWarning")
CIRCLE = ("sqrt(4-x^2)", (0, 2))


def test_the_estimate_is_the_assignments_formula_on_the_darts_thrown():
    run = integrate("x^2", (0, 2), (0, 4), n=150_001, seed=7)
    xs, ys = throw((0, 2), (0, 4), n=150_001, seed=7)
    below = sum(y < x * x for x, y in zip(xs.tolist(), ys.tolist(), strict=True))
    assert (run.points, run.below, run.box_area) == (150_001, below, 8)
    assert run.estimate == below / 150_001 * 8
    assert run.standard_error == pytest.approx(8 * math.sqrt(2 / 9 / 150_001), rel=0.01)


@pytest.mark.parametrize(
    ("f", "y", "exact"),
    [
        ("x^2", (-3, 5), 8 / 3),
        ("x^2 + 10", (9, 14), 68 / 3),
        ("x^2 - 3", (-3, 1), -10 / 3),
        ("-x^2 - 5", (-9, -5), -38 / 3),
    ],
)
def test_the_estimate_is_the_signed_integral_wherever_the_floor_lies(f, y, exact):
    run = integrate(f, (0, 2), y, n=10**6, seed=1)
    largest_standard_error = run.box_area / 2 / 1000
    assert abs(run.estimate - exact) < 4 * largest_standard_error


@pytest.mark.parametrize(("y", "below"), [((3, 4), 0), ((0, 3), 50)])
def test_the_interval_has_width_when_no_dart_or_every_dart_is_below(y, below):
    run = integrate("3", (0, 2), y, n=50, seed=1)
    low, high = run.table.loc["area", ["low", "high"]]
    assert (run.below, run.estimate) == (below, 6)
    assert low <= 6 <= high
    assert high - low > run.standard_error > 0.01


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_the_same_face(method, tmp_path):
    run = integrate(*CIRCLE, n="12,345", seed=1, method=method)
    assert isinstance(run, Run)
    assert run.table.loc["area", "exact"] == pytest.approx(math.pi)
    assert run.table.loc["area", "estimate"] == run.estimate == run.history["estimate"].iloc[-1]
    assert list(run.history) == ["n", "quantity", "estimate", "low", "high"]
    assert {1, 10, 100, 1000, 10_000, 12_345} <= set(run.history["n"])
    assert run.history["n"].is_monotonic_increasing
    assert method in run.plot().caption
    saved = pd.read_csv(run.save(tmp_path / "run.csv"))
    assert (saved["seed"][0], saved["sample_size"][0]) == (1, 12_345)


@pytest.mark.parametrize("method", METHODS)
def test_each_row_of_the_history_is_the_run_of_that_size(method):
    history = integrate(*CIRCLE, n=200_000, seed=2, method=method).history.set_index("n")
    for n in (1, 3, 10, 1000, 100_000):
        shorter = integrate(*CIRCLE, n=n, seed=2, method=method)
        assert shorter.estimate == history.loc[n, "estimate"]
        assert shorter.standard_error > 0


def test_a_report_shows_as_many_digits_as_its_run_has_earned():
    rough, fine = (
        run_table(integrate(*CIRCLE, n=2**20, seed=1, method=method)).plain.split()
        for method in ("hit-or-miss", "sobol")
    )
    assert rough[-1] == "3.1416"
    assert fine[-1].startswith("3.14159265")


def test_workers_do_not_change_the_result():
    with (
        ThreadPoolExecutor(3) as threads,
        ProcessPoolExecutor(2, mp_context=get_context("spawn")) as processes,
    ):
        for method in METHODS:
            alone, *shared = (
                integrate("sec(x)", (0, 1), n=200_003, seed=3, method=method, executor=executor)
                for executor in (None, threads, processes)
            )
            assert all(run.history.equals(alone.history) for run in shared)
        sent, kept = (
            integrate(lambda x: x, (0, 1), n=10, seed=1, executor=executor)
            for executor in (processes, None)
        )
        assert sent.history.equals(kept.history)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("f", "x", "n"),
    [
        (*CIRCLE, 1000),
        pytest.param("x^2", (0, 2), 4096, marks=pytest.mark.exhaustive),
        pytest.param("sin(x)", (0, 5), 203, marks=pytest.mark.exhaustive),
        pytest.param("e^(-10000(x - 0.7)^2)", (0, 1), 5000, marks=pytest.mark.exhaustive),
    ],
)
def test_about_95_in_100_intervals_cover_the_exact_value(method, f, x, n):
    experiment, runs = method_named(method, darts_at(f, x), n), 1000
    samples = (experiment.sample(Stream(seed, 0), n) for seed in range(runs))
    totals = np.array(list(map(experiment.tally, samples)))
    estimate, low, high = experiment.estimate(np.full(runs, n), totals)
    exact = studies.truth(experiment)
    assert 0.92 <= np.mean((low <= exact) & (exact <= high)) <= 0.98
    claimed = run_cache.typical(np.array([experiment.standard_error(n, each) for each in totals]))
    assert claimed == pytest.approx(run_cache.typical(estimate - exact)[0], rel=0.1)


def coverage(f, x, method, n, runs):
    experiment = method_named(method, darts_at(f, x), n)
    chunks = [streams(type(experiment), n, seed) for seed in range(runs)]
    totals = [sum(experiment.tally(experiment.sample(*each)) for each in run) for run in chunks]
    _, low, high = experiment.estimate(np.full(runs, n), np.array(totals))
    value = experiment.reference.value
    return np.mean((low <= value) & (value <= high))


@pytest.mark.parametrize(
    ("f", "x", "method", "n"),
    [
        ("ln(x)", (0, 1), "stratified", 1000),
        ("ln(x)", (0, 1), "sobol", 1024),
        ("ln(x)^2", (0, 1), "mean-value", 16),
        ("ln(x)", (1e-6, 1), "stratified", 100),
        ("1/cbrt(x)", (-1, 8), "sobol", 4096),
        ("tanh(5000(x - 0.3137))", (0, 1), "stratified", 1000),
        ("e^x", (0, 20), "sobol", 1000),
    ],
)
def test_an_interval_covers_though_a_few_heights_make_most_of_the_error(f, x, method, n):
    assert coverage(f, x, method, n, 300) >= 0.95


LOPSIDED = [
    *("ln(x)", "ln(x)^2", "ln(sin(pi x))", "ln|x - 0.3|", "x^(-1/4)", "x^(-0.45)", "x^0.1"),
    *("1/cbrt(9x - 1)", "ln(x + 1e-6)", "1/(x + 0.001)", "sqrt(1 - x^2)", "cbrt(x - 0.3)"),
    *("e^(20x)", "e^(-1000x)", "x^100", "sign(x - 0.013)", "floor(9x^2)", "|x - 0.713| + x"),
]


@pytest.mark.exhaustive
@pytest.mark.parametrize("f", LOPSIDED)
def test_intervals_cover_for_a_family_of_lopsided_curves(f):
    """Each bound is 95% less three standard errors of the count."""
    for method, n in product(METHODS[1:], (16, 100, 1000)):
        assert coverage(f, (0, 1), method, n, 1000) >= 0.929, (method, n)
    assert coverage(f, (0, 1), "sobol", 2**17, 200) >= 0.9


@pytest.mark.exhaustive
def test_intervals_still_cover_once_sobol_points_are_mirrored():
    sobol = method_named("sobol", darts_at(*CIRCLE), 2**17)
    curves = [sampler.simulate(sobol, 2**17, seed=seed).curves for seed in range(300)]
    estimate, low, high = np.array([[each[-1, 0] for each in c] for c in curves]).T
    assert np.mean((low <= math.pi) & (math.pi <= high)) >= 0.95
    # The least error makes it wider than the 2 typical errors that would do, but not vastly so.
    assert np.mean(high - estimate) < 8 * run_cache.typical(estimate - math.pi)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("f", "x", "n"), [("e^(-10000(x - 0.7)^2)", (0, 1), 20), ("floor(x) + x", (0, 1.37), 4096)]
)
def test_points_that_agree_by_luck_do_not_claim_certainty(method, f, x, n):
    assert coverage(f, x, method, n, 300) >= 0.92


@pytest.mark.parametrize("method", METHODS[1:])
def test_the_standard_error_survives_a_large_offset_or_a_tiny_scale(method):
    plain, raised, tiny = (
        integrate(f, (0, 1), n=1000, seed=1, method=method).standard_error
        for f in ("x", "1e9 + x", "1e-200x")
    )
    assert (raised, tiny * 1e200) == pytest.approx((plain, plain), rel=0.01)


@pytest.mark.parametrize("method", METHODS[1:])
def test_a_constant_is_integrated_exactly(method):
    run = integrate("3", (1, 3), n=1000, seed=1, method=method)
    assert run.estimate == 6
    assert run.standard_error < 1e-13


def test_sobol_points_fall_one_in_each_strip_at_every_power_of_two():
    points = np.concatenate([sobol_block(5, block) for block in range(8)])
    for n in (2, 64, BLOCK, 2 * BLOCK, 8 * BLOCK):
        strips = np.sort((points[:n] * n).astype(int), axis=0)
        assert (strips == np.arange(n)[:, None]).all()
    assert len(np.unique(points)) == points.size


def test_a_seed_fixes_every_method_for_good():
    estimates = [integrate(*CIRCLE, n=100_001, seed=1, method=m).estimate for m in METHODS]
    assert estimates == pytest.approx(
        [3.1434885651143, 3.1448931885684, 3.1415931982536, 3.1415952541601], rel=1e-12
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"n": 0}, "sample size"),
        ({"n": 1e30}, "sample size"),
        ({"seed": -1}, "seed"),
        ({"method": "simpson"}, "'mean-value'"),
        ({"executor": 4}, "Executor"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        integrate(*CIRCLE, **{"n": 10, "seed": 1, **settings})
