"""Judging a function by its answers to cases. A cause is named only if it fits every answer."""

import math
import numbers
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np

from helpers.kit.checking.calls import NO_RETURN, Function, Raised, is_number, observe
from helpers.kit.checking.messages import brief, contrast
from helpers.kit.checking.verdict import Mistake

Accepts: TypeAlias = Callable[[Any, Any], bool]

ROUNDED = "It rounds its answer. Do not round: return every digit, and round only to print."
PERCENTAGE = "It gives a percentage, 100 times too large. Give a fraction of 1."

_UNDOING: dict[str, Callable[[Any], Any]] = {
    "Its answers have the wrong sign. Is a subtraction the wrong way round?": lambda x: -x,
    PERCENTAGE: lambda x: x / 100,
    "It gives 1 minus the answer. Is it counting the opposite event?": lambda x: 1 - x,
    "It gives 1 over the answer. Is a division upside down?": lambda x: 1 / x if x else None,
}
_UNDOING_COUNTS: dict[str, Callable[[Any], Any]] = {
    "Every answer is 1 too large. Where does the counting start, and stop?": lambda x: x - 1,
    "Every answer is 1 too small. Where does the counting start, and stop?": lambda x: x + 1,
}


@dataclass(frozen=True)
class Cases:
    """A judge that reports the first case that fails, and looks for a cause in all of them."""

    solution: Function
    cases: Callable[[], Iterable[Sequence[Any]]]
    accepts: Accepts
    misconceptions: Mapping[str, Function]
    most_lines: int

    @cached_property
    def _solved(self) -> list[tuple[Sequence[Any], Any]]:
        return [(arguments, self.solution(*deepcopy(arguments))) for arguments in self.cases()]

    def __call__(self, function: Function) -> str:
        for arguments, expected in self._solved:
            try:
                done = observe(function, deepcopy(arguments), self.most_lines)
            except Raised as raised:
                raise Mistake(str(raised), self._cause(function) or raised.cause) from None
            if not agree(done.value, expected, self.accepts):
                cause = self._cause(function)
                if cause == NO_RETURN:
                    cause = done.no_return
                elif cause is None and done.value is None:
                    cause = "In this case it gives nothing back. Is a return statement missing?"
                elif cause is None and arguments is not self._solved[0][0]:
                    cause = self._memory(function)
                raise Mistake(f"{done.call}\n{contrast(expected, done.value)}", cause)
        return f"{brief(function)} gave the right answer in all {len(self._solved):,} cases."

    def _cause(self, function: Function) -> str | None:
        cases, right = zip(*self._solved, strict=True)
        try:
            answers = [self._answer(function, arguments) for arguments in cases]
        except Mistake:
            return None  # Some case did not finish, so the evidence is incomplete.
        theirs = {
            sentence: map(partial(_outcome, wrong), cases)
            for sentence, wrong in self.misconceptions.items()
        }
        return cause_of(answers, right, self.accepts, theirs)

    def _answer(self, function: Function, arguments: Sequence[Any]) -> Any:
        try:
            return observe(function, deepcopy(arguments), self.most_lines).value
        except Raised as raised:
            return raised.error.with_traceback(None)

    def _memory(self, function: Function) -> str | None:
        """The cause, if the case that was right at first is wrong now."""
        arguments, expected = self._solved[0]
        with suppress(Mistake):
            if not agree(self._answer(function, arguments), expected, self.accepts):
                return "Its answer to one case changes. Does a variable outlive the call?"
        return None


def _outcome(wrong: Function, arguments: Sequence[Any]) -> Any:
    """What a wrong version gives, or the error that it raises."""
    try:
        return wrong(*deepcopy(arguments))
    except Exception as error:
        return error


def loop_slips(solution: Function, item: str) -> dict[str, Function]:
    """The usual wrong versions of a function that goes through a list of such items."""

    def seeing(part: slice) -> Function:
        return lambda *given: solution(*(x[part] if isinstance(x, list) else x for x in given))

    parts = {
        f"It looks at the first {item} only. Is the return inside the loop?": slice(1),
        f"Only the last {item} counts. Does each overwrite what was found before?": slice(-1, None),
        f"It never looks at the last {item}.": slice(-1),
        f"It never looks at the first {item}, whose index is 0.": slice(1, None),
    }
    return {sentence: seeing(part) for sentence, part in parts.items()}


def same(actual: Any, expected: Any, tolerance: float = 1e-15) -> bool:
    """Whether an answer is right, allowing rounding error and any kind of sequence.

    >>> same((0.1 + 0.2, 1), [0.3, 1]), same(None, False)
    (True, False)
    """
    if isinstance(expected, float):
        return is_number(actual) and math.isclose(actual, expected, abs_tol=tolerance)
    if isinstance(expected, list | tuple):
        is_sequence = isinstance(actual, list | tuple | range) or np.ndim(actual) > 0
        close = partial(same, tolerance=tolerance)
        return is_sequence and len(actual) == len(expected) and all(map(close, actual, expected))
    equal = actual == expected
    return isinstance(equal, bool | np.bool_) and bool(equal)


def in_any_order(actual: Any, expected: Any) -> bool:
    """Like same, for a collection whose order does not matter."""
    return not isinstance(actual, str) and same(sorted(actual), sorted(expected))


