"""The pictures of what a trial gave: histograms, label bars, joint tables, points and paths."""

import random
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

from helpers import InputError, compare, simulate
from helpers.kit.figures import bands
from helpers.kit.figures.histogram import bars
from helpers.kit.trials.distribution import Distribution
from tests.kit.trials.test_questions import dice, has_six, is_high, mixed, person, ruin

RELEASED = ["n", "quantity", "estimate", "low", "high", "seed", "sample_size", "rules"]


def heights(ax, part=0):
    return ax.patches[part].get_xy()[1::4, 1]


def rows(picture, quantity):
    table = pd.read_csv(BytesIO(picture.export("csv")))
    assert list(table.columns.drop("run", errors="ignore"))[:8] == RELEASED
    return table[table["quantity"] == quantity]


def test_a_number_has_its_distribution_beside_its_convergence_and_a_chance_has_not():
    run = simulate(lambda: random.choice([1, 1, 1, 3]), 1000, seed=1)
    outcomes, convergence = run.plot().axes
    assert heights(outcomes) @ [1, 3] == pytest.approx(run.table["estimate"].iloc[0])
    assert heights(outcomes).sum() == pytest.approx(1)
    assert outcomes.bbox.width > 2 * convergence.bbox.width
    assert len(run.plot(view="distribution").axes) == 1
    assert len(simulate(lambda: random.random() < 0.5, 10, seed=1).plot().axes) == 1


@pytest.mark.parametrize(
    "values", [np.arange(365.0), np.arange(0, 3000.0, 10), np.arange(120) / 10, np.arange(2000.0)]
)
def test_equally_likely_values_give_level_bars_about_their_mean(values):
    numbers = np.repeat(values, 10)
    middles, counts, width = bars(Distribution.of(numbers), len(numbers))
    assert len(set(counts[:-1])) == 1
    assert counts[-1] > 0.85 * counts[0]
    assert np.average(middles, weights=counts) == pytest.approx(values.mean(), abs=width / 20)


def test_far_values_are_counted_as_off_the_scale():
    outcomes = simulate(lambda: random.paretovariate(1), 5000, seed=1).plot().axes[0]
    drawn = round(heights(outcomes).sum() * 5000)
    assert f"{5000 - drawn} of 5,000 lie off this scale" in outcomes.texts[0].get_text()


def test_a_large_offset_is_taken_out_of_the_axis():
    outcomes = simulate(lambda: 1e9 + random.gauss(), 1000, seed=1).plot().axes[0]
    assert outcomes.get_xlabel() == "Result − 1,000,000,000"
    assert -5 < outcomes.get_xlim()[0] < -2


def test_the_csv_holds_the_bars_the_exact_dots_the_report_and_the_history():
    run = simulate(dice, 12, seed=1, ask=sum, exact=True, at_least=9)
    picture = run.plot()
    drawn = rows(picture, "share in bar").set_index("value")
    assert drawn["exact"].to_dict() == pytest.approx(
        {t: (6 - abs(t - 7)) / 36 for t in range(2, 13)}
    )
    assert drawn["count"][drawn["count"] > 0].to_dict() == run.results.value_counts().to_dict()
    assert heights(picture.axes[0]) == pytest.approx(drawn["estimate"].to_numpy())
    assert heights(picture.axes[0], 1) == pytest.approx(
        drawn["estimate"].to_numpy() * (drawn.index >= 9)
    )
    assert rows(picture, "median")["estimate"].item() == run.results.median()
    for name in run.table.index:
        assert rows(picture, name)["n"].tolist() == run.sizes.tolist()


@pytest.mark.parametrize(
    ("trial", "law"),
    [(random.gauss, stats.norm()), (lambda: random.randrange(1000), stats.randint(0, 1000))],
)
def test_the_exact_shares_are_on_the_scale_of_wide_bars(trial, law):
    drawn = rows(simulate(trial, 20_000, seed=1, exact=law).plot(), "share in bar")
    assert drawn["exact"].sum() == pytest.approx(1, abs=0.002)
    assert (
        abs(drawn["estimate"] - drawn["exact"]) < 4 * np.sqrt(drawn["exact"] / 20_000) + 1e-4
    ).all()


def test_the_histogram_grows_in_a_gif():
    run = simulate(dice, 1000, seed=1, ask=sum)
    picture = run.plot().restyled(title="A copy, as a GIF is made from")
    frames = [heights(picture.axes[0]).tolist() for _ in bands.grow(picture, 5)]
    assert len(set(map(tuple, frames))) == len(frames) == 5
    first = run.results[:25].value_counts(normalize=True).reindex(range(2, 13), fill_value=0)
    assert frames[0] == pytest.approx(first.tolist())
    assert frames[-1] == heights(run.plot().axes[0]).tolist()


def test_a_conditional_csv_says_how_many_were_kept():
    run = simulate(dice, 300, seed=1, given=is_high, ask=has_six)
    table = rows(run.plot(), "has_six").dropna(subset="estimate")
    assert table["estimate"].to_numpy() == pytest.approx(table["count"] / table["kept"])


def test_two_parts_with_few_values_make_a_joint_table():
    run = simulate(dice, 500, seed=1, ask=lambda roll: {"top": max(roll), "low": min(roll)})
    cells = rows(picture := run.plot(), "share in cell").set_index(["x", "y"])["count"]
    assert cells[cells > 0].to_dict() == run.results.value_counts().to_dict()
    assert picture.title == f"low against top: correlation {run.results.corr().iloc[0, 1]:.2f}"


def test_two_parts_with_many_values_make_a_scatter_plot():
    run = simulate(person, 2500, seed=1)
    (ax,) = run.plot().axes
    assert ax.lines[0].get_xydata().tolist() == run.results[:2000].to_numpy().tolist()
    assert ax.texts[0].get_text() == "dots: the first 2,000"
    assert len(run.plot(view="convergence").axes) == 2


def test_the_band_counts_a_path_that_has_ended_at_its_last_value():
    run = simulate(ruin, 300, seed=1)
    band = rows(run.plot(), "median at step")[["middle_95_low", "estimate", "middle_95_high"]]
    wanted = run.results.ffill(axis=1).quantile([0.025, 0.5, 0.975]).T
    assert band.to_numpy() == pytest.approx(wanted.to_numpy())


def test_labels_have_bars_in_the_order_of_exact():
    run = simulate(lambda: random.choice("aab"), 300, seed=1, exact={"b": 1 / 3, "a": 2 / 3})
    ax = run.plot(view="distribution", ax=Figure().subplots())
    assert [label.get_text() for label in ax.get_yticklabels()] == ["b", "a"]
    assert [bar.get_width() for bar in ax.patches] == run.table["estimate"].tolist()
    with pytest.raises(InputError, match="pick one or two"):
        simulate(mixed, 10).plot(view="distribution")


def test_compare_sets_distributions_side_by_side_on_one_scale_if_they_fit():
    def runs(*spreads):
        return {f"±{s}": simulate(random.gauss, 300, seed=1, sigma=s) for s in spreads}

    picture = compare(runs(1, 2), view="distribution")
    assert len({ax.get_xlim() for ax in picture.axes}) == 1
    assert rows(picture, "share in bar").groupby("run")["count"].sum().tolist() == [300, 300]
    assert len({ax.get_xlim() for ax in compare(runs(1, 100), view="distribution").axes}) == 2
    with pytest.raises(InputError, match="gives a number"):
        compare({"six": simulate(dice, 10, ask=has_six)}, view="distribution")
