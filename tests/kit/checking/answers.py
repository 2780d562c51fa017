"""Checking answers that are written as text, as if each were a cell of a notebook."""

import textwrap


def judged(exercises, source, name=None, **names):
    """The verdict on the last function that the source defines, unless another is named."""
    notebook = {"__name__": "__main__", **names}
    exec(textwrap.dedent(source), notebook)
    name = name or [key for key in notebook if key in exercises.by_name][-1]
    return exercises.check(notebook[name], name)
