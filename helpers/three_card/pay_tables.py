"""What the casino pays, read from the files in data/three_card or typed as "40-30-6-4-1"."""

import csv
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias

from helpers.kit.inputs import InputError, Number, decoded, quoted, whole_number
from helpers.kit.resources import DATA
from helpers.three_card.rules import CLASSES

FOLDER = DATA / "three_card"
MOST_PAYOUT = 10_000

Payouts: TypeAlias = str | Iterable[Number] | None
"""A pay table as text or as numbers, the best hand first. None is the first one in its file."""

_TO_ONE = re.compile(r"\s*(?:to|:)\s*1$", re.IGNORECASE)
# A spreadsheet's error, such as #REF! or #N/A, is not a comment.
_COMMENT = re.compile(r"#(?![A-Z])")
_THOUSANDS = re.compile(r"(?<!\d)([1-9]|10),(\d{3})(?!\d)")


class PayTable(tuple[int, ...]):
    """The winnings on a stake of 1, for each way to win a bet."""

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Bet(NamedTuple):
    """A bet that has pay tables: its name, its file and the ways to win it."""

    name: str
    file: str
    wins: tuple[str, ...]
    example: str

    def tables(self) -> list[PayTable]:
        """Every pay table in the bet's file."""
        return read_file(FOLDER / self.file, self)

    def table(self, payouts: Payouts = None) -> PayTable:
        """Read one pay table.

        >>> PAIR_PLUS.table("40-30-6-3-1"), PAIR_PLUS.table()
        ((40, 30, 6, 3, 1), (40, 30, 6, 4, 1))
        """
        if payouts is None:
            return self.tables()[0]
        items: list[Number] = []
        if isinstance(payouts, str):
            # Unless bare commas are the only separators, the one in 1,000 is part of the number.
            text = payouts.strip()
            if re.search(r"[^\d,]|,0\d\d", text):
                text = _THOUSANDS.sub(r"\1\2", text)
            # A dash is a separator after a digit or before a space. Elsewhere it is a minus sign.
            items += re.split(r"(?<=\d)[-–]|\s*[-–]\s+|\s*[,/]\s*|\s+", text)
        elif isinstance(payouts, list | tuple) or hasattr(payouts, "__array__"):
            items.extend(payouts)
        if len(items) != len(self.wins):
            raise InputError(
                f"{self.name} needs {len(self.wins)} payouts ({', '.join(self.wins).lower()}), "
                f"not {quoted(payouts)}. Try {self.example!r}."
            )
        return PayTable(
            whole_number(item, f"The {self.name} payout for {win.lower()}", 0, MOST_PAYOUT)
            for win, item in zip(self.wins, items, strict=True)
        )


ANTE_BONUS = Bet("Ante bonus", "ante_bonus.csv", CLASSES[:3], "5-4-1")
PAIR_PLUS = Bet("Pair Plus", "pair_plus.csv", CLASSES[:5], "40-30-6-4-1")
PRIME = Bet("Prime", "prime.csv", ("Three cards", "Six cards"), "3-4")


class House(NamedTuple):
    """The pay tables of one casino."""

    ante_bonus: PayTable
    pair_plus: PayTable
    prime: PayTable

    @classmethod
    def paying(cls, *, ante_bonus: Payouts = None, pair_plus: Payouts = None) -> "House":
        """A casino with the default pay tables, except for those given."""
        return cls(ANTE_BONUS.table(ante_bonus), PAIR_PLUS.table(pair_plus), PRIME.table())


def read_file(path: Path, bet: Bet) -> list[PayTable]:
    """Read a CSV file as an editor or a spreadsheet saves it, finding columns by their headings."""
    try:
        return list(_tables_in(path.read_bytes(), path, bet))
    except OSError as error:
        raise InputError(f"Could not read the pay tables in {path}: {error.strerror}.") from error
    except csv.Error as error:
        raise InputError(f"{path} is not a CSV file: {error}.") from error


@lru_cache(maxsize=8)
def _tables_in(content: bytes, path: Path, bet: Bet) -> tuple[PayTable, ...]:
    lines, good_row = decoded(content, str(path)).splitlines(), bet.example.replace("-", ",")
    wanted = [_plain(win) for win in bet.wins]
    for separator in ",;\t|":
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        stripped = ([cell.strip() for cell in row] for row in reader)
        rows = (cells for cells in stripped if any(cells) and not cells[0].startswith("```"))
        tops = ([*map(_plain, c)] for c in rows if c[0] == "#" or not _COMMENT.match(c[0]))
        if headings := next((top for top in tops if all(top.count(w) == 1 for w in wanted)), None):
            break
    else:
        needed = ",".join(bet.wins)
        raise InputError(f"{path} needs a row with each of these headings once: {needed}.")
    columns = [headings.index(name) for name in wanted]
    try:
        tables = [
            bet.table(_payouts(cells, columns, len(headings), lines[reader.line_num - 1]))
            for cells in rows
            if not _is_comment(cells, columns)
        ]
    except InputError as error:
        place = f"{path}, line {reader.line_num}"
        raise InputError(f"{place}: {error} A good row is {good_row}.") from None
    if not tables:
        raise InputError(f"{path} has no payouts. Add a row such as {good_row}.")
    return tuple(dict.fromkeys(tables))


def _is_comment(cells: list[str], columns: list[int]) -> bool:
    """Whether a row is a remark or is switched off, rather than a table with a name such as #1."""
    has_payouts = any(cell[:1].isdigit() for place, cell in enumerate(cells) if place in columns)
    is_named = 0 not in columns and has_payouts and not re.match(r"#\s+\D", cells[0])
    return bool(_COMMENT.match(cells[0])) and not is_named


def _payouts(row: list[str], columns: list[int], width: int, line: str) -> list[str]:
    """A row's payouts, unless it could be read in two ways."""
    if any(row[width:]):
        raise InputError("The row has more cells than there are headings.")
    if re.match("#[a-z]", row[0]):
        raise InputError(
            f"{quoted(row[0])} may be a name or a comment. Remove the # from a name, "
            "or put a space after it in a comment."
        )
    # The comma in 1,000 cuts the number in two, and pushes the last payout into the next cell.
    cells = [_TO_ONE.sub("", cell) for cell in row + [""] * width][: max(columns) + 2]
    for number in map(",".join, pairwise(cells)):
        is_split = cells[-1].isdigit() or ",0" in number
        if is_split and _THOUSANDS.fullmatch(number) and number in line:
            raise InputError(
                f"{number} may be one number or two. Write one number without its comma, "
                "or two with a space after the comma."
            )
    return [cells[column] for column in columns]


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()
