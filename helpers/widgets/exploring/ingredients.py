"""Noticing that a trial has changed, because a cell has redefined something that it uses."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from types import CodeType


@dataclass(frozen=True)
class Ingredients:
    """The notebook's objects that a function uses. Equal means the very same objects."""

    ids: tuple[int, ...]
    held: list[object] = field(compare=False)
    """Held so that their ids cannot pass to other objects."""


def ingredients(trial: object) -> Ingredients:
    """Everything that the trial names, and that the notebook's functions among those name."""
    function = trial.func if isinstance(trial, partial) else trial
    home = getattr(function, "__globals__", {})
    found: dict[str, object] = {}
    waiting = [function]
    while waiting:
        if inspect.isfunction(each := waiting.pop()) and each.__globals__ is home:
            fresh = {n: home[n] for n in _names(each.__code__) if n in home and n not in found}
            found |= fresh
            waiting += fresh.values()
    return Ingredients(tuple(map(id, found.values())), [*found.values()])


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
