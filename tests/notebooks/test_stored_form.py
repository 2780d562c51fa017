"""What strict nbval would let through."""

import re

import nbformat
import pytest

from helpers.kit.resources import NOTEBOOKS
from helpers.kit.server_extension import WIDGET_VIEW

ALL = sorted(NOTEBOOKS.glob("*.ipynb"))
LESSONS = ALL[1:]
HTML = "text/html"


def outputs(path):
    return [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_every_cell_was_run_in_order_and_none_is_hidden_from_nbval(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not any("NBVAL" in cell.source.upper() for cell in code)
    assert all(cell.metadata.keys() <= {"answers", "tags"} for cell in code)
    assert all(tag.startswith("page:") for cell in code for tag in cell.metadata.get("tags", []))
    assert not any("sys.path" in cell.source for cell in code)
    assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in outputs(path))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_picture_is_stored_with_alt_text_and_a_digest(path):
    pictures = [output for output in outputs(path) if "image/png" in output.get("data", {})]
    folds = [output for output in outputs(path) if "<img" in output.get("data", {}).get(HTML, "")]
    assert len(pictures + folds) >= 5
    assert all(re.search(r'<img [^>]*alt="[^"]{20}', fold.data[HTML]) for fold in folds)
    assert all(picture.metadata["image/png"]["alt"] for picture in pictures)
    assert all("plotted data" in picture.data["text/plain"] for picture in pictures + folds)
    assert WIDGET_VIEW not in path.read_text("utf-8")
    assert path.stat().st_size < 1_500_000


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    cells = nbformat.read(path, 4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\(([\w/]+\.(?:ipynb|png))\)", text)
    assert links
    assert [link for link in links if not (NOTEBOOKS / link).exists()] == []
