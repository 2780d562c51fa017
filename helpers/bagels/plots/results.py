"""How the strategies compare: exactly, in the tournament, and by sampling games."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.bagels._input import Rules
from helpers.bagels.simulation import Score, simulate
from helpers.bagels.strategies import STRATEGIES
from helpers.display.tables import interval, table
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import add_line, log_axis
from helpers.kit.figures.bands import GROWING, history_of, settings_of
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import COLOURS, DASHED, GREY, INK, PALE, styled
from helpers.kit.inputs import Number, sample_size
from helpers.kit.text import Text

MOST_SLIDE_GAMES = 10**6

_COLOURS = dict(zip(reversed(STRATEGIES.values()), COLOURS, strict=False))


@styled()
def tournament(scores: Sequence[Score], rules: Rules, title: str = "") -> Picture:
    """A row of bars for each strategy, best first: how many secrets took each number of guesses."""
    ranked = sorted(scores, key=lambda score: score.mean)
    longest = max(score.worst for score in ranked)
    tallest = max(max(score.wins) for score in ranked)
    tied = sum(score.total == ranked[0].total for score in ranked)
    leader = f"{ranked[0].name} needs" if tied == 1 else f"{tied} strategies tie for"
    rows = [(s.name, turn, wins) for s in ranked for turn, wins in enumerate(s.wins, 1)]
    picture = new_picture(
        title or f"{leader} the fewest guesses: {ranked[0].mean:.3f} a game",
        caption=f"{rules} · how many of the {sum(ranked[0].wins):,.0f} secrets take each number "
        "of guesses",
        alt="A histogram of game lengths for each strategy. Their means are: "
        + ", ".join(f"{score.name} {score.mean:.3f}" for score in ranked),
        margins=Margins(left=2.1, right=2.4, top=1.05),
        data=lambda: pd.DataFrame(rows, columns=["strategy", "guesses", "secrets"]),
        settings={"rules": str(rules)},
    )
    ax = picture.subplots()
    ax.set(xlim=(0.5, longest + 0.5), ylim=(len(ranked), 0), xlabel="Guesses in the game")
    ax.set_xticks(range(1, longest + 1))
    ax.set_yticks(np.arange(len(ranked)) + 0.7, [score.name for score in ranked])
    ax.tick_params(length=0)
    ax.spines["left"].set_visible(False)
    margin = {"transform": ax.get_yaxis_transform(), "ha": "right", "va": "center"}
    columns = 1.14, 1.28, 1.41
    for x, heading in zip(columns, ["Total", "Mean", "Worst"], strict=True):
        ax.text(x, -0.05, heading, margin, size=13, color=GREY)
    for base, score in enumerate(ranked, 1):
        heights = 0.62 * np.array(score.wins) / tallest
        turns = range(1, score.worst + 1)
        ax.axhline(base, color=PALE, lw=1, zorder=0)
        ax.bar(turns, -heights, 0.86, bottom=base, color=_COLOURS.get(score.name, INK))
        for turn, height, wins in zip(turns, heights, score.wins, strict=True):
            count = f"{wins:.0f}" if wins > 0.99 else "<1" if wins else ""
            ax.text(turn, base - height - 0.04, count, ha="center", size=12)
        figures = f"{score.total:,.0f}", f"{score.mean:.3f}", str(score.worst)
        for x, figure in zip(columns, figures, strict=True):
            ax.text(x, base - 0.3, figure, margin, size=13)
    return picture


@styled()
def convergence(runs: Sequence[Record], upto: int = 0, easel: Easel | None = None) -> Picture:
    """Several strategies' running means, and beside them the interval that each has reached.

    Six bands on one axis would be a smear. While the runs grow, upto is their final size.
    """
    picture = (easel or Easel()).blank(_convergence_layout)
    first, (so_far, latest) = runs[0], picture.axes
    exact = [(run.experiment.exact() or run.curves.estimate[-1])[0] for run in runs]
    last = max(upto, first.n, 20)
    start, room = max(last // 100, 10), max(0.05, 4 / np.sqrt(last))
    so_far.set(xlim=(start, last), ylim=(min(exact) - room, max(exact) + room))
    names = [run.experiment.quantities[0] for run in runs]
    labels = [name.removesuffix(" consistent").replace(" ", "\n") for name in names]
    latest.set(xlim=(-0.5, len(runs) - 0.5), xticks=range(len(runs)), xticklabels=labels)
    shown = first.sizes >= min(first.n, start)
    for place, (run, name, mean) in enumerate(zip(runs, names, exact, strict=True)):
        colour, (means, low, high) = _COLOURS[name], (curve[:, 0] for curve in run.curves)
        add_line(so_far, run.sizes[shown], means[shown], color=colour, lw=1.6, label=GROWING)
        bar = {"color": colour, "lw": 24, "alpha": 0.45, "solid_capstyle": "butt"}
        add_line(latest, [place, place], [low[-1], high[-1]], **bar)
        add_line(latest, [place], [means[-1]], color=colour, marker="o", ms=6, ls="")
        add_line(latest, [place - 0.4, place + 0.4], [mean, mean], color=INK, lw=1.3, ls=DASHED)
    picture.describe(
        "The closer two strategies are, the more games it takes to rank them",
        caption=f"{first.caption} · dot: mean · bar: 95% interval · dashed: exact",
        alt="Each strategy's mean wanders and settles. Beside that, the intervals of their "
        "latest means stand side by side, each near a dashed exact value.",
        data=lambda: pd.concat(map(history_of, runs), ignore_index=True),
        settings=settings_of(first),
    )
    return picture


def _convergence_layout() -> Picture:
    picture = new_picture("", alt="", size=(10, 4.8))
    picture.subplots(1, 2, sharey=True, width_ratios=[1, 2], gridspec_kw={"wspace": 0.08})
    so_far, latest = picture.axes
    log_axis(so_far, "x")
    so_far.set(xlabel="Number of games", ylabel="Mean guesses in a game")
    latest.tick_params(length=0)
    latest.spines["left"].set_visible(False)
    for ax in picture.axes:
        ax.grid(axis="y")
    return picture


def means_table(runs: Sequence[Record]) -> Text:
    """A row for each strategy's run, beside its exact mean."""
    rows = []
    for run in runs:
        mean, low, high = (curve[-1, 0] for curve in run.curves)
        exact = [f"{value:.3f}" for value in run.experiment.exact() or ()]
        rows.append((*run.experiment.quantities, f"{mean:.3f}", interval(low, high), *exact))
    return table(["", "Estimate", "95% interval", "Exact"], rows, caption=runs[0].caption)


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The lesson's convergence plot, by file name."""
    size = 10**5 if n is None else min(sample_size(n), MOST_SLIDE_GAMES)
    runs = [simulate(size, seed=seed, strategy=strategy) for strategy in STRATEGIES]
    return {"convergence": convergence(runs)}