def agree(actual: Any, expected: Any, accepts: Accepts = same) -> bool:
    """Like accepts, but False for an answer that is not even the right kind of thing.

    An error agrees only with another error of its type.
    """
    if isinstance(actual, Exception) or isinstance(expected, Exception):
        return type(actual) is type(expected)
    try:
        return bool(accepts(actual, expected))
    except (TypeError, ValueError, AttributeError, ArithmeticError, LookupError):
        return False


def cause_of(
    answers: Sequence[Any],
    right: Sequence[Any],
    accepts: Accepts = same,
    misconceptions: Mapping[str, Iterable[Any]] | None = None,
) -> str | None:
    """The sentence for the first misconception or general slip that explains all the answers.

    misconceptions gives, for each sentence, the answers that such a mistake would lead to.

    >>> cause_of([25, 50], [0.25, 0.5])
    'It gives a percentage, 100 times too large. Give a fraction of 1.'
    >>> cause_of([25, 0.5], [0.25, 0.5]) is None
    True
    """

    def fit(given: Sequence[Any], wanted: Iterable[Any]) -> bool:
        return all(agree(a, b, accepts) for a, b in zip(given, wanted, strict=True))

    if fit(answers, right):
        return None
    if all(answer is None for answer in answers):
        return NO_RETURN
    # A misconception is dropped at its first difference, so that having many costs little.
    for sentence, theirs in (misconceptions or {}).items():
        if fit(answers, theirs):
            return sentence
    for sentence, mended in _mended(answers, right):
        if fit(mended, right):
            return sentence
    if all(isinstance(answer, str) for answer in answers):
        if _rounding([_read(answer) for answer in answers], right) == ROUNDED:
            return "It gives rounded text. Return the number itself, without formatting it."
        return _confusion(answers, right, accepts)
    return _rounding(answers, right)


def _confusion(answers: Sequence[str], right: Sequence[Any], accepts: Accepts) -> str | None:
    """Whether one of several labels is always given a wrong name, and all else is right."""
    if not all(isinstance(label, str) for label in right):
        return None
    pairs = Counter(zip(right, answers, strict=True))
    wrong = [(label, given) for label, given in pairs if not agree(given, label, accepts)]
    if len(wrong) != 1 or len(set(right)) < 3:
        return None
    [(label, given)] = wrong
    if not 3 < pairs[label, given] == right.count(label):
        return None
    return f"Its one fault is that it always gives {brief(given)} in place of {brief(label)}."


def _mended(answers: Sequence[Any], right: Sequence[Any]) -> Iterator[tuple[str, list[Any]]]:
    """For each general slip, what the answers would have been without it."""
    pairs = list(zip(answers, right, strict=True))
    # None is not taken as a stand-in for any answer at all, or it would excuse other mistakes.
    for blank in (False, "", list[Any]()):
        sentence = "It sometimes reaches its end without a return statement, and so gives None."
        yield sentence, [blank if answer is None else answer for answer in answers]
    if all(isinstance(answer, str) for answer in answers):
        if all(isinstance(wanted, str) for wanted in right):
            sentence = "Only its capital letters or spaces are wrong. Match the text exactly."
            yield sentence, [b if _squashed(a) == _squashed(b) else a for a, b in pairs]
        else:
            sentence = "It gives text. Return the value itself, without quotes or formatting."
            yield sentence, [_read(answer) for answer in answers]
    elif all(isinstance(value, bool | np.bool_) for value in (*answers, *right)):
        sentence = "It says True where it should say False, and False where it should say True."
        yield sentence, [not answer for answer in answers]
    elif all(map(is_number, answers)) and not any(isinstance(b, bool) for b in right):
        whole = all(isinstance(wanted, numbers.Integral) for wanted in right)
        undoing = _UNDOING | _UNDOING_COUNTS if whole and len(set(right)) > 1 else _UNDOING
        for sentence, undo in undoing.items():
            yield sentence, [undo(answer) for answer in answers]


def _rounding(answers: Sequence[Any], right: Sequence[Any]) -> str | None:
    """Whether the answers are the right ones, rounded. One answer over and over is no evidence."""
    given, wanted = _numbers_in(answers), _numbers_in(right)
    if len(given) != len(wanted) or len(set(given)) < 2 or not all(map(is_number, given + wanted)):
        return None
    for places in range(13):
        if same(given, [float(round(x, places)) for x in wanted]):
            return ROUNDED
        if same(given, [float(f"{float(x):.{places}e}") for x in wanted]):
            return ROUNDED
        if same(given, [float(round(100 * x, places)) for x in wanted]):
            return PERCENTAGE
    if same(given, [int(x) for x in wanted]) or same(given, [math.floor(x) for x in wanted]):
        return "It drops what follows the decimal point. Both int() and // do that, but / does not."
    return None


def _numbers_in(values: Sequence[Any]) -> list[Any]:
    """The values in one flat list, with None for anything that is not a number."""
    items = (x for value in values for x in (value if isinstance(value, list | tuple) else [value]))
    return [x if is_number(x) and not isinstance(x, bool) else None for x in items]


def _squashed(text: str) -> str:
    return "".join(text.casefold().split())


def _read(text: str) -> object:
    try:
        return float(text)
    except ValueError:
        return {"true": True, "yes": True, "false": False, "no": False}.get(_squashed(text))
