"""Panels. Start with panel.py. Here the code in browser/ is joined up, for notebooks and pages."""

import json
import re
import zlib
from pathlib import Path

_FOLDER = Path(__file__).with_name("browser")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def _joined(name: str, seen: set[str]) -> str:
    """A module after those that it imports, since anywidget and a page both want one text."""
    if name in seen:
        return ""
    seen.add(name)
    source = (_FOLDER / name).read_text("utf-8")
    imported = "".join(_joined(each, seen) for each in _IMPORT.findall(source))
    return imported + _IMPORT.sub("", source)


def _loaded_once(module: str) -> str:
    """A module that gives the page's one copy of another.

    anywidget loads its code again for every widget, and a browser never frees a module.
    """
    name, source = f"chanceWorkbook{zlib.crc32(module.encode())}", json.dumps(module)
    address = f'URL.createObjectURL(new Blob([{source}], {{ type: "text/javascript" }}))'
    return f"export default (await (globalThis.{name} ??= import({address}))).default;"


LIVE_SCRIPT, PAGE_SCRIPT = _loaded_once(_joined("live.js", set())), _joined("page.js", set())
STYLE = (_FOLDER / "panel.css").read_text("utf-8")
PAGE_STYLE = STYLE + (_FOLDER / "page.css").read_text("utf-8")
