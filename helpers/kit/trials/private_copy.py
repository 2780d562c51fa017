"""The rule for a user's function: it runs on a private copy, and every call starts from that copy.

Loading a copy takes far longer than most trials, so one copy is used again and again. Each list,
dict, array and object in it has a memento, and one == compares any number of those at the speed of
C. A batch of calls that changed something is made again, and from then on that thing is put back
before every call. If it cannot be, every call gets a newly loaded copy.
"""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import accumulate
from types import BuiltinFunctionType, CellType, FunctionType, ModuleType
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from helpers.kit.trials.snapshot import GENERATORS, Packer, Snapshot, is_own

Things: TypeAlias = Mapping[str, Any]
Call: TypeAlias = Callable[[], object]

ALLOWANCE = 400
"""How much is compared after every call, counted in items of a list. The rest waits for a pause."""
PROBATION = 10**7
"""How much comparing is spent on the first calls, after each of which everything is compared."""
MOST_REPEATS = 3
"""After so many batches have been made again, everything is put back before every call."""

_OVERHEAD, _DICT_ITEM, _ALL = 12, 8, slice(None)
_LAST = 10**12
"""The cost given to globals that no code assigns to, which are hardly worth watching."""
_SIMPLE, _REMOVE = {bool, int, float, str}, {"pop", "popitem", "clear"}
_FIXED = (str, bytes, tuple, frozenset, range, CellType, BuiltinFunctionType, np.dtype, *GENERATORS)


class PrivateCopy:
    """A working copy of a snapshot.

    >>> copy, spoilt, results = PrivateCopy(Snapshot({"draw": [1, 2, 3].pop})), [], []
    >>> copy.repeat(lambda things: things["draw"], range(4), spoilt)
    >>> copy.kept_still()
    False
    >>> copy.repeat(lambda things: things["draw"], range(4), results)
    >>> copy.kept_still(), results
    (True, [3, 3, 3, 3])
    """

    def __init__(self, snapshot: Snapshot, reloads: bool = False) -> None:
        self.snapshot, self.generators = snapshot, [make() for make in snapshot.generators]
        self.things = snapshot.load(self.generators)
        self.changes = reloads
        """Whether a call has been seen to change the copy."""
        self.reloads = reloads
        """Whether every call gets a newly loaded copy."""
        called = tuple(thing for role, thing in self.things.items() if role != "exact")
        mementos, self._sealed = ([], []) if reloads else _mementos(called)
        self._watch(mementos)
        self._seal, self._undos, self._repeats = self._pickled(), list[Call](), 0
        cost = sum(each.cost + _OVERHEAD for each in self._watched if each.cost < _LAST)
        self._probation = PROBATION // cost if cost > ALLOWANCE else 0
        self._batch: list[Any] | None = None

    def repeat(self, bind: Callable[[Things], Call], turns: Iterable[Any], made: list[Any]) -> None:
        """Add a result for each turn. They count only if kept_still() says so afterwards."""
        if self._batch is not None:  # The last one was interrupted.
            self.kept_still()
        self._batch = made
        watched = self._watched if self._probation > 0 else self._cheap
        if self.reloads:
            for _ in turns:
                made.append(bind(self.snapshot.load(self.generators))())
        elif watched or self._undos:
            _call_until_changed(bind(self.things), turns, made, watched, self._undos)
        else:
            call = bind(self.things)
            for _ in turns:
                made.append(call())

    def kept_still(self) -> bool:
        """Whether every call of the last batch started afresh. If not, make that batch again."""
        self._probation -= len(self._batch or ())
        suspects = self._watched if self._dicts.differs() else self._others
        changed = [each for each in suspects if each.differs()]
        is_lost = not all(each.undo for each in changed) or self._pickled() != self._seal
        if is_lost:
            self.reloads, self.things = True, self.snapshot.load(self.generators)
            self._undos, self._sealed, self._seal = [], [], b""
            self._watch([])
        elif changed:
            self._repeats += 1
            suspects = changed if self._repeats <= MOST_REPEATS else self._watched
            undos = {id(each): each.undo for each in suspects if each.undo}
            self._undos += undos.values()
            self._watch([each for each in self._watched if id(each) not in undos])
        for undo in self._undos:
            undo()
        self.changes, self._batch = self.reloads or bool(self._undos), None
        return not (is_lost or changed)

    def _watch(self, mementos: list["Memento"]) -> None:
        """Set aside the cheapest. The other dicts, perhaps a whole trie, are compared as one."""
        costs = accumulate(each.cost + _OVERHEAD for each in mementos)
        count = sum(cost < ALLOWANCE for cost in costs)
        self._watched, self._cheap, rest = mementos, mementos[:count], mementos[count:]
        dicts = [each for each in rest if type(each.live) is dict]
        self._others = self._cheap + [each for each in rest if type(each.live) is not dict]
        lives, saved = tuple(each.live for each in dicts), tuple(each.saved for each in dicts)
        self._dicts = Memento(lives, saved, _LAST, None)

    def _pickled(self) -> bytes:
        return Packer(self._sealed, shallow=True).content if self._sealed else b""

    def __reduce__(self) -> Any:
        return PrivateCopy, (self.snapshot, self.reloads)


class Memento(NamedTuple):
    """Something that can change, how it was, the cost of comparing those, and any way back."""

    live: Any
    saved: Any
    cost: int
    undo: Call | None

    def differs(self) -> bool:
        if isinstance(self.live, list) and self.cost < ALLOWANCE:  # Two cards may be equal in rank.
            return list(map(id, self.saved)) != list(map(id, list.__iter__(self.live)))
        with suppress(Exception):  # An array in the place of a number cannot be compared.
            ordered = not isinstance(self.live, dict) or list(self.saved) == list(self.live)
            return not (ordered and self.saved == self.live)
        return True


