"""Typed formulas, parsed into a tree whose every branch is an allowed operation.

The text never reaches Python's own parser, so nothing that is typed can be executed. A formula is
refused, and its readings are offered, in two cases:

- Readers disagree about it, as they do about 1/2x. Reader knows where.
- Brackets were dropped: as it stands nobody would write it, but with brackets put back somebody
  would. 1/1+x^2 divides by 1, and 1/(1+x^2) does nothing so odd. Formula.oddness is the judge.
"""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from helpers.integration._formula import tokens
from helpers.integration._formula.grammar import DROPPED, Doubt, Reader
from helpers.integration._formula.tokens import Token
from helpers.integration._formula.tree import Formula
from helpers.kit.inputs import InputError

MOST_OFFERED, _MOST_TRIES = 4, 200


@lru_cache(maxsize=256)
def parse(text: str) -> Formula:
    """Read a formula as a mathematics student means it, or offer its readings if it has several.

    >>> formula = parse("-2x^2 + |x|")
    >>> formula.reading, float(formula(3))
    ('-2*x^2 + abs(x)', -15.0)
    """
    pieces = tokens.tokens(text)
    found = _search(pieces, dropped=False)
    first, *others = found
    disputed = not all(map(first.is_same_function, others))
    if disputed or first.oddness:
        likeliest = _likeliest(found := found | _search(pieces, dropped=True))
        if len(likeliest) > 1 and (disputed or likeliest[0].oddness < first.oddness):
            reasons = {doubt.reason for formula in likeliest for doubt in found[formula]}
            offered = [formula.reading for formula in likeliest]
            raise tokens.offering(
                f"The formula is ambiguous: it could mean {' or '.join(offered)}. "
                f"{' '.join(sorted(reasons))} Use the one that you mean, with its brackets.",
                *map(tokens.Offer, offered),
            )
    return first


@lru_cache(maxsize=16)
def other_readings(text: str) -> list[str]:
    """What a formula that parse() accepts could as well be, if it has lost its brackets.

    >>> other_readings("1/x+1"), other_readings("x^2+1")
    (['1/(x + 1)'], [])
    """
    literal, found = parse(text), _search(tokens.tokens(text), dropped=True)
    others = (formula for formula in _likeliest(found) if formula != literal)
    return [formula.reading for formula in others if formula.oddness <= literal.oddness]


def _search(pieces: list[Token], *, dropped: bool) -> dict[Formula, frozenset[Doubt]]:
    """Readings, the literal one first, each with the doubts at which it takes the second way."""
    found: dict[Formula, frozenset[Doubt]] = {}
    errors: list[InputError] = []
    order, start = count(1), frozenset[Doubt]()
    waiting, seen = [(0, 0, start)], {start}
    for _ in range(_MOST_TRIES):
        if not waiting:
            break
        *_, turns = heappop(waiting)
        reader, oddness = Reader(pieces, turns), 0
        try:
            found.setdefault(formula := reader.whole(), turns)
            oddness = formula.oddness
        except InputError as error:
            errors.append(error)
        disputes = [doubt for doubt in reader.doubts if doubt.reason != DROPPED]
        singly = (turns | {doubt} for doubt in (reader.doubts if dropped else disputes))
        # A writer tends to keep to one habit, so turning at every dispute is tried first. After
        # each single turn, the search goes on from the least odd readings.
        for more in (turns.union(disputes), *singly):
            if more not in seen:
                seen.add(more)
                heappush(waiting, (oddness + 1 if turns else 0, next(order), more))
    if not found:
        raise errors[0]
    return found


def _likeliest(found: dict[Formula, frozenset[Doubt]]) -> list[Formula]:
    """A few different functions, the least odd first. The literal reading is always among them."""
    literal, least = next(iter(found)), min(formula.oddness for formula in found)

    def rank(formula: Formula) -> tuple[int, bool, int, int]:
        # On a tie, a stray term is a sign of a lost bracket, and so is each disputed place.
        disputes = sum(d.reason != DROPPED and d.place is not None for d in found[formula])
        return formula.oddness, formula.head in ("+", "-"), -disputes, len(found[formula])

    chosen = [literal]
    for formula in sorted(found, key=rank):
        is_guess = any(doubt.reason == DROPPED for doubt in found[formula])
        wanted = len(chosen) < MOST_OFFERED and (formula.oddness == least or not is_guess)
        if wanted and not any(map(formula.is_same_function, chosen)):
            chosen.append(formula)
    return sorted(chosen, key=rank)
