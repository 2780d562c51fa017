"""The first two milestones of the Boggle assignment: roll a board, and print it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from math import isqrt

from helpers.boggle.dice import dice_faces
from helpers.boggle.rules import TILES
from helpers.kit.checking.calls import NO_RETURN, PRINTS, Mistake, Raised, brief, call_text, perform
from helpers.kit.checking.exercise import Exercise, Function
from helpers.kit.checking.wire import Wire, printed, words

Rows = list[list[str]]
_DICE = ["abcdef", "ghijkl", "mnopqr", "stuvwx"]
"""No letter is on two of these, so a tile tells which die it came from."""


def rows_of(text: str) -> Rows:
    """A square board from its tiles, which are separated by spaces."""
    tiles = text.lower().split()
    side = isqrt(len(tiles))
    if side * side != len(tiles) or not tiles:
        raise ValueError(text)
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]


def sized(board: Rows, *others: object) -> str:
    """A board for a request: its number of rows, and then its tiles."""
    return words(len(board), board, *others)


def _roll(function: Function, dice: list[str]) -> list[str]:
    """The tiles of one roll, row by row. They must make a square, and each must be a tile."""
    value, shown, _ = perform(function, dice.copy())
    gave, side = f"{call_text(function, dice)} gave {brief(value)}", isqrt(len(dice))
    if value is None:
        raise Mistake(f"{gave}, which is not a list of rows.", PRINTS if shown else NO_RETURN)
    rows = [list(row) for row in value]
    if [len(row) for row in rows] != [side] * side or any(isinstance(row, str) for row in value):
        cause = None
        if all(isinstance(row, str) for row in value):
            flat = len(value) == len(dice)
            cause = f"It gives {'one long list, not rows' if flat else 'text for each row'}."
        raise Mistake(f"{gave}\nThat is not {side} lists of {side} tiles.", cause)
    tiles = [str(tile).lower() for row in rows for tile in row]
    for tile in tiles:
        if tile not in TILES:
            cause = "It puts a whole die in a cell, not one of its faces." if tile in dice else None
            cause = 'It leaves a q face as "q", but that tile is "qu".' if tile == "q" else cause
            raise Mistake(f"{gave}\n{brief(tile)} is not a tile.", cause)
    return tiles


def _judge_roll(function: Function) -> str:
    from scipy.stats import chisquare

    try:
        rolls = [_roll(function, _DICE) for _ in range(1200)]
    except Mistake as mistake:
        raise Mistake(str(mistake), _rolling_cause(function, mistake)) from None
    call, die_of = call_text(function, _DICE), {face: die for die in _DICE for face in die}
    orders = Counter(tuple(die_of.get(tile[0]) for tile in tiles) for tiles in rolls)
    faces = Counter(tile[0] for tiles in rolls for tile in tiles)
    if strangers := sorted(faces.keys() - die_of.keys()):
        cause = "Its letters do not come from the dice that it is given."
        raise Mistake(f"{call} rolled {brief(strangers)}, which no die has.", cause)
    if len(set(map(tuple, rolls))) == 1:
        cause = "Nothing in it is left to chance. Is the seed set at each call, not just once?"
        raise Mistake(f"{call} gave the same board every time.", cause)
    for tiles in rolls:
        if len({die_of[tile[0]] for tile in tiles}) < len(_DICE):
            cause = "It can use one die in several cells."
            if all(each[:2] == each[2:] for each in rolls):
                cause = "All its rows are the same."
            raise Mistake(f"{call} rolled {brief(tiles)}, with two faces of one die.", cause)
    if len(orders) == 1:
        cause = "It rolls each die, but never shuffles the dice."
        raise Mistake(f"{call} put each die in the same cell every time.", cause)
    if missing := sorted(die_of.keys() - faces.keys()):
        at_an_end = missing in ([die[end] for die in _DICE] for end in (0, -1))
        cause = "One face of each die is out of its reach. Where does its range start and stop?"
        raise Mistake(f"{call} never rolled {brief(missing)}.", cause if at_an_end else None)
    if all(len({die_of[tile[0]].index(tile[0]) for tile in tiles}) == 1 for tiles in rolls):
        raise Mistake(f"{call} never mixes its faces.", "It rolls once for all the dice.")
    places = Counter((cell, die) for order in orders.elements() for cell, die in enumerate(order))
    tallies = [([*faces.values()], 24, "faces"), ([*places.values()], 16, "cells for a die")]
    for counts, size, what in tallies:
        if chisquare(counts + [0] * (size - len(counts))).pvalue < 1e-9:
            raise Mistake(f"In {len(rolls):,} calls of {call}, some {what} came up too often.")
    for dice in ("new", "big"):
        _roll(function, dice_faces(dice))
    return "Each die is used once, and is as likely to land in any cell and on any face."


def _rolling_cause(function: Function, mistake: Mistake) -> str | None:
    """Why it failed with four dice, if other dice show that."""

    def rolls(dice: list[str]) -> bool:
        try:
            return all(_roll(function, dice) for _ in range(30))
        except Mistake:
            return False

    if not rolls(["abcdef"] * 4):
        if rolls(["abcdef"] * 16):
            return "It expects 16 dice, but there may be 4 or 25."
        if rolls(["abcdefg"] * 4):
            return "It reaches past the last face. A die's six faces are numbered from 0 to 5."
    return mistake.cause


def _judge_printing(function: Function) -> str:
    boards = ["p e r s l a t g s i n e t e r qu", "c a t s", "qu i t x e s b a r"]
    for board in map(rows_of, boards):
        try:
            value, shown, _ = perform(function, [row.copy() for row in board])
        except Raised as raised:
            if len(board) == 4 or not isinstance(raised.error, IndexError):
                raise
            raise Mistake(str(raised), "It works only for a board of 4 by 4.") from None
        call = call_text(function, board)
        if not shown.strip():
            cause = None if value is None else "It returns the board, but should print it."
            raise Mistake(f"{call} printed nothing.", cause)
        lines = [letters for line in shown.lower().splitlines() if (letters := _letters(line))]
        cause = None
        if re.search(r"'\w+'", shown) and "[" in shown:
            cause = "It prints a list as Python shows it, with brackets and quotes."
        elif _has(lines, board) or _has(lines, map(chain, "abcd", board)):  # Rows may be lettered.
            continue
        elif _has(lines, zip(*board, strict=True)):
            cause = "It prints the columns as rows."
        elif _has(lines, [[tile] for row in board for tile in row]):
            cause = "It starts a new line after every tile."
        elif _has(lines, [map("".join, board)]):
            cause = "It never starts a new line."
        elif _has(lines, [[tile[0] for tile in row] for row in board]):
            cause = "It prints only the first letter of Qu."
        elif lines == ["".join(board[0])]:
            cause = "It stops after the first row. Is a return inside the loop?"
        raise Mistake(f"{call} should print a line for each row, but printed\n{shown[:200]}", cause)
    return "Each row has a line of its own, with its tiles in order."


def _letters(line: str) -> str:
    return re.sub(r"^\W*row\W*\d|[^a-z]", "", line)


def _has(lines: list[str], rows: Iterable[Iterable[str]]) -> bool:
    """Whether these rows are printed one after another. A heading may come before them."""
    return "\n".join(["", *map("".join, rows), ""]) in "\n".join(["", *lines, ""])


ROLL_BOARD = Exercise(
    "roll_board",
    "Shuffle a copy of the dice, choose a face of each, and cut that list into rows.",
    _judge_roll,
    wire=Wire("the tiles, row by row, separated by spaces", rows_of),
)
PRINT_BOARD = Exercise(
    "print_board",
    'Print one row at a time. " ".join(row) puts spaces between its tiles.',
    _judge_printing,
    wire=Wire("the rows, separated by semicolons", printed, sized),
)
