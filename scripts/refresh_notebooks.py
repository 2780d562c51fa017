"""Re-execute notebooks and put them in the form in which they are committed.

Usage: python run.py refresh [NOTEBOOK ...]
"""

import base64
import sys
from io import BytesIO
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from helpers.display.export import write_file
from helpers.resources import NOTEBOOKS
from helpers.saving import keep_pictures

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    """Run a notebook from the top and save it. If a cell fails, the file is left alone."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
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
        cell.id, cell.metadata = f"cell-{number}", {}
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                output.data["image/png"] = _shrunk(png)


def _shrunk(png: str) -> str:
    picture = Image.open(BytesIO(base64.b64decode(png))).convert("RGB")
    file = BytesIO()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        file, "png", optimize=True
    )
    return base64.b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    for notebook_path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(notebook_path)
        print(f"{notebook_path.name}: {notebook_path.stat().st_size / 1e6:.2f} MB")
