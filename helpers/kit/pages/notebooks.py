"""The notebooks that are to be exported: their pages' names, and a folder for each to run in."""

import os
import shutil
import warnings
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import nbformat

from helpers.kit.inputs import InputError

MOST_COPIED_FILES, MOST_COPIED_BYTES = 2000, 200_000_000


def page_names(named: Iterable[Path]) -> dict[Path, str]:
    """Each notebook once, with its page's name. Two of one name are told apart by their folders."""
    once = {path.resolve(): path for each in named for path in _notebooks(each)}
    paths = list(once.values())
    uses = Counter(path.stem.casefold() for path in paths)  # Many disks ignore case.
    pages: dict[Path, str] = {}
    for path in paths:
        alone = uses[path.stem.casefold()] == 1
        name = path.stem if alone else f"{path.parent.resolve().name}-{path.stem}"
        for other in (each for each, taken in pages.items() if taken.casefold() == name.casefold()):
            raise InputError(f"{other} and {path} would both become {name}.html. Rename one.")
        pages[path] = name
    return pages


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """A Python notebook, in today's format."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Such as that its cells lack ids.
            notebook: nbformat.NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), 4)
        if not all(cell.cell_type and isinstance(cell.source, str) for cell in notebook.cells):
            raise ValueError
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}.") from error
    except Exception as error:  # nbformat raises whatever a damaged file happens to cause.
        raise InputError(f"{path} is not a Jupyter notebook, or it is damaged.") from error
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if not language.lower().startswith("python"):
        raise InputError(f"{path} is written in {language}. Only Python notebooks can be exported.")
    return notebook


def working_copy(home: Path, scratch: Path) -> Path:
    """A copy of a notebook's folder, so that what its cells write replaces nothing of the user's.

    The nearest files are copied first. Hidden folders, whatever is past the limits, and the
    folder's surroundings are only linked, so that a cell can still read ../data.
    """
    home = home.resolve()
    copy = scratch / home.relative_to(home.anchor)
    copy.mkdir(parents=True)
    files, size = 0, 0
    folders = [(home, copy), *zip(home.parents, copy.parents, strict=False)]
    for real, twin in folders:
        for entry in sorted(real.glob("*")):
            with suppress(OSError):  # It cannot be read, or Windows allows no links.
                files += (inside := real.is_relative_to(home))
                wanted = inside and files <= MOST_COPIED_FILES and entry != scratch.resolve()
                made = twin / entry.name
                if wanted and entry.is_file() and size + entry.stat().st_size <= MOST_COPIED_BYTES:
                    size += Path(shutil.copy2(entry, made)).stat().st_size
                elif wanted and entry.is_dir() and not (entry.is_symlink() or entry.name[0] == "."):
                    made.mkdir()
                    folders.append((entry, made))
                else:
                    made.symlink_to(entry, entry.is_dir())
    return copy


def _notebooks(path: Path) -> list[Path]:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        if found := sorted(path.glob("[!.]*.ipynb")):
            return found
        raise InputError(f"There are no notebooks in the folder {path}.")
    if os.path.lexists(path):
        return [path]
    if os.path.lexists(f"{path}.ipynb"):
        return [Path(f"{path}.ipynb")]
    raise InputError(
        f"There is no notebook {path}. Give its path from here, such as "
        "chance-notebooks/04_bagels.ipynb; 'workbook --no-launch' puts the lessons there."
    )
