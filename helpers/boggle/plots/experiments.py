"""Pictures of many boards: their scores, their words, and a climb to the best."""

from collections import deque
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from helpers.boggle.climber import Climb
from helpers.boggle.plots.tray import HEIGHT, draw_board
from helpers.boggle.simulation import Survey, Surveyor, rolls, simulate
from helpers.boggle.words import word_list
from helpers.kit.engine import intervals
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, COLOURS, DASHED, GREY, INK, RED, styled
from helpers.kit.inputs import Number, sample_size
from helpers.kit.phrases import counted

COMPARED = ("new", "classic", "uniform")
MOST_BOARDS = 10**6
BARS = 12
_BACKING = {"facecolor": "white", "alpha": 0.85, "lw": 0, "pad": 2}


@styled()
def scores(results: Sequence[Survey], easel: Easel) -> Picture:
    """The distribution of scores for each set of dice, one above another."""
    first = results[0]
    rules = word_list(first.experiment.words).label
    skewed = all(result.mean > result.quantile(0.5) for result in results)
    picture = easel.blank(_scores_layout)
    picture.describe(
        "A few rich boards pull the mean above the median" if skewed else "Scores vary widely",
        caption=f"{rules} · {counted(first.n, 'board')} of each · seed {first.seed}",
        alt="A histogram of scores for each set of dice, with its median and its mean marked.",
        data=lambda: pd.DataFrame(
            [
                (result.experiment.dice.name, score, result.score_counts[score])
                for result in results
                for score in np.flatnonzero(result.score_counts)
            ],
            columns=["dice", "score", "boards"],
        ),
        settings={"seed": first.seed, "sample_size": first.n, "rules": rules},
    )
    width = max(result.quantile(0.995) for result in results) // 50 + 1
    edges = np.arange(51) * width
    for ax, result, colour in zip(picture.axes, results, COLOURS, strict=False):
        counts = result.score_counts
        bars = np.bincount(np.arange(len(counts)) // width, counts, 50)[:50] / result.n
        outline = np.repeat(edges, 2), np.r_[0, np.repeat(bars, 2), 0]
        ax.fill(*outline, color=colour, alpha=0.45, lw=0)
        top, median = max(bars.max(), 0.01) * 1.1, result.quantile(0.5)
        ax.plot([median] * 2, [0, top], color=INK, lw=1.5)
        ax.plot([result.mean] * 2, [0, top], color=INK, lw=1.5, ls=DASHED)
        ax.set(xlim=(0, edges[-1]), ylim=(0, top))
        name = result.experiment.dice.name.capitalize()
        summary = f"median (solid) {median:,} · mean (dashed) {result.mean:,.1f}"
        ax.text(1, 0.75, name, ha="right", color=colour, weight="bold", transform=ax.transAxes)
        ax.text(1, 0.48, summary, ha="right", size=13, bbox=_BACKING, transform=ax.transAxes)
    return picture


def _scores_layout() -> Picture:
    picture = new_picture("", alt="", size=(10, HEIGHT))
    axes = picture.subplots(len(COMPARED), sharex=True, gridspec_kw={"hspace": 0.18})
    for ax in axes:
        ax.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[1].set_ylabel("Share of boards", labelpad=14)
    axes[-1].set_xlabel("Score")
    return picture


@styled()
def likeliest(survey: Survey, min_length: int, easel: Easel) -> Picture:
    """The words that most boards hold, with 95% intervals."""
    min_length = max(min_length, survey.experiment.dice.min_length)
    top = survey.likeliest(BARS, min_length)
    words, counts = [word for word, _ in top], np.array([count for _, count in top])
    share, low, high = intervals.proportion(counts, survey.n)
    kind = f"of {min_length} letters or more"
    picture = easel.blank(_likeliest_layout)
    picture.describe(
        f"The likeliest words {kind}" if top else f"No word {kind} has turned up",
        caption=f"{survey.experiment.description} · {counted(survey.n, 'board')} · "
        + f"seed {survey.seed}",
        alt=f"Bars for the share of boards that hold each of these words: {', '.join(words)}.",
        data={"word": words, "count": counts, "estimate": share, "low": low, "high": high},
        settings={
            "seed": survey.seed,
            "sample_size": survey.n,
            "rules": survey.experiment.description,
        },
    )
    (ax,) = picture.axes
    ax.barh(range(len(top)), share, color=BLUE, alpha=0.55)
    ax.hlines(range(len(top)), low, high, color=INK)
    ax.set_yticks(range(len(top)), words)
    ax.set(xlim=(0, high.max(initial=0) * 1.03 or 1), ylim=(BARS - 0.4, -0.6))
    return picture


def _likeliest_layout() -> Picture:
    picture = new_picture("", alt="", size=(10, HEIGHT), margins=Margins(left=1.6))
    ax = picture.subplots()
    ax.set(xlabel="Share of boards that hold the word (line: 95% interval)")
    ax.xaxis.set_major_formatter(lambda value, _: f"{100 * value:.4g}%")
    ax.grid(axis="x")
    return picture


@styled()
def progress(climb: Climb, easel: Easel) -> Picture:
    """A climb's score against the boards tried, beside the best board so far."""
    picture = easel.blank(_progress_layout)
    picture.describe(
        f"The best board so far scores {climb.score:,}",
        caption=f"{climb.words.label} · {counted(climb.n, 'board')} · "
        f"{counted(climb.trail[-1].hill, 'hill')} · seed {climb.seed}",
        alt="The score rises up each hill and drops at each fresh start. "
        f"The best board is {climb.board.line}.",
        data=lambda: pd.DataFrame(
            [(tried, hill, score, board.line) for tried, hill, score, board in climb.trail],
            columns=["n", "hill", "score", "board"],
        ),
        settings={"seed": climb.seed, "sample_size": climb.n, "rules": climb.words.label},
    )
    ax, tray = picture.axes
    hills = [
        [(foothold.tried, foothold.score) for foothold in footholds]
        for _, footholds in groupby(climb.trail, lambda foothold: foothold.hill)
    ]
    # The climber stays on each top while it tries every small change.
    for hill, end in zip(hills, [*(hill[0][0] for hill in hills[1:]), climb.n], strict=True):
        hill.append((end, hill[-1][1]))
    lines = LineCollection(hills, colors=BLUE, linewidths=2 if len(hills) < 40 else 0.7)
    ax.add_collection(lines, autolim=False)
    ax.plot([climb.best.tried, climb.n], [climb.score] * 2, color=GREY, lw=1.2, ls=DASHED)
    ax.plot(climb.best.tried, climb.score, "*", color=RED, markersize=18, clip_on=False)
    ax.set(xlim=(0, climb.n), ylim=(0, max(climb.score, 5) * 1.08))
    draw_board(tray, climb.board)
    return picture


def _progress_layout() -> Picture:
    picture = new_picture("", alt="", size=(10, HEIGHT), margins=Margins(left=1.1, right=3.6))
    ax = picture.subplots()
    ax.set(xlabel="Boards scored", ylabel="Score")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 2.5, 5, 10]))
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    picture.add_axes((0.68, 0.7 / HEIGHT, 0.305, 3.05 / HEIGHT))
    return picture


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The lesson's convergence plot and score distributions, by file name."""
    size = 50_000 if n is None else min(sample_size(n), MOST_BOARDS)
    surveyor = Surveyor([rolls(dice, None) for dice in COMPARED], seed)
    results = deque(surveyor.surveys(size), 1).pop()
    return {"convergence": simulate(size, seed=seed).plot(), "scores": scores(results, Easel())}
