"""A board in its tray, beside its words: solved, or in play. Also the lengths of a list's words."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from helpers.boggle._input import BoardLike
from helpers.boggle.game import WordHunt
from helpers.boggle.rules import Board, Path, points
from helpers.boggle.solver import Solution, solve, trace
from helpers.boggle.words import WordList, word_list
from helpers.kit.engine.experiment import Array
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, GREY, INK, RED, styled
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import counted

TRAY, IVORY, GOLD, MINT, ROSE = "#16466b", "#fbf7ec", "#ffd25e", "#9fe0c3", "#f7b9a1"
HEIGHT = 4.7
SIDE = 3.75
"""The inches that a board may fill, each way."""
NOTES_WIDTH = 5.65
LINE = 0.265
"""Inches from one line of words to the next."""
LONGEST_BAR = 20

_RIM = 0.12
_ARROW = np.array([-0.2 + 0.045j, 0.03 + 0.045j, 0.03 + 0.12j, 0.21])


def board_and_notes(
    title: str, *, caption: str, alt: str, easel: Easel | None = None, **numbers: Any
) -> tuple[Picture, Axes, Axes]:
    """A picture with axes for a board, and axes for notes that count inches from their top left."""
    picture = (easel or Easel()).blank(_layout)
    picture.describe(title, caption=caption, alt=alt, **numbers)
    tray, notes = picture.axes
    return picture, tray, notes


def _layout() -> Picture:
    picture = new_picture("", alt="", size=(10, HEIGHT))
    picture.add_axes((0.015, 0.1 / HEIGHT, SIDE / 10, SIDE / HEIGHT))
    notes = picture.add_axes((0.42, 0.1 / HEIGHT, NOTES_WIDTH / 10, SIDE / HEIGHT))
    notes.set(xlim=(0, NOTES_WIDTH), ylim=(SIDE, 0))
    notes.set_axis_off()
    return picture


def draw_board(
    ax: Axes, board: Board, path: Path = (), *, colour: str = GOLD, crossed: Sequence[int] = ()
) -> None:
    """Draw a board on square axes, with arrows along a path, and crosses on cells."""
    height, width = board.shape
    reach = max(height, width, 3) / 2 + _RIM
    middle = complex(width - 1, height - 1) / 2
    ax.set(xlim=(middle.real - reach, middle.real + reach))
    ax.set(ylim=(middle.imag + reach, middle.imag - reach))
    ax.set_axis_off()
    tile_points = ax.bbox.width / ax.figure.dpi * 72 / (2 * reach)
    # Points are complex numbers here, so that multiplying turns an arrow.
    centres = np.array([complex(x, y) for y in range(height) for x in range(width)])

    fills = [
        ROSE if cell in crossed else colour if cell in path else IVORY
        for cell in range(len(centres))
    ]
    _fill(ax, [middle + _rounded(width + 2 * _RIM, height + 2 * _RIM, 0.22)], [TRAY])
    _fill(ax, list(centres[:, None] + _rounded(0.86, 0.86, 0.15)), fills)
    for centre, tile in zip(centres, board.tiles, strict=True):
        size = tile_points * (0.44 if len(tile) == 1 else 0.34)
        _write(ax, centre + 0.03j, tile.title(), size)

    if len(path) > 1:
        starts, ends = centres[list(path[:-1])], centres[list(path[1:])]
        outline = np.append(_ARROW, _ARROW[-2::-1].conj())
        turns = (ends - starts) / abs(ends - starts)
        # Diagonal arrows are longer, so that two can cross without hiding their heads.
        stretch = 0.4 * (abs(ends - starts)[:, None] - 1) * np.sign(outline.real)
        arrows = (starts + ends)[:, None] / 2 + turns[:, None] * (outline + stretch)
        _fill(ax, list(arrows), [INK], edge=tile_points / 60)
    if path:
        # A ring marks the first tile, which no arrow points to.
        ring = centres[path[0]] + 0.34 * np.exp(np.linspace(0, 2j * np.pi, 41))
        ax.plot(ring.real, ring.imag, color=INK, lw=tile_points / 35, zorder=1.5)
    for cell in crossed:
        _write(ax, centres[cell] + 0.29 - 0.27j, "✗", tile_points * 0.25)


def _write(ax: Axes, at: complex, text: str, size: float) -> None:
    ax.text(at.real, at.imag, text, size=size, weight="bold", ha="center", va="center")


def _fill(ax: Axes, outlines: list[Array], colours: list[str], edge: float = 0) -> None:
    shapes = [np.column_stack([outline.real, outline.imag]) for outline in outlines]
    polygons = PolyCollection(shapes, facecolors=colours, edgecolors="white", linewidths=edge)
    polygons.set(zorder=2 if edge else 1, clip_on=False)
    ax.add_collection(polygons, autolim=False)


def _rounded(width: float, height: float, radius: float) -> Array:
    """The outline of a rectangle with round corners, centred on zero."""
    x, y = width / 2 - radius, height / 2 - radius
    corners = np.array([x + y * 1j, -x + y * 1j, -x - y * 1j, x - y * 1j])
    angles = (np.arange(4)[:, None] + np.linspace(0, 1, 7)) * np.pi / 2
    return np.ravel(corners[:, None] + radius * np.exp(1j * angles))


def board(board: BoardLike, word: str | None = None, *, words: WordList | None = None) -> Picture:
    """A board beside its words, with the path of one of them: by default, the longest.

    >>> board("Qu I / T E").title
    'QUIET scores 2 of the 6 points on this board'
    """
    return solved(solve(board, words=words), word, word_list(words))


@styled()
def solved(solution: Solution, word: str | None, words: WordList) -> Picture:
    """A solved board, with the path of one word."""
    word = max(solution.words, key=len, default="") if word is None else str(word).strip().lower()
    has_the_tiles = Counter(word) <= Counter("".join(solution.board.tiles))
    path = trace(solution.board, word) if has_the_tiles else ()
    if solution.board.spell(path) != word:
        raise InputError(f"No path on this board spells {quoted(word)}.")
    if word in solution.words:
        title = f"{word.upper()} scores {points(word)} of the "
        title += f"{counted(solution.score, 'point')} on this board"
    elif word:
        title = f"{word.upper()} has a path, but does not count"
    else:
        title = f"This board holds {counted(len(solution.words), 'word')}"
    rules = f"{solution.board.min_length} letters or more · {words.label}"
    picture, tray, notes = board_and_notes(
        title,
        caption=f"{counted(len(solution.words), 'word')} of {rules}",
        alt=f"The Boggle board {solution.board.line}, beside its words by length. {title}.",
        data={"word": solution.words, "points": list(map(points, solution.words))},
        settings={"board": solution.board.line, "rules": rules},
    )
    draw_board(tray, solution.board, path)
    _list_by_length(notes, solution, top=0)
    return picture


@styled()
def in_play(game: WordHunt) -> Picture:
    """A game: the latest word's path and the words found, or at the end the words missed."""
    solution, last = game.solution, game.last
    path, colour = (last.path, MINT if last.accepted else ROSE) if last else ((), GOLD)
    tally = f"{len(game.found):,} of {counted(len(solution.words), 'word')}"
    tally += f" · {game.score:,} of {counted(solution.score, 'point')}"
    if game.over:
        listed, heading = game.missed, "You missed"
        longest = max(listed.words, key=len, default="")
        title = f"The best word you missed is {longest.upper()}" if longest else "None missed"
        path = trace(game.board, longest)
    else:
        listed, heading = Solution(game.board, sorted(game.found)), "Your words"
        title = last.reason.rstrip(".") if last else "How many words can you find?"
    picture, tray, notes = board_and_notes(
        title,
        caption=f"{tally} · {game.board.min_length} letters or more",
        alt=f"The Boggle board {game.board.line}. {title}. {tally}.",
    )
    draw_board(tray, game.board, path, colour=colour)
    notes.text(0, 0, heading, va="top", weight="bold")
    _list_by_length(notes, listed, top=0.4)
    return picture


