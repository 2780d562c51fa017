"""How the strategies compare: exactly, in the tournament, and by sampling games."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.bagels._input import Rules
from helpers.bagels.contest import Score
from helpers.bagels.simulation import simulate
from helpers.bagels.strategies import STRATEGIES
from helpers.display.tables import interval, table
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import label_lines, log_axis
from helpers.kit.figures.bands import draw_band, history_of, settings_of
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


class RacePlot:
    """Several strategies' estimates on one axis. It reuses its axes, which are slow to make."""

    def __init__(self) -> None:
        self._easel = Easel()

    @staticmethod
    def _layout() -> Picture:
        picture = new_picture("", alt="", size=(10, 4.8), margins=Margins(right=2.1))
        ax = picture.subplots()
        log_axis(ax, "x")
        ax.set(xlabel="Number of games", ylabel="Mean guesses in a game")
        return picture

    @styled()
    def draw(self, runs: Sequence[Record], upto: int | None = None) -> Picture:
        """Plot runs of one size. While they grow, upto is their final size."""
        picture = self._easel.blank(self._layout)
        first, (ax,) = runs[0], picture.axes
        exact = [(run.experiment.exact() or run.curves.estimate[-1])[0] for run in runs]
        last = max(upto or first.n, 20)
        start = 100 if last >= 1000 else 10
        room = max(0.2, 3 / np.sqrt(last))
        ax.set(xlim=(start, last), ylim=(min(exact) - room, max(exact) + room))
        labels, shown = [], first.sizes >= min(first.n, start)
        for run, mean in zip(runs, exact, strict=True):
            (name,) = run.experiment.quantities
            colour, curves = _COLOURS[name], [curve[shown, 0] for curve in run.curves]
            draw_band(ax, run.sizes[shown], curves, colour, alpha=0.13)
            ax.plot([start, last], [mean, mean], color=colour, lw=1.1, ls=DASHED)
            labels.append((mean, name, colour))
        label_lines(ax, labels)
        picture.describe(
            "The closer two strategies are, the more games it takes to rank them",
            caption=f"{first.caption} · dashed: exact · shaded: 95% interval",
            alt="Each strategy's mean wanders in a narrowing band, and settles on a dashed line.",
            data=lambda: pd.concat(map(history_of, runs), ignore_index=True),
            settings=settings_of(first),
        )
        return picture


def convergence(runs: Sequence[Record]) -> Picture:
    """A picture of its own, for runs that have finished growing."""
    return RacePlot().draw(runs)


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
