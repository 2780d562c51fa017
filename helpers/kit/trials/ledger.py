"""Noticing what a call has changed in a copy, and undoing it in place.

Loading a new copy takes far longer than most trials. So each list, dict, array and object is set
beside a shallow copy of itself, and one == compares any number of them at the speed of C.
"""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from helpers.kit.trials.own_code import codes_in, is_own, names_after
from helpers.kit.trials.snapshot import Packer, kind_of_generator

ALLOWANCE = 400
"""How much is compared after every call, counted in items of a list. The rest waits for a pause."""
PROBATION = 10**7
"""How much comparing is spent on the first calls, after each of which everything is compared."""

_OVERHEAD, _DICT_ITEM, _ALL = 12, 8, slice(None)
_LAST = 10**12
"""The cost given to globals that no code assigns to, which are hardly worth watching."""
_FIXED = (str, bytes, tuple, frozenset, range, CellType, BuiltinFunctionType, np.dtype)


class Entry(NamedTuple):
    """Something that can change, how it was, the cost of comparing those, and the way back."""

    live: Any
    saved: Any
    cost: int
    undo: Callable[[], object]

    def differs(self) -> bool:
        with suppress(Exception):  # An array in the place of a number cannot be compared.
            ordered = not isinstance(self.live, dict) or list(self.saved) == list(self.live)
            return not (ordered and self.saved == self.live)
        return True


class Ledger:
    """The first state of all that can be reached from a thing."""

    def __init__(self, thing: object) -> None:
        # Pickling visits every part. A part that was made only for the pickle is not met twice.
        first, second = Packer(thing), Packer(thing)
        met, held = first.memo.copy(), set(map(id, first.held))
        parts = [part for key, (_, part) in second.memo.copy().items() if key in met]
        parts = [part for part in parts if type(part) is not str and id(part) not in held]
        codes = [each for each in first.held if isinstance(each, CodeType)]
        assigned = {n for code in codes for n in names_after(code, "STORE_GLOBAL", "STORE_DEREF")}
        self._classes = first.classes
        self._pops = any("pop" in inner.co_names for code in codes for inner in codes_in(code))
        self._sealed: list[object] = []
        """Things whose insides show only in a pickle, such as iterators and DataFrames."""
        entries = [entry for part in parts for entry in self._entries(part, assigned)]
        entries.sort(key=lambda entry: entry.cost, reverse=True)
        once = {id(entry.live): entry for entry in entries}
        self._all = sorted(once.values(), key=lambda entry: entry.cost)
        self._seal = self._pickled()
        totals = np.cumsum([entry.cost + _OVERHEAD for entry in self._all])
        self._usual = self._all[: np.searchsorted(totals, ALLOWANCE)]
        cost = sum(entry.cost + _OVERHEAD for entry in self._all if entry.cost < _LAST)
        self.probation = PROBATION // cost if cost > ALLOWANCE else 0
        """For how many more calls everything is watched."""
        self.misses = 0
        """How often something that was not watched has been found changed."""

    @property
    def watched(self) -> list[Entry]:
        """What to compare after each of the next calls."""
        return self._all if self.probation > 0 or self.misses > 3 else self._usual

    def balanced(self, calls: int) -> bool:
        """Whether all is as it was after some calls. If not, undo it, and watch it from now on."""
        self.probation -= calls
        changed = [entry for entry in self._all if entry.differs()]
        if changed:
            self.misses, self.probation = self.misses + 1, 0
            self._usual = changed + self._usual
            for entry in changed:
                entry.undo()
        if self.misses > 5 or self._pickled() != self._seal:
            raise Lost
        return not changed

    def _pickled(self) -> bytes:
        return Packer(self._sealed, shallow=True).content if self._sealed else b""

    def _entries(self, part: Any, assigned: set[str]) -> Iterator[Entry]:
        kind = type(part)
        if kind is FunctionType:
            if is_own(names := part.__globals__):
                yield _dict_entry(names, 0 if assigned & names.keys() else _LAST)
                yield _dict_entry(vars(part), None if vars(part) else _LAST)
            for name, cell in zip(part.__code__.co_freevars, part.__closure__ or (), strict=True):
                if name in assigned:
                    yield Entry(cell, held := _Held(cell), 0, held.undo)
        elif isinstance(part, type):
            if part in self._classes:
                saved = dict(vars(part))
                undo = partial(_reset, part, saved)
                yield Entry(vars(part), saved, _DICT_ITEM * len(saved), undo)
        elif isinstance(part, ModuleType):
            yield _dict_entry(vars(part))
        elif kind is np.ndarray and not part.dtype.hasobject and part.flags.forc:
            if part.flags.writeable and part.size and type(part.base) is not np.ndarray:
                live = part.reshape(-1, order="A").view(np.uint8).data
                copy = bytearray(live)
                yield Entry(live, copy, len(copy) // 32, partial(live.__setitem__, _ALL, copy))
        else:
            yield from self._plain_entries(part)

    def _plain_entries(self, part: Any) -> Iterator[Entry]:
        bases = [base for base in type(part).__mro__ if base not in self._classes]
        if bases[0] is not type(part) and hasattr(part, "__dict__"):
            yield _dict_entry(vars(part))
        if isinstance(part, list):
            items = list.copy(part)
            yield Entry(part, items, len(items), partial(list.__setitem__, part, _ALL, items))
        elif isinstance(part, dict) and not isinstance(part, OrderedDict):
            yield _dict_entry(part)
        elif type(part) is set and not part and not self._pops:
            yield Entry(part, set(), 0, part.clear)  # Only pop() would remember its place.
        elif type(part) in (deque, set):
            saved = part.copy()
            yield Entry(part, saved, _DICT_ITEM * len(saved), partial(_refill, part, saved))
        elif not (bases[0] is object or isinstance(part, _FIXED) or kind_of_generator(part)):
            self._sealed.append(part)


class Lost(Exception):
    """A change cannot be undone in place."""


class _Held:
    """What a closure's variable held. It equals the cell for as long as that holds the same."""

    def __init__(self, cell: CellType) -> None:
        self._cell, self._value = cell, None
        with suppress(ValueError):
            self._value = cell.cell_contents
        self.undo()

    def __eq__(self, cell: Any) -> bool:
        return cell.cell_contents is self._value

    def undo(self) -> None:
        self._cell.cell_contents = self._value


def _dict_entry(live: dict[Any, Any], cost: int | None = None) -> Entry:
    saved = dict(dict.items(live))

    def undo() -> None:
        dict.clear(live)
        dict.update(live, saved)

    return Entry(live, saved, _DICT_ITEM * len(saved) if cost is None else cost, undo)


def _refill(live: Any, saved: Any) -> None:
    if isinstance(live, deque):
        live.clear()
        live.extend(saved)
    elif live != saved:  # A refilled set would give its items in another order.
        raise Lost


def _reset(kind: type, saved: dict[str, object]) -> None:
    for name in vars(kind).keys() - saved.keys():
        delattr(kind, name)
    for name, value in saved.items():
        if vars(kind).get(name, saved) is not value:
            setattr(kind, name, value)
