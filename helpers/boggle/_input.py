"""Reading a board, in the many ways that people type one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from math import isqrt
from string import whitespace
from typing import TypeAlias

from helpers.boggle.rules import SHORTEST, TILES, Board
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import counted

LONGEST_SIDE = 20

_EXAMPLE = "Try 'pers latg sine ters'."
_TILE = re.compile("qu|[a-z]")
_TILE_FOR = {typed: tile for tile in TILES for typed in (tile, tile[0])}
_STRAY = re.compile(r"[^a-z\s,]")
_SINGLE_TILES = re.compile(r"(?:(?:qu|[a-z])[ \t]+)+(?:qu|[a-z])|(?:(?:qu|[a-z]), *)+(?:qu|[a-z])")
_RULED_ROW = re.compile(r"[\s/|;]*(?:(?:qu|[a-z])(?:[\s/|;]+|$))*")
_SIZE = re.compile(r"\s*(\d{1,3})(?:(?:\s*(?:[x×*,;]|by)\s*|\s+)(\d{1,3}))?(?:[\s,;:/|]+|$)")
_IGNORED = re.compile("[\ufeff\u200b\x1a\"'“”‘’]")
_FRAME_LINE = re.compile(r"^[-+=_|─-╿ \t]{3,}\r?(?:\n|$)", re.MULTILINE)
_SEPARATORS = [re.compile(pattern) for pattern in (r"[/|;\r\n]", ",", r"\s")]

Tiles: TypeAlias = tuple[tuple[str, ...], ...]
BoardLike: TypeAlias = Board | str | Sequence[str] | Sequence[Sequence[str]]


def from_numbers(letters: Iterable[int], width: int, min_length: int = SHORTEST) -> Board:
    """A board from its letters' places in the alphabet, row by row."""
    return Board(_cut([TILES[letter] for letter in letters], width), min_length)


def read_board(board: BoardLike) -> Board:
    """Read a board from text or from a list of rows. Q always stands for the Qu tile.

    >>> read_board("qi te") == read_board("Qu I / T E") == read_board("QUITE")
    True
    """
    if isinstance(board, Board):
        return board
    size, rows = _sized(board)
    if not rows:
        raise InputError(f"The board is empty: row 1 has no letters. {_EXAMPLE}")
    for number, row in enumerate(rows, 1):
        if stray := _STRAY.search(row):
            raise InputError(
                f"Row {number}, {quoted(row)}, has {quoted(stray[0])}, "
                f"which is not a letter from A to Z. {_EXAMPLE}"
            )
    is_run = len(rows) == 1 and (size or (isinstance(board, str) and "/" not in board))
    tiles = (is_run and _folded(rows[0], size)) or _rectangle(rows, size[1] if size else 0)
    height, width = len(tiles), len(tiles[0])
    if size and size != (height, width):
        raise InputError(
            f"The size says {counted(size[0], 'row')} of {counted(size[1], 'tile')}, but the board "
            f"has {counted(height, 'row')} of {width:,}. Correct the size, or leave it out."
        )
    if is_run and not size and height != width:
        raise InputError(
            f"Row 1 has {width:,} tiles, which do not make a square. "
            f"Put a / at the end of each row. {_EXAMPLE}"
        )
    if max(height, width) > LONGEST_SIDE:
        raise InputError(
            f"A board may have up to {LONGEST_SIDE} rows and {LONGEST_SIDE} columns, "
            f"not {height:,} by {width:,}."
        )
    return Board(tiles)


def _sized(board: object) -> tuple[tuple[int, int] | None, list[str]]:
    """The size that course files put above a board, if there is one, and the rows."""
    if isinstance(board, str):
        text = _unframed(_IGNORED.sub("", unicodedata.normalize("NFKC", board).lower()))
        size = _SIZE.match(text)
        rows = _split(text[size.end() if size else 0 :].strip())
    else:
        rows = _listed(board)
        size = _SIZE.fullmatch(rows[0]) if rows else None
        rows = rows[bool(size) :]
    return (int(size[1]), int(size[2] or size[1])) if size else None, rows


def _unframed(text: str) -> str:
    """A board as a program printed it, without its frame or the brackets of its lists."""
    text = re.sub("[│┃║]", "|", _FRAME_LINE.sub("", text))
    text = re.sub(r"\[ *(qu|[a-z]) *\]", r" \1 ", text)
    if (bare := text.strip()).startswith("[") and bare.endswith("]"):
        return re.sub(r"\][\s,]*\[", "\n", bare.lstrip("[" + whitespace).rstrip("]," + whitespace))
    return text


def _split(text: str) -> list[str]:
    """Cut text into rows at the strongest kind of separator that it has."""
    if _SINGLE_TILES.fullmatch(text):
        return [text]  # Nothing marks where a row ends.
    lines = text.splitlines()
    if len(lines) > 1 and all(map(_RULED_ROW.fullmatch, lines)):
        text = "\n".join(re.sub("[/|;]", " ", line) for line in lines)
    for separator in _SEPARATORS:
        if separator.search(text.strip(",")):
            return [row.strip() for row in separator.split(text) if row.strip(", \t")]
    return [text] if text.strip(",") else []


def _listed(rows: object) -> list[str]:
    try:
        if isinstance(rows, Iterable) and not isinstance(rows, set | frozenset | dict):
            return [(row if isinstance(row, str) else " ".join(row)).lower() for row in rows]
    except TypeError:
        pass
    raise InputError(f"A board is text or a list of rows, not {quoted(rows)}. {_EXAMPLE}")


def _readings(row: str) -> dict[int, tuple[str, ...]]:
    """A row's tiles, by their number. Unless it is spaced out, "qu" may be a Qu beside a U."""
    readings = [_TILE.findall(row)]
    if "qu" in row and not re.search(r"[a-z][\s,]+[a-z]", row):
        readings.append(re.findall("[a-z]", row))
    return {len(tiles): tuple(map(_TILE_FOR.__getitem__, tiles)) for tiles in readings}


def _folded(run: str, size: tuple[int, int] | None) -> Tiles:
    """One run of letters cut into rows, if it fills the size or, without one, a square."""
    for count, tiles in _readings(run).items():
        height, width = size or (isqrt(count), isqrt(count))
        if height * width == count > 0:
            return _cut(tiles, width)
    return ()


def _rectangle(rows: list[str], width: int) -> Tiles:
    """Rows of this width if they can all be read so, and otherwise of the commonest."""
    by_width = list(map(_readings, rows))
    if not all(width in row for row in by_width):
        width = Counter(width for row in by_width for width in row).most_common(1)[0][0]
    for number, row in enumerate(by_width, 1):
        if 0 in row:
            raise InputError(f"Row {number} has no letters. {_EXAMPLE}")
        if width not in row:
            model = next(i for i, other in enumerate(by_width, 1) if width in other)
            raise InputError(
                f"Row {number}, {quoted(rows[number - 1])}, has {counted(min(row), 'tile')}, "
                f"but row {model} has {width}. {_EXAMPLE}"
            )
    return tuple(row[width] for row in by_width)


def _cut(tiles: Sequence[str], width: int) -> Tiles:
    return tuple(tuple(tiles[start : start + width]) for start in range(0, len(tiles), width))
