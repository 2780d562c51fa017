"""Pictures of the search: a trie, one step, and how the work grows."""

import re
import textwrap
from collections.abc import Sequence

import pandas as pd
from matplotlib.collections import LineCollection

from helpers.boggle.plots.boards import GOLD, IVORY, MINT, SIDE, board_and_notes, draw_board
from helpers.boggle.rules import Board
from helpers.boggle.simulation import mean_paths_visited
from helpers.boggle.solver import Step, count_paths
from helpers.boggle.words import WordList, word_list
from helpers.kit.engine.randomness import Stream
from helpers.kit.figures.axes import log_axis
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, GREY, INK, RED, styled
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import counted

MOST_TRIE_WORDS, MOST_TRIE_LETTERS = 10, 12
MOST_CALLS_SHOWN = 8
BOARDS_MEASURED = 10


@styled()
def trie(text: str) -> Picture:
    """The trie of a few typed words, growing from left to right."""
    words = sorted(set(re.split(r"[\s,;]+", text.lower())) - {""})
    unfit = [word for word in words if not re.fullmatch(f"[a-z]{{1,{MOST_TRIE_LETTERS}}}", word)]
    if unfit or not 1 <= len(words) <= MOST_TRIE_WORDS:
        raise InputError(
            f"Type 1 to {MOST_TRIE_WORDS} words of up to {MOST_TRIE_LETTERS} letters from A to Z, "
            f"not {quoted(unfit[0]) if unfit else len(words)}. Try 'tea ten tent'."
        )
    prefixes = sorted({word[:end] for word in words for end in range(len(word) + 1)})
    rows: dict[str, float] = {}
    leaves = 0
    for prefix in reversed(prefixes):
        below = [row for other, row in rows.items() if other[:-1] == prefix]
        rows[prefix] = (min(below) + max(below)) / 2 if below else leaves
        leaves += not below
    picture = new_picture(
        f"Shared beginnings are stored once: {counted(sum(map(len, words)), 'letter')} "
        f"in {counted(len(prefixes) - 1, 'node')}",
        caption="each node is a prefix · a green node with a thick ring ends a word",
        alt=f"A tree of letters whose branches spell {', '.join(words)}.",
        size=(10, 4.7),
        margins=Margins(0.15, 0.15, 0.1, 0.8),
    )
    ax = picture.subplots()
    ax.set_axis_off()
    ax.set(xlim=(-0.6, max(*map(len, words), 5) * 1.15 + 0.8), ylim=(-0.6, leaves - 0.4))
    edges = [[(len(p) - 1, rows[p[:-1]]), (len(p), rows[p])] for p in prefixes[1:]]
    ax.add_collection(LineCollection(edges, colors=GREY, zorder=0), autolim=False)
    ax.scatter(
        list(map(len, prefixes)),
        [rows[prefix] for prefix in prefixes],
        s=[1000 if leaves < 8 else 600] * len(prefixes),
        c=[MINT if prefix in words else IVORY for prefix in prefixes],
        linewidths=[3 if prefix in words else 1 for prefix in prefixes],
        edgecolors=INK,
    )
    for prefix in prefixes:
        letter, size = (prefix[-1].upper(), 17) if prefix else ("root", 12)
        ax.text(len(prefix), rows[prefix], letter, size=size, ha="center", va="center_baseline")
        if prefix in words and not any(other[:-1] == prefix for other in prefixes):
            ax.annotate(prefix, (len(prefix), rows[prefix]), (22, -5), textcoords="offset points")
    return picture


