"""Which code is the user's own, and which names it uses."""

import dis
import functools
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Any

_LIBRARIES = (sysconfig.get_path("stdlib"), str(Path(__file__).parents[2]))


def is_own(names: dict[str, Any]) -> bool:
    """Whether these are the globals of a notebook or of the user's own file, not of a library.

    >>> is_own({"__name__": "__main__"}), is_own(vars(dis))
    (True, False)
    """
    name = names.get("__name__", "")
    if name == "__main__" or getattr(sys.modules.get(name), "__dict__", None) is not names:
        return True
    if not (file := names.get("__file__")):
        return names.get("__spec__") is None
    installed = "site-packages" in file or "dist-packages" in file or file.startswith(_LIBRARIES)
    return file.endswith(".py") and not installed


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Some code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@functools.lru_cache(1000)
def names_after(code: CodeType, *operations: str) -> list[str]:
    """The names to which some code applies these operations of Python's."""
    steps = (step for inner in codes_in(code) for step in dis.get_instructions(inner))
    return sorted({step.argval for step in steps if step.opname in operations})


def globals_named(code: CodeType, names: dict[str, Any]) -> list[str]:
    """The globals that some code reads. With eval, that may be any of the user's."""
    named = names_after(code, "LOAD_GLOBAL", "LOAD_NAME", "DELETE_GLOBAL")
    if {"eval", "exec", "globals"}.isdisjoint(named):
        return named
    return [*named, *(name for name in names if name[0] != "_" and name not in ("In", "Out"))]


def gist(code: object) -> str:
    """What some code does, whichever cell and line it is on."""
    if not isinstance(code, CodeType):
        return repr(code)
    names = code.co_names, code.co_varnames, code.co_argcount, code.co_exceptiontable
    return repr((code.co_code, names, *map(gist, code.co_consts)))


def is_in_a_library(function: Any) -> bool:
    """Whether a function can be found by its name in a module that is not the user's."""
    found: Any = sys.modules.get(function.__module__)
    if found is None or is_own(vars(found)):
        return False
    for name in getattr(function, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is function
