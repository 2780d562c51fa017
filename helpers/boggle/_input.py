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
    if size:
        tiles = _fitted(rows, *size)
    elif len(rows) == 1 and isinstance(board, str) and "/" not in board:
        tiles = _square(rows[0])
    else:
        tiles = _rectangle(rows)
    if max(len(tiles), len(tiles[0])) > LONGEST_SIDE:
        raise InputError(
            f"A board may have up to {LONGEST_SIDE} rows and {LONGEST_SIDE} columns, "
            f"not {len(tiles):,} by {len(tiles[0]):,}."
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


def _readings(row: str) -> list[tuple[str, ...]]:
    """A row's tiles. Unless it is spaced out, "qu" may be one tile or a Qu beside a U."""
    whole_qu = _TILE.findall(row)
    readings = [whole_qu]
    if "qu" in whole_qu and not re.search(r"[a-z][\s,]+[a-z]", row):
        readings.append(re.findall("[a-z]", row))
    return [tuple(map(_TILE_FOR.__getitem__, tiles)) for tiles in readings]


def _square(run: str) -> tuple[tuple[str, ...], ...]:
    readings = _readings(run)
    for tiles in readings:
        if tiles and isqrt(len(tiles)) ** 2 == len(tiles):
            return _cut(tiles, isqrt(len(tiles)))
    raise InputError(
        f"Row 1 has {len(readings[0]):,} tiles, which do not make a square. "
        f"Put a / at the end of each row. {_EXAMPLE}"
    )


def _fitted(rows: list[str], height: int, width: int) -> tuple[tuple[str, ...], ...]:
    """The tiles of a board whose size is given. One run of letters is cut into rows."""
    wanted = height * width if len(rows) == 1 else width
    fits = [tiles for row in rows for tiles in _readings(row) if len(tiles) == wanted > 0]
    if len(fits) == len(rows) and len(rows) in (1, height):
        return _cut([tile for tiles in fits for tile in tiles], width)
    found = _rectangle(rows)
    raise InputError(
        f"The size says {counted(height, 'row')} of {counted(width, 'tile')}, but the board has "
        f"{counted(len(found), 'row')} of {len(found[0]):,}. Correct the size, or leave it out."
    )


def _rectangle(rows: list[str]) -> tuple[tuple[str, ...], ...]:
    by_width = [{len(tiles): tiles for tiles in _readings(row)} for row in rows]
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


def _cut(tiles: Sequence[str], width: int) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(tiles[start : start + width]) for start in range(0, len(tiles), width))
