"""Checks in a real kernel, where exit and input are IPython's own."""

import nbclient
import pytest
from jupyter_client import AsyncKernelManager
from nbformat.v4 import new_code_cell, new_notebook

from helpers.kit.resources import NOTEBOOKS
from tests.sockets import kernel_manager

GRADER_CELL = """from helpers.poker.exercises import check

verdict = check(has_ace)
assert verdict, verdict.message"""
"""The lines that the teaching guide gives for nbgrader and Otter."""


START = f"""import sys; sys.path.insert(0, {str(NOTEBOOKS.parent)!r})
from threading import Event
from helpers import cover
from helpers.poker.exercises import check, hint, solution
def has_ace(hand): return False"""
SLOW = "for _ in range(12): hand[0] == 'Ac' and hand[1] == '3d' and Event().wait(0.1)"
GRADED = [
    f"def has_ace(hand):\n    {body}\n{GRADER_CELL}"
    for body in ["exit()", "return input()", f"{SLOW}\n    return 'A' in ''.join(hand)"]
]
COVERED = "cover()\ncheck(has_ace)"
SHOWN = {
    "check(has_ace)": ["✗ Not yet"],
    "check(has_ace)\nprint('After')": ["✗ Not yet", "After"],
    "hint(has_ace)\ncheck(has_ace)": ["Hint", "✗ Not yet"],
    "solution(has_ace)\nhint('has_ace')": ["def has_ace(hand):", "Hint"],
    "for name in ['deal', 'deal']: hint(name)": ["Hint", "Hint"],
    "found = check(has_ace)\nfound": ["✗ Not yet"],
    "found": ["✗ Not yet"],
    "display(hint(has_ace))": ["Hint"],
    "check(has_ace).status": ["✗ Not yet", "'wrong'"],
}


@pytest.fixture(scope="module")
def session():
    """The outputs of each cell, and the plain text of every message from the kernel."""
    notebook = new_notebook(
        cells=[new_code_cell(cell) for cell in [START, *SHOWN, COVERED, *GRADED]]
    )
    messages = []

    class Client(nbclient.NotebookClient):
        def process_message(self, message, *rest):
            messages.append(message["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(message, *rest)

    Client(notebook, kernel_manager(AsyncKernelManager), allow_errors=True).execute(cleanup_kc=True)
    return {cell.source: cell.outputs for cell in notebook.cells}, messages


@pytest.mark.parametrize("cell", SHOWN)
def test_an_answer_is_shown_once_wherever_it_stands(session, cell):
    texts = [output.get("text") or output.data["text/plain"] for output in session[0][cell]]
    assert [text.splitlines()[0] for text in texts if text] == SHOWN[cell]


def test_a_covered_verdict_has_one_reveal(session):
    pages = [output.data.get("text/html", "") for output in session[0][COVERED]]
    assert ["Not yet" in page for page in pages if "<summary>Reveal" in page] == [True]


def test_a_grader_cell_fails_with_the_verdict_and_the_kernel_lives(session):
    outputs, messages = session
    exits, asks, right = (outputs[cell] for cell in GRADED)
    assert "Use return" in exits[-1].evalue
    assert "It calls input()" in asks[-1].evalue
    assert any(text.startswith("Checking has_ace") for text in messages)
    assert right[0] == exits[0]  # The sign of work leaves no trace in a slow check's outputs.
    # nbgrader would take a cell's result for its points, and standard error for a failure.
    assert [output.output_type for output in right] == ["display_data"] * 2
