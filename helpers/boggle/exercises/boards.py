"""The judges of the assignment's first two milestones: roll a board, and print it."""

import re
from collections.abc import Iterable
from itertools import chain, product
from math import isqrt

from helpers.boggle.rules import TILES
from helpers.boggle.simulation import dice_faces
from helpers.kit.checking import calls, fairness
from helpers.kit.checking.calls import Function, Mistake, Raised, brief, call_text, perform

Rows = list[list[str]]
_DICE = ["abcdef", "ghijkl", "mnopqr", "stuvwx"]
"""No letter is on two of these, so a tile tells which die it came from."""
_TO_PRINT = ["p e r s l a t g s i n e t e r qu", "c a t s", "qu i t x e s b a r"]


def rows_of(text: str) -> Rows:
    """A square board from its tiles, which are separated by spaces."""
    tiles = text.lower().split()
    side = isqrt(len(tiles))
    if side * side != len(tiles) or not tiles:
        raise ValueError(text)
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]


def _roll(function: Function, dice: list[str]) -> list[str]:
    """The tiles of one roll, row by row. They must make a square, and each must be a tile."""
    done, side = perform(function, dice.copy()), isqrt(len(dice))
    rows = list(done.value) if isinstance(done.value, Iterable) else []
    texts = [row for row in rows if isinstance(row, str)]
    if texts or [len(row) for row in rows] != [side] * side:
        causes = {
            "It gives one long list, not rows.": len(texts) == len(dice),
            "It gives text for each row.": len(texts) == side,
        }
        raise done.should_give(f"{side} lists of {side} tiles", causes)
    tiles = [str(tile).lower() for row in rows for tile in row]
    for tile in tiles:
        if tile not in TILES:
            causes = {
                'It leaves a q face as "q", but that tile is "qu".': tile == "q",
                "It puts a whole die in a cell, not one of its faces.": tile in dice,
            }
            raise Mistake(f"{done.gave}\n{brief(tile)} is not a tile.", causes)
    return tiles


def judge_roll(function: Function) -> str:
    """Follow four dice through many rolls, then roll the real ones."""
    try:
        rolls = [_roll(function, _DICE) for _ in range(1200)]
    except Mistake as mistake:
        raise Mistake(str(mistake), _rolling_cause(function) or mistake.cause) from None
    call, die_of = call_text(function, _DICE), {face: die for die in _DICE for face in die}
    faces = [tile[0] for tiles in rolls for tile in tiles]
    if strangers := sorted(set(faces) - die_of.keys()):
        cause = "Its letters do not come from the dice that it is given."
        raise Mistake(f"{call} rolled {brief(strangers)}, which no die has.", cause)
    fairness.must_vary(call, rolls)
    orders = [[die_of[tile[0]] for tile in tiles] for tiles in rolls]
    for tiles, order in zip(rolls, orders, strict=True):
        if sorted(order) != _DICE:
            twins = all(each[:2] == each[2:] for each in rolls)
            why = "All its rows are the same." if twins else "It can use one die in several cells."
            raise Mistake(f"{call} rolled {brief(tiles)}, with two faces of one die.", why)
    cause = "It rolls each die, but never shuffles the dice."
    fairness.must_vary(f"Shuffling the dice in {call}", orders, cause)
    fairness.must_reach(call, faces, die_of)
    if all(len({die_of[tile[0]].index(tile[0]) for tile in tiles}) == 1 for tiles in rolls):
        raise Mistake(f"{call} never mixes its faces.", "It rolls once for all the dice.")
    fairness.must_be_even(call, faces, die_of, "all faces")
    places = [place for order in orders for place in enumerate(order)]
    fairness.must_be_even(call, places, list(product(range(4), _DICE)), "all cells for a die")
    for dice in ("new", "big"):
        _roll(function, dice_faces(dice))
    return "Each die is used once, and is as likely to land in any cell and on any face."


def _rolling_cause(function: Function) -> str | None:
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
    return None


def judge_printing(function: Function) -> str:
    """The letters of each row must be a line, whatever stands round them."""
    for board in map(rows_of, _TO_PRINT):
        try:
            call, _, shown, _ = calls.printout(function, [row.copy() for row in board])
        except Raised as raised:
            if len(board) == 4 or not isinstance(raised.error, IndexError):
                raise
            raise Mistake(str(raised), "It works only for a board of 4 by 4.") from None
        lines = [letters for line in shown.lower().splitlines() if (letters := _letters(line))]
        as_list = re.search(r"'\w+'", shown) and "[" in shown
        lettered = _has(lines, map(chain, "abcd", board))
        if as_list or not (_has(lines, board) or lettered):
            initials = [[tile[0] for tile in row] for row in board]
            causes = {
                "It prints a list as Python shows it, with brackets and quotes.": as_list,
                "It prints the columns as rows.": _has(lines, zip(*board, strict=True)),
                "It starts a new line after every tile.": _has(lines, chain(*board)),
                "It never starts a new line.": _has(lines, [chain(*board)]),
                "It prints only the first letter of Qu.": _has(lines, initials),
                "It stops after one row. Is a return in the loop?": lines == ["".join(board[0])],
            }
            message = f"{call} should print a line for each row, but printed\n{shown[:200]}"
            raise Mistake(message, causes)
    return "Each row has a line of its own, with its tiles in order."


def _letters(line: str) -> str:
    return re.sub(r"^\W*row\W*\d|[^a-z]", "", line)


def _has(lines: list[str], rows: Iterable[Iterable[str]]) -> bool:
    """Whether these rows are printed one after another. A heading may come before them."""
    return "\n".join(["", *map("".join, rows), ""]) in "\n".join(["", *lines, ""])
