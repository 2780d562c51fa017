"""Charts of the casino game: when to play, and how many players fare with the same edge."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from helpers.kit.engine.experiment import Array
from helpers.kit.figures.axes import label_lines
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, GREY, INK, PALE, RED, styled
from helpers.kit.phrases import counted
from helpers.three_card._fast import DEALER_HANDS, DEALS, all_hands
from helpers.three_card.edge import edge_of, play_totals, strength_names, threshold_losses
from helpers.three_card.pay_tables import ANTE_BONUS, House
from helpers.three_card.rounds import PLAYERS, Crowd, Fortunes, Rounds, chance_of_being_ahead

EVENING, YEAR = 100, 10_000


@styled()
def play_or_fold() -> Picture:
    """The value of playing each hand, and a close look at where it overtakes folding.

    >>> play_or_fold().title
    'Playing beats folding from Q-6-4 upwards'
    """
    names, values = strength_names(), _values()
    best = int(threshold_losses(ANTE_BONUS.table()).argmin())
    picture = new_picture(
        f"Playing beats folding from {names[best]} upwards",
        caption=f"Exact averages over all {DEALS:,} deals, with the ante bonus",
        alt="The value of playing climbs with the strength of the hand. A close-up shows it "
        f"crossing the value of folding between {names[best - 1]} and {names[best]}.",
        margins=Margins(left=0.9, bottom=1.35, top=1.15),
        data={"ranks": names, "value_of_playing": values},
        settings={"rules": f"ante bonus {ANTE_BONUS.table()}"},
    )
    whole, close = picture.subplots(1, 2, width_ratios=[3, 2], gridspec_kw={"wspace": 0.24})
    near = np.arange(best - 4, best + 4)
    for ax, shown, size in [(whole, np.arange(len(names)), 3), (close, near, 9)]:
        folded, played = shown[shown < best], shown[shown >= best]
        ax.plot(folded, values[folded], "X", color=RED, ms=size, mew=0)
        ax.plot(played, values[played], "o", color=BLUE, ms=size, mew=0)
        ax.axhline(-1, color=INK, lw=1.3, ls=DASHED)
    hands = all_hands()
    starts = [hands.strengths[hands.rungs == rung].min() for rung in range(6)]
    labels = ["5-3-2", names[best], "Lowest\npair", "Lowest\nflush", "Lowest\nstraight"]
    whole.set_xticks([starts[5], best, starts[4], starts[3], starts[2]], labels)
    whole.set(title=f"All {len(names)} strengths", xlabel="Hand, weakest first")
    whole.set_ylabel("Value of playing (antes)")
    whole.text(len(names), -0.75, "folding: −1", ha="right", size=13)
    for rung, name in enumerate(["straight flush", "three of a kind", "straight"]):
        whole.text(starts[rung] - 15, values[starts[rung]], name, ha="right", va="center", size=13)
    whole.grid(axis="x")
    close.set_xticks(near, [names[strength] for strength in near], rotation=90)
    close.set(title="Close up", xlabel="Hand")
    close.text(0.04, 0.92, "play", color=BLUE, weight="bold", transform=close.transAxes)
    close.text(0.96, 0.04, "fold", color=RED, weight="bold", ha="right", transform=close.transAxes)
    return picture


def thresholds() -> tuple[str, ...]:
    """The ranks of each strength of high card, weakest first, and then of the lowest pair."""
    return strength_names()[: strength_names().index("2-2-3") + 1]


@styled()
def edges(weakest: int, easel: Easel) -> Picture:
    """The house edge for each rule "play this strength or better", with one rule marked."""
    names, bonus = thresholds(), ANTE_BONUS.table()
    values, losses = _values()[: len(names)], threshold_losses(bonus)[: len(names)]
    name, percents = names[weakest], 100 * losses / DEALS
    played = np.mean(all_hands().strengths >= weakest)
    picture = easel.blank(_edges_layout)
    picture.describe(
        f"Play {name} or better: the house edge is {percents[weakest]:.3f}%",
        caption=f"Exact, over all {DEALS:,} deals · this rule plays {played:.1%} of hands",
        alt="Two curves against the weakest hand played. The house edge is lowest just where "
        f"the value of playing crosses that of folding. A marker stands at {name}.",
        data={"ranks": names, "value_of_playing": values, "house_edge": losses / DEALS},
        settings={"rules": f"ante bonus {bonus}", "threshold": name},
    )
    top, bottom = picture.axes
    bottom.set_ylim(0, 1.1 * percents.max())
    for ax, heights, colour in [(top, values, BLUE), (bottom, percents, RED)]:
        ax.plot(heights, color=colour, lw=3)
        ax.axvspan(0, weakest, color=PALE, alpha=0.6, lw=0, zorder=0)
        ax.axvline(weakest, color=GREY, lw=1.3)
        ax.plot(weakest, heights[weakest], "o", color=INK, ms=10, clip_on=False)
    top.axhline(-1, color=INK, lw=1.3, ls=DASHED)
    label_lines(top, [(-1, "folding", INK), (values[-1], "playing", BLUE)])
    if weakest > 30:
        top.text(weakest - 3, 0.5, "← fold", ha="right", weight="bold")
    if weakest < len(names) - 30:
        top.text(weakest + 3, 0.5, "play →", weight="bold")
    return picture


def _edges_layout() -> Picture:
    picture = new_picture("", alt="", margins=Margins(left=1.15, right=1.15))
    top, bottom = picture.subplots(2, 1, sharex=True, gridspec_kw={"hspace": 0.12})
    top.set(ylim=(-1.3, 0.8), ylabel="Value\n(antes)", yticks=[-1, 0], xlim=(0, len(thresholds())))
    bottom.set(xlabel="Weakest hand played", ylabel="House edge\n(%)", yticks=range(0, 40, 10))
    ticks = ["5-3-2", "10-3-2", "Q-3-2", "K-3-2", "A-4-2", "2-2-3"]
    bottom.set_xticks([thresholds().index(name) for name in ticks], ticks)
    bottom.grid(axis="y")
    return picture


def _values() -> Array:
    """The value of playing each strength, averaged over its suits."""
    strengths = all_hands().strengths
    totals = np.bincount(strengths, play_totals(ANTE_BONUS.table()))
    return totals / np.bincount(strengths) / DEALER_HANDS


@styled()
def fan(crowd: Fortunes, easel: Easel) -> Picture:
    """Each player's winnings, round by round, around the line that the house edge predicts."""
    game, n = crowd.game, int(crowd.moments[-1])
    chance = chance_of_being_ahead(game.chances, n)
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
