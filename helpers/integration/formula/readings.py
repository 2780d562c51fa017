"""A formula is accepted only if every way of reading it gives the same tree."""

from collections import deque

from helpers.integration.formula.cursor import Cursor, Doubt
from helpers.integration.formula.parser import whole
from helpers.integration.formula.tokens import tokens
from helpers.integration.formula.tree import Formula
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
