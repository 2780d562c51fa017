"""Functions frozen together with everything that they use, to be loaded as copies.

This is pickling. The user's own functions, classes and modules are copied, and libraries are not.
Random generators are left out, so that each run can put in its own.
"""

import copyreg
import dis
import functools
import io
import pickle
import random
import sys
import sysconfig
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

from helpers.kit.inputs import InputError

SHARED = vars(random)["_inst"], vars(np.random.mtrand)["_rand"]
"""The generators behind the functions of random and np.random, which are never copied."""
GENERATORS: dict[type, Callable[[], Any]] = {
    random.Random: random.Random,
    random.SystemRandom: random.Random,
    np.random.Generator: np.random.default_rng,
    np.random.RandomState: np.random.RandomState,
}
"""What makes a generator to take the place of any other."""

_LIBRARIES = (sysconfig.get_path("stdlib"), str(Path(__file__).parents[2]))
_ON_SCREEN = "ipywidgets", "IPython", "helpers.kit.widgets", "matplotlib.figure", "matplotlib.axes"
_CACHED, _OPEN, _NEW = type(functools.cache(len)), open, vars(copyreg)["__newobj__"]


class Snapshot:
    """Some things as they are now. Functions among them still share what they shared.

    >>> deck = [1, 2, 3]
    >>> snapshot = Snapshot({"draw": deck.pop})
    >>> snapshot.load()["draw"](), snapshot.load()["draw"](), deck
    (3, 3, [1, 2, 3])
    """

    def __init__(self, things: Mapping[str, object]) -> None:
        packer = Packer(dict(things))
        self._content, self._held = packer.content, packer.held
        self.generators, self.has_caches = packer.generators, packer.has_caches
        self.global_kinds = set(map(type, packer.uses.values()))
        self.mentions = packer.names("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
        self.uncopied = [each for each in packer.held if isinstance(each, Iterator)]
        """What is used up as it is used, and is not a copy: an open file, a generator by yield."""

    def load(self, generators: Sequence[object] = ()) -> dict[str, Any]:
        """New copies of the things, with these generators, or new ones, in place of theirs."""
        generators = generators or [make() for make in self.generators]
        unpacker = _Unpacker(io.BytesIO(self._content))
        unpacker.places = {"_held": self._held, "_generator": generators, "_shared": SHARED}
        try:
            return dict(unpacker.load())
        except Exception as error:
            raise _uncopyable(error) from None


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles a thing. If shallow, the globals that its functions use are only noted."""

    def __init__(self, thing: object, *, shallow: bool = False) -> None:
        self.held: list[object] = []
        """What is passed on as it is: code, libraries, and whatever cannot be copied."""
        self.generators: list[Callable[[], Any]] = []
        """What makes each generator that is left out."""
        self.classes: set[type] = set()
        """Those that are copied."""
        self.uses: dict[tuple[str, str], object] = {}
        """The globals, by the name of their module and their own."""
        self.has_caches = False
        self._shallow, self._homes = shallow, dict[int, _Home]()
        super().__init__(file := io.BytesIO())
        try:
            self.dump(thing)
        except InputError:
            raise
        except Exception as error:
            raise _uncopyable(error) from None
        self.content = file.getvalue()

    def names(self, *operations: str) -> set[str]:
        """The names to which the copied code applies these operations of Python's."""
        codes = (each for each in self.held if isinstance(each, CodeType))
        return {name for code in codes for name in _names_after(code, *operations)}

    def reducer_override(self, thing: Any) -> Any:
        kind = type(thing)
        if kind in GENERATORS:
            if thing in SHARED:
                return _shared, (SHARED.index(thing),)
            self.generators.append(GENERATORS[kind])
            return _generator, (len(self.generators) - 1,)
        if isinstance(thing, (*GENERATORS, np.random.BitGenerator)):
            raise InputError(
                f"The function uses a {kind.__name__}, a kind of generator that the run cannot "
                "seed. Draw from random.Random() or np.random.default_rng() instead."
            )
        if kind is FunctionType or kind is _CACHED:
            return NotImplemented if _is_in_a_library(thing) else self._function(thing)
        if isinstance(thing, type):
            return self._class(thing)
        if kind is CellType:  # cloudpickle would give each function a cell of its own.
            with suppress(ValueError):
                return CellType, (), (None, {"cell_contents": thing.cell_contents})
            return CellType, ()
        if isinstance(thing, ModuleType) and is_own(vars(thing)):
            names = [name for name in vars(thing) if not name.startswith("__")]
            return _same, (self._home(vars(thing)),), self._globals(vars(thing), names)
        if kind is np.ndarray and not self._shallow and (view := _view(thing)):
            return view
        if kind is CodeType or isinstance(thing, ModuleType) or _stays(kind):
            return self._hold(thing)
        if kind in self.dispatch_table:
            return NotImplemented
        try:
            reduced = thing.__reduce_ex__(self.proto)
        except Exception:  # A lock, a connection, a generator made by yield.
            return self._hold(thing)
        # Called with no arguments, a class's own __new__ may fail, or as with SciPy's Normal give
        # an object of another class.
        if isinstance(kind.__new__, FunctionType) and reduced[0] is _NEW and len(reduced[1]) == 1:
            with suppress(TypeError):
                object.__new__(kind)
                return object.__new__, *reduced[1:]
        return reduced

    def _hold(self, thing: Any) -> Any:
        self.held.append(thing)
        mark = _gist(thing) if isinstance(thing, CodeType) else id(thing)
        return _held, (len(self.held) - 1, mark)

    def _function(self, function: Any) -> Any:
        if isinstance(function, _CACHED):
            self.has_caches = True
            return _cached, (function.__wrapped__, function.cache_parameters())
        code, names = function.__code__, function.__globals__
        own = is_own(names)
        home = self._home(names) if own else sys.modules[names["__name__"]]
        parts = ("__name__", "__qualname__", "__module__", "__defaults__", "__kwdefaults__")
        state = {part: getattr(function, part) for part in parts} | vars(function)
        used = self._globals(names, _globals_named(code, names)) if own else {}
        return _function, (code, home, function.__closure__), (state, used), None, None, _furnish

    def _class(self, kind: type) -> Any:
        own = is_own(getattr(sys.modules.get(kind.__module__), "__dict__", {}))
        reduced = (
            cloudpickle.cloudpickle._dynamic_class_reduce if own else super().reducer_override
        )(kind)
        if reduced is NotImplemented or len(reduced) == 2:
            return reduced
        make, (*arguments, _, extra), state, *_, furnish = reduced
        state[0].pop("__slotnames__", None)  # Pickling itself adds this.
        state[0].pop("__firstlineno__", None)  # Moving a class down its cell does not change it.
        self.classes.add(kind)
        # Without its tracking number, the class is not swapped for the original on loading.
        arguments += [None, extra]
        members = {
            each.name: {name: value for name, value in vars(each).items() if name[-1] != "_"}
            for each in (kind if issubclass(kind, Enum) else ())
        }
        return make, tuple(arguments), (furnish, state, members), None, None, _furnish_class

    def _home(self, names: dict[str, Any]) -> "_Home":
        return self._homes.setdefault(id(names), _Home(str(names.get("__name__"))))

    def _globals(self, names: dict[str, Any], wanted: Sequence[str]) -> dict[str, object]:
        used = {name: names[name] for name in wanted if name in names}
        if getattr(used.get("open"), "__wrapped__", None) is _OPEN:
            del used["open"]  # IPython's own would hide which files are read.
        self.uses |= {(str(names.get("__name__")), name): each for name, each in used.items()}
        return {} if self._shallow else used


class _Home:
    """Stands for the globals of some functions, and is loaded as an empty module."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __reduce__(self) -> Any:
        return ModuleType, (self._name,), {"__warningregistry__": {}}


class _Unpacker(pickle.Unpickler):
    places: Mapping[str, Sequence[object]]

    def find_class(self, module: str, name: str) -> Any:
        if module == __name__ and name in self.places:
            place = self.places[name]
            return lambda index, *_: place[index]
        return super().find_class(module, name)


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


def _is_in_a_library(function: Any) -> bool:
    """Whether a function can be found by its name in a module that is not the user's."""
    found: Any = sys.modules.get(function.__module__)
    if found is None or is_own(vars(found)):
        return False
    for name in getattr(function, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is function


@functools.lru_cache(1000)
def _names_after(code: CodeType, *operations: str) -> list[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    inner = (_names_after(each, *operations) for each in code.co_consts if type(each) is CodeType)
    return sorted(names.union(*inner))


def _globals_named(code: CodeType, names: dict[str, Any]) -> list[str]:
    """The globals that some code reads. With eval, that may be any of the user's."""
    named = _names_after(code, "LOAD_GLOBAL", "LOAD_NAME", "DELETE_GLOBAL")
    if {"eval", "exec", "globals"}.isdisjoint(named):
        return named
    return [*named, *(name for name in names if name[0] != "_" and name not in ("In", "Out"))]


def _gist(code: object) -> str:
    """What some code does, whichever cell and line it is on."""
    if not isinstance(code, CodeType):
        return repr(code)
    names = code.co_names, code.co_varnames, code.co_argcount, code.co_exceptiontable
    return repr((code.co_code, names, *map(_gist, code.co_consts)))


def _stays(kind: type) -> bool:
    """Whether a copy would not do: for an open file, or for something that is on the screen."""
    ours = str(kind.__module__).startswith("helpers.")
    if ours and functools.cached_property in map(type, vars(kind).values()):
        return True  # Such a value, like a word list, never changes, and its index is slow to make.
    if issubclass(kind, io.IOBase):
        return kind not in (io.StringIO, io.BytesIO)
    return any(str(each.__module__).startswith(_ON_SCREEN) for each in kind.__mro__)


def _view(array: Any) -> Any:
    """A row of a grid stays a part of that grid."""
    base = array.base
    if type(base) is np.ndarray and base.flags.forc and array.size and not array.dtype.hasobject:
        offset = array.ctypes.data - base.ctypes.data
        return np.ndarray, (array.shape, array.dtype, base, offset, array.strides)
    return None


def _uncopyable(error: Exception) -> InputError:
    return InputError(
        f"The function uses something that cannot be copied ({error}), and it has to run on a "
        "copy. Make that thing inside the function."
    )


# A pickle calls these as it is loaded. _Unpacker answers for the first three.
def _held() -> None: ...
def _shared() -> None: ...
def _generator() -> None: ...


def _same(thing: object) -> object:
    return thing


def _function(code: CodeType, home: ModuleType, closure: Any) -> FunctionType:
    vars(home).setdefault("__builtins__", __builtins__)
    return FunctionType(code, vars(home), closure=closure)


def _cached(function: Any, options: dict[str, Any]) -> object:
    return functools.lru_cache(**options)(function)


def _furnish(function: FunctionType, state: tuple[dict[str, object], dict[str, object]]) -> None:
    for name, value in state[0].items():
        setattr(function, name, value)
    function.__globals__.update(state[1])


def _furnish_class(kind: Any, parts: tuple[Any, Any, dict[str, dict[str, object]]]) -> None:
    furnish, state, members = parts
    furnish(kind, state)
    for name, attributes in members.items():  # cloudpickle leaves these out of an Enum.
        vars(kind[name]).update(attributes)
