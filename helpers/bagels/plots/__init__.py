"""The Bagels lesson's pictures of a position: the board of secrets, and the choice of a guess."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from helpers.bagels._input import Clues, Rules
from helpers.bagels.games import Rating
from helpers.bagels.plots.results import slides as slides
from helpers.bagels.position import Position
from helpers.bagels.rules import Clue
from helpers.bagels.search import Plan, can_search
from helpers.bagels.strategies import entropy
from helpers.kit.engine.experiment import Array
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, GREEN, GREY, INK, PALE, PAPER, RED, styled
from helpers.kit.inputs import InputError
from helpers.kit.phrases import counted

__all__ = ["going_dark"]

NIGHT, DARK, FADING, LIT = "#12161c", "#29313b", "#5d6b7b", "#ffd54a"
MONO = "DejaVu Sans Mono"
HISTORY_ROWS = 9
MOST_RATINGS = 10
MOST_NAMED = 7
"""Piles up to this size have room for their secrets' names."""
MOST_BOARDS = 4
MOST_RINGED = 3

_CODE = {"family": MONO, "weight": "bold", "size": 18}
_KEYS = {
    2: "",
    3: " · tile 395: block 3, row 9, column 5",
    4: " · tile 3951: block 39, row 5, column 1",
}
_ALT = "A dark board with a tile for each secret. The tiles that fit the clues are lit."


@styled()
def going_dark(clues: Clues, *, digits: int = 3, repeats: bool = False) -> Picture:
    """The board after each of up to four clues.

    >>> going_dark([("246", "B"), ("037", "P")]).title
    'Each clue puts out lights: from 720 secrets to 72'
    """
    start, *stages = Position.of(clues, Rules(digits, repeats)).history()
    if not 1 <= len(stages) <= MOST_BOARDS:
        raise InputError(f"Give 1 to {MOST_BOARDS} clues, not {len(stages)}. Try [('246', 'B')].")
    rows = (len(stages) + 1) // 2
    picture = new_picture(
        f"Each clue puts out lights: from {start.size:,} secrets to {stages[-1].size:,}",
        caption=_key(start.rules),
        alt=f"{_ALT} There is a board for each clue, and each has fewer lit than the last.",
        size=(10, 0.8 + 2.65 * rows),
        margins=Margins(left=0.15, right=0.15, bottom=0.08, top=1.1),
    )
    picture.subplots_adjust(wspace=0.07, hspace=0.19)
    for place, stage in enumerate(stages, 1):
        ax = picture.add_subplot(rows, 2, place)
        _draw_board(ax, stage)
        guess, reply = stage.clues[-1]
        left = " and ".join(stage.candidates) if 1 <= stage.size <= 2 else f"{stage.size:,}"
        left = f"the secret, {left}" if stage.size == 1 else left
        ax.set_title(f"{guess} gets {reply}, which leaves {left}", loc="left", pad=5, weight="bold")
    return picture


@styled()
def game(
    position: Position,
    title: str,
    *,
    asking: str = "",
    suspects: Collection[Clue] = (),
    corrections: Mapping[Clue, str] | None = None,
) -> Picture:
    """The board beside the clues. Suspects are marked, and corrections say what was due."""
    story = ", ".join(map(str, position.clues)) or "none yet"
    picture = new_picture(
        title,
        caption=_key(position.rules),
        alt=f"{_ALT} Lit tiles: {position.size:,}. Clues: {story}.",
        size=(10, 4.1),
        margins=Margins(left=0.15, right=0.1, bottom=0.05, top=0.78),
    )
    board, side = picture.subplots(1, 2, width_ratios=[2.1, 1], gridspec_kw={"wspace": 0.04})
    _draw_board(board, position)
    start, *stages = position.history()
    rows = [("", "start", "", f"{start.size:,}", GREY)]
    for turn, (clue, stage) in enumerate(zip(position.clues, stages, strict=True), 1):
        due = (corrections or {}).get(clue)
        last = f"✗ {due}" if due else "conflict" if clue in suspects else f"{stage.size:,}"
        rows.append((str(turn), *clue, last, RED if due or clue in suspects else INK))
    if asking:
        rows.append((str(len(rows)), asking, "?", "", BLUE))
    _draw_history(side, rows[-HISTORY_ROWS:])
    return picture


def _key(rules: Rules) -> str:
    return f"{rules} · lit: fits · grey: just ruled out{_KEYS[rules.digits]}"


def _draw_history(ax: Axes, rows: list[tuple[str, str, str, str, str]]) -> None:
    ax.set(xlim=(0, 1), ylim=(HISTORY_ROWS + 0.4, -0.5))
    ax.axis("off")
    for x, heading in [(0.12, "Guess"), (0.42, "Reply"), (1, "Left")]:
        ax.text(x, 0, heading, ha="right" if x == 1 else "left", va="center", size=13, color=GREY)
    ax.plot([0, 1], [0.42, 0.42], color=PALE, lw=1.5)
    for y, (turn, guess, reply, left, colour) in enumerate(rows, 1):
        ax.text(0.08, y, turn, ha="right", va="center", size=12, color=GREY)
        for x, words in [(0.12, guess), (0.42, reply)]:
            ax.text(x, y, words, _CODE if turn else {}, va="center", color=colour)
        ax.text(1, y, left, ha="right", va="center", color=colour)


