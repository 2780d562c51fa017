"""The poker lesson's pictures."""

from collections import Counter
from collections.abc import Callable
from itertools import permutations

import numpy as np
import pandas as pd

from helpers.cards import Cards, read_cards
from helpers.cards.ranking import MOST_CARDS, Rules, best_cards, describe
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import label_lines, log_axis
from helpers.kit.figures.cards import CARD_HEIGHT, card_table, draw_hand
from helpers.kit.figures.many_runs import runs_caption, runs_settings, seeds_of
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, INK, RED, styled
from helpers.kit.inputs import InputError, Number, quoted, sample_size
from helpers.kit.phrases import counted, one_in
from helpers.poker.simulation import exact_probabilities, simulate

__all__ = ["hand", "shuffles", "ten_hands"]

Shuffle = Callable[[list[str]], object]
"""A function that reorders a list in place."""

_EXAMPLES = [
    "As Ks Qs Js Ts",
    "9h 8h 7h 6h 5h",
    "Qs Qh Qd Qc 4s",
    "8s 8d 8c Kh Kc",
    "Ad Jd 8d 5d 2d",
    "Tc 9d 8s 7h 6c",
    "7s 7h 7c Kd 3s",
    "Jh Jc 4s 4d 9c",
    "Ah Ac Ts 6d 3c",
    "Kd Jc 8h 4s 2h",
]
_BARE = Margins(left=0.15, right=0.15, bottom=0.1, top=0.8)


@styled()
def ten_hands() -> Picture:
    """One example of each kind of hand, with its odds."""
    rules = Rules()
    picture = new_picture(
        "The better the hand, the rarer it is",
        caption=str(rules),
        alt="Ten five-card hands, from a royal flush to a hand with nothing, each with its odds.",
        margins=_BARE,
    )
    ax = picture.subplots()
    card_table(ax, 19, 8)
    rows = zip(rules.names, _EXAMPLES, exact_probabilities(rules), strict=True)
    for i, (name, cards, probability) in enumerate(rows):
        x, y = 9.6 * (i // 5), 6.5 - 1.6 * (i % 5)
        draw_hand(ax, read_cards(cards), x, y, step=1.05)
        ax.text(x + 5.45, y + 0.8, name, weight="bold")
        ax.text(x + 5.45, y + 0.2, one_in(probability))
    return picture


@styled()
def hand(cards: Cards, *, ace_low: bool = False) -> Picture:
    """Draw 4 to 7 cards and name the hand. Cards that do not count are faded."""
    held = read_cards(cards, fewest=4, most=MOST_CARDS)
    picture = new_picture(
        describe(held, ace_low=ace_low),
        caption=str(Rules(len(held), ace_low)),
        alt=f"Playing cards: {', '.join(card.name for card in held)}.",
        size=(10, 2.6),
        margins=_BARE,
    )
    ax = picture.subplots()
    card_table(ax, 8.4, CARD_HEIGHT + 0.07)
    draw_hand(ax, held, 0.02, 0.03, faded=set(held) - set(best_cards(held, ace_low=ace_low)))
    return picture


@styled()
def waiting(runs: list[Record], name: str) -> Picture:
    """The share of runs that have not yet seen a hand, against the number of deals."""
    sizes, n = runs[0].sizes, runs[0].n
    none = (counts_of(runs, name) == 0).mean(axis=0)
    theory = (1 - runs[0].table.loc[name, "exact"]) ** sizes
    picture = new_picture(
        f"{name}: {none[-1]:.0%} of runs have seen none after {counted(n, 'deal')}",
        caption=runs_caption(runs[0].experiment.description, n, "hands", seeds_of(runs)),
        alt="The share of runs still waiting falls in steps, close to a smooth dashed curve.",
        margins=Margins(right=1.95),
        data={"n": sizes, "quantity": name, "share_with_none": none, "exact": theory},
        settings=runs_settings(runs),
    )
    ax = picture.subplots()
    log_axis(ax, "x")
    ax.set(xlim=(min(100, n / 10), n), ylim=(-2, 102))
    ax.set(xlabel="Number of hands", ylabel="Runs still waiting (%)")
    ax.grid()
    ax.plot(sizes, 100 * none, color=BLUE, lw=3, drawstyle="steps-post")
    ax.plot(sizes, 100 * theory, color=RED, ls=DASHED)
    simulated = (100 * none[-1], f"simulated {none[-1]:.0%}", BLUE)
    label_lines(ax, [simulated, (100 * theory[-1], f"exact {theory[-1]:.1%}", RED)])
    return picture


@styled()
def shuffles(*functions: Shuffle, n: Number = 60_000) -> Picture:
    """Shuffle three cards n times with each function, and show how often each order comes up."""
    size = sample_size(n, most=10**7)
    if not functions or not all(map(callable, functions)):
        raise InputError("Give the shuffles themselves, as in shuffles(random.shuffle, n=6000).")
    tallies = [(getattr(f, "__name__", "shuffle"), _count_orders(f, size)) for f in functions]
    rows = [(name, *pair) for name, counts in tallies for pair in counts.items()]
    picture = new_picture(
        "A fair shuffle gives all six orders equally often",
        caption=f"{counted(size, 'shuffle')} of A, B, C · "
        "shaded: where chance alone keeps 99.9% of bars",
        alt="A bar for each order of three cards. An unfair shuffle's bars miss the shaded band.",
        margins=Margins(left=1.2, top=1.2),
        data=lambda: pd.DataFrame(rows, columns=["shuffle", "order", "count"]),
        settings={"sample_size": size},
    )
    reach = 3.29 * np.sqrt(size * 5 / 36)
    grid = picture.subplots(1, len(functions), sharey=True, squeeze=False)
    for ax, (name, counts) in zip(grid[0], tallies, strict=True):
        fair = all(abs(count - size / 6) <= reach for count in counts.values())
        bars = ax.bar(list(counts), list(counts.values()), color=BLUE if fair else RED)
        ax.bar_label(bars, fmt="{:,.0f}", size=12, label_type="center", color="white", rotation=90)
        ax.axhspan(size / 6 - reach, size / 6 + reach, color=INK, alpha=0.25, lw=0)
        ax.set(title=f"{name}: {'looks fair' if fair else 'unfair'}", xlabel="Order")
    grid[0, 0].set_ylabel("Times seen")
    grid[0, 0].yaxis.set_major_formatter("{x:,.0f}")
    return picture


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The lesson's convergence plots, by file name."""
    run = simulate(n or 10**7, seed=seed)
    return {"convergence": run.plot(), "one-pair": run.plot("One pair")}


def counts_of(runs: list[Record], name: str) -> Array:
    """How often one kind of hand had come up: a row per run, a column per sample size."""
    column = runs[0].experiment.quantities.index(name)
    return np.array([[totals[column] for _, totals in run.trail] for run in runs])


def _count_orders(shuffle: Shuffle, n: int) -> dict[str, int]:
    """Shuffle A, B, C n times, from the same start, and count each order that they end in."""
    seen: Counter[str] = Counter()
    for _ in range(n):
        deck = ["A", "B", "C"]
        shuffle(deck)
        if sorted(deck, key=str) != ["A", "B", "C"]:
            raise InputError(f"Shuffling A, B, C left {quoted(deck)}, which is another deck.")
        seen["".join(deck)] += 1
    return {order: seen[order] for order in map("".join, permutations("ABC"))}
