"""The pages of a site: their notebooks, their names, and the index that links them."""

import html
import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import quote

import nbformat
from markupsafe import Markup

from helpers.kit.files import write_file
from helpers.kit.inputs import InputError
from helpers.kit.pages.web_page import MAKER, framed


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


_INDEX_MAKER = f"{MAKER} index"
_HEAD = re.compile(r'<title>([^<]*)</title><meta name="generator" content="([^"]*)">')


def write_index(folder: Path, warn: Callable[[str], None]) -> Path | None:
    """Link every notebook's page in the folder, those of earlier exports too."""
    index = folder / "index.html"
    heads = {path: _head(path) for path in sorted(folder.glob("*.html"), key=_as_people_sort)}
    if index in heads and heads[index][1] != _INDEX_MAKER:
        if heads[index][1] != MAKER:  # A notebook called index is meant to take its place.
            warn(f"Kept your own {index}. Link the pages from it, or delete it to get ours.")
        return None
    entries = Markup().join(
        Markup('<li><a href="{}">{}<small>{}</small></a></li>').format(
            quote(path.name, errors="surrogateescape"), title, path.stem
        )
        for path, (title, maker) in heads.items()
        if maker == MAKER
    )
    body = Markup('<h1>Lessons</h1><ul class="index">{}</ul>').format(entries)
    return write_file(index, framed("Lessons", body, _INDEX_MAKER).encode(errors="replace"))


def _head(page: Path) -> tuple[str, str]:
    """A page's title and maker, if it is one of ours."""
    try:
        with page.open(encoding="utf-8", errors="replace") as file:
            found = _HEAD.search(file.read(5000))
    except OSError:
        found = None
    return (html.unescape(found[1]), found[2]) if found else ("", "")


def _as_people_sort(path: Path) -> str:
    """So that week2 comes before week10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.stem.casefold())
