"""Judging a function by comparing it with a solution, case by case."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from helpers.kit.checking.calls import NO_RETURN, PRINTS, Function, Raised, observe
from helpers.kit.checking.causes import Accepts, agree, cause_of
from helpers.kit.checking.messages import brief, call_text, contrast
from helpers.kit.checking.verdict import Mistake


@dataclass(frozen=True)
class Cases:
    """A judge that reports the first case that fails, and looks for a cause in all of them."""

    solution: Function
    cases: Callable[[], Iterable[Sequence[Any]]]
    accepts: Accepts
    misconceptions: Mapping[str, Function]
    most_lines: int

    def __call__(self, function: Function) -> str:
        cases = list(self.cases())
        for tried, arguments in enumerate(cases):
            expected = self.solution(*copy.deepcopy(arguments))
            try:
                actual, printed, _ = observe(function, copy.deepcopy(arguments), self.most_lines)
            except Raised as raised:
                raise Mistake(str(raised), self._cause(function, cases) or raised.cause) from None
            if not agree(actual, expected, self.accepts):
                message = f"{call_text(function, *arguments)}\n{contrast(expected, actual)}"
                cause = self._cause(function, cases)
                if cause == NO_RETURN and printed:
                    cause = PRINTS
                elif cause is None and actual is None:
                    cause = "In this case it gives nothing back. Is a return statement missing?"
                elif cause is None and tried and self._remembers(function, cases[0]):
                    cause = "Its answer to one case changes. Does a variable outlive the call?"
                raise Mistake(message, cause)
        return f"{brief(function)} gave the right answer in all {len(cases):,} cases."

    def _cause(self, function: Function, cases: list[Sequence[Any]]) -> str | None:
        try:
            answers = [self._answer(function, arguments) for arguments in cases]
        except Mistake:
            return None  # Some case did not finish, so the evidence is incomplete.
        # A wrong version is dropped at its first difference, so that having many costs little.
        for sentence, wrong in self.misconceptions.items():
            theirs = (_outcome(wrong, arguments) for arguments in cases)
            if all(agree(a, b, self.accepts) for a, b in zip(answers, theirs, strict=True)):
                return sentence
        right = [self.solution(*copy.deepcopy(arguments)) for arguments in cases]
        return cause_of(answers, right, self.accepts)

    def _answer(self, function: Function, arguments: Sequence[Any]) -> Any:
        try:
            return observe(function, copy.deepcopy(arguments), self.most_lines).value
        except Raised as raised:
            return raised.error.with_traceback(None)

    def _remembers(self, function: Function, arguments: Sequence[Any]) -> bool:
        """Whether a case that was right at first is wrong now."""
        try:
            answer = self._answer(function, arguments)
        except Mistake:
            return False
        return not agree(answer, self.solution(*copy.deepcopy(arguments)), self.accepts)


def _outcome(wrong: Function, arguments: Sequence[Any]) -> Any:
    """What a wrong version gives, or the error that it raises."""
    try:
        return wrong(*copy.deepcopy(arguments))
    except Exception as error:
        return error
