"""Letting a student import her own modules, and seeing when she uses the workbook's."""

import builtins
import inspect
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

HERS = "handed_in"
"""The package that holds her modules, so that her helpers.py and the workbook's can both be."""


def import_from(folders: Sequence[Path]) -> None:
    """Put some folders first for imports by the code in them. The last holds all the others."""
    package = sys.modules[HERS] = ModuleType(HERS)
    package.__path__ = [str(folder) for folder in folders]
    sys.path += package.__path__
    found = [path for folder in folders for path in folder.iterdir()]
    own = {p.stem for p in found if p.suffix == ".py" or (p / "__init__.py").exists()}
    own |= {"helpers"} & {path.name for path in found if path.is_dir()}
    real = builtins.__import__

    def hers_first(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        top, importer = name.partition(".")[0], str((globals or {}).get("__file__"))
        if level or top not in own or not importer.startswith(str(folders[-1])):
            return real(name, globals, locals, fromlist, level)
        module = real(f"{HERS}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{HERS}.{top}"]

    builtins.__import__ = hers_first


def origin(value: object) -> str:
    """The name of the module that something comes from, if it says.

    >>> origin(sys), origin(partial), origin([])
    ('sys', 'functools', '')
    """
    return str(getattr(value, "__name__" if inspect.ismodule(value) else "__module__", ""))


def borrowed(function: object) -> set[str]:
    """The workbook's modules that a function uses, itself or through more of her own code."""
    homes = [vars(module) for name, module in sys.modules.items() if name.startswith(HERS)]
    reached, used = [function], set()
    for value in reached:
        more = [value.func] if isinstance(value, partial) else []
        if (source := origin(value)).partition(".")[0] == "helpers":
            used.add(source)
        elif source.startswith(HERS) and inspect.isclass(value):
            more += vars(value).values()
        elif source.startswith(HERS):
            names = _names(getattr(inspect.unwrap(value), "__code__", None))  # type: ignore[arg-type]
            more += [type(value), *(home[name] for home in homes for name in names & home.keys())]
            if f"{HERS}.helpers" not in sys.modules:  # An import may be inside the function.
                used |= {name for name in names if name.partition(".")[0] == "helpers"}
        reached += [each for each in more if all(each is not seen for seen in reached)]
    return used


def _names(code: object) -> set[str]:
    """The names and the texts in some code, and in the functions inside it."""
    if not isinstance(code, CodeType):
        return {code} if isinstance(code, str) else set()
    return set(code.co_names).union(*map(_names, code.co_consts))