class _InOrder:
    """A saved list or dict for which == is too lax: it is equal only to one in the same order."""

    def __init__(self, saved: Any) -> None:
        self._saved, self._ids = saved, list(map(id, saved))

    def __eq__(self, live: Any) -> bool:
        return self._ids == list(map(id, live)) and bool(self._saved == live)

    def __iter__(self) -> Iterator[object]:
        yield from self._saved


def _may_hide_its_order(part: Any, removes: bool) -> bool:
    """Whether it could be rearranged and still be equal: a dict, or cards that share a rank."""
    if isinstance(part, dict):
        return removes and len(part) > 1
    with suppress(Exception):  # Arrays cannot be compared.
        if type(part) is list and len(part) < ALLOWANCE and not set(map(type, part)) <= _SIMPLE:
            return any(part[part.index(item)] is not item for item in part)
    return False


def _call_until_changed(
    call: Call, turns: Iterable[Any], made: list[Any], watched: list[Memento], undos: list[Call]
) -> None:
    """Make calls until one changes something that is watched."""
    live, saved = [each.live for each in watched], [each.saved for each in watched]
    if len(watched) == 1:  # This is the commonest case, and the lists would double its cost.
        (live,), (saved,) = live, saved
    for _ in turns:
        result = call()
        if undos:  # The result may be a part of what is put back.
            result = result if type(result) in _SIMPLE else deepcopy(result)
            for undo in undos:
                undo()
        made.append(result)
        try:
            if saved == live:
                continue
        except Exception:
            pass  # Whatever cannot be compared was not there before.
        return


def _mementos(thing: object) -> tuple[list[Memento], list[object]]:
    """Those of all that a thing leads to, cheapest first, and the parts that can have none.

    Such a part, like an iterator or a DataFrame, shows its insides only in a pickle.
    """
    # Pickling visits every part. A part that was made only for the pickle is not met twice.
    first, second = Packer(thing), Packer(thing)
    met, held = first.memo.copy(), set(map(id, first.held))
    assigned = first.names("STORE_GLOBAL", "STORE_DEREF")
    removes = bool(
        first.names("LOAD_ATTR", "LOAD_METHOD") & _REMOVE or first.names("DELETE_SUBSCR")
    )
    found: list[Memento] = []
    sealed: list[object] = []
    for key, (_, part) in second.memo.copy().items():
        if key in met and key not in held and type(part) is not str:
            for memento in _mementos_of(part, assigned, first.classes):
                if memento and _may_hide_its_order(part, removes):
                    found.append(memento._replace(saved=_InOrder(memento.saved)))
                elif memento:
                    found.append(memento)
                else:
                    sealed.append(part)
    once = {id(each.live): each for each in sorted(found, key=lambda each: -each.cost)}
    return sorted(once.values(), key=lambda each: each.cost), sealed


def _mementos_of(part: Any, assigned: set[str], copied: set[type]) -> Iterator[Memento | None]:
    """Those of one part, or None if it must be sealed. copied has the user's classes."""
    kind = type(part)
    base = next(each for each in kind.__mro__ if each not in copied)
    if isinstance(part, type):
        if part in copied:
            saved = dict(vars(part))
            yield Memento(vars(part), saved, _DICT_ITEM * len(saved), partial(_reset, part, saved))
        return
    if (kind is not base and hasattr(part, "__dict__")) or kind is ModuleType:
        yield _of_dict(vars(part))
    if kind is FunctionType:
        if is_own(names := part.__globals__):
            yield _of_dict(names, 0 if assigned & names.keys() else _LAST)
            yield _of_dict(vars(part), None if vars(part) else _LAST)
        for name, cell in zip(part.__code__.co_freevars, part.__closure__ or (), strict=True):
            if name in assigned:
                value = None if cell == CellType() else cell.cell_contents
                (undo := partial(setattr, cell, "cell_contents", value))()
                yield Memento(cell, CellType(value), 0, undo)
    elif kind is np.ndarray and not part.dtype.hasobject and part.flags.forc:
        if part.flags.writeable and part.size and type(part.base) is not np.ndarray:
            live = part.reshape(-1, order="A").view(np.uint8).data
            copy = bytearray(live)
            yield Memento(live, copy, len(copy) // 32, partial(live.__setitem__, _ALL, copy))
    elif isinstance(part, list):
        items = list.copy(part)
        yield Memento(part, items, len(items), partial(list.__setitem__, part, _ALL, items))
    elif isinstance(part, dict) and not isinstance(part, OrderedDict):
        yield _of_dict(part)
    elif kind in (set, deque):  # Filled again, a set would give its items in another order.
        yield Memento(part, part.copy(), _DICT_ITEM * len(part), None)
    elif not (base in (object, ModuleType) or isinstance(part, _FIXED)):
        yield None


def _of_dict(live: dict[Any, Any], cost: int | None = None) -> Memento:
    saved = dict(dict.items(live))
    cost = _DICT_ITEM * len(saved) if cost is None else cost
    return Memento(live, saved, cost, partial(_refill, live, saved))


def _refill(live: dict[Any, Any], saved: dict[Any, Any]) -> None:
    dict.clear(live)
    dict.update(live, saved)


def _reset(kind: type, saved: dict[str, object]) -> None:
    for name in vars(kind).keys() - saved.keys():
        delattr(kind, name)
    for name, value in saved.items():
        if vars(kind).get(name, saved) is not value:
            setattr(kind, name, value)
