"""Trying out a plain function before its run: what it gives, and whether a seed can fix that."""

import inspect
import random
from collections.abc import Iterator
from functools import partial
from operator import is_, ne
from time import monotonic
from types import FunctionType

import numpy as np

from helpers.kit.engine.randomness import Stream
from helpers.kit.engine.workers import SHARED_GENERATORS
from helpers.kit.trials.caller import Caller, reseeding
from helpers.kit.trials.results import Kind, as_outcomes, kind_of
from helpers.kit.trials.uses import contents, methods_used, never_reset, uses

_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
_MAKERS = {"default_rng", "Random", "RandomState", "SystemRandom", "secrets", "urandom"}
_LOGGING = {"append", "extend", "add", "update"}
"""What is only ever added to, and never read, is a log and does no harm."""
_LEFT = "each trial starts from what the last one left"

REPLAYED_CALLS = 100
QUICK_SECONDS = 0.1
"""A slower function is not replayed, so that its first picture does not wait."""


def rehearse(function: partial[object], call: str) -> tuple[Kind, str]:
    """The kind of result, and a note if the seed will not fix the results.

    >>> rehearse(partial(random.random), "random()")
    ('a number', '')
    """
    used = dict(uses("", function, set()))
    before = {name: contents(each) for name, each in used.items()}
    caller, results, positions, seconds = Caller(function, call, Stream(0)), [], [], []
    for most in (0, 1, 1):
        began = monotonic()
        with caller.slice(most) as more:
            results += more
        positions.append(caller.position)
        seconds.append(monotonic() - began)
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
    changed = {name: old for name, old in before.items() if not _same(old, contents(used[name]))}
    if note := next(_carried_over(call, used, changed), ""):
        return kind, note
    if start == second:
        return kind, (
            f"{call} drew nothing from random or np.random, so the seed has no say in this run. "
            "Make its random choices inside the function, with one of those."
        )
    # Whatever has changed by now is harmless, such as a log, which a replay would fill.
    if not changed and min(seconds[1:]) < QUICK_SECONDS and _replay_differs(function, call, kind):
        return kind, (
            f"{call} gave different results from the same random numbers, so the seed does not "
            f"fix this run. If it changes an object or an array from outside, {_LEFT}, and the "
            "estimate may be wrong. Make a new one inside the function."
        )
    return kind, ""


def _same(old: list[object], new: list[object]) -> bool:
    return len(old) == len(new) and all(map(is_, old, new))


def _replay_differs(function: partial[object], call: str, kind: Kind) -> bool:
    """Make the same trials twice. This finds a memory wherever it is kept, but cannot name it."""
    passes = []
    for _ in range(2):
        with Caller(function, call, Stream(0)).slice(REPLAYED_CALLS) as results:
            passes.append(as_outcomes(results, kind, call))
    return any(map(ne, *passes))


def _is_own_generator(thing: object) -> bool:
    owner = getattr(thing, "__self__", thing) if inspect.isroutine(thing) else thing
    return isinstance(owner, _GENERATORS) and id(owner) not in SHARED_GENERATORS


def _carried_over(
    call: str, used: dict[str, object], changed: dict[str, list[object]]
) -> Iterator[str]:
    """A note for each thing outside the function that one trial leaves for the next."""
    functions = [each for each in used.values() if isinstance(each, FunctionType)]
    for name in never_reset(functions):
        yield _depends(call, name)
    for name, items in changed.items():
        methods = methods_used(name, functions)
        if "clear" in methods or (methods and methods <= _LOGGING):
            continue
        if isinstance(used[name], list) and len(contents(used[name])) <= len(items):
            yield (
                f"{call} changes the list {name}, so {_LEFT}, and the seed does not fix this run. "
                f"Work on a copy: list({name})."
            )
        else:
            yield _depends(call, name)


def _depends(call: str, name: str) -> str:
    return (
        f"{call} changes {name} and never starts it afresh, so {_LEFT}. If the result depends on "
        f"that, the estimate is wrong. Give {name} its first value inside the function."
    )
