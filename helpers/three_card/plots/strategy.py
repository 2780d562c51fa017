"""Pictures of the one decision in the game: play or fold."""

import numpy as np
from matplotlib.axes import Axes

from helpers.kit.engine.experiment import Array
from helpers.kit.figures.axes import label_lines
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, GREY, INK, PALE, RED, styled
from helpers.three_card._fast import all_hands
from helpers.three_card.edge import play_totals, strength_names, threshold_losses
from helpers.three_card.matchups import DEALER_HANDS, DEALS, HANDS, number_of
from helpers.three_card.pay_tables import ANTE_BONUS

_VALUE = "Value of playing (antes)"


def lowest_pair() -> int:
    """The strength of 2-2-3. Every weaker hand is a high card."""
    return int(all_hands().strengths[number_of("2c 2d 3h")])


def best_threshold() -> int:
    """The weakest strength that is worth playing."""
    return int(threshold_losses(ANTE_BONUS.table()).argmin())


@styled()
def play_or_fold() -> Picture:
    """The value of playing each hand, and a close look at where it overtakes folding.

    >>> play_or_fold().title
    'Playing beats folding from Q-6-4 upwards'
    """
    names, best, values = strength_names(), best_threshold(), _values()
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
        for part, colour, mark in [
            (shown[shown < best], RED, "X"),
            (shown[shown >= best], BLUE, "o"),
        ]:
            ax.plot(part, values[part], mark, color=colour, ms=size, mew=0)
        ax.axhline(-1, color=INK, lw=1.3, ls=DASHED)
    hands = all_hands()
    starts = [hands.strengths[hands.rungs == rung].min() for rung in range(6)]
    whole.set_xticks([starts[5], best, starts[4], starts[3], starts[2]])
    whole.set_xticklabels(
        ["5-3-2", names[best], "Lowest\npair", "Lowest\nflush", "Lowest\nstraight"]
    )
    whole.set(title=f"All {len(names)} strengths", ylabel=_VALUE, xlabel="Hand, weakest first")
    whole.text(len(names), -0.75, "folding: −1", ha="right", size=13)
    for rung, name in enumerate(["straight flush", "three of a kind", "straight"]):
        whole.text(starts[rung] - 15, values[starts[rung]], name, ha="right", va="center", size=13)
    whole.grid(axis="x")
    close.set_xticks(near, [names[strength] for strength in near], rotation=90)
    close.set(title="Close up", xlabel="Hand")
    close.text(0.04, 0.92, "play", color=BLUE, weight="bold", transform=close.transAxes)
    close.text(0.96, 0.04, "fold", color=RED, weight="bold", ha="right", transform=close.transAxes)
    return picture


class ThresholdPlot:
    """The house edge for each rule "play this hand or better". Only the chosen rule is redrawn."""

    @styled()
    def __init__(self) -> None:
        stop = lowest_pair() + 1
        self.names = strength_names()[:stop]
        self.losses = threshold_losses(ANTE_BONUS.table())[:stop]
        self.values, self.edges = _values()[:stop], 100 * self.losses / DEALS
        columns = {
            "ranks": self.names,
            "value_of_playing": self.values,
            "house_edge": self.losses / DEALS,
        }
        self.picture = new_picture("", alt="", margins=Margins(left=1.15, right=1.15), data=columns)
        top, bottom = self.picture.subplots(2, 1, sharex=True, gridspec_kw={"hspace": 0.12})
        top.plot(self.values, color=BLUE, lw=3)
        top.axhline(-1, color=INK, lw=1.3, ls=DASHED)
        top.set(ylim=(-1.3, 0.8), ylabel="Value\n(antes)", yticks=[-1, 0], xlim=(0, stop))
        label_lines(top, [(-1, "folding", INK), (self.values[-1], "playing", BLUE)])
        bottom.plot(self.edges, color=RED, lw=3)
        bottom.set(ylim=(0, 1.1 * self.edges.max()), ylabel="House edge\n(%)")
        bottom.set(xlabel="Weakest hand played", yticks=range(0, 40, 10))
        ticks = ["5-3-2", "10-3-2", "Q-3-2", "K-3-2", "A-4-2", "2-2-3"]
        bottom.set_xticks([self.names.index(name) for name in ticks], ticks)
        bottom.grid(axis="y")
        self._fixed = {artist for ax in self.picture.axes for artist in ax.get_children()}

    @styled()
    def draw(self, threshold: int) -> Picture:
        """Mark the rule that plays this strength or better."""
        top, bottom = self.picture.axes
        for ax, heights in [(top, self.values), (bottom, self.edges)]:
            for artist in set(ax.get_children()) - self._fixed:
                artist.remove()
            ax.axvspan(0, threshold, color=PALE, alpha=0.6, lw=0, zorder=0)
            ax.axvline(threshold, color=GREY, lw=1.3)
            ax.plot(threshold, heights[threshold], "o", color=INK, ms=10, clip_on=False)
        self._label_sides(top, threshold)
        name, percent = self.names[threshold], self.edges[threshold]
        played = np.count_nonzero(all_hands().strengths >= threshold) / HANDS
        self.picture.describe(
            f"Play {name} or better: the house edge is {percent:.3f}%",
            caption=f"Exact, over all {DEALS:,} deals · this rule plays {played:.1%} of hands",
            alt="Two curves against the weakest hand played. The house edge is lowest just where "
            f"the value of playing crosses that of folding. A marker stands at {name}.",
            settings={"rules": f"ante bonus {ANTE_BONUS.table()}", "threshold": name},
        )
        return self.picture

    def _label_sides(self, ax: Axes, threshold: int) -> None:
        room = 30
        if threshold > room:
            ax.text(threshold - 3, 0.5, "← fold", ha="right", weight="bold")
        if threshold < len(self.names) - room:
            ax.text(threshold + 3, 0.5, "play →", weight="bold")


def _values() -> Array:
    """The value of playing each strength, averaged over its suits."""
    strengths = all_hands().strengths
    totals = np.bincount(strengths, play_totals(ANTE_BONUS.table()))
    return totals / np.bincount(strengths) / DEALER_HANDS
