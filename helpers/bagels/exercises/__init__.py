"""Checks for the Bagels lesson. Start at lesson.py, or at milestones.py for the assignment."""

from helpers.bagels.exercises.lesson import LESSON
from helpers.bagels.exercises.milestones import MILESTONES
from helpers.kit.checking.exercise import Exercises

__all__ = ["check", "hint", "solution"]

EXERCISES = Exercises(*LESSON, milestones=MILESTONES)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
