"""Noticing that a cell has changed a function that a panel shows, or something that it uses."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias

from helpers.engine.uses import contents, names_in

Function: TypeAlias = Callable[..., Any]

MOST_ITEMS = 1000
"""A larger list, set or dictionary is known only by its size, since looking must be quick."""


@dataclass(frozen=True)
class Ingredients:
    """The notebook's objects that a function uses. Equal means the very same objects."""

    marks: tuple[object, ...]
    held: list[object] = field(compare=False)
    """Held so that their ids cannot pass to other objects."""


def ingredients(function: object) -> Ingredients:
    """A function, all that it names, and all that the notebook's functions among those name."""
    held = [function.func if isinstance(function, partial) else function]
    home, seen = getattr(held[0], "__globals__", {}), set[str]()
    for each in held:
        inner = inspect.getattr_static(each, "__wrapped__", each)  # As under @cache.
        if inspect.isfunction(inner) and inner.__globals__ is home:
            fresh = sorted(home.keys() & set(names_in(inner.__code__)) - seen)
            seen.update(fresh)
            held += [home[name] for name in fresh]
    collections = [each for each in held if isinstance(each, list | set | dict)]
    inside = [contents(each) for each in collections if len(each) <= MOST_ITEMS]
    # Order is left out, so that a trial that shuffles a deck is still the same trial.
    marks = [tuple(sorted(map(id, items))) for items in inside]
    return Ingredients((*map(id, held), *marks, *map(len, collections)), [*held, *inside])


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
