"""The helper modules behind Chance Workbook's notebooks.

To read, start with a lesson's rules.py, such as poker/rules.py. kit/ is machinery that no reader of
a lesson needs.

Import a lesson's topic by name, as in ``from helpers import poker``. The calls that suit any
experiment are here too. Each is loaded on first use, so that computing needs no drawing or widgets.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from helpers.kit.inputs import InputError

if TYPE_CHECKING:
    from helpers.kit.covers import cover
    from helpers.kit.figures.comparison import compare
    from helpers.kit.trials.simulation import exact, simulate
    from helpers.kit.widgets.explore import explore

__all__ = ["InputError", "compare", "cover", "exact", "explore", "simulate"]

_HOMES = {
    "compare": "helpers.kit.figures.comparison",
    "cover": "helpers.kit.covers",
    "exact": "helpers.kit.trials.simulation",
    "explore": "helpers.kit.widgets.explore",
    "simulate": "helpers.kit.trials.simulation",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
