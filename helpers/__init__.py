"""The helper modules behind Chance Workbook's notebooks.

Import a lesson's topic by name, as in ``from helpers import poker``.
"""

import sys

from helpers.inputs import InputError
from helpers.moved import Forwarder

__all__ = ["InputError"]

sys.meta_path.append(Forwarder())
