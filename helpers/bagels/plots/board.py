"""The board: a tile for every secret, which goes dark when a clue rules it out."""

from collections.abc import Collection, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from helpers.bagels._input import Clues, Rules
from helpers.bagels.position import Position
from helpers.bagels.rules import Clue
from helpers.kit.engine.experiment import Array
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, GREY, INK, PALE, RED, styled
from helpers.kit.inputs import InputError

NIGHT, DARK, FADING, LIT = "#12161c", "#29313b", "#5d6b7b", "#ffd54a"
MONO = "DejaVu Sans Mono"
HISTORY_ROWS = 9
MOST_BOARDS = 4
MOST_RINGED = 3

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
    for x, heading, side in [
        (0.12, "Guess", "left"),
        (0.42, "Reply", "left"),
        (1, "Left", "right"),
    ]:
        ax.text(x, 0, heading, ha=side, va="center", size=13, color=GREY)
    ax.plot([0, 1], [0.42, 0.42], color=PALE, lw=1.5)
    for y, (turn, guess, reply, left, colour) in enumerate(rows, 1):
        ax.text(0.08, y, turn, ha="right", va="center", size=12, color=GREY)
        for x, words in [(0.12, guess), (0.42, reply)]:
            look = {"family": MONO, "weight": "bold", "size": 18} if turn else {}
            ax.text(x, y, words, look, va="center", color=colour)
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
