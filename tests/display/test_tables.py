from helpers import integration
from helpers.display.tables import run_table, table


def test_a_narrow_interval_gets_enough_digits_to_show_its_width():
    run = integration.integrate("sqrt(4-x^2)", (0, 2), n=2**16, seed=1, method="sobol")
    _, _, low, _, high, _ = run_table(run).plain.splitlines()[-1].split()
    assert 0 < float(high) - float(low) < 1e-5


def test_cells_headings_and_captions_stay_text():
    html = table(["<i>"], [["<b>&"]], caption="<u>").html
    assert all(escaped in html for escaped in ("&lt;i&gt;", "&lt;b&gt;&amp;", "&lt;u&gt;"))
