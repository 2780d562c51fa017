"""Noticing that a cell has changed a function that a panel shows, or something that it uses."""

import gc
import inspect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from helpers.kit.trials.uses import contents, names_in

Function: TypeAlias = Callable[..., Any]

MOST_ITEMS = 1000
"""A larger collection or array is known only by its size, since looking must be quick."""
MOST_HELD = 10_000
"""Once this many things have been found, only functions are looked into."""

_COLLECTIONS = (list, tuple, set, dict, deque)


@dataclass(frozen=True)
class Ingredients:
    """The notebook's objects that a function uses. Equal means the very same objects."""

    marks: tuple[object, ...]
    held: list[object] = field(compare=False)
    """Held so that their ids cannot pass to other objects."""


def ingredients(function: Function, *given: object) -> Ingredients:
    """A function, what it is given, and all that those lead to in the notebook."""
    if isinstance(function, partial):
        return ingredients(function.func, *function.args, *function.keywords.values(), *given)
    inner = inspect.unwrap(function)
    home = getattr(inner if inspect.isroutine(inner) else type(inner).__call__, "__globals__", {})
    held, seen = [function, *given], set[int]()
    for each in held:
        if id(each) not in seen and (len(held) < MOST_HELD or inspect.isfunction(each)):
            seen.add(id(each))
            held += _items(each) + _parts(each, home)
    return Ingredients((*map(id, held), *map(_summary, held)), held)


def _items(thing: object) -> list[object]:
    """What a small collection holds."""
    if not isinstance(thing, _COLLECTIONS) or len(thing) > MOST_ITEMS:
        return []
    return contents(thing) if isinstance(thing, dict) else list(thing)


def _summary(thing: Any) -> object:
    """What ids do not show: the size of a collection, and the numbers in an array or a table."""
    if hasattr(type(thing), "__array__") and isinstance(size := getattr(thing, "size", None), int):
        return repr(np.asarray(thing).tolist()) if size <= MOST_ITEMS else size
    return len(thing) if isinstance(thing, _COLLECTIONS) else None


def _parts(thing: object, home: dict[str, Any]) -> list[object]:
    """What a function of the notebook names, or what one of its classes or objects holds."""
    if isinstance(thing, str | int | float):
        return []
    if inspect.ismethod(thing):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, property):
        return [thing.fget]
    if isinstance(thing, staticmethod | classmethod):
        return [thing.__func__]
    if inspect.isfunction(thing) and thing.__globals__ is home:
        named = [home[name] for name in sorted(home.keys() & set(names_in(thing.__code__)))]
        # Asking a cell for its contents fails if it is still empty.
        outer = [each for cell in thing.__closure__ or () for each in gc.get_referents(cell)]
        return [*named, *outer, thing.__defaults__, thing.__kwdefaults__]
    if callable(thing) and "__wrapped__" in getattr(thing, "__dict__", {}):  # As under @cache.
        return [vars(thing)["__wrapped__"]]
    kind = thing if isinstance(thing, type) else type(thing)
    if kind.__module__ != home.get("__name__") and not isinstance(thing, SimpleNamespace):
        return []
    # Python keeps notes of its own under names like __slotnames__, which pickling adds.
    attributes = getattr(thing, "__dict__", {}).items()
    own = [each for name, each in attributes if not name.endswith("__") or callable(each)]
    slots = [getattr(thing, name, None) for name in getattr(kind, "__slots__", ())]
    return [*own, *slots, *kind.__mro__]


class Edits:
    """Counts the changes to a function's ingredients, other than those that it makes itself."""

    def __init__(self, function: Function, *given: object) -> None:
        self._look = partial(ingredients, function, *given)
        self._seen, self._count = self._look(), 0

    def count(self) -> int:
        """How many times something has been found to be different."""
        earlier, self._seen = self._seen, self._look()
        self._count += earlier != self._seen
        return self._count

    @contextmanager
    def excused(self) -> Iterator[None]:
        """What changes in this block is the function's own doing, as when it shuffles a deck."""
        self.count()
        try:
            yield
        finally:
            self._seen = self._look()


def follower(function: Function) -> Callable[[], Function]:
    """A way to get whichever function goes by this one's name, now or after its cell is rerun.

    One that has already lost its name stays as it is, so that two versions can be compared.
    """
    if isinstance(function, partial):
        inner = follower(function.func)
        return lambda: partial(inner(), *function.args, **function.keywords)
    home = getattr(function, "__globals__", {})
    own = getattr(function, "__name__", "")
    names = [name for name, each in home.items() if each is function and own in (name, "<lambda>")]
    return lambda: home.get(names[0], function) if names else function
