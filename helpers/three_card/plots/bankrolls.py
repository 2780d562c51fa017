"""Fans of bankrolls: many players, each with their own luck and all with the same edge."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from helpers.kit.figures.axes import label_lines
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, INK, RED, styled
from helpers.kit.phrases import counted
from helpers.three_card.edge import edge_of, round_chances
from helpers.three_card.pay_tables import House
from helpers.three_card.rounds import PLAYERS, Crowd, Fortunes, Rounds, chance_of_being_ahead

EVENING, YEAR = 100, 10_000


@styled()
def fan(crowd: Fortunes, easel: Easel) -> Picture:
    """Each player's winnings, round by round, around the line that the house edge predicts."""
    game, n = crowd.game, int(crowd.moments[-1])
    chance = chance_of_being_ahead(round_chances(game.plays, game.house.ante_bonus), n)
    exact = f"{chance:.1%}" if chance >= 0.001 else "under 0.1%"
    picture = easel.blank(_fan_layout)
    picture.describe(
        f"After {counted(n, 'round')}, {_ahead(crowd, f'{PLAYERS} players')}",
        caption=f"{game.strategy} · the exact chance of being ahead is {exact} · seed {crowd.seed}",
        alt="Jagged lines fan out from zero, around a dashed line that slopes down.",
        data=lambda: _rows(crowd),
        settings=_settings(crowd),
    )
    (ax,) = picture.axes
    expected = _draw_fan(ax, crowd)
    ends = crowd.winnings[:, -1]
    labels = [(0.0, "break even", INK), (expected, "expected", INK)]
    for end, name in [(ends.max(), "best"), (ends.min(), "worst")]:
        labels.append((end, f"{name} {end:+,}".replace("-", "−"), BLUE if end > 0 else RED))
    label_lines(ax, labels)
    return picture


def _fan_layout() -> Picture:
    picture = new_picture("", alt="", margins=Margins(left=1.3, right=1.85))
    picture.subplots().set_ylabel("Winnings so far (antes)")
    return picture


@styled()
def evening_and_year(*, seed: int = 1) -> Picture:
    """The same players after an evening of 100 rounds, and after a year of 100 such evenings.

    >>> evening_and_year().title
    'Luck rules an evening, and the edge rules a year'
    """
    game = Rounds.following("optimal", House.paying())
    players = Crowd(game, seed)
    crowds = [players.after(EVENING), players.after(YEAR)]
    picture = new_picture(
        "Luck rules an evening, and the edge rules a year",
        caption=f"{PLAYERS} players, {game.strategy} · dashed: expected winnings · seed {seed}",
        alt="Two fans of jagged lines. After an evening nearly half end above zero. "
        "After a year almost all end far below it.",
        margins=Margins(left=1.15, right=0.45, top=1.2),
        data=lambda: pd.concat(map(_rows, crowds)).drop_duplicates(["player", "n"]),
        settings=_settings(crowds[-1]),
    )
    axes = picture.subplots(1, 2, gridspec_kw={"wspace": 0.25})
    for ax, name, crowd in zip(axes, ["An evening", "A year"], crowds, strict=True):
        _draw_fan(ax, crowd)
        ax.set_title(f"{name}: {_ahead(crowd, str(PLAYERS))}", weight="bold")
    axes[0].set_ylabel("Winnings so far (antes)")
    return picture


def _draw_fan(ax: Axes, crowd: Fortunes) -> float:
    """Draw the fan, and return the expected winnings at its end."""
    n = crowd.moments[-1]
    expected = float(-n * edge_of(crowd.game.plays, crowd.game.house.ante_bonus))
    paths = np.stack(np.broadcast_arrays(crowd.moments, crowd.winnings), axis=-1)
    ahead = crowd.winnings[:, -1] > 0
    for chosen, colour in [(~ahead, RED), (ahead, BLUE)]:
        # A few lines are drawn more boldly than many, so that a lone winner can be seen.
        alpha = min(0.9, 2.5 / np.sqrt(chosen.sum() + 1))
        ax.add_collection(LineCollection(list(paths[chosen]), color=colour, lw=1, alpha=alpha))
    ax.plot([0, n], [0, 0], color=INK, lw=1.3)
    ax.plot([0, n], [0, expected], color=INK, lw=2.5, ls=DASHED)
    low, high = min(crowd.winnings.min(), expected), crowd.winnings.max()
    room = 0.05 * (high - low) + 1
    ax.set(xlim=(0, n), ylim=(low - room, high + room), xlabel="Rounds played")
    ax.locator_params(nbins=8, integer=True, steps=[1, 2, 5, 10])
    ax.locator_params("x", nbins=5)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter("{x:,.0f}")
    return expected


def _ahead(crowd: Fortunes, everybody: str) -> str:
    count = np.count_nonzero(crowd.winnings[:, -1] > 0)
    return f"{count} of {everybody} {'is' if count == 1 else 'are'} ahead"


def _rows(crowd: Fortunes) -> pd.DataFrame:
    player, moment = np.indices(crowd.winnings.shape).reshape(2, -1)
    columns = {"player": player + 1, "n": crowd.moments[moment]}
    return pd.DataFrame({**columns, "winnings": crowd.winnings.ravel()})


def _settings(crowd: Fortunes) -> dict[str, object]:
    rules = f"{crowd.game.strategy}, ante bonus {crowd.game.house.ante_bonus}"
    return {"seed": crowd.seed, "sample_size": int(crowd.moments[-1]), "rules": rules}
