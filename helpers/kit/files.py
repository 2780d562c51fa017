"""Writing files safely, and tables as CSV that a spreadsheet leaves alone."""

from __future__ import annotations

import os
import re
import shutil
import uuid
from collections.abc import Collection, Mapping
from contextlib import suppress
from math import isinf
from pathlib import Path
from typing import TYPE_CHECKING

from helpers.kit.inputs import InputError, quoted

if TYPE_CHECKING:
    import pandas as pd

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_CHANGED_BY_SPREADSHEETS = re.compile(
    rf"""[=+@-].*                                       # a formula
    | \d+(\ *[-/:]\ *\d+)+ | \d+\.\d+\.\d+              # a date or a time: 5-3-2, 1/2, 3:1
    | {_MONTH}[-/\ ]?\d+ | \d+[-/\ ]?{_MONTH}([-/\ ]\d+)?
    | 0\d+                                              # a Bagels guess, which would lose its zero
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


class ExportError(InputError, OSError):
    """A file could not be written. Whatever was there before is still whole."""


def csv_bytes(table: pd.DataFrame, settings: Mapping[str, object]) -> bytes:
    """A table as a CSV file, with a column for each setting that it lacks."""
    full = table.assign(**{name: value for name, value in settings.items() if name not in table})
    full = full.astype(object).map(inert).rename(columns=inert)
    return for_spreadsheets(full.to_csv(index=False, lineterminator="\n"))


def for_spreadsheets(text: str) -> bytes:
    """Text as UTF-8. Excel reads more than ASCII correctly only after a byte-order mark."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def inert(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would change, and leave out infinities.

    >>> inert("=1+1"), inert("012"), inert("Flush")
    ("'=1+1", "'012", 'Flush')
    """
    if isinstance(cell, str):
        return f"'{cell}" if _CHANGED_BY_SPREADSHEETS.fullmatch(cell.strip()) else cell
    return None if isinstance(cell, float) and isinf(cell) else cell


def kind_of(path: str | os.PathLike[str], kinds: Collection[str]) -> str:
    """The file type that a path's suffix asks for.

    >>> kind_of("slides/plot.PNG", ["png", "pdf"])
    'png'
    """
    listed = ", ".join(f".{kind}" for kind in kinds)
    example = f"plot.{next(iter(kinds))}"
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{quoted(path)} is not a file name. Try {example!r}.")
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in kinds:
        name = quoted(Path(path).name)
        raise InputError(
            f"Cannot save {name}: the name must end in one of {listed}. Try {example!r}."
        )
    return kind


def write_file(path: str | os.PathLike[str], content: bytes) -> Path:
    """Write a file whole or not at all, making its folder if need be.

    A file that is replaced keeps its mode, and a link still leads to it.
    """
    target = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on "~plot.png")
    draft = None
    try:
        real = Path(os.path.realpath(target))
        real.parent.mkdir(parents=True, exist_ok=True)
        draft, replacing = real.with_name(f".{uuid.uuid4().hex}.part"), real.exists()
        draft.touch(0o600 if replacing else 0o666)  # A private file's draft is private too.
        draft.write_bytes(content)
        if replacing:
            with suppress(OSError):  # Some drives, such as memory sticks, have no modes.
                shutil.copymode(real, draft)
        draft.replace(real)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        if isinstance(error, FileExistsError | NotADirectoryError):
            reason = "one of its folders is really a file"
        raise ExportError(f"Could not write {target}: {reason}.") from error
    finally:
        if draft:
            with suppress(OSError):
                draft.chmod(0o600)  # Windows will not delete a read-only file.
                draft.unlink()
    return target
