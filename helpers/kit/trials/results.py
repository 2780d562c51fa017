"""The three kinds of result that a plain function may give, and what to say about any other."""

import struct
from decimal import Decimal
from numbers import Real
from operator import countOf
from sys import intern
from types import GeneratorType
from typing import Any, Literal, TypeAlias

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted

Kind: TypeAlias = Literal["True or False", "text", "a number"]

LARGEST = 1e90
"""The cubes of larger numbers could not be added up."""


def kind_of(result: object, name: str) -> Kind:
    """The kind of one result.

    >>> kind_of(np.True_, "f()"), kind_of(1, "f()")
    ('True or False', 'a number')
    """
    if isinstance(result, bool | np.bool_):
        return "True or False"
    if isinstance(result, str):
        return "text"
    if isinstance(result, Real | Decimal):
        return "a number"
    if result is None:
        raise InputError(
            f"{name} gave None. Is a return statement missing, perhaps after an if or a loop? "
            "Every trial must return its result; printing it is not enough."
        )
    if isinstance(result, GeneratorType):
        advice = "Use return, not yield."
    elif callable(result):
        advice = "That is a function. To call it, add brackets."
    elif isinstance(result, np.ndarray | list) and np.asarray(result, object).shape == (1,):
        advice = "To take out its one item, add [0]."
    elif isinstance(result, np.ndarray) and result.size == 1:
        advice = "To take out its one item, add .item()."
    else:
        advice = "To count how often each result comes up, return str() of it."
    raise InputError(
        f"{name} gave {quoted(result)}, but a trial must return one thing: True or False, "
        f"text or a number. {advice}"
    )


def as_outcomes(results: list[Any], kind: Kind, name: str) -> Array:
    """Results of one kind, as an array of bools, of texts or of floats."""
    first = type(results[0])
    alike = countOf(map(type, results), first) == len(results)
    for example in results[:1] if alike else {type(each): each for each in results}.values():
        if kind_of(example, name) != kind:
            raise InputError(
                f"{name} gave {kind} in one trial and {quoted(example)} in another. Make every "
                "return give the same kind of result: True or False, text or a number."
            )
    if kind == "text":
        return _texts(results if alike and first is str else list(map(str, results)))
    # This is twice as fast as NumPy's own ways of reading a list.
    code = "?" if kind == "True or False" else "d"
    try:
        numbers = np.frombuffer(struct.Struct(f"{len(results)}{code}").pack(*results), code)
    except (OverflowError, struct.error):
        numbers = np.array([np.inf])
    return numbers if code == "?" else _checked(numbers, name)


def _texts(texts: list[str]) -> Array:
    """Labels that are built afresh in every trial are kept only once each."""
    shared = len(set(map(id, texts[:100]))) == len(set(texts[:100]))
    return np.fromiter(texts if shared else map(intern, texts), object, len(texts))


def _checked(numbers: Array, name: str) -> Array:
    if np.isnan(numbers).any():
        raise InputError(
            f'{name} gave nan, which means "not a number", so there is no mean. Look for 0 / 0, '
            "the mean of an empty list, or the root or logarithm of a negative number."
        )
    if np.abs(numbers).max() > LARGEST:
        raise InputError(
            f"{name} gave a number that is infinite or too large to average. "
            "Look for a division by 0, or return its logarithm."
        )
    return numbers