@styled()
def lengths(words: WordList) -> Picture:
    """How many words of each length a list has."""
    counts = np.bincount(np.minimum(words.lengths, LONGEST_BAR), minlength=LONGEST_BAR + 1)[3:]
    labels = [*map(str, range(3, LONGEST_BAR)), f"{LONGEST_BAR}+"]
    title = f"The commonest length in this list is {labels[counts.argmax()]} letters"
    if words.warning or not words:
        title = "Warning: check this list, and see below" if words else "This list has no words"
    picture = new_picture(
        title,
        caption=words.label,
        alt="Bars for the number of words of each length.",
        size=(10, 3.2),
        margins=Margins(left=1.25),
        data={"letters": labels, "words": counts},
        settings={"rules": words.label},
    )
    ax = picture.subplots()
    ax.bar(labels, counts, color=RED if words.warning else BLUE)
    ax.set(xlabel="Letters", ylabel="Words", xmargin=0.01)
    ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return picture


def _list_by_length(ax: Axes, solution: Solution, top: float) -> None:
    """List words from the longest down, sharing out the lines that there is room for."""
    groups: dict[int, list[str]] = {}
    for length, words in solution.by_length().items():
        groups.setdefault(min(length, 8), []).extend(words)
    room = int((SIDE - top - 0.1 * len(groups)) / LINE)
    needs = {length: len(_lines(words, room)) for length, words in groups.items()}
    while sum(needs.values()) > room:
        needs[max(reversed(needs), key=needs.__getitem__)] -= 1
    for length, words in groups.items():
        label = f"{length}{'+' * (length == 8)} letters"
        ax.text(0, top + 0.2, label, size=13, color=GREY)
        for line in _lines(words, needs[length]):
            top += LINE
            ax.text(1.05, top - LINE + 0.2, line, size=13, family="DejaVu Sans Mono")
        top += 0.1


def _lines(words: Sequence[str], most: int, width: int = 42) -> list[str]:
    """Words wrapped onto a few lines, ending with how many did not fit."""
    shown = min(len(words), most * width // 4)
    while True:
        rest = [f"+{len(words) - shown:,}\N{NO-BREAK SPACE}more"] * (shown < len(words))
        lines = textwrap.wrap(" ".join([*words[:shown], *rest]), width)
        if len(lines) <= most:
            return lines
        shown -= 1