@styled()
def step(board: Board, history: Sequence[Step], words: WordList, easel: Easel) -> Picture:
    """The search after these steps: its path, its unfinished calls and the dead ends of each."""
    kind, path = history[-1]
    letters = words.masked(board.spell(path).upper())
    if kind == "back":
        title = f"Nothing left to try: backtrack to {letters}" if path else "That tile is finished"
    else:
        title = {
            "extend": f"{letters}: go deeper",
            "word": f"{letters} is a word: note it, and go deeper",
            "dead end": f"No word begins with {letters}: a dead end",
        }[kind]
    visited = sum(move.kind != "back" for move in history)
    found = list(dict.fromkeys(board.spell(move.path) for move in history if move.kind == "word"))
    picture, tray, notes = board_and_notes(
        title,
        caption=f"step {len(history):,} · {counted(visited, 'path')} visited · ✗ marks a dead end",
        alt=f"The board {board.line}, with the search's path on it. {title}.",
        easel=easel,
    )
    calls = path[:-1] if kind == "dead end" else path
    # What each unfinished call has tried so far: a dead end, or a branch that it came back from.
    tried: list[list[Step]] = [[] for _ in calls]
    for move in history:
        depth = len(move.path) - 1
        if move.kind != "back" and 0 < depth <= len(calls) and move.path[:-1] == calls[:depth]:
            tried[depth - 1].append(move)
    crossed = [move.path[-1] for move in tried[-1] if move.kind == "dead end"] if calls else path
    colour = MINT if kind == "word" else GOLD
    draw_board(tray, board, calls, colour=colour, crossed=crossed)

    notes.text(0, 0, "Unfinished calls", va="top", weight="bold")
    notes.text(2.2, 0, "Next tiles tried", va="top", weight="bold")
    for row, depth in enumerate(range(len(calls))[-MOST_CALLS_SHOWN:]):
        prefix = words.masked(board.spell(calls[: depth + 1]).upper())
        marks = (
            board.tiles[move.path[-1]].title() + "✗" * (move.kind == "dead end")
            for move in tried[depth]
        )
        y = 0.55 + 0.29 * row
        notes.text(0, y, prefix if len(prefix) < 14 else f"…{prefix[-12:]}")
        notes.text(2.2, y, "  ".join(marks))
    notes.text(0, SIDE - 0.65, f"{counted(len(found), 'word')} so far", weight="bold")
    latest = textwrap.wrap(" ".join(found[::-1]), 50, max_lines=2, placeholder=" …")
    notes.text(0, SIDE - 0.53, "\n".join(latest), size=13, va="top", family="DejaVu Sans Mono")
    return picture


@styled()
def growth(*, seed: int = 1, words: WordList | None = None) -> Picture:
    """The paths visited, against the size of the board and the size of the word list.

    >>> growth().title
    'With pruning, the work grows slowly'
    """
    listed = word_list(words)
    shapes = [(2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (5, 5), (6, 6), (8, 8), (10, 10)]
    tiles = [height * width for height, width in shapes]
    unpruned: list[float] = [count_paths(*shape) for shape in shapes[:5]]
    by_board = [mean_paths_visited(shape, listed, BOARDS_MEASURED, seed) for shape in shapes]
    sizes = sorted({max(round(len(listed) / 10 ** (half / 2)), 1) for half in range(7)})
    shuffled = Stream(seed).shuffled(listed.words)
    parts = [WordList(tuple(sorted(shuffled[:size])), listed.name) for size in sizes]
    by_list = [mean_paths_visited((4, 4), part, BOARDS_MEASURED, seed) for part in parts]

    rows: list[tuple[str, str, int, float]]
    rows = [("tiles", "none", *pair) for pair in zip(tiles[:5], unpruned, strict=True)]
    rows += [("tiles", "prefixes", *pair) for pair in zip(tiles, by_board, strict=True)]
    rows += [("words", "prefixes", *pair) for pair in zip(sizes, by_list, strict=True)]
    picture = new_picture(
        "With pruning, the work grows slowly",
        caption=f"means of {BOARDS_MEASURED} boards · {listed.label} · seed {seed}",
        alt="Without pruning, the paths shoot up with the number of tiles. With pruning they "
        "rise gently with the tiles, and more gently still with the number of words.",
        margins=Margins(top=1.15),
        data=lambda: pd.DataFrame(rows, columns=["varying", "pruning", "size", "paths"]),
        settings={"seed": seed, "sample_size": BOARDS_MEASURED, "rules": listed.label},
    )
    left, right = picture.subplots(1, 2, sharey=True, gridspec_kw={"wspace": 0.08})
    for ax in (left, right):
        log_axis(ax, "xy")
        ax.grid(axis="y")
    left.set(title="A larger board", ylabel="Paths visited", ylim=(10, 1e8))
    left.set_xticks([4, 9, 16, 36, 100], ["2×2", "3×3", "4×4", "6×6", "10×10"])
    left.set_xlabel("Size of the board")
    right.set(title="A longer word list, on 4×4 boards", xlabel="Words in the list")
    in_step = [by_list[0] * size / sizes[0] for size in sizes]
    for ax, x, y, label, colour, marker, shift in [
        (left, tiles[:5], unpruned, f"no pruning:\n{unpruned[-1]:,}", RED, "s", (9, -20)),
        (left, tiles, by_board, f"pruned: {by_board[-1]:,.0f}", BLUE, "o", (0, 9)),
        (right, sizes, [unpruned[-1]] * len(sizes), "no pruning", RED, "s", (0, 9)),
        (right, sizes, by_list, f"pruned: {by_list[-1]:,.0f}", BLUE, "o", (0, -30)),
        (right, sizes, in_step, "if it kept pace with the list", GREY, "", (0, 9)),
    ]:
        ax.plot(x, y, color=colour, marker=marker, ls="-" if marker else DASHED)
        look = {"ha": "left" if shift[0] else "right", "color": colour, "size": 13}
        ax.annotate(label, (x[-1], y[-1]), shift, textcoords="offset points", **look)
    return picture
