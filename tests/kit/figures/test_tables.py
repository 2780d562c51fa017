import pandas as pd
import pytest

from helpers import InputError, boggle, integration
from helpers.display.tables import interval, run_table, show_table, table


def test_a_narrow_interval_gets_enough_digits_to_show_its_width():
    run = integration.integrate("sqrt(4-x^2)", (0, 2), n=2**16, seed=1, method="sobol")
    _, _, low, _, high, _ = run_table(run).plain.splitlines()[-1].split()
    assert 0 < float(high) - float(low) < 1e-5


def test_cells_headings_and_captions_stay_text():
    html = table(["<i>"], [["<b>&"]], caption="<u>").html
    assert all(escaped in html for escaped in ("&lt;i&gt;", "&lt;b&gt;&amp;", "&lt;u&gt;"))


def test_an_endless_interval_is_put_in_words():
    assert run_table(boggle.simulate(1, seed=1)).plain.count("too few to tell") >= 2


def test_a_narrow_intervals_ends_have_the_same_decimals():
    assert interval(999.989, 1000.013, 6) == "999.99 to 1,000.01"


def test_a_series_is_shown_and_a_ragged_row_is_refused():
    counts = pd.Series([1200, 3], pd.Index(["six", "other"], name="roll"), name="count")
    assert show_table(counts).plain.split() == ["roll", "count", "six", "1,200", "other", "3"]
    assert table([1, 2], [["a", "b"]]).plain.split() == ["1", "2", "a", "b"]
    with pytest.raises(InputError, match="2 headings"):
        table(["Hand", "Count"], [["Flush"]])
