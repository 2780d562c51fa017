"""The helper modules behind Chance Workbook's notebooks.

Import a lesson's topic by name, as in ``from helpers import poker``. The calls that suit any
experiment are here too. Each is loaded on first use, so that computing needs no drawing or widgets.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from helpers.inputs import InputError
from helpers.moved import Forwarder

if TYPE_CHECKING:
    from helpers.display.comparing import compare
    from helpers.display.covers import cover
    from helpers.engine.plain import simulate
    from helpers.widgets.exploring import explore

__all__ = ["InputError", "compare", "cover", "explore", "simulate"]

_HOMES = {
    "compare": "helpers.display.comparing",
    "cover": "helpers.display.covers",
    "explore": "helpers.widgets.exploring",
    "simulate": "helpers.engine.plain",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})


sys.meta_path.append(Forwarder())
