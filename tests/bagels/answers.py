"""Checking answers beside the lesson's own functions, as a student would in the notebook."""

import ast
import random
import textwrap
from functools import cache
from pathlib import Path

import nbformat

from helpers.bagels.exercises import EXERCISES

LESSON = Path(__file__).parents[2] / "notebooks" / "04_bagels.ipynb"


@cache
def _definitions():
    cells = [cell.source for cell in nbformat.read(LESSON, 4).cells if cell.cell_type == "code"]
    body = [
        statement
        for statement in ast.parse("\n".join(cells)).body
        if isinstance(statement, ast.FunctionDef | ast.ImportFrom)
        or ast.unparse(statement).startswith(("GUESSES =", "SECRETS ="))
    ]
    return compile(ast.Module(body, []), "lesson", "exec")


def in_the_lesson(name, source="", notebook=None):
    """The verdict on a function of the lesson, after running one more cell."""
    notebook = {} if notebook is None else notebook
    notebook.update(__name__="__main__", random=random)
    exec(_definitions(), notebook)
    exec(textwrap.dedent(source), notebook)
    return EXERCISES.check(notebook[name], name)
