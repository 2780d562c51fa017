"""Typed formulas, parsed into a tree whose every branch is an allowed operation.

The text never reaches Python's own parser, so nothing that is typed can be executed.
"""

from collections import deque

from helpers.integration._formula.cursor import Cursor, Doubt
from helpers.integration._formula.grammar import whole
from helpers.integration._formula.tokens import tokens
from helpers.integration._formula.tree import Formula
from helpers.kit.inputs import InputError

_MOST_OFFERED = 4
_MOST_TRIES = 40


def parse(text: str) -> Formula:
    """Read a formula as a mathematics student means it, or offer its readings if it has several.

    >>> formula = parse("-2x^2 + |x|")
    >>> formula.reading, float(formula(3))
    ('-2*x^2 + abs(x)', -15.0)
    """
    pieces = tokens(text)
    readings: dict[Formula, frozenset[Doubt]] = {}
    errors: list[InputError] = []
    waiting: deque[frozenset[Doubt]] = deque([frozenset()])
    tried: set[frozenset[Doubt]] = set()
    while waiting and len(readings) < _MOST_OFFERED and len(tried) < _MOST_TRIES:
        if (turns := waiting.popleft()) in tried:
            continue
        tried.add(turns)
        at = Cursor(pieces, turns)
        try:
            readings.setdefault(whole(at), turns)
        except InputError as error:
            errors.append(error)
        # A writer tends to keep to one habit, so turning at every doubt is tried first.
        waiting += [turns.union(at.doubts), *(turns | {doubt} for doubt in at.doubts)]
    if not readings:
        raise errors[0]
    if len(readings) > 1:
        raise _ambiguous(readings)
    return next(iter(readings))


def _ambiguous(readings: dict[Formula, frozenset[Doubt]]) -> InputError:
    reasons = sorted({doubt.reason for turns in readings.values() for doubt in turns})
    offered = " or ".join(formula.reading for formula in readings)
    return InputError(
        f"The formula is ambiguous: it could mean {offered}. "
        f"{' '.join(reasons)} Type the one that you mean, with its brackets."
    )
