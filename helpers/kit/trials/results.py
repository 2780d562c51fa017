"""What is asked of a trial, the kinds of result that it may give, and what to say of any other."""

import linecache
import struct
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from numbers import Integral, Real
from operator import countOf, itemgetter
from sys import intern
from types import GeneratorType
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted

Kind: TypeAlias = Literal["True or False", "text", "a number", "a tuple", "a dict", "a path"]

MOST_PARTS = 12
LARGEST = 1e90
"""The cubes of larger numbers could not be added up."""

_TYPES: dict[Kind, Any] = {
    "True or False": bool | np.bool_,
    "text": str,
    "a number": Real | Decimal,
    "a tuple": tuple,
    "a dict": dict,
}
_ASK = "To make one of it, add ask=, with a function of your own or with str."


class Dropped:
    """This class stands in place of the result of a trial that is not kept."""


class Question(NamedTuple):
    """The keywords given and ask."""

    given: Callable[[Any], object] | None = None
    ask: Callable[[Any], object] | None = None

    def put_to(self, trial: Callable[[], object]) -> Callable[[], object]:
        """The trial that gives the answer, or Dropped.

        >>> Question(given=any, ask=sum).put_to(lambda: (3, 4))()
        7
        """
        given, ask = self

        def answer() -> object:
            result = trial()
            keep = True if given is None else given(result)
            if keep is False or (keep is not True and not _verdict(keep, given)):
                return Dropped
            return result if ask is None else ask(result)

        return trial if given is None and ask is None else answer


def name_of(function: object, nameless: str = "a lambda") -> str:
    """A function's name or, for a short lambda, its code."""
    inner = function.func if isinstance(function, partial) else function
    name, code = getattr(inner, "__name__", type(inner).__name__), getattr(inner, "__code__", None)
    if name != "<lambda>" or code is None:
        return str(name)
    spans = [span for span in code.co_positions() if span[3]]
    text = linecache.getline(code.co_filename, code.co_firstlineno).encode()
    if not (text and spans and all(span[1] == code.co_firstlineno for span in spans)):
        return nameless
    body = text[min(span[2] for span in spans) : max(span[3] for span in spans)].decode()
    return body if len(body) <= 40 and body.count("(") == body.count(")") else nameless


class Form(NamedTuple):
    """What every result of a trial must be like. Results are held as a column for each part."""

    kind: Kind
    columns: dict[str, Kind]
    """By name. A single result has one column, and so has a path: its last value."""


def kind_of(result: object, call: str) -> Kind:
    """The kind of one result.

    >>> kind_of(np.True_, "f()"), kind_of(1, "f()"), kind_of([1, 2], "f()")
    ('True or False', 'a number', 'a path')
    """
    for kind, types in _TYPES.items():
        if isinstance(result, types):
            return kind
    if isinstance(result, list) or getattr(result, "ndim", 0) == 1:
        # A row of a DataFrame names its parts, and a series of steps only numbers them.
        is_row = hasattr(result, "keys") and isinstance(next(iter(result.keys()), 0), str)
        return "a dict" if is_row else "a path"
    if result is None:
        raise InputError(
            f"{call} gave None. Is a return statement missing, perhaps after an if or a loop? "
            "Every trial must return its result; printing it is not enough."
        )
    if isinstance(result, GeneratorType):
        advice = "Use return, not yield."
    elif callable(result):
        advice = "That is a function. To call it, add brackets."
    elif isinstance(result, np.ndarray) and result.size == 1:
        advice = "To take out its one item, add .item()."
    else:
        advice = _ASK
    raise InputError(
        f"{call} gave {quoted(result)}, but a result must be True or False, text, a number, a "
        f"tuple or dict of those, or a list of numbers. {advice}"
    )


