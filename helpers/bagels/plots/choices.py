"""Pictures of a choice between guesses: their piles, their ratings, and the optimal tree."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes

from helpers.bagels._input import Rules
from helpers.bagels.advice import Rating
from helpers.bagels.openings import Plan
from helpers.bagels.plots.board import LIT, MONO
from helpers.bagels.position import Position
from helpers.bagels.search import can_search
from helpers.bagels.strategies import entropy
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, GREEN, GREY, INK, PALE, PAPER, RED, styled
from helpers.kit.phrases import counted

MOST_NAMED = 7
"""Piles up to this size have room for their secrets' names."""
MOST_RATINGS = 10


@styled()
def piles(position: Position, totals: Sequence[tuple[str, int]]) -> Picture:
    """The piles that two guesses make, side by side. Each guess comes with its total."""
    (first, first_total), (second, second_total) = totals
    better, worse = (first, second) if first_total < second_total else (second, first)
    verdict = f"{better} is a better guess than {worse}"
    if first_total == second_total:
        verdict = f"{first} and {second} are equally good"
    replies = position.codes.replies
    rows = [
        (guess, reply, size)
        for guess, _ in totals
        for reply, size in zip(replies, position.pile_sizes(guess).tolist(), strict=True)
    ]
    picture = new_picture(
        _already_won(position) or verdict,
        caption=_caption(position),
        alt=f"For each of the guesses {first} and {second}, a pile of candidates for each reply.",
        size=(10, 4.8),
        margins=Margins(left=0.15, right=0.15, bottom=1.1, top=1.2),
        data=lambda: pd.DataFrame(rows, columns=["guess", "reply", "candidates"]),
        settings={"rules": str(position.rules), "clues": _story(position)},
    )
    tallest = max(position.pile_sizes(guess).max() for guess, _ in totals)
    axes = picture.subplots(1, 2, gridspec_kw={"wspace": 0.08})
    for ax, (guess, total) in zip(axes, totals, strict=True):
        sizes = position.pile_sizes(guess)
        if tallest <= MOST_NAMED:
            _draw_named_piles(ax, position, guess)
        else:
            bars = ax.bar(range(len(sizes)), sizes, 0.86, color=LIT, ec=INK, lw=0.8)
            ax.bar_label(bars, [str(size or "") for size in sizes], size=13, padding=2)
        ax.set_xticks(range(len(replies)), replies, family=MONO)
        ax.set(yticks=[], xlim=(-0.55, len(replies) - 0.45), ylim=(0, 1.14 * max(tallest, 4)))
        ax.spines["left"].set_visible(False)
        ax.set_title(f"Replies to {guess}{'' if sizes[-1] else ', which cannot win'}", loc="left")
        label = f"worst case {sizes.max()} · piles {(sizes > 0).sum()} · {entropy(sizes):.2f} bits"
        if not position.won:
            label += f"\n{_to_finish(position, total)} with perfect play"
        ax.set_xlabel(label, labelpad=8)
    return picture


@styled()
def ratings(rated: Sequence[Rating], rules: Rules, title: str) -> Picture:
    """A row for each guess of a game, showing how far it fell short of the best one."""
    exact, shown = can_search(rules), list(enumerate(rated, 1))[-MOST_RATINGS:]
    measure = "guesses to finish" if exact else "secrets left"
    key = "if perfect play follows" if exact else "a rule of thumb: the exact search is too slow"
    picture = new_picture(
        title,
        caption=f"{rules} · {measure} on average, {key}",
        alt="A pair of bars for each guess: its score, and that of the best guess. Shorter is "
        f"better. Guesses as good as any: {sum(r.is_best for r in rated)} of {len(rated)}.",
        size=(10, 4.1),
        margins=Margins(left=0.15, right=0.15, bottom=0.05, top=0.78),
    )
    ax = picture.subplots()
    ax.axis("off")
    ax.set(xlim=(0, 10), ylim=(max(len(shown), 6) + 0.5, -0.6))
    headings = [
        (0.4, "Guess"),
        (1.35, "Reply"),
        (2.3, f"{measure.capitalize()} (striped: wasted)"),
        (6.9, "Best guess"),
    ]
    for x, heading in headings:
        ax.text(x, 0, heading, va="center", size=13, color=GREY)
    scale = 3.6 / (max(rating.score for _, rating in shown) or 1)
    for y, (turn, rating) in enumerate(shown, 1):
        ax.text(0.28, y, str(turn), ha="right", va="center", size=12, color=GREY)
        for x, words in zip((0.4, 1.35), rating.clue, strict=True):
            ax.text(x, y, words, va="center", family=MONO, weight="bold", size=18)
        best, extra = scale * rating.best_score, scale * (rating.score - rating.best_score)
        ax.barh(y, best, 0.62, left=2.3, color=BLUE)
        ax.barh(y, extra, 0.62, left=2.3 + best, color=RED, hatch="///", ec=PAPER, lw=0)
        places = 3 if exact else 1
        ax.text(2.38 + best + extra, y, f"{rating.score:,.{places}f}", va="center", size=13)
        better = f"{rating.best_guess} scores {rating.best_score:,.{places}f}"
        words, colour = ("✓ none better", GREEN) if rating.is_best else (better, RED)
        ax.text(6.9, y, words, va="center", color=colour)
    return picture


