"""The helper modules behind Chance Workbook's six notebooks.

Import a lesson's topic by name, as in ``from helpers import poker``.
"""

from helpers.inputs import InputError

__all__ = ["InputError"]
