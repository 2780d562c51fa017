"""Re-execute notebooks and put them in the form in which they are committed.

Usage: python run.py refresh [NOTEBOOK ...]
"""

import base64
import re
import sys
from io import BytesIO
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image, ImageOps

from helpers.kit.figures.gif import few_colours
from helpers.kit.files import write_file
from helpers.kit.resources import NOTEBOOKS
from helpers.kit.server_extension import keep_pictures

THUMBNAIL = (640, 320)
KEPT_METADATA = ("answers", "tags")
"""What an author writes. The rest goes, and with it every panel's saved state."""
PNG_IN_HTML = re.compile(r"(?<=data:image/png;base64,)[\w+/=]+")
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class _FirstOutputs(NotebookClient):
    """Keeps each panel as its own cell showed it, which is what nbval compares."""

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        is_redraw = msg["msg_type"] == "update_display_data" and "-still-" in str(
            msg["content"]["transient"]
        )
        return None if is_redraw else super().process_message(msg, cell, cell_index)


def refresh(path: Path) -> None:
    """Run a notebook from the top and save it. If a cell fails, the file is left alone."""
    notebook = nbformat.read(path, as_version=4)
    _FirstOutputs(
        notebook,
        timeout=300,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    normalise(notebook)
    write_file(path, (nbformat.writes(notebook) + "\n").encode())


def normalise(notebook: nbformat.NotebookNode) -> None:
    """Remove all that differs from run to run or machine to machine, and shrink the pictures."""
    keep_pictures(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
        cell.metadata = {key: cell.metadata[key] for key in KEPT_METADATA if key in cell.metadata}
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "image/png" in data:
                data["image/png"] = _shrunk(data["image/png"])
            if "text/html" in data:
                data["text/html"] = PNG_IN_HTML.sub(lambda png: _shrunk(png[0]), data["text/html"])


def write_thumbnail(path: Path) -> None:
    """Copy a lesson's first picture, made small, to where the start page and README look for it."""
    outputs = (out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", []))
    if png := next(filter(None, (out.get("data", {}).get("image/png") for out in outputs)), None):
        small = ImageOps.pad(_opened(png), THUMBNAIL, Image.Resampling.LANCZOS, color="white")
        write_file(path.parent / "pictures" / f"{path.stem}.png", _small_png(small))


def _shrunk(png: str) -> str:
    return base64.b64encode(_small_png(_opened(png))).decode()


def _opened(png: str) -> Image.Image:
    return Image.open(BytesIO(base64.b64decode(png))).convert("RGB")


def _small_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    few_colours(picture).save(file, "png", optimize=True)
    return file.getvalue()


if __name__ == "__main__":
    for notebook_path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(notebook_path)
        write_thumbnail(notebook_path)
        print(f"{notebook_path.name}: {notebook_path.stat().st_size / 1e6:.2f} MB")
