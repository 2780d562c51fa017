"""Checks in a real kernel, where exit and input are IPython's own."""

import nbclient
from jupyter_client import AsyncKernelManager
from nbformat.v4 import new_code_cell, new_notebook

from helpers.kit.resources import NOTEBOOKS
from tests.sockets import kernel_manager

GRADER_CELL = """from helpers.poker.exercises import check

verdict = check(has_ace)
assert verdict, verdict.message"""
"""The lines that the teaching guide gives for nbgrader and Otter."""


def test_a_grader_cell_fails_with_the_verdict_and_the_kernel_lives():
    slow = "for _ in range(12): hand[0] == 'Ac' and hand[1] == '3d' and Event().wait(0.1)"
    bodies = ["exit()", "return input()", f"{slow}\n    return 'A' in ''.join(hand)"]
    cells = [f"def has_ace(hand):\n    {body}\n{GRADER_CELL}" for body in bodies]
    start = (
        f"import sys; sys.path.insert(0, {str(NOTEBOOKS.parent)!r}); from threading import Event"
    )
    notebook = new_notebook(cells=[new_code_cell(cell) for cell in [start, *cells]])
    messages = []

    class Client(nbclient.NotebookClient):
        def process_message(self, message, *rest):
            messages.append(message["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(message, *rest)

    Client(notebook, kernel_manager(AsyncKernelManager), allow_errors=True).execute(cleanup_kc=True)
    _, exits, asks, right = (cell.outputs for cell in notebook.cells)
    assert "Use return" in exits[-1].evalue
    assert "It calls input()" in asks[-1].evalue
    assert any(text.startswith("Checking has_ace") for text in messages)
    assert right == exits[:1]  # The sign of work leaves a slow check's outputs like a quick one's.