@styled()
def tree(
    position: Position, plan: Plan, levels: Sequence[Mapping[str, tuple[Position, Plan]]]
) -> Picture:
    """The top of the optimal strategy. Each level opens the largest pile of the one above."""
    picture = new_picture(
        _already_won(position)
        or f"Guess {plan.guess}, and finish in {_to_finish(position, plan.total)}",
        caption=_caption(position) + (" · the largest branch is opened" if len(levels) > 1 else ""),
        alt=f"A tree with {plan.guess} at the top. Each reply leads down to the next guess.",
        size=(10, 4.8),
        margins=Margins(left=0.15, right=0.15, bottom=0.05, top=0.8),
    )
    ax = picture.subplots()
    ax.axis("off")
    ax.set(xlim=(0, 8), ylim=(3.75, -0.3))
    x, y = 4.0, 0.0
    _draw_guess(ax, x, y, plan.guess, opened=True)
    for depth, level in enumerate(levels, 1):
        largest = max(level, key=lambda reply: level[reply][0].size)
        above, rail, y = (x, y), y + 0.42 + 0.33 * (depth > 1), 1.2 + 1.85 * (depth - 1)
        for place, (reply, (pile, next_plan)) in enumerate(level.items()):
            across = 4.5 - len(level) / 2 + place
            opened = reply == largest and depth < len(levels)
            path = [above[0], above[0], across, across], [above[1], rail, rail, y]
            ax.plot(
                *path, color=BLUE if opened else GREY, lw=3 if opened else 1.2, zorder=1 + opened
            )
            _label(ax, across, y - 0.48, reply, family=MONO, weight="bold", size=14)
            _draw_guess(ax, across, y, next_plan.guess, opened=opened)
            _label(ax, across, y + 0.44, f"{pile.size:,} left", size=13, color=GREY)
            x = across if opened else x
    return picture


def _draw_named_piles(ax: Axes, position: Position, guess: str) -> None:
    for reply, pile in position.piles(guess).items():
        x = position.codes.replies.index(reply)
        ax.bar(x, 0.92, 0.94, bottom=range(pile.size), color=LIT, ec=INK, lw=0.8)
        for y, secret in enumerate(pile.candidates):
            ax.text(x, y + 0.44, secret, ha="center", va="center", family=MONO, size=13)


def _draw_guess(ax: Axes, x: float, y: float, guess: str, *, opened: bool) -> None:
    box = {"boxstyle": "round,pad=0.3", "fc": BLUE if opened else PALE, "lw": 0}
    look = {"family": MONO, "weight": "bold", "size": 18, "color": PAPER if opened else INK}
    ax.text(x, y, guess, look, ha="center", va="center", bbox=box)


def _label(ax: Axes, x: float, y: float, words: str, **look: object) -> None:
    ax.text(x, y, words, look, ha="center", va="center", bbox={"fc": PAPER, "lw": 0, "pad": 1})


def _already_won(position: Position) -> str:
    return f"Already won: the secret is {position.candidates[0]}" if position.won else ""


def _to_finish(position: Position, total: int) -> str:
    if position.size == 1:
        return counted(total, "guess")
    return f"{total / position.size:.3f} guesses on average"


def _story(position: Position) -> str:
    return ", ".join(map(str, position.different_clues))


def _caption(position: Position) -> str:
    when = f"after {_story(position)}" if position.clues else "at the start"
    return f"{position.rules} · {counted(position.size, 'candidate')} {when}"
