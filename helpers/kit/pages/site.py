"""The folder that an export writes: its pages' names, its index, and what may be replaced."""

import html
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from markupsafe import Markup

from helpers.kit.files import write_file
from helpers.kit.inputs import InputError
from helpers.kit.pages.web_page import MAKER, framed

LEDGER = ".workbook-export.json"
"""The digest of each file that an export wrote. Any other file, or an edited one, is the user's."""
_FIRST_MAKER = "Chance Workbook"
"""Sites of the first format have no ledger, and their pages name this maker."""
_HEAD = re.compile(r'<title>([^<]*)</title><meta name="generator" content="([^"]*)">')


class Site:
    """A folder to export to. kept lists the user's files that were in the way."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.kept = folder, list[Path]()
        try:  # Find out now, and not after minutes of work, that it cannot be written to.
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryDirectory(dir=folder).cleanup()
        except OSError as error:
            reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(f"Could not use {folder}: {reason}. Choose another folder.") from error

    def is_free(self, name: str, new: str = "") -> bool:
        """Whether nothing has this name but a file as an export left it, or with the new digest."""
        path, old = self.folder / name, self._ledger().get(name)
        with suppress(OSError):
            if path.is_file() and not path.is_symlink():
                is_first = not old and _head(path)[1].removesuffix(" index") == _FIRST_MAKER
                return is_first or _digest(path.read_bytes()) in (old, new)
        return not os.path.lexists(path)

    def write(self, name: str, content: bytes) -> None:
        """Write a file and print its path, unless something of the user's is in the way."""
        if not self.is_free(name, digest := _digest(content)):
            self.kept.append(self.folder / name)
            return
        print(write_file(self.folder / name, content), flush=True)
        ledger = json.dumps(self._ledger() | {name: digest}, indent=0, sort_keys=True)
        write_file(self.folder / LEDGER, ledger.encode())

    def finish(self) -> None:
        """Link every notebook's page, those of earlier exports too, and see that all are served."""
        found = sorted(self.folder.glob("*.html"), key=_as_people_sort)
        pages = {p: head[0] for p in found if (head := _head(p))[1] in (MAKER, _FIRST_MAKER)}
        # GitHub Pages drops a name like _week1.html, unless it is told not to use Jekyll.
        if not (any(self.folder.glob("*.md")) or (self.folder / "_config.yml").exists()):
            if self.is_free(".nojekyll"):
                self.write(".nojekyll", b"")
        elif not (self.folder / ".nojekyll").exists():
            for page in (each for each in pages if each.name[0] in "_.#"):
                warn(f"Your site seems to use Jekyll, which drops {page}. Rename its notebook.")
        if self.folder / "index.html" in pages:  # A notebook called index is meant to be it.
            return
        if not self.is_free("index.html") or (self.folder / "index.md").exists():
            warn(f"Kept your own index in {self.folder}. Link the pages from it, or delete it.")
            return
        entries = Markup().join(
            Markup('<li><a href="{}">{}<small>{}</small></a></li>').format(
                quote(path.name, errors="surrogateescape"), title, path.stem
            )
            for path, title in pages.items()
        )
        body = Markup('<h1>Lessons</h1><ul class="index">{}</ul>').format(entries)
        self.write("index.html", framed("Lessons", body, f"{MAKER} index").encode(errors="replace"))

    def _ledger(self) -> dict[str, str]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((self.folder / LEDGER).read_bytes()))
        return {}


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


def warn(words: str) -> None:
    """Say something that is not the path of a written file."""
    print(f"workbook: {words}", file=sys.stderr, flush=True)


def _digest(content: bytes) -> str:
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()  # Git may change the line ends.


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
