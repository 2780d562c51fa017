"""Writing every lesson's plots and web page to a folder."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from helpers.display.files import write_file
from helpers.inputs import Number, sample_size, seed_number
from helpers.resources import NOTEBOOKS
from helpers.topics import TOPICS


def export_lessons(folder: Path, *, n: Number | None, seed: Number) -> Iterator[Path]:
    """Write the files, yielding each path as it is finished."""
    size, number = None if n is None else sample_size(n), seed_number(seed)
    from helpers.launcher.web_page import web_page  # nbconvert takes a second to import.

    for notebook in sorted(NOTEBOOKS.glob("*.ipynb")):
        yield write_file(folder / f"{notebook.stem}.html", web_page(notebook).encode())
    for topic in sorted(TOPICS):
        for name, picture in import_module(f"helpers.{topic}.plots").slides(size, number).items():
            stem = f"{topic.replace('_', '-')}-{name}"
            for kind in picture.kinds:
                yield picture.save(folder / "plots" / f"{stem}.{kind}")
