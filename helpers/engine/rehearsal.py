"""Two calls of a plain function before its run: what it gives, and whether a seed can fix that."""

import inspect
import random
from collections.abc import Iterator
from functools import partial
from operator import is_
from types import CodeType, FunctionType

import numpy as np

from helpers.engine.calling import Caller, reseeding
from helpers.engine.randomness import Stream
from helpers.engine.results import Kind, as_outcomes, kind_of
from helpers.engine.workers import SHARED_GENERATORS

_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
_MAKERS = {"default_rng", "Random", "RandomState", "SystemRandom", "secrets", "urandom"}


def rehearse(function: partial[object], call: str) -> tuple[Kind, str]:
    """The kind of result, and a note if the seed will not fix the results.

    >>> rehearse(partial(random.random), "random()")
    ('a number', '')
    """
    used = dict(_uses("", function, set()))
    lists = {name: list(each) for name, each in used.items() if isinstance(each, list)}
    caller, results, positions = Caller(function, call, Stream(0)), [], []
    for most in (0, 1, 1):
        with caller.slice(most) as more:
            results += more
        positions.append(caller.position)
    kind = kind_of(results[0], call)
    as_outcomes(results, kind, call)
    start, first, second = positions
    if start != first == second:
        raise reseeding(call)
    makes = bool(_MAKERS & set(used))
    if makes or any(map(_is_own_generator, used.values())):
        return kind, (
            f"{call} has a random generator of its own, so the seed does not fix this run. "
            "For a run that can be repeated, use the functions of random or np.random."
            + " A generator that is given the same seed in every trial repeats one trial."
            * makes
        )
    for name, before in lists.items():
        if _rearranged(before, used[name]):
            return kind, (
                f"{call} changes the list {name}, so each trial starts from what the last one "
                f"left, and the seed does not fix this run. Work on a copy: list({name})."
            )
    if start == second:
        return kind, (
            f"{call} drew nothing from random or np.random, so the seed has no say in this run. "
            "Make its random choices inside the function, with one of those."
        )
    return kind, ""


def _is_own_generator(thing: object) -> bool:
    owner = getattr(thing, "__self__", thing) if inspect.isroutine(thing) else thing
    return isinstance(owner, _GENERATORS) and id(owner) not in SHARED_GENERATORS


def _rearranged(before: list[object], after: object) -> bool:
    """A list that has only grown is a log, and does no harm."""
    return isinstance(after, list) and (
        len(after) < len(before) or (len(after) == len(before) and not all(map(is_, before, after)))
    )


def _uses(name: str, thing: object, seen: set[int]) -> Iterator[tuple[str, object]]:
    """What a function names, and what the functions beside it that it calls name in turn."""
    yield name, thing
    if id(thing) in seen:
        return
    seen.add(id(thing))
    inner: dict[str, object] = {}
    if isinstance(thing, partial):
        inner = {"": thing.func, **thing.keywords}
    elif isinstance(thing, FunctionType):
        parameters = inspect.signature(thing).parameters
        inner = {each: thing.__globals__.get(each) for each in _names(thing.__code__)}
        inner = {
            each: value
            for each, value in inner.items()
            if not isinstance(value, FunctionType) or value.__globals__ is thing.__globals__
        }
        inner |= {each: p.default for each, p in parameters.items() if p.default is not p.empty}
        inner |= inspect.getclosurevars(thing).nonlocals
    for each, value in inner.items():
        yield from _uses(each, value, seen)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
