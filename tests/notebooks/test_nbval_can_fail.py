"""nbval ignores pictures, so prove that it catches a change to nothing but a figure's data, even
under a cover.
"""

import subprocess
import sys
from pathlib import Path

import nbformat

from scripts.refresh_notebooks import refresh

CELL = """
from helpers.kit.covers import cover
from helpers.kit.widgets.panel import Panel
from helpers.kit.figures.picture import new_picture
from helpers.kit.widgets.work import View

picture = new_picture("A line", alt="A line.")
picture.subplots().plot([0, 1, 2], [0, 0.500, 1])
"""


def nbval(path):
    options = ["-p", "tests.sockets", "--nbval", "--nbval-current-env"]
    options += ["--nbval-sanitize-with", Path(__file__).with_name("nbval.cfg")]
    command = [sys.executable, "-m", "pytest", *options, path.name]
    return subprocess.run(command, cwd=path.parent, capture_output=True, timeout=600)


def test_changing_one_plotted_number_fails(tmp_path):
    path = tmp_path / "lesson.ipynb"
    ways = ["cover(); picture", "Panel('line', lambda: View(picture), {})"]
    cells = [nbformat.v4.new_code_cell(CELL + shown) for shown in ways]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    refresh(path)
    assert nbval(path).returncode == 0

    path.write_text(path.read_text("utf-8").replace("0.500", "0.501"), "utf-8")
    result = nbval(path)
    assert (result.returncode, b"2 failed" in result.stdout) == (1, True)
    assert b"mismatch 'text/plain'" in result.stdout
