"""What pictures of many runs have in common."""

from collections.abc import Mapping
from typing import Any

from helpers.display.axes import label_lines, log_axis
from helpers.display.bands import settings_of
from helpers.display.picture import Margins, Picture, new_picture
from helpers.display.style import BLUE, DASHED, GREY, RED, styled
from helpers.engine.experiment import Array
from helpers.engine.many_runs import typical
from helpers.engine.run import Run


def runs_caption(rules: str, n: int, unit: str, seeds: range) -> str:
    """The rules, sample size and seeds, in one line.

    >>> runs_caption("5 cards", 1000, "hands", range(100, 200))
    '5 cards · 100 runs of 1,000 hands · seeds 100 to 199'
    """
    return f"{rules} · {len(seeds):,} runs of {n:,} {unit} · seeds {seeds[0]} to {seeds[-1]}"


def seeds_of(runs: list[Run]) -> range:
    """The consecutive seeds that the runs were made from."""
    return range(runs[0].seed, runs[-1].seed + 1)


def runs_settings(runs: list[Run]) -> dict[str, object]:
    """What it takes to make the runs again."""
    return {"seed": runs[0].seed, "runs": len(runs)} | settings_of(runs[0])


@styled()
def error_plot(
    title: str,
    caption: str,
    runs: list[Run],
    unit: str,
    misses: Array,
    line: Array,
    line_name: str,
    data: Mapping[str, Any],
) -> Picture:
    """Each run's error (a row of misses) and the typical error, beside a straight line.

    The sample sizes are the data's column n.
    """
    picture = new_picture(
        title,
        caption=caption,
        alt="Jagged lines of error fall along one straight line on logarithmic axes.",
        margins=Margins(right=1.95),
        data=data,
        settings=runs_settings(runs),
    )
    ax, sizes, usual = picture.subplots(), data["n"], typical(misses)
    log_axis(ax, "xy")
    ax.set(xlim=(sizes[0], sizes[-1]), ylim=(line[-1] / 30, line[0] * 5))
    ax.set(xlabel=f"Number of {unit}, n", ylabel="Distance from the exact value")
    ax.grid()
    ax.plot(sizes, misses[:12].T, color="#c5ccd3", lw=0.7)
    ax.plot(sizes, misses[0], color=GREY, lw=1.2)
    ax.plot(sizes, usual, color=BLUE, lw=3.5)
    ax.plot(sizes, line, color=RED, ls=DASHED)
    ends = [(usual[-1], "typical error", BLUE), (line[-1], line_name, RED)]
    label_lines(ax, [*ends, (misses[0, -1], "one run", GREY)])
    return picture
