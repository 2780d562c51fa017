"""Released import paths of modules that now live elsewhere. Each gives the very same module."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

HOMES = {
    "helpers.convergence": "helpers.engine.run",
    "helpers.display.controls": "helpers.widgets.controls",
    "helpers.display.panel": "helpers.widgets.panel",
    "helpers.display.work": "helpers.widgets.work",
    "helpers.exercise": "helpers.checking.exercise",
    "helpers.experiment": "helpers.engine.experiment",
    "helpers.hands": "helpers.cards.ranking",
    "helpers.intervals": "helpers.engine.intervals",
    "helpers.randomness": "helpers.engine.randomness",
    "helpers.sampling": "helpers.engine.sampling",
    "helpers.trial": "helpers.checking.calling",
}


class Forwarder(MetaPathFinder, Loader):
    """Answers an import of an old path. Nothing is loaded until someone asks for it."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in HOMES else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(HOMES[module.__name__])
