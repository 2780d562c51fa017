"""Judging a picture that has one right look, by comparing it with the right and wrong versions."""

from collections.abc import Mapping, Sequence

from helpers.kit.checking.calls import Function, Mistake, Raised
from helpers.movie.exercises.faults import why_blank
from helpers.movie.exercises.shots import Shot, differences, shoot
from helpers.movie.rules import Edges


def alike(
    draw: Function,
    right: Function,
    calls: Sequence[tuple[Sequence[object], Edges]],
    misconceptions: Mapping[str, Function],
    wanted: str,
    *,
    shades: int,
) -> None:
    """Raise a Mistake unless every call draws what the right version does, within so many shades.

    wanted finishes a sentence that begins with the call.
    """

    def agree(one: Shot | Raised, other: Shot | Raised) -> bool:
        if isinstance(one, Raised) or isinstance(other, Raised):
            return type(getattr(one, "error", None)) is type(getattr(other, "error", None))
        return not differences(one.image, other.image, shades)

    outcomes = [_outcome(draw, *call) for call in calls]
    for outcome, call in zip(outcomes, calls, strict=True):
        if not agree(outcome, shoot(right, *call)):
            break
    else:
        return
    if isinstance(outcome, Shot) and not outcome.inked.any():
        raise Mistake(f"{outcome.call} draws nothing.", why_blank(outcome))
    mistake = outcome if isinstance(outcome, Raised) else Mistake(f"{outcome.call} {wanted}")
    # An error in every call would match any version that always fails, which is no evidence.
    if any(isinstance(each, Shot) for each in outcomes):
        for sentence, wrong in misconceptions.items():
            if all(map(agree, outcomes, (_outcome(wrong, *call) for call in calls))):
                raise Mistake(str(mistake), sentence)
    raise mistake


def _outcome(draw: Function, given: Sequence[object], place: Edges) -> Shot | Raised:
    try:
        return shoot(draw, given, place)
    except Raised as raised:
        return raised
