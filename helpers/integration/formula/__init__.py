"""Typed formulas, parsed into a tree whose every branch is an allowed operation.

The text never reaches Python's own parser, so nothing that is typed can be executed.
"""

from helpers.integration.formula.readings import parse
from helpers.integration.formula.tree import Formula

__all__ = ["Formula", "parse"]
