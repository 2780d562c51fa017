"""The rule for a user's function: it runs on a private copy, and every call starts from that copy.

Small things are compared with their first state after every call, and put back if they differ.
All the rest is compared after each batch of calls. If that finds a change, the batch is made again
with a closer watch, or at worst with a newly loaded copy for every call.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from helpers.kit.trials.ledger import Ledger, Lost
from helpers.kit.trials.question import Question
from helpers.kit.trials.snapshot import GENERATORS, SHARED, Snapshot

Things: TypeAlias = Mapping[str, Any]
Bind: TypeAlias = Callable[[Things], Callable[[], object]]

_SIMPLE = {bool, int, float, str}


class PrivateCopy:
    """A working copy of a snapshot. stand_in makes what replaces each kind of generator.

    >>> copy, results = PrivateCopy(Snapshot({"draw": [1, 2, 3].pop})), []
    >>> copy.repeat(lambda things: things["draw"], range(4), results)
    >>> results, copy.kept_still(), copy.changes
    ([3, 3, 3, 3], True, True)
    """

    def __init__(
        self,
        snapshot: Snapshot,
        stand_in: Callable[[str], object] | None = None,
        reloads: bool = False,
    ) -> None:
        make = stand_in or (lambda kind: GENERATORS[kind]())
        self.snapshot, self.generators = snapshot, [make(kind) for kind in snapshot.generators]
        kinds = zip(snapshot.generators, self.generators, strict=True)
        self.own_generators = [each for kind, each in kinds if kind not in SHARED]
        self.changes = reloads
        """Whether a call has been seen to change the copy."""
        self.reloads = reloads
        """Whether every call gets a newly loaded copy."""
        self._in_use = False
        self._load()

    def repeat(self, bind: Bind, turns: Iterable[object], results: list[Any]) -> None:
        """Add a result for each turn. They count only if kept_still() says so afterwards."""
        if self._in_use:  # The last batch was interrupted.
            self._load()
        self._in_use, self._results = True, results
        if self.reloads:
            for _ in turns:
                results.append(bind(self.snapshot.load(self.generators))())
        elif self._ledger.watched:
            try:
                self._watch(bind(self.things), turns, results)
            except Lost:
                self._lost = True
        else:
            call = bind(self.things)
            for _ in turns:
                results.append(call())

    def kept_still(self) -> bool:
        """Whether every call of the last batch started afresh. If not, make that batch again."""
        try:
            still = self.reloads or (not self._lost and self._ledger.balanced(len(self._results)))
        except Lost:
            still, self._lost = False, True
        if self._lost:
            self.reloads = True
            self._load()
        self.changes |= not still
        self._in_use = False
        return still

    def _load(self) -> None:
        self.things = self.snapshot.load(self.generators)
        called = tuple(thing for role, thing in self.things.items() if role != "exact")
        self._ledger = Ledger(() if self.reloads else called)
        self._in_use = self._lost = False

    def _watch(
        self, call: Callable[[], object], turns: Iterable[object], results: list[Any]
    ) -> None:
        live, saved, _, undos = zip(*self._ledger.watched, strict=True)
        if len(undos) == 1:  # This is the commonest case, and the tuples would double its cost.
            (live,), (saved,) = live, saved
        if self._ledger.misses:  # Then always undo: a dict in another order would seem the same.
            saved, live = (), (None,)
        for _ in turns:
            try:
                result = call()
            except BaseException:
                for undo in undos:
                    undo()
                raise
            try:
                if saved == live:
                    results.append(result)
                    continue
            except Exception:
                pass  # Whatever cannot be compared was not there before.
            self.changes = True
            results.append(result if type(result) in _SIMPLE else deepcopy(result))
            if self._ledger.probation > 0:
                return  # kept_still() will find out what changed, so that only that is put back.
            for undo in undos:
                undo()

    def __reduce__(self) -> Any:
        return PrivateCopy, (self.snapshot, None, self.reloads)


class Pick(NamedTuple):
    """A setting whose value is in the copy, at this place among its "values"."""

    place: int


@dataclass(frozen=True, eq=False)
class Recipe:
    """One experiment: a private copy, and the settings with which its "trial" is called."""

    copy: PrivateCopy
    settings: Mapping[str, object]

    def values(self, things: Things) -> dict[str, object]:
        """The settings, with their values out of these copies."""
        return {
            name: things["values"][value.place] if isinstance(value, Pick) else value
            for name, value in self.settings.items()
        }

    def bind(self, things: Things) -> Callable[[], object]:
        """The call that makes one trial with these copies."""
        trial: Callable[..., object] = things["trial"]
        call = partial(trial, **self.values(things)) if self.settings else trial
        return Question(things.get("given"), things.get("ask")).put_to(call)
