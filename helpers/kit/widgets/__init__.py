"""Panels. Start with panel.py. Here the code in browser/ is joined up, for notebooks and pages."""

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


LIVE_SCRIPT, PAGE_SCRIPT = _joined("live.js", set()), _joined("page.js", set())
LOADER = _joined("loader.js", set()).replace("VERSION", str(zlib.crc32(LIVE_SCRIPT.encode())))
STYLE = (_FOLDER / "panel.css").read_text("utf-8")
PAGE_STYLE = STYLE + (_FOLDER / "page.css").read_text("utf-8")