def form_of(result: Any, name: str, call: str) -> Form:
    """The form of one result.

    >>> form_of((3, "red"), "spin", "spin()")
    Form(kind='a tuple', columns={'spin[0]': 'a number', 'spin[1]': 'text'})
    """
    kind = kind_of(result, call)
    if kind == "a path":
        as_paths([result], call)
        return Form(kind, {f"end of {name}": "a number"})
    if kind not in ("a tuple", "a dict"):
        return Form(kind, {name: kind})
    names = getattr(result, "_fields", [f"{name}[{i}]" for i in range(len(result))])
    parts = zip(names, result, strict=True) if kind == "a tuple" else result.items()
    columns = {key: kind_of(part, call) for key, part in parts}
    if not (
        1 <= len(columns) <= MOST_PARTS
        and all(isinstance(key, str) for key in columns)
        and {*columns.values()} <= {"True or False", "text", "a number"}
    ):
        raise InputError(
            f"{call} gave {quoted(result)}, but {kind} must hold 1 to {MOST_PARTS} single results"
            f"{', named by text' * (kind == 'a dict')}. {_ASK}"
        )
    return Form(kind, columns)


def as_columns(results: list[Any], form: Form, call: str) -> dict[str, Array]:
    """Results of one form, as arrays of bools, of texts or of floats."""
    if form.kind in form.columns.values():
        return {name: _column(results, form.kind, call) for name in form.columns}
    _check_kind(results, form.kind, call)
    if form.kind == "a path":
        ends = [each[-1] if type(each) is list and each else _last(each, call) for each in results]
        return {name: _column(ends, "a number", call) for name in form.columns}
    keys = list(form.columns if form.kind == "a dict" else range(len(form.columns)))
    for each in results:
        if len(each) != len(keys) or (form.kind == "a dict" and form.columns.keys() - each.keys()):
            raise InputError(
                f"{call} gave the parts {', '.join(form.columns)} in one trial and "
                f"{quoted(each)} in another. Return the same parts every time."
            )
    return {
        name: _column(list(map(itemgetter(key), results)), kind, call)
        for key, (name, kind) in zip(keys, form.columns.items(), strict=True)
    }


def as_paths(results: list[Any], call: str) -> list[Array]:
    """Lists of numbers, as arrays of floats."""
    paths = []
    for each in results:
        steps = list(each)
        if not (steps and all(map(_is_number, set(map(type, steps))))):
            advice = "To take out its one item, add [0]." if len(steps) == 1 else _ASK
            raise InputError(
                f"{call} gave {quoted(each)}, but a list is taken for a path, so it must hold "
                f"numbers. {advice}"
            )
        paths.append(_packed(steps, "d"))
    _checked(np.concatenate([[0], *paths]), call)
    return paths


def _verdict(keep: object, given: object) -> bool:
    if not isinstance(keep, Integral | np.bool_):
        advice = "Is a return statement missing?" if keep is None else "Return a comparison."
        raise InputError(
            f"given must say True or False, but {name_of(given)} gave {quoted(keep)}. {advice}"
        )
    return bool(keep)


def _is_number(kind: type) -> bool:
    return kind is not bool and issubclass(kind, Real | Decimal)


def _last(path: Any, call: str) -> Any:
    return (np.asarray(path) if len(path) else as_paths([path], call))[-1]


def _check_kind(results: list[Any], kind: Kind, call: str) -> bool:
    """Refuse results of any other kind. Say whether all are of the very same type."""
    alike = countOf(map(type, results), type(results[0])) == len(results)
    for example in results[:1] if alike else {type(each): each for each in results}.values():
        if kind_of(example, call) != kind:
            raise InputError(
                f"{call} gave {kind} in one trial and {quoted(example)} in another. Make every "
                "return give the same kind of result."
            )
    return alike


def _column(results: list[Any], kind: Kind, call: str) -> Array:
    alike = _check_kind(results, kind, call)
    if kind == "text":
        return _texts(results if alike and type(results[0]) is str else list(map(str, results)))
    return _packed(results, "?") if kind != "a number" else _checked(_packed(results, "d"), call)


def _packed(numbers: list[Any], code: str) -> Array:
    """This is twice as fast as NumPy's own ways of reading a list."""
    try:
        return np.frombuffer(struct.Struct(f"{len(numbers)}{code}").pack(*numbers), code)
    except (OverflowError, struct.error):
        return np.array([np.inf])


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