def _draw_board(ax: Axes, position: Position) -> None:
    *earlier, _ = position.history()
    codes, digits = position.codes, position.rules.digits
    secrets = codes.secrets(position.rules)
    lit = np.isin(secrets, position.secrets)
    shade = np.isin(secrets, (earlier or [position])[-1].secrets).astype(int) + lit
    centres = _corners(codes.digits[secrets]) + 0.5
    _squares(ax, _corners(codes.digits[::100]) + 5, 10.3, to_rgba_array(NIGHT))
    _squares(ax, centres, 1 if digits == 4 else 0.84, to_rgba_array([DARK, FADING, LIT])[shade])
    ax.axis("off")
    if position.size <= MOST_RINGED and digits > 2:
        ax.plot(*centres[lit].T, "o", ms=19, mfc="none", mec=LIT, mew=2, clip_on=False)

    label = {"family": MONO, "size": 12, "va": "center", "ha": "center"}
    match digits:
        case 2:
            ax.set(xlim=(-0.15, 10.15), ylim=(10.15, -0.15))
            for secret, (x, y), is_lit in zip(secrets, centres, lit, strict=True):
                ax.text(x, y + 0.04, f"{secret:02}", label, color=INK if is_lit else PALE)
        case 3:
            ax.set(xlim=(-0.2, 54.2), ylim=(22.8, -2.3))
            for first, (x, y) in enumerate(_corners(codes.digits[::100])):
                ax.text(x + 5, y - 1.05, f"{first}··", label)
        case _:
            ax.set(xlim=(-9, 110), ylim=(110, -8))
            for digit in range(10):
                ax.text(-4.8, 11 * digit + 5, f"{digit}···", label)
                ax.text(11 * digit + 5, -3.5, f"·{digit}··", label)


def _squares(ax: Axes, centres: Array, side: float, colours: Array) -> None:
    outlines = centres[:, None] + side / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    ax.add_collection(PolyCollection(list(outlines), facecolors=colours, lw=0), autolim=False)


def _corners(digits: Array) -> Array:
    """The x and y of each code's tile. The last two digits give its row and column in a block."""
    *block, y, x = digits.T
    if len(block) == 1:
        x, y = x + 11 * (block[0] % 5), y + 12.6 * (block[0] // 5)
    elif len(block) == 2:
        x, y = x + 11 * block[1], y + 11 * block[0]
    return np.column_stack([x, y])


@styled()
def piles(position: Position, totals: Sequence[tuple[str, int]]) -> Picture:
    """The piles that two guesses make, side by side. Each guess comes with its total."""
    (first, first_total), (second, second_total) = totals
    better, worse = (first, second) if first_total < second_total else (second, first)
    verdict = f"{better} is a better guess than {worse}"
    if first_total == second_total:
        verdict = f"{first} and {second} are equally good"
    replies = position.codes.replies
    both = np.array([position.pile_sizes(first), position.pile_sizes(second)])
    guesses = np.repeat([first, second], len(replies))
    picture = new_picture(
        _already_won(position) or verdict,
        caption=_caption(position),
        alt=f"For each of the guesses {first} and {second}, a pile of candidates for each reply.",
        size=(10, 4.8),
        margins=Margins(left=0.15, right=0.15, bottom=1.1, top=1.2),
        data={"guess": guesses, "reply": replies * 2, "candidates": both.ravel()},
        settings={"rules": str(position.rules), "clues": position.story},
    )
    tallest = both.max()
    axes = picture.subplots(1, 2, gridspec_kw={"wspace": 0.08})
    for ax, sizes, (guess, total) in zip(axes, both, totals, strict=True):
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
    bars = f"{measure.capitalize()} (striped: wasted)"
    for x, heading in [(0.4, "Guess"), (1.35, "Reply"), (2.3, bars), (6.9, "Best guess")]:
        ax.text(x, 0, heading, va="center", size=13, color=GREY)
    scale = 3.6 / (max(rating.score for _, rating in shown) or 1)
    for y, (turn, rating) in enumerate(shown, 1):
        ax.text(0.28, y, str(turn), ha="right", va="center", size=12, color=GREY)
        for x, words in zip((0.4, 1.35), rating.clue, strict=True):
            ax.text(x, y, words, _CODE, va="center")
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
            colour, width = (BLUE, 3) if opened else (GREY, 1.2)
            ax.plot(*path, color=colour, lw=width, zorder=1 + opened)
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
    ax.text(x, y, guess, _CODE, color=PAPER if opened else INK, ha="center", va="center", bbox=box)


def _label(ax: Axes, x: float, y: float, words: str, **look: object) -> None:
    ax.text(x, y, words, look, ha="center", va="center", bbox={"fc": PAPER, "lw": 0, "pad": 1})


def _already_won(position: Position) -> str:
    return f"Already won: the secret is {position.candidates[0]}" if position.won else ""


def _to_finish(position: Position, total: int) -> str:
    if position.size == 1:
        return counted(total, "guess")
    return f"{total / position.size:.3f} guesses on average"


def _caption(position: Position) -> str:
    when = f"after {position.story}" if position.clues else "at the start"
    return f"{position.rules} · {counted(position.size, 'candidate')} {when}"
