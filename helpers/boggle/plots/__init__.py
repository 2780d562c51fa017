"""The Boggle lesson's pictures of many boards: their scores, their words, and a climb to the best.

Those of one board are in boards.py, and those of the search in search.py.
"""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from helpers.boggle.climber import Climb
from helpers.boggle.plots.boards import HEIGHT, board, draw_board
from helpers.boggle.plots.search import growth
from helpers.boggle.simulation import NAMES, Scores, dice_named, simulate
from helpers.boggle.words import WordList, word_list
from helpers.kit.engine import intervals
from helpers.kit.engine.record import Record
from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.figures.bands import settings_of
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, COLOURS, DASHED, GREY, INK, RED, styled
from helpers.kit.inputs import Number, sample_size
from helpers.kit.phrases import counted

__all__ = ["board", "growth"]

COMPARED = ("new", "classic", "uniform")
MOST_BOARDS = 10**6
BARS = 12
_BACKING = {"facecolor": "white", "alpha": 0.85, "lw": 0, "pad": 2}


def quantile(run: Record, share: float) -> int:
    """The lowest score that at least this share of a run of Scores do not exceed."""
    return int(np.searchsorted(np.cumsum(run.totals), share * run.n))


@styled()
def scores(runs: Sequence[Record], words: WordList, easel: Easel) -> Picture:
    """The distribution of scores for each set of dice, one above another."""
    first, names = runs[0], [NAMES[dice] for dice in COMPARED]
    means = [np.arange(len(run.totals)) @ run.totals / run.n for run in runs]
    skewed = all(mean > quantile(run, 0.5) for mean, run in zip(means, runs, strict=True))
    named = list(zip(names, runs, strict=True))
    rows = [(name, x, run.totals[x]) for name, run in named for x in np.flatnonzero(run.totals)]
    picture = easel.blank(_scores_layout)
    picture.describe(
        "A few rich boards pull the mean above the median" if skewed else "Scores vary widely",
        caption=f"{words.label} · {counted(first.n, 'board')} of each · seed {first.seed}",
        alt="A histogram of scores for each set of dice, with its median and its mean marked.",
        data=lambda: pd.DataFrame(rows, columns=["dice", "score", "boards"]),
        settings=settings_of(first) | {"rules": words.label},
    )
    width = max(quantile(run, 0.995) for run in runs) // 50 + 1
    edges = np.arange(51) * width
    for ax, (name, run), mean, colour in zip(picture.axes, named, means, COLOURS, strict=False):
        bars = np.bincount(np.arange(len(run.totals)) // width, run.totals, 50)[:50] / run.n
        outline = np.repeat(edges, 2), np.r_[0, np.repeat(bars, 2), 0]
        ax.fill(*outline, color=colour, alpha=0.45, lw=0)
        top, median = max(bars.max(), 0.01) * 1.1, quantile(run, 0.5)
        ax.plot([median] * 2, [0, top], color=INK, lw=1.5)
        ax.plot([mean] * 2, [0, top], color=INK, lw=1.5, ls=DASHED)
        ax.set(xlim=(0, edges[-1]), ylim=(0, top))
        summary = f"median (solid) {median:,} · mean (dashed) {mean:,.1f}"
        corner = {"ha": "right", "transform": ax.transAxes}
        ax.text(1, 0.75, name.capitalize(), corner, color=colour, weight="bold")
        ax.text(1, 0.48, summary, corner, size=13, bbox=_BACKING)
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
def likeliest(run: Record, listed: WordList, min_length: int, easel: Easel) -> Picture:
    """The words that most boards hold in a run of Sightings, with 95% intervals."""
    times = np.ravel(run.totals.sum(axis=0))
    seen = np.flatnonzero(times * (listed.lengths >= min_length))
    top = seen[np.argsort(-times[seen], kind="stable")[:BARS]]
    words, kind = [listed.words[place] for place in top], f"of {min_length} letters or more"
    share, low, high = intervals.proportion(times[top], run.n)
    picture = easel.blank(_likeliest_layout)
    picture.describe(
        f"The likeliest words {kind}" if words else f"No word {kind} has turned up",
        caption=run.caption,
        alt=f"Bars for the share of boards that hold each of these words: {', '.join(words)}.",
        data={"word": words, "count": times[top], "estimate": share, "low": low, "high": high},
        settings=settings_of(run),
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
    rows = [(tried, hill, score, board.line) for tried, hill, score, board in climb.trail]
    picture.describe(
        f"The best board so far scores {climb.score:,}",
        caption=f"{climb.words.label} · {counted(climb.n, 'board')} · "
        f"{counted(climb.trail[-1].hill, 'hill')} · seed {climb.seed}",
        alt="The score rises up each hill and drops at each fresh start. "
        f"The best board is {climb.board.line}.",
        data=lambda: pd.DataFrame(rows, columns=["n", "hill", "score", "board"]),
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
    kept = [KeptRun(Scores(dice_named(dice)), seed, marks=()) for dice in COMPARED]
    spread = scores([each.at(max(each.grow(size))) for each in kept], word_list(None), Easel())
    return {"convergence": simulate(size, seed=seed).plot(), "scores": spread}
