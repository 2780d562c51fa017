"""A board beside its words: solved, or in play."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from helpers.boggle._input import BoardLike
from helpers.boggle.game import Game
from helpers.boggle.plots.tray import MINT, ROSE, SIDE, board_and_notes, draw_board
from helpers.boggle.rules import points
from helpers.boggle.solver import Solution, find_path, solve
from helpers.boggle.words import WordList, word_list
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, GREY, RED, styled
from helpers.kit.phrases import counted

LINE = 0.265
"""Inches from one line of words to the next."""
LONGEST_BAR = 20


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
    path = find_path(solution.board, word) if word else ()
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
def in_play(game: Game) -> Picture:
    """A game: the latest word's path and the words found, or at the end the words missed."""
    solution, last = game.solution, game.last
    tally = f"{len(game.found):,} of {counted(len(solution.words), 'word')}"
    tally += f" · {game.score:,} of {counted(solution.score, 'point')}"
    if game.over:
        listed, heading = game.missed, "You missed"
        longest = max(listed.words, key=len, default="")
        title = f"The best word you missed is {longest.upper()}" if longest else "None missed"
    else:
        listed, heading = Solution(game.board, sorted(game.found)), "Your words"
        title = last.reason.rstrip(".") if last else "How many words can you find?"
    picture, tray, notes = board_and_notes(
        title,
        caption=f"{tally} · {game.board.min_length} letters or more",
        alt=f"The Boggle board {game.board.line}. {title}. {tally}.",
    )
    if game.over:
        draw_board(tray, game.board, find_path(game.board, longest) if longest else ())
    elif last:
        draw_board(tray, game.board, last.path, colour=MINT if last.accepted else ROSE)
    else:
        draw_board(tray, game.board)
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
