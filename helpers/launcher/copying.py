"""Giving a user their own copies of the notebooks."""

from collections.abc import Iterator
from pathlib import Path

from helpers.display.files import write_file
from helpers.inputs import InputError
from helpers.plurals import counted
from helpers.resources import NOTEBOOKS


def copy_notebooks(folder: Path) -> Iterator[str]:
    """Copy whatever the folder lacks, yielding lines that say what happened."""
    copied = 0
    for original in sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("pictures/*.png")]):
        target = folder / original.relative_to(NOTEBOOKS)
        is_notebook = original.suffix == ".ipynb"
        try:
            if not (target.exists() or target.is_symlink()):
                write_file(target, original.read_bytes())
                copied += is_notebook
            elif is_notebook and not _same(target, original):
                yield (
                    f"Kept your {target.name}, which differs from the packaged one. "
                    "Rename yours to get a fresh copy."
                )
        except OSError as error:
            reason = f"Could not use {target}: {error.strerror}." if error.strerror else str(error)
            raise InputError(f"{reason} Choose another folder.") from error
    if copied:
        yield f"Copied {counted(copied, 'notebook')} to {folder}"
    else:
        yield f"The notebooks are in {folder}"


def _same(target: Path, original: Path) -> bool:
    return target.is_file() and target.read_bytes() == original.read_bytes()
