"""What a user's function does with the names around it, as far as its code shows."""

import dis
import inspect
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from types import CodeType, FunctionType


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Some code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in filter(inspect.iscode, code.co_consts):
        yield from codes_in(constant)


def names_in(code: CodeType) -> list[str]:
    """The global names and the attributes that some code mentions."""
    return [name for inner in codes_in(code) for name in inner.co_names]


def contents(thing: object) -> list[object]:
    """What a list, set, deque or dict holds just now. Anything else holds nothing."""
    if isinstance(thing, dict):
        return [*thing, *thing.values()]
    return list(thing) if isinstance(thing, list | set | deque) else []


def uses(name: str, thing: object, seen: set[int]) -> Iterator[tuple[str, object]]:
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
        inner = {each: thing.__globals__.get(each) for each in names_in(thing.__code__)}
        inner = {
            each: value
            for each, value in inner.items()
            if not isinstance(value, FunctionType) or value.__globals__ is thing.__globals__
        }
        inner |= {each: p.default for each, p in parameters.items() if p.default is not p.empty}
        inner |= inspect.getclosurevars(thing).nonlocals
    for each, value in inner.items():
        yield from uses(each, value, seen)


def never_reset(functions: Iterable[FunctionType]) -> list[str]:
    """The outer variables that these functions assign to, but only after reading them."""
    assigned: dict[str, None] = {}
    reset: set[str] = set()
    for function in functions:
        read: set[str] = set()
        for step in dis.get_instructions(function):
            outer = "GLOBAL" in step.opname or step.argval in function.__code__.co_freevars
            if outer and step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                read.add(step.argval)
            elif outer and step.opname in ("STORE_GLOBAL", "STORE_DEREF"):
                assigned[step.argval] = None
                reset |= {step.argval} - read
    return [name for name in assigned if name not in reset]


def methods_used(name: str, functions: Iterable[FunctionType]) -> set[str]:
    """The methods that these functions call on a variable, with "" for any other use of it."""
    return {
        after.argval if after.opname in ("LOAD_METHOD", "LOAD_ATTR") else ""
        for function in functions
        for code in codes_in(function.__code__)
        for step, after in pairwise(dis.get_instructions(code))
        if step.opname.startswith(("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_FAST"))
        and name in (step.argval if isinstance(step.argval, tuple) else [step.argval])
    }
