"""The integration lesson's exercises, and the milestones of its assignment."""

from helpers.integration.exercises.asking import ASK_NUMBERS, CHOOSE_CURVE
from helpers.integration.exercises.counting import COUNT_BELOW, IS_BELOW
from helpers.integration.exercises.formulas import DARTS_NEEDED, MIDPOINT, STANDARD_ERROR
from helpers.integration.exercises.lens import OVERLAP
from helpers.integration.exercises.pairs import MIRRORED
from helpers.integration.exercises.showing import DRAW, REPORT
from helpers.kit.checking.exercise import Exercises

__all__ = ["check", "hint", "solution"]

EXERCISES = Exercises(
    DARTS_NEEDED,
    MIDPOINT,
    OVERLAP,
    STANDARD_ERROR,
    MIRRORED,
    milestones=[IS_BELOW, COUNT_BELOW, REPORT, CHOOSE_CURVE, ASK_NUMBERS, DRAW],
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
