"""Where a notebook keeps its panels' records, and how one from an earlier release gets them.

Those releases left a panel's settings only in the line under its picture, and Boggle's word list in
a file beside the notebook. The file is never changed, since a copy of the notebook may need it too.
"""

import base64
import json
import re
import zlib
from collections import Counter
from hashlib import sha256
from html import unescape
from itertools import pairwise
from pathlib import Path
from typing import Any

STATE = "chance_workbook"
"""The key in a cell's metadata, under which each of its panels has a record by name."""

_OLD_LINE = re.compile(r'<div class="tex2jax[^>]*><p [^>]*><span style="opacity:0.8">([^<]*)<')
_WORD_LIST = "boggle-words"


def packed(content: bytes) -> str:
    """Bytes as text that is short, and that nobody reads by accident.

    >>> unpacked(packed(b"tea"))
    b'tea'
    """
    return base64.b64encode(zlib.compress(content)).decode()


def unpacked(text: str) -> bytes:
    """What was packed, up to more than any record holds."""
    return zlib.decompressobj().decompress(base64.b64decode(text), 300_000_000)


def numbered(name: str, count: int) -> str:
    """The name of a record, for the first or a later panel of one name in a cell.

    >>> numbered("poker-hand", 1), numbered("poker-hand", 2)
    ('poker-hand', 'poker-hand 2')
    """
    return name if count == 1 else f"{name} {count}"


def upgrade(notebook: dict[str, Any], folder: Path) -> None:
    """Give records to the cells that an earlier release saved. No file is changed."""
    cells = [cell for cell in notebook.get("cells", []) if cell.get("cell_type") == "code"]
    stills = [_old_stills(cell) for cell in cells]
    had_file = any("Your choice is remembered." in html for each in stills for _, html in each)
    choosers = [cell for cell in cells if "word_list(" in cell.get("source", "")]
    lists = {id(cell): _word_files(cell, folder) for cell in choosers}
    if had_file and choosers and not any(lists.values()):
        fault = f"It is in {_file_name(choosers[0], 0)}, which is not beside this notebook."
        lists[id(choosers[0])] = {_WORD_LIST: {"fault": fault}}
    for cell, shown in zip(cells, stills, strict=True):
        found, seen = lists.get(id(cell), {}), Counter[str]()
        for name, html in shown:
            seen[name] += 1
            if name != _WORD_LIST and (line := _OLD_LINE.match(html)):
                record = {"line": unescape(line[1]), "code": cell["source"]}
                found[numbered(name, seen[name])] = record
        if found and isinstance(own := cell.get("metadata", {}).get(STATE, {}), dict):
            kept = {n: r for n, r in own.items() if not (isinstance(r, dict) and "fault" in r)}
            cell.setdefault("metadata", {})[STATE] = found | kept


def _old_stills(cell: dict[str, Any]) -> list[tuple[str, str]]:
    """The name of each panel under a cell, with the HTML that follows its picture."""
    forms = [output.get("data", {}) for output in cell.get("outputs", [])]
    return [
        (title[1], words.get("text/html", ""))
        for picture, words in pairwise(forms)
        if (title := re.match(r"Panel (\S+)\n", picture.get("text/plain", "")))
        and "cw-still" not in words.get("text/html", "")
    ]


def _word_files(cell: dict[str, Any], folder: Path) -> dict[str, Any]:
    records: dict[str, Any] = {}
    for place in range(10):
        file, name = folder / _file_name(cell, place), numbered(_WORD_LIST, place + 1)
        try:
            json.loads(content := file.read_bytes())
            records[name] = {"marks": {}, "settings": {}, "moves": packed(content)}
        except FileNotFoundError:
            continue
        except (OSError, ValueError):
            records[name] = {"fault": f"It is in {file.name}, which is damaged or unreadable."}
    return records


def _file_name(cell: dict[str, Any], place: int) -> str:
    return f".{_WORD_LIST}-{sha256(repr((cell.get('id'), place)).encode()).hexdigest()[:8]}.json"
