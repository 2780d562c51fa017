"""The page that links all the others."""

import html
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from helpers.display.files import write_file
from helpers.launcher.exporting.web_page import MAKER, framed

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
