"""Writing every lesson's plots and web page to a folder."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import helpers
from helpers.display.export import write_file
from helpers.inputs import Number, sample_size, seed_number
from helpers.resources import NOTEBOOKS


def topics() -> list[str]:
    """The helper packages that belong to a lesson, which are those with exercises."""
    rooms = Path(helpers.__file__).parent.glob("*/exercises*")
    return sorted({room.parent.name for room in rooms})


def export_lessons(folder: Path, *, n: Number | None, seed: Number) -> Iterator[Path]:
    """Write the files, yielding each path as it is finished."""
    size, number = None if n is None else sample_size(n), seed_number(seed)
    from helpers.launcher.web_page import web_page  # nbconvert takes a second to import.

    for notebook in sorted(NOTEBOOKS.glob("*.ipynb")):
        yield write_file(folder / f"{notebook.stem}.html", web_page(notebook).encode())
    for topic in topics():
        for name, picture in import_module(f"helpers.{topic}.plots").slides(size, number).items():
            stem = f"{topic.replace('_', '-')}-{name}"
            for kind in picture.kinds:
                yield picture.save(folder / "plots" / f"{stem}.{kind}")
