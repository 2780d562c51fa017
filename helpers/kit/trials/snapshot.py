"""Functions frozen together with everything that they use, to be loaded as copies.

This is pickling. The user's own functions, classes and modules are copied, and libraries are not.
Random generators are left out, so that each run can put in its own.
"""

import copyreg
import functools
import io
import pickle
import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

from helpers.kit.inputs import InputError
from helpers.kit.trials.own_code import codes_in, gist, globals_named, is_in_a_library, is_own

GENERATORS: dict[str, Callable[[], Any]] = {
    "random": lambda: random.random.__self__,  # type: ignore[attr-defined]
    "np.random": lambda: np.random.mtrand._rand,
    "Random": random.Random,
    "Generator": np.random.default_rng,
    "RandomState": np.random.RandomState,
}
"""What takes the place of each kind of generator. The shared ones are the whole process's."""
SHARED = ("random", "np.random")

_SHARED = {id(GENERATORS[kind]()): kind for kind in SHARED}
_KINDS: dict[type, str] = {
    random.Random: "Random",
    random.SystemRandom: "Random",
    np.random.Generator: "Generator",
    np.random.RandomState: "RandomState",
}
_ON_SCREEN = (
    "ipywidgets",
    "IPython",
    "helpers.kit.widgets",
    "matplotlib.figure",
    "matplotlib.axes",
)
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
        codes = [c for each in packer.held if isinstance(each, CodeType) for c in codes_in(each)]
        self.mentions = {name for code in codes for name in code.co_names}
        self.uncopied = [each for each in packer.held if isinstance(each, Iterator)]
        """What is used up as it is used, and is not a copy: an open file, a generator by yield."""

    def load(self, generators: Sequence[object] | None = None) -> dict[str, Any]:
        """New copies of the things, with these generators in the places of theirs."""
        if generators is None:
            generators = [GENERATORS[kind]() for kind in self.generators]
        unpacker = _Unpacker(io.BytesIO(self._content))
        unpacker.places = {"_held": self._held, "_generator": generators}
        try:
            return dict(unpacker.load())
        except Exception as error:
            raise _uncopyable(error) from None


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles a thing. If shallow, the globals that its functions use are only noted."""

    def __init__(self, thing: object, *, shallow: bool = False) -> None:
        self.held: list[object] = []
        """What is passed on as it is: code, libraries, and whatever cannot be copied."""
        self.generators: list[str] = []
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

    def reducer_override(self, thing: Any) -> Any:
        kind = type(thing)
        if generator := kind_of_generator(thing):
            self.generators.append(generator)
            return _generator, (len(self.generators) - 1,)
        if isinstance(thing, (*_KINDS, np.random.BitGenerator)):
            raise InputError(
                f"The function uses a {kind.__name__}, a kind of generator that the run cannot "
                "seed. Draw from random.Random() or np.random.default_rng() instead."
            )
        if kind is FunctionType or kind is _CACHED:
            return NotImplemented if is_in_a_library(thing) else self._function(thing)
        if isinstance(thing, type):
            return self._class(thing)
        if kind is CellType:  # cloudpickle would give each function a cell of its own.
            with suppress(ValueError):
                return _cell, (), {"cell_contents": thing.cell_contents}, None, None, _fill
            return _cell, ()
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
                _blank(kind)
                return _blank, *reduced[1:]
        return reduced

    def _hold(self, thing: Any) -> Any:
        self.held.append(thing)
        mark = gist(thing) if isinstance(thing, CodeType) else id(thing)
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
        used = self._globals(names, globals_named(code, names)) if own else {}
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


def kind_of_generator(thing: object) -> str | None:
    """Its key in GENERATORS, if the thing is a random generator."""
    return _SHARED.get(id(thing)) or _KINDS.get(type(thing))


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
    if type(base) is not np.ndarray or not base.flags.forc or array.dtype.hasobject:
        return None
    offset = array.ctypes.data - base.ctypes.data
    return (
        (np.ndarray, (array.shape, array.dtype, base, offset, array.strides))
        if array.size
        else None
    )


def _uncopyable(error: Exception) -> InputError:
    return InputError(
        f"The function uses something that cannot be copied ({error}), and it has to run on a "
        "copy. Make that thing inside the function."
    )


# A pickle calls these as it is loaded. _Unpacker answers for the first two.
def _held() -> None: ...
def _generator() -> None: ...


def _same(thing: object) -> object:
    return thing


def _blank(kind: type) -> object:
    return object.__new__(kind)


def _cell() -> CellType:
    return CellType()


def _function(code: CodeType, home: ModuleType, closure: Any) -> FunctionType:
    vars(home).setdefault("__builtins__", __builtins__)
    return FunctionType(code, vars(home), closure=closure)


def _cached(function: Any, options: dict[str, Any]) -> object:
    return functools.lru_cache(**options)(function)


def _fill(thing: object, attributes: dict[str, object]) -> None:
    for name, value in attributes.items():
        setattr(thing, name, value)


def _furnish(function: FunctionType, state: tuple[dict[str, object], dict[str, object]]) -> None:
    _fill(function, state[0])
    function.__globals__.update(state[1])


def _furnish_class(kind: Any, parts: tuple[Any, Any, dict[str, dict[str, object]]]) -> None:
    furnish, state, members = parts
    furnish(kind, state)
    for name, attributes in members.items():  # cloudpickle leaves these out of an Enum.
        vars(kind[name]).update(attributes)
