"""A run in words and figures, to go with its picture."""

from math import floor, isfinite, log10

from helpers.display.tables import TOO_FEW, table
from helpers.integration.results import AreaRun, DartRun
from helpers.kit.phrases import decimal
from helpers.kit.text import Text, callout, stack


def rounded(area: float, run: AreaRun) -> str:
    """An area, written as far as the second digit of the run's standard error."""
    error = run.standard_error
    if not (area and error and isfinite(area) and isfinite(error)):
        return decimal(area)
    digits = floor(log10(abs(area))) - floor(log10(error)) + 2
    return decimal(area, min(max(digits, 4), 15))


def report(run: AreaRun) -> Text:
    """The estimate, its interval and the value to compare with, then any warnings."""
    estimate, low, high = (rounded(curve[-1, 0], run) for curve in run.curves)
    columns: dict[str, object] = {"Below": run.below} if isinstance(run, DartRun) else {}
    is_known = isfinite(run.curves.high[-1, 0] - run.curves.low[-1, 0])
    columns |= {"Estimate": estimate, "95% interval": f"{low} to {high}" if is_known else TOO_FEW}
    if run.reference.value is not None:
        columns[run.reference.source.capitalize()] = rounded(run.reference.value, run)
    figures = table(list(columns), [columns.values()], caption=run.caption, align=">")
    return stack(figures, *(callout(note, tone="warning") for note in run.notes))
